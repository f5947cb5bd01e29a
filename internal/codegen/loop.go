package codegen

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// rowBase returns the expression of a row of a slice or an array, and any statement that it needs.
func (w *writer) rowBase(rows, index string, t reflect.Type) (base, statement string) {
	base = rows + "[" + index + "]"
	if t.Elem().Kind() != reflect.Struct {
		return base, ""
	}
	name := w.name("r")
	return name, name + " := &" + base + "\n"
}

// inRow writes statements for the row of a Go slice or array at an index, given the row's expression.
func (w *writer) inRow(s *spot, rows, index string, write func(base string)) {
	if s == nil {
		write("")
		return
	}
	base, statement := w.rowBase(rows, index, s.Type)
	statements, givesUp := w.capture(func() { write(base) })
	switch {
	case givesUp:
		w.givesUp = true
	case uses(statements, base):
		w.text(statement + statements)
	default:
		w.text(statements)
	}
}

// used returns the rows of a Go slice or array that belong to the layout.
func used(s *spot) string {
	if s.Type.Kind() == reflect.Array {
		return fmt.Sprintf("%s[:%d]", s.safe(), s.Type.Len())
	}
	return s.safe()
}

// eachRow writes statements for each row that the Go value has of a body within the current row. They
// cannot use variables of those rows.
func (w *writer) eachRow(body *layout.Body, write func()) {
	outer := w.rows
	defer func() { w.rows = outer }()
	depth := len(w.rows) - 1
	if depth >= body.Depth && w.rows[body.Depth].body == body {
		write()
		return
	}
	depth = min(depth, body.Depth-1)
	inner := body.Chain[depth]
	s, index := w.goSpot(inner.Array), w.name("i")
	if s == nil {
		return
	}
	w.repeat(index, used(s), func() {
		w.inRow(s, s.safe(), index, func(base string) {
			w.rows = append(slices.Clip(outer[:depth+1]), &row{body: inner, base: base})
			w.eachRow(body, write)
		})
	})
}

func (w *writer) loop(l *step.Loop) {
	s := w.goSpot(l.Row.Body.Array)
	switch {
	case !w.decoding:
		w.writeRows(l, s)
	case l.Count != nil:
		w.readCounted(l, s)
	default:
		w.readOpen(l, s)
	}
}

func (w *writer) writeRows(l *step.Loop, s *spot) {
	stored := constant(number.Value{})
	if s != nil {
		stored = lengthOf(used(s))
	}
	if l.Count != nil {
		w.giveUpIf(differ(w.count(l.Count), stored)) // Default rows are left to the interpreter.
	}
	if l.Chained {
		w.giveUpIf(stored.passes(number.NotZero).not())
	}
	if s != nil {
		w.giveUpIf(compare(stored.wide(), ">", "env.Rows"))
		w.countEmpty(l, stored.wide())
		index := w.name("i")
		w.repeat(index, used(s), func() {
			start := w.name("at")
			if l.Sentinel != nil {
				w.line("%s := len(dst)", start)
			}
			w.inRow(s, s.safe(), index, func(base string) { w.row(l.Row, &row{base: base, more: index + "+1 < len(" + used(s) + ")"}) })
			if l.Sentinel != nil {
				w.giveUpIf(holds("bytes.HasPrefix(dst[%s:], []byte(%s))", start, quote(string(l.Sentinel.Bytes))))
			}
		})
	}
	if l.Sentinel != nil {
		w.addFixed(l.Sentinel.Bytes)
	}
}

// countEmpty counts n rows if they may take no bytes.
func (w *writer) countEmpty(l *step.Loop, n string) {
	if l.Row.Size.LeastBits() == 0 {
		w.giveUpIf(holds("%s.MayBeEmpty(env, %s)", w.state(), n).not())
	}
}

// leastBits returns a number of bits that each row takes at least, which no count can make overflow.
func leastBits(l *step.Loop) int64 { return min(l.Row.Size.LeastBits(), 1<<24) }

