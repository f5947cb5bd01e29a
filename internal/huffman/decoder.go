package huffman

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// ErrCorrupt matches the error for bits that start no code of an incomplete table.
var ErrCorrupt = errors.New("corrupt compressed data")

// Decoder decompresses one stream, which may arrive in pieces of any size.
type Decoder struct {
	code *Code
	bits uint64 // the high n bits are read but not yet decoded
	n    uint
	read int64
	err  error
}

// NewDecoder returns a decoder at the start of a stream.
func (c *Code) NewDecoder() Decoder { return Decoder{code: c} }

// Pending reports whether the input so far ends inside a code.
func (d *Decoder) Pending() bool { return d.n > 0 }

// Append appends to dst the bytes that src completes, at most eight for each byte of src.
// It may write to the spare capacity of dst beyond the result, which therefore must not hold src.
//
// On an error it still appends the bytes before the fault. Every later call gives the same error.
func (d *Decoder) Append(dst, src []byte) ([]byte, error) {
	if d.err != nil {
		return dst, d.err
	}
	d.read += int64(len(src))
	steps, shift := d.code.steps, (64-d.code.width)&63
	for {
		dst, src = d.appendRuns(dst, src)
		for d.n < MaxBits && len(src) > 0 {
			d.bits |= uint64(src[0]) << ((56 - d.n) & 63)
			d.n, src = d.n+8, src[1:]
		}
		s := steps[d.bits>>shift]
		used := uint(s.length)
		switch {
		case used > d.n:
			return dst, nil
		case s.symbol == Flush:
			used += (d.n - used) % 8
		case s.symbol == noSymbol:
			offset := d.read - int64(len(src)) - int64(d.n+7)/8
			d.err = fmt.Errorf("%w: no code starts with the bits %0*b at byte %d", ErrCorrupt, used, d.bits>>(64-used), offset)
			return dst, d.err
		default:
			dst = append(dst, byte(s.symbol))
		}
		d.bits, d.n = d.bits<<(used&63), d.n-used
	}
}

// appendRuns is the fast path, which decodes several bytes with each look-up. It stops before
// a flush or an invalid code, and near the end of src or of the capacity of dst.
func (d *Decoder) appendRuns(dst, src []byte) (longer, rest []byte) {
	const (
		lookups = 56 / MaxBits // how many look-ups one refill of bits can serve
		room    = (lookups-1)*maxRun + 8
	)
	runs, shift := d.code.runs, (64-d.code.width)&63
	bits, n := d.bits, d.n
	out, end := dst[:cap(dst)], len(dst)
	for len(out)-end >= room {
		if len(src) >= 8 {
			// This loads more bits than n counts. The extra ones are the next bits of the input,
			// so it does no harm that a later refill sets them again.
			bits |= binary.BigEndian.Uint64(src) >> (n & 63)
			src, n = src[(63-n)/8&7:], n|56
		}
		for ; n < lookups*MaxBits && len(src) > 0; n, src = n+8, src[1:] {
			bits |= uint64(src[0]) << ((56 - n) & 63)
		}
		for range lookups {
			r := runs[bits>>shift]
			if r == 0 || r.length() > n {
				d.bits, d.n = bits, n
				return out[:end], src
			}
			binary.LittleEndian.PutUint64(out[end:], r.bytes())
			end, bits, n = end+r.count(), bits<<r.length(), n-r.length()
		}
	}
	d.bits, d.n = bits, n
	return out[:end], src
}
