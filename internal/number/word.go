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
	signed, bigEndian bool
}

// Word returns the word of an integer format. A float counts as an unsigned integer of its bits.
func (f Format) Word() Word {
	return Word{f.Width, f.Kind == Signed, f.Order == buffer.BigEndian && f.Width > 1}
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

// By width, these hold the factor that moves a word to the top of 64 bits, and its sign bit. A
// shift by a variable would tie up a register in the interpreter's inner loop.
var (
	toTop   = [16]uint64{2: 1 << 48, 4: 1 << 32, 8: 1}
	signBit = [16]uint64{1: 1 << 7, 2: 1 << 15, 4: 1 << 31}
)

// Order turns what Load gave into the word's bits, or those into what Store takes.
func (w *Word) Order(v uint64) uint64 {
	if w.bigEndian {
		return bits.ReverseBytes64(v * toTop[w.Width%16])
	}
	return v
}

// Extend fills the upper bits of a signed integer.
func (w *Word) Extend(v uint64) uint64 {
	if w.signed {
		return (v ^ signBit[w.Width%16]) - signBit[w.Width%16]
	}
	return v
}

// ExtendByte is Extend for an integer that stands in one byte.
func (w *Word) ExtendByte(b byte) uint64 {
	if w.signed {
		return uint64(int8(b))
	}
	return uint64(b)
}
