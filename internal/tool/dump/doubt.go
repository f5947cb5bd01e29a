package dump

import (
	"slices"
	"strings"
)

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
	if b.hasOffsets() || b.Format != "" && !b.hasRows() || o.mark != "" || len(o.digits)%2 != 0 {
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

// rulerTitle matches what may stand before the numbers of the columns, such as "Offset(h)".
const rulerTitle = `^(?:\D*[g-z]\D*|\W*)`

var (
	digitRuler = anyCase(rulerTitle + `0[ +]+1[ +]+2[ +]+3[ +]+4[ +]+5[ +]+6[ +]+7\b`)
	byteRuler  = anyCase(rulerTitle + `(?:00\W*01\W*02\W*03\W*04\W*05\W*06\W*07|00\W+02\W+04\W+06\W+08|87654321 +0011)`)
)

// isRuler reports whether a line numbers the columns of a dump. If those numbers could be bytes,
// a row with an offset must follow.
func (r *Reader) isRuler(b *block, l line) bool {
	switch {
	case b.style == Hex && !b.apart, len(l.text) > maxLabel, !strings.Contains(l.text, "6"):
		return false
	case digitRuler.MatchString(l.text):
		return true
	case !byteRuler.MatchString(l.text):
		return false
	}
	o, ok := cutOffset(r.lines.peek())
	ok = ok && o.startsRow()
	r.sawOffsets = r.sawOffsets || ok
	return ok
}
