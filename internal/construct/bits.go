package construct

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds bit fields, and the align element that ends a run of them.

// The attributes that make an integer a bit field, and say which end of a byte is filled first.
var (
	Bits     = attr.NewOfData("Bits", "it needs an integer or a bool")
	BitOrder = attr.NewOfData("BitOrder", "it needs Bits, or content that has them")
)

func readBits(r attr.Reader, f *schema.Field) {
	n, _ := r.Integer(Bits, 1, 64)
	f.Bits = uint8(n)
}

func readBitOrder(r attr.Reader, f *schema.Field) {
	if f.Bits > 0 || f.IsTransparent() || f.Type == types.DataStructArray {
		f.LowBitFirst = attr.OneOf(r, BitOrder, attr.BitOrders, f.LowBitFirst)
	}
}

func checkBits(f *schema.Field) error {
	switch _, isOversized := f.Oversized(f.Type); {
	case f.Bits == 0:
	case !f.Type.IsInteger() && f.Type != types.DataStructBool || f.Type.IsVarint() || int(f.Bits) > f.Type.Bits():
		return fmt.Errorf("%v cannot be a field of %d Bits", f.Type, f.Bits)
	case isOversized || f.Type2 != types.DataStructNone:
		return errors.New("a field with Bits cannot be oversized or have a Type2")
	}
	return nil
}

func lowerBits(s *Site) step.Step {
	n := s.numbers()
	n.Wire = s.Def.Format()
	if s.Def.LowBitFirst {
		return &step.Bits{Numbers: n, Rule: lowBitFirst(s.Def.Bits)}
	}
	return &step.Bits{Numbers: n, Rule: highBitFirst(s.Def.Bits)}
}

// highBitFirst is the rule of a bit field of this width.
type highBitFirst int

func (highBitFirst) LowFirst() bool { return false }

func (width highBitFirst) Append(dst []byte, spare int, bits uint64) ([]byte, int) {
	return buffer.AppendBits(dst, spare, bits, int(width))
}

func (width highBitFirst) Consume(src []byte, skip int) (bits uint64, n, spare int, err error) {
	return buffer.ConsumeBits(src, skip, int(width))
}

// lowBitFirst is the rule of a bit field that starts at the lowest free bit of a byte, with its own lowest.
type lowBitFirst int

func (lowBitFirst) LowFirst() bool { return true }

func (width lowBitFirst) Append(dst []byte, spare int, bits uint64) ([]byte, int) {
	for left := int(width); left > 0; {
		if spare == 0 {
			dst, spare = append(dst, 0), 8
		}
		n := min(spare, left)
		dst[len(dst)-1] |= byte(bits) & byte(1<<n-1) << (8 - spare)
		bits, left, spare = bits>>n, left-n, spare-n
	}
	return dst, spare
}

func (width lowBitFirst) Consume(src []byte, skip int) (bits uint64, n, spare int, err error) {
	end := skip + int(width)
	n = (end + 7) / 8
	if n > len(src) {
		return 0, 0, 0, &buffer.ShortError{Need: uint64(n), Have: len(src)}
	}
	for at := skip; at < end; {
		take := min(8-at%8, end-at)
		bits |= uint64(src[at/8]>>(at%8)) & (1<<take - 1) << (at - skip)
		at += take
	}
	return bits, n, 8*n - end, nil
}

func align() Construct {
	return Construct{read: readSize, lower: func(s *Site) step.Step { return &step.Bits{Numbers: step.Numbers{Value: s.Value}} }}
}
