package interp

import (
	"bytes"
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

func (e *encoder) block(dst []byte, o *op, b *step.Block, s stack) ([]byte, error) {
	outer, at := e.extent, len(dst)
	dst = buffer.AppendZeros(dst, b.Rule.Reserve())
	e.gap, e.markers, e.spareBits = nil, nil, 0
	if b.Inflates {
		e.start, e.end = len(dst), limitFrom(len(dst), e.limits.Inflated)
	}
	if len(dst) > e.end {
		return dst, e.tooLong()
	}
	dst = e.runInner(dst, o, s)
	var err error
	if e.err == nil && b.Length != nil {
		dst, err = e.fill(dst, at, b, s)
	}
	e.checkGap(dst)
	e.extent, e.spareBits = outer, 0
	if e.err != nil || err != nil {
		return dst, err
	}
	return b.Rule.Seal(dst, at)
}

// runInner runs the list of ops that an op holds.
func (e *encoder) runInner(dst []byte, o *op, s stack) []byte {
	first, pos := runInline(o.inner, s.top(), dataOf(dst), len(dst), min(cap(dst), e.end), nil)
	return e.run(dst[:pos], first, s)
}

// fill adds zeros to the content that starts at dst[at], up to the length of its block.
func (e *encoder) fill(dst []byte, at int, b *step.Block, s stack) ([]byte, error) {
	switch n, err := e.length(b, s); {
	case err != nil:
		return dst, err
	case n < uint64(len(dst)-at):
		return dst, fmt.Errorf("%w: the content takes %d bytes, and its Length is %d", buffer.ErrRange, len(dst)-at, n)
	case n > uint64(e.end-at):
		return dst, e.tooLong()
	default:
		return buffer.AppendZeros(dst, at+int(n)-len(dst)), nil
	}
}

var errGap = errors.New("it is not set, so the bytes after it would be read in its place")

// checkGap refuses bytes that a reader would take for a part or a marker that was left out.
func (e *encoder) checkGap(dst []byte) {
	for _, m := range e.markers {
		if e.err == nil && bytes.HasPrefix(dst[m.at:], m.Marker) {
			e.err = ErrorAt(e.layout, m.Name.Path(nil), errGap)
		}
	}
	if e.gap == nil || e.err != nil {
		return
	}
	spare := e.gapSpare
	if !e.bitsAfterGap {
		spare = 0 // The rest of the byte is padding, which cannot be helped.
	}
	e.rest = e.remainderOf(dst, e.gapAt, spare)
	if e.holds(e.gap.Present, nil) {
		e.err = ErrorAt(e.layout, e.gap.Name.Path(nil), errGap)
	}
}
