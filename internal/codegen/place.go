package codegen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file finds where the values of fields lie: in the Go value, in a variable of the row, or
// nowhere, so that they are always their initial ones.

// row is a row that is being written or read.
type row struct {
	body *layout.Body
	// base is the expression to which selectors are added. It is empty if the Go type lacks the row.
	base string
	// locals names the struct that holds what the Go type has no room for. It is empty if there can be none.
	locals       string
	declared     map[string]bool
	declarations string // of the fields of that struct
	initial      string // the statements that give them their values
	// more is the condition that another row follows, or when reading the variable that says so.
	more string
}

func (w *writer) top() *row { return w.rows[len(w.rows)-1] }

// row writes the steps of a row.
func (w *writer) row(steps *step.Row, r *row) {
	r.body, r.locals, r.declared = steps.Body, w.name("s"), map[string]bool{}
	w.rows = append(w.rows, r)
	statements, givesUp := w.capture(func() {
		if w.decoding {
			w.resetFirst(nil)
		} else {
			w.derive()
		}
		w.steps(steps.Steps)
	})
	w.rows = w.rows[:len(w.rows)-1]
	if givesUp {
		w.givesUp = true
		return
	}
	if uses(statements, r.locals) {
		statements = fmt.Sprintf("var %s struct {\n%s}\n%s%s", r.locals, r.declarations, r.initial, statements)
	}
	w.text(statements)
}

// local returns a variable of the row of a body, and whether it is new.
func (w *writer) local(body *layout.Body, name, typeName string) (code string, isNew bool) {
	r := w.rows[body.Depth]
	if r.locals == "" {
		w.unsupported = true
		return name, false
	}
	isNew = !r.declared[name]
	if isNew {
		r.declared[name], r.declarations = true, r.declarations+name+" "+typeName+"\n"
	}
	return r.locals + "." + name, isNew
}

// stateBit returns the variable of a state.
func (w *writer) stateBit(s step.State) string {
	code, _ := w.local(s.Body, fmt.Sprintf("on%dx%d", s.Offset, s.Bit), "bool")
	return code
}

// spot is a place in a row.
type spot struct {
	*gobind.Place
	base string
	// hasDefault is set if a nil pointer on the way stands for a value that is not zero.
	hasDefault bool
}

// isWorkedOut reports whether writing computes a field, which its Go field then only starts.
func (w *writer) isWorkedOut(f *layout.Field) bool {
	return !w.decoding && (f.Measures && !f.Def.Constant || slices.Contains(w.plan.Derived, f))
}

// goSpot returns the place of a field in the Go value, or nil.
func (w *writer) goSpot(f *layout.Field) *spot {
	place := w.plan.Places[f.ID]
	if place == nil {
		return nil
	}
	return &spot{place, w.rows[f.Body.Depth].base, f.Storage == layout.InImage && !number.AllZero(f.Initial())}
}

// spotOf returns where the value of a reference lies, or nil if it is always the initial one.
func (w *writer) spotOf(ref *step.Ref) *spot {
	f := ref.Field
	switch {
	case ref.Default:
		return nil
	case w.isWorkedOut(f):
		w.checkOrder(f)
	case w.plan.Places[f.ID] != nil:
		return w.goSpot(f)
	case !w.decoding:
		return nil
	}
	t := localType(f)
	if t == nil || f.KeepsType != nil {
		w.unsupported = true
		return nil
	}
	code, isNew := w.local(f.Body, fmt.Sprint("f", f.ID), t.String())
	s := &spot{Place: &gobind.Place{Type: t}, base: code}
	if isNew && f.Storage == layout.InImage && !number.AllZero(f.Initial()) {
		w.rows[f.Body.Depth].initial += initialize(s, f)
	}
	return s
}

// BasicType returns the Go number or string type of a name, which must be that of one.
func BasicType(name string) reflect.Type {
	all := []any{"", uint8(0), uint16(0), uint32(0), uint64(0), int8(0), int16(0), int32(0), int64(0), float32(0), float64(0)}
	return reflect.TypeOf(all[slices.IndexFunc(all, func(v any) bool { return reflect.TypeOf(v).Name() == name })])
}

// localType returns the type of a variable for a field, or nil if it can have none.
func localType(f *layout.Field) reflect.Type {
	switch {
	case f.Storage == layout.InTexts:
		return reflect.TypeFor[string]()
	case f.IsArray() || f.Format.Kind > number.Bool:
		return nil
	case f.Storage == layout.InSlots:
		return reflect.TypeFor[[]byte]()
	case f.Elements > 1:
		return reflect.ArrayOf(f.Elements, BasicType(goType(f.Format)))
	}
	return BasicType(goType(f.Format))
}

