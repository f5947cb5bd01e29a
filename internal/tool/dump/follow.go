package dump

import (
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// followBanner matches the lines that tshark prints above a followed stream.
var followBanner = anyCase(`^(?:Follow: \w+,([\w-]+)|Node ([01]): .*:(\d{1,5})|Filter: .*)$`)

// followed is the state of reading what Wireshark's Follow Stream shows. The lines of one side
// are indented, and the offsets of each side run on from one piece to the next.
type followed struct {
	count   int // of the streams so far
	active  bool
	margin  int // where the lines start that are not indented
	ports   [2]int
	offsets [types.ToClient + 1]int64
}

func (f *followed) start(margin int) { *f = followed{count: f.count + 1, active: true, margin: margin} }

// direction tells the way of a line. The indented side is the server, unless the ports show that
// the capture began with a packet from the server.
func (f *followed) direction(indent int) types.Direction {
	const ephemeral = 1 << 15
	if swapped := f.ports[0] < ephemeral && f.ports[1] >= ephemeral; swapped == (indent > f.margin) {
		return types.ToServer
	}
	return types.ToClient
}

// claim makes b a piece of the stream, from the side whose lines have the given indent.
func (f *followed) claim(b *block, indent int) {
	b.Format, b.Stream, b.Direction = Follow, f.count, f.direction(indent)
	b.start = f.offsets[b.Direction]
}

// takeFollowed does the part of take that only followed streams need, and reports whether that settles l.
func (r *Reader) takeFollowed(b *block, l line) (taken, settled bool) {
	f, isData := &r.follow, startsWithNumber(l.text)
	if b.changesSide(l) {
		f.start(min(l.indent, b.indent))
		f.claim(b, b.indent)
	}
	if b.Stream != 0 {
		return false, b.short || !b.hasOffsets() || !isData || f.direction(l.indent) != b.Direction
	}
	if isData {
		if f.active {
			b.Line = l.number
			f.claim(b, l.indent)
		}
		return false, false
	}
	switch m := followBanner.FindStringSubmatch(l.text); {
	case m == nil || m[1] == "" && !f.active:
		f.active = false
		return false, false
	case b.Line != 0:
		return false, true
	case m[2] != "":
		f.ports[m[2][0]-'0'], _ = strconv.Atoi(m[3]) // The pattern has checked the digits.
	case strings.EqualFold(m[1], "raw"), strings.EqualFold(m[1], "hex"):
		f.start(l.indent)
	case m[1] != "":
		b.Line, b.done, r.finished = l.number, true, true
		b.fail(fault(l.number, ErrSyntax, "a stream that is followed as %s has lost bytes; follow it as raw or hex, or open the capture itself", excerpt(m[1])))
	}
	return true, true
}

// changesSide reports whether l is the first row from the other side, in a stream that was
// copied from Wireshark's window and so has no banner.
func (b *block) changesSide(l line) bool {
	const step = 4
	if b.Format != "" || b.style != Hexdump || b.last.mark != "" || max(l.indent-b.indent, b.indent-l.indent) < step || strings.Contains(l.text, "  |") {
		return false
	}
	o, ok := cutOffset(l.text)
	return ok && o.rest != "" && !b.apart && (o.value(16) == 0 || b.short)
}
