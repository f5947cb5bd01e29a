package model

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// errInvalid is for whatever the recorded behaviour does not cover.
var errInvalid = errors.New("not a valid op")

func unsigned(b []byte) (v uint64) {
	for i, c := range b {
		v |= uint64(c) << (8 * i)
	}
	return v
}

func signed(b []byte) int64 {
	shift := 64 - 8*len(b)
	return int64(unsigned(b)) << shift >> shift
}

func little(v uint64, width int) []byte {
	b := make([]byte, width)
	for i := range b {
		b[i] = byte(v >> (8 * i))
	}
	return b
}

func (f *field) element(i int) []byte {
	if f.typ == "item" || isString(f.typ) {
		return f.value
	}
	return f.value[i*widths[f.typ]:][:widths[f.typ]]
}

// marks reports whether storing b in a field of type t turns its mark on.
func marks(t string, b []byte) bool {
	switch {
	case isUnsigned(t) || t == "color":
		return unsigned(b) > 0
	case t == "sint64":
		return signed(b) > 0
	case isSigned(t):
		return signed(b) != 0 && signed(b) != -1
	case t == "float":
		return math.Float32frombits(uint32(unsigned(b))) > 0
	case t == "double":
		return math.Float64frombits(unsigned(b)) > 0
	case t == "char":
		return b[0] >= 1 && b[0] <= 127
	}
	return t != "equipment" && len(b) > 0
}

func lastPart(name string) string { return name[strings.LastIndex(name, "_")+1:] }

func (f *field) withRow(name string) string {
	if !strings.Contains(name, "%i") {
		return name
	}
	row := 0
	for _, c := range lastPart(f.name) {
		if c < '0' || c > '9' {
			break
		}
		row = 10*row + int(c-'0')
	}
	return strings.ReplaceAll(name, "%i", fmt.Sprint(row))
}

func (s *scope) anyMarked(list string) bool {
	return slices.ContainsFunc(strings.Split(list, ","), func(name string) bool {
		f, _ := s.find(name, 0, 0)
		return f != nil && f.marked
	})
}

func (s *scope) numberOf(name string) uint64 {
	if f, _ := s.find(name, 0, 0); f != nil && f.typ == "int16" {
		return unsigned(f.element(0))
	}
	return 0
}

func (s *scope) isOne(f *field, name string) bool {
	if n := strings.Count(name, "%i"); n > 1 || n == 1 && strings.HasPrefix(name, "stat_type") {
		return false
	}
	return s.numberOf(f.withRow(name)) == 1
}

func (s *scope) present(f *field, flags []string) bool {
	notSet := f.ifNotSet
	if !strings.Contains(notSet, ",") {
		notSet = f.withRow(notSet)
	}
	return !f.prototype && !f.excluded &&
		(f.ifFlag == "" || slices.Contains(flags, f.ifFlag)) &&
		(f.ifNotFlag == "" || !slices.Contains(flags, f.ifNotFlag)) &&
		(f.ifSet == "" || s.anyMarked(f.ifSet)) &&
		(notSet == "" || !s.anyMarked(notSet)) &&
		(f.ifEquals == "" || s.isOne(f, f.ifEquals)) &&
		(f.ifNotEquals == "" || !s.isOne(f, f.ifNotEquals))
}

// mostRows keeps the model quick.
const mostRows = 300

func (s *scope) count(array *field) int {
	if f, _ := s.find(array.sizeVariable, 0, 0); f != nil && !f.prototype && isUnsigned(f.typ) {
		return int(min(uint32(unsigned(f.element(0))), math.MaxInt32))
	}
	return 0
}

// writer writes or sizes an instance.
type writer struct {
	// replaces keeps the fresh rows that are made when a count differs from the rows,
	// as the emulator does. The port leaves the instance as it is.
	replaces bool
	mostRows int
	err      error
}

func (w *writer) rowsOf(s *scope, array *field) *scope {
	body, n := s.bodyOf(array), s.count(array)
	switch {
	case body == nil:
		return &scope{}
	case n > w.mostRows:
		w.err = errInvalid
		return &scope{}
	case n != body.rows:
		if !w.replaces {
			body = body.clone()
		}
		body.giveRows(n)
	}
	return body
}

