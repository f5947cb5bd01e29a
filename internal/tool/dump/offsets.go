package dump

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// offset is the first word of a line, taken as a position.
type offset struct {
	digits string
	mark   string // what shows it to be an offset, such as ":", or ""
	rest   string // the rest of the line, with its leading spaces
}

// offsetMarks lists what programs write after the digits of an offset.
var offsetMarks = []string{":", "h:", "h", "|", " |", "]"}

// cutOffset splits a line whose first word could be an offset.
func cutOffset(s string) (offset, bool) {
	body, prefixed := cutHexPrefix(strings.TrimLeft(s, "|["))
	n := hexPrefix(body[:min(len(body), 17)])
	o := offset{digits: body[:n], rest: body[n:]}
	if i := slices.IndexFunc(offsetMarks, func(mark string) bool { return strings.HasPrefix(o.rest, mark) }); i >= 0 {
		o.mark, o.rest = offsetMarks[i], o.rest[len(offsetMarks[i]):]
	} else if prefixed && strings.HasPrefix(o.rest, "  ") {
		o.mark = "0x"
	}
	return o, (n >= 4 || n > 0 && o.mark == ":") && n <= 16 && (o.rest == "" || o.rest[0] == ' ') && (o.mark != "" || len(body) == len(s))
}

// isRare reports whether o has a mark that prose has about as often as a dump does.
func (o offset) isRare() bool { return o.mark != "" && o.mark != ":" }

// value reads the offset in the given base, or gives -1.
func (o offset) value(base int) int64 {
	n, err := strconv.ParseInt(o.digits, base, 64)
	if err != nil {
		return -1
	}
	return n
}

// startsRow reports whether o is more likely an offset than the first group of a line of plain hex.
func (o offset) startsRow() bool {
	body := strings.TrimLeft(o.rest, " ")
	next, after := cutWord(body)
	switch {
	case len(o.digits) == 7 && o.value(16) == 0 && next != "":
		return true // od, whatever it was told to print
	case !isHex(next) || len(next)%2 != 0 && o.value(16) != 0:
		return false
	case o.mark != "":
		return !o.isRare() || o.value(16) == 0 || looksLikeData(body) || hasTextColumn(body)
	case len(next) >= len(o.digits) && len(o.digits)%2 == 0, o.value(16) > MaxPacket:
		return false
	case len(o.digits)%2 != 0, o.value(16) == 0, len(o.rest)-len(body) > 1:
		return true
	}
	return o.value(16)%rowBytes == 0 && (after != "" || o.value(16) < 0x100)
}

// format names the program that writes such offsets.
func (o offset) format(tabbed bool) Format {
	switch n := len(o.digits); {
	case o.isRare():
		return Hexdump
	case n == 5:
		return DumpRaw
	case n < 4:
		return Console
	case n == 4 && (o.mark != "" || tabbed):
		if next, _ := cutWord(strings.TrimLeft(o.rest, " ")); len(next) > 2 {
			return XXD
		}
		return Collector
	case o.mark != "":
		return XXD
	case n == 4:
		return Wireshark
	case n < 8:
		return OD
	}
	return Hexdump
}

// bases returns the usual and the rare number bases for the offsets of a format. Reading
// them in a rare base could hide lost rows at the end, or miscount a "*". So no rare base is
// offered for a dump that has a "*", or for a hex dump that ends with a length.
func bases(format Format, rows []row) (usual, rare []int) {
	switch {
	case format == Console || format == DumpRaw:
		usual, rare = []int{10}, []int{16}
	case format == OD && len(rows[0].offset) == 7:
		usual, rare = []int{8, 10}, []int{16}
	default:
		usual, rare = []int{16}, []int{10}
	}
	for _, r := range rows {
		if r.repeat || len(r.data) == 0 && usual[0] == 16 {
			return usual, nil
		}
	}
	return usual, rare
}

// joinRows puts rows together and checks their offsets, which begin at start.
func joinRows(format Format, rows []row, start int64) ([]byte, *Error) {
	usual, rare := bases(format, rows)
	var (
		data   []byte
		joined bool
		worst  *Error
	)
	for _, base := range usual {
		got, err := joinInBase(rows, base, start)
		switch {
		case err != nil:
			if worst == nil || err.Line > worst.Line { // The base that fits the most rows gives the best error.
				worst = err
			}
		case joined && !bytes.Equal(data, got):
			return nil, fault(rows[len(rows)-1].line, ErrAmbiguous,
				`the offsets could be octal or decimal, so "*" could make %d bytes or %d; dump it again with od -Ax -tx1 -v`, len(data), len(got))
		default:
			data, joined = got, true
		}
	}
	if joined {
		return data, nil
	}
	for _, base := range rare {
		if got, err := joinInBase(rows, base, start); err == nil {
			return got, nil
		}
	}
	return nil, worst
}

func joinInBase(rows []row, base int, start int64) ([]byte, *Error) {
	var data, previous []byte
	repeat := 0 // the line of a "*" that waits for the next offset
	for _, r := range rows {
		if r.repeat {
			repeat = r.line
			continue
		}
		at := offset{digits: r.offset}.value(base) - start
		missing := at - int64(len(data))
		if repeat != 0 && missing > 0 && len(previous) > 0 {
			if at > MaxPacket {
				return nil, tooLarge(repeat)
			}
			data = append(data, bytes.Repeat(previous, int(missing)/len(previous))...)
		}
		if at != int64(len(data)) {
			return nil, offsetFault(r, start+at, start+int64(len(data)), base)
		}
		data, previous, repeat = append(data, r.data...), r.data, 0
	}
	if repeat != 0 {
		return nil, fault(repeat, ErrMissingRows, `no offset follows "*", so the number of repeats is unknown; paste the last line too, or dump it again with -v`)
	}
	if len(data) > MaxPacket {
		return nil, tooLarge(rows[len(rows)-1].line)
	}
	return data, nil
}

func offsetFault(r row, at, have int64, base int) *Error {
	want := fmt.Sprintf("%0*s", len(r.offset), strconv.FormatInt(have, base))
	switch {
	case at < have:
		return fault(r.line, ErrMismatch, "offset %s stands where %s should; a row is repeated, out of order or too long, so copy the dump again", r.offset, want)
	case have == 0:
		return fault(r.line, ErrMissingRows, "the dump starts at offset %s, not 0; paste it from its first row, or remove the offsets if this is all you want", r.offset)
	case len(r.data) == 0:
		return fault(r.line, ErrMissingRows, "the last line gives a length of %d bytes but the rows hold %d; paste the whole dump", at, have)
	}
	return fault(r.line, ErrMissingRows, "offset %s stands where %s should, so %d bytes are lost before this line; paste the whole dump", r.offset, want, at-have)
}
