package dump

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	rowBytes   = 16           // in a full row of every log format
	textColumn = 3 * rowBytes // the earliest column of the text in such a row
	maxRowText = 4096         // a longer line has no text column: xxd stops at 256 bytes a row
)

// row is a line of bytes, a "*" line, or the length that ends a dump.
type row struct {
	line      int
	offset    string // the digits, whose base is known only once the block is complete
	data      []byte
	repeat    bool
	commented bool
	hasText   bool
	order     byteOrder
}

// byteOrder is what a row tells about the order of bytes within its groups.
type byteOrder uint8

const (
	orderMoot     byteOrder = iota // single bytes, or groups that read the same both ways
	orderUnknown                   // wide groups whose text fits both ways
	orderStraight                  // as written
	orderSwapped                   // little-endian words
)

// cut is a place after a group of hex digits where the bytes of a row could end.
type cut struct {
	size   int    // bytes in the group
	count  int    // bytes in the row up to here
	gap    int    // spaces that follow
	column int    // where rest starts
	rest   string // what would be the text column
}

// cells is a row without its offset, read up to the first word that is not hex.
// That may include part of the text column, if the text looks like hex.
type cells struct {
	line int
	lead int // spaces before the first group
	data []byte
	cuts []cut

	filled bool // dashes stand for the bytes that the row lacks
}

// blanks is what UOX3 writes for the missing bytes of a row of eight.
const blanks = " -- -- -- -- -- -- --"

func scanCells(line int, s string) cells {
	body := strings.TrimLeft(s, " ")
	c := cells{line: line, lead: len(s) - len(body), data: make([]byte, 0, rowBytes), cuts: make([]cut, 0, rowBytes)}
	for rest := body; !c.filled; {
		word, after := cutWord(rest)
		if !isHex(word) || len(word)%2 != 0 {
			break
		}
		c.data = appendDigits(c.data, word)
		if len(c.data) == rowBytes/2 && strings.HasPrefix(after, " - ") {
			after = after[2:]
		}
		if missing := blanks[:len(" --")*(-len(c.data)&7)]; missing != "" && strings.HasPrefix(after, missing) {
			after, c.filled = after[len(missing):], true
		}
		rest = strings.TrimLeft(after, " ")
		// DumpRaw prints its dash in a short row too. A text column could start alike, but not be so long.
		if bar := strings.TrimLeft(rest, "- "); strings.HasPrefix(rest, "- ") && strings.HasPrefix(bar, "|") && len(rest) > len(c.data) {
			rest = bar
		}
		c.cuts = append(c.cuts, cut{len(word) / 2, len(c.data), len(after) - len(rest), len(body) - len(rest), rest})
	}
	return c
}

// allHex reports whether the whole row can be read as bytes.
func (c cells) allHex() bool { return len(c.cuts) > 0 && c.cuts[len(c.cuts)-1].rest == "" }

// setOff reports whether the gap at cut i is wider than those between groups.
func (c cells) setOff(i int) bool {
	return c.cuts[i].gap >= 2 && (i == 0 || c.cuts[i].gap > c.cuts[0].gap)
}

// matchText finds the cut whose rest is the text column for the bytes before it. At most
// one cut can match, because a later cut has more bytes and less text.
func (c cells) matchText(sized bool) (index int, order byteOrder, ok bool) {
	for i, at := range c.cuts {
		if at.rest == "" {
			break
		}
		data := c.data[:at.count]
		straight := spells(at.rest, data)
		// POL fills the text up with dots. A row that has lost its last bytes looks alike, but its text is out of place.
		if !straight && at.count < rowBytes && len(at.rest) <= rowBytes+1 && (sized || at.column >= textColumn) {
			straight = spells(at.rest, append(slices.Clip(data), make([]byte, rowBytes-at.count)...))
		}
		if c.cuts[0].size == 1 {
			if straight {
				return i, orderMoot, true
			}
			continue
		}
		reversed := bytes.Clone(data)
		for _, group := range c.cuts[:i+1] {
			slices.Reverse(reversed[group.count-group.size : group.count])
		}
		switch swapped := spells(at.rest, reversed); {
		case straight && swapped && bytes.Equal(data, reversed) && at.size == c.cuts[0].size:
			return i, orderMoot, true
		case straight && swapped:
			return i, c.orderByLayout(i), true
		case straight:
			return i, orderStraight, true
		case swapped:
			return i, orderSwapped, true
		}
	}
	return 0, orderMoot, false
}

// orderByLayout distinguishes xxd -e from xxd -g4 when the text column fits both.
// Only xxd -e pads a short last group on the left.
func (c cells) orderByLayout(last int) byteOrder {
	size, before := c.cuts[0].size, c.lead
	if last > 0 {
		before = c.cuts[last-1].gap
	}
	switch {
	case before >= 3 && (last == 0 || c.cuts[last].size < size):
		return orderSwapped
	case c.cuts[last].size < size:
		return orderStraight
	case size == 4 || size == 8:
		return orderUnknown
	}
	return orderMoot
}

// hasTextColumn reports whether s is bytes and then a text column that spells them.
func hasTextColumn(s string) bool {
	c := scanCells(0, s)
	_, _, ok := c.matchText(false)
	return ok && !c.allHex()
}

// frames lists what programs write before and after a text column.
var frames = [][2]string{{"|", "|"}, {">", "<"}, {"->", ""}, {"=>", ""}, {"[", "]"}, {";", ""}, {":", ""}, {`"`, `"`}, {"'", "'"}, {"*", "*"}}

