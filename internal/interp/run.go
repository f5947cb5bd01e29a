package interp

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// The inner loop. Beside the invariants of memory.go:
//   - Every list of ops ends in opEnd or a next op, and every jump stays within its list.
//   - An op's size is checked against the room on the wire before it runs, and its
//     transfers lie within that size.
//   - The lists of a batch are read in the order of its plan, which ends in a spare transfer.
//   - The cursor of the row at depth d is element d of one array, which has room for
//     the deepest body.

func (o *op) plus(n int) *op { return (*op)(unsafe.Add(unsafe.Pointer(o), n*int(unsafe.Sizeof(*o)))) }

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
	for ; t.to >= 0; t = t.next() {
		move(unsafe.Add(to, t.to), unsafe.Add(from, t.from))
	}
	return t.next()
}

func (t *transfer) next() *transfer {
	return (*transfer)(unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(*t)))
}

// isPlainASCII reports whether a byte stands for itself in every encoding of one-byte units, and ends no text.
func isPlainASCII(b byte) bool { return b-1 < 0x7F }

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

func (w *window) has(pos, n int) bool { return pos >= w.from && n <= len(w.text)-(pos-w.from) }

// slice returns bytes that the window has.
func (w *window) slice(pos, n int) string {
	if n == 0 {
		return ""
	}
	return unsafe.String((*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(w.text)), pos-w.from)), uint(n))
}

