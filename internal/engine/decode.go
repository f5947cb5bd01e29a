package engine

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type decoder struct {
	machine
	// kept is memory that will not change, for strings to be sliced from. It stands
	// for the input from keptFrom on, and is made when the first string is met.
	kept     string
	keptFrom int
	inputLen int
	// arena takes text that has to be converted.
	arena []byte

	rowMemory int64
	inflated  int
	// blockAt is the offset of the outermost zlib block, while inBlock is set.
	blockAt int
	inBlock bool
	trace   *[]Span
}

// packet reads a whole packet into the root row that s points at. With zeroCopy,
// strings share the memory of in.
func (d *decoder) packet(in []byte, s stack, zeroCopy bool) (int, error) {
	pos := 0
	if d.header.OpcodeWidth > 0 {
		if in, pos = d.frameHeader(in); d.err != nil {
			return pos, d.err
		}
	}
	if d.inputLen = len(in); zeroCopy {
		d.kept = alias(in)
	}
	// Many packets need only the inner loop, so it is tried without the one around it.
	o, pos := d.sprint(&d.root.ops[0], &s[0], dataOf(in), pos, len(in))
	if o.kind != opEnd {
		if (o.quick == quickString8 || o.quick == quickString16 || o.quick == quickFixedText) && d.kept == "" && pos < len(in) {
			d.copyInput(in, pos)
		}
		pos = d.resume(in, pos, o, s[:o.depth+1])
	}
	return pos, d.err
}

// frameHeader checks the header, and cuts the input to the length that it states.
func (d *decoder) frameHeader(in []byte) ([]byte, int) {
	h := &d.header
	opcode, err := h.Order.ConsumeUint(in, h.OpcodeWidth)
	if err == nil && opcode != d.opcode {
		err = fmt.Errorf("%w: the opcode is 0x%02X, not 0x%02X", buffer.ErrMalformed, opcode, d.opcode)
	}
	if err != nil {
		return in, d.failAt(opcodePath, 0, err)
	}
	if d.trace != nil {
		d.traceFraming(opcodePath, in, 0, h.OpcodeWidth, opcode)
	}
	if h.LengthWidth == 0 {
		return in, h.OpcodeWidth
	}
	length, err := h.Order.ConsumeUint(in[h.OpcodeWidth:], h.LengthWidth)
	switch {
	case err != nil:
	case length < uint64(h.Size()):
		err = fmt.Errorf("%w: a length of %d is shorter than the header", buffer.ErrMalformed, length)
	case length > uint64(len(in)):
		err = &buffer.ShortError{Need: length, Have: len(in)}
	}
	if err != nil {
		return in, d.failAt(lengthPath, h.OpcodeWidth, err)
	}
	if d.trace != nil {
		d.traceFraming(lengthPath, in, h.OpcodeWidth, h.Size(), length)
	}
	return in[:length], h.Size()
}

// failAt records the first fault, and returns its offset in the input.
func (d *decoder) failAt(path string, pos int, err error) int {
	if d.inBlock {
		pos, err = d.blockAt, fmt.Errorf("byte %d of the inflated data: %w", pos, err)
	}
	if d.err == nil {
		d.err = &DecodeError{Struct: d.layout.Struct.Name, Version: d.layout.Struct.Version, Field: path, Offset: pos, Err: err}
	}
	return pos
}

func (d *decoder) fail(o *op, s stack, pos int, err error) int { return d.failAt(o.path(s), pos, err) }

// short handles an op whose bytes are not all there. Of a merged move, the fields
// that do fit are still read.
func (d *decoder) short(in []byte, pos int, o *op, s stack) int {
	if (o.isMove() || o.kind == opBatch) && o.parts != nil {
		return d.run(in, pos, o.parts, s)
	}
	return d.fail(o, s, pos, &buffer.ShortError{Need: uint64(o.size), Have: len(in) - pos})
}

// keep returns n bytes of the input as a string that later changes to the input do
// not reach. Servers reuse their read buffer.
func (d *decoder) keep(in []byte, pos, n int) string {
	if d.kept == "" {
		d.copyInput(in, pos)
	}
	return d.kept[pos-d.keptFrom:][:n]
}

// copyInput copies the input from pos on. Inside a group, in is cut short but still
// has the room of the whole input.
func (d *decoder) copyInput(in []byte, pos int) {
	rest := in[pos:d.inputLen]
	if d.keptFrom = pos; !d.converts {
		d.kept = string(rest)
		return
	}
	// The same allocation has room for converted text, which at most triples.
	d.arena = append(make([]byte, 0, 4*len(rest)), rest...)
	d.kept = alias(d.arena)
}

