package interp

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// open finds the content of a block at the front of src.
func (d *decoder) open(src []byte, b *step.Block, s stack) (step.Opened, error) {
	if b.Length != nil {
		n, err := d.length(b, s)
		if err == nil && n > uint64(len(src)) {
			err = &buffer.ShortError{Need: n, Have: len(src)}
		}
		if err != nil {
			return step.Opened{}, err
		}
		src = src[:n]
	}
	return b.Rule.Open(src, d.budget.inflatable())
}

func (d *decoder) block(in []byte, pos int, o *op, b *step.Block, s stack) (int, *op) {
	opened, err := d.open(in[pos:], b, s)
	if err != nil {
		return d.fail(o, o.name, s, pos, err)
	}
	end, outer, waits, tailDepth, ended := pos+opened.Size, d.source, d.waits, d.tailDepth, d.ended
	content, start := in[:end], end-len(opened.Content)
	if opened.Made {
		start = end
	}
	if d.trace != nil && start > pos {
		if err := d.traceBlock(o, opened.Stated, in, pos, start, s); err != nil {
			return d.fail(o, o.name, s, pos, err)
		}
	}
	switch {
	case opened.Made:
		content, start = opened.Content, 0
		d.source = source{kept: window{text: Alias(content)}, inputLen: len(content), blockAt: pos, inflated: true}
		if outer.inflated {
			d.blockAt = outer.blockAt
		}
		d.budget.inflate(len(content))
		d.allocated += cap(content)
	case b.Last:
		d.inputLen = end
	}
	d.spareBits, d.waits, d.tailDepth, d.ended = 0, false, 0, false
	at := d.runInner(content, start, o, s)
	d.spareBits, d.waits, d.tailDepth, d.ended = 0, waits, tailDepth, ended
	if opened.Made {
		d.source = outer
	}
	switch {
	case d.err != nil:
		return at, nil
	case b.Exact && at < end:
		return d.fail(o, o.name, s, at, fmt.Errorf("%w: the length leaves %d bytes after the last field", buffer.ErrMalformed, end-at))
	case b.Last:
		return at, o.next
	}
	return end, o.next
}

// runInner runs the list of ops that an op holds.
func (d *decoder) runInner(in []byte, pos int, o *op, s stack) int {
	first, pos := runInline(o.inner, s.top(), dataOf(in), pos, len(in), &d.kept)
	return d.run(in, pos, first, s)
}
