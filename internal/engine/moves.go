package engine

// The moves between the wire and memory. See memory.go for the invariants. They go
// through byte arrays, which need no alignment.

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

func copy1(dst, src unsafe.Pointer)  { *(*byte)(dst) = *(*byte)(src) }
func copy2(dst, src unsafe.Pointer)  { *(*[2]byte)(dst) = *(*[2]byte)(src) }
func copy4(dst, src unsafe.Pointer)  { *(*[4]byte)(dst) = *(*[4]byte)(src) }
func copy8(dst, src unsafe.Pointer)  { *(*[8]byte)(dst) = *(*[8]byte)(src) }
func copy16(dst, src unsafe.Pointer) { *(*[16]byte)(dst) = *(*[16]byte)(src) }

// copyTiny copies 1 to 3 bytes, copyShort 4 to 16, and copyLong 16 or more.

func copyTiny(dst, src unsafe.Pointer, n int) {
	*(*byte)(dst) = *(*byte)(src)
	*(*byte)(unsafe.Add(dst, n>>1)) = *(*byte)(unsafe.Add(src, n>>1))
	*(*byte)(unsafe.Add(dst, n-1)) = *(*byte)(unsafe.Add(src, n-1))
}

func copyShort(dst, src unsafe.Pointer, n int) {
	if n >= 8 {
		*(*[8]byte)(dst) = *(*[8]byte)(src)
		*(*[8]byte)(unsafe.Add(dst, n-8)) = *(*[8]byte)(unsafe.Add(src, n-8))
	} else {
		*(*[4]byte)(dst) = *(*[4]byte)(src)
		*(*[4]byte)(unsafe.Add(dst, n-4)) = *(*[4]byte)(unsafe.Add(src, n-4))
	}
}

func copyLong(dst, src unsafe.Pointer, n int) {
	for i := 0; i < n-16; i += 16 {
		*(*[16]byte)(unsafe.Add(dst, i)) = *(*[16]byte)(unsafe.Add(src, i))
	}
	*(*[16]byte)(unsafe.Add(dst, n-16)) = *(*[16]byte)(unsafe.Add(src, n-16))
}

func swap2(dst, src unsafe.Pointer) { store2(dst, bits.ReverseBytes16(load2(src))) }
func swap4(dst, src unsafe.Pointer) { store4(dst, bits.ReverseBytes32(load4(src))) }
func swap8(dst, src unsafe.Pointer) { store8(dst, bits.ReverseBytes64(load8(src))) }

// The loads and stores are little-endian on every target.

func load2(p unsafe.Pointer) uint16 { return binary.LittleEndian.Uint16((*[2]byte)(p)[:]) }
func load4(p unsafe.Pointer) uint32 { return binary.LittleEndian.Uint32((*[4]byte)(p)[:]) }
func load8(p unsafe.Pointer) uint64 { return binary.LittleEndian.Uint64((*[8]byte)(p)[:]) }

func store2(p unsafe.Pointer, v uint16) { binary.LittleEndian.PutUint16((*[2]byte)(p)[:], v) }
func store4(p unsafe.Pointer, v uint32) { binary.LittleEndian.PutUint32((*[4]byte)(p)[:], v) }
func store8(p unsafe.Pointer, v uint64) { binary.LittleEndian.PutUint64((*[8]byte)(p)[:], v) }

func load(p unsafe.Pointer, width uint8) uint64 {
	switch width {
	case 1:
		return uint64(*(*byte)(p))
	case 2:
		return uint64(binary.LittleEndian.Uint16((*[2]byte)(p)[:]))
	case 4:
		return uint64(binary.LittleEndian.Uint32((*[4]byte)(p)[:]))
	}
	return binary.LittleEndian.Uint64((*[8]byte)(p)[:])
}

func store(p unsafe.Pointer, width uint8, v uint64) {
	switch width {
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

// ordered turns what load gave into the form's value, or a value into what store takes.
func (f *intForm) ordered(v uint64) uint64 {
	if f.bigEndian {
		return bits.ReverseBytes64(v) >> (f.spare & 63)
	}
	return v
}

// extended fills the upper bits of a signed value.
func (f *intForm) extended(v uint64) uint64 {
	if f.signed {
		return uint64(int64(v<<(f.spare&63)) >> (f.spare & 63))
	}
	return v
}

func dataOf(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }

// move runs one move. The wire has exactly its size.
func (o *op) move(wire []byte, f *frame, toWire bool) {
	rows := run{base: f.base}
	o.moveColumn(wire, 0, &rows, 1, toWire)
}

// moveColumns moves n rows whose ops are all moves, one op at a time: that pays for
// the choice of an op once and not in each row. The wire holds n rows of size bytes.
func moveColumns(wire []byte, size int, ops []op, rows *run, n int, toWire bool) {
	for i := range ops[:len(ops)-1] {
		if o := &ops[i]; o.kind == opBatch {
			moveColumns(wire, size, o.parts, rows, n, toWire)
		} else {
			o.moveColumn(wire, size, rows, n, toWire)
		}
		wire = wire[ops[i].size:]
	}
}

func (o *op) moveColumn(wire []byte, wireStride int, rows *run, n int, toWire bool) {
	width := int(o.size)
	if o.kind == opSkip {
		for row := 0; toWire && row < n; row++ {
			clear(wire[row*wireStride:][:width])
		}
		return
	}
	_ = wire[(n-1)*wireStride+width-1]
	dst, dstStride := dataOf(wire), uintptr(wireStride)
	src, srcStride := unsafe.Add(rows.base[o.space%spaces], o.offset), rows.stride[o.space%spaces]
	if !toWire {
		dst, dstStride, src, srcStride = src, srcStride, dst, dstStride
	}
	var to, from uintptr
	switch {
	case o.quick == quickSwap2:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			swap2(unsafe.Add(dst, to), unsafe.Add(src, from))
		}
	case o.quick == quickSwap4:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			swap4(unsafe.Add(dst, to), unsafe.Add(src, from))
		}
	case o.quick == quickSwap8:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			swap8(unsafe.Add(dst, to), unsafe.Add(src, from))
		}
	case dstStride == uintptr(width) && srcStride == dstStride:
		copy(bytesAt(dst, n*width), bytesAt(src, n*width))
	case width == 1:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			copy1(unsafe.Add(dst, to), unsafe.Add(src, from))
		}
	default:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			copy(bytesAt(unsafe.Add(dst, to), width), bytesAt(unsafe.Add(src, from), width))
		}
	}
}
