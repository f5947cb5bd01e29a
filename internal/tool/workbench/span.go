package workbench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Span is one field, or one piece of framing, with the bytes that it was read from.
type Span struct {
	engine.Span
	Type  string // such as int16 or float[3]; empty for framing
	Value string // for people to read, and safe to print
	// Elements holds each value of a list, unless they are all the same.
	Elements []string
}

// Spans returns what was read, in wire order. It decodes the packet again to trace it.
func (r *Report) Spans() []Span {
	trace := r.trace(nil)
	spans := make([]Span, len(trace))
	for i := range trace {
		s := &spans[i]
		s.Span = trace[i]
		switch {
		case s.Field != nil:
			r.describe(s)
		case i == 0 && r.Definition.Framing.HasOpcode():
			s.Value = fmt.Sprintf("0x%02X", s.Number)
		default:
			s.Value = strconv.FormatUint(s.Number, 10)
		}
	}
	return spans
}

// trace appends what was read.
func (r *Report) trace(trace []engine.Span) []engine.Span {
	if r.Values != nil {
		_ = private.Of(r.Values.Clone()).Decode(r.Packet.Data, true, &trace) // the error is r.Err
	}
	return trace
}

// describe fills in a field's type and value. The getters cannot fail on what was read.
func (r *Report) describe(s *Span) {
	in, f := r.instance(), s.Field
	if s.Type = f.Type.String(); f.Member == nil {
		return
	}
	if s.Type = in.TypeOf(f, s.Rows).String(); f.Elements > 1 {
		s.Type += "[" + strconv.Itoa(f.Elements) + "]"
	}
	if text, ok := r.text(s.Span); ok {
		s.Value = strconv.QuoteToGraphic(text)
		return
	}
	if f.Storage == layout.InSlots {
		data, _ := in.Bytes(f, s.Rows)
		s.Value = Count(len(data), "byte")
		return
	}
	elements := make([]string, f.Elements)
	for i := range elements {
		elements[i] = r.element(s.Span, i)
	}
	switch {
	case len(elements) == 1:
		s.Value = elements[0]
	case len(elements) > 4 && !slices.ContainsFunc(elements, func(e string) bool { return e != elements[0] }):
		s.Value = fmt.Sprintf("%s × %d", elements[0], len(elements))
	default:
		s.Value, s.Elements = strings.Join(elements, ", "), elements
	}
}

// text returns a string, or the chars of a field less the zeros at their end.
func (r *Report) text(s engine.Span) (string, bool) {
	switch f := s.Field; {
	case f.Storage == layout.InTexts:
		text, _ := r.instance().String(f, s.Rows)
		return text, true
	case f.Type == types.DataStructChar && f.Elements > 1:
		return strings.TrimRight(string(s.Bytes), "\x00"), true
	}
	return "", false
}

func (r *Report) element(s engine.Span, i int) string {
	color := func(c types.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.Red, c.Green, c.Blue) }
	switch in := r.instance(); s.Field.Type {
	case types.DataStructColor:
		c, _ := in.Color(s.Field, s.Rows, i)
		return color(c)
	case types.DataStructEquipment:
		e, _ := in.Equipment(s.Field, s.Rows, i)
		return fmt.Sprintf("%d %s %s", e.Model, color(e.Color), color(e.Highlight))
	default:
	}
	switch v, _ := r.instance().Number(s.Field, s.Rows, i); {
	case s.Field.Type == types.DataStructBool:
		return strconv.FormatBool(!v.IsZero())
	case v.Kind == number.Float32:
		return strconv.FormatFloat(v.Float(), 'g', -1, 32)
	default:
		return v.String()
	}
}

// Count returns such phrases as "1 byte" and "2 bytes".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Escape spells out all that could steer a terminal or hide in its output.
func Escape(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			fmt.Fprintf(&out, `\x%02x`, text[i])
		case unicode.IsGraphic(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}
