package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type encoder struct {
	machine
	// The packet, or the content of a zlib block, begins at start and may not pass end.
	start, end int
	// gap is the first optional field of this block that was left out, at gapAt.
	gap   *op
	gapAt int
}

// packet appends a whole packet, whose root row s points at. After an error, dst
// comes back as it was.
func (e *encoder) packet(dst []byte, s stack) ([]byte, error) {
	out, h := dst, &e.header
	e.start, e.end = len(dst), len(dst)+min(e.limits.Encoded, math.MaxInt-len(dst))
	if h.OpcodeWidth > 0 {
		out = e.frameHeader(dst)
	}
	if e.root.counts != nil {
		e.deriveCounts(e.root, s)
	}
	if e.err == nil {
		// Most packets need only the inner loop, so it is tried without the one around it.
		o, n := e.sprint(&e.root.ops[0], &s[0], dataOf(out), len(out), e.room(out))
		if out = out[:n]; o.kind != opEnd {
			out = e.resume(out, o, s[:o.depth+1])
		}
	}
	if e.gap != nil {
		e.closeGap(len(out))
	}
	switch {
	case e.err != nil:
		return dst, e.err
	case len(out) > e.end:
		return dst, NewFieldError(e.layout, lengthPath, e.tooLong())
	case h.LengthWidth > 0:
		h.Order.PutUint(out[e.start+h.OpcodeWidth:e.start+h.Size()], uint64(len(out)-e.start))
	}
	return out, nil
}

// frameHeader appends the opcode and room for the length.
func (e *encoder) frameHeader(dst []byte) []byte {
	h, n := &e.header, len(dst)
	dst = extend(dst, n+h.Size())
	h.Order.PutUint(dst[n:n+h.OpcodeWidth], e.opcode)
	if h.LengthWidth > 0 {
		e.end = n + int(min(uint64(e.end-n), 1<<(8*h.LengthWidth)-1))
	}
	return dst
}

// room is how far the inner loop may write.
func (e *encoder) room(dst []byte) int { return max(min(cap(dst), e.end), len(dst)) }

func (e *encoder) fail(o *op, s stack, err error) {
	if e.err == nil && err != nil {
		e.err = NewFieldError(e.layout, o.path(s), err)
	}
}

func (e *encoder) tooLong() error {
	return fmt.Errorf("the length of the packet is %w of %d bytes", buffer.ErrLimit, e.end-e.start)
}

// noteGap remembers an optional field that is absent only for not being given.
func (e *encoder) noteGap(o *op, pos int, s stack) {
	if e.gap == nil && o.field != nil {
		e.assumeGiven = true
		if e.holds(o.cond, s) {
			e.gap, e.gapAt = o, pos
		}
		e.assumeGiven = false
	}
}

// closeGap refuses bytes that a reader would take for the field that was left out.
func (e *encoder) closeGap(end int) {
	if o := e.gap; o != nil && e.err == nil && o.remaining.Expr.Holds(number.Uint(uint64(end-e.gapAt))) == o.remaining.WhenGiven {
		e.err = NewFieldError(e.layout, o.field.Path(nil), errors.New("it is not set, so the bytes after it would be read in its place"))
	}
}

// run encodes one row. After a fault it sets e.err, and its result means nothing.
func (e *encoder) run(dst []byte, ops []op, s stack) []byte { return e.resume(dst, &ops[0], s) }

func (e *encoder) resume(dst []byte, o *op, s stack) []byte {
	for ; ; o = o.plus(1) {
		var n int
		o, n = e.sprint(o, s.top(), dataOf(dst), len(dst), e.room(dst))
		switch dst, s = dst[:n], s[:o.depth+1]; o.kind {
		case opEnd:
			return dst
		case opIf:
			if e.holds(o.cond, s) {
				continue
			}
			if o.remaining != nil {
				e.noteGap(o, n, s)
			}
		case opArray:
			dst = e.array(dst, o, s)
		default:
			dst = e.general(dst, o, s)
		}
		if o = o.plus(o.skip); e.err != nil {
			return dst
		}
	}
}

