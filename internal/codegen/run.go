package codegen

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Fixed-size fields that follow each other form a run, which is checked against the room on the
// wire as a whole. Its bytes are then an array, so that the compiler checks no index.

// run collects the moves that wait to be written.
type run struct {
	bytes      string // the variable that points at the array
	size       int
	statements string
	// fixed lists the stretches that are the same in every packet.
	fixed []stretch
}

type stretch struct {
	at    int
	bytes []byte
}

// take adds n bytes to the run. It returns the run's variable and their offset.
func (w *writer) take(n int) (bytes string, at int) {
	if w.run.bytes == "" {
		w.run.bytes = w.name("b")
	}
	w.run.size += n
	return w.run.bytes, w.run.size - n
}

// addFixed adds bytes that are always written.
func (w *writer) addFixed(bytes []byte) {
	_, at := w.take(len(bytes))
	if n := len(w.run.fixed); n > 0 && w.run.fixed[n-1].at+len(w.run.fixed[n-1].bytes) == at {
		w.run.fixed[n-1].bytes = append(w.run.fixed[n-1].bytes, bytes...)
	} else {
		w.run.fixed = append(w.run.fixed, stretch{at, slices.Clone(bytes)})
	}
}

// inRun adds what a function writes to the run, in which it may use the bytes that have been taken.
func (w *writer) inRun(write func()) {
	waiting := w.run
	w.run = run{}
	statements, givesUp := w.capture(write)
	w.run, w.givesUp = waiting, w.givesUp || givesUp
	w.run.statements += statements
}

// flush writes the run.
func (w *writer) flush() {
	r := w.run
	if r.size == 0 && r.statements == "" {
		return
	}
	w.run = run{}
	switch {
	case w.decoding:
		w.giveUpIf(compare("len(in)-pos", "<", strconv.Itoa(r.size)))
		if uses(r.statements, r.bytes) {
			w.line("%s := (*[%d]byte)(in[pos:])", r.bytes, r.size)
		}
		w.text(r.statements)
		w.advance(r.size)
	case r.statements == "" && !number.AllZero(r.fixed[0].bytes) || r.statements == "" && r.size <= 8:
		w.line("dst = append(dst, %s...)", quote(string(r.fixed[0].bytes)))
	default:
		w.line("dst = gencode.Extend(dst, %d)", r.size)
		w.line("%s := (*[%d]byte)(dst[len(dst)-%[2]d:])", r.bytes, r.size)
		w.fill(&r)
		w.text(r.statements)
	}
}

func (w *writer) advance(n int) {
	if n == 1 {
		w.line("pos++")
	} else {
		w.line("pos += %d", n)
	}
}

// mostStretches is the most stretches of zeros that are quicker to clear one by one than with the whole run.
const mostStretches = 12

// fill writes the fixed bytes of a run.
func (w *writer) fill(r *run) {
	isCleared := len(r.fixed) > mostStretches
	if isCleared {
		w.line("clear(%s[:])", r.bytes)
	}
	for _, s := range r.fixed {
		switch end := s.at + len(s.bytes); {
		case number.AllZero(s.bytes) && isCleared:
		case len(s.bytes) == 1:
			w.line("%s[%d] = %#02x", r.bytes, s.at, s.bytes[0])
		case number.AllZero(s.bytes):
			w.line("*(*[%d]byte)(%s[%d:]) = [%[1]d]byte{}", len(s.bytes), r.bytes, s.at)
		default:
			w.line("copy(%s[%d:%d], %s)", r.bytes, s.at, end, quote(string(s.bytes)))
		}
	}
}

// offset returns the index of an element of a width in a field that begins at an offset.
func offset(at, width int, index string) string {
	if i, err := strconv.Atoi(index); err == nil {
		return strconv.Itoa(at + i*width)
	}
	if width > 1 {
		index = fmt.Sprint(width, "*", index)
	}
	return plus(at, index)
}