func (w *writer) body(s *scope, flags []string) (out []byte) {
	for _, f := range s.fields {
		switch {
		case !s.present(f, flags):
		case f.typ == "array":
			out = append(out, w.body(w.rowsOf(s, f), nil)...)
		case f.typ == "item":
			out = append(out, f.value...)
		case isString(f.typ):
			out = slices.Concat(out, little(uint64(len(f.value)), widths[f.typ]), f.value)
		default:
			out = append(out, f.fixedBytes()...)
		}
	}
	return out
}

func (f *field) isOversizedAs(t string) bool {
	return f.threshold > 0 && (t == "int16" || t == "sint16" || t == "int32")
}

func (f *field) fixedBytes() []byte {
	t := f.typ
	if f.writeAs != "" {
		t = f.writeAs
	}
	all := f.value[:f.elements*widths[t]]
	if !f.isOversizedAs(t) {
		return all
	}
	first := int64(unsigned(all[:widths[t]]))
	if t == "sint16" {
		first = signed(all[:2])
	}
	if -int64(f.threshold) < first && first < int64(f.threshold) {
		return all[:len(all)/2]
	}
	return append([]byte{f.marker}, all...)
}

func (w *writer) size(s *scope) (n int) {
	for _, f := range s.fields {
		switch {
		case f.prototype:
		case f.typ == "array":
			n += w.size(w.rowsOf(s, f))
		case isString(f.typ):
			n += widths[f.typ] + len(f.value)
		case f.typ == "double":
			n += 4 * f.elements
		default:
			n += widths[f.typ] * f.elements
		}
	}
	return n
}

type reader struct {
	data        []byte
	at          int
	floatColors bool
	mostRows    int
	// invent, if set, supplies the bytes that the input lacks.
	invent func(purpose string, n int) []byte
	err    error
}

func (r *reader) take(purpose string, n int) []byte {
	if lack := r.at + n - len(r.data); lack > 0 && r.invent != nil && n < 1000 {
		r.data = append(r.data, r.invent(purpose, lack)...)
	}
	if n < 0 || n > len(r.data)-r.at {
		r.err = errInvalid
		return make([]byte, min(max(n, 0), 8))
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

func (r *reader) body(s *scope, flags []string) {
	for _, f := range s.fields {
		switch {
		case r.err != nil || !s.present(f, flags):
		case f.typ == "array":
			r.array(s, f)
		case f.typ == "item", f.elements > 1 && (f.isOversizedAs(f.typ) || f.typ == "color" && r.floatColors):
			r.err = errInvalid
		case isString(f.typ):
			f.value = slices.Clone(r.take("text", int(unsigned(r.take("length", widths[f.typ])))))
			f.marked = len(f.value) > 0
		default:
			if f.typ == "float" && f.typ2 != "" {
				if n := s.numberOf(selector(f.name)); n != 6 && n != 7 {
					f.typ = f.typ2
				}
			}
			for i := range f.elements {
				copy(f.element(i), r.element(f))
				f.marked = f.marked || marks(f.typ, f.element(i))
			}
		}
	}
}

func (r *reader) array(s *scope, f *field) {
	n := s.count(f)
	if n > r.mostRows || f.maxRows > 0 && n > f.maxRows {
		r.err = errInvalid
	} else if body := s.bodyOf(f); body != nil {
		body.giveRows(n)
		r.body(body, nil)
	}
}

func (r *reader) element(f *field) []byte {
	width := widths[f.typ]
	switch {
	case f.typ == "color" && r.floatColors:
		var color []byte
		for range 3 {
			x := math.Float32frombits(uint32(unsigned(r.take("component", 4))))
			color = append(color, byte(float32(x*255)))
		}
		return color
	case !f.isOversizedAs(f.typ):
		return r.take("number", width)
	}
	first := r.take("number", 1)
	switch {
	case first[0] == f.marker:
		return r.take("number", width)
	case f.typ == "sint16":
		return little(uint64(signed(first)), 2)
	case f.typ == "int16":
		return little(unsigned(first), 2)
	}
	return []byte{first[0], r.take("high", 1)[0], 0, 0}
}

func selector(name string) string {
	switch {
	case strings.Contains(name, "set"):
		return "set_stat_type" + name[min(9, len(name)):]
	case strings.Contains(name, "adorn"):
		return "adorn_stat_type" + name[min(11, len(name)):]
	}
	return "stat_type_" + lastPart(name)
}
