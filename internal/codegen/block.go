package codegen

import (
	"fmt"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// extent is the packet or the block that is being written, with what must be checked at its end.
type extent struct {
	// gap is the variable for the bit at which an optional part was first left out, or empty.
	gap          string
	declarations string
	checks       string
}

// within writes content that is a packet or a block, and then checks what was left out in it. The function
// finish, unless it is nil, comes between.
func (w *writer) within(write, finish func()) {
	outer := w.extent
	w.extent = new(extent)
	statements, givesUp := w.capture(write)
	x := w.extent
	w.extent, w.givesUp = outer, w.givesUp || givesUp
	if !givesUp {
		w.text(x.declarations + statements)
		if finish != nil {
			finish()
		}
		w.text(x.checks)
	}
}

// bit returns the position at which the next bit is written.
func (w *writer) bit() string {
	if w.hasBits {
		return "8*len(dst) - e.Spare(len(dst))"
	}
	return "len(dst)"
}

// gap notes that something is left out. That is surely right if nothing follows it, or for a marker nothing that looks like it.
func (w *writer) gap(g *step.Gap) {
	x := w.extent
	if g.Marker != nil {
		places := w.name("gaps")
		x.declarations += "var " + places + " []int\n"
		x.checks += fmt.Sprintf("for _, at := range %s {\n%s}\n", places, w.guard(holds("bytes.HasPrefix(dst[at:], []byte(%s))", quote(string(g.Marker)))))
		w.line("%s = append(%[1]s, len(dst))", places)
		return
	}
	test, wanted := g.Present, true
	if test.Op == step.Not {
		test, wanted = test.Args[0], false
	}
	if test.Test.Holds(number.Value{}) == wanted {
		w.givesUp = true
		return
	}
	if x.gap == "" {
		x.gap = w.name("gap")
		x.declarations += x.gap + " := -1\n"
		x.checks += w.guard(all(compare(x.gap, ">=", "0"), compare(x.gap, "!=", w.bit())))
	}
	w.line("if %s < 0 {\n%[1]s = %s\n}", x.gap, w.bit())
}

func (w *writer) align() {
	if w.hasBits {
		w.line("%s.Align()", w.state())
	}
}

func (w *writer) block(b *step.Block) {
	var format number.Format
	var extra int
	var isCounted bool
	if rule, ok := b.Rule.(step.Counted); ok && b.Last {
		format, extra, isCounted = rule.Count()
	}
	switch {
	case isCounted && w.decoding:
		w.readFrame(b, format, extra)
	case isCounted:
		w.writeFrame(b, format, extra)
	case w.decoding:
		block := w.name("block")
		w.call("var %s gencode.Block\nin, pos = d.Open(env, %d, &%[1]s, in, pos, %[3]s)", block, w.rules[b], w.lengthOf(b))
		w.steps(b.Steps)
		w.closeBlock(b, block)
	default:
		w.writeBlock(b)
	}
}

func (w *writer) closeBlock(b *step.Block, block string) {
	if b.Exact {
		w.call("_, pos = d.Close(&%s, pos)", block)
		return
	}
	w.line("in, pos = d.Close(&%s, pos)", block)
	w.line("_ = in") // Nothing may follow.
}

// lengthOf returns the length of a block, or 0 if it has none.
func (w *writer) lengthOf(b *step.Block) string {
	if b.Length == nil {
		return "0"
	}
	return w.count(b.Length).wide()
}

func (w *writer) writeBlock(b *step.Block) {
	start := w.name("at")
	w.line("%s := len(dst)", start)
	w.align()
	if n := b.Rule.Reserve(); n > 0 {
		w.addFixed(make([]byte, n))
	}
	seal := func() { w.call("dst = env.Seal(%d, dst, %s, %s)", w.rules[b], start, w.lengthOf(b)) }
	if b.Length != nil {
		w.within(func() { w.steps(b.Steps) }, seal) // The zeros that fill it follow what is left out, and nothing moves.
	} else {
		w.within(func() { w.steps(b.Steps) }, nil)
		seal()
	}
	w.align()
}

// writeFrame writes a block that ends the packet, and has no more than a count in front. The count
// joins the run of the header, and the first fields follow it there.
func (w *writer) writeFrame(b *step.Block, format number.Format, extra int) {
	waiting, start := w.run, w.name("at")
	w.run = run{}
	w.line("%s := len(dst) + %d", start, waiting.size)
	w.within(func() {
		w.run = waiting
		w.addFixed(make([]byte, format.Width))
		w.steps(b.Steps)
	}, nil)
	length := value{code: w.name("n"), format: number.Int64}
	w.line("%s := int64(len(dst) - %s %+d)", length.code, start, extra-int(format.Width))
	length, fails := length.convert(format)
	w.text(w.guard(fails) + store(format, "dst", start, length))
}

func (w *writer) readFrame(b *step.Block, format number.Format, extra int) {
	bytes, at := w.take(int(format.Width))
	n := w.name("n")
	w.inRun(func() { w.line("%s := %s %+d", n, load(format, bytes, strconv.Itoa(at)).wide(), -extra) })
	w.giveUpIf(anyOf(compare(n, "<", "0"), compare(n, ">", "int64(len(in)-pos)")))
	statements, givesUp := w.capture(func() {
		w.steps(b.Steps)
		if b.Exact {
			w.giveUpIf(compare("pos", "!=", "len(in)"))
		}
	})
	if uses(statements, "in") {
		w.line("in = slices.Clip(in[:pos+int(%s)])", n)
	}
	w.text(statements)
	w.givesUp = w.givesUp || givesUp
}
