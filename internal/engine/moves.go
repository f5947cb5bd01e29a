package engine

// The inner loops of the encoder and the decoder. See memory.go for the invariants.
// One more holds here: before an op runs, its size has been checked against the room
// in the output or the bytes left in the input, so a move needs no check of its own.
// Moves go through byte arrays, which need no alignment.

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

func copy2(dst, src unsafe.Pointer) { *(*[2]byte)(dst) = *(*[2]byte)(src) }
func copy4(dst, src unsafe.Pointer) { *(*[4]byte)(dst) = *(*[4]byte)(src) }
func copy8(dst, src unsafe.Pointer) { *(*[8]byte)(dst) = *(*[8]byte)(src) }

func copy16(dst, src unsafe.Pointer) { *(*[16]byte)(dst) = *(*[16]byte)(src) }

func swap2(dst, src unsafe.Pointer) {
	binary.BigEndian.PutUint16((*[2]byte)(dst)[:], binary.LittleEndian.Uint16((*[2]byte)(src)[:]))
}

func swap4(dst, src unsafe.Pointer) {
	binary.BigEndian.PutUint32((*[4]byte)(dst)[:], binary.LittleEndian.Uint32((*[4]byte)(src)[:]))
}

func swap8(dst, src unsafe.Pointer) {
	binary.BigEndian.PutUint64((*[8]byte)(dst)[:], binary.LittleEndian.Uint64((*[8]byte)(src)[:]))
}

func byteAt(b []byte, i int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)
}

// run encodes one row. After a fault it sets e.err, and its result means nothing.
func (e *encoder) run(dst []byte, ops []op, s stack) []byte {
	f := s.top()
	for i := 0; i < len(ops); i++ {
		o := &ops[i]
		n, size := len(dst), int(o.size)
		if cap(dst)-n < size {
			dst = slices.Grow(dst, size)
		}
		dst = dst[:n+size]
		switch o.kind {
		case opCopy1:
			*(*byte)(byteAt(dst, n)) = *(*byte)(f.at(o.space, o.offset))
		case opCopy2:
			to, from := byteAt(dst, n), f.at(o.space, o.offset)
			copy2(to, from)
			copy2(unsafe.Add(to, size-2), unsafe.Add(from, size-2))
		case opCopy4:
			to, from := byteAt(dst, n), f.at(o.space, o.offset)
			copy4(to, from)
			copy4(unsafe.Add(to, size-4), unsafe.Add(from, size-4))
		case opCopy8:
			to, from := byteAt(dst, n), f.at(o.space, o.offset)
			copy8(to, from)
			copy8(unsafe.Add(to, size-8), unsafe.Add(from, size-8))
		case opCopy16:
			to, from := byteAt(dst, n), f.at(o.space, o.offset)
			copy16(to, from)
			copy16(unsafe.Add(to, size-16), unsafe.Add(from, size-16))
		case opCopy:
			copy(dst[n:], bytesAt(f.at(o.space, o.offset), size))
		case opSwap2:
			swap2(byteAt(dst, n), f.at(o.space, o.offset))
		case opSwap4:
			swap4(byteAt(dst, n), f.at(o.space, o.offset))
		case opSwap8:
			swap8(byteAt(dst, n), f.at(o.space, o.offset))
		case opSkip:
			clear(dst[n:])
		case opString8, opString16:
			text := *(*string)(f.at(o.space, o.offset))
			if len(text)>>(8*size&31) != 0 || len(dst)+len(text) > e.end {
				return e.other(dst[:n], o, s) // which says what is wrong
			}
			*(*byte)(byteAt(dst, n+size-1)) = byte(len(text) >> 8)
			*(*byte)(byteAt(dst, n)) = byte(len(text))
			dst = append(dst, text...)
		case opIf:
			if !e.holds(o.cond, s) {
				i += o.skip
				if o.remaining != nil {
					e.noteGap(o, n, s)
				}
			}
		case opJump:
			i += o.skip
		case opIfSwitched:
			if !f.switched(o.field) {
				i += o.skip
			}
		case opArray:
			if dst = e.array(dst, o, s); e.err != nil {
				return dst
			}
		default:
			if dst = e.other(dst[:n], o, s); e.err != nil {
				return dst
			}
		}
	}
	return dst
}

