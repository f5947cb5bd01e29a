package interp

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Decoded is the outcome of decoding a packet.
type Decoded struct {
	// Consumed is how many bytes were used. After an error, it is the offset of the fault.
	Consumed int
	// Allocated is how much new memory the Rows now keep alive.
	Allocated int
	Err       *DecodeError
}

// Decode reads a packet into fresh rows. With zeroCopy, strings share the memory of data.
// If trace is not nil, the program must be stepwise, and it appends the spans that it reads.
func (p *Program) Decode(data []byte, m Memory, zeroCopy bool, trace *[]Span) Decoded {
	var shallow shallowStack
	p.enter(&shallow[0], m)
	s := p.deepen(&shallow)
	var kept window
	if zeroCopy {
		kept.text = Alias(data)
	}
	// Many packets need only the inner loop, so the decoder is not set up before it is needed.
	o, pos := runInline(p.first, &s[0], dataOf(data), 0, len(data), &kept)
	copied := 0
	if (o.code == opReadString || o.code == opReadText) && !zeroCopy && !p.converts {
		from := pos - o.behind
		kept, copied = window{string(data[from:]), from}, len(data)-from
		o, pos = runInline(o, &s[:o.depth+1][o.depth], dataOf(data), pos, len(data), &kept)
	}
	if o.code == opEnd {
		return Decoded{Consumed: pos, Allocated: copied}
	}
	var d decoder
	d.Program, d.settings, d.trace = p, m.Settings, trace
	d.kept, d.inputLen, d.budget, d.allocated = kept, len(data), NewBudget(&p.limits, len(data)), copied
	pos = d.run(data, pos, o, s)
	return Decoded{pos, d.allocated, d.err}
}

type decoder struct {
	machine
	source
	// arena takes text that has to be converted.
	arena     []byte
	budget    Budget
	allocated int
	trace     *[]Span

	err *DecodeError
	// waits is set while input that ends early is no error, because more is to come. The
	// decoder then stops at the op paused, which needs missing more bytes.
	waits   bool
	paused  *op
	missing uint64

	// tailDepth is the height of the stack at which input that ends early only ends a tail, or 0.
	// The decoder then stops at the step that cutAt names.
	tailDepth int
	cutAt     step.Namer
	// ended is set once a tail of the current block has been cut. The bytes after that are part
	// of the missing field, so no other may read them.
	ended bool
}

// source is the input, or the content of the zlib block that is being read.
type source struct {
	kept     window
	inputLen int
	// blockAt is the offset of the outermost zlib block, while inflated is set.
	blockAt  int
	inflated bool
}

// fail stops the decoder at an op, and returns the offset of the fault in the input.
func (d *decoder) fail(o *op, name step.Namer, s stack, pos int, err error) (int, *op) {
	if d.waits || d.tailDepth == len(s) {
		var short *buffer.ShortError
		switch {
		case !errors.As(err, &short):
		case d.waits:
			d.paused, d.missing = o, max(short.Need, uint64(short.Have)+1)-uint64(short.Have)
			return pos, nil
		default:
			d.cutAt = name
			return pos, nil
		}
	}
	if d.inflated {
		pos, err = d.blockAt, fmt.Errorf("byte %d of the inflated data: %w", pos, err)
	}
	d.err = &DecodeError{d.layout.Struct.Name, d.layout.Struct.Version, name.Path(s.rows()), pos, err}
	return pos, nil
}

// run decodes from an op that the inner loop has left, up to the end of its list or a fault.
func (d *decoder) run(in []byte, pos int, o *op, s stack) int {
	for o.code != opEnd {
		pos, o = d.general(in, pos, o, s[:o.depth+1])
		if o == nil {
			break
		}
		if d.ended {
			in = in[:pos]
		}
		o, pos = runInline(o, s[:o.depth+1].top(), dataOf(in), pos, len(in), &d.kept)
	}
	return pos
}

// general runs one op. It returns the new position and the next op, or nil after a fault.
func (d *decoder) general(in []byte, pos int, o *op, s stack) (int, *op) {
	switch {
	case o.code == opNext || o.code == opNextInGo:
		return d.nextRow(in, pos, o, s)
	case o.code == opVarintRows:
		return o.rows.readVarints(in, pos, o.next, s.top()), o.next
	case o.rows != nil:
		return d.enterRows(in, pos, o, s)
	case o.cond != nil:
		d.rest = d.remainderOf(in, pos, d.spare(pos))
		return pos, o.after(d.holds(o.cond, s))
	case o.code == opReadText:
		if at, next := d.step(in, pos-o.behind, o, s); next == nil {
			return at, nil
		}
		return pos, o.next
	case o.step != nil:
		return d.step(in, pos, o, s)
	case o.code == opCopyLong:
		o.copyLong(s.top(), in[pos-o.behind:])
		return pos, o.next
	case d.waits:
		return d.fail(o, o.name, s, pos, short(o.size, in[pos:]))
	}
	return pos, o.inner // A run of moves ends early. The fields that do fit are still read, and the next one fails.
}

