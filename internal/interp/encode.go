package interp

import (
	"fmt"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Append encodes a packet. After an error, dst comes back as it was.
func (p *Program) Append(dst []byte, m Memory) ([]byte, *FieldError) {
	var shallow shallowStack
	p.enter(&shallow[0], m)
	s := p.deepen(&shallow)
	// Most packets need only the inner loop, so the encoder is not set up before it is needed.
	start, end := len(dst), limitFrom(len(dst), p.limits.Encoded)
	o, pos := runInline(p.first, &s[0], dataOf(dst), start, min(cap(dst), end), nil)
	if o.code == opEnd {
		return dst[:pos], nil
	}
	e := encoder{machine: machine{Program: p, settings: m.Settings}, extent: extent{start: start, end: end}}
	out := e.run(dst[:pos], o, s)
	e.checkGap(out)
	if e.err != nil {
		return dst, e.err
	}
	return out, nil
}

func limitFrom(start, limit int) int { return start + min(limit, math.MaxInt-start) }

type encoder struct {
	machine
	extent
	err *FieldError
}

// extent is the packet, or the block, that is being written.
type extent struct {
	// The packet, or the content of a zlib block, begins at start and may not pass end.
	start, end int
	// gap is the first optional part that was left out. It was due at gapAt, in front of gapSpare spare bits.
	gap             *step.Gap
	gapAt, gapSpare int
	bitsAfterGap    bool // whether a bit field has been written since
	// markers holds the places where a marker was left out.
	markers []missingMarker
}

type missingMarker struct {
	*step.Gap
	at int
}

func (e *encoder) fail(name step.Namer, s stack, err error) {
	if e.err == nil {
		e.err = ErrorAt(e.layout, name.Path(s.rows()), err)
	}
}

func (e *encoder) tooLong() error {
	return fmt.Errorf("the length of the packet is %w of %d bytes", buffer.ErrLimit, e.end-e.start)
}

// run encodes from an op that the inner loop has left, up to the end of its list. After a
// fault it sets e.err, and its result means nothing.
func (e *encoder) run(dst []byte, o *op, s stack) []byte {
	for o.code != opEnd {
		dst, o = e.general(dst, o, s[:o.depth+1])
		if e.err != nil {
			break
		}
		var pos int
		o, pos = runInline(o, s[:o.depth+1].top(), dataOf(dst), len(dst), min(cap(dst), e.end), nil)
		dst = dst[:pos]
	}
	return dst
}

// general runs one op, and returns the next.
func (e *encoder) general(dst []byte, o *op, s stack) ([]byte, *op) {
	var err error
	switch {
	case o.size > e.end-len(dst):
		err = e.tooLong()
	case o.size > cap(dst)-len(dst):
		return slices.Grow(dst, o.size), o
	case o.code == opNext || o.code == opNextInGo:
		return e.nextRow(dst, s)
	case o.code == opVarintRows:
		dst = o.rows.writeVarints(dst, o.next, s.top(), e.end)
	case o.rows != nil:
		return e.enterRows(dst, o, s)
	case o.cond != nil:
		return dst, o.after(e.holds(o.cond, s))
	case o.code == opCopyLong:
		o.copyLong(s.top(), dst[len(dst)-o.behind:])
	case o.code == opWriteText:
		_, err = e.step(dst[:len(dst)-o.behind], o, s) // It writes in place, within the run.
	default:
		dst, err = e.step(dst, o, s)
	}
	if err == nil && len(dst) > e.end {
		err = e.tooLong()
	}
	if err != nil {
		e.fail(o.name, s, err)
	}
	return dst, o.next
}

func (e *encoder) step(dst []byte, o *op, s stack) ([]byte, error) {
	at, c := &o.location, s.top()
	switch x := o.step.(type) {
	case *step.Move:
		return appendMove(dst, x, at, c)
	case *step.Integer:
		for i := range x.Count {
			v, err := element(&x.Numbers, at, c, i)
			if err == nil {
				dst, err = x.Rule.Append(dst, v)
			}
			if err != nil {
				return dst, err
			}
		}
	case *step.Bits:
		return e.bits(dst, x, at, c)
	case *step.Span:
		return x.Rule.Append(dst, at.text(c))
	case *step.Call:
		return appendCall(dst, x, at, c)
	case *step.Block:
		return e.block(dst, o, x, s)
	case *step.NoCase:
		return dst, e.noCase(x, s)
	case *step.Gap:
		if x.Marker != nil {
			e.markers = append(e.markers, missingMarker{x, len(dst)})
		} else if e.gap == nil {
			e.gap, e.gapAt, e.gapSpare, e.bitsAfterGap = x, len(dst), e.spare(len(dst)), false
		}
	}
	return dst, nil
}

// element returns one element of a number, as the wire holds it.
func element(n *step.Numbers, at *Location, c *cursor, i int) (number.Value, error) {
	if n.Only != nil {
		return n.Only.Value, nil
	}
	return n.Wire.Convert(at.Format.Load(at.bytes(c, i+1)[i*int(at.Format.Width):]), number.Rounded)
}

func appendMove(dst []byte, s *step.Move, at *Location, c *cursor) (_ []byte, err error) {
	start := len(dst)
	dst = buffer.AppendZeros(dst, s.Count*int(s.Wire.Width))
	switch {
	case s.Only != nil:
		s.Wire.Store(dst[start:], s.Only.Value)
	case s.Field != nil:
		err = number.Copy(dst[start:], s.Wire, at.bytes(c, s.Count), at.Format, number.Rounded)
	}
	return dst, err
}

func (e *encoder) bits(dst []byte, s *step.Bits, at *Location, c *cursor) ([]byte, error) {
	spare, err := e.startBits(s, len(dst))
	if err != nil {
		return dst, err
	}
	e.bitsAfterGap = e.bitsAfterGap || s.Count > 0
	for i := range s.Count {
		v, err := element(&s.Numbers, at, c, i)
		if err != nil {
			return dst, err
		}
		dst, spare = s.Rule.Append(dst, spare, v.Bits)
	}
	e.bitEnd, e.spareBits = len(dst), spare
	return dst, nil
}

func appendCall(dst []byte, s *step.Call, at *Location, c *cursor) ([]byte, error) {
	if s.Field == nil {
		return s.Rule.Append(dst, nil)
	}
	// The elements are first laid out in the rule's format, at the end of dst.
	start := len(dst)
	dst, err := appendMove(dst, &step.Move{Numbers: step.Numbers{Value: s.Value, Wire: s.Format, Count: s.Field.Elements}}, at, c)
	if err != nil {
		return dst, err
	}
	out, err := s.Rule.Append(dst, dst[start:])
	return append(out[:start], out[len(dst):]...), err
}