// spells reports whether column is the text column for data.
func spells(column string, data []byte) bool {
	fits := func(text string) bool { return spellsBare(text, data, false) || spellsBare(text, data, true) }
	if !isHexDigit(column[0]) {
		for _, frame := range frames {
			text, ok := strings.CutPrefix(column, frame[0])
			if ok && (fits(strings.TrimSpace(strings.TrimSuffix(text, frame[1]))) || fits(strings.TrimSpace(text))) {
				return true
			}
		}
	}
	return fits(column)
}

// spellsBare is spells for a column without a frame. It allows for the changes that pasting
// makes: spaces are trimmed or squeezed, and letter case changes. Programs also differ in what
// they print for a space, for a byte outside ASCII and after the eighth byte.
func spellsBare(text string, data []byte, dotForSpace bool) bool {
	for i, b := range data {
		blank := b == ' ' && !dotForSpace
		if blank || i == rowBytes/2 {
			text = strings.TrimLeft(text, " ")
		}
		if blank {
			continue
		}
		r, size := utf8.DecodeRuneInString(text)
		if b > ' ' && b <= '~' {
			if unicode.ToLower(r) != unicode.ToLower(rune(b)) {
				return false
			}
		} else if size == 0 || r != '.' && r >= ' ' && r <= '~' {
			return false
		}
		text = text[size:]
	}
	return text == ""
}

// unwrapText takes a text column out of its |bars| or >angles<.
func unwrapText(column string) (text string, framed bool) {
	switch {
	case strings.HasPrefix(column, "|"):
		return strings.TrimSpace(strings.TrimSuffix(column[1:], "|")), true
	case strings.HasPrefix(column, ">") && strings.HasSuffix(column, "<"):
		return strings.TrimSpace(column[1 : len(column)-1]), true
	}
	return column, false
}

// layout holds the facts about a block that help to find the text column of its next row.
type layout struct {
	style   Format // the format that the offsets suggest, or Hex if there are none
	first   bool   // no row came before
	hasText bool   // an earlier row had a text column
	eights  bool   // the header is UOX3's
	sized   bool   // the header gives the length, which shows any loss of bytes
}

// split separates the bytes of a row from its text column. For a line without
// an offset that has no such column, it returns a row with no data.
func (c cells) split(in layout) (row, *Error) {
	r := row{line: c.line}
	// UOX3's text column holds the bytes as they are, so it is whatever follows eight cells.
	if in.eights && len(c.cuts) >= rowBytes/2 {
		c.data, c.filled = c.data[:c.cuts[rowBytes/2-1].count], true
	}
	if c.filled {
		r.data, r.hasText = c.data, true
		return r, nil
	}
	if i, order, ok := c.matchText(in.sized); ok {
		at := c.cuts[i]
		// In a short row the last bytes can look like a text column by chance, as in 31 32 12.
		switch {
		case !c.allHex(), in.style != OD && (in.hasText || c.setOff(i) || at.count >= 4 && c.cuts[i+1].size > at.size || at.count >= rowBytes):
			r.data, r.hasText, r.order = c.data[:at.count], true, order
			return r, nil
		case in.first && in.style != Hex && in.style != OD:
			return r, c.textOrBytes(at)
		}
	} else if at, ok := c.placeText(in); ok {
		r.data, r.hasText = c.data[:at.count], true
		return r, c.checkWidth(at, in)
	}
	if in.style == Hex {
		return r, nil
	}
	last := c.cuts[len(c.cuts)-1]
	if !c.allHex() {
		word, _ := cutWord(last.rest)
		return r, notHex(c.line, word)
	}
	for i, at := range c.cuts[:len(c.cuts)-1] {
		if next := c.cuts[i+1]; at.size != c.cuts[0].size || next.size > at.size {
			return r, c.textOrBytes(at)
		}
	}
	r.data = c.data
	return r, nil
}

// placeText finds by its position a text column that does not spell the bytes,
// as happens when someone edits either.
func (c cells) placeText(in layout) (cut, bool) {
	for i, at := range c.cuts {
		if at.rest == "" || at.size > c.cuts[0].size {
			break
		}
		_, framed := unwrapText(at.rest)
		inPlace := at.column >= textColumn && at.count <= rowBytes && in.style != OD
		switch {
		case framed && (in.style != Hex || inPlace), in.style == XXD && at.gap >= 2:
			return at, true
		case !inPlace:
		case c.setOff(i) && (!c.allHex() || len(at.rest) <= at.count):
			return at, true
		case c.fillsColumn(at) && (in.hasText || in.style != Hex), !c.allHex() && in.style == Collector:
			return at, true
		}
	}
	return cut{}, false
}

// fillsColumn reports whether the text has one character for each byte.
func (c cells) fillsColumn(at cut) bool {
	n := utf8.RuneCountInString(at.rest)
	return n <= at.count && n >= len(bytes.Trim(c.data[:at.count], " "))
}

// checkWidth makes sure that no bytes were lost from a row, or taken for text.
func (c cells) checkWidth(at cut, in layout) *Error {
	text, framed := unwrapText(at.rest)
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return nil // Text that was converted to another encoding can have any length.
	}
	width := len(text)
	if in.style == Wireshark && width > rowBytes/2 && text[rowBytes/2] == ' ' {
		width--
	}
	switch {
	case width > at.count, in.style == XXD && !c.fillsColumn(at):
		return fault(c.line, ErrMismatch, "the row has %d bytes but its text column %s has %d characters; copy the row again, or remove the text",
			at.count, excerpt(text), width)
	case !framed && c.allHex() && !c.fillsColumn(at):
		return c.textOrBytes(at)
	}
	return nil
}

func (c cells) textOrBytes(at cut) *Error {
	return fault(c.line, ErrAmbiguous, "%s could be bytes or the text column; give the bytes alone, with no offsets and no text", excerpt(at.rest))
}