// move writes a step whose elements stand on the wire as they are. With counts, the next step is a loop that it counts.
func (w *writer) move(s *step.Move, counts bool) {
	if wire, isFixed := w.fixedBytes(s); isFixed {
		w.addFixed(wire)
		return
	}
	bytes, at := w.take(s.Count * int(s.Wire.Width))
	if w.decoding && s.Field == nil && s.Only == nil && !s.Keep && !counts {
		return
	}
	w.inRun(func() {
		if w.copyBytes(s, bytes, at) {
			return
		}
		w.elements(s.Count, func(index string) {
			switch from := offset(at, int(s.Wire.Width), index); {
			case s.Wire.Kind == number.Compound:
				w.moveCompound(s, index, bytes, from)
			case w.decoding:
				w.keepOrStore(&s.Numbers, index, load(s.Wire, bytes, from), counts)
			default:
				w.text(store(s.Wire, bytes, from, w.toWire(&s.Numbers, index)))
			}
		})
	})
}

// fixedBytes returns the bytes that a move writes, if they are the same in every packet.
func (w *writer) fixedBytes(s *step.Move) (wire []byte, ok bool) {
	f := s.Field
	if w.decoding || s.Only == nil && f != nil && !s.Default && (w.plan.Places[f.ID] != nil || w.plan.LengthOf[f.ID] != nil || w.isWorkedOut(f)) {
		return nil, false
	}
	wire = make([]byte, s.Count*int(s.Wire.Width))
	switch {
	case s.Only != nil:
		s.Wire.Store(wire, s.Only.Value)
	case f != nil && !s.Length:
		w.givesUp = w.givesUp || number.Copy(wire, s.Wire, f.Initial()[:s.Count*int(s.Format.Width)], s.Format, number.Rounded) != nil
	}
	return wire, true
}

// copyBytes moves a field of several bytes in one piece, and reports whether it is one.
func (w *writer) copyBytes(s *step.Move, bytes string, at int) bool {
	if s.Count == 1 || s.Wire.Width > 1 || s.Wire.Kind != number.Unsigned {
		return false
	}
	place := w.spotOf(&s.Ref)
	switch wire := fmt.Sprintf("%s[%d:%d]", bytes, at, at+s.Count); {
	case place == nil || place.elementType().Kind() != reflect.Uint8:
		return false
	case w.decoding:
		w.line("copy(%s[:%d], %s)", place.writing(), s.Count, wire)
	default:
		w.line("copy(%s, %s[:%d])", wire, w.reading(place), s.Count)
	}
	return true
}

// moveCompound moves a struct of integers, which lie on the wire in the order of their fields.
func (w *writer) moveCompound(s *step.Move, index, bytes, from string) {
	place := w.spotOf(&s.Ref)
	if place == nil {
		return // The function is unsupported.
	}
	at := 0
	var move func(code string, t reflect.Type)
	move = func(code string, t reflect.Type) {
		if t.Kind() == reflect.Struct {
			for i := range t.NumField() {
				move(code+"."+t.Field(i).Name, t.Field(i).Type)
			}
			return
		}
		f := number.UintOf(int(t.Size()), s.Wire.Order)
		if w.decoding {
			w.line("%s = %s", code, load(f, bytes, offset(at, 1, from)).code)
		} else {
			w.text(store(f, bytes, offset(at, 1, from), value{code: code, format: f}))
		}
		at += int(f.Width)
	}
	if w.decoding {
		move(place.at(place.writing(), index), place.elementType())
	} else {
		move(place.at(w.reading(place), index), place.elementType())
	}
}

// toWire returns an element of a number, after giving up if the wire cannot hold it.
func (w *writer) toWire(n *step.Numbers, index string) value {
	if n.Only != nil {
		return constant(n.Only.Value)
	}
	v, fails := w.element(&n.Ref, index).convert(n.Wire)
	w.giveUpIf(fails)
	return v
}

// keepOrStore does with a number that has been read what its step says. With keep, it is kept in any case.
func (w *writer) keepOrStore(n *step.Numbers, index string, v value, keep bool) {
	if n.Only != nil {
		w.giveUpIf(v.passes(number.Between(n.Only.Value, n.Only.Value)).not())
	}
	if n.Keep || keep {
		w.last = value{code: w.name("x"), format: v.format}
		w.line("%s := %s", w.last.code, v.code)
	}
	switch {
	case n.Keep:
		_, fails := w.last.convert(n.Format)
		w.giveUpIf(fails)
	case n.Field != nil:
		if place := w.spotOf(&n.Ref); place != nil {
			w.text(w.assign(place, index, v))
		}
	}
}
