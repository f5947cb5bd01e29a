package random

import (
	"iter"
	"slices"
)

// Name is the name of the struct that every definition describes, at version 1.
const Name = "S"

// Definition is a struct, with the substructs that it uses.
type Definition struct {
	Fields []*Field
	Big    bool // The struct is big-endian.
	Framed bool // An opcode stands in front.
	Sized  bool // The length of the frame follows the opcode.
}

// Kind is the kind of a field.
type Kind int

// The kinds. Those from Array on hold other fields.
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
)

// Field is one Data element.
type Field struct {
	Name   string
	Kind   Kind
	When   *Condition
	Big    bool
	Size   int      // The elements of a number or repetitions of a substruct, if above 1.
	Fields []*Field // The content of an array, substruct, group or zlib block.

	Width     int // The bytes of a number.
	Bits      int
	Default   uint64
	Constant  bool // The number can only be its Default.
	Oversized bool
	Dual      bool   // The float has a Type2 of sint16.
	Selector  *Field // It picks the type of a Dual field.

	Prefix     int // The bytes of the length in front.
	Length     int // The bytes of text, bytes or a pad, or the rows of an array.
	Terminated bool

	Count   *Field
	Classic bool   // The Count is an ArraySizeVariable.
	Until   string // "0" or "end".

	// Alternatives lists all the fields of this name, if there are several.
	Alternatives []*Field

	// What other fields make of this one.
	counts, tested, marked, selects, leadsRow, leadsPart bool
}

// Test is the kind of a condition.
type Test int

// The tests. Marked is IfVariableSet, and the others are expressions of an If.
const (
	Set Test = iota
	Equal
	Above
	Has
	Marked
	Remaining
)

// Condition says when a field is present.
type Condition struct {
	Test    Test
	Not     bool
	Field   *Field
	Operand uint64
}

// HasValue reports whether the field is a number, text, bytes or a colour.
func (f *Field) HasValue() bool { return f.Kind < Pad }

// IsOptional reports whether the field itself has the condition "remaining".
func (f *Field) IsOptional() bool { return f.When != nil && f.When.Test == Remaining }

// first returns the field that stands for all the alternatives of f.
func (f *Field) first() *Field {
	if len(f.Alternatives) > 0 {
		return f.Alternatives[0]
	}
	return f
}

// All yields every field at any depth, each after those that it holds.
func (d *Definition) All() iter.Seq[*Field] { return slices.Values(flatten(d.Fields)) }

// Any reports whether a field at any depth passes a test.
func (d *Definition) Any(test func(*Field) bool) bool {
	return slices.ContainsFunc(flatten(d.Fields), test)
}

func flatten(fields []*Field) (all []*Field) {
	for _, f := range fields {
		all = append(append(all, flatten(f.Fields)...), f)
	}
	return all
}

// KeepsLength reports whether any bytes that decode are as many when written again.
// A block or a frame may hold bytes that no field reads, and a small number can be
// sent in its long form.
func (d *Definition) KeepsLength() bool {
	return !d.Sized && !d.Any(func(f *Field) bool {
		return f.Oversized || f.Kind == Zlib || f.Kind == Group && f.Prefix > 0
	})
}

// KeepsBytes reports whether any bytes that decode are the same when written again.
// Reading ignores padding and spare bits, and takes many bytes for false.
func (d *Definition) KeepsBytes() bool {
	return d.KeepsLength() && !d.Any(func(f *Field) bool {
		return f.Bits > 0 || f.Kind == Pad || f.Kind == Bool || f.Kind == Text && f.Length > 0
	})
}
