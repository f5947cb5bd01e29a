package interp

import (
	"cmp"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Servers reuse their read buffer, so decoded strings must not point into it. The first
// string copies the rest of the input, and all are then sliced from that one copy.

// mostGrowth is how many times longer text can become when it is converted.
const mostGrowth = 3

func (d *decoder) span(in []byte, pos int, s *step.Span, at *Location, c *cursor) (int, error) {
	value, n, err := s.Rule.Consume(in[pos:])
	var text string
	switch {
	case err != nil:
		return 0, err
	case at.Storage == layout.InSlots:
		return n, d.storeBytes(at.bytesRoom(c), value, at.NeverNil)
	case len(value) == 0:
	case s.Charset != nil:
		text, err = s.Charset.Decode(value)
		err = cmp.Or(err, d.allocate(len(text)))
	case !s.Encoding.Verbatim(value):
		text, err = d.convert(s.Encoding, in, pos, value)
	case s.Field != nil:
		text, err = d.keep(in, cap(in)-cap(value), len(value))
	}
	if err == nil && s.Field != nil {
		*at.textRoom(c) = text
	}
	return n, err
}

// allocate takes memory for text from the budget.
func (d *decoder) allocate(size int) error {
	d.allocated += size
	return d.budget.Spend(size, 1)
}

// storeBytes copies raw bytes.
func (d *decoder) storeBytes(dst *[]byte, value []byte, neverNil bool) error {
	if err := d.budget.Spend(len(value), 1); err != nil {
		return err
	}
	before := cap(*dst)
	*dst = append((*dst)[:0], value...)
	if *dst == nil && neverNil {
		*dst = []byte{}
	}
	d.allocated += cap(*dst) - before
	return nil
}

// keep returns n bytes of the input as a string that later changes to the input do not reach.
func (d *decoder) keep(in []byte, pos, n int) (string, error) {
	text, ok := d.kept.slice(pos, n)
	if ok {
		return text, nil
	}
	err := d.copyInput(in, pos)
	return d.kept.text[:n], err
}

// copyInput copies the input from pos on. Inside a group, in is cut short but still
// has the capacity of the whole input.
func (d *decoder) copyInput(in []byte, pos int) error {
	rest := in[pos:d.inputLen]
	if !d.converts {
		d.kept = window{string(rest), pos}
		return d.allocate(len(rest))
	}
	// The same allocation has room for converted text.
	d.arena = append(make([]byte, 0, (1+mostGrowth)*len(rest)), rest...)
	d.kept = window{Alias(d.arena), pos}
	return d.allocate(cap(d.arena))
}

func (d *decoder) convert(encoding buffer.Encoding, in []byte, pos int, value []byte) (_ string, err error) {
	if d.kept.text == "" {
		err = d.copyInput(in, pos)
	}
	if need := mostGrowth * len(value); err == nil && cap(d.arena)-len(d.arena) < need {
		size := max(need, min(mostGrowth*(d.inputLen-pos), 4096))
		err = d.allocate(size)
		if err == nil {
			d.arena = make([]byte, 0, size)
		}
	}
	if err != nil {
		return "", err
	}
	start := len(d.arena)
	d.arena, err = encoding.AppendDecoded(d.arena, value)
	return Alias(d.arena[start:]), err
}
