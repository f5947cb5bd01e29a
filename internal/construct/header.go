package construct

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds the header of a frame. It is the one construct that is no Data element.

// The names of the two parts of a header.
const (
	OpcodeLabel step.Label = "(opcode)"
	LengthLabel step.Label = "(length)"
)

// Frame wraps the steps of a packet's fields in its header, if it has one.
func Frame(f *schema.Framing, fields []step.Step) []step.Step {
	h := f.Header
	if !f.HasOpcode() {
		return fields
	}
	only := &step.Constant{Value: number.Uint(uint64(f.Opcode)), Refuse: func(got number.Value) error {
		return fmt.Errorf("%w: the opcode is 0x%02X, not 0x%02X", buffer.ErrMalformed, got.Bits, f.Opcode)
	}}
	opcode := &step.Move{Numbers: step.Numbers{Value: step.Value{Name: OpcodeLabel}, Wire: h.OpcodeFormat(), Count: 1, Only: only}}
	if h.LengthWidth == 0 {
		return append([]step.Step{opcode}, fields...)
	}
	return []step.Step{opcode, &step.Block{Name: LengthLabel, Rule: FrameLength(h), Steps: fields, Last: true}}
}

// FrameLength is the rule of the length that follows an opcode. It counts the whole frame.
type FrameLength schema.Header

// Size implements [step.BlockRule].
func (h FrameLength) Size(content step.Size) step.Size {
	return lengthPrefix{buffer.Text{Prefix: uint8(h.LengthWidth)}}.Size(content)
}

// Reserve implements [step.BlockRule].
func (h FrameLength) Reserve() int { return h.LengthWidth }

// Seal implements [step.BlockRule].
func (h FrameLength) Seal(dst []byte, at int) ([]byte, error) {
	if h.Order.PutLength(dst[at:at+h.LengthWidth], len(dst)-at+h.OpcodeWidth) != nil {
		return dst, fmt.Errorf("the length of the packet is %w of %d bytes", buffer.ErrLimit, number.UintOf(h.LengthWidth, 0).Max())
	}
	return dst, nil
}

// Stated reads the length at the front of src. It also returns one that is too short for a frame.
func (h FrameLength) Stated(src []byte) (uint64, error) {
	length, err := h.Order.ConsumeUint(src, h.LengthWidth)
	if err == nil && length < uint64(h.OpcodeWidth+h.LengthWidth) {
		err = fmt.Errorf("%w: a length of %d is shorter than the header", buffer.ErrMalformed, length)
	}
	return length, err
}

// Open implements [step.BlockRule].
func (h FrameLength) Open(src []byte, _ int) (step.Opened, error) {
	length, err := h.Stated(src)
	if have := h.OpcodeWidth + len(src); err == nil && length > uint64(have) {
		err = &buffer.ShortError{Need: length, Have: have}
	}
	if err != nil {
		return step.Opened{}, err
	}
	end := int(length) - h.OpcodeWidth
	return step.Opened{Content: src[h.LengthWidth:end], Size: end, Stated: length}, nil
}
