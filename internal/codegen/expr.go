package codegen

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// cond returns a condition. Any statement that it needs is written first.
func (w *writer) cond(e *step.Expr) cond {
	if e.Cost > mostCost {
		w.unsupported = true
		return never
	}
	switch e.Op {
	case step.Const:
		return truth(e.Number.Bits != 0)
	case step.All:
		return all(w.conds(e.Args)...)
	case step.Any:
		return anyOf(w.conds(e.Args)...)
	case step.Not:
		return w.cond(e.Args[0]).not()
	case step.Choose:
		c := w.conds(e.Args)
		return anyOf(all(c[0], c[1]), all(c[0].not(), c[2]))
	case step.IsOn:
		return w.isOn(e.State)
	case step.WasSet:
		return w.last.passes(number.NotZero)
	case step.MoreRows:
		return cond{code: w.top().more, opposite: strings.Replace(w.top().more, " < ", " >= ", 1)}
	case step.Remaining:
		w.checkSpareBits(*e.Part)
		return value{code: "uint64(len(in)-pos)", format: number.Uint64}.passes(e.Test)
	case step.NotNil:
		return w.notNil(&e.Ref)
	case step.First:
		return w.element(&e.Ref, "0").passes(e.Test)
	case step.Some:
		return w.some(&e.Ref, func(v value) cond { return v.passes(e.Test) })
	case step.NotEmpty:
		return w.notEmpty(&e.Ref)
	case step.IsText:
		return w.isText(&e.Ref, e.Text)
	default: // A search among other rows.
		w.unsupported = true
		return never
	}
}

// mostCost bounds the size of one condition.
const mostCost = 1 << 10

func (w *writer) conds(exprs []*step.Expr) []cond {
	conds := make([]cond, len(exprs))
	for i, e := range exprs {
		conds[i] = w.cond(e)
	}
	return conds
}

// checkSpareBits gives up if steps of a size could be read from the spare bits of the last byte.
func (w *writer) checkSpareBits(size step.Size) {
	w.flush()
	if size.FitsIn(7, false) {
		w.giveUpIf(all(compare("pos", "==", "len(in)"), compare("d.Spare(pos)", ">", "0")))
	}
}

// isOn tests a state. Writing sets only those of the fields that it works out.
func (w *writer) isOn(s step.State) cond {
	if !w.decoding {
		i := slices.IndexFunc(s.Body.Fields, func(f *layout.Field) bool { return f.State == s.Offset && w.isWorkedOut(f) })
		if i < 0 {
			return never
		}
		w.checkOrder(s.Body.Fields[i])
	}
	return holds("%s", w.stateBit(s))
}

func (w *writer) notNil(ref *step.Ref) cond {
	if ref.Substruct != nil {
		return w.pointerTo(ref.Substruct).isGiven()
	}
	s := w.goSpot(ref.Field)
	return all(s.isReachable(), compare(s.direct(), "!=", "nil"))
}

// some is the condition that any element of a number passes a test.
func (w *writer) some(ref *step.Ref, test func(value) cond) cond {
	s := w.spotOf(ref)
	if s == nil || ref.Field.Elements == 1 && s.valueType().Kind() != reflect.String {
		return test(w.element(ref, "0"))
	}
	elements, t := fmt.Sprintf("%s[:%d]", w.reading(s), ref.Field.Elements), s.elementType()
	if t.Kind() == reflect.String {
		elements, t = "[]byte("+w.reading(s)+")", reflect.TypeFor[byte]()
	}
	return holds("slices.ContainsFunc(%s, func(x %s) bool { return %s })", elements, t.Kind(), test(numberAt("x", t)).code)
}

func (w *writer) notEmpty(ref *step.Ref) cond {
	s, f := w.spotOf(ref), ref.Field
	switch {
	case s == nil:
		return truth(f.Storage == layout.InImage && !number.AllZero(f.Initial()))
	case s.valueType().Kind() == reflect.String:
		return compare(w.reading(s), "!=", `""`)
	case s.valueType().Kind() == reflect.Slice:
		return compare("len("+w.reading(s)+")", "!=", "0")
	case f.Type.IsFloat():
		return w.some(ref, func(v value) cond { return compare(v.bits(v.format, int(v.format.Width)), "!=", "0") })
	case s.valueType().Kind() == reflect.Array:
		return holds("gencode.AnySet(%s[:%d]...)", w.reading(s), f.Elements)
	}
	return holds("gencode.AnySet(%s)", w.reading(s))
}

