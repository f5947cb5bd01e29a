package lower

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// cond lowers a condition. The function remaining lowers its tests of the bytes left.
func (w *lowering) cond(c *layout.Cond, remaining func(*layout.Cond) *step.Expr) *step.Expr {
	args := make([]*step.Expr, len(c.Args))
	for i, arg := range c.Args {
		args[i] = w.cond(arg, remaining)
	}
	switch c.Op {
	case layout.All:
		return step.Join(step.All, args...)
	case layout.Any:
		return step.Join(step.Any, args...)
	case layout.Not:
		return step.Negate(args[0])
	case layout.Remaining:
		return remaining(c)
	case layout.Announced:
		return w.announced(c.Part)
	case layout.HasFlag:
		if w.Go != nil {
			return step.Truth(w.Go.Flags[c.Flag])
		}
		return &step.Expr{Op: step.Flag, Text: c.Flag}
	case layout.IsMarked:
		return w.about(c.Ref, question{op: step.IsOn}, w.marked)
	case layout.NumberIs:
		return w.about(c.Ref, question{step.First, c.Low, c.High}, func(f *layout.Field) *step.Expr { return w.numberIs(f, c) })
	case layout.Compare:
		return w.compare(c.Ref.Field, c.Expr)
	}
	panic(fmt.Sprint("lower: a condition of kind ", c.Op))
}

// question is something that is asked about the field that a search finds.
type question struct {
	op        step.Op
	low, high uint64
}

// about answers a question about the field that a reference stands for.
func (w *lowering) about(ref *layout.Ref, q question, answer func(*layout.Field) *step.Expr) *step.Expr {
	if ref.Search == nil {
		return answer(ref.Field)
	}
	if w.found[q] == nil {
		w.found[q] = map[*layout.Field]*step.Expr{}
	}
	e := &step.Expr{Op: step.Find, Search: ref.Search, Then: w.found[q]}
	for _, f := range ref.Search.Targets {
		if e.Then[f] == nil {
			e.Then[f] = answer(f)
		}
		e.Cost = max(e.Cost, 1+e.Then[f].Cost)
	}
	return e
}

// mostCost bounds the conditions that are copied into others. Without a bound, a chain of
// fields that each depend twice on the one before would take exponential time.
const mostCost = 1 << 12

// present returns the condition that a field is there, or nil if the field is not behind us.
func (w *lowering) present(f *layout.Field) *step.Expr {
	if e := w.program.Facts[f.ID].Present; e != nil && e.Cost <= mostCost {
		return e
	}
	return nil
}

// ofValue applies a question to the value that a field has now, and to its present type.
func (w *lowering) ofValue(f *layout.Field, ask func(step.Ref, types.DataType) *step.Expr) *step.Expr {
	w.noteLength(f)
	if f.Def.Constant && !w.Decoding {
		return ask(defaultOf(f), f.Type) // A Go field may be left at zero.
	}
	e := ask(refTo(f, f.Type), f.Type)
	if f.KeepsType != nil && construct.CheckSwitch(f.Def) == nil {
		switched := isOn(stateOf(f, layout.Switched))
		if _, held := w.goField(f); held {
			switched = step.Truth(f.KeepsType == layout.Never)
		}
		e = step.Either(switched, ask(refTo(f, f.Def.Type2), f.Def.Type2), e)
	}
	for _, other := range f.Alternatives {
		// When reading, an alternative that is present has always been given its value.
		if present := w.present(other); present != nil && other.HasOwnDefault() && !w.Decoding {
			e = step.Either(step.Join(step.All, step.Negate(w.hasValue(f)), present), ask(defaultOf(other), f.Type), e)
		}
	}
	return e
}

func (w *lowering) compare(f *layout.Field, e *schema.Expr) *step.Expr {
	return w.ofValue(f, func(ref step.Ref, t types.DataType) *step.Expr {
		switch isSet := e.Op == schema.IsSet && e.Mask == 0; {
		case isSet && (f.Elements > 1 || !t.IsNumber()):
			return &step.Expr{Op: step.NotEmpty, Ref: ref}
		case e.Op == schema.Equal && f.ComparesAsText(e):
			return &step.Expr{Op: step.IsText, Ref: ref, Text: e.Literal.Text}
		}
		return &step.Expr{Op: step.First, Ref: ref, Test: e.Test()}
	})
}

func (w *lowering) numberIs(f *layout.Field, c *layout.Cond) *step.Expr {
	return w.ofValue(f, func(ref step.Ref, t types.DataType) *step.Expr {
		if !classic.HasNumber(t) {
			return step.False
		}
		return &step.Expr{Op: step.First, Ref: ref, Test: number.Between(number.Uint(c.Low), number.Uint(c.High))}
	})
}

// ones returns the number of set bits in an integer, or in a list of them.
func (w *lowering) ones(mask *layout.Field) *step.Expr {
	of := func(word *layout.Field, ref step.Ref, rows ...*step.Expr) *step.Expr {
		e := &step.Expr{Op: step.Ones, Ref: ref, Args: rows}
		for _, f := range word.WithAlternatives() {
			e.Test.Mask |= math.MaxUint64 >> (64 - f.Def.Format().Bits)
		}
		return e
	}
	if !mask.IsArray() {
		return w.ofValue(mask, func(ref step.Ref, _ types.DataType) *step.Expr { return of(mask, ref) })
	}
	word, rows := mask.Element().Fields[0], &step.Expr{Op: step.Load, Ref: step.Ref{Field: mask, Length: true}}
	if mask.Def.Rows.Kind <= schema.FixedCount {
		rows = w.count(mask)
	}
	return of(word, refTo(word, word.Type), rows)
}

// count returns the number of rows that the definition gives an array that has no Prefix and no Until.
func (w *lowering) count(array *layout.Field) *step.Expr {
	if array.Ones != nil {
		return w.ones(array.Ones)
	}
	if array.Count == nil {
		return step.Number(number.Int(int64(array.Def.Rows.Fixed)))
	}
	load := func(ref step.Ref, t types.DataType) *step.Expr {
		e := &step.Expr{Op: step.Load, Ref: ref, Add: array.CountAdd}
		switch {
		case !array.IsClassicArray():
		case !classic.CanCount(t):
			return step.False
		case ref.Format.Max() > classic.CountMask:
			e.Test.Mask = classic.CountMask
		}
		return e
	}
	return w.about(array.Count, question{op: step.Load}, func(f *layout.Field) *step.Expr { return w.ofValue(f, load) })
}