func (d *decoder) convertText(encoding buffer.Encoding, in []byte, pos int, src []byte) (string, error) {
	if d.kept == "" {
		d.copyInput(in, pos)
	} else if d.arena == nil {
		d.arena = make([]byte, 0, 3*(d.inputLen-pos))
	}
	start := len(d.arena)
	var err error
	d.arena, err = encoding.AppendDecoded(d.arena, src)
	return alias(d.arena[start:]), err
}

// run decodes one row from in[pos:] and returns the new position. After a fault it
// sets d.err.
func (d *decoder) run(in []byte, pos int, ops []op, s stack) int {
	return d.resume(in, pos, &ops[0], s)
}

func (d *decoder) resume(in []byte, pos int, o *op, s stack) int {
	for ; ; o = o.plus(1) {
		o, pos = d.sprint(o, s.top(), dataOf(in), pos, len(in))
		switch s = s[:o.depth+1]; {
		case o.kind == opEnd:
			return pos
		case int(o.size) > len(in)-pos:
			return d.short(in, pos, o, s)
		case o.kind == opIf:
			if d.left = len(in) - pos; d.holds(o.cond, s) {
				continue
			}
			s.top().reset(o.absent)
		case o.kind == opArray:
			pos = d.array(in, pos, o, s)
		default:
			pos = d.general(in, pos, o, s)
		}
		if o = o.plus(o.skip); d.err != nil {
			return pos
		}
	}
}

// general runs an op that the inner loop has left, and that does not jump.
func (d *decoder) general(in []byte, pos int, o *op, s stack) int {
	var err error
	f, src, n := s.top(), in[pos:], int(o.size)
	switch o.kind {
	case opCopy, opSwap, opSkip:
		o.move(src[:n], f, false)
	case opNumbers:
		err = convert(o.cell.room(f, o.field.Elements), o.cell.format, src[:n], o.wire, number.Exact)
	case opOversized:
		n, err = o.consumeOversized(src, f)
	case opText:
		n, err = d.text(in, pos, o, f)
	case opBytes:
		n, err = o.consumeBytes(src, f)
	case opItem:
		err = fmt.Errorf("an item %w, because its length is not on the wire; exclude the field", ErrUnreadable)
	case opBits:
		n, err = d.bits(in, pos, o, f)
	case opAlign:
		d.spareBits = 0
	case opFloatColors:
		n, err = o.consumeFloatColors(src, f)
	case opComposite:
		o.copyComposite(o.cell.room(f, o.field.Elements), src[:n])
	case opConstant:
		if err = o.checkConstant(o.cell.number(f)); err != nil {
			pos = max(pos-int(o.field.MinBits()+7)/8, 0)
		}
	case opNote:
		d.note(o, f)
	case opBlock:
		return d.block(in, pos, o, s)
	default:
		return d.tracedField(in, pos, o, s)
	}
	if err != nil {
		return d.fail(o, s, pos, err)
	}
	return pos + n
}

func (d *decoder) note(o *op, at *frame) {
	f, state := o.field, at.state(o.field)
	*state |= o.bit
	if o.bit == layout.Given && f.Tested && f.Elements > 0 {
		if c := d.cellNow(f, at); c.marks(f, d.typeOf(f, at), at) {
			*state |= layout.Marked
		}
	}
}

// store puts a decoded number in element i of the op's cell.
func (o *op) store(f *frame, i int, v number.Value) error {
	if o.cell.discard {
		return nil
	}
	bits, ok := o.cell.format.Fit(v, number.Exact)
	if !ok {
		return o.cell.format.RangeError(v)
	}
	o.cell.format.Store(o.cell.room(f, i+1)[i*int(o.cell.format.Width):], bits)
	return nil
}

func (o *op) consumeOversized(src []byte, f *frame) (int, error) {
	if o.field.Elements > 1 {
		return 0, fmt.Errorf("an oversized field with a Size above 1 %w, because writing it loses data", ErrUnreadable)
	}
	v, n, err := o.oversized.Consume(src)
	if err != nil {
		return 0, err
	}
	return n, o.store(f, 0, number.Int(v))
}