// admit gives up unless an array may have a total of rows, of which n are new. It gives a slice that many.
func (w *writer) admit(l *step.Loop, s *spot, total, n string) {
	tooMany := compare(total, ">", "env.Rows")
	if l.Max > 0 {
		tooMany = anyOf(tooMany, compare(total, ">", strconv.Itoa(l.Max)))
	}
	w.giveUpIf(tooMany)
	if least := leastBits(l); least > 0 && (l.Count != nil || l.Chained) {
		w.giveUpIf(compare(fmt.Sprint(n, "*", least), ">", "8*int64(len(in)-pos)+7"))
	}
	w.countEmpty(l, n)
	// The bytes of a row pay for its memory, in each array around it, unless it is large for them.
	const paidPerBit = interp.BytesPerInputByte / 8 * 3 / 4
	if memory := rowMemory(l.Row.Body, s); memory*int64(w.program.Layout.Depth) > paidPerBit*leastBits(l) {
		w.giveUpIf(holds("d.Spend(env, %s, %d)", n, min(memory, math.MaxInt32)).not())
	}
	if s != nil && s.Type.Kind() == reflect.Slice {
		w.line("if int(%s) > cap(%s) {\n%[2]s = gencode.Grow(%[2]s, int(%[1]s))\n}\n%[2]s = %[2]s[:%[1]s]", total, s.direct())
	}
}

// rowMemory returns the most memory that the interpreter counts for a row, on any machine.
func rowMemory(body *layout.Body, s *spot) int64 {
	const mostPerPlace = 128
	memory := int64(len(body.Image) + mostPerPlace*(body.Texts+body.Slots))
	if s != nil {
		memory += mostSize(s.Type.Elem())
	}
	return memory
}

// mostSize returns a size that a Go type has on no machine more than.
func mostSize(t reflect.Type) (size int64) {
	switch t.Kind() {
	case reflect.Array:
		return int64(t.Len()) * mostSize(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			size += (mostSize(t.Field(i).Type) + 7) &^ 7
		}
		return size + 8
	case reflect.String, reflect.Slice, reflect.Pointer:
		return 24
	}
	return int64(t.Size())
}

// makeGiven keeps a slice from being nil if that would say that the array is absent.
func (w *writer) makeGiven(s *spot) {
	if s != nil && s.NeverNil && s.Type.Kind() == reflect.Slice {
		w.line("if %s == nil {\n%[1]s = gencode.Grow(%[1]s, 1)\n}", s.direct())
	}
}

func (w *writer) readRow(l *step.Loop, s *spot, index, more string) {
	rows := ""
	if s != nil {
		rows = s.direct()
	}
	w.inRow(s, rows, index, func(base string) { w.row(l.Row, &row{base: base, more: more}) })
}

func (w *writer) readCounted(l *step.Loop, s *spot) {
	count, n, index := w.count(l.Count), w.name("n"), w.name("i")
	if count.constant != nil {
		w.line("var %s int64 = %s", n, count.wide())
	} else {
		w.line("%s := %s", n, count.wide())
	}
	if !count.passes(number.Test{HasLow: true}).isTrue() {
		w.giveUpIf(compare(n, "<", "0"))
	}
	w.makeGiven(s)
	w.admit(l, s, n, n)
	over := n
	if s != nil {
		over = used(s)
	}
	w.repeat(index, over, func() { w.readRow(l, s, index, "") })
}

// readOpen reads an array that has no count.
func (w *writer) readOpen(l *step.Loop, s *spot) {
	w.makeGiven(s)
	if s != nil {
		w.line("%s = %[1]s[:0]", s.direct())
	}
	index, more := w.name("i"), w.name("more")
	statements, givesUp := w.capture(func() {
		w.admit(l, s, index+"+1", "1")
		w.readRow(l, s, index, more)
	})
	head, _ := w.capture(func() { w.endOfRows(l) })
	switch {
	case givesUp && l.Chained:
		w.givesUp = true
	case givesUp:
		w.line("for {\n%s%s}", head, statements)
	case l.Chained:
		w.line("for %s, %s := int64(0), true; %[2]s; %[1]s++ {\n%[3]s}", index, more, statements)
	default:
		w.line("for %s := int64(0); ; %[1]s++ {\n%s%s}", index, head, statements)
	}
}

// endOfRows leaves a loop if no row follows.
func (w *writer) endOfRows(l *step.Loop) {
	end := l.Sentinel
	if end == nil {
		w.checkSpareBits(l.Row.Size)
	}
	if end == nil || end.Optional {
		w.line("if pos == len(in) {\nbreak\n}")
	}
	if end != nil {
		n := len(end.Bytes)
		w.giveUpIf(compare("len(in)-pos", "<", strconv.Itoa(n)))
		w.line("if string(in[pos:pos+%d]) == %s {", n, quote(string(end.Bytes)))
		w.advance(n)
		w.line("break\n}")
		if end.Form.Type.IsVarint() { // A longer form of it is left to the interpreter.
			longer := slices.Clone(end.Bytes)
			longer[n-1] |= 0x80
			w.giveUpIf(holds("string(in[pos:pos+%d]) == %s", n, quote(string(longer))))
		}
	}
}
