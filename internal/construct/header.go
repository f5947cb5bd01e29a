package construct

import (
	"errors"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds the header of a frame. It is the one construct that is no Data element.

// The names of the two parts of a header that are no fields.
const (
	OpcodeLabel step.Label = "(opcode)"
	LengthLabel step.Label = "(length)"
)

// LengthRoles lists what the length in a header can count.
var LengthRoles = attr.Words[schema.Role]{{Name: "rest", Value: schema.RestBytes}, {Name: "frame", Value: schema.FrameBytes}, {Name: "body", Value: schema.BodyBytes}}

// Frame wraps the steps of a packet's fields in its header. For each part of that which is a
// field, parts holds the steps.
func Frame(f *schema.Framing, parts [][]step.Step, steps []step.Step) []step.Step {
	h := &f.Header
	for i, part := range slices.Backward(h.Parts) {
		switch {
		case part.IsHeaderField():
			steps = slices.Concat(parts[i], steps)
		case part.Role.IsLength():
			steps = []step.Step{&step.Block{Name: LengthLabel, Rule: LengthOf(h), Steps: steps, Last: true, Exact: h.Exact}}
		default:
			only := &step.Constant{Value: number.Uint(uint64(f.Opcodes[0])), Refuse: func(got number.Value) error {
				return fmt.Errorf("%w: the opcode is 0x%02X, not 0x%02X", buffer.ErrMalformed, uint32(got.Bits), f.Opcodes[0])
			}}
			steps = slices.Insert(steps, 0, Integer(part.Integer(), step.Numbers{Value: step.Value{Name: OpcodeLabel}, Count: 1, Only: only}))
		}
	}
	return steps
}

// HasFixedSize reports whether an element is one field or padding that always takes the same whole bytes.
func HasFixedSize(f *schema.Field) bool {
	isOne := !f.IsTransparent() && f.Type != types.DataStructSubstruct && f.Rows == nil && (f.Size == 1 || !f.Type.IsString())
	return isOne && IsCertain(f) && f.Bits == 0 && f.Announces == "" && f.Type2 == types.DataStructNone && !Alone(f).Size().Varies
}

// PartsSize returns the size of some parts of a header, or of other single fields.
func PartsSize(parts []schema.Field) (size step.Size) {
	for i := range parts {
		size = size.Then(Alone(&parts[i]).Size())
	}
	return size
}

// counted returns the parts that a length counts beyond the bytes after it, or with a sign of
// -1 those after it that it does not count.
func counted(h *schema.Header) (parts []schema.Field, sign int) {
	i := slices.IndexFunc(h.Parts, func(f schema.Field) bool { return f.Role.IsLength() })
	switch {
	case i < 0 || h.Parts[i].Role == schema.RestBytes:
		return nil, 0
	case h.Parts[i].Role == schema.FrameBytes:
		return h.Parts[:i+1], 1
	}
	return h.Parts[i+1:], -1
}

// CheckHeader says why frames cannot be found by a header, if they cannot.
func CheckHeader(h *schema.Header) error {
	var opcodes, lengths int
	for i := range h.Parts {
		switch f := &h.Parts[i]; {
		case f.Role == schema.Opcode && f.Type.Bits() > 32:
			return LineError{f.Line, errors.New("an opcode has at most 32 bits")}
		case f.Role == schema.Opcode:
			opcodes++
		case f.Role.IsLength():
			lengths++
		case !IsPlainInteger(f) && !HasFixedSize(f):
			return LineError{f.Line, errors.New("each Data in it must be a plain integer, or always take the same number of whole bytes")}
		}
		if opcodes > 1 || lengths > 1 {
			return LineError{h.Parts[i].Line, errors.New("a header has one Opcode, and at most one Length")}
		}
	}
	switch parts, _ := counted(h); {
	case opcodes == 0:
		return errors.New("a header needs an Opcode")
	case PartsSize(parts).Varies:
		return errors.New(`with a varint in the header, the length can only count what follows it: write a Header with <Length Counts="rest">`)
	}
	return nil
}

// FrameLength is the rule of the length in a header.
type FrameLength struct {
	Form buffer.Integer
	// Extra is by how much the length exceeds the number of bytes that follow it.
	Extra int
}

// LengthOf returns the rule of the length of a header that has one.
func LengthOf(h *schema.Header) FrameLength {
	parts, sign := counted(h)
	return FrameLength{h.Length().Integer(), sign * int(PartsSize(parts).LeastBytes())}
}

// Size implements [step.BlockRule].
func (h FrameLength) Size(content step.Size) step.Size {
	return lengthPrefix{buffer.Text{Prefix: buffer.PrefixOf(h.Form.Type)}}.Size(content)
}

// Reserve implements [step.BlockRule].
func (h FrameLength) Reserve() int { return h.Form.MinSize() }

// Count implements [step.Counted].
func (h FrameLength) Count() (number.Format, int, bool) {
	return number.FormatOf(h.Form.Type, h.Form.Order), h.Extra, isWord(h.Form.Type) && !h.Form.Type.IsSigned()
}

// Seal implements [step.BlockRule].
func (h FrameLength) Seal(dst []byte, at int) ([]byte, error) {
	dst, err := h.Form.PutLength(dst, at, len(dst)-at-h.Reserve()+h.Extra)
	if err != nil {
		return dst, fmt.Errorf("the length of the packet is %w of %d bytes", buffer.ErrLimit, number.FormatOf(h.Form.Type, 0).Max())
	}
	return dst, nil
}

// Stated reads the length at the front of src, which takes n bytes. With the error for a length
// that is too short for the header, it still returns both.
func (h FrameLength) Stated(src []byte) (length uint64, n int, err error) {
	length, n, err = h.Form.ConsumeLength(src)
	if err == nil && h.Extra > 0 && length < uint64(h.Extra) {
		err = fmt.Errorf("%w: a length of %d is shorter than the header", buffer.ErrMalformed, length)
	}
	return length, n, err
}

// Open implements [step.BlockRule].
func (h FrameLength) Open(src []byte, _ int) (step.Opened, error) {
	length, n, err := h.Stated(src)
	if have := len(src) - n + h.Extra; err == nil && (have < 0 || length > uint64(have)) {
		err = &buffer.ShortError{Need: length + uint64(max(-h.Extra, 0)), Have: len(src) - n + max(h.Extra, 0)}
	}
	if err != nil {
		return step.Opened{}, err
	}
	end := n + int(length) - h.Extra
	return step.Opened{Content: src[n:end], Size: end, Stated: length}, nil
}
