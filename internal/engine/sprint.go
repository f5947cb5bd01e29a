package engine

// The inner loops of the encoder and the decoder. Each runs ops by their short cuts
// until it meets one that it cannot finish, and returns that op untouched. They call
// no function, so that their state stays in registers: with calls in the same loop,
// a packet takes about twice as long.
//
// Beside the invariants of memory.go:
//   - Every list of ops ends in opEnd, and every jump stays within its list.
//   - Every list of transfers has an end mark, and is read in the order of its plan.
//   - An op's size is checked against the room, or the bytes left, before it runs.
//   - The frame of the row at depth d is element d of one array, which has room for
//     the deepest body.

import (
	"math"
	"unsafe"
)

func (o *op) plus(n int) *op { return (*op)(unsafe.Add(unsafe.Pointer(o), n*int(unsafe.Sizeof(*o)))) }

func (f *frame) plus(n int) *frame {
	return (*frame)(unsafe.Add(unsafe.Pointer(f), n*int(unsafe.Sizeof(*f))))
}

func (t *transfer) next() *transfer {
	return (*transfer)(unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(*t)))
}

// sprint writes to out from pos on, and not past room.
func (e *encoder) sprint(o *op, f *frame, out unsafe.Pointer, pos, room int) (*op, int) {
	for ; ; o = o.plus(1) {
		size := int(o.size)
		if size > room-pos {
			return o, pos
		}
		var to, from unsafe.Pointer
		switch o.quick {
		case quickCopy1:
			copy1(unsafe.Add(out, pos), f.at(o.space, o.offset))
		case quickCopy2:
			to, from := unsafe.Add(out, pos), f.at(o.space, o.offset)
			copy2(to, from)
			copy2(unsafe.Add(to, size-2), unsafe.Add(from, size-2))
		case quickCopy4:
			to, from := unsafe.Add(out, pos), f.at(o.space, o.offset)
			copy4(to, from)
			copy4(unsafe.Add(to, size-4), unsafe.Add(from, size-4))
		case quickCopy8:
			to, from := unsafe.Add(out, pos), f.at(o.space, o.offset)
			copy8(to, from)
			copy8(unsafe.Add(to, size-8), unsafe.Add(from, size-8))
		case quickCopy16:
			to, from := unsafe.Add(out, pos), f.at(o.space, o.offset)
			copy16(to, from)
			copy16(unsafe.Add(to, size-16), unsafe.Add(from, size-16))
		case quickCopyLong:
			to, from = unsafe.Add(out, pos), f.at(o.space, o.offset)
			goto anyLength
		case quickSwap2:
			swap2(unsafe.Add(out, pos), f.at(o.space, o.offset))
		case quickSwap4:
			swap4(unsafe.Add(out, pos), f.at(o.space, o.offset))
		case quickSwap8:
			swap8(unsafe.Add(out, pos), f.at(o.space, o.offset))
		case quickSkip:
			to, from = unsafe.Add(out, pos), unsafe.Pointer(&zeros)
			goto anyLength
		case quickBatch:
			t, wire := unsafe.SliceData(o.transfers), unsafe.Add(out, pos)
			switch template := dataOf(o.template); {
			case size >= 16:
				for ; t.wire >= 0; t = t.next() {
					copy16(unsafe.Add(wire, t.wire), unsafe.Add(template, t.wire))
				}
			case template == nil:
			case size >= 4:
				copyShort(wire, template, size)
			default:
				copyTiny(wire, template, size)
			}
			row := f.base[goSpace]
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy16(unsafe.Add(wire, t.wire), unsafe.Add(row, t.memory))
			}
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy8(unsafe.Add(wire, t.wire), unsafe.Add(row, t.memory))
			}
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy4(unsafe.Add(wire, t.wire), unsafe.Add(row, t.memory))
			}
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy2(unsafe.Add(wire, t.wire), unsafe.Add(row, t.memory))
			}
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy1(unsafe.Add(wire, t.wire), unsafe.Add(row, t.memory))
			}
			if t.wire == moreTransfers {
				for t = t.next(); t.wire >= 0; t = t.next() {
					swap8(unsafe.Add(wire, t.wire), unsafe.Add(row, t.memory))
				}
				for t = t.next(); t.wire >= 0; t = t.next() {
					swap4(unsafe.Add(wire, t.wire), unsafe.Add(row, t.memory))
				}
				for t = t.next(); t.wire >= 0; t = t.next() {
					swap2(unsafe.Add(wire, t.wire), unsafe.Add(row, t.memory))
				}
			}
		case quickFixedText:
			text := *(*string)(f.at(o.space, o.offset))
			if len(text) > size {
				return o, pos
			}
			switch to = unsafe.Add(out, pos); {
			case size >= 16:
				copyLong(to, unsafe.Pointer(&zeros), size)
			case size >= 4:
				copyShort(to, unsafe.Pointer(&zeros), size)
			default:
				copyTiny(to, unsafe.Pointer(&zeros), size)
			}
			for i := range len(text) {
				if text[i]-1 >= 0x7F {
					return o, pos
				}
				*(*byte)(unsafe.Add(to, i)) = text[i]
			}
		case quickString8, quickString16:
			text := *(*string)(f.at(o.space, o.offset))
			if len(text) > room-pos-size || len(text) > longestInlineCopy || size == 1 && len(text) > math.MaxUint8 {
				return o, pos
			}
			if prefix := unsafe.Add(out, pos); size == 1 {
				*(*byte)(prefix) = byte(len(text))
			} else if o.onWire.bigEndian {
				store2(prefix, uint16(len(text))>>8|uint16(len(text))<<8)
			} else {
				store2(prefix, uint16(len(text)))
			}
			if pos, size = pos+size, len(text); size == 0 {
				continue
			}
			to, from = unsafe.Add(out, pos), unsafe.Pointer(unsafe.StringData(text))
			goto anyLength
		case quickInteger, quickOversized:
			x := o.operands
			v := x.memory.extended(x.memory.ordered(load(f.at(o.space, o.offset), x.memory.width)))
			if x.memory.double {
				double := math.Float64frombits(v)
				if v = uint64(int64(double)); float64(int64(v)) != double {
					return o, pos
				}
			}
			switch to := unsafe.Add(out, pos); {
			case !x.fits.has(v):
				return o, pos
			case o.quick == quickInteger:
				store(to, x.onWire.width, x.onWire.ordered(v))
			case x.short.has(v):
				*(*byte)(to) = byte(v)
			case room-pos < 3:
				return o, pos
			default:
				*(*byte)(to), size = x.marker, 3
				store2(unsafe.Add(to, 1), uint16(v))
			}
		case quickSingle:
			double := math.Float64frombits(o.memory.ordered(load8(f.at(o.space, o.offset))))
			if !(double >= -math.MaxFloat32 && double <= math.MaxFloat32) {
				return o, pos
			}
			store4(unsafe.Add(out, pos), uint32(o.onWire.ordered(uint64(math.Float32bits(float32(double))))))
		case quickTest:
			x := o.operands
			if v := x.memory.ordered(load(f.plus(-int(x.up)).at(o.space, o.offset), x.memory.width)); x.fits.has(v&x.mask) == x.negated {
				o = o.plus(o.skip)
			}
		case quickJump:
			o = o.plus(o.skip)
		case quickEnterSlice:
			x := o.operands
			count := x.memory.ordered(load(f.plus(-int(x.up)).at(o.space, o.offset), x.memory.width))
			rows := f.slice(x.rows.offset)
			switch {
			case count != uint64(rows.len) || count > x.fits.span || rows.len > e.limits.Rows:
				return o, pos
			case count == 0:
				o = o.plus(o.skip)
			default:
				f = f.plus(1)
				f.enter(&x.rows.blank.base, rows.data, rows.len)
			}
		case quickEnterRows:
			x := o.operands
			count := x.memory.ordered(load(f.plus(-int(x.up)).at(o.space, o.offset), x.memory.width))
			rows := f.slot(x.rows.body)
			switch {
			case count != uint64(rows.N) || count > x.fits.span || rows.N > e.limits.Rows:
				return o, pos
			case count == 0:
				o = o.plus(o.skip)
			default:
				f = f.plus(1)
				f.enterStored(rows)
			}
		case quickNextGo:
			if f.row++; f.row == f.rows {
				f = f.plus(-1)
				continue
			}
			f.base[goSpace] = unsafe.Add(f.base[goSpace], o.rows.stride[goSpace])
			o = o.plus(o.skip)
		case quickNextStored:
			if f.row++; f.row == f.rows {
				f = f.plus(-1)
				continue
			}
			f.advance(&o.rows.stride)
			o = o.plus(o.skip)
		default:
			return o, pos
		}
		pos += size
		continue

	anyLength:
		switch pos += size; {
		case size >= 16:
			copyLong(to, from, size)
		case size >= 4:
			copyShort(to, from, size)
		default:
			copyTiny(to, from, size)
		}
	}
}

