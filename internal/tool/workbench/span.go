package workbench

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The paths of the two numbers in a frame's header.
const (
	OpcodePath = "(opcode)"
	LengthPath = "(length)"
)

// OpcodeField is the field that holds the opcode of a struct that has several.
const OpcodeField = "opcode"

// Span is one field, or one piece of framing, with the bytes that it was read from.
type Span struct {
	packet.Span
	// Block says what an Inflated span came out of: "zlib", "codec", or "inner" if the struct has both.
	Block    string
	TypeName string // such as int16 or float[3]; empty for framing
	Value    string // for people to read, and safe to print
	// Elements holds each value of a list, unless they are all the same.
	Elements []string
	// Names holds the names that each value has in the field's enumeration, if there is one.
	Names []string
}

// Named returns the span with the names of its values beside their numbers.
func (s Span) Named() Span {
	beside := func(number string, i int) string {
		if s.Names[i] == "" {
			return number
		}
		return number + " (" + textfile.Escape(s.Names[i]) + ")"
	}
	switch {
	case s.Names == nil:
	case s.Elements == nil:
		s.Value = beside(s.Value, 0)
	default:
		s.Elements = slices.Clone(s.Elements)
		for i, number := range s.Elements {
			s.Elements[i] = beside(number, i)
		}
		s.Value = strings.Join(s.Elements, ", ")
	}
	return s
}

// Spans returns what was read, in wire order. It decodes the packet again to trace it.
func (r *Report) Spans() []Span {
	trace := r.trace()
	spans := make([]Span, len(trace))
	block := sync.OnceValue(func() string { return blockIn(r.Values.Layout().Fields) })
	for i := range trace {
		s := &spans[i]
		s.Span = trace[i]
		s.Path = r.ShownPath(s.Path)
		if s.Inflated {
			s.Block = block()
		}
		switch {
		case s.Field != nil:
			r.format(s)
		case s.Path == OpcodePath:
			s.Value = fmt.Sprintf("0x%02X", s.Number)
		case s.IsNegative:
			s.Value = strconv.FormatInt(int64(s.Number), 10)
		default:
			s.Value = strconv.FormatUint(s.Number, 10)
		}
	}
	return spans
}

// blockIn returns the Block of the inflated spans of some fields, or "" if they can have none.
func blockIn(fields []*describe.Field) (block string) {
	for _, f := range fields {
		own := blockIn(f.Fields)
		if f.Type == types.DataStructZlib {
			own = "zlib"
		} else if f.Codec != "" && !f.Type.IsInteger() {
			own = "codec"
		}
		if own != "" && block != "" && own != block {
			return "inner"
		}
		block = cmp.Or(own, block)
	}
	return block
}

// trace decodes the packet into r.Values again, and returns what was read.
func (r *Report) trace() []packet.Span {
	if r.Values == nil {
		return nil
	}
	spans, err := r.Values.Trace(r.Packet.Data)
	// Spans take memory too, so the trace may stop before the decode did.
	r.Partial = err != nil && (r.Err == nil || err.Error() != r.Err.Error())
	if r.Partial {
		_ = r.Values.LoadPacketDataZeroCopy(r.Packet.Data) // The error is r.Err.
	}
	return spans
}

// format fills in the type and value of a field. The getters cannot fail on what was read.
func (r *Report) format(s *Span) {
	f := s.Field
	s.TypeName = s.Type.String()
	if !HasValue(s.Span) {
		return
	}
	if f.Elements > 1 {
		s.TypeName += "[" + strconv.Itoa(f.Elements) + "]"
	}
	if text, ok := r.Text(s.Span); ok {
		s.Value = strconv.QuoteToGraphic(text)
		return
	}
	if IsRaw(f.Type) {
		data, _ := r.Values.GetBytes(s.Handle, s.Rows...)
		s.Value = Count(len(data), "byte")
		return
	}
	elements := make([]string, f.Elements)
	for i := range elements {
		elements[i] = r.element(s.Span, i)
	}
	if f.Enum != nil {
		s.Names = make([]string, f.Elements)
		for i := range s.Names {
			s.Names[i] = Names(r.Values, f, s.Handle, elementIndex(s.Span, i))
		}
	}
	switch {
	case f.Key == OpcodeField && f.Parent == nil && r.Values.Layout().Opcodes != nil:
		opcode, _ := r.integer(s.Span, 0)
		s.Value = fmt.Sprintf("0x%02X", opcode)
	case len(elements) == 1:
		s.Value = elements[0]
	case len(elements) > 4 && !slices.ContainsFunc(elements, func(e string) bool { return e != elements[0] }):
		s.Value = fmt.Sprintf("%s × %d", elements[0], len(elements))
	default:
		s.Value, s.Elements = strings.Join(elements, ", "), elements
	}
}

// Names returns the names that one value of a field has in its enumeration, or "".
func Names(values *packet.PacketStruct, f *describe.Field, h packet.Handle, index []int) string {
	if n, err := values.GetInt(h, index...); err == nil {
		return f.Enum.Format(uint64(n))
	}
	n, _ := values.GetUint(h, index...) // It cannot fail on an integer that was read.
	return f.Enum.Format(n)
}

// IsRaw reports whether a field of type t holds raw bytes.
func IsRaw(t types.DataType) bool { return t == types.DataStructBytes || t == types.DataStructItem }

// Text returns the value of a string, or of a list of chars without the zeros at its end.
func (r *Report) Text(s packet.Span) (string, bool) {
	switch f := s.Field; {
	case f.Type.IsString():
		text, _ := r.Values.GetString(s.Handle, s.Rows...)
		return text, true
	case f.Type == types.DataStructChar && f.Elements > 1:
		return strings.TrimRight(string(s.Bytes), "\x00"), true
	}
	return "", false
}

// elementIndex returns the index that a getter takes for one element of a span.
func elementIndex(s packet.Span, i int) []int {
	if i == 0 {
		return s.Rows
	}
	return append(slices.Clip(s.Rows), i)
}

func (r *Report) element(s packet.Span, i int) string {
	color := func(c types.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.Red, c.Green, c.Blue) }
	switch index := elementIndex(s, i); {
	case s.Type == types.DataStructColor:
		c, _ := r.Values.GetColor(s.Handle, index...)
		return color(c)
	case s.Type == types.DataStructEquipment:
		e, _ := r.Values.GetEquipment(s.Handle, index...)
		return fmt.Sprintf("%d %s %s", e.Model, color(e.Color), color(e.Highlight))
	case s.Type.IsFloat():
		x, _ := r.Values.GetFloat64(s.Handle, index...)
		return strconv.FormatFloat(x, 'g', -1, 8*s.Type.Width())
	}
	switch magnitude, negative := r.integer(s, i); {
	case s.Field.Type == types.DataStructBool:
		return strconv.FormatBool(magnitude != 0)
	case negative:
		return "-" + strconv.FormatUint(magnitude, 10)
	default:
		return strconv.FormatUint(magnitude, 10)
	}
}

// integer returns one element of an integer, a char or a bool.
func (r *Report) integer(s packet.Span, i int) (magnitude uint64, negative bool) {
	index := elementIndex(s, i)
	if n, err := r.Values.GetInt(s.Handle, index...); err == nil {
		return uint64(max(n, -n)), n < 0
	}
	magnitude, _ = r.Values.GetUint(s.Handle, index...)
	return magnitude, false
}

// Count returns phrases such as "1 byte" and "2 bytes".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
