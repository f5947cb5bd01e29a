package random

import (
	"iter"
	"slices"
)

// Name is the name of the struct that every definition describes. Its samples are for client 1.
const Name = "S"

// Definition is a struct, with the substructs that it uses.
type Definition struct {
	Fields []*Field // The parts of a frame's header come first.
	Order
	// ShortHeader spells the header by the attributes of the Protocol.
	ShortHeader bool
}

// Order holds the settings that an element takes from the one around it.
type Order struct {
	Big         bool
	LowBitFirst bool
}

// Kind is the kind of a field.
type Kind int

// The kinds. Those from Array on hold other fields, and those from Group on add nothing to a path.
const (
	Uint Kind = iota
	Int
	Char
	Bool
	Float
	Text
	Bytes
	Color
	Pad
	Align
	Array
	Substruct
	Group
	Zlib
	Switch
	Case
)

// Form is the wire form of an integer.
type Form int

// The forms.
const (
	Word Form = iota
	Varint
	Zigzag
)

// Field is one element. The settings that are strings hold the value of their attribute.
type Field struct {
	Name string
	Kind Kind
	When *Condition
	Order
	Size     int      // The elements of a number or repetitions of a substruct, if above 1.
	Fields   []*Field // The content of the kinds from Array on.
	Element  bool     // It is the whole row of a list, and has no name.
	Rival    int      // Its number among the kinds that the cases of a Switch give its name, or 0.
	Tolerant bool
	ByClient bool
	Codec    string

	Width     int // The bytes of a number, or the most that the value of a varint has.
	Form      Form
	Bits      int
	Default   uint64
	Constant  bool // The number can only be its Default.
	Oversized bool
	Dual      bool   // The float has a Type2 of sint16.
	Selector  *Field // It picks the type of a Dual field, or the case of a Switch.
	Mask      uint64 // The bits of its Selector that a Switch looks at, or 0.
	Enum      string

	Presence  *Field // The number in front that says whether the element is there.
	Announces *Field
	Announced bool
	Marker    uint64

	Prefix      *Field // The integer in front that gives a length or a count.
	Length      int    // The units of text, the bytes of bytes, a pad or a group, or the rows of an array.
	Terminated  string
	Encoding    string
	KeepsPrefix bool // The zlib block has Empty="prefix".

	Count   *Field // It gives the rows of an array, or the Length of anything else.
	Add     int
	Ones    bool // The set bits of the Count give the rows.
	Classic bool // The Count is an ArraySizeVariable.
	Until   string

	// Part is the element by which the field stands in a Header. Counts and Exact are for its Length.
	Part, Counts string
	Exact        bool

	// Alternatives lists all the fields that share this one's value, if there are several.
	Alternatives []*Field

	// choices lists the values that the field may be given, unless it can have any.
	choices []any
	// least is the count that stands for no rows.
	least uint64
	// What other fields make of this one.
	counts, measures, tested, marked, leadsRow, leadsPart bool
}

// Test is the kind of a condition.
type Test int

// The tests. Marked is IfVariableSet, In is that of a case, and the others are expressions of an If.
const (
	Set Test = iota
	Equal
	Above
	Has
	Marked
	Remaining
	In
)

// Condition says when a field is present.
type Condition struct {
	Test    Test
	Not     bool
	Field   *Field
	Operand uint64 // For In, it is a mask or 0.
	Values  []any
}

// IsField reports whether a caller can reach the element by a path.
func (f *Field) IsField() bool { return f.Kind < Group && (f.Name != "" || f.Element) }

// HasValue reports whether the field is a number, text, bytes or a colour.
func (f *Field) HasValue() bool { return f.Kind < Pad }

// IsTail reports whether the field itself has the condition "remaining".
func (f *Field) IsTail() bool { return f.When != nil && f.When.Test == Remaining }

// IsOptional reports whether the field itself is on the wire only once it has been given.
func (f *Field) IsOptional() bool { return f.IsTail() || f.Presence != nil || f.Announced }

// HasSentinel reports whether the field is an array that ends at a value.
func (f *Field) HasSentinel() bool { return f.Until == "0" || f.Until == "-1" }

// first returns the field that stands for all the alternatives of f.
func (f *Field) first() *Field {
	if len(f.Alternatives) > 0 {
		return f.Alternatives[0]
	}
	return f
}

// split returns the parts of the header, and the fields after it.
func (d *Definition) split() (header, body []*Field) {
	n := slices.IndexFunc(d.Fields, func(f *Field) bool { return f.Part == "" })
	return d.Fields[:n], d.Fields[n:]
}

// All yields every field at any depth, each after those that it holds.
func (d *Definition) All() iter.Seq[*Field] { return slices.Values(flatten(nil, d.Fields)) }

// Any reports whether a field at any depth passes a test.
func (d *Definition) Any(test func(*Field) bool) bool {
	return slices.ContainsFunc(flatten(nil, d.Fields), test)
}

func flatten(all, fields []*Field) []*Field {
	for _, f := range fields {
		all = append(flatten(all, f.Fields), f)
	}
	return all
}

// KeepsLength reports whether any bytes that decode are as many when written again.
// A block or a frame may hold bytes that no field reads, a small number can be sent in
// a long form, and some elements are read more freely than they are written.
func (d *Definition) KeepsLength() bool {
	isLoose := func(f *Field) bool { return f != nil && (f.Oversized || f.Form != Word || f.Codec != "") }
	return !d.Any(func(f *Field) bool {
		return isLoose(f) || isLoose(f.Prefix) || isLoose(f.Presence) || f.Part == "Length" || f.Tolerant ||
			f.Kind == Zlib || f.Kind == Group && (f.Prefix != nil || f.Count != nil) ||
			f.Kind == Text && (f.Count != nil || f.Terminated == "optional")
	})
}

// KeepsBytes reports whether any bytes that decode are the same when written again.
// Reading ignores padding and spare bits, and takes many bytes for false.
func (d *Definition) KeepsBytes() bool {
	return d.KeepsLength() && !d.Any(func(f *Field) bool {
		return f.Bits > 0 || f.Kind == Pad || f.Kind == Bool || (f.Kind == Text || f.Kind == Group) && f.Length > 0
	})
}
