package lower

import (
	"cmp"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// An instance remembers in state bytes which fields are marked and which have been given.
// A Go struct has no room for that, so there the answers follow from the values.

func stateOf(f *layout.Field, bit byte) step.State {
	return step.State{Body: f.Body, Offset: f.State, Bit: bit}
}

func partState(p *layout.Part) step.State {
	return step.State{Body: p.Body, Offset: p.State, Bit: layout.Given}
}

func isOn(s step.State) *step.Expr { return &step.Expr{Op: step.IsOn, State: s} }

// hasValue returns the condition that a field has been given a value.
func (w *lowering) hasValue(f *layout.Field) *step.Expr {
	switch g, held := w.goField(f); {
	case !held:
		return isOn(stateOf(f, layout.Given))
	case g.NilIsAbsent:
		return &step.Expr{Op: step.NotNil, Ref: step.Ref{Field: f.Primary}}
	case g.IsSlice:
		return &step.Expr{Op: step.NotEmpty, Ref: step.Ref{Field: f.Primary}}
	}
	return step.True
}

// given returns the condition that an optional part has been given.
func (w *lowering) given(part *layout.Part) *step.Expr {
	var tests []*step.Expr
	if w.Go == nil {
		tests = append(tests, isOn(partState(part)))
	}
	for _, m := range part.Substructs {
		if w.Go != nil && w.Go.Pointers[m] {
			tests = append(tests, &step.Expr{Op: step.NotNil, Ref: step.Ref{Substruct: m}})
		}
	}
	for _, f := range part.Fields {
		if g, _ := w.goField(f); !g.InPointer {
			tests = append(tests, w.hasValue(f))
		}
	}
	return step.Join(step.Any, tests...)
}

// givenRemainder lowers a test of the bytes left for writing, when there are none to count.
func (w *lowering) givenRemainder(c *layout.Cond) *step.Expr {
	if c.WhenGiven {
		return w.given(c.Part)
	}
	return step.Negate(w.given(c.Part))
}

// bytesLeft lowers a test of the bytes left for reading a part of a size.
func bytesLeft(c *layout.Cond, part *step.Size) *step.Expr {
	return &step.Expr{Op: step.Remaining, Test: c.Expr.Test(), Part: part, NeedsEnd: true}
}

// marks returns the condition that storing a value marks its field.
func marks(ref step.Ref, t types.DataType) *step.Expr {
	switch {
	case t.IsNumber():
		return &step.Expr{Op: step.Some, Ref: ref, Test: classic.MarkTest(t)}
	case classic.MarksWhenSet(t):
		return &step.Expr{Op: step.NotEmpty, Ref: ref}
	}
	return step.False
}

// startsMarking reports whether the initial value of a field would mark it if it were stored.
func startsMarking(f *layout.Field) bool {
	return f.Storage == layout.InImage && classic.Marks(f.Type, f.Initial(), f.Format)
}

// storesMark reports whether the mark of a field is in its state byte. A Go field needs
// that only while reading, to tell its default from the same value read.
func (w *lowering) storesMark(f *layout.Field) bool {
	_, held := w.goField(f)
	return !held || w.Decoding && startsMarking(f)
}

// marked returns the condition that a field is marked.
func (w *lowering) marked(f *layout.Field) *step.Expr {
	if w.storesMark(f) {
		return isOn(stateOf(f, layout.Marked))
	}
	ref := refTo(f, f.Type)
	e := marks(ref, f.Type)
	if f.KeepsType != nil {
		return step.Either(w.keepsType(f), e, marks(ref, f.Def.Type2))
	}
	if !startsMarking(f) {
		return e
	}
	// Reading leaves an absent field with its default and no mark, so writing sees none either.
	initial := f.Format.Load(f.Initial())
	stored := []*step.Expr{{Op: step.Some, Ref: ref, Test: number.Between(initial, initial).Not()}}
	for _, alternative := range f.WithAlternatives() {
		stored = append(stored, cmp.Or(w.present(alternative), step.True))
	}
	return step.Either(step.Join(step.Any, stored...), e, step.False)
}

// MarkTest returns the test for the values that mark a number when they are stored.
func MarkTest(f *layout.Field) number.Test { return classic.MarkTest(f.Type) }
