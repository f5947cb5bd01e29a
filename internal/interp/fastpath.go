package interp

import (
	"cmp"
	"math"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file gives ops their fast paths. None holds a rule of its own: each is an interval of
// integers for which a step comes to a plain move or test, and is worked out from that step.

// test returns the op of a condition that is no list. It may test the opposite.
func (a *assembler) test(e *step.Expr) *op {
	o := &op{cond: e}
	at, body, test := Location{}, e.State.Body, number.NotZero
	if e.Field != nil || e.Substruct != nil {
		at, body = a.locate(&e.Ref), e.Body()
	}
	if e.Op == step.NotNil {
		at = Location{space: at.space, Storage: layout.InImage, Format: hostUint, Offset: at.Offset, Via: at.Via}
	}
	switch {
	case e.Op == step.WasSet:
		o.code = opTestLast
		return o
	case e.Op == step.IsOn:
		at = Location{space: imageSpace, Storage: layout.InImage, Format: number.UintOf(1, 0), Offset: uintptr(e.State.Offset)}
		test.Mask = uint64(e.State.Bit)
	case !a.isDirect(&at):
		return o
	case e.Op == step.NotNil:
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
	if test.Outside {
		o.cond = step.Negate(e)
	}
	if interval, ok := test.Interval(domain); ok {
		o.code, o.mask, o.interval = opTest, cmp.Or(test.Mask, math.MaxUint64), interval
		a.loadFrom(o, &at, body)
	}
	return o
}

// loadFrom makes an op load an integer from the row of a body, which may lie further out.
func (a *assembler) loadFrom(o *op, at *Location, body *layout.Body) {
	o.address, o.memory = addressOf(at.space, int(a.depth)-body.Depth, at.Offset), at.Format.Word()
}

// number gives the op of one number its fast path. The test narrows the integers that it takes.
func (a *assembler) number(o *op, n *step.Numbers, wire number.Format, takes number.Test) *op {
	if a.Stepwise || n.Count != 1 || n.Field != nil && !a.isDirect(&o.location) {
		return o
	}
	memory := o.location.Format
	holds := memory
	switch {
	case n.Keep:
		holds = n.Format
	case n.Field == nil:
		holds = wire
	case memory.Kind == number.Float64:
		holds = number.Format{Kind: number.Signed, Bits: 54} // the integers that a double holds without a gap
	}
	if n.Only != nil {
		takes = number.Between(n.Only.Value, n.Only.Value)
	}
	interval, isInteger := takes.Interval(wire, holds)
	switch {
	case isInteger && a.decoding && n.Field == nil && n.Only != nil && wire.Width == 1:
		o.code, o.marker = opExpect, byte(n.Only.Value.Bits)
	case isInteger && a.decoding:
		o.code = opReadInteger
	case isInteger:
		o.code = opWriteInteger
	case wire.Kind == number.Float32 && memory.Kind == number.Float64 && n.Only == nil:
		o.code = opFloat
	default:
		return o
	}
	o.size, o.memory, o.wire = int(wire.Width), memory.Word(), wire.Word()
	o.interval, o.inDouble = interval, memory.Kind == number.Float64
	return o
}

// integer gives the op of an integer with a rule its fast path, if the rule has a short form.
func (a *assembler) integer(o *op, s *step.Integer) *op {
	if s.Foreign || s.Field == nil && !a.decoding {
		return o
	}
	found, known := a.forms[s.Rule]
	if !known {
		found = step.Probe(s.Rule, s.Wire)
		a.forms[s.Rule] = found
	}
	switch {
	case found.Groups > 0 && o.location.Format.Kind != number.Float64:
		return a.varint(o, s, found.Groups)
	case s.Only != nil || found.First.Width == 0:
		return o
	case !found.IsMarked:
		return a.number(o, &s.Numbers, found.First, found.Short)
	}
	a.number(o, &s.Numbers, s.Wire, number.Test{})
	o.size, o.isMarked, o.marker, o.first = min(o.size, 1), true, found.Marker, found.First.Word()
	o.short, _ = found.Short.Interval(s.Wire)
	return o
}

// varint gives an op the fast path for the integers that take at most some groups.
func (a *assembler) varint(o *op, s *step.Integer, groups int) *op {
	if s.Only != nil && (!a.decoding || s.Only.Value.Kind == number.Signed) {
		return o
	}
	takes := number.Between(number.Uint(0), number.Uint(1<<(7*groups)-1))
	o.mask = math.MaxUint64
	if s.Wire.Bits == 32 && wrapsAt32(s.Rule) {
		takes, o.mask = number.Test{}, math.MaxUint32
	}
	a.number(o, &s.Numbers, s.Wire, takes)
	switch o.code {
	case opGeneral:
		return o
	case opWriteInteger:
		o.code = opWriteVarint
	default:
		o.code = opReadVarint
	}
	o.size, o.room = 1, groups
	return o
}

// fewRows is the most rows of moves alone that are quicker one by one than by column.
const fewRows = 7

// loop returns the op that begins an array. The inner loop takes it if the count is a plain
// integer, and either is 0 or counts rows that are in memory and need no checks.
func (a *assembler) loop(s *step.Loop) *op {
	rows, count := &a.rows[s.Row.Body.ID], s.Count
	o := &op{step: s, name: s.Array, rows: rows}
	if a.Stepwise || a.tails > 0 || count == nil || count.Op != step.Load && count.Op != step.Behind && count.Op != step.Last || count.Add != 0 {
		return o
	}
	at, body := Location{Storage: layout.InImage, Format: count.Format}, s.Array.Body
	switch count.Op {
	case step.Load:
		at, body = a.locate(&count.Ref), count.Field.Body
	case step.Behind:
		o.behind = int(count.Format.Width)
	default:
		o.behind, at.Format = -1, number.UintOf(8, HostOrder)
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
	case rows.inGo != nil && !rows.stored && rows.inGo.Type.Kind() == reflect.Slice && !rows.inGo.NeverNil && rows.inGo.Via == nil:
		o.code = opEnterSlice
	}
	o.interval = interval
	a.loadFrom(o, &at, body)
	return o
}
