package dump

import (
	"cmp"
	"slices"
	"strings"
)

// block gathers the lines of one packet. After a fault it goes on taking lines,
// so that the next packet starts in the right place.
type block struct {
	header
	layout
	rows   []row
	start  int64  // the offset that the first row should have
	end    int64  // the hex offset that the next row should have
	size   int    // the number of bytes in all rows
	last   offset // the offset of the latest row
	indent int    // the indent of the latest row
	marker string // the comment marker of the latest row
	width  int    // the number of bytes in the first row
	short  bool   // the latest row was not full
	bare   bool   // some row is not in a comment
	apart  bool   // a blank line or prose has come since the latest row
	done   bool
	err    *Error
}

func (b *block) hasRows() bool    { return b.style != "" }
func (b *block) hasOffsets() bool { return b.hasRows() && b.style != Hex }

func (b *block) fail(err *Error) {
	if b.err == nil {
		b.err = err
	}
}

// begin records that l is a row. The first row sets the style of the block to format.
func (b *block) begin(l line, format Format) {
	b.first = !b.hasRows()
	if b.first {
		b.style = format
	}
	if b.Line == 0 {
		b.Line, b.Direction = l.number, cmp.Or(hint(l.label), b.Direction)
	}
	b.apart, b.indent, b.marker, b.bare = false, l.indent, l.marker, b.bare || !l.commented
}

func (b *block) add(r row, err *Error) {
	b.fail(err)
	if r.order == orderSwapped {
		b.fail(fault(r.line, ErrSwapped, "the groups are little-endian words, as from xxd -e or od -x; dump it again with plain xxd or hexdump -C"))
	}
	b.size += len(r.data)
	if b.size > MaxPacket || len(b.rows) > MaxPacket {
		b.fail(tooLarge(r.line))
	}
	if b.width == 0 {
		b.width = len(r.data)
	}
	b.hasText = b.hasText || r.hasText
	b.short = len(r.data) < b.width || len(r.data) < rowBytes && b.first
	switch last := len(b.rows) - 1; {
	case b.err != nil:
	case b.style == Hex && last >= 0 && b.rows[last].commented == r.commented && r.order == orderMoot:
		b.rows[last].data = append(b.rows[last].data, r.data...) // A row for each short line would take too much memory.
	default:
		b.rows = append(b.rows, r)
	}
}

// continues reports whether a line that starts with o looks like the block's next row,
// or like the length that ends the dump.
func (b *block) continues(o offset) bool {
	if !b.hasOffsets() || o.mark != b.last.mark && o.isRare() {
		return false
	}
	next, _ := cutWord(strings.TrimLeft(o.rest, " "))
	if size := b.start + int64(b.size); o.value(16) == size || o.value(10) == size {
		return true
	}
	return len(o.digits) == len(b.last.digits) && (next == "" || isHex(next) && !b.apart)
}

// addRow takes a line that starts with an offset, unless it starts a new packet.
func (b *block) addRow(l line, o offset) bool {
	if b.hasRows() {
		goesBack := o.value(16) <= b.last.value(16)
		if !b.hasOffsets() || o.value(16) == 0 || b.short && b.err == nil && o.rest != "" && !b.reaches(o) && (b.apart || goesBack) {
			return false
		}
	}
	b.begin(l, o.format(l.tabbed))
	b.last = o
	if strings.Trim(o.rest, " -|") == "" { // a length, or DumpRaw's empty row
		b.add(row{line: l.number, offset: o.digits}, nil)
		b.done = true
		return true
	}
	r, err := b.readRow(l, o)
	r.offset, b.end = o.digits, o.value(16)+int64(len(r.data))
	b.add(r, err)
	return true
}

// reaches reports whether o could be the offset that follows the rows so far. It matters
// after a short first row, which may end a packet or be a full row of a narrow dump.
func (b *block) reaches(o offset) bool {
	return len(b.rows) > 0 && b.rows[len(b.rows)-1].repeat ||
		slices.Contains([]int64{o.value(16), o.value(10), o.value(8)}, b.start+int64(b.size))
}

