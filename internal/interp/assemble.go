package interp

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Assemble turns steps into a program.
func Assemble(steps *step.Program, options Options) *Program {
	l := steps.Layout
	p := &Program{Facts: steps.Facts, layout: l, limits: options.Limits, rows: make([]rowCode, len(l.Bodies)), depth: l.Depth}
	a := assembler{Program: p, Options: options, decoding: steps.Decoding, forms: map[step.IntegerRule]forms{}}
	if a.Binding != nil {
		p.inGo = make([]*Location, len(l.Fields))
		for f, at := range a.Binding.Fields {
			p.inGo[f.ID] = at
		}
	}
	for i, row := range steps.Rows {
		p.rows[i] = a.placeRows(row)
	}
	for i, row := range slices.Backward(steps.Rows) { // A loop needs to know its row.
		a.row(&p.rows[i], row.Steps)
	}
	p.first = p.rows[0].first()
	p.onlyMoves = !slices.ContainsFunc(p.rows[0].ops[1:], func(o op) bool {
		return !o.isMove() && o.code != opExpect && o.code != opEnd
	})
	return p
}

// RowSize returns the size of one row of a body. That of the root is the whole packet's.
func (p *Program) RowSize(body *layout.Body) step.Size { return p.rows[body.ID].size }

type assembler struct {
	*Program
	Options
	decoding bool
	forms    map[step.IntegerRule]forms

	depth uint8
	ops   []op
	run   run // the moves that wait to become ops
}

func (a *assembler) placeRows(row *step.Row) rowCode {
	var c cursor
	blank := Blank(row.Body)
	c.enter(&blank)
	r := rowCode{body: row.Body, size: row.Size, blank: c.base, stored: a.Binding == nil || a.Binding.Stored[row.Body]}
	if r.stored {
		r.stride, r.memory = strides(row.Body), RowBytes(row.Body)
	}
	if a.Binding != nil && a.Binding.Arrays[row.Body] != nil {
		r.inGo = a.Binding.Arrays[row.Body]
		r.stride[goSpace] = r.inGo.Type.Elem().Size()
		r.memory += int(r.stride[goSpace])
	}
	return r
}

func (a *assembler) row(r *rowCode, steps []step.Step) {
	last := opNext
	switch {
	case r.body.Depth == 0:
		last = opEnd
	case !r.stored:
		last = opNextInGo
	}
	a.depth, a.ops = uint8(r.body.Depth), make([]op, 1)
	if a.Binding != nil {
		a.reset(a.Binding.First[r.body])
	}
	a.steps(steps)
	a.add(op{code: last, operands: &operands{rows: r, name: r.body.Array}})
	r.ops = slices.Clone(a.ops)
	r.flat = flatSize(r.ops[1 : len(r.ops)-1])
}

// add adds an op after any waiting moves, and returns its index.
func (a *assembler) add(o op) int {
	a.endRun()
	o.depth, o.decoding = a.depth, a.decoding
	a.ops = append(a.ops, o)
	return len(a.ops) - 1
}

// land makes some jumps arrive at the next op.
func (a *assembler) land(jumps ...int) {
	a.endRun()
	for _, at := range jumps {
		a.ops[at].skip = int32(len(a.ops) - at - 1)
	}
}

func (a *assembler) steps(steps []step.Step) {
	for _, s := range steps {
		switch s := s.(type) {
		case *step.Move:
			a.move(s)
		case *step.Integer:
			a.add(a.integer(a.value(s, &s.Value), s))
		case *step.Bits:
			a.add(a.value(s, &s.Value))
		case *step.Span:
			a.span(s)
		case *step.Call:
			a.add(a.value(s, &s.Value))
		case *step.If:
			a.branch(s)
		case *step.Loop:
			a.add(a.loop(s))
		case *step.Block:
			a.block(s)
		case *step.Set:
			a.add(op{code: opSet, offset: uintptr(s.State.Offset), operands: &operands{mask: uint64(s.State.Bit)}})
		case *step.Clear:
			var resets []Reset
			for _, f := range s.Fields {
				resets = append(resets, a.Binding.Absent[f]...)
			}
			a.reset(resets)
		case *step.Gap:
			a.add(op{operands: &operands{step: s, name: s.Name}})
		default:
			panic(fmt.Sprintf("interp: a step of type %T", s))
		}
	}
}

// value returns the general op of a step that carries a field.
func (a *assembler) value(s step.Step, v *step.Value) op {
	x := &operands{step: s, name: v.Name}
	if v.Field != nil {
		x.location = a.locate(&v.Ref)
	}
	return op{space: x.location.space, offset: x.location.Offset, depth: a.depth, operands: x}
}

// isDirect reports whether the inner loop can reach the value at a location.
func (a *assembler) isDirect(at *Location) bool {
	return !a.Stepwise && at.Storage != layout.Nowhere && at.Pointee == nil && at.Offset < 1<<30
}

func (a *assembler) reset(resets []Reset) {
	if len(resets) > 0 {
		a.add(op{code: opReset, operands: &operands{resets: resets}})
	}
}

func (a *assembler) span(s *step.Span) {
	a.converts = a.converts || s.Encoding != buffer.Raw && s.Encoding != buffer.UTF8
	o := a.value(s, &s.Value)
	switch {
	case !a.isDirect(&o.location) || o.location.Storage != layout.InTexts:
	case s.Room > 0:
		text, x := o, *o.operands
		text.code, text.operands, x.textAt, x.textSize = opReadText, &x, int(a.run.size), s.Room
		var zeros []byte
		if !a.decoding {
			text.code, zeros = opWriteText, make([]byte, s.Room)
		}
		a.run.texts = append(a.run.texts, text)
		a.run.end(o, s.Room, zeros)
		return
	case s.Count.Width > 0:
		o.code, o.size, o.advance = opWriteString, int32(s.Count.Width), int32(s.Count.Width)
		if a.decoding {
			o.code = opReadString
		}
		o.to = s.Count.Word()
		o.interval, _ = new(number.Test).Interval(s.Count)
	}
	a.add(o)
}

func (a *assembler) block(s *step.Block) {
	at := a.add(op{operands: &operands{step: s, name: s.Name}})
	outer := a.ops
	a.ops = nil
	a.steps(s.Steps)
	a.add(op{code: opEnd})
	outer[at].inner, a.ops = a.ops, outer
}

func (a *assembler) branch(s *step.If) {
	toElse := a.jumps(s.Cond, false)
	a.steps(s.Then)
	if len(s.Else) == 0 {
		a.land(toElse...)
		return
	}
	toEnd := a.add(op{code: opJump})
	a.land(toElse...)
	a.steps(s.Else)
	a.land(toEnd)
}

// jumps adds the tests that jump if a condition has an outcome, and returns their indexes.
func (a *assembler) jumps(e *step.Expr, outcome bool) (jumps []int) {
	switch {
	case e.Op == step.Not:
		return a.jumps(e.Args[0], !outcome)
	case e.Op != step.All && e.Op != step.Any:
		return []int{a.add(a.test(e, outcome))}
	}
	// Any one part settles an Any by holding, and an All by failing.
	settles, last := e.Op == step.Any, len(e.Args)-1
	for _, arg := range e.Args[:last] {
		jumps = append(jumps, a.jumps(arg, settles)...)
	}
	if settles == outcome {
		return append(jumps, a.jumps(e.Args[last], outcome)...)
	}
	own := a.jumps(e.Args[last], outcome)
	a.land(jumps...)
	return own
}