// runInline runs ops on the wire from pos on, and not past end. It returns the first op that it
// cannot finish, untouched. It calls no function, so that its state stays in registers: with calls
// in the same loop, a packet takes about twice as long.
func runInline(o *op, c *cursor, wire unsafe.Pointer, pos, end int, kept *window) (*op, int) {
	for ; int(o.size) <= end-pos; o = o.plus(1) {
		var to, from unsafe.Pointer
		var n int
		switch o.code {
		case opCopy1:
			move[byte](o.ends(c.at(o.space, o.offset), unsafe.Add(wire, pos)))
		case opCopy2:
			to, from := o.ends(c.at(o.space, o.offset), unsafe.Add(wire, pos))
			moveEnds[[2]byte](to, from, int(o.size))
		case opCopy4:
			to, from := o.ends(c.at(o.space, o.offset), unsafe.Add(wire, pos))
			moveEnds[[4]byte](to, from, int(o.size))
		case opCopy8:
			to, from := o.ends(c.at(o.space, o.offset), unsafe.Add(wire, pos))
			moveEnds[[8]byte](to, from, int(o.size))
		case opCopy:
			to, from = o.ends(c.at(o.space, o.offset), unsafe.Add(wire, pos))
			n = int(o.size)
			goto copyBytes
		case opTemplate:
			to, from, n = unsafe.Add(wire, pos), dataOf(o.template), int(o.size)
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
				moveEnds[[8]byte](to, template, int(o.size))
			case o.size >= 4:
				moveEnds[[4]byte](to, template, int(o.size))
			default:
				moveEnds[[2]byte](to, template, int(o.size))
			}
			to, from := o.ends(c.at(o.space, 0), unsafe.Add(wire, pos))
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
			text, room := *(*string)(c.at(o.space, o.offset)), unsafe.Add(wire, pos+o.textAt)
			if len(text) > o.textSize {
				return o, pos
			}
			for i := range len(text) {
				if !isPlainASCII(text[i]) {
					return o, pos
				}
				*(*byte)(unsafe.Add(room, i)) = text[i]
			}
		case opReadText:
			start := pos + o.textAt
			for n < o.textSize && isPlainASCII(*(*byte)(unsafe.Add(wire, start+n))) {
				n++
			}
			if n < o.textSize && *(*byte)(unsafe.Add(wire, start+n)) != 0 || n > 0 && !kept.has(start, n) {
				return o, pos
			}
			*(*string)(c.at(o.space, o.offset)) = kept.slice(start, n)
		case opWriteString:
			x, text := o.operands, *(*string)(c.at(o.space, o.offset))
			n = len(text)
			if n > min(end-pos-int(o.size), longestInline) || !x.interval.Has(uint64(n)) {
				return o, pos
			}
			x.to.Store(unsafe.Add(wire, pos), x.to.Order(uint64(n)))
			if n > 0 {
				to, from = unsafe.Add(wire, pos+int(o.size)), unsafe.Pointer(unsafe.StringData(text))
				pos += n
				goto copyBytes
			}
		case opReadString:
			x, start := o.operands, pos+int(o.size)
			count := x.to.Order(x.to.Load(unsafe.Add(wire, pos)))
			if count > 0 && (count > uint64(end-start) || !kept.has(start, int(count))) {
				return o, pos
			}
			*(*string)(c.at(o.space, o.offset)) = kept.slice(start, int(count))
			pos += int(count)
		case opExpect:
			if *(*byte)(unsafe.Add(wire, pos)) != o.marker {
				return o, pos
			}
		case opInteger:
			x := o.operands
			to, from := o.ends(c.at(o.space, o.offset), unsafe.Add(wire, pos))
			v := x.from.Extend(x.from.Order(x.from.Load(from)))
			if !x.interval.Has(v) {
				return o, pos
			}
			if x.to.Width > 0 {
				x.to.Store(to, x.to.Order(v))
			}
		case opWriteShort:
			x := o.operands
			v := x.from.Extend(x.from.Order(x.from.Load(c.at(o.space, o.offset))))
			if x.inDouble {
				double := math.Float64frombits(v)
				v = uint64(int64(double))
				if float64(int64(v)) != double {
					return o, pos
				}
			}
			switch {
			case !x.interval.Has(v):
				return o, pos
			case x.short.Has(v):
				*(*byte)(unsafe.Add(wire, pos)) = byte(v)
			case x.long.Width == 0 || int(x.long.Width) >= end-pos:
				return o, pos
			default:
				*(*byte)(unsafe.Add(wire, pos)) = x.marker
				x.long.Store(unsafe.Add(wire, pos+1), x.long.Order(v))
				pos += int(x.long.Width)
			}
		case opReadShort:
			x, first := o.operands, *(*byte)(unsafe.Add(wire, pos))
			v := x.from.Extend(uint64(first))
			if !x.short.Has(v) {
				if first != x.marker || x.long.Width == 0 || int(x.long.Width) >= end-pos {
					return o, pos
				}
				v, n = x.long.Extend(x.long.Order(x.long.Load(unsafe.Add(wire, pos+1)))), int(x.long.Width)
			}
			if !x.interval.Has(v) {
				return o, pos
			}
			if x.inDouble {
				v = math.Float64bits(float64(int64(v)))
			}
			x.to.Store(c.at(o.space, o.offset), x.to.Order(v))
			pos += n
		case opFloat:
			x := o.operands
			to, from := o.ends(c.at(o.space, o.offset), unsafe.Add(wire, pos))
			v := x.from.Order(x.from.Load(from))
			double := math.Float64frombits(v)
			if o.decoding {
				double = float64(math.Float32frombits(uint32(v)))
				v = math.Float64bits(double)
			} else {
				v = uint64(math.Float32bits(float32(double)))
			}
			if isOrdinary := double >= -math.MaxFloat32 && double <= math.MaxFloat32; !isOrdinary {
				return o, pos
			}
			x.to.Store(to, x.to.Order(v))
		case opTest:
			x := o.operands
			v := x.from.Extend(x.from.Order(x.from.Load(c.plus(-int(x.up)).at(o.space, o.offset))))
			if (x.interval.Has(v&x.mask) != x.outside) == x.jumpIf {
				o = o.plus(int(o.skip))
			}
			continue
		case opJump:
			pos += int(o.advance)
			o = o.plus(int(o.skip))
			continue
		case opSet:
			*(*byte)(c.at(imageSpace, o.offset)) |= byte(o.mask)
		case opReset:
			for i := range o.resets {
				if r := &o.resets[i]; r.Word.Width > 0 {
					r.Word.Store(c.at(goSpace, r.Offset), r.Bits)
				} else {
					r.empty(c.at(goSpace, r.Offset))
				}
			}
		case opEnterSlice, opEnterRows:
			x := o.operands
			if x.behind {
				from = unsafe.Add(wire, pos-int(x.from.Width))
			} else {
				from = c.plus(-int(x.up)).at(o.space, o.offset)
			}
			count := x.from.Extend(x.from.Order(x.from.Load(from)))
			if !x.interval.Has(count) {
				return o, pos
			}
			n = int(count)
			if o.code == opEnterRows {
				rows := c.slot(x.rows.body)
				if rows.N != n {
					return o, pos
				}
				if o.decoding {
					rows.Sized = true // It has no rows, and stays so.
				}
				c.plus(1).enter(rows)
			} else {
				rows := c.slice(x.rows.inGo.Offset)
				if o.decoding && n <= rows.cap {
					rows.len = n
				}
				if rows.len != n {
					return o, pos
				}
				c.plus(1).enterBlank(&x.rows.blank)
				c.plus(1).base[goSpace] = rows.data
			}
			if n > 0 {
				c = c.plus(1)
				c.row, c.stop, c.count, c.loop = 0, n, n, o
				o = x.rows.beforeFirst()
			}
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
				o = rows.beforeFirst()
			case c.stop == c.count:
				o, c = c.loop, c.plus(-1)
			default:
				return o, pos
			}
			continue
		default:
			return o, pos
		}
		pos += int(o.advance)
		continue

	copyBytes:
		pos += int(o.advance)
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