var zeros [longestInlineCopy]byte

// sprint reads in from pos on, and not past end.
func (d *decoder) sprint(o *op, f *frame, in unsafe.Pointer, pos, end int) (*op, int) {
	for ; ; o = o.plus(1) {
		size := int(o.size)
		if size > end-pos {
			return o, pos
		}
		switch o.quick {
		case quickCopy1:
			copy1(f.at(o.space, o.offset), unsafe.Add(in, pos))
		case quickCopy2:
			to, from := f.at(o.space, o.offset), unsafe.Add(in, pos)
			copy2(to, from)
			copy2(unsafe.Add(to, size-2), unsafe.Add(from, size-2))
		case quickCopy4:
			to, from := f.at(o.space, o.offset), unsafe.Add(in, pos)
			copy4(to, from)
			copy4(unsafe.Add(to, size-4), unsafe.Add(from, size-4))
		case quickCopy8:
			to, from := f.at(o.space, o.offset), unsafe.Add(in, pos)
			copy8(to, from)
			copy8(unsafe.Add(to, size-8), unsafe.Add(from, size-8))
		case quickCopy16:
			to, from := f.at(o.space, o.offset), unsafe.Add(in, pos)
			copy16(to, from)
			copy16(unsafe.Add(to, size-16), unsafe.Add(from, size-16))
		case quickCopyLong:
			copyLong(f.at(o.space, o.offset), unsafe.Add(in, pos), size)
		case quickSwap2:
			swap2(f.at(o.space, o.offset), unsafe.Add(in, pos))
		case quickSwap4:
			swap4(f.at(o.space, o.offset), unsafe.Add(in, pos))
		case quickSwap8:
			swap8(f.at(o.space, o.offset), unsafe.Add(in, pos))
		case quickSkip:
		case quickBatch:
			t, wire, row := unsafe.SliceData(o.transfers), unsafe.Add(in, pos), f.base[goSpace]
			for ; t.wire >= 0; t = t.next() {
				copy16(unsafe.Add(row, t.memory), unsafe.Add(wire, t.wire))
			}
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy8(unsafe.Add(row, t.memory), unsafe.Add(wire, t.wire))
			}
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy4(unsafe.Add(row, t.memory), unsafe.Add(wire, t.wire))
			}
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy2(unsafe.Add(row, t.memory), unsafe.Add(wire, t.wire))
			}
			for t = t.next(); t.wire >= 0; t = t.next() {
				copy1(unsafe.Add(row, t.memory), unsafe.Add(wire, t.wire))
			}
			if t.wire == moreTransfers {
				for t = t.next(); t.wire >= 0; t = t.next() {
					swap8(unsafe.Add(row, t.memory), unsafe.Add(wire, t.wire))
				}
				for t = t.next(); t.wire >= 0; t = t.next() {
					swap4(unsafe.Add(row, t.memory), unsafe.Add(wire, t.wire))
				}
				for t = t.next(); t.wire >= 0; t = t.next() {
					swap2(unsafe.Add(row, t.memory), unsafe.Add(wire, t.wire))
				}
			}
		case quickFixedText:
			n, at := 0, pos-d.keptFrom
			for n < size && *(*byte)(unsafe.Add(in, pos+n))-1 < 0x7F {
				n++
			}
			var text string
			if n < size && *(*byte)(unsafe.Add(in, pos+n)) != 0 || n > 0 && (at < 0 || n > len(d.kept)-at) {
				return o, pos
			} else if n > 0 {
				text = d.kept[at : at+n]
			}
			*(*string)(f.at(o.space, o.offset)) = text
		case quickString8, quickString16:
			prefix := unsafe.Add(in, pos)
			n := int(*(*byte)(prefix))
			if size == 2 {
				if n = int(load2(prefix)); o.onWire.bigEndian {
					n = n>>8 | n&0xFF<<8
				}
			}
			var text string
			if at := pos + size - d.keptFrom; n > 0 {
				if n > end-pos-size || at < 0 || n > len(d.kept)-at {
					return o, pos
				}
				text = d.kept[at : at+n]
			}
			*(*string)(f.at(o.space, o.offset)) = text
			pos += n
		case quickInteger, quickOversized:
			x, from := o.operands, unsafe.Add(in, pos)
			var v uint64
			switch first := *(*byte)(from); {
			case o.quick == quickInteger:
				v = x.onWire.extended(x.onWire.ordered(load(from, x.onWire.width)))
			case first != x.marker:
				if v = uint64(first); x.onWire.signed {
					v = uint64(int8(first))
				}
			case end-pos < 3:
				return o, pos
			default:
				v, size = x.onWire.extended(uint64(load2(unsafe.Add(from, 1)))), 3
			}
			if !x.fits.has(v) {
				return o, pos
			}
			if x.memory.double {
				v = math.Float64bits(float64(int64(v)))
			}
			store(f.at(o.space, o.offset), x.memory.width, x.memory.ordered(v))
		case quickSingle:
			double := float64(math.Float32frombits(uint32(o.onWire.ordered(uint64(load4(unsafe.Add(in, pos)))))))
			if math.IsNaN(double) {
				return o, pos
			}
			store8(f.at(o.space, o.offset), o.memory.ordered(math.Float64bits(double)))
		case quickTest:
			x := o.operands
			if v := x.memory.ordered(load(f.plus(-int(x.up)).at(o.space, o.offset), x.memory.width)); x.fits.has(v&x.mask) != x.negated {
				continue
			}
			fallthrough
		case quickReset:
			for i := range o.absent {
				if r := &o.absent[i]; r.width > 0 {
					store(f.at(goSpace, r.offset), r.width, r.bits)
				} else {
					r.release(f)
				}
			}
			o = o.plus(o.skip)
		case quickJump:
			o = o.plus(o.skip)
		case quickEnterSlice, quickEnterRows:
			x, cell := o.operands, unsafe.Pointer(nil)
			if x.rows.countBehind {
				cell = unsafe.Add(in, pos-int(x.memory.width))
			} else {
				cell = f.plus(-int(x.up)).at(o.space, o.offset)
			}
			count := x.memory.ordered(load(cell, x.memory.width))
			if count > x.fits.span || int(count) > d.limits.Rows {
				return o, pos
			}
			if o.quick == quickEnterRows {
				f.slot(x.rows.body).Given = true // It is fresh, and stays empty.
				continue
			}
			rows := f.slice(x.rows.offset)
			if int(count) > rows.cap {
				return o, pos
			}
			if rows.len = int(count); count == 0 {
				o = o.plus(o.skip)
			} else {
				f = f.plus(1)
				f.enter(&x.rows.blank.base, rows.data, rows.len)
			}
		case quickNextGo:
			if f.row++; f.row == f.rows {
				f = f.plus(-1)
				continue
			}
			f.base[goSpace] = unsafe.Add(f.base[goSpace], o.rows.stride[goSpace])
			o = o.plus(o.skip)
		default:
			return o, pos
		}
		pos += size
	}
}

// enter points f at the first of n Go rows, with a fresh row beside it.
func (f *frame) enter(blank *[spaces]unsafe.Pointer, first unsafe.Pointer, n int) {
	f.row, f.rows = 0, n
	f.base[imageSpace], f.base[textSpace], f.base[slotSpace], f.base[goSpace] = blank[imageSpace], blank[textSpace], blank[slotSpace], first
}

func (f *frame) enterStored(r *Rows) {
	f.row, f.rows = 0, r.N
	f.base[imageSpace] = unsafe.Pointer(unsafe.SliceData(r.Data))
	f.base[textSpace] = unsafe.Pointer(unsafe.SliceData(r.Texts))
	f.base[slotSpace] = unsafe.Pointer(unsafe.SliceData(r.Slots))
}

func (f *frame) advance(stride *[spaces]uintptr) {
	f.base[imageSpace] = unsafe.Add(f.base[imageSpace], stride[imageSpace])
	f.base[textSpace] = unsafe.Add(f.base[textSpace], stride[textSpace])
	f.base[slotSpace] = unsafe.Add(f.base[slotSpace], stride[slotSpace])
}
