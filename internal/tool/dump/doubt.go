package dump

import "slices"

// verdict says whether the first word of a line is an offset, data, or could be either.
type verdict uint8

const (
	anOffset verdict = iota
	someBytes
	offsetOrBytes
)

// judge decides whether the first word of a line is an offset. A packet that is typed field by
// field, such as "01000000 0100 41", also seems to start with one, so an offset needs evidence.
func (r *Reader) judge(b *block, l line, o offset) verdict {
	if b.hasOffsets() || b.Format != "" && !b.hasRows() || o.colon || len(o.digits)%2 != 0 {
		return anOffset
	}
	c := scanCells(l.number, sideComment.ReplaceAllString(o.rest, ""))
	if _, err := parsePlain(l); err != nil || len(c.cuts) == 0 {
		return anOffset
	}
	if whole, _ := scanCells(l.number, o.rest).split(layout{style: o.format(l.tabbed), first: true}); whole.hasText || r.goesOn(o, len(c.data)) {
		return anOffset
	}

	at, first := o.value(16), c.cuts[0]
	even := c.allHex() && !slices.ContainsFunc(c.cuts, func(group cut) bool { return group.size != first.size })
	spaced := c.lead > max(1, first.gap) || l.tabbed && first.gap <= 1
	inPlain := b.hasRows() && !b.hasOffsets() && !b.apart
	switch {
	case even && at == 0 && o.format(false) == OD && !inPlain: // od puts a single space after its six digits
		return anOffset
	case !even, first.size > 1:
		return someBytes
	case r.sawOffsets && !inPlain, spaced && at%rowBytes == 0 && !inPlain:
		return anOffset
	case at == 0 && (spaced || !inPlain), at%rowBytes == 0 && len(c.data) == rowBytes:
		return offsetOrBytes
	}
	return someBytes
}

// goesOn reports whether the next line continues a dump whose row at o has size bytes.
// After a full first row, a damaged line counts too. It gets its own error later.
func (r *Reader) goesOn(o offset, size int) bool {
	text := r.lines.peek()
	if text == "*" || size == rowBytes && o.value(16) == 0 && (looksLikeData(text) || ellipsis.MatchString(text)) {
		return true
	}
	next, ok := cutOffset(text)
	if !ok || len(next.digits) != len(o.digits) {
		return false
	}
	step := next.value(16) - o.value(16)
	return step == int64(size) || next.value(10)-o.value(10) == int64(size) || size == rowBytes && step > 0 && step%rowBytes == 0
}

func offsetOrData(l line, o offset) *Error {
	return fault(l.number, ErrAmbiguous, "%s could be an offset or %d bytes; put a colon after an offset, or a space between all bytes", o.digits, len(o.digits)/2)
}
