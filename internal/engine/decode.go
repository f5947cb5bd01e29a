package engine

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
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
