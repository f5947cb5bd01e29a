package codegen

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file works out, at the start of each row that is written, the counts and lengths that are more than
// the length of one slice. It follows value.DeriveCount and value.DeriveLengths, which do so for all rows
// before anything is written. Where that could make a difference, the function is unsupported.

func (w *writer) derive() {
	body := w.top().body
	for _, f := range body.Fields {
		if s := w.goSpot(f); s != nil && w.isWorkedOut(f) {
			w.branch(s.isGiven(), func() { w.set(f, numberAt(s.at(w.reading(s), "0"), s.elementType())) }, nil)
		}
	}
	for _, count := range w.plan.Derived {
		if count.Body == body {
			w.deriveCount(count)
		}
	}
	for _, blocks := range w.program.Sized {
		if blocks[0].Count.Body == body {
			w.deriveLength(blocks)
		}
	}
	for _, f := range body.Fields {
		// The interpreter also works out, and may refuse, what lies in rows that it then leaves out.
		if s := w.goSpot(f); s != nil && f.IsArray() && f.HasRows() && w.hasWorkedOut(f.Rows) {
			w.giveUpIf(all(w.cond(w.program.Facts[f.ID].Present).not(), lengthOf(used(s)).passes(number.NotZero)))
		}
	}
}

// hasWorkedOut reports whether a field is worked out in the rows of a body, or in those within them.
func (w *writer) hasWorkedOut(body *layout.Body) bool {
	return slices.ContainsFunc(body.Fields, func(f *layout.Field) bool {
		return w.isWorkedOut(f) || f.IsArray() && f.HasRows() && w.hasWorkedOut(f.Rows)
	})
}

// checkOrder notes a use of a field that is worked out. It must have the value here that the interpreter would see.
func (w *writer) checkOrder(f *layout.Field) {
	count := w.deriving
	switch {
	case f.Elements > 1:
	case f.Measures && (count != nil || f.Body != w.top().body):
	case count != nil && f.Rank > count.Rank:
	default:
		return
	}
	w.unsupported = true
}

// variables returns those of a field that is worked out: its value, and then its states.
func (w *writer) variables(f *layout.Field) []string {
	s := w.spotOf(&step.Ref{Field: f})
	if s == nil {
		return []string{"_"} // The function is unsupported.
	}
	list := []string{s.direct()}
	if f.TracksGiven() {
		list = append(list, w.stateBit(step.State{Body: f.Body, Offset: f.State, Bit: layout.Given}))
	}
	if f.MarkTested {
		list = append(list, w.mark(f))
	}
	return list
}

func (w *writer) mark(f *layout.Field) string {
	return w.stateBit(step.State{Body: f.Body, Offset: f.State, Bit: layout.Marked})
}

// set gives a value to a field that is worked out.
func (w *writer) set(f *layout.Field, v value) {
	variables := w.variables(f)
	v, fails := v.convert(f.Format)
	w.giveUpIf(fails)
	w.line("%s = %s", variables[0], v.as(f.Format))
	if f.TracksGiven() {
		w.line("%s = true", variables[1])
	}
	if f.MarkTested {
		w.branch(value{code: variables[0], format: f.Format}.passes(lower.MarkTest(f)), func() { w.line("%s = true", w.mark(f)) }, nil)
	}
}

// try gives such a field a value, and takes that back unless a condition then holds. If it does, it writes more.
func (w *writer) try(f *layout.Field, v value, isKept func() cond, kept func()) {
	variables := w.variables(f)
	saved := make([]string, len(variables))
	for i := range saved {
		saved[i] = w.name("was")
	}
	statements, givesUp := w.capture(func() {
		w.set(f, v)
		w.branch(isKept(), kept, func() { w.line("%s = %s", strings.Join(variables, ", "), strings.Join(saved, ", ")) })
	})
	if uses(statements, saved[0]) {
		w.line("%s := %s", strings.Join(saved, ", "), strings.Join(variables, ", "))
	}
	w.text(statements)
	w.givesUp = w.givesUp || givesUp
}

func (w *writer) deriveCount(count *layout.Field) {
	w.deriving = count
	defer func() { w.deriving = nil }()
	done, _ := w.local(count.Body, fmt.Sprint("done", count.ID), "bool")
	finish := func() { w.line("%s = true", done) }
	// Arrays that have rows come first, and then the empty ones.
	for _, hasRows := range [...]bool{true, false} {
		for _, array := range count.Counts {
			if w.plan.Places[array.Rows.Array.ID] == nil {
				continue
			}
			facts := &w.program.Facts[array.ID]
			w.eachRow(array.Body, func() {
				rows := lengthOf(used(w.goSpot(array.Rows.Array)))
				isDue, isEmpty := holds("%s", done).not(), rows.passes(number.NotZero).not()
				if hasRows {
					n := adjusted(rows, &step.Expr{Add: -array.CountAdd})
					w.branch(all(isDue, isEmpty.not()), func() { w.try(count, n, func() cond { return w.cond(facts.Present) }, finish) }, nil)
					return
				}
				w.branch(all(isDue, isEmpty, w.cond(facts.Present)), func() {
					w.branch(w.count(facts.Count).passes(number.NotZero), func() { w.setNoRows(count, array) }, nil)
					finish()
				}, nil)
			})
		}
	}
}

func (w *writer) setNoRows(count, array *layout.Field) {
	if count.MarkTested {
		w.line("%s = false", w.mark(count))
	}
	w.set(count, constant(number.Int(int64(-array.CountAdd))))
}

// deriveLength writes the content of a block once, to learn its length.
func (w *writer) deriveLength(blocks []step.Sized) {
	s := blocks[0]
	if len(blocks) > 1 || s.Body != s.Count.Body {
		w.unsupported = true
		return
	}
	isPresent := w.cond(s.Present)
	w.branch(anyOf(isPresent, w.cond(s.Given)), func() {
		start, length, state := w.name("at"), value{code: w.name("n"), format: number.Int64}, w.name("e")
		if !isPresent.isTrue() && !isPresent.isFalse() {
			was := w.name("was")
			w.line("%s := %s", was, isPresent.code)
			isPresent = holds("%s", was)
		}
		w.line("%s, %s := len(dst), e\ne.Align()", start, state)
		w.within(func() { w.steps(s.Block.Steps) }, nil)
		w.line("%s := int64((len(dst)-%s)/%d %+d)", length.code, start, s.Block.Unit, -s.Add)
		w.line("dst, e = dst[:%s], %s", start, state)
		w.try(s.Count, length, func() cond { return anyOf(isPresent, w.cond(s.Present)) }, func() {})
	}, nil)
}