// general runs an op that the inner loop has left, and that does not jump.
func (e *encoder) general(dst []byte, o *op, s stack) []byte {
	var err error
	f, n := s.top(), len(dst)
	switch o.kind {
	case opCopy, opSwap, opSkip:
		dst = extend(dst, n+int(o.size))
		o.move(dst[n:], f, true)
	case opBatch:
		dst = e.run(slices.Grow(dst, int(o.size)), o.parts, s)
	case opNumbers:
		dst = extend(dst, n+int(o.size))
		err = convert(dst[n:], o.wire, o.cell.elements(f, o.field.Elements), o.cell.format, number.Rounded)
	case opOversized:
		dst, err = o.appendOversized(dst, f)
	case opText:
		dst, err = o.text.Append(dst, o.cell.text(f))
	case opBytes:
		dst, err = appendBytes(dst, o.text, o.cell.text(f))
	case opItem:
		item := o.cell.text(f)
		dst, err = append(dst, item...), checkItem(len(item))
	case opBits:
		dst, err = e.bits(dst, o, f)
	case opAlign:
		e.spareBits = 0
	case opFloatColors:
		for _, component := range o.cell.elements(f, o.field.Elements) {
			dst = o.wire.Order.AppendFloatComponent(dst, component)
		}
	case opComposite:
		dst = extend(dst, n+int(o.size))
		o.copyComposite(dst[n:], o.cell.elements(f, o.field.Elements))
	case opConstant:
		if v := o.cell.number(f); !v.IsZero() {
			err = o.checkConstant(v)
		}
	case opBlock:
		dst, err = e.block(dst, o, s)
	default:
		dst = e.editedField(dst, o, s)
	}
	if err == nil && len(dst) > e.end {
		err = e.tooLong()
	}
	if err != nil {
		e.fail(o, s, err)
	}
	return dst
}

func (o *op) appendOversized(dst []byte, f *frame) ([]byte, error) {
	if o.field.Elements == 1 {
		v := o.cell.number(f)
		bits, ok := o.wire.Fit(v, number.Rounded)
		if !ok {
			return dst, o.wire.RangeError(v)
		}
		return o.oversized.Append(dst, int64(o.wire.Value(bits).Bits)), nil
	}
	// The elements are laid out one byte further on, which leaves room for a marker.
	n := len(dst)
	dst = buffer.AppendZeros(dst, 1+o.field.Elements*int(o.wire.Width))
	err := convert(dst[n+1:], o.wire, o.cell.elements(f, o.field.Elements), o.cell.format, number.Rounded)
	return o.oversized.AppendVector(dst[:n], dst[n+1:]), err
}

// appendBytes differs from text only at a fixed length, where zeros are data.
func appendBytes(dst []byte, form buffer.Text, b string) ([]byte, error) {
	if form.Length == 0 {
		return form.Append(dst, b)
	}
	if err := checkLength(len(b), int(form.Length)); err != nil {
		return dst, err
	}
	return buffer.AppendZeros(append(dst, b...), int(form.Length)-len(b)), nil
}

func checkItem(size int) error {
	if size > layout.MaxItemBytes {
		return fmt.Errorf("%w: an item of %d bytes is above the limit of %d", buffer.ErrRange, size, layout.MaxItemBytes)
	}
	return nil
}

func (e *encoder) bits(dst []byte, o *op, f *frame) ([]byte, error) {
	for src := o.cell.elements(f, o.field.Elements); len(src) > 0; src = src[o.cell.format.Width:] {
		v := o.cell.format.Load(src)
		bits, ok := o.wire.Fit(v, number.Rounded)
		if !ok {
			return dst, o.wire.RangeError(v)
		}
		dst, e.spareBits = buffer.AppendBits(dst, e.spare(len(dst)), bits, int(o.wire.Bits))
		e.bitEnd = len(dst)
	}
	return dst, nil
}

func (e *encoder) block(dst []byte, o *op, s stack) ([]byte, error) {
	outer, at := *e, len(dst)
	dst = buffer.AppendZeros(dst, int(o.block.Text.Prefix))
	start, compressed := len(dst), o.block.Type == types.DataStructZlib
	if e.gap, e.spareBits = nil, 0; compressed {
		e.start, e.end = start, start+min(e.limits.Inflated, math.MaxInt-start)
	}
	dst = e.run(dst, o.parts, s)
	e.closeGap(len(dst))
	size, err := len(dst)-start, error(nil)
	if len(dst) > e.end {
		err = e.tooLong()
	}
	e.start, e.end, e.gap, e.gapAt, e.spareBits = outer.start, outer.end, outer.gap, outer.gapAt, 0
	switch {
	case e.err != nil || err != nil:
		return dst, err
	case compressed && size == 0:
		return dst[:at], nil
	case compressed:
		dst = buffer.AppendZlib(dst[:start], dst[start:])
	}
	if start > at {
		err = o.block.Text.Order.PutLength(dst[at:start], size)
	}
	return dst, err
}

// editedField leaves a field out, writes it as another type, or writes it as usual.
func (e *encoder) editedField(dst []byte, o *op, s stack) []byte {
	edit, f := e.switches.edit(o.field, s), o.field
	if e.fresh.body != 0 {
		edit = e.switches.edit(f, s[:1])
	}
	switch {
	case edit.excluded:
		return dst
	case edit.writeAs == types.DataStructNone:
		return e.run(dst, o.parts, s)
	}
	elements := o.cell.elements(s.top(), f.Elements)[:f.Elements*edit.writeAs.Width()]
	if form, oversized := f.Def.Oversized(edit.writeAs); oversized {
		return form.AppendVector(dst, elements)
	}
	return append(dst, elements...)
}
