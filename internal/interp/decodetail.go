package interp

import (
	"errors"
	"io"

	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// tail reads steps in which the input may end.
func (d *decoder) tail(in []byte, pos int, o *op, t *step.Tail, s stack) (int, *op) {
	outer := d.tailDepth
	d.tailDepth = len(s)
	pos = d.runInner(in, pos, o, s)
	d.tailDepth = outer
	switch {
	case d.err != nil:
		return pos, nil
	case d.cutAt == nil:
		return pos, o.next
	}
	if t.Mark != nil {
		id := t.Mark.First
		if name, ok := d.cutAt.(step.Anchored); ok && name.Anchor() != nil {
			id = name.Anchor().ID
		}
		t.Mark.Note(bytesAt(s.top().base[imageSpace], t.Mark.State+4), id)
	}
	d.cutAt, d.ended, d.spareBits = nil, true, 0
	return pos, o.next
}

// tooShortForAll returns the error of a step that would store some elements before src ends.
func tooShortForAll(src []byte, s step.Step) (err error) {
	switch s := s.(type) {
	case *step.Integer:
		for i := 0; s.Count > 1 && i < s.Count && err == nil; i++ {
			var n int
			_, n, err = s.Rule.Consume(src)
			src = src[n:]
		}
	case *step.Call:
		_, err = s.Rule.Consume(src, nil)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	return nil
}