func (d *decoder) text(in []byte, pos int, o *op, f *frame) (int, error) {
	encoded, n, err := o.text.Consume(in[pos:])
	var text string
	switch {
	case err != nil:
		return 0, err
	case len(encoded) == 0:
	case !o.text.Encoding.Verbatim(encoded):
		text, err = d.convertText(o.text.Encoding, in, pos, encoded)
	case !o.cell.discard:
		text = d.keep(in, pos+int(o.text.Prefix), len(encoded))
	}
	if err == nil && !o.cell.discard {
		o.cell.setText(f, text)
	}
	return n, err
}

func (o *op) consumeBytes(src []byte, f *frame) (int, error) {
	_, n, err := o.text.Consume(src)
	if err == nil && !o.cell.discard {
		o.cell.setBytes(f, src[o.text.Prefix:n])
	}
	return n, err
}

func (d *decoder) bits(in []byte, pos int, o *op, f *frame) (int, error) {
	end := pos
	for i := range o.field.Elements {
		skip := 0
		if spare := d.spare(end); spare > 0 {
			end, skip = end-1, 8-spare
		}
		bits, n, spare, err := buffer.ConsumeBits(in[end:], skip, int(o.wire.Bits))
		if err == nil {
			err = o.store(f, i, o.wire.Value(bits))
		}
		if err != nil {
			return 0, err
		}
		end += n
		d.bitEnd, d.spareBits = end, spare
	}
	return end - pos, nil
}

func (o *op) consumeFloatColors(src []byte, f *frame) (int, error) {
	components := 3 * o.field.Elements
	for i := range components {
		c, err := o.wire.Order.ConsumeFloatComponent(src[4*i:])
		if err != nil {
			return 0, err
		}
		if !o.cell.discard {
			o.cell.room(f, o.field.Elements)[i] = c
		}
	}
	return 4 * components, nil
}

func (d *decoder) block(in []byte, pos int, o *op, s stack) int {
	d.spareBits = 0
	defer func() { d.spareBits = 0 }()
	if o.block.Type == types.DataStructZlib {
		return d.zlib(in, pos, o, s)
	}
	content, n, err := o.block.Text.Consume(in[pos:])
	if err != nil {
		return d.fail(o, s, pos, err)
	}
	start := pos + n - len(content)
	if d.trace != nil {
		d.traceFraming(o.path(s), in, pos, start, uint64(len(content)))
	}
	// As in a frame, bytes after the last field are passed over.
	if at := d.run(in[:pos+n], start, o.parts, s); d.err != nil {
		return at
	}
	return pos + n
}

func (d *decoder) zlib(in []byte, pos int, o *op, s stack) int {
	content, n, err := d.inflate(in[pos:], o.block.Text)
	if err != nil {
		return d.fail(o, s, pos, err)
	}
	if d.trace != nil && n > 0 {
		d.traceFraming(o.path(s), in, pos, pos+n, uint64(len(content)))
	}
	outer := *d
	if !d.inBlock {
		d.blockAt, d.inBlock = pos, true
	}
	d.kept, d.keptFrom, d.inputLen = alias(content), 0, len(content)
	at := d.run(content, 0, o.parts, s)
	d.kept, d.keptFrom, d.inputLen, d.inBlock = outer.kept, outer.keptFrom, outer.inputLen, outer.inBlock
	if d.err != nil {
		return at
	}
	return pos + n
}

// inflate reads a zlib block, which is empty when no bytes are left for it.
func (d *decoder) inflate(src []byte, form buffer.Text) (content []byte, n int, err error) {
	if len(src) == 0 {
		return nil, 0, nil
	}
	limit, stated := d.limits.Inflated-d.inflated, uint64(0)
	if form.Prefix > 0 {
		if stated, err = form.Order.ConsumeUint(src, int(form.Prefix)); err != nil {
			return nil, 0, err
		}
		if stated > uint64(limit) {
			return nil, 0, fmt.Errorf("zlib data that states %d bytes is %w of %d", stated, buffer.ErrLimit, d.limits.Inflated)
		}
		limit = int(stated) // More would be refused anyway.
	}
	if content, n, err = buffer.ConsumeZlib(src[form.Prefix:], limit); err != nil {
		return nil, 0, err
	}
	if form.Prefix > 0 && uint64(len(content)) != stated {
		return nil, 0, fmt.Errorf("%w: zlib data inflates to %d bytes, not the %d that it states", buffer.ErrMalformed, len(content), stated)
	}
	d.inflated += len(content)
	return content, int(form.Prefix) + n, nil
}

