// Package interp runs steps. It has one encoder and one decoder, which know offsets and rules,
// but no construct, no quirk and no name.
//
// Steps are first assembled into ops, for values that lie in the [Rows] of an instance or in a
// Go struct. An inner loop runs the ops that only move or test. It hands every other op,
// every unusual value and every fault to the general code, which calls the rule of the step.
package interp

import (
	"reflect"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Options says how to assemble a program.
type Options struct {
	Limits types.Limits // with their defaults filled in
	// Binding is nil for an instance.
	Binding *Binding
	// Stepwise leaves every step that touches the wire to the general code, as a trace needs.
	Stepwise bool
}

// Binding says where a Go type keeps the values of a layout. Whoever makes it vouches that
// the memory at each offset has the type that it is used as.
type Binding struct {
	// Fields holds the primary fields that lie in the Go struct. All others lie in [Rows].
	Fields map[*layout.Field]*Location
	Arrays map[*layout.Body]*GoArray
	// Pointers holds the substructs that lie behind a pointer.
	Pointers map[*layout.Member]*Location
	// Stored holds the bodies that have Rows of their own beside the Go struct. Any other
	// reads its Rows from a fresh row, and must not write to them.
	Stored map[*layout.Body]bool
	// First holds what to reset before a row is read, and Absent what to reset for an absent field.
	First  map[*layout.Body][]Reset
	Absent map[*layout.Field][]Reset
}

// GoArray is the slice or the Go array that holds the rows of a body.
type GoArray struct {
	Offset uintptr // in the enclosing row
	Type   reflect.Type
	// NeverNil and Via are as in a [Location].
	NeverNil bool
	Via      *Location
}

// Program is the code of one layout, for one direction and one kind of memory. It is safe
// for concurrent use.
type Program struct {
	// Facts holds the expressions that a [View] can be asked for, by field ID.
	Facts []step.Facts
	// Cases and Sized are those of the steps.
	Cases map[*layout.Case]*step.Expr
	Sized [][]step.Sized
	// Fixed may not be used with a binding that stores a body.
	Fixed Fixed

	layout   *layout.Layout
	limits   types.Limits
	first    *op
	blank    bases       // of a fresh root
	rows     []rowCode   // by body ID
	inGo     []*Location // by field ID; empty for an instance
	depth    int         // of the deepest body
	pointers map[*layout.Member]*Location
	// sized holds the op of each block whose length a field gives.
	sized map[*step.Block]*op
	// converts is set when some text is not its own wire bytes.
	converts bool
}

// Memory is what a program runs on.
type Memory struct {
	// Rows holds the root row. With a binding, it is nil unless the root is stored.
	Rows *Rows
	// Go points at a value of the bound type.
	Go unsafe.Pointer
	// Settings may be nil.
	Settings *Settings
}

// locate returns where the value of a reference lies.
func (p *Program) locate(r *step.Ref) Location {
	if r.Substruct != nil {
		return *p.pointers[r.Substruct]
	}
	switch id := r.Field.ID; {
	case id >= len(p.inGo) || p.inGo[id] == nil || r.Default:
		return storedLocation(r)
	case r.Length:
		return p.inGo[id].Length()
	default:
		return *p.inGo[id]
	}
}

// shallowStack has room for nearly every layout, and is quick to clear.
type shallowStack [3]cursor

// deepen returns a stack that begins as s does, with room for the deepest body. It inlines,
// so that the stack lies in its caller's own.
func (p *Program) deepen(s *shallowStack) stack {
	if p.depth < len(s) {
		return s[:1]
	}
	return (&[fullDepth]cursor{s[0]})[:1]
}

// enter points the first cursor of a stack at the root.
func (p *Program) enter(root *cursor, m Memory) {
	root.base = p.blank
	if m.Rows != nil {
		root.enter(m.Rows)
	}
	root.base[goSpace] = m.Go
}

// FieldError has the fields of packet.FieldError, which describes them.
type FieldError struct {
	Struct  string
	Version types.Version
	Field   string
	Err     error
}

// DecodeError has the fields of packet.DecodeError, which describes them.
type DecodeError struct {
	Struct  string
	Version types.Version
	Field   string
	Offset  int
	Err     error
}

// ErrorAt places an error at a field of a layout.
func ErrorAt(l *layout.Layout, path string, err error) *FieldError {
	return &FieldError{l.Struct.Name, l.Struct.Version, path, err}
}
