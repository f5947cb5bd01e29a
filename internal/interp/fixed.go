package interp

import (
	"math"
	"unsafe"
)

// Fixed is the fast path for a packet that is one run of moves, which reading may precede with
// a check of the opcode. Such a packet needs no stack, and neither an encoder nor a decoder.
type Fixed struct {
	// Size is that of the packet. If the program is not of this kind, no input reaches it.
	Size   int
	run    *op
	start  int // 1 if there is an opcode
	opcode byte
}

func fixedOf(o *op, limit int) Fixed {
	f := Fixed{run: o}
	if o.code == opExpect {
		f = Fixed{run: o.next, start: 1, opcode: o.marker}
	}
	if !f.run.isMove() || f.run.next.code != opEnd || f.run.size > limit {
		return Fixed{Size: math.MaxInt}
	}
	f.Size = f.start + f.run.size
	return f
}

// Takes reports whether the fast path applies to some input, or to some room for output.
func (f *Fixed) Takes(data []byte) bool {
	return len(data) >= f.Size && (f.start == 0 || data[0] == f.opcode)
}

// Move moves a packet between bytes that the fast path takes and its root, which is a Go
// struct or the [Rows.Image] of an instance.
func (f *Fixed) Move(wire []byte, root unsafe.Pointer) {
	runInline(f.run, &cursor{base: bases{root, root}}, dataOf(wire), f.start, f.Size, nil)
}

// Image points at the image of the first row.
func (r *Rows) Image() unsafe.Pointer { return dataOf(r.Data) }
