package engine

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// assembler picks the operations for each field, from the field's wire form and the
// cell that holds its value.
type assembler struct {
	*code
	binding *Binding // nil for an instance
	ops     []op
	// fence is the first op that a new move may be merged into. Jumps land there.
	fence int
	depth uint8
	// searches is set when something may look into rows other than its own.
	searches bool
	batches  []*operands
}

func newAssembler(p *Program, s style, binding *Binding) *assembler {
	l := p.Layout
	c := &code{
		layout: l, style: s, bodies: make([]rowCode, len(l.Bodies)), cells: make([]cell, len(l.Fields)),
		header: l.Struct.Framing.Header, opcode: uint64(l.Struct.Framing.Opcode),
	}
	c.root = &c.bodies[0]
	for i, f := range l.Fields {
		c.cells[i] = instanceCell(f)
	}
	for i, body := range l.Bodies {
		c.bodies[i] = rowCode{body: body, blank: run{base: p.blanks[i].first()}, stride: strides(body), stored: true}
	}
	return &assembler{code: c, binding: binding, searches: hasSearch(l)}
}

func (a *assembler) is(s style) bool { return a.style&s != 0 }

func (a *assembler) assemble() *code {
	for i := range slices.Backward(a.bodies) { // An array takes in the ops of its row.
		rows := &a.bodies[i]
		a.depth = uint8(rows.body.Depth)
		rows.ops = a.collect(func() { a.steps(rows.body.Steps, rows.body) })
		if rows.counts == nil { // Otherwise each row has work to do before its moves.
			rows.flatSize = flatSize(rows.ops)
		}
		for _, stride := range rows.stride {
			rows.memory += int64(stride)
		}
		if !a.is(detailed) { // Otherwise any field may be left out.
			rows.minBits = rows.body.MinBits
		}
	}
	for _, x := range a.batches {
		a.plan(x)
	}
	a.flat = a.flatPacketSize()
	return a.code
}

func flatSize(ops []op) int {
	size := 0
	for _, o := range ops[:len(ops)-1] {
		if !o.isMove() && o.kind != opBatch {
			return 0
		}
		size += int(o.size)
	}
	return size
}

// collect returns the ops that emit adds, as a list of their own.
func (a *assembler) collect(emit func()) []op {
	outer, fence := a.ops, a.fence
	a.ops, a.fence = nil, 0
	emit()
	ops := append(slices.Clip(a.ops), op{kind: opEnd, depth: a.depth})
	a.ops, a.fence = outer, fence
	return ops
}

func (a *assembler) add(kind opKind, size int, x operands) {
	o := op{kind: kind, space: x.cell.space, offset: x.cell.offset, size: int32(size), depth: a.depth, operands: &x}
	a.shortCut(&o)
	if last := len(a.ops) - 1; last < a.fence || !a.ops[last].merge(o) && !a.join(&a.ops[last], o) {
		a.ops = append(a.ops, o)
	}
}

// jumpOver adds an op that can skip all that emit adds, and more ops after that.
func (a *assembler) jumpOver(kind opKind, x operands, more int, emit func()) {
	at := len(a.ops)
	a.add(kind, 0, x)
	emit()
	a.ops[at].skip, a.fence = len(a.ops)-at-1+more, len(a.ops)
}

func (a *assembler) steps(steps []layout.Step, body *layout.Body) {
	for len(steps) > 0 {
		n, cond := 1, steps[0].If
		for n < len(steps) && steps[n].If.Equal(cond) && !isUnstable(cond) {
			n++
		}
		same := steps[:n]
		emit := func() {
			for i := range same {
				a.step(&same[i], body)
			}
		}
		if steps = steps[n:]; cond == layout.Always {
			emit()
		} else if cond != layout.Never {
			a.guard(conjuncts(cond), operands{field: firstField(&same[0]), remaining: cond.Find(layout.Remaining), absent: a.resetsOf(same)}, emit)
		}
	}
}

// isUnstable reports whether reading the fields under a condition may change it.
func isUnstable(c *layout.Cond) bool {
	if c.Ref != nil {
		return c.Ref.Field == nil || c.Ref.Field.Early || len(c.Ref.Field.Alternatives) > 0
	}
	return slices.ContainsFunc(c.Args, isUnstable)
}

// guard skips what emit adds unless all conditions hold.
func (a *assembler) guard(conds []*layout.Cond, x operands, emit func()) {
	if len(conds) == 0 {
		emit()
		return
	}
	x.cond = conds[0]
	a.jumpOver(opIf, x, 0, func() { a.guard(conds[1:], x, emit) })
}

func firstField(step *layout.Step) *layout.Field {
	f := step.Field
	for i := 0; f == nil && i < len(step.Steps); i++ {
		f = firstField(&step.Steps[i])
	}
	return f
}

func (a *assembler) step(step *layout.Step, body *layout.Body) {
	switch f := step.Field; {
	case step.Block != nil:
		parts := a.collect(func() { a.steps(step.Steps, body) })
		a.add(opBlock, 0, operands{field: firstField(step), block: step.Block, group: body.Group, parts: parts})
	case f == nil:
		a.steps(step.Steps, body)
	case a.is(detailed):
		a.add(opField, 0, operands{field: f, cell: a.cells[f.ID], parts: a.collect(func() { a.field(f) })})
	default:
		a.field(f)
	}
}

