package construct

import (
	"encoding/binary"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds the integers that take one byte for each seven bits.

func varint() Construct {
	c := fixedNumber()
	c.lower = func(s *Site) step.Step { return &step.Integer{Numbers: s.numbers(), Rule: varintRule(s.Type)} }
	c.check = func(f *schema.Field) error {
		if f.Bits > 0 {
			return fmt.Errorf("%v cannot be a field of %d Bits", f.Type, f.Bits)
		}
		return checkNumber(f)
	}
	return c
}

type varintRule types.DataType

func (r varintRule) isZigzag() bool { return types.DataType(r) >= types.DataStructZigzag }

func (varintRule) Size() step.Size { return step.AtLeast(1) }

func (r varintRule) Append(dst []byte, v number.Value) []byte {
	bits := v.Bits
	if r.isZigzag() {
		bits = bits<<1 ^ uint64(int64(bits)>>63)
	}
	return binary.AppendUvarint(dst, bits&number.UintOf(types.DataType(r).Width(), 0).Max())
}

func (r varintRule) Consume(src []byte) (number.Value, int, error) {
	t := types.DataType(r)
	most := (8*t.Width() + 6) / 7
	bits, n := binary.Uvarint(src[:min(len(src), most)])
	switch {
	case n == 0 && len(src) < most:
		return number.Value{}, 0, &buffer.ShortError{Need: uint64(len(src) + 1), Have: len(src)}
	case n <= 0 || bits > number.UintOf(t.Width(), 0).Max():
		return number.Value{}, 0, fmt.Errorf("%w: the %v is longer than %d bits", buffer.ErrMalformed, t, 8*t.Width())
	case r.isZigzag():
		bits = bits>>1 ^ -(bits & 1)
	}
	return number.FormatOf(t, 0).Value(bits), n, nil
}