func (w *writer) isText(ref *step.Ref, text string) cond {
	switch s, f := w.spotOf(ref), ref.Field; {
	case s == nil && f.Storage == layout.InImage:
		return truth(string(number.Chars(f.Initial())) == text)
	case s == nil:
		return truth(text == "")
	case s.valueType().Kind() == reflect.String:
		return compare(w.reading(s), "==", quote(text))
	case s.elementType().Kind() != reflect.Uint8:
		w.unsupported = true
		return never
	case s.valueType().Kind() == reflect.Array:
		return compare(fmt.Sprintf("string(gencode.Chars(%s[:%d]))", w.reading(s), f.Elements), "==", quote(text))
	default:
		return compare(fmt.Sprintf("string(gencode.Chars([]byte{%s}))", w.reading(s)), "==", quote(text))
	}
}

// count returns a count or a length. If it is an int64, it may be negative.
func (w *writer) count(e *step.Expr) value {
	switch e.Op {
	case step.Const:
		return constant(e.Number)
	case step.Load:
		return adjusted(w.element(&e.Ref, "0"), e)
	case step.Behind, step.Last:
		return adjusted(w.last, e)
	case step.Ones:
		return w.ones(e)
	case step.Choose:
		return w.choose(w.cond(e.Args[0]), w.count(e.Args[1]), w.count(e.Args[2]))
	default:
		w.unsupported = true
		return constant(number.Value{})
	}
}

func (w *writer) choose(c cond, a, b value) value {
	switch {
	case c.isTrue():
		return a
	case c.isFalse():
		return b
	}
	return value{code: fmt.Sprintf("gencode.Choose(%s, %s, %s)", c.code, a.wide(), b.wide()), format: number.Int64}
}

// adjusted applies the mask and the addend of an expression.
func adjusted(v value, e *step.Expr) value {
	if v.constant != nil {
		return constant(e.Of(*v.constant))
	}
	if e.Test.Mask != 0 {
		v = v.masked(e.Test.Mask)
	}
	if e.Add != 0 {
		return value{code: fmt.Sprintf("(%s %+d)", v.wide(), e.Add), format: number.Int64}
	}
	return v
}

// wide returns a count as an int64. One that is too large for that stays too large.
func (v value) wide() string {
	switch {
	case v.constant != nil && v.constant.Kind == number.Unsigned:
		return strconv.FormatUint(min(v.constant.Bits, 1<<62), 10)
	case v.constant == nil && v.format.Max() > math.MaxInt64:
		return "int64(min(" + v.code + ", 1<<62))"
	}
	return v.as(number.Int64)
}

// ones counts the set bits of a field, or of the words of a list.
func (w *writer) ones(e *step.Expr) value {
	total := w.name("n")
	w.line("var %s int64", total)
	add := func() {
		w.elements(e.Field.Elements, func(index string) {
			word := w.element(&e.Ref, index)
			if word.constant != nil {
				word = value{code: "uint64(" + word.bits(number.Uint64, 8) + ")", format: number.Uint64}
			}
			w.line("%s += int64(bits.OnesCount64(%s & %#x))", total, word.as(number.Uint64), e.Test.Mask)
		})
	}
	if e.Args == nil {
		add()
		return value{code: total, format: number.Int64}
	}
	list := e.Field.Body.Array
	if w.goSpot(list) == nil {
		w.unsupported = true
		return value{code: total, format: number.Int64}
	}
	w.giveUpIf(differ(w.count(e.Args[0]), w.rowsInMemory(list)))
	w.eachRow(e.Field.Body, add)
	return value{code: total, format: number.Int64}
}

// differ is the condition that two counts are not equal.
func differ(a, b value) cond {
	if a.wide() == b.wide() {
		return never
	}
	return compare(a.wide(), "!=", b.wide())
}

// elements writes statements for each of n elements, given its index.
func (w *writer) elements(n int, write func(index string)) {
	if n <= mostUnrolled {
		for i := range n {
			write(strconv.Itoa(i))
		}
		return
	}
	index := w.name("k")
	w.repeat(index, strconv.Itoa(n), func() { write(index) })
}

// mostUnrolled is the most elements that each get statements of their own.
const mostUnrolled = 4

// repeat writes a loop over a range. If its statements can only give up, so does any turn.
func (w *writer) repeat(index, over string, write func()) {
	switch statements, givesUp := w.capture(write); {
	case givesUp:
		w.line("for range %s {\n%s}", over, statements)
	case uses(statements, index):
		w.line("for %s := range %s {\n%s}", index, over, statements)
	case statements != "":
		w.line("for range %s {\n%s}", over, statements)
	}
}
