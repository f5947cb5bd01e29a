package codegen

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file keeps a used Go value from showing anything of the packet before.

// initialize returns the statements that give a place, which is no pointer, the initial value of a field in the image.
func initialize(s *spot, f *layout.Field) string {
	to, isNumber := gobind.GoFormat(s.elementType())
	if !isNumber || number.AllZero(f.Initial()) {
		return zero(s.direct(), s.Type, 0)
	}
	v, _ := to.Convert(f.Format.Load(f.Initial()), number.Wrapped) // With that rule it cannot fail.
	statement := s.at(s.direct(), "k") + " = " + constant(v).inGo(to) + "\n"
	if s.Type.Kind() == reflect.Array {
		return fmt.Sprintf("for k := range %d {\n%s}\n", s.Type.Len(), statement)
	}
	return statement
}

// zero returns the statements that zero a value of a type, but keep the memory of its slices. Of an
// array, they zero the elements from an index on.
func zero(code string, t reflect.Type, from int) string {
	switch kind := t.Kind(); {
	case kind == reflect.Array && gobind.IsFlat(t):
		return fmt.Sprintf("clear(%s[%d:%d])\n", code, from, from+t.Len())
	case kind == reflect.Array:
		// Each array on the way adds a bracket, so the name is a new one.
		index := fmt.Sprint("k", strings.Count(code, "["))
		return fmt.Sprintf("for %s := range %d {\n%s}\n", index, t.Len(), cmp.Or(zero(code+"["+plus(from, index)+"]", t.Elem(), 0), "_ = "+index+"\n"))
	case kind == reflect.Struct && gobind.IsFlat(t):
		return "gencode.Zero(&" + code + ")\n"
	case kind == reflect.Struct:
		var statements strings.Builder
		for i := range t.NumField() {
			statements.WriteString(zero(code+"."+t.Field(i).Name, t.Field(i).Type, 0))
		}
		return statements.String()
	}
	zeros := map[reflect.Kind]string{reflect.Slice: code + "[:0]", reflect.Pointer: "nil", reflect.String: `""`, reflect.Bool: "false"}
	return code + " = " + cmp.Or(zeros[t.Kind()], "0") + "\n"
}

// plus returns the sum of a constant and an expression.
func plus(n int, code string) string {
	if n == 0 {
		return code
	}
	return fmt.Sprint(n, "+", code)
}

// reset returns the statements that give the Go field of a field its initial value.
func reset(s *spot, f *layout.Field) string {
	switch kind := s.Type.Kind(); {
	case s.NeverNil && kind == reflect.Slice:
		return s.direct() + " = nil\n"
	case f.Storage == layout.InImage && kind != reflect.Pointer && kind != reflect.String:
		return initialize(s, f)
	}
	return zero(s.direct(), s.Type, 0)
}

// ifReachable writes statements about a place, for when no pointer on the way to it is nil.
func (w *writer) ifReachable(s *spot, statements string) {
	if statements != "" {
		w.branch(s.isReachable(), func() { w.text(statements) }, nil)
	}
}

// resetFirst resets what a packet may not overwrite in the current row. With a pointer, that is only
// what lies directly behind it.
func (w *writer) resetFirst(behind *gobind.Place) {
	r := w.top()
	for _, f := range r.body.Fields {
		if s := w.goSpot(f); s != nil && lower.ClearsFirst(f) && (behind == nil || s.Via == behind) {
			w.ifReachable(s, reset(s, f))
		}
	}
	for _, place := range w.plan.Idle[r.body.ID] {
		if s := (&spot{Place: place, base: r.base}); behind == nil {
			w.ifReachable(s, zero(s.direct(), s.Type, s.From))
		}
	}
}

// pointerTo returns the Go pointer to a substruct.
func (w *writer) pointerTo(m *layout.Member) *spot {
	i := slices.IndexFunc(w.plan.Pointers, func(p *gobind.Place) bool { return p.Substruct == m })
	return &spot{Place: w.plan.Pointers[i], base: w.rows[m.Group.Body.Depth].base}
}

func (w *writer) clear(absent *step.Clear) {
	for _, f := range absent.Fields {
		if s := w.goSpot(f); s != nil && !lower.ClearsFirst(f) {
			w.ifReachable(s, reset(s, f))
		}
	}
	for _, m := range absent.Substructs {
		s := w.pointerTo(m)
		w.ifReachable(s, s.direct()+" = nil\n")
	}
}

func (w *writer) enter(m *layout.Member) {
	s := w.pointerTo(m)
	if m.Group.Body.Depth > 0 { // Rows can have any number of them.
		w.giveUpIf(holds("d.Spend(env, 1, %d)", min(mostSize(s.Type.Elem()), math.MaxInt32)).not())
	}
	w.line("gencode.Fill(&%s)", s.direct())
	w.resetFirst(s.Place)
}
