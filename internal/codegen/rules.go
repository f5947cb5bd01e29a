package codegen

import (
	"fmt"
	"reflect"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file writes the steps that have a rule. Like the interpreter's fast paths, it does by itself
// only what it has worked out from the step, and calls the rule for all else.

func (w *writer) integer(s *step.Integer) {
	var forms step.Forms
	if !s.Foreign {
		forms = step.Probe(s.Rule, s.Wire)
	}
	w.elements(s.Count, func(index string) {
		if w.decoding {
			w.readInteger(s, forms, index)
		} else {
			w.writeInteger(s, forms, w.toWire(&s.Numbers, index))
		}
	})
}

func (w *writer) writeInteger(s *step.Integer, forms step.Forms, v value) {
	byRule := func() { w.call("dst = env.AppendInteger(%d, dst, %s)", w.rules[s], v.bits(s.Wire, 8)) }
	switch {
	case v.constant != nil && !s.Foreign:
		wire, _ := s.Rule.Append(nil, *v.constant) // Only a user's rule can fail.
		if len(wire) > 0 {
			w.addFixed(wire)
		}
	case forms.Groups > 0:
		w.branch(v.atLeast(number.Value{}), func() { w.line("dst = binary.AppendUvarint(dst, %s)", v.bits(s.Wire, 8)) }, byRule)
	case forms.First.Width == 0:
		byRule()
	case forms.IsMarked:
		byRule = func() {
			w.line("dst = %s.AppendUint%d(append(dst, %#02x), %s)", order(s.Wire), 8*s.Wire.Width, forms.Marker, v.bits(s.Wire, int(s.Wire.Width)))
		}
		fallthrough
	default:
		w.branch(v.passes(forms.Short), func() { w.line("dst = append(dst, %s)", v.bits(s.Wire, 1)) }, byRule)
	}
}

func (w *writer) readInteger(s *step.Integer, forms step.Forms, index string) {
	if forms.Groups > 0 {
		forms.First, forms.Short = number.UintOf(1, 0), number.Between(number.Uint(0), number.Uint(0x7F))
	}
	v := value{code: w.name("x"), format: s.Wire}
	w.line("var %s %s", v.code, goType(s.Wire))
	read := func() {
		bits := value{code: w.name("x"), format: number.Uint64}
		w.call("var %s uint64\n%[1]s, pos = env.Integer(%d, in, pos)", bits.code, w.rules[s])
		w.line("%s = %s", v.code, bits.as(s.Wire))
	}
	if byRule := read; forms.Groups > 0 {
		read = func() {
			bits, n := value{code: w.name("x"), format: number.Uint64}, w.name("n")
			w.line("%s, %s := binary.Uvarint(in[pos:])", bits.code, n)
			fits := all(compare(n, ">", "0"), compare(n, "<=", strconv.Itoa(forms.Groups)), bits.atMost(number.Uint(s.Wire.Max())))
			w.branch(fits, func() { w.line("%s, pos = %s, pos+%s", v.code, bits.as(s.Wire), n) }, byRule)
		}
	} else if forms.IsMarked {
		read = func() {
			isLong := all(compare("len(in)-pos", ">", strconv.Itoa(int(s.Wire.Width))), compare("in[pos]", "==", fmt.Sprintf("%#02x", forms.Marker)))
			w.branch(isLong, func() { w.line("%s, pos = %s, pos+%d", v.code, load(s.Wire, "in", "pos+1").code, 1+s.Wire.Width) }, byRule)
		}
	}
	isShort := never
	first := load(forms.First, "in", "pos")
	if forms.First.Width > 0 {
		isShort = all(compare("pos", "<", "len(in)"), first.passes(forms.Short))
	}
	w.branch(isShort, func() { w.line("%s, pos = %s, pos+1", v.code, first.as(s.Wire)) }, read)
	w.storeVariable(&s.Numbers, index, v)
}

// storeVariable is keepOrStore for a number in a variable, which must be used even if nothing wants it.
func (w *writer) storeVariable(n *step.Numbers, index string, v value) {
	if n.Field == nil && n.Only == nil && !n.Keep {
		w.line("_ = %s", v.code)
	}
	w.keepOrStore(n, index, v, false)
}

func (w *writer) bits(s *step.Bits) {
	if s.Count == 0 {
		w.line("%s.Align()", w.state())
	}
	w.elements(s.Count, func(index string) {
		if !w.decoding {
			w.call("dst = e.AppendBits(env, %d, dst, %s)", w.rules[s], w.toWire(&s.Numbers, index).bits(s.Wire, 8))
			return
		}
		bits := value{code: w.name("x"), format: number.Uint64}
		w.call("var %s uint64\n%[1]s, pos = d.Bits(env, %d, in, pos)", bits.code, w.rules[s])
		w.storeVariable(&s.Numbers, index, value{code: bits.as(s.Wire), format: s.Wire})
	})
}

func (w *writer) span(s *step.Span) {
	var place *spot
	if s.Field != nil {
		place = w.spotOf(&s.Ref)
	}
	switch {
	case w.decoding:
		w.readSpan(s, place)
	case place == nil:
		w.writeInitialSpan(s)
	case place.valueType().Kind() == reflect.Slice:
		w.call("dst = env.AppendBytes(%d, dst, %s)", w.rules[s], w.reading(place))
	case s.Room > 0:
		text := w.reading(place)
		bytes, at := w.take(s.Room)
		w.inRun(func() {
			w.giveUpIf(holds("env.PutText(%d, %s[%d:%d], %s)", w.rules[s], bytes, at, at+s.Room, text).not())
		})
	case s.Count.Width == 0:
		w.call("dst = env.AppendText(%d, dst, %s)", w.rules[s], w.reading(place))
	default:
		text := w.reading(place)
		bytes, at := w.take(int(s.Count.Width))
		w.inRun(func() {
			length, fails := lengthOf(text).convert(s.Count)
			w.text(w.guard(fails) + store(s.Count, bytes, strconv.Itoa(at), length))
		})
		w.line("if %s != \"\" {\ndst = append(dst, %[1]s...)\n}", text)
	}
}

// writeInitialSpan writes text or bytes that the Go type lacks, which are empty.
func (w *writer) writeInitialSpan(s *step.Span) {
	if s.Charset != nil || s.Field.Storage == layout.InImage {
		w.unsupported = true
		return
	}
	wire, err := s.Rule.Append(nil, "")
	w.givesUp = w.givesUp || err != nil
	if len(wire) > 0 {
		w.addFixed(wire)
	}
}

func (w *writer) readSpan(s *step.Span, place *spot) {
	switch {
	case s.Count.Width > 0:
		bytes, at := w.take(int(s.Count.Width))
		n := w.name("n")
		w.inRun(func() { w.line("%s := %s", n, load(s.Count, bytes, strconv.Itoa(at)).as(number.Uint64)) })
		w.giveUpIf(compare(n, ">", "uint64(len(in)-pos)"))
		if place != nil {
			w.line("%s = d.Text(in, pos, int(%s))", place.writing(), n)
		}
		w.line("pos += int(%s)", n)
	case place == nil:
		w.call("_, pos = d.String(env, %d, in, pos)", w.rules[s])
	case s.Room > 0 && place.valueType().Kind() == reflect.String:
		_, at := w.take(s.Room)
		w.inRun(func() {
			text, ok := w.name("x"), w.name("ok")
			w.line("%s, %s := d.FixedText(env, %d, in, %s, %d)", text, ok, w.rules[s], plus(at, "pos"), s.Room)
			w.giveUpIf(holds("%s", ok).not())
			w.line("%s = %s", place.writing(), text)
		})
	case place.valueType().Kind() == reflect.String:
		text := w.name("x")
		w.call("var %s string\n%[1]s, pos = d.String(env, %d, in, pos)", text, w.rules[s])
		w.line("%s = %s", place.writing(), text)
	default:
		bytes := w.name("x")
		w.call("var %s []byte\n%[1]s, pos = env.Bytes(%d, in, pos)", bytes, w.rules[s])
		w.line("%s = append(%[1]s[:0], %s...)", place.writing(), bytes)
		if place.NeverNil {
			w.line("if %s == nil {\n%[1]s = []byte{}\n}", place.writing())
		}
	}
}

// callRule writes the elements of a field in the rule's format, and then has the rule replace them.
// Only a codec with options reads such a field.
func (w *writer) callRule(s *step.Call) {
	if w.decoding || s.Field == nil {
		w.givesUp = true
		return
	}
	start := w.name("at")
	w.line("%s := len(dst)", start)
	w.move(&step.Move{Numbers: step.Numbers{Value: s.Value, Wire: s.Format, Count: s.Field.Elements}}, false)
	w.call("dst = env.Replace(%d, dst, %s)", w.rules[s], start)
}
