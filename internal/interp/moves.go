package interp

import (
	"math"
	"math/bits"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Fixed-size fields that follow each other form a run, which is checked against the room on
// the wire as a whole. The fields of a Go struct seldom lie as they do on the wire, so a run
// is many small moves. Choosing an op for each would cost more than doing it, so they become
// one batch, in which they are sorted by width and done in plain loops.

// run collects moves.
type run struct {
	size   int32
	space  space
	pieces []piece
	// template holds the bytes that are the same in every packet, and fixed says where those are.
	template []byte
	fixed    []piece
	// texts holds the ops that put text of a fixed length into the run.
	texts []*op
	// steps holds a general op for each step, for reading a run that ends early.
	steps []*op
}

// piece is a stretch of memory that is copied as it is, or one integer whose bytes are reversed.
type piece struct {
	wire, memory, size int32
	reversed           bool
}

const (
	// longestInline is where the runtime's copy becomes worth leaving the inner loop for.
	longestInline = 512
	// mostReversed is the longest vector whose elements are reversed as pieces of their own.
	mostReversed = 64
)

func (a *assembler) move(s *step.Move) {
	o := a.value(s, &s.Value)
	fixed, isFixed := a.fixedBytes(s, &o.location)
	if a.Stepwise || (s.Only != nil || s.Keep) && a.decoding || !isFixed && !a.addPieces(s, &o.location) {
		a.add(a.number(o, &s.Numbers, s.Wire, number.Test{}))
		return
	}
	a.run.end(o, s.Count*int(s.Wire.Width), fixed)
}

// end ends one step of a run. Its bytes are fixed unless those are nil.
func (r *run) end(o *op, size int, fixed []byte) {
	if fixed != nil {
		r.template = append(buffer.AppendZeros(r.template, int(r.size)-len(r.template)), fixed...)
		r.fixed = extendPieces(r.fixed, piece{wire: r.size, memory: r.size, size: int32(size)})
	}
	r.size += int32(size)
	r.steps = append(r.steps, o)
}

// fixedBytes reports whether a move touches no memory that changes, and gives the bytes that it writes.
func (a *assembler) fixedBytes(s *step.Move, at *Location) (wire []byte, ok bool) {
	if a.decoding {
		return nil, s.Field == nil
	}
	var blank cursor
	if s.Field != nil && s.Only == nil {
		rows := &a.rows[s.Field.Body.ID]
		if at.space == goSpace || rows.stored {
			return nil, false
		}
		blank.base = rows.blank
	}
	wire, err := appendMove(nil, s, at, &blank)
	return wire, err == nil
}

// addPieces adds a move to the run, if its bytes are in memory as on the wire or reversed.
func (a *assembler) addPieces(s *step.Move, at *Location) bool {
	memory, wire, width := at.Format, s.Wire, int32(s.Wire.Width)
	ordered := width // how many bytes of an element have a byte order
	if wire.Kind == number.Compound {
		ordered = int32(wire.Bits / 8)
	}
	reversed := memory.Order != wire.Order && ordered > 1
	memory.Order = wire.Order
	// Any byte is a bool on the wire, but only 0 and 1 are in memory.
	if memory != wire || !a.isDirect(at) || wire.Kind == number.Bool && a.decoding || reversed && s.Count > mostReversed {
		return false
	}
	r := &a.run
	if len(r.pieces) > 0 && r.space != at.space {
		a.endRun()
	}
	r.space = at.space
	add := func(offset, size int32, reversed bool) {
		r.pieces = extendPieces(r.pieces, piece{r.size + offset, int32(at.Offset) + offset, size, reversed})
	}
	if !reversed {
		add(0, int32(s.Count)*width, false)
		return true
	}
	for i := range int32(s.Count) {
		add(i*width, ordered, true)
		add(i*width+ordered, width-ordered, false)
	}
	return true
}

// extendPieces adds a piece, or extends the last one if the new one goes on where that ends.
func extendPieces(pieces []piece, p piece) []piece {
	if n := len(pieces); n > 0 && !p.reversed {
		if last := &pieces[n-1]; !last.reversed && last.wire+last.size == p.wire && last.memory+last.size == p.memory {
			last.size += p.size
			return pieces
		}
	}
	if p.size == 0 {
		return pieces
	}
	return append(pieces, p)
}

// endRun turns the waiting moves into ops.
func (a *assembler) endRun() {
	r := a.run
	if len(r.steps) == 0 {
		return
	}
	a.run = run{}
	first := &op{size: int(r.size), address: addressOf(r.space, 0, 0), name: r.steps[0].name}
	if r.template != nil {
		first.template = buffer.AppendZeros(r.template, first.size-len(r.template))
	}
	longFixed, longPieces := takeLong(&r.fixed), takeLong(&r.pieces)
	a.add(first)
	if longFixed != nil {
		a.add(&op{code: opCopyLong, behind: first.size, pieces: longFixed, template: first.template})
	}
	if longPieces != nil {
		a.add(&op{code: opCopyLong, behind: first.size, pieces: longPieces, address: first.address})
	}
	for _, text := range r.texts {
		text.behind += first.size
		a.add(text)
	}
	r.shortMoves(first, a.decoding)
	if a.decoding {
		after := a.divert(&first.inner)
		for _, o := range r.steps {
			a.add(o)
		}
		a.open = append(a.open, after...)
	}
}

// takeLong takes the pieces out of a list that the inner loop does not copy.
func takeLong(list *[]piece) (long []piece) {
	*list = slices.DeleteFunc(*list, func(p piece) bool {
		if p.size > longestInline {
			long = append(long, p)
		}
		return p.size > longestInline
	})
	return long
}

// shortMoves makes an op copy the fixed bytes and the pieces of the run.
func (r *run) shortMoves(o *op, decoding bool) {
	o.pieces = r.pieces
	switch {
	case len(r.pieces)+len(r.fixed) == 0:
		o.code = opSkip
	case len(r.pieces) == 0 && r.size <= longestInline:
		o.code = opTemplate
	case len(r.pieces) == 1 && !r.pieces[0].reversed && r.pieces[0].size == r.size:
		o.code, o.offset = opCopy1+opcode(min(bits.Len32(uint32(r.size))-1, 4)), uintptr(r.pieces[0].memory)
		o.pieces[0].memory = 0
	default:
		o.code = opBatch
		o.transfers, o.lists = r.plan(decoding)
	}
}

// transfer pairs the offsets of one move: in a row and on the wire, or the other way round.
// A list of them is never empty, and ends in one whose to is endOfList.
type transfer struct{ to, from uint32 }

const endOfList = math.MaxUint32

// listSet says which lists of transfers a batch has.
type listSet uint16

// The lists, in the order in which they run.
const (
	fill16 listSet = 1 << iota // the stretches that are needed of the template
	copy16
	copy8
	copy4
	copy2
	copy1
	reverse8
	reverse4
	reverse2
)

// plan returns the lists of a batch, back to back.
func (r *run) plan(decoding bool) (all []transfer, has listSet) {
	var lists [9][]transfer
	covered := int32(0)
	for _, p := range r.fixed {
		for at := max(p.wire, covered); at < p.wire+p.size && r.size >= 16; at = covered {
			at = min(at, r.size-16)
			lists[0], covered = append(lists[0], transfer{uint32(at), uint32(at)}), at+16
		}
	}
	for _, p := range r.pieces {
		log := min(bits.Len32(uint32(p.size))-1, 4)
		width, list := int32(1)<<log, 5-log
		if p.reversed {
			list = 9 - log
		}
		for done := int32(0); done < p.size; done += width {
			at := min(done, p.size-width) // The last move may overlap the one before it.
			t := transfer{uint32(p.wire + at), uint32(p.memory + at)}
			if decoding {
				t.to, t.from = t.from, t.to
			}
			lists[list] = append(lists[list], t)
		}
	}
	for i, list := range lists {
		if len(list) > 0 {
			all, has = append(append(all, list...), transfer{to: endOfList}), has|1<<i
		}
	}
	return append(all, transfer{}), has // No pointer may pass the end.
}

// flatSize returns the size of a row whose ops can be run by column, and otherwise 0.
func flatSize(r *rowCode) (size int) {
	for o := r.first; o != r.last; o = o.next {
		if !o.isMove() {
			return 0
		}
		size += o.size
	}
	return size
}
