package engine

// The fields of a Go struct seldom lie as they do on the wire, so a run of them is
// many small moves, and choosing each op costs more than running it. A batch does such
// a run as one op: the moves are sorted by width and done in plain loops.

import "slices"

// batch is the plan of an opBatch.
type batch struct {
	// transfers holds lists back to back, each with an end mark: when encoding, the
	// stretches of 16 bytes that are needed of the template; the copies of 16, 8, 4, 2
	// and 1 bytes; and, unless the mark before is the last, the swaps of 8, 4 and 2.
	transfers []transfer
	// template, if not nil, is written first. It holds the bytes that are the same in
	// every packet: padding, and the fields that the Go type leaves out.
	template []byte
}

// transfer pairs an offset in the run with one in the Go row.
type transfer struct{ wire, memory int32 }

// The end marks, in place of an offset in the run.
const (
	moreTransfers = -1
	lastTransfer  = -2
)

// planner sorts the moves of a batch.
type planner struct {
	template      []byte
	hasFixedBytes bool
	fixed         []transfer
	copies, swaps [17][]transfer // by width
}

// batchable reports whether o is a move that needs no memory but the Go row.
func (a *assembler) batchable(o *op) bool {
	if a.binding == nil || !o.isMove() || o.offset > 1<<30 {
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
	p, at := planner{template: make([]byte, flatSize(x.parts))}, int32(0)
	for _, part := range x.parts[:len(x.parts)-1] {
		switch {
		case part.kind != opSkip && part.space == goSpace:
			p.add(part.kind, transfer{at, int32(part.offset)}, part.size)
		case part.kind == opSkip:
			p.fix(at, part.size)
		default:
			p.fix(at, part.size)
			if copy(p.template[at:at+part.size], x.field.Body.Image[part.offset:]); part.kind == opSwap {
				slices.Reverse(p.template[at : at+part.size])
			}
		}
		at += part.size
	}
	lists := [][]transfer{p.fixed, p.copies[16], p.copies[8], p.copies[4], p.copies[2], p.copies[1]}
	if swaps := [][]transfer{p.swaps[8], p.swaps[4], p.swaps[2]}; len(slices.Concat(swaps...)) > 0 {
		lists = append(lists, swaps...)
	}
	if a.is(decoding) {
		lists = lists[1:]
	} else if p.hasFixedBytes {
		x.template = p.template
	}
	for _, list := range lists {
		x.transfers = append(append(x.transfers, list...), transfer{wire: moreTransfers})
	}
	x.transfers[len(x.transfers)-1].wire = lastTransfer
}

// fix notes that some bytes come from the template. A short template is written whole.
func (p *planner) fix(at, size int32) {
	p.hasFixedBytes = true
	last := int32(len(p.template) - 16)
	for end := at + size; at < end && last >= 0; at = p.fixed[len(p.fixed)-1].wire + 16 {
		if n := len(p.fixed); n == 0 || p.fixed[n-1].wire+16 <= at {
			p.fixed = append(p.fixed, transfer{wire: min(at, last)})
		}
	}
}

func (p *planner) add(kind opKind, t transfer, size int32) {
	if kind == opSwap {
		p.swaps[size] = append(p.swaps[size], t)
		return
	}
	width := int32(16)
	for size < width {
		width /= 2
	}
	// The last move may overlap the one before it.
	for done := int32(0); done < size; done += width {
		from := min(done, size-width)
		p.copies[width] = append(p.copies[width], transfer{t.wire + from, t.memory + from})
	}
}
