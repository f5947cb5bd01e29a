package gen

import (
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Kind is what one element of a Go field is.
type Kind uint8

// The kinds, numbers first.
const (
	Uint Kind = iota
	Int
	Bool
	Float
	Text
	Bytes
	Color
	Equipment
	Substruct
	Rows
	none
)

// Type is the Go type of a field.
type Type struct {
	Kind  Kind
	Bits  int    // of an integer or a float
	Shape *Shape // of a substruct or a row
	// Len is the length of the Go array, or 0 for a single element or a slice of rows.
	Len int
	// Pointer makes the whole field a pointer, or each element if they are strings.
	Pointer bool
}

// class is equal for the versions of a member that one Go field can serve.
type class struct {
	kind Kind // all integers are Uint, unless no one type holds them
	size int  // where a Go array must have just this length
}

var unbindable = class{kind: none}

// classify gives each variant the class of its uses of one key.
func classify(uses []use) map[*catalog.Variant]class {
	has := func(test func(*layout.Field, use) bool) bool {
		return slices.ContainsFunc(uses, func(u use) bool { return len(u.Fields) > 0 && test(u.Fields[0], u) })
	}
	var (
		huge     = has(func(f *layout.Field, _ use) bool { return f.Type == types.DataStructInt64 })
		optional = has(func(f *layout.Field, _ use) bool { return f.Optional && f.Storage == layout.InImage })
		strRuns  = has(func(_ *layout.Field, u use) bool { return len(u.Fields) > 1 })
		textual  = has(func(f *layout.Field, _ use) bool { return f.Type == types.DataStructChar && f.Elements > 1 }) &&
			!has(func(f *layout.Field, u use) bool { return f.Type == types.DataStructChar && !holdsText(f, u.Key) })
	)
	classes := map[*catalog.Variant]class{}
	for _, u := range uses {
		c := class{kind: kindOf(u.Member)}
		switch {
		case u.Def.Type == types.DataStructChar && textual && !strRuns:
			c.kind = Text
		case c.kind == Bool, c.kind == Int && !huge:
			c.kind = Uint
		}
		if optional && c.kind != Text && len(u.Fields) > 0 {
			c.size = u.Fields[0].Elements
		}
		if classes[u.variant] != unbindable {
			classes[u.variant] = c
		}
	}
	return classes
}

// holdsText reports whether a string loses nothing of a char field. It ends at the
// first NUL, which suits a name, but not bytes of unknown meaning.
func holdsText(f *layout.Field, key string) bool {
	return f.KeepsType == nil && !f.Def.Constant && len(f.Counts) == 0 && initialValue(f).IsZero() &&
		!strings.Contains(strings.ToLower(key), "unknown")
}

func kindOf(m *layout.Member) Kind {
	if len(m.Reps) > 0 {
		return Substruct
	}
	switch f := m.Fields[0]; {
	case f.IsArray() && f.HasRows() && rowsKeeper(f) != f:
		return none
	case f.IsArray():
		return Rows
	case f.Storage == layout.InTexts:
		return Text
	case f.Storage == layout.InSlots:
		return Bytes
	case f.Type == types.DataStructColor:
		return Color
	case f.Type == types.DataStructEquipment:
		return Equipment
	case f.Type.IsFloat():
		return Float
	case f.Type == types.DataStructBool:
		return Bool
	case f.Type.IsSigned():
		return Int
	}
	return Uint
}

// rowsKeeper picks, among arrays that share their rows, the one to bind.
func rowsKeeper(f *layout.Field) *layout.Field {
	if owner := f.Rows.Array; owner.Rows == f.Rows && owner.HasRows() {
		return owner
	}
	return f.Body.Fields[slices.IndexFunc(f.Body.Fields, func(other *layout.Field) bool { return other.Rows == f.Rows && other.HasRows() })]
}

func typeOf(c class, uses []use) Type {
	if c.kind == Rows {
		return rowsType(uses)
	}
	t := Type{Kind: c.kind}
	var reps []place
	var formats []number.Format
	for _, u := range uses {
		t.Len = max(t.Len, len(u.Reps), len(u.Fields))
		for _, rep := range u.Reps {
			reps = append(reps, place{u.variant, rep})
		}
		for _, f := range u.Fields {
			t.Pointer = t.Pointer || f.Optional && c.kind != Bytes
			if c.kind != Text {
				t.Len, formats = max(t.Len, f.Elements), append(formats, formatsOf(f)...)
			}
		}
	}
	if t.Len == 1 {
		t.Len = 0
	}
	if c.kind == Substruct {
		t.Shape = merge(reps)
	} else if c.kind <= Float {
		t.Kind, t.Bits = widest(formats)
	}
	return t
}

func rowsType(uses []use) Type {
	t, fixed := Type{Kind: Rows}, true
	var rows []place
	for _, u := range uses {
		f := u.Fields[0]
		rows = append(rows, place{u.variant, f.Rows.Group})
		t.Len = max(t.Len, f.Def.Rows.Fixed)
		fixed = fixed && f.Def.Rows.Kind == schema.FixedCount && !f.Optional
	}
	if t.Shape = merge(rows); !fixed {
		t.Len = 0
	}
	return t
}

// formatsOf lists the formats in which a field's value can travel.
func formatsOf(f *layout.Field) []number.Format {
	if f.Type.IsFloat() && f.KeepsType != nil && f.KeepsType != layout.Always {
		return []number.Format{number.FormatOf(types.DataStructDouble, 0)}
	}
	formats := []number.Format{f.Def.Format()}
	for _, alternative := range f.Alternatives {
		formats = append(formats, alternative.Def.Format())
	}
	return formats
}

// widest returns the smallest Go number that holds every value of all formats.
func widest(formats []number.Format) (kind Kind, bits int) {
	has := func(k number.Kind) bool {
		return slices.ContainsFunc(formats, func(f number.Format) bool { return f.Kind == k })
	}
	switch {
	case formats[0].IsFloat():
		kind = Float
	case has(number.Signed):
		kind = Int
	case !has(number.Unsigned):
		return Bool, 0
	}
	bits = 8
	for _, f := range formats {
		need := int(f.Bits)
		if kind == Int && f.Kind != number.Signed {
			need++
		}
		for bits < min(need, 64) {
			bits *= 2
		}
	}
	return kind, bits
}
