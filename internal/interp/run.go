package interp

import (
	"encoding/binary"
	"math"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// The inner loop. Beside the invariants of memory.go:
//   - Every path through the ops ends in opEnd or in the last op of a row.
//   - An op's size is checked against the room on the wire before it runs, and its
//     transfers lie within that size. What it reaches behind its position has just been passed.
//   - The lists of a batch are read in the order of its plan, which ends in a spare transfer.
//   - The cursor of the row at depth d is element d of one array, which has room for
//     the deepest body.

func (c *cursor) plus(n int) *cursor {
	return (*cursor)(unsafe.Add(unsafe.Pointer(c), n*int(unsafe.Sizeof(*c))))
}

// ends returns where an op moves bytes to and from.
func (o *op) ends(memory, wire unsafe.Pointer) (to, from unsafe.Pointer) {
	if o.decoding {
		return memory, wire
	}
	return wire, memory
}

// The moves go through byte arrays, which need no alignment.
type word interface {
	byte | [2]byte | [4]byte | [8]byte | [16]byte
}

func move[T word](to, from unsafe.Pointer) { *(*T)(to) = *(*T)(from) }

// moveEnds copies n bytes as their first and their last T.
func moveEnds[T word](to, from unsafe.Pointer, n int) {
	last := n - int(unsafe.Sizeof(*new(T)))
	*(*T)(to) = *(*T)(from)
	*(*T)(unsafe.Add(to, last)) = *(*T)(unsafe.Add(from, last))
}

// each moves a list of transfers, and returns the next list. It inlines, and the move with it.
func (t *transfer) each(to, from unsafe.Pointer, move func(to, from unsafe.Pointer)) *transfer {
	for {
		move(unsafe.Add(to, t.to), unsafe.Add(from, t.from))
		t = t.next()
		if t.to == endOfList {
			return t.next()
		}
	}
}

func (t *transfer) next() *transfer {
	return (*transfer)(unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(*t)))
}

// isOrdinary reports whether a double is finite as a float too.
func isOrdinary(double float64) bool { return double >= -math.MaxFloat32 && double <= math.MaxFloat32 }

func swap2(to, from unsafe.Pointer) {
	binary.BigEndian.PutUint16((*[2]byte)(to)[:], binary.LittleEndian.Uint16((*[2]byte)(from)[:]))
}

func swap4(to, from unsafe.Pointer) {
	binary.BigEndian.PutUint32((*[4]byte)(to)[:], binary.LittleEndian.Uint32((*[4]byte)(from)[:]))
}

func swap8(to, from unsafe.Pointer) {
	binary.BigEndian.PutUint64((*[8]byte)(to)[:], binary.LittleEndian.Uint64((*[8]byte)(from)[:]))
}

// window is memory that will not change, for decoded strings to be sliced from. It stands
// for the input from an offset on.
type window struct {
	text string
	from int
}

// slice returns n bytes from pos on, if the window has them.
func (w *window) slice(pos, n int) (string, bool) {
	from := uint(pos - w.from)
	if end := from + uint(n); from < end && end <= uint(len(w.text)) {
		return w.text[from:end], true
	}
	return "", n == 0
}