func (d *decoder) array(in []byte, pos int, o *op, s stack) int {
	c, def := o.rows, o.field.Def.Rows
	if def.Kind > schema.FixedCount {
		return d.openArray(in, pos, o, s)
	}
	var count number.Value
	if c.countBehind {
		format := o.field.Count.Field.Format
		count = format.Load(in[pos-int(format.Width):])
	} else {
		count = d.count(o.field, s)
	}
	if count.Bits == 0 {
		c.size(s.top(), 0, 0)
		return pos
	}
	if err := checkRows(count, d.mostRows(def)); err != nil {
		return d.fail(o, s, pos, err)
	}
	// Rows that the input cannot hold get no memory, bar the one that shows where it ends.
	n, bitsLeft := int(count.Bits), 8*int64(len(in)-pos)+int64(d.spare(pos))
	switch {
	case c.minBits > 0 && c.slice == nil && c.bound:
	case c.minBits > 0:
		n = int(min(int64(n), bitsLeft/c.minBits+1))
	case int64(n)-bitsLeft > int64(d.limits.EmptyRows-d.emptyRows):
		return d.fail(o, s, pos, d.tooManyEmptyRows())
	}
	if err := d.spend(c, n); err != nil {
		return d.fail(o, s, pos, err)
	}
	var rows run
	c.size(s.top(), 0, n)
	c.find(s.top(), &rows)
	inner := s.push()
	for row := 0; row < n && c.resets != nil; row++ {
		inner.top().seek(&rows, row)
		inner.top().reset(c.resets)
	}
	if size := int64(c.flatSize) * int64(n); n > 2 && size > 0 && size <= int64(len(in)-pos) {
		moveColumns(in[pos:], c.flatSize, c.ops, &rows, n, false)
		return pos + int(size)
	}
	for row := 0; row < n && d.err == nil; row++ {
		inner.top().seek(&rows, row)
		pos = d.row(in, pos, o, inner)
	}
	return pos
}

func (d *decoder) mostRows(def *schema.Rows) int {
	if def.Max > 0 {
		return min(def.Max, d.limits.Rows)
	}
	return d.limits.Rows
}

func (d *decoder) row(in []byte, pos int, o *op, inner stack) int {
	spare := d.spareBits
	end := d.run(in, pos, o.rows.ops, inner)
	if end == pos && spare == d.spareBits {
		if d.emptyRows++; d.emptyRows > d.limits.EmptyRows {
			d.fail(o, inner[:len(inner)-1], pos, d.tooManyEmptyRows())
		}
	}
	return end
}

// openArray reads rows up to a sentinel or to the end of the input.
func (d *decoder) openArray(in []byte, pos int, o *op, s stack) int {
	c, def, inner := o.rows, o.field.Def.Rows, s.push()
	c.size(s.top(), 0, 0)
	for row := 0; d.err == nil; row++ {
		if def.Kind == schema.UntilEnd && pos == len(in) {
			break
		}
		if def.Kind == schema.UntilValue && startsWithSentinel(in[pos:], o.field) {
			end := pos + o.field.Def.Fields[0].Type.Width()
			if d.trace != nil {
				d.traceFraming(o.path(s)+"(end)", in, pos, end, def.Sentinel.Bits)
			}
			return end
		}
		err := checkRows(number.Uint(uint64(row)+1), d.mostRows(def))
		if err == nil {
			err = d.spend(c, 1)
		}
		if err != nil {
			return d.fail(o, s, pos, err)
		}
		var rows run
		c.size(s.top(), row, row+1)
		c.find(s.top(), &rows)
		inner.top().seek(&rows, row)
		inner.top().reset(c.resets)
		pos = d.row(in, pos, o, inner)
	}
	return pos
}

// bytesPerInputByte is the row memory that each byte of input pays for.
const bytesPerInputByte = 128

// spend refuses rows whose memory is out of all proportion to the input.
func (d *decoder) spend(c *rowCode, rows int) error {
	d.rowMemory += c.memory * int64(rows)
	if d.rowMemory-bytesPerInputByte*int64(d.inputLen) > int64(d.limits.RowMemory) || d.rowMemory > math.MaxInt {
		return fmt.Errorf("the memory for the rows is %w of %d bytes", buffer.ErrLimit, d.limits.RowMemory)
	}
	return nil
}

// size gives the array in row f n rows, of which the first keep stay as they are.
func (c *rowCode) size(f *frame, keep, n int) {
	if c.stored {
		f.slot(c.body).resize(c.body, keep, n)
	}
	if c.slice != nil {
		f.slice(c.offset).setLen(c.slice, n)
	}
}
