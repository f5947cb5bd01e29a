package codegen

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// The copies of a repeated substruct each have steps of their own. Where their statements differ in
// nothing but the index of the Go array, this file makes one loop of them. That keeps a function
// small enough for the compiler to inline what it calls.

// leastRepeats is the fewest copies that are worth a loop.
const leastRepeats = 4

// repeats writes a loop for the copies with which some steps begin, and returns how many steps that is.
func (w *writer) repeats(steps []step.Step) (n int) {
	selector := w.selectorOf(steps[0])
	for end := range len(selector) {
		if n == 0 && strings.HasPrefix(selector[end:], "[0]") {
			n = w.repeatsOf(steps, selector[:end], selector[end+len("[0]"):])
		}
	}
	return n
}

// repeatsOf is repeats for one Go array, given what follows the index in the selector of the first step.
func (w *writer) repeatsOf(steps []step.Step, array, rest string) int {
	period := slices.IndexFunc(steps, func(s step.Step) bool { return w.selectorOf(s) == array+"[1]"+rest })
	if period < 0 {
		return 0
	}
	// The copies are written apart from the run that waits, and with the same names.
	waiting, index := w.run, w.name("k")
	w.run = run{}
	names, body, copies := w.names, "", 0
	for ; len(steps) >= period && isSelfContained(steps, period); copies++ {
		w.names = names
		statements, givesUp := w.capture(func() { w.steps(steps[:period]) })
		statements = strings.ReplaceAll(statements, fmt.Sprint(w.top().base, array, "[", copies, "]"), w.top().base+array+"["+index+"]")
		if givesUp || copies > 0 && statements != body {
			break
		}
		body, steps = statements, steps[period:]
	}
	w.run, w.names = waiting, max(w.names, names)
	if copies < leastRepeats || !uses(body, index) {
		return 0
	}
	w.line("for %s := range %d {\n%s}", index, copies, body)
	return copies * period
}

// selectorOf returns that of the Go field of a move or a span, or "".
func (w *writer) selectorOf(s step.Step) string {
	var ref step.Ref
	switch s := s.(type) {
	case *step.Move:
		ref = s.Ref
	case *step.Span:
		ref = s.Ref
	}
	if ref.Field == nil || w.plan.Places[ref.Field.ID] == nil {
		return ""
	}
	return w.plan.Places[ref.Field.ID].Selector
}

// isSelfContained reports whether the first n steps only carry values, and keep none for a later step.
func isSelfContained(steps []step.Step, n int) bool {
	for _, s := range steps[:n] {
		move, isMove := s.(*step.Move)
		if _, isSpan := s.(*step.Span); !isSpan && (!isMove || move.Keep) {
			return false
		}
	}
	return n == len(steps) || !isCountedBehind(steps[n])
}
