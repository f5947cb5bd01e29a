package gen

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Shape is a Go struct that can hold a packet, a row or a substruct in all its versions.
type Shape struct {
	// Fields is in the wire order of the newest version, which lets a codec copy
	// neighbours at once. What only older versions have comes last.
	Fields []*Field
}

// Field is a field of a Shape.
type Field struct {
	Name string // in Go
	Key  string // of the layout's member
	Type Type
	// Ranges is empty unless the key needs another Go field, or none, in some version.
	Ranges []Range
	// Default is the initial value of each element in the newest version.
	Default number.Value

	uses  []use // newest first
	notes []string
}

// use is an occurrence of a member: in one variant, and one repetition of the
// substructs around it.
type use struct {
	variant *catalog.Variant
	*layout.Member
}

// place is an occurrence of a group.
type place struct {
	variant *catalog.Variant
	*layout.Group
}

// ShapeOf returns the shape that fits variants of one struct, given by rising version.
func ShapeOf(variants []*catalog.Variant) *Shape {
	var roots []place
	for _, v := range slices.Backward(variants) {
		roots = append(roots, place{v, v.Layout().Root.Group})
	}
	return merge(roots)
}

// merge takes the occurrences of a group, newest first.
func merge(places []place) *Shape {
	var all []use
	byKey := map[string][]use{}
	for _, p := range places {
		for _, m := range p.Members {
			u := use{p.variant, m}
			all, byKey[m.Key] = append(all, u), append(byKey[m.Key], u)
		}
	}
	firstUsedAt := map[*layout.Member]*Field{}
	for key, uses := range byKey {
		for _, f := range fieldsFor(key, uses) {
			firstUsedAt[f.uses[0].Member] = f
		}
	}
	s := new(Shape)
	for _, u := range all {
		if f := firstUsedAt[u.Member]; f != nil {
			f.notes = notesOn(f, places)
			s.Fields = append(s.Fields, f)
		}
	}
	nameFields(s.Fields)
	return s
}

// fieldsFor returns one field for each class that a key has in some version.
func fieldsFor(key string, uses []use) []*Field {
	classes := classify(uses)
	var fields []*Field
	seen := map[class]bool{unbindable: true}
	for _, first := range uses {
		c := classes[first.variant]
		if seen[c] {
			continue
		}
		seen[c] = true
		own := slices.DeleteFunc(slices.Clone(uses), func(u use) bool {
			return classes[u.variant] != c || c.kind == Rows && !u.Fields[0].HasRows()
		})
		if len(own) == 0 {
			continue
		}
		f := &Field{Key: key, uses: own, Type: typeOf(c, own)}
		f.Ranges = rangesOf(uses, func(u use) (*catalog.Variant, bool) { return u.variant, classes[u.variant] == c })
		if c.kind <= Float && !f.Type.Pointer {
			f.Default = initialValue(own[0].Fields[0])
		}
		fields = append(fields, f)
	}
	return fields
}

func initialValue(f *layout.Field) number.Value {
	if f.Def.Constant {
		return number.Value{} // A codec writes it whatever the Go field holds.
	}
	return f.Format.Load(f.Body.Image[f.Offset:])
}

// Range is the versions from From up to, but not including, Below. A zero end is open.
type Range struct{ From, Below types.Version }

// rangesOf returns the runs of versions whose items are in, or nil if all are. The
// items come newest first.
func rangesOf[T any](items []T, test func(T) (v *catalog.Variant, in bool)) []Range {
	var ranges []Range
	inside := false
	for i, item := range slices.Backward(items) {
		v, in := test(item)
		switch {
		case in && i == len(items)-1:
			ranges = append(ranges, Range{})
		case in && !inside:
			ranges = append(ranges, Range{From: v.From})
		case !in && inside:
			ranges[len(ranges)-1].Below = v.From
		}
		inside = in
	}
	if len(ranges) == 1 && ranges[0] == (Range{}) {
		return nil
	}
	return ranges
}
