package workbench

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/internal/jsonvalue"
)

// Span is one field, or one piece of framing, with the bytes that it was read from.
type Span struct {
	engine.Span
	Type  string // such as int16 or float[3]; empty for framing
	Value string // for people to read, and safe to print
}

// Spans returns what was read, in wire order. It decodes the packet again to trace it.
func (r *Report) Spans() []Span {
	trace := r.trace()
	spans := make([]Span, len(trace))
	for i, s := range trace {
		spans[i] = Span{Span: s, Value: strconv.FormatUint(s.Number, 10)}
		if s.Field != nil {
			spans[i].Type, spans[i].Value = s.Field.Type.String(), string(r.JSON(s))
		}
	}
	return spans
}

func (r *Report) trace() (trace []engine.Span) {
	if r.Values != nil {
		_ = r.instance().Clone().Decode(r.Packet.Data, true, &trace) // the error is r.Err
	}
	return trace
}

// JSON returns the value of a span as it stands in the packet's JSON. Framing and padding have none.
func (r *Report) JSON(s engine.Span) []byte {
	if s.Field == nil || s.Field.Member == nil {
		return nil
	}
	return jsonvalue.Append(nil, r.instance(), s.Field, s.Rows)
}

// Escape spells out all that could steer a terminal or hide in its output.
func Escape(text string) string {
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
