package engine

// The fields of a Go struct seldom lie as they do on the wire, so a run of them is
// many small moves, and choosing each op costs more than running it. A batch does such
// a run as one op: the moves are sorted by width and done in plain loops.

import "slices"

// batch is the plan of an opBatch.
type batch struct {
	copy16, copy8, copy4, copy2, copy1 []transfer
	swap8, swap4, swap2                []transfer
	// These spare a short run the look at lists that are empty.
	wide, swaps bool
	// template, if not nil, is written first. It holds the bytes that are the same in
	// every packet: padding, and the fields that the Go type leaves out.
	template []byte
	// fixed lists where 16 bytes of the template are needed, if it is that long.
	fixed []uint32
}

// transfer pairs an offset in the run with one in the Go row.
type transfer struct{ wire, memory uint32 }

// batchable reports whether o is a move that needs no memory but the Go row.
func (a *assembler) batchable(o *op) bool {
	if a.binding == nil || !o.isMove() || o.offset > 1<<31 {
		return false
	}
	if o.space == goSpace || o.kind == opSkip {
		return true
	}
	// When encoding, instance memory is a fresh row unless a count is derived in it.
	return !a.is(decoding) && a.bodies[o.field.Body.ID].counts == nil
}

// join adds the move next to the batch o, or makes one of the two.
func (a *assembler) join(o *op, next op) bool {
	if !a.batchable(&next) || o.kind != opBatch && !a.batchable(o) || o.size+next.size > longestInlineCopy {
		return false
	}
	if o.kind != opBatch {
		x := &operands{field: o.field, parts: []op{*o, {depth: o.depth}}}
		*o = op{kind: opBatch, quick: quickBatch, depth: o.depth, size: o.size, operands: x}
		a.batches = append(a.batches, x)
	}
	if end := len(o.parts) - 1; !o.parts[end-1].merge(next) {
		o.parts = append(o.parts[:end], next, o.parts[end])
	}
	o.size += next.size
	return true
}

func (a *assembler) plan(x *operands) {
	b, at := new(batch), uint32(0)
	template := make([]byte, flatSize(x.parts))
	for _, part := range x.parts[:len(x.parts)-1] {
		switch size := uint32(part.size); {
		case part.kind != opSkip && part.space == goSpace:
			b.add(part.kind, transfer{at, uint32(part.offset)}, size)
		case a.is(decoding):
		case part.kind == opSkip:
			b.fix(template, at, size)
		default:
			b.fix(template, at, size)
			copy(template[at:at+size], x.field.Body.Image[part.offset:])
			if part.kind == opSwap {
				slices.Reverse(template[at : at+size])
			}
		}
		at += uint32(part.size)
	}
	x.batch = b
}

func (b *batch) fix(template []byte, at, size uint32) {
	b.template = template
	for end := at + size; at < end && len(template) >= 16; at = b.fixed[len(b.fixed)-1] + 16 {
		if n := len(b.fixed); n == 0 || b.fixed[n-1]+16 <= at {
			b.fixed = append(b.fixed, min(at, uint32(len(template)-16)))
		}
	}
}

func (b *batch) add(kind opKind, t transfer, size uint32) {
	if kind == opSwap {
		list := [...]*[]transfer{2: &b.swap2, 4: &b.swap4, 8: &b.swap8}[size]
		*list, b.swaps = append(*list, t), true
		return
	}
	list, width := &b.copy16, uint32(16)
	for _, narrower := range [...]*[]transfer{&b.copy8, &b.copy4, &b.copy2, &b.copy1} {
		if size < width {
			list, width = narrower, width/2
		}
	}
	b.wide = b.wide || width >= 4
	// The last move may overlap the one before it.
	for done := uint32(0); done < size; done += width {
		from := min(done, size-width)
		*list = append(*list, transfer{t.wire + from, t.memory + from})
	}
}