func (b *block) readRow(l line, o offset) (row, *Error) {
	c := scanCells(l.number, o.rest)
	word, _ := cutWord(strings.TrimLeft(o.rest, " "))
	format := b.style
	switch {
	case len(c.cuts) > 0 && c.cuts[0].size > 1 && o.mark == "" && format != XXD:
		return row{}, wordsFault(l.number)
	case format == OD && (len(word) != 2 && b.first || len(c.cuts) > 1 && c.lead == 2 && c.cuts[0].gap == 2):
		return row{}, fault(l.number, ErrSyntax, "this od dump is not in hex bytes alone; dump it again with od -Ax -tx1 -v")
	case len(c.cuts) == 0:
		return row{}, notHex(l.number, word)
	case len(o.rest) > maxRowText:
		data, err := parsePlain(line{number: l.number, text: o.rest})
		return row{line: l.number, data: data}, err
	}
	return c.split(b.layout)
}

func wordsFault(line int) *Error {
	return fault(line, ErrSwapped, "plain hexdump, od and od -x print 16-bit words, which swaps each pair of bytes and pads an odd length; "+
		"dump it again with hexdump -C, xxd or od -Ax -tx1 -v")
}

// readPlain reads a line that has no offset.
func (b *block) readPlain(l line) (row, *Error) {
	if len(l.text) <= maxRowText {
		r, err := scanCells(l.number, l.text).split(layout{style: Hex, hasText: b.hasText, eights: b.eights})
		if r.hasText {
			r.commented = l.commented
			return r, err
		}
	}
	data, err := parsePlain(l)
	return row{line: l.number, data: data, commented: l.commented}, err
}

// addPlain takes a line that has no offset, unless it starts a new packet.
func (b *block) addPlain(l line, r row, err *Error) bool {
	switch {
	case b.hasOffsets() && b.apart, b.hasText && b.short && r.hasText && b.apart && !b.eights,
		l.label != "" && b.hasRows() && !r.hasText && (!l.commented || !b.bare):
		return false
	case b.hasOffsets():
		b.fail(fault(l.number, ErrSyntax, "%s has no readable offset, unlike the rows above; mend the row, or put a blank line before a new packet", excerpt(l.text)))
		return true
	case b.hasText && b.short && b.width >= rowBytes && !l.commented:
		b.fail(fault(l.number, ErrAmbiguous, "the row above is short, yet more bytes follow; mend that row, or put a blank line before a new packet"))
	case !b.hasRows() && looksLikeWords(l):
		b.fail(fault(l.number, ErrSwapped, "these look like the 16-bit words of od -An, which swaps each pair of bytes; "+
			"dump it again with -tx1, or put a space between all bytes"))
	}
	b.begin(l, Hex)
	b.add(r, err)
	return true
}

// addRepeat takes a "*" line.
func (b *block) addRepeat(l line) {
	switch {
	case !b.hasRows(), b.marker == "*" && l.marker == "": // an empty line of a comment
		b.apart = true
	case !b.hasOffsets():
		b.fail(fault(l.number, ErrMissingRows, `"*" stands for repeated rows, and without offsets their number is unknown; dump it again with -v`))
	case b.err == nil && !b.rows[len(b.rows)-1].repeat:
		b.rows = append(b.rows, row{line: l.number, repeat: true})
	}
}

// bytes joins the rows.
func (b *block) bytes() ([]byte, *Error) {
	if b.err != nil || !b.hasRows() {
		return nil, b.err
	}
	orderIs := func(order byteOrder) int {
		return slices.IndexFunc(b.rows, func(r row) bool { return r.order == order })
	}
	if i := orderIs(orderUnknown); i >= 0 && orderIs(orderStraight) < 0 {
		return nil, fault(b.rows[i].line, ErrAmbiguous, "nothing shows whether these groups are in order (xxd -g) or swapped (xxd -e); dump it again with plain xxd")
	}
	if b.hasOffsets() {
		return joinRows(b.style, b.rows, b.start)
	}
	// Commented bytes are data only where the whole dump is a comment.
	data := make([]byte, 0, b.size)
	for _, r := range b.rows {
		if !b.bare || !r.commented {
			data = append(data, r.data...)
		}
	}
	return data, nil
}
