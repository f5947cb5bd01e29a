package buffer

import (
	"fmt"
	"math"
)

// maxBits is the width of the widest bit field.
const maxBits = 64

// AppendBits appends the low width bits of v, most significant first. The argument spare
// says how many bits of the last byte of dst are still unused, and those are filled first.
// It also returns how many bits are unused afterwards.
//
// It changes nothing if width is not from 0 to 64, or if dst cannot have that many spare bits.
func AppendBits(dst []byte, spare int, v uint64, width int) ([]byte, int) {
	if width > maxBits || uint(spare) > uint(8*min(len(dst), 1)) {
		return dst, spare
	}
	for width > 0 {
		if spare == 0 {
			dst, spare = append(dst, 0), 8
		}
		n := min(spare, width)
		width, spare = width-n, spare-n
		dst[len(dst)-1] |= byte(v>>width) & byte(1<<n-1) << spare
	}
	return dst, spare
}

// ConsumeBits reads width bits, most significant first, after skipping the first
// skip bits of src. It returns how many bytes it touched, and how many bits of the
// last one are spare. A negative skip, or a width that is not from 0 to 64, gives [ErrRange].
func ConsumeBits(src []byte, skip, width int) (v uint64, n, spare int, err error) {
	if uint(width) > maxBits || uint(skip) > math.MaxInt-2*maxBits {
		return 0, 0, 0, fmt.Errorf("%w: no bit field has %d bits and starts at bit %d", ErrRange, width, skip)
	}
	end := skip + width
	n = (end + 7) / 8
	if n > len(src) {
		return 0, 0, 0, short(n, src)
	}
	for at := skip; at < end; {
		left := 8 - at%8
		take := min(left, end-at)
		v = v<<take | uint64(src[at/8]>>(left-take))&(1<<take-1)
		at += take
	}
	return v, n, 8*n - end, nil
}
