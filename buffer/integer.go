package buffer

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// Integer is the wire form of an integer of any type, also of a varint. Its methods carry a
// value in 64 bits, where a negative one is in two's complement.
//
// If Type is no integer type, nothing is appended, and reading fails with [ErrRange].
type Integer struct {
	Type  types.DataType
	Order ByteOrder // A varint has none.
}

// MinSize returns the fewest bytes that the integer takes. Only a varint can take more.
func (i Integer) MinSize() int {
	switch {
	case i.Type.IsVarint():
		return 1
	case i.Type.IsInteger():
		return i.Type.Bits() / 8
	}
	return 0
}

func (i Integer) isZigzag() bool {
	return i.Type == types.DataStructZigzag || i.Type == types.DataStructZigzagLong
}

// isPlainVarint reports whether the integer is a varint that writes a value below 0x80 as that byte.
func (i Integer) isPlainVarint() bool { return i.Type.IsVarint() && !i.isZigzag() }

// spareBits returns how many of 64 bits the type leaves unused.
func (i Integer) spareBits() int { return 64 - i.Type.Bits() }

// Append appends as many of the low bits of v as the type has. A varint takes the fewest bytes.
func (i Integer) Append(dst []byte, v uint64) []byte {
	switch size := i.MinSize(); {
	case !i.Type.IsInteger():
		return dst
	case i.Type.IsVarint():
		if i.isZigzag() {
			v = v<<1 ^ uint64(int64(v<<i.spareBits())>>63)
		}
		return binary.AppendUvarint(dst, v<<i.spareBits()>>i.spareBits())
	case size != 3:
		return i.Order.AppendUint(dst, v, size)
	case i.Order == BigEndian:
		return append(dst, byte(v>>16), byte(v>>8), byte(v))
	}
	return append(dst, byte(v), byte(v>>8), byte(v>>16))
}

// Consume reads an integer. A varint may be longer than it needs to be, but one with more
// bytes or bits than its type allows gives [ErrMalformed].
func (i Integer) Consume(src []byte) (v uint64, n int, err error) {
	if i.isPlainVarint() && len(src) > 0 && src[0] < 0x80 {
		return uint64(src[0]), 1, nil
	}
	n = i.MinSize()
	switch {
	case !i.Type.IsInteger():
		return 0, 0, fmt.Errorf("%w: %v is no integer type", ErrRange, i.Type)
	case i.Type.IsVarint():
		v, n, err = i.consumeVarint(src)
	case n > len(src):
		return 0, 0, short(n, src)
	case n != 3:
		v = i.Order.Uint(src[:n])
	case i.Order == BigEndian:
		v = uint64(src[0])<<16 | uint64(src[1])<<8 | uint64(src[2])
	default:
		v = uint64(src[2])<<16 | uint64(src[1])<<8 | uint64(src[0])
	}
	if i.Type.IsSigned() {
		v = uint64(int64(v<<i.spareBits()) >> i.spareBits())
	}
	return v, n, err
}

func (i Integer) consumeVarint(src []byte) (uint64, int, error) {
	most := (i.Type.Bits() + 6) / 7
	v, n := binary.Uvarint(src[:min(len(src), most)])
	switch {
	case n == 0 && len(src) < most:
		return 0, 0, short(len(src)+1, src)
	case n <= 0 || bits.Len64(v) > i.Type.Bits():
		return 0, 0, fmt.Errorf("%w: the %v is too long for %d bits", ErrMalformed, i.Type, i.Type.Bits())
	case i.isZigzag():
		v = v>>1 ^ -(v & 1)
	}
	return v, n, nil
}

// max returns the greatest value of the type.
func (i Integer) max() uint64 {
	if i.Type.IsSigned() {
		return math.MaxInt64 >> i.spareBits()
	}
	return math.MaxUint64 >> i.spareBits()
}

func (i Integer) checkLength(n int) error {
	switch {
	case n < 0:
		return negativeLength(int64(n))
	case uint64(n) > i.max():
		return fmt.Errorf("%w: a length of %d is above the limit of %d that its prefix can count", ErrRange, n, i.max())
	}
	return nil
}

func negativeLength(n int64) error { return fmt.Errorf("%w: a length of %d is negative", ErrRange, n) }

// PutLength writes the length n, which must fit, over the [Integer.MinSize] bytes that were
// left free for it at dst[at]. If a varint needs more, the rest of dst moves back.
func (i Integer) PutLength(dst []byte, at, n int) ([]byte, error) {
	if i.isPlainVarint() && uint(n) < 0x80 && uint(at) < uint(len(dst)) {
		dst[at] = byte(n)
		return dst, nil
	}
	room := i.MinSize()
	if !i.Type.IsInteger() || at < 0 || at > len(dst)-room {
		return dst, fmt.Errorf("%w: no length of type %v stands at byte %d of %d", ErrRange, i.Type, at, len(dst))
	}
	if err := i.checkLength(n); err != nil {
		return dst, err
	}
	var b [binary.MaxVarintLen64]byte
	length := i.Append(b[:0], uint64(n))
	if len(length) > room {
		dst = AppendZeros(dst, len(length)-room)
		copy(dst[at+len(length):], dst[at+room:])
	}
	copy(dst[at:], length)
	return dst, nil
}

// ConsumeLength is [Integer.Consume] for a length or a count. A negative one gives [ErrRange].
func (i Integer) ConsumeLength(src []byte) (length uint64, n int, err error) {
	length, n, err = i.Consume(src)
	if length > i.max() {
		return 0, 0, negativeLength(int64(length))
	}
	return length, n, err
}

// unsigned returns the unsigned type of a width in bytes, or DataStructNone.
func unsigned(width int) types.DataType {
	if !isWidth(width) {
		return types.DataStructNone
	}
	return types.DataStructInt8 + types.DataType(bits.TrailingZeros(uint(width)))
}
