package interp

import (
	"cmp"
	"unsafe"
)

// The moves that the general code makes. See memory.go for the invariants.

// copyLong runs an opCopyLong on the bytes of its run.
func (o *op) copyLong(c *cursor, wire []byte) {
	memory := cmp.Or(dataOf(o.template), c.find(o.address))
	for _, p := range o.pieces {
		to, from := o.ends(unsafe.Add(memory, p.memory), dataOf(wire[p.wire:]))
		copy(bytesAt(to, int(p.size)), bytesAt(from, int(p.size)))
	}
}

// runColumns runs flat rows one piece at a time, which pays for choosing each move once and
// not in every row. The cursor is at the first row, and the wire holds exactly all of them.
func (r *rowCode) runColumns(c *cursor, wire []byte) {
	n, pos := len(wire)/r.flat, 0
	for o := r.first; o != r.last; o = o.next {
		for row := 0; o.template != nil && row < n; row++ {
			copy(wire[row*r.flat+pos:], o.template)
		}
		for _, p := range o.pieces {
			to, from := o.ends(unsafe.Add(c.find(o.address), p.memory), dataOf(wire[pos+int(p.wire):]))
			toStride, fromStride := uintptr(r.flat), r.stride[o.space()]
			if o.decoding {
				toStride, fromStride = fromStride, toStride
			}
			p.moveColumn(to, from, toStride, fromStride, n)
		}
		pos += o.size
	}
}

// moveColumn moves a piece in each of n rows.
func (p piece) moveColumn(to, from unsafe.Pointer, toStride, fromStride uintptr, n int) {
	// The compiler inlines each into every case, and the move into it.
	each := func(move func(to, from unsafe.Pointer)) {
		for i, j := uintptr(0), uintptr(0); n > 0; i, j, n = i+toStride, j+fromStride, n-1 {
			move(unsafe.Add(to, i), unsafe.Add(from, j))
		}
	}
	switch size := int(p.size); {
	case p.reversed && size == 2:
		each(swap2)
	case p.reversed && size == 4:
		each(swap4)
	case p.reversed:
		each(swap8)
	case toStride == uintptr(size) && fromStride == toStride:
		copy(bytesAt(to, n*size), bytesAt(from, n*size))
	case size == 1:
		each(func(to, from unsafe.Pointer) { move[byte](to, from) })
	default:
		each(func(to, from unsafe.Pointer) { copy(bytesAt(to, size), bytesAt(from, size)) })
	}
}
