package gen

import (
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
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
	// IsList is set for rows that are plain values. The Shape has one field, whose type they have.
	IsList bool
	// Len is the length of the Go array, or 0 for a single element or a slice of rows.
	Len int
	// Pointer makes the whole field a pointer, or each element if they are strings.
	Pointer bool
}

// class sorts the uses of a key. One Go field can serve all uses that have the same class.
type class struct {
	kind Kind // Uint for every integer, unless no single Go type holds them all
	size int  // the exact length that a Go array needs, or 0 if a longer one will do
	// element is what a list holds, and nil for any other kind.
	element *Field
}

var unbindable = class{kind: none}

// classify gives each layout the class of its uses of one key.
func classify(uses []*use) map[*describe.Layout]class {
	has := func(test func(*use) bool) bool { return slices.ContainsFunc(uses, test) }
	var (
		hasUint64     = has(func(u *use) bool { return u.Type.Bits() == 64 && kindOf(u.Field) == Uint })
		hasOptional   = has(func(u *use) bool { return needsPointer(u.Field) && (u.Type.Width() > 0 || u.Substruct != "") })
		hasStringList = has(func(u *use) bool { return u.Type.IsString() && u.Copies > 1 })
		charsAreText  = has(func(u *use) bool { return u.Type == types.DataStructChar && u.Elements > 1 }) &&
			!has(func(u *use) bool { return u.Type == types.DataStructChar && !holdsText(u.Field) })
	)
	classes, elements := map[*describe.Layout]class{}, elementsOf(uses)
	for _, u := range uses {
		c := class{kind: kindOf(u.Field)}
		switch {
		case u.isBare:
			c = unbindable
		case u.Type == types.DataStructChar && charsAreText && !hasStringList:
			c.kind = Text
		case c.kind == Bool, c.kind == Int && !hasUint64:
			c.kind = Uint
		case c.kind == Rows && u.IsList:
			c.element = elements[u.layout]
			if c.element == nil {
				c = unbindable
			}
		}
		if hasOptional && c.kind == Substruct {
			c.size = u.Copies
		} else if hasOptional && c.kind != Text {
			c.size = u.Elements
		}
		if classes[u.layout] != unbindable {
			classes[u.layout] = c
		}
	}
	return classes
}

// elementsOf returns the Go field that serves the element of a list in each layout.
func elementsOf(uses []*use) map[*describe.Layout]*Field {
	var rows []place
	for _, u := range uses {
		if u.IsList {
			rows = append(rows, place{u.layout, u.Fields})
		}
	}
	if rows == nil {
		return nil
	}
	elements := map[*describe.Layout]*Field{}
	for _, f := range merge(rows).Fields {
		for _, u := range f.uses {
			elements[u.layout] = f
		}
	}
	return elements
}

// needsPointer reports whether the Go field must itself tell whether it has been given. The
// pointer to an announced substruct does that for the fields in it.
func needsPointer(f *describe.Field) bool {
	if f.Type == types.DataStructSubstruct {
		return f.Announced && f.Copies == 1
	}
	return f.Optional && !f.InAnnounced
}

// holdsText reports whether a Go string can hold a char field without loss. A string ends
// at the first NUL, which suits a name, but not bytes of unknown meaning.
func holdsText(f *describe.Field) bool {
	return f.Type2 == types.DataStructNone && !f.Constant && len(f.Counts) == 0 && initialValue(f) == nil &&
		!strings.Contains(strings.ToLower(f.Key), "unknown")
}

func kindOf(f *describe.Field) Kind {
	switch t := f.Type; {
	case t == types.DataStructSubstruct:
		return Substruct
	case t == types.DataStructArray && f.Shares != nil:
		return none // Of arrays that share their rows, only the first is bound.
	case t == types.DataStructArray:
		return Rows
	case t.IsString():
		return Text
	case t == types.DataStructBytes || t == types.DataStructItem:
		return Bytes
	case t == types.DataStructColor:
		return Color
	case t == types.DataStructEquipment:
		return Equipment
	case t.IsFloat():
		return Float
	case t == types.DataStructBool:
		return Bool
	case t.IsSigned():
		return Int
	}
	return Uint
}

// element returns the field itself or, if it is a list, the innermost element.
func (f *Field) element() *Field {
	for f.Type.IsList {
		f = f.Type.Shape.Fields[0]
	}
	return f
}

func typeOf(c class, uses []*use) Type {
	if c.kind == Rows {
		return rowsType(c.element, uses)
	}
	t := Type{Kind: c.kind}
	var copies []place
	var forms []*describe.Field
	for _, u := range uses {
		t.Len = max(t.Len, u.Copies)
		for _, f := range u.copies {
			copies = append(copies, place{u.layout, f.Fields})
			t.Pointer = t.Pointer || needsPointer(f) && c.kind != Bytes
		}
		if c.kind != Text {
			t.Len = max(t.Len, u.Elements)
		}
		forms = append(append(forms, u.Field), u.alternatives...)
	}
	if t.Len == 1 {
		t.Len = 0
	}
	if c.kind == Substruct {
		t.Shape = merge(copies)
	} else if c.kind <= Float {
		t.Kind, t.Bits = widest(forms)
	}
	return t
}

func rowsType(element *Field, uses []*use) Type {
	t, fixed := Type{Kind: Rows, IsList: element != nil}, true
	var rows []place
	for _, u := range uses {
		rows = append(rows, place{u.layout, u.Fields})
		t.Len = max(t.Len, u.Rows)
		fixed = fixed && u.Rows != describe.Unknown && !needsPointer(u.Field)
	}
	if t.IsList {
		t.Shape = &Shape{Fields: []*Field{element}}
	} else {
		t.Shape = merge(rows)
	}
	if !fixed {
		t.Len = 0
	}
	return t
}

// widest returns the smallest Go number that holds every value of all the fields.
func widest(fields []*describe.Field) (kind Kind, bits int) {
	has := func(k Kind) bool {
		return slices.ContainsFunc(fields, func(f *describe.Field) bool { return kindOf(f) == k })
	}
	switch {
	case fields[0].Type.IsFloat():
		kind = Float
	case has(Int):
		kind = Int
	case !has(Uint):
		return Bool, 0
	}
	bits = 8
	for _, f := range fields {
		need := valueBits(f)
		if kind == Int && !f.Type.IsSigned() {
			need++
		}
		for bits < min(need, 64) {
			bits *= 2
		}
	}
	return kind, bits
}

// valueBits returns how many bits the values of a number need.
func valueBits(f *describe.Field) int {
	switch {
	case f.Bits > 0:
		return f.Bits
	case f.Type == types.DataStructBool:
		return 1
	case f.Type == types.DataStructFloat && f.Type2 != types.DataStructNone:
		return 64 // Only a double holds both every float and every value of the Type2.
	}
	return f.Type.Bits()
}
