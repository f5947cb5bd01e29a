package wow

import (
	"math/bits"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

// PackedGUID is the codec for the id of an object, less its zero bytes. A mask comes first, whose
// bit i says that byte i of the value follows. Byte 0 is the lowest.
type PackedGUID struct{}

// Append writes the mask and the bytes that are not zero.
func (PackedGUID) Append(dst []byte, guid uint64) ([]byte, error) {
	mask := len(dst)
	dst = append(dst, 0)
	for i := range 8 {
		if b := byte(guid >> (8 * i)); b != 0 {
			dst[mask] |= 1 << i
			dst = append(dst, b)
		}
	}
	return dst, nil
}

// Consume reads a mask and the bytes that it announces.
func (PackedGUID) Consume(src []byte) (guid uint64, n int, err error) {
	n = 1
	if len(src) > 0 {
		n += bits.OnesCount8(src[0])
	}
	if len(src) < n {
		return 0, 0, &buffer.ShortError{Need: uint64(n), Have: len(src)}
	}
	mask := src[0]
	for _, b := range src[1:n] {
		guid |= uint64(b) << (8 * bits.TrailingZeros8(mask))
		mask &= mask - 1
	}
	return guid, n, nil
}