func short(need int, src []byte) error { return &buffer.ShortError{Need: uint64(need), Have: len(src)} }

func (d *decoder) step(in []byte, pos int, o *op, s stack) (int, *op) {
	at, c, src, start := &o.location, s.top(), in[pos:], pos
	var n int
	var err error
	if d.tailDepth == len(s) {
		if err := tooShortForAll(src, o.step); err != nil {
			return d.fail(o, o.name, s, pos, err)
		}
	}
	switch x := o.step.(type) {
	case *step.Move:
		n, err = readMove(src, x, at, c)
	case *step.Integer:
		for i := 0; err == nil && i < x.Count; i++ {
			var v number.Value
			var size int
			v, size, err = x.Rule.Consume(src[n:])
			n += size
			if err == nil {
				err = store(&x.Numbers, at, c, i, v)
			}
		}
	case *step.Bits:
		if d.spare(pos) > 0 && x.Count > 0 {
			start--
		}
		n, err = d.bits(in, pos, x, at, c)
	case *step.Span:
		n, err = d.span(in, pos, x, at, c)
	case *step.Call:
		var elements []byte
		if x.Field != nil {
			elements = at.room(c, x.Field.Elements)
		}
		n, err = x.Rule.Consume(src, elements)
	case *step.Block:
		return d.block(in, pos, o, x, s)
	case *step.Tail:
		return d.tail(in, pos, o, x, s)
	case *step.NoCase:
		err = d.noCase(x, s)
	case *step.Enter:
		// A byte can announce a substruct of any size, so its memory counts as that of a row does.
		if err := d.budget.Spend(1, int(at.Pointee.Size())); err != nil {
			return d.fail(o, o.name, s, pos, err)
		}
		at.writing(c)
		return pos, o.next
	case *step.Clear:
		c.resetBehind(o.resets)
		return pos, o.next
	case *step.LastRow:
		c.count = c.row + 1
		return pos, o.next
	}
	if err == nil && d.trace != nil {
		err = d.traceValue(o, in, start, pos+n, s)
	}
	if err != nil {
		return d.fail(o, o.name, s, pos, err)
	}
	return pos + n, o.next
}

// store checks a number that was read, and makes it one element of its field.
func store(n *step.Numbers, at *Location, c *cursor, i int, v number.Value) error {
	if n.Only != nil && number.Compare(v, n.Only.Value) != 0 {
		return n.Only.Refuse(v)
	}
	if n.Field == nil {
		c.last = v.Bits
		if !n.Keep {
			return nil
		}
		_, err := n.Format.Convert(v, number.Exact)
		return err
	}
	v, err := at.Format.Convert(v, number.Exact)
	if err == nil {
		at.Format.Store(at.room(c, i+1)[i*int(at.Format.Width):], v)
	}
	return err
}

func readMove(src []byte, s *step.Move, at *Location, c *cursor) (int, error) {
	size := s.Count * int(s.Wire.Width)
	switch {
	case size > len(src):
		return 0, short(size, src)
	case s.Only != nil || s.Keep:
		return size, store(&s.Numbers, at, c, 0, s.Wire.Load(src))
	case s.Field == nil:
		return size, nil
	}
	return size, number.Copy(at.room(c, s.Count), at.Format, src[:size], s.Wire, number.Exact)
}

func (d *decoder) bits(in []byte, pos int, s *step.Bits, at *Location, c *cursor) (int, error) {
	end := pos
	spare, err := d.startBits(s, pos)
	if err != nil {
		return 0, err
	}
	if need := (s.Count*int(s.Wire.Bits) - spare + 7) / 8; need > len(in)-pos {
		return 0, short(need, in[pos:])
	}
	for i := range s.Count {
		skip := 0
		if spare > 0 {
			end, skip = end-1, 8-spare
		}
		bits, n, spareAfter, err := s.Rule.Consume(in[end:], skip)
		if err == nil {
			err = store(&s.Numbers, at, c, i, s.Wire.Value(bits))
		}
		if err != nil {
			return 0, err
		}
		end, spare = end+n, spareAfter
	}
	d.bitEnd, d.spareBits = end, spare
	return end - pos, nil
}