// runInline runs ops on the wire from pos on, and not past end. It returns the first op that it
// cannot finish, untouched. It calls no function, so that its state stays in registers: with calls
// in the same loop, a packet takes about twice as long.
func runInline(o *op, c *cursor, wire unsafe.Pointer, pos, end int, kept *window) (*op, int) {
	for uint(pos+o.size) <= uint(end) {
		var to, from unsafe.Pointer
		var n int
		switch o.code {
		case opSkip:
		case opCopy1:
			move[byte](o.ends(c.find(o.address), unsafe.Add(wire, pos)))
		case opCopy2:
			to, from := o.ends(c.find(o.address), unsafe.Add(wire, pos))
			moveEnds[[2]byte](to, from, o.size)
		case opCopy4:
			to, from := o.ends(c.find(o.address), unsafe.Add(wire, pos))
			moveEnds[[4]byte](to, from, o.size)
		case opCopy8:
			to, from := o.ends(c.find(o.address), unsafe.Add(wire, pos))
			moveEnds[[8]byte](to, from, o.size)
		case opCopy:
			to, from = o.ends(c.find(o.address), unsafe.Add(wire, pos))
			n = o.size
			goto copyBytes
		case opTemplate:
			to, from, n = unsafe.Add(wire, pos), dataOf(o.template), o.size
			goto copyBytes
		case opBatch:
			t, lists := unsafe.SliceData(o.transfers), o.lists
			switch to, template := unsafe.Add(wire, pos), dataOf(o.template); {
			case template == nil:
			case o.size >= 16:
				if lists&fill16 != 0 {
					t = t.each(to, template, func(to, from unsafe.Pointer) { move[[16]byte](to, from) })
				}
			case o.size >= 8:
				moveEnds[[8]byte](to, template, o.size)
			case o.size >= 4:
				moveEnds[[4]byte](to, template, o.size)
			default:
				moveEnds[[2]byte](to, template, o.size)
			}
			to, from := o.ends(c.find(o.address), unsafe.Add(wire, pos))
			if lists&copy16 != 0 {
				t = t.each(to, from, func(to, from unsafe.Pointer) { move[[16]byte](to, from) })
			}
			if lists&copy8 != 0 {
				t = t.each(to, from, func(to, from unsafe.Pointer) { move[[8]byte](to, from) })
			}
			if lists&copy4 != 0 {
				t = t.each(to, from, func(to, from unsafe.Pointer) { move[[4]byte](to, from) })
			}
			if lists&copy2 != 0 {
				t = t.each(to, from, func(to, from unsafe.Pointer) { move[[2]byte](to, from) })
			}
			if lists&copy1 != 0 {
				t = t.each(to, from, func(to, from unsafe.Pointer) { move[byte](to, from) })
			}
			if lists < reverse8 {
				break
			}
			if lists&reverse8 != 0 {
				t = t.each(to, from, swap8)
			}
			if lists&reverse4 != 0 {
				t = t.each(to, from, swap4)
			}
			if lists&reverse2 != 0 {
				t.each(to, from, swap2)
			}
		case opWriteText:
			text, room := *(*string)(c.find(o.address)), unsafe.Add(wire, pos-o.behind)
			if len(text) > o.room {
				return o, pos
			}
			for i := range len(text) {
				if !step.IsPlain(text[i]) {
					return o, pos
				}
				*(*byte)(unsafe.Add(room, i)) = text[i]
			}
		case opReadText:
			start := pos - o.behind
			for n < o.room && step.IsPlain(*(*byte)(unsafe.Add(wire, start+n))) {
				n++
			}
			text, ok := kept.slice(start, n)
			if !ok || n < o.room && *(*byte)(unsafe.Add(wire, start+n)) != 0 {
				return o, pos
			}
			*(*string)(c.find(o.address)) = text
		case opWriteString:
			text := *(*string)(c.find(o.address))
			n = len(text)
			if n > o.room || n > end-pos-o.size {
				return o, pos
			}
			o.wire.Store(unsafe.Add(wire, pos), o.wire.Order(uint64(n)))
			if n > 0 {
				to, from = unsafe.Add(wire, pos+o.size), unsafe.Pointer(unsafe.StringData(text))
				pos += n
				goto copyBytes
			}
		case opReadString:
			start, count := pos+o.size, o.wire.Order(o.wire.Load(unsafe.Add(wire, pos)))
			if count > uint64(end-start) {
				return o, pos
			}
			text, ok := kept.slice(start, int(count))
			if !ok {
				return o, pos
			}
			*(*string)(c.find(o.address)) = text
			pos += int(count)
		case opExpect:
			if *(*byte)(unsafe.Add(wire, pos)) != o.marker {
				return o, pos
			}
		case opWriteInteger:
			v := o.memory.Extend(o.memory.Order(o.memory.Load(c.find(o.address))))
			if o.inDouble {
				double := math.Float64frombits(v)
				v = uint64(int64(double))
				if float64(int64(v)) != double {
					return o, pos
				}
			}
			to = unsafe.Add(wire, pos)
			switch {
			case !o.interval.Has(v):
				return o, pos
			case !o.isMarked:
				o.wire.Store(to, o.wire.Order(v))
			case o.short.Has(v):
				*(*byte)(to) = byte(v)
			case int(o.wire.Width) >= end-pos:
				return o, pos
			default:
				*(*byte)(to) = o.marker
				o.wire.Store(unsafe.Add(to, 1), o.wire.Order(v))
				pos += int(o.wire.Width)
			}
		case opReadInteger:
			first := *(*byte)(unsafe.Add(wire, pos))
			v := o.first.Extend(uint64(first))
			switch {
			case !o.isMarked:
				v = o.wire.Extend(o.wire.Order(o.wire.Load(unsafe.Add(wire, pos))))
			case o.short.Has(v):
			case first != o.marker || int(o.wire.Width) >= end-pos:
				return o, pos
			default:
				v, n = o.wire.Extend(o.wire.Order(o.wire.Load(unsafe.Add(wire, pos+1)))), int(o.wire.Width)
			}
			if !o.interval.Has(v) {
				return o, pos
			}
			if o.inDouble {
				v = math.Float64bits(float64(int64(v)))
			}
			if o.memory.Width > 0 {
				o.memory.Store(c.find(o.address), o.memory.Order(v))
			} else {
				c.last = v
			}
			pos += n
		case opWriteVarint:
			v := o.memory.Extend(o.memory.Order(o.memory.Load(c.find(o.address))))
			if !o.interval.Has(v) || v >= 0x80 && end-pos < o.room {
				return o, pos
			}
			for v &= o.mask; v >= 0x80; v >>= 7 {
				*(*byte)(unsafe.Add(wire, pos)) = byte(v) | 0x80
				pos++
			}
			*(*byte)(unsafe.Add(wire, pos)) = byte(v)
		case opReadVarint:
			b := *(*byte)(unsafe.Add(wire, pos))
			v := uint64(b & 0x7F)
			for b >= 0x80 {
				n++
				if n == o.room || n == end-pos {
					return o, pos
				}
				b = *(*byte)(unsafe.Add(wire, pos+n))
				v |= uint64(b&0x7F) << (7 * n & 63)
			}
			v = o.wire.Extend(v)
			if !o.interval.Has(v) {
				return o, pos
			}
			if o.memory.Width > 0 {
				o.memory.Store(c.find(o.address), o.memory.Order(v))
			} else {
				c.last = v
			}
			pos += n
		case opFloat:
			memory, at := c.find(o.address), unsafe.Add(wire, pos)
			if o.decoding {
				double := float64(math.Float32frombits(uint32(o.wire.Order(o.wire.Load(at)))))
				if !isOrdinary(double) {
					return o, pos
				}
				o.memory.Store(memory, o.memory.Order(math.Float64bits(double)))
			} else {
				double := math.Float64frombits(o.memory.Order(o.memory.Load(memory)))
				if !isOrdinary(double) {
					return o, pos
				}
				o.wire.Store(at, o.wire.Order(uint64(math.Float32bits(float32(double)))))
			}
		case opTest:
			o = o.after(o.interval.Has(o.memory.Extend(o.memory.Order(o.memory.Load(c.find(o.address)))) & o.mask))
			continue
		case opTestLast:
			o = o.after(c.last != 0)
			continue
		case opSet:
			*(*byte)(c.find(o.address)) |= byte(o.mask)
		case opReset:
			for i := range o.resets {
				if r := &o.resets[i]; r.Word.Width > 0 {
					r.Word.Store(c.at(goSpace, r.Offset), r.Bits)
				} else {
					r.empty(c.at(goSpace, r.Offset))
				}
			}
		case opEnterSlice, opEnterRows:
			switch {
			case o.behind == 0:
				from = c.find(o.address)
			case o.behind > 0:
				from = unsafe.Add(wire, pos-o.behind)
			default:
				from = unsafe.Pointer(&c.last)
			}
			count := o.memory.Extend(o.memory.Order(o.memory.Load(from)))
			if !o.interval.Has(count) {
				return o, pos
			}
			n = int(count)
			if o.code == opEnterRows {
				rows := c.slot(o.rows.body)
				if rows.N != n {
					return o, pos
				}
				if o.decoding {
					rows.Sized = true // It has no rows, and stays so.
				}
				if n == 0 {
					break
				}
				c.plus(1).enter(rows)
			} else {
				rows := c.slice(o.rows.inGo.Offset)
				if o.decoding && n <= rows.cap {
					rows.len = n
				}
				if rows.len != n {
					return o, pos
				}
				if n == 0 {
					break
				}
				inner, blank := &c.plus(1).base, &o.rows.blank
				inner[goSpace], inner[imageSpace], inner[textSpace], inner[slotSpace] = rows.data, blank[imageSpace], blank[textSpace], blank[slotSpace]
			}
			c = c.plus(1)
			c.row, c.stop, c.count, c.loop = 0, n, n, o
			o = o.rows.first
			continue
		case opNextInGo, opNext:
			switch rows := o.rows; {
			case c.row+1 < c.stop:
				c.row++
				c.base[goSpace] = c.at(goSpace, rows.stride[goSpace])
				if o.code == opNext {
					c.base[imageSpace] = c.at(imageSpace, rows.stride[imageSpace])
					c.base[textSpace] = c.at(textSpace, rows.stride[textSpace])
					c.base[slotSpace] = c.at(slotSpace, rows.stride[slotSpace])
				}
				o = rows.first
			case c.stop == c.count:
				o, c = c.loop.next, c.plus(-1)
			default:
				return o, pos
			}
			continue
		default:
			return o, pos
		}
		pos, o = pos+o.size, o.next
		continue

	copyBytes:
		pos, o = pos+o.size, o.next
		switch {
		case n >= 16:
			for i := 0; i < n-16; i += 16 {
				move[[16]byte](unsafe.Add(to, i), unsafe.Add(from, i))
			}
			move[[16]byte](unsafe.Add(to, n-16), unsafe.Add(from, n-16))
		case n >= 8:
			moveEnds[[8]byte](to, from, n)
		case n >= 4:
			moveEnds[[4]byte](to, from, n)
		default:
			move[byte](to, from)
			move[byte](unsafe.Add(to, n/2), unsafe.Add(from, n/2))
			move[byte](unsafe.Add(to, n-1), unsafe.Add(from, n-1))
		}
	}
	return o, pos
}
