package interp

import "unsafe"

// The moves that the general code makes. See memory.go for the invariants.

// copyLong runs an opCopyLong. The wire has room for its size.
func (o *op) copyLong(c *cursor, wire []byte) {
	copy(wire, o.template)
	for _, p := range o.pieces {
		to, from := o.ends(c.at(o.space, uintptr(p.memory)), dataOf(wire[p.wire:]))
		copy(bytesAt(to, int(p.size)), bytesAt(from, int(p.size)))
	}
}

// runColumns runs flat rows one piece at a time, which pays for choosing each move once and
// not in every row. The cursor is at the first row, and the wire holds exactly all of them.
func (r *rowCode) runColumns(c *cursor, wire []byte) {
	n, pos := len(wire)/r.flat, 0
	for i := 1; i < len(r.ops)-1; i++ {
		o := &r.ops[i]
		for row := 0; o.template != nil && row < n; row++ {
			copy(wire[row*r.flat+pos:], o.template)
		}
		for _, p := range o.pieces {
			to, from := o.ends(c.at(o.space, uintptr(p.memory)), dataOf(wire[pos+int(p.wire):]))
			toStride, fromStride := uintptr(r.flat), r.stride[o.space%spaces]
			if o.decoding {
				toStride, fromStride = fromStride, toStride
			}
			p.moveColumn(to, from, toStride, fromStride, n)
		}
		pos += int(o.advance)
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
