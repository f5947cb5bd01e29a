package number

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

// The fast paths of the interpreter and of the setters move integers with the functions of
// this file, which inline and check no bounds. They go through byte arrays, which need no
// alignment. Invariant: the caller has checked that Width bytes are there.

// Word is the width, sign and byte order of an integer, in the terms that are quickest to apply.
type Word struct {
	Width uint8
	// reversed is the width of a big-endian word, and otherwise 0.
	reversed uint8
	// sign is the sign bit of a signed word of under 64 bits, and otherwise 0.
	sign uint32
}

// Word returns the word of an integer format. A float counts as an unsigned integer of its bits.
func (f Format) Word() Word {
	w := Word{Width: f.Width}
	if f.Order == buffer.BigEndian && f.Width > 1 {
		w.reversed = f.Width
	}
	if f.Kind == Signed {
		w.sign = 1 << (8*f.Width - 1)
	}
	return w
}

// Load returns the bytes at p as a little-endian integer.
func (w *Word) Load(p unsafe.Pointer) uint64 {
	switch w.Width {
	case 1:
		return uint64(*(*byte)(p))
	case 2:
		return uint64(binary.LittleEndian.Uint16((*[2]byte)(p)[:]))
	case 4:
		return uint64(binary.LittleEndian.Uint32((*[4]byte)(p)[:]))
	}
	return binary.LittleEndian.Uint64((*[8]byte)(p)[:])
}

// Store writes the low bytes of v to p in little-endian order.
func (w *Word) Store(p unsafe.Pointer, v uint64) {
	switch w.Width {
	case 1:
		*(*byte)(p) = byte(v)
	case 2:
		binary.LittleEndian.PutUint16((*[2]byte)(p)[:], uint16(v))
	case 4:
		binary.LittleEndian.PutUint32((*[4]byte)(p)[:], uint32(v))
	default:
		binary.LittleEndian.PutUint64((*[8]byte)(p)[:], v)
	}
}

// Order turns what Load gave into the word's bits, or those into what Store takes.
func (w *Word) Order(v uint64) uint64 {
	if w.reversed != 0 {
		v = bits.ReverseBytes64(v) >> (-8 * int(w.reversed) & 63)
	}
	return v
}

// Extend fills the upper bits of a signed integer.
func (w *Word) Extend(v uint64) uint64 { return (v ^ uint64(w.sign)) - uint64(w.sign) }
