package interp

import (
	"fmt"
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Assemble turns steps into a program.
func Assemble(steps *step.Program, options Options) *Program {
	l := steps.Layout
	p := &Program{Facts: steps.Facts, Cases: steps.Cases, Sized: steps.Sized, layout: l, limits: options.Limits, rows: make([]rowCode, len(l.Bodies)), depth: l.Depth}
	a := assembler{Program: p, Options: options, decoding: steps.Decoding, forms: map[step.IntegerRule]step.Forms{}}
	if a.Binding != nil {
		p.inGo, p.pointers = make([]*Location, len(l.Fields)), a.Binding.Pointers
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
	p.first, p.blank = p.rows[0].first, p.rows[0].blank
	p.Fixed = fixedOf(p.first, p.limits.Encoded)
	return p
}

// RowSize returns the size of one row of a body. That of the root is the whole packet's.
func (p *Program) RowSize(body *layout.Body) step.Size { return p.rows[body.ID].size }

type assembler struct {
	*Program
	Options
	decoding bool
	forms    map[step.IntegerRule]step.Forms

	depth uint8
	tails int    // how many are open
	open  []link // where the next op is to be linked in
	run   run    // the moves that wait to become ops
}

// link is a place that points at an op.
type link = **op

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
		r.blank[goSpace] = reflect.New(r.inGo.Type.Elem()).UnsafePointer() // It stands in for the rows that a slice lacks.
	}
	return r
}

func (a *assembler) row(r *rowCode, steps []step.Step) {
	r.last = &op{code: opNext, rows: r, name: r.body.Array}
	switch {
	case r.body.Depth == 0:
		r.last.code = opEnd
	case !r.stored:
		r.last.code = opNextInGo
	}
	a.depth, a.open = uint8(r.body.Depth), []link{&r.first}
	if a.Binding != nil {
		a.reset(a.Binding.First[r.body])
	}
	a.steps(steps)
	a.add(r.last)
	r.flat = flatSize(r)
	r.listOfVarints()
}

// add links an op in, after any waiting moves.
func (a *assembler) add(o *op) {
	o.depth, o.decoding = a.depth, a.decoding
	for _, l := range a.divert(&o.next) {
		*l = o
	}
}

// divert makes the next op follow some links, and returns those that it would have followed.
func (a *assembler) divert(to ...link) []link {
	a.endRun()
	from := a.open
	a.open = to
	return from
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
		case *step.Tail:
			a.tails++
			a.nest(&op{step: s}, s.Steps)
			a.tails--
		case *step.Set:
			a.add(&op{code: opSet, address: addressOf(imageSpace, 0, uintptr(s.State.Offset)), mask: uint64(s.State.Bit)})
		case *step.Clear:
			var resets []Reset
			for _, f := range s.Fields {
				resets = append(resets, a.Binding.Absent[f]...)
			}
			for _, m := range s.Substructs {
				resets = append(resets, Reset{Offset: a.pointers[m].Offset, Kind: reflect.Pointer, Via: a.pointers[m].Via})
			}
			a.reset(resets)
		case *step.Gap:
			a.add(&op{step: s, name: s.Name})
		case *step.NoCase:
			a.add(&op{step: s, name: s.Name})
		case *step.Enter:
			a.add(&op{step: s, name: s.Substruct, location: a.locate(&s.Ref)})
		case *step.LastRow:
			a.add(&op{step: s})
		default:
			panic(fmt.Sprintf("interp: a step of type %T", s))
		}
	}
}

// value returns the general op of a step that carries a field.
func (a *assembler) value(s step.Step, v *step.Value) *op {
	o := &op{step: s, name: v.Name, depth: a.depth}
	if v.Field != nil {
		o.location = a.locate(&v.Ref)
		o.address = addressOf(o.location.space, 0, o.location.Offset)
	}
	return o
}

// isDirect reports whether the inner loop can reach the value at a location.
func (a *assembler) isDirect(at *Location) bool {
	return !a.Stepwise && at.Storage != layout.Nowhere && at.Pointee == nil && at.Via == nil && at.Offset < 1<<30
}

func (a *assembler) reset(resets []Reset) {
	isBehind := func(r Reset) bool { return r.Via != nil }
	if direct := slices.DeleteFunc(slices.Clone(resets), isBehind); len(direct) > 0 {
		a.add(&op{code: opReset, resets: direct})
	}
	if behind := slices.DeleteFunc(slices.Clone(resets), func(r Reset) bool { return !isBehind(r) }); len(behind) > 0 {
		a.add(&op{step: &step.Clear{}, resets: behind})
	}
}

func (a *assembler) span(s *step.Span) {
	a.converts = a.converts || s.Converts()
	o := a.value(s, &s.Value)
	switch {
	case !a.isDirect(&o.location) || o.location.Storage != layout.InTexts:
	case s.Room > 0:
		text := *o
		text.code, text.behind, text.room = opReadText, -int(a.run.size), s.Room // The run's size is added at its end.
		var zeros []byte
		if !a.decoding {
			text.code, zeros = opWriteText, make([]byte, s.Room)
		}
		a.run.texts = append(a.run.texts, &text)
		a.run.end(o, s.Room, zeros)
		return
	case s.Count.Width > 0:
		o.code, o.size, o.wire = opWriteString, int(s.Count.Width), s.Count.Word()
		if a.decoding {
			o.code = opReadString
		}
		o.room = int(min(s.Count.Max(), longestInline))
	}
	a.add(o)
}

func (a *assembler) block(s *step.Block) {
	o := &op{step: s, name: s.Name}
	if s.Length != nil && a.sized == nil {
		a.sized = map[*step.Block]*op{}
	}
	if s.Length != nil {
		a.sized[s] = o
	}
	a.nest(o, s.Steps)
}

// nest adds an op that runs a list of steps by itself.
func (a *assembler) nest(o *op, steps []step.Step) {
	a.add(o)
	after := a.divert(&o.inner)
	a.steps(steps)
	a.add(&op{code: opEnd})
	a.divert(after...)
}

func (a *assembler) branch(s *step.If) {
	toElse := a.condition(s.Cond, true)
	a.steps(s.Then)
	toEnd := a.divert(toElse...)
	a.steps(s.Else)
	a.endRun()
	a.open = append(a.open, toEnd...)
}

// condition adds the tests of a condition. The next op follows the wanted outcome, and the
// links of the other outcome are returned.
func (a *assembler) condition(e *step.Expr, wanted bool) (others []link) {
	goesOn := e.Op != step.Any // the outcome on which all of the tests are passed
	switch e.Op {
	case step.Not:
		return a.condition(e.Args[0], !wanted)
	case step.All, step.Any:
		for _, arg := range e.Args {
			others = append(others, a.condition(arg, goesOn)...)
		}
	default:
		o := a.test(e)
		a.add(o)
		goesOn, others = o.cond == e, []link{&o.otherwise}
	}
	if goesOn != wanted {
		return a.divert(others...)
	}
	return others
}
