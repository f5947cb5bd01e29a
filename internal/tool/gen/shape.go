package gen

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Shape is a Go struct that can hold a packet, a row or a substruct in all its versions.
type Shape struct {
	// Fields is in the wire order of the newest version, so that a codec can copy adjacent
	// fields in one move. Fields that only older versions have come last.
	Fields []*Field
}

// Field is a field of a Shape.
type Field struct {
	Name string // in Go
	Key  string // of the field in the layout
	Type Type
	// Ranges lists the versions that the field serves. It is empty if the field serves every
	// version that has the key.
	Ranges []Range
	// Default is the initial value of each element in the newest version, as
	// [describe.Field] gives it. It is nil if the Go zero value will do.
	Default any

	uses  []*use // newest first
	notes []string
}

// use is one occurrence of a key: in one layout, and in one copy of the substructs around it.
type use struct {
	layout *describe.Layout
	// Field is the first of the copies.
	*describe.Field
	// copies holds each copy of a string or substruct, or else just the field.
	copies []*describe.Field
	// alternatives holds the later fields that share the value of this one.
	alternatives []*describe.Field
	// isBare is set for the name that the cases of a Switch share without its number. No Go field can have it.
	isBare bool
}

// place is one occurrence of the fields of a packet, a row or a substruct.
type place struct {
	layout *describe.Layout
	fields []*describe.Field
}

// uses groups the fields of a place by key, in wire order.
func (p place) uses() (list []*use) {
	byKey := map[string]*use{}
	for _, f := range p.fields {
		switch u := byKey[f.Key]; {
		case f.Key == "": // Padding and framing need no Go field.
		case u == nil:
			byKey[f.Key] = &use{layout: p.layout, Field: f, copies: []*describe.Field{f}}
			list = append(list, byKey[f.Key])
		case f.Shares != nil:
			u.alternatives = append(u.alternatives, f)
		default:
			u.copies = append(u.copies, f)
		}
	}
	for _, u := range list {
		if byKey[u.Name] == nil {
			byKey[u.Name] = &use{layout: p.layout, Field: &describe.Field{Key: u.Name}, isBare: true}
			list = append(list, byKey[u.Name])
		}
	}
	return list
}

// ShapeOf returns the shape that fits the layouts of one struct, which are given oldest first.
func ShapeOf(layouts []*describe.Layout) *Shape {
	var roots []place
	for _, l := range slices.Backward(layouts) {
		roots = append(roots, place{l, l.Fields})
	}
	return merge(roots)
}

// merge returns the shape that fits all the places, which are given newest first.
func merge(places []place) *Shape {
	var all []*use
	byKey := map[string][]*use{}
	for _, p := range places {
		for _, u := range p.uses() {
			all = append(all, u)
			byKey[u.Key] = append(byKey[u.Key], u)
		}
	}
	firstUsedAt := map[*use]*Field{}
	for key, uses := range byKey {
		for _, f := range fieldsFor(key, uses) {
			firstUsedAt[f.uses[0]] = f
		}
	}
	s := new(Shape)
	for _, u := range all {
		if f := firstUsedAt[u]; f != nil {
			f.notes = notesOn(f, places)
			s.Fields = append(s.Fields, f)
		}
	}
	nameFields(s.Fields)
	return s
}

// fieldsFor returns one field for each class that a key has in some version.
func fieldsFor(key string, uses []*use) []*Field {
	classes := classify(uses)
	var fields []*Field
	seen := map[class]bool{unbindable: true}
	for _, first := range uses {
		c := classes[first.layout]
		if seen[c] {
			continue
		}
		seen[c] = true
		own := slices.DeleteFunc(slices.Clone(uses), func(u *use) bool {
			return classes[u.layout] != c || c.kind == Rows && !u.HasRows
		})
		if len(own) == 0 {
			continue
		}
		f := &Field{Key: key, uses: own, Type: typeOf(c, own)}
		f.Ranges = rangesOf(uses, func(u *use) (*describe.Layout, bool) { return u.layout, classes[u.layout] == c })
		if c.kind <= Float && !f.Type.Pointer {
			f.Default = initialValue(own[0].Field)
		}
		fields = append(fields, f)
	}
	return fields
}

// initialValue returns the value that a Go field must start with, or nil if that is zero.
// A constant needs none, because a codec writes it whatever the Go field holds.
func initialValue(f *describe.Field) any {
	switch f.Default {
	case uint64(0), int64(0), float32(0), float64(0):
		return nil
	}
	if f.Constant {
		return nil
	}
	return f.Default
}

// Range is the versions from From up to, but not including, Below. A zero end is open.
type Range struct{ From, Below types.Version }

// rangesOf returns the ranges of versions whose items pass the test, or nil if all pass.
// The items are given newest first.
func rangesOf[T any](items []T, test func(T) (v *describe.Layout, in bool)) []Range {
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