// valueType returns the type of the value, behind any pointer of its own.
func (s *spot) valueType() reflect.Type {
	if s.Type.Kind() == reflect.Pointer {
		return s.Type.Elem()
	}
	return s.Type
}

// elementType returns the type of one element of the value.
func (s *spot) elementType() reflect.Type {
	if t := s.valueType(); t.Kind() == reflect.Array {
		return t.Elem()
	}
	return s.valueType()
}

// direct returns the place itself, which must not lie behind a nil pointer.
func (s *spot) direct() string { return s.base + s.Selector }

// safe returns the place for reading, with a zero value behind any pointer to a substruct that is nil.
func (s *spot) safe() string {
	if s.Via == nil {
		return s.direct()
	}
	return "gencode.Or(" + (&spot{Place: s.Via, base: s.base}).safe() + ")" + strings.TrimPrefix(s.Selector, s.Via.Selector)
}

// isReachable is the condition that no pointer on the way to the place is nil.
func (s *spot) isReachable() cond {
	if s.Via == nil {
		return always
	}
	return (&spot{Place: s.Via, base: s.base}).isGiven()
}

// isGiven is the condition that the place is reachable, and not nil itself if it is a pointer.
func (s *spot) isGiven() cond {
	if s.Type.Kind() != reflect.Pointer {
		return s.isReachable()
	}
	return all(s.isReachable(), compare(s.direct(), "!=", "nil"))
}

// reading returns the value for reading.
func (w *writer) reading(s *spot) string {
	if s.hasDefault {
		w.giveUpIf(s.isGiven().not())
	}
	if s.Type.Kind() == reflect.Pointer {
		return "(*gencode.Or(" + s.safe() + "))"
	}
	return s.safe()
}

// writing returns the value for assigning to it.
func (s *spot) writing() string {
	if s.Type.Kind() == reflect.Pointer {
		return "(*gencode.Fill(&" + s.direct() + "))"
	}
	return s.direct()
}

// at returns an element of a value, which is the value itself unless that is an array.
func (s *spot) at(whole, index string) string {
	if s.valueType().Kind() == reflect.Array {
		return whole + "[" + index + "]"
	}
	return whole
}

// numberAt returns the number that an expression of a Go type holds.
func numberAt(code string, t reflect.Type) value {
	f, _ := gobind.GoFormat(t)
	if f.Kind == number.Bool {
		code = "gencode.Bit(" + code + ")"
	}
	return value{code: code, format: f}
}

// element returns one element of a number, for reading.
func (w *writer) element(ref *step.Ref, index string) value {
	f := ref.Field
	if array := w.plan.LengthOf[f.ID]; array != nil && !w.decoding && !ref.Default {
		return lengthOf(w.goSpot(array).safe())
	}
	if ref.Length {
		return w.rowsInMemory(f)
	}
	s := w.spotOf(ref)
	switch {
	case s == nil:
		return constant(ref.Format.Load(f.Initial())) // The elements all start alike.
	case s.valueType().Kind() == reflect.String:
		return value{code: "gencode.First(" + w.reading(s) + ")", format: f.Format}
	}
	return numberAt(s.at(w.reading(s), index), s.elementType())
}

// rowsInMemory returns the number of rows that the Go value has of an array.
func (w *writer) rowsInMemory(array *layout.Field) value {
	s := w.goSpot(array)
	if s == nil {
		w.unsupported = w.unsupported || w.decoding
		return constant(number.Value{})
	}
	return lengthOf(s.safe())
}

// assign returns the statements that store a number in one element of a place.
func (w *writer) assign(s *spot, index string, v value) string {
	to, _ := gobind.GoFormat(s.elementType())
	v, fails := v.convert(to)
	return w.guard(fails) + s.at(s.writing(), index) + " = " + v.inGo(to) + "\n"
}

// inGo returns a value that a Go type holds as an expression of that type.
func (v value) inGo(to number.Format) string {
	if to.Kind != number.Bool {
		return v.as(to)
	}
	if isOne, isBit := strings.CutPrefix(v.code, "gencode.Bit("); isBit {
		return strings.TrimSuffix(isOne, ")")
	}
	return v.passes(number.NotZero).code
}
