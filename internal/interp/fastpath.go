package interp

import (
	"bytes"
	"cmp"
	"math"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file gives ops their fast paths. None holds a rule of its own: each is an interval of
// integers for which a step comes to a plain move or jump, and is worked out from that step.

// test returns the op of a condition that is no list.
func (a *assembler) test(e *step.Expr, jumpIf bool) op {
	o := op{operands: &operands{cond: e, jumpIf: jumpIf}}
	at, body, test := Location{}, e.State.Body, number.NotZero
	if e.Field != nil {
		at, body = a.locate(&e.Ref), e.Field.Body
	}
	switch {
	case e.Op == step.IsOn:
		at = Location{space: imageSpace, Storage: layout.InImage, Format: number.UintOf(1, 0), Offset: uintptr(e.State.Offset)}
		test.Mask = uint64(e.State.Bit)
	case !a.isDirect(&at):
		return o
	case e.Op == step.NotEmpty && at.Storage != layout.InImage:
		at = at.Length()
	case at.Storage == layout.InImage && (e.Op == step.First || e.Op == step.Some && e.Field.Elements == 1):
		test = e.Test
	default:
		return o
	}
	domain := at.Format
	if test.Mask != 0 && domain.IsInteger() {
		domain = number.Uint64
	}
	if interval, ok := test.Interval(domain); ok {
		o.code, o.mask, o.interval, o.outside = opTest, cmp.Or(test.Mask, math.MaxUint64), interval, test.Outside
		a.loadFrom(&o, &at, body)
	}
	return o
}

func (a *assembler) loadFrom(o *op, at *Location, body *layout.Body) {
	o.space, o.offset, o.from, o.up = at.space, at.Offset, at.Format.Word(), a.depth-uint8(body.Depth)
}

// number gives the op of a move that converts one number its fast path.
func (a *assembler) number(o op, n *step.Numbers) op {
	memory := o.location.Format
	if a.Stepwise || n.Count != 1 || n.Field != nil && !a.isDirect(&o.location) {
		return o
	}
	interval, ok := integers(n, memory)
	switch {
	case ok && a.decoding && n.Field == nil && n.Wire.Width == 1:
		o.code, o.marker = opExpect, byte(n.Only.Value.Bits)
	case ok:
		o.code, o.interval = opInteger, interval
	case n.Wire.Kind == number.Float32 && memory.Kind == number.Float64 && n.Only == nil:
		o.code = opFloat
	default:
		return o
	}
	return a.between(o, memory, n.Wire)
}

// integers returns the integers that a step takes, and that its memory holds.
func integers(n *step.Numbers, memory number.Format) (number.Interval, bool) {
	var allowed number.Test
	if n.Only != nil {
		allowed = number.Between(n.Only.Value, n.Only.Value)
	}
	if n.Field == nil {
		return allowed.Interval(n.Wire)
	}
	return allowed.Interval(n.Wire, memory)
}

// between makes an op move one word between memory and the wire.
func (a *assembler) between(o op, memory, wire number.Format) op {
	o.size, o.advance, o.from, o.to = int32(wire.Width), int32(wire.Width), memory.Word(), wire.Word()
	if a.decoding {
		o.from, o.to = o.to, o.from
	}
	return o
}

// integer gives the op of an integer with a rule its fast path, if the rule has a short form.
func (a *assembler) integer(o op, s *step.Integer) op {
	if s.Count != 1 || s.Only != nil || !a.isDirect(&o.location) {
		return o
	}
	memory := o.location.Format
	holds := memory
	if memory.Kind == number.Float64 {
		holds = number.Format{Kind: number.Signed, Bits: 54} // the integers that a double holds without a gap
	}
	forms, known := a.forms[s.Rule]
	if !known {
		forms = probe(s.Rule, s.Wire)
		a.forms[s.Rule] = forms
	}
	interval, ok := integers(&s.Numbers, holds)
	if !ok || forms.first.Width == 0 {
		return o
	}
	o.code, o.interval, o.inDouble = opWriteShort, interval, memory != holds
	if a.decoding {
		o.code = opReadShort
	}
	o.short, o.marker, o.long = forms.short, forms.marker, forms.long
	return a.between(o, memory, forms.first)
}

// forms holds what a rule has been seen to do.
type forms struct {
	// The values in short are written as one byte, which has the format first.
	short number.Interval
	first number.Format
	// If long has a width, all others are written as the marker and then in full.
	marker byte
	long   number.Word
}

// probe asks a rule how it writes and reads the values around zero and at the ends of a format.
func probe(rule step.IntegerRule, wire number.Format) (found forms) {
	room := make([]byte, 0, 16)
	takes := func(n int64, want ...byte) bool {
		v, size, err := rule.Consume(want)
		return err == nil && v == number.Int(n) && size == len(want) && bytes.Equal(rule.Append(room, v), want)
	}
	if !takes(0, 0) {
		return found
	}
	found.first = number.Format{Kind: wire.Kind, Width: 1, Bits: 8}
	var low, high int64
	for found.first.Range().Holds(number.Int(low-1)) && takes(low-1, byte(low-1)) {
		low--
	}
	for found.first.Range().Holds(number.Int(high+1)) && takes(high+1, byte(high+1)) {
		high++
	}
	short := number.Between(number.Int(low), number.Int(high))
	found.short, _ = short.Interval(wire)

	// A form of one byte has no room for values further out than these.
	most := int64(wire.Max())
	samples, long := []int64{most, ^most}, make([]byte, 1+wire.Width)
	for n := range int64(512) {
		samples = append(samples, n-256)
	}
	long[0] = rule.Append(room, number.Uint(wire.Max()))[0]
	for _, n := range samples {
		wire.Store(long[1:], number.Int(n))
		if wire.Range().Holds(number.Int(n)) && !short.Holds(number.Int(n)) && !takes(n, long...) {
			return found
		}
	}
	found.marker, found.long = long[0], wire.Word()
	return found
}

// fewRows is the most rows of moves alone that are quicker one by one than by column.
const fewRows = 7

// loop returns the op that begins an array. The inner loop takes it if the count is a plain
// integer, and either is 0 or counts rows that are in memory and need no checks.
func (a *assembler) loop(s *step.Loop) op {
	rows, count := &a.rows[s.Row.Body.ID], s.Count
	o := op{operands: &operands{step: s, name: s.Array, rows: rows}}
	if a.Stepwise || count == nil || count.Op != step.Load && count.Op != step.Behind {
		return o
	}
	at, body := Location{Storage: layout.InImage, Format: count.Format}, s.Array.Body
	if count.Op == step.Load {
		at, body = a.locate(&count.Ref), count.Field.Body
	}
	most := min(a.limits.Rows, math.MaxInt32)
	switch {
	case rows.size.LeastBits() == 0 || rows.stored && a.decoding:
		most = 0
	case rows.flat > 0:
		most = min(most, fewRows)
	}
	if s.Max > 0 && a.decoding {
		most = min(most, s.Max)
	}
	counts := number.Between(number.Int(0), number.Int(int64(most)))
	interval, ok := counts.Interval(at.Format)
	switch {
	case !ok || !a.isDirect(&at):
	case rows.inGo == nil && rows.stored:
		o.code = opEnterRows
	case rows.inGo != nil && !rows.stored && rows.inGo.Type.Kind() == reflect.Slice && !rows.inGo.NeverNil:
		o.code = opEnterSlice
	}
	o.interval, o.behind = interval, count.Op == step.Behind
	a.loadFrom(&o, &at, body)
	return o
}