func (a *assembler) field(f *layout.Field) {
	x := operands{field: f, cell: a.cells[f.ID], text: f.Def.Text}
	switch {
	case f.Type == types.DataStructPad:
		a.add(opSkip, int(f.Def.Text.Length), x)
	case f.Type == types.DataStructAlign:
		a.add(opAlign, 0, x)
	case f.IsArray():
		if f.HasRows() || f.Rows != nil && a.is(decoding) {
			x.rows = &a.bodies[f.Rows.ID]
			a.add(opArray, 0, x)
			a.quickArray()
		}
	case f.Type == types.DataStructItem:
		a.add(opItem, 0, x)
	case f.Type == types.DataStructBytes:
		a.add(opBytes, 0, x)
	case f.Type.IsString():
		a.text(x)
	case x.cell.holds == layout.InTexts: // chars in a Go string
		x.text = buffer.Text{Length: uint16(f.Elements)}
		a.text(x)
	case f.KeepsType != nil:
		a.either(x)
	default:
		a.elements(x, f.Type)
	}
	if f.Def.Constant {
		a.constant(f)
	}
	if f.State != layout.NoState && a.keepsState(x.cell) {
		x.bit = layout.Given
		a.add(opNote, 0, x)
	}
}

func (a *assembler) keepsState(c cell) bool {
	return a.is(decoding) && c.space != goSpace && !c.discard
}

func (a *assembler) text(x operands) {
	a.converts = a.converts || x.text.Encoding != buffer.Raw && x.text.Encoding != buffer.UTF8
	a.add(opText, 0, x)
}

// either assembles a field that has a Type2. An instance is written as the type that
// it was switched to; everything else follows the selector.
func (a *assembler) either(x operands) {
	f := x.field
	first := func() { a.elements(x, f.Type) }
	second := func() {
		y := x
		if y.cell.space != goSpace {
			y.cell.format = number.FormatOf(f.Def.Type2, f.Def.Order)
		}
		if a.keepsState(y.cell) {
			a.add(opNote, 0, operands{field: f, bit: layout.Switched})
		}
		a.elements(y, f.Def.Type2)
	}
	switch {
	case a.binding == nil && !a.is(decoding):
		at := len(a.ops)
		a.jumpOver(opJump, operands{field: f}, 1, second)
		a.ops[at].testState(f, layout.Switched) // which never fails over to its kind
		a.jumpOver(opJump, x, 0, first)
	case f.KeepsType == layout.Always:
		first()
	case f.KeepsType == layout.Never:
		second()
	default:
		a.jumpOver(opIf, operands{field: f, cond: f.KeepsType}, 1, first)
		a.jumpOver(opJump, x, 0, second)
	}
}

// elements assembles a field of fixed-size elements that is written as type t.
func (a *assembler) elements(x operands, t types.DataType) {
	f := x.field
	var oversized bool
	x.wire = number.FormatOf(t, f.Def.Order)
	x.oversized, oversized = f.Def.Oversized(t)
	size := f.Elements * t.Width()
	switch {
	case f.Def.Bits > 0:
		x.wire = f.Def.Format()
		a.add(opBits, 0, x)
	case oversized:
		a.add(opOversized, 1, x)
	case t == types.DataStructColor && a.is(floatColors):
		a.add(opFloatColors, 0, x)
	case x.cell.discard:
		a.add(opSkip, size, x)
	case !t.IsNumber():
		a.composite(x, size)
	default:
		a.numbers(x, size)
	}
}

// composite assembles colours and equipment. Their Go types have the wire's layout,
// apart from the byte order of the model.
func (a *assembler) composite(x operands, size int) {
	if x.cell.zero != nil || x.field.Type == types.DataStructEquipment && x.cell.format.Order != x.wire.Order {
		a.add(opComposite, size, x)
	} else {
		a.add(opCopy, size, x)
	}
}

// maxSwaps is the longest vector that is swapped element by element.
const maxSwaps = 16

func (a *assembler) numbers(x operands, size int) {
	if rows := a.countedSlice(x); rows != nil {
		// The low bytes of the length are moved as they are, and the array checks them.
		rows.countCut = x.wire
		if HostOrder == buffer.BigEndian {
			x.cell.offset += uintptr(x.cell.format.Width - x.wire.Width)
		}
		x.cell.format = x.wire
		x.cell.format.Order = HostOrder
	}
	memory, width := x.cell.format, int(x.wire.Width)
	memory.Order = x.wire.Order
	// Any byte is a bool on the wire, but only 0 and 1 are in memory.
	verbatim := memory == x.wire && x.cell.zero == nil && (x.wire.Kind != number.Bool || !a.is(decoding))
	switch {
	case verbatim && (width == 1 || x.cell.format.Order == x.wire.Order):
		a.add(opCopy, size, x)
	case verbatim && x.field.Elements <= maxSwaps:
		for range x.field.Elements {
			a.add(opSwap, width, x)
			x.cell.offset += uintptr(width)
		}
	default:
		a.add(opNumbers, size, x)
	}
}

// constant checks a constant after it is read. It is written from the layout, so
// before that a Go field is only checked for holding no other value.
func (a *assembler) constant(f *layout.Field) {
	if a.is(decoding) {
		a.add(opConstant, 0, operands{field: f, cell: a.cells[f.ID]})
	} else if c, ok := a.binding.cell(f); ok {
		a.add(opConstant, 0, operands{field: f, cell: c})
	}
}
