package codegen

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// writer writes one function: the encoder or the decoder of a plan.
//
// An encoder appends to dst, and a decoder reads in from pos on. Their state, where they need one,
// is e or d. The Go value is v, and other variables have a letter and a number.
type writer struct {
	plan     *gobind.Plan
	program  *step.Program
	decoding bool
	rules    map[step.Step]int
	hasBits  bool

	out   []byte
	names int
	// givesUp is set if the list of steps being written can only give up.
	givesUp bool
	// unsupported is set if the function cannot be written, so that the interpreter has to do.
	unsupported bool

	rows []*row // from the root inward
	run  run
	// last is the integer that was last read and kept.
	last value
	// extent is that of the packet or the block being written, and deriving the count being worked out, or nil.
	extent   *extent
	deriving *layout.Field
}

// mostSource is the size of the largest function that is written. The compiler is slow beyond it.
const mostSource = 1 << 20

// write returns the signature and the body of a function, or "" if it cannot be written.
func write(plan *gobind.Plan, decoding bool, typeName string) string {
	w := &writer{plan: plan, program: plan.Encoder, decoding: decoding, rules: map[step.Step]int{}}
	if decoding {
		w.program = plan.Decoder
	}
	w.numberRules()
	body, givesUp := w.capture(func() {
		w.within(func() { w.row(w.program.Rows[0], &row{base: "v"}) }, nil)
	})
	if w.unsupported || givesUp {
		return ""
	}
	// A parameter that is not used has no name.
	name := func(parameter string) string {
		if uses(body, parameter) {
			return parameter
		}
		return "_"
	}
	if !decoding {
		if uses(body, "e") {
			body = "var e gencode.Encoder\n" + body
		}
		return fmt.Sprintf("(dst []byte, %s *%s, %s *gencode.Env) []byte {\n%sreturn dst\n}\n", name("v"), typeName, name("env"), body)
	}
	if uses(body, "d") {
		body = "d := gencode.Decoder{ZeroCopy: zeroCopy}\n" + body
	}
	return fmt.Sprintf("(%s []byte, %s *%s, %s *gencode.Env, %s bool) int {\npos := 0\n%sreturn pos\n}\n", name("in"), name("v"), typeName, name("env"), name("zeroCopy"), body)
}

// numberRules gives each step that has a rule its number. Copies of a text field get that of the first
// one, so that they can share their code.
func (w *writer) numberRules() {
	first := map[*schema.Field]*step.Span{}
	for i, s := range w.program.Ruled() {
		w.rules[s] = i
		switch s := s.(type) {
		case *step.Bits:
			w.hasBits = true
		case *step.Span:
			if s.Field == nil || s.Charset != nil { // A fingerprint does not tell one charset from another.
				break
			}
			if other := first[s.Field.Def]; other == nil {
				first[s.Field.Def] = s
			} else if reflect.DeepEqual(other.Rule, s.Rule) {
				w.rules[s] = w.rules[other]
			}
		}
	}
}

// line writes a statement, after the moves that wait.
func (w *writer) line(format string, args ...any) {
	w.flush()
	w.out = append(fmt.Appendf(w.out, format, args...), '\n')
}

// name returns a new name of a variable.
func (w *writer) name(letter string) string {
	w.names++
	return letter + strconv.Itoa(w.names)
}

// state returns the variable that holds the state of the packet.
func (w *writer) state() string {
	if w.decoding {
		return "d"
	}
	return "e"
}

func (w *writer) giveUp() string {
	if w.decoding {
		return "return -1\n"
	}
	return "return nil\n"
}

// guard returns the statement that gives up under a condition.
func (w *writer) guard(c cond) string {
	if c.isTrue() {
		w.givesUp = true
	}
	if c.isTrue() || c.isFalse() {
		return ""
	}
	return "if " + c.code + " {\n" + w.giveUp() + "}\n"
}

// giveUpIf writes that statement.
func (w *writer) giveUpIf(c cond) { w.text(w.guard(c)) }

func (w *writer) text(statements string) {
	if statements != "" {
		w.flush()
		w.out = append(w.out, statements...)
	}
}

// call writes a statement that may give up by what it assigns to dst or pos.
func (w *writer) call(format string, args ...any) {
	w.line(format, args...)
	if w.decoding {
		w.giveUpIf(compare("pos", "<", "0"))
	} else {
		w.giveUpIf(compare("dst", "==", "nil"))
	}
}

// capture returns the statements that a function writes, and whether they can only give up. They are then just that.
func (w *writer) capture(write func()) (statements string, givesUp bool) {
	w.flush()
	start, outer := len(w.out), w.givesUp
	w.givesUp = false
	write()
	w.flush()
	statements, givesUp = string(w.out[start:]), w.givesUp
	w.out, w.givesUp = w.out[:start], outer
	w.unsupported = w.unsupported || start+len(statements) > mostSource
	if givesUp {
		return w.giveUp(), true
	}
	return statements, false
}

// branch writes one of two lists of statements. The second function may be nil.
func (w *writer) branch(c cond, writeThen, writeElse func()) {
	if writeElse == nil {
		writeElse = func() {}
	}
	switch {
	case c.isTrue():
		writeThen()
		return
	case c.isFalse():
		writeElse()
		return
	}
	then, thenGivesUp := w.capture(writeThen)
	otherwise, elseGivesUp := w.capture(writeElse)
	switch {
	case thenGivesUp && elseGivesUp:
		w.givesUp = true
	case thenGivesUp:
		w.text(w.guard(c) + otherwise)
	case elseGivesUp:
		w.text(w.guard(c.not()) + then)
	case then == "" && otherwise == "":
		w.line("_ = %s", c.code) // It may be all that uses a variable.
	case otherwise == "":
		w.line("if %s {\n%s}", c.code, then)
	case then == "":
		w.line("if %s {\n%s}", c.not().code, otherwise)
	case strings.HasPrefix(otherwise, "if ") || then == otherwise:
		w.line("switch {\ncase %s:\n%sdefault:\n%s}", c.code, then, otherwise)
	default:
		w.line("if %s {\n%s} else {\n%s}", c.code, then, otherwise)
	}
}

// steps writes a list of steps.
func (w *writer) steps(steps []step.Step) {
	for i := 0; i < len(steps) && !w.givesUp && !w.unsupported; i++ {
		if n := w.repeats(steps[i:]); n > 0 {
			i += n - 1
			continue
		}
		switch s := steps[i].(type) {
		case *step.Move:
			w.move(s, i+1 < len(steps) && isCountedBehind(steps[i+1]))
		case *step.Integer:
			w.integer(s)
		case *step.Bits:
			w.bits(s)
		case *step.Span:
			w.span(s)
		case *step.Call:
			w.callRule(s)
		case *step.If:
			w.branch(w.cond(s.Cond), func() { w.steps(s.Then) }, func() { w.steps(s.Else) })
		case *step.Loop:
			w.loop(s)
		case *step.Block:
			w.block(s)
		case *step.Tail:
			w.steps(s.Steps) // Input that ends early is left to the interpreter.
		case *step.NoCase:
			w.givesUp = true
		case *step.Set:
			w.line("%s = true", w.stateBit(s.State))
		case *step.Clear:
			w.clear(s)
		case *step.Enter:
			w.enter(s.Substruct)
		case *step.LastRow:
			w.line("%s = false", w.top().more)
		case *step.Gap:
			w.gap(s)
		default:
			w.unsupported = true
		}
	}
}

func isCountedBehind(s step.Step) bool {
	loop, ok := s.(*step.Loop)
	return ok && loop.Count != nil && loop.Count.Op == step.Behind
}