// run decodes one row from in[pos:] and returns the new position. After a fault it
// sets d.err.
func (d *decoder) run(in []byte, pos int, ops []op, s stack) int {
	f := s.top()
	for i := 0; i < len(ops); i++ {
		o := &ops[i]
		size := int(o.size)
		if size > len(in)-pos {
			return d.short(in, pos, o, s)
		}
		switch o.kind {
		case opCopy1:
			*(*byte)(f.at(o.space, o.offset)) = *(*byte)(byteAt(in, pos))
		case opCopy2:
			to, from := f.at(o.space, o.offset), byteAt(in, pos)
			copy2(to, from)
			copy2(unsafe.Add(to, size-2), unsafe.Add(from, size-2))
		case opCopy4:
			to, from := f.at(o.space, o.offset), byteAt(in, pos)
			copy4(to, from)
			copy4(unsafe.Add(to, size-4), unsafe.Add(from, size-4))
		case opCopy8:
			to, from := f.at(o.space, o.offset), byteAt(in, pos)
			copy8(to, from)
			copy8(unsafe.Add(to, size-8), unsafe.Add(from, size-8))
		case opCopy16:
			to, from := f.at(o.space, o.offset), byteAt(in, pos)
			copy16(to, from)
			copy16(unsafe.Add(to, size-16), unsafe.Add(from, size-16))
		case opCopy:
			copy(bytesAt(f.at(o.space, o.offset), size), in[pos:])
		case opSwap2:
			swap2(f.at(o.space, o.offset), byteAt(in, pos))
		case opSwap4:
			swap4(f.at(o.space, o.offset), byteAt(in, pos))
		case opSwap8:
			swap8(f.at(o.space, o.offset), byteAt(in, pos))
		case opSkip:
		case opString8, opString16:
			n := int(*(*byte)(byteAt(in, pos)))
			if size == 2 {
				n |= int(*(*byte)(byteAt(in, pos+1))) << 8
			}
			if n > len(in)-pos-size {
				return d.other(in, pos, o, s) // which says what is wrong
			}
			var text string
			if n > 0 {
				text = d.keep(in, pos+size, n)
			}
			*(*string)(f.at(o.space, o.offset)) = text
			pos += n
		case opIf:
			if d.left = len(in) - pos; !d.holds(o.cond, s) {
				i += o.skip
				f.reset(o.absent)
			}
		case opJump:
			i += o.skip
		case opArray:
			if pos = d.array(in, pos, o, s); d.err != nil {
				return pos
			}
		default:
			if pos = d.other(in, pos, o, s); d.err != nil {
				return pos
			}
			continue
		}
		pos += size
	}
	return pos
}

// moveColumns moves n rows whose ops are all moves, one op at a time: that pays for
// the choice of an op once and not in each row. The wire holds n rows of size bytes.
func moveColumns(wire []byte, size int, ops []op, rows *run, n int, toWire bool) {
	at := 0
	for i := range ops {
		o := &ops[i]
		width := int(o.size)
		if o.kind == opSkip {
			for row := 0; toWire && row < n; row++ {
				clear(wire[row*size+at:][:width])
			}
		} else {
			packed, spread := byteAt(wire, at), unsafe.Add(rows.base[o.space%spaces], o.offset)
			if stride := rows.stride[o.space%spaces]; toWire {
				moveColumn(o.kind, width, n, packed, uintptr(size), spread, stride)
			} else {
				moveColumn(o.kind, width, n, spread, stride, packed, uintptr(size))
			}
		}
		at += width
	}
}

func moveColumn(kind opKind, width, n int, dst unsafe.Pointer, dstStride uintptr, src unsafe.Pointer, srcStride uintptr) {
	var to, from uintptr
	switch {
	case kind == opCopy1:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			*(*byte)(unsafe.Add(dst, to)) = *(*byte)(unsafe.Add(src, from))
		}
	case kind == opSwap2:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			swap2(unsafe.Add(dst, to), unsafe.Add(src, from))
		}
	case kind == opSwap4:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			swap4(unsafe.Add(dst, to), unsafe.Add(src, from))
		}
	case kind == opSwap8:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			swap8(unsafe.Add(dst, to), unsafe.Add(src, from))
		}
	case dstStride == uintptr(width) && srcStride == dstStride:
		copy(bytesAt(dst, n*width), bytesAt(src, n*width))
	default:
		for ; n > 0; n, to, from = n-1, to+dstStride, from+srcStride {
			copy(bytesAt(unsafe.Add(dst, to), width), bytesAt(unsafe.Add(src, from), width))
		}
	}
}
