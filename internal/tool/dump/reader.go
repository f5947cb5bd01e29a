package dump

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// Reader streams the packets of a dump or log. It holds one packet at a time.
//
// A packet starts at a header, at offset 0 or at an array's opening brace. Plain
// hex has none of these, so it runs on over blank lines until prose or a header.
// Prose around the packets is skipped, unless it seems to hold bytes.
type Reader struct {
	// KeepLines asks for [Packet.Lines].
	KeepLines bool

	name   string
	src    io.Reader
	lines  *lineReader
	peers  peers
	follow followed
	seed   string // what the latest redirect told an Ultima Online client to open its connection with

	prose      line // the latest line that was skipped
	firstProse line
	found      bool // a packet or a fault has been returned
	sawOffsets bool
	finished   bool
}

// NewReader returns a Reader of r. The name appears in errors.
func NewReader(name string, r io.Reader) *Reader { return &Reader{name: name, src: r} }

// Next returns the next packet, or io.EOF after the last.
//
// Any other error is an [*Error]. It comes with what is known of the packet, but
// no Data, and Next can be called again for the packets that follow. Input that
// holds no packet at all is an error too.
func (r *Reader) Next() (Packet, error) {
	if r.finished {
		return Packet{}, io.EOF
	}
	p, err := r.next()
	switch {
	case err != nil:
		err.Name, p.Data, r.found = r.name, nil, true
		return p, err
	case p.Format == "":
		return Packet{}, io.EOF
	}
	r.found = true
	return p, nil
}

func (r *Reader) next() (Packet, *Error) {
	if r.lines == nil {
		in, isText, err := openText(r.src)
		r.finished = !isText
		if err != nil {
			return Packet{}, &Error{Line: 1, Err: err}
		}
		if !isText {
			return readRaw(in)
		}
		r.lines = newLineReader(in)
	}
	var b block
	for !b.done {
		l, ok := r.lines.next()
		if !ok {
			break
		}
		if !r.take(&b, l) {
			r.lines.unread(l)
			return r.finish(&b)
		}
	}
	switch {
	case r.lines.err != nil && len(r.lines.back) == 0 && !b.done: // the block may have been cut short
		r.finished = true
		return b.Packet, &Error{Line: r.lines.number + 1, Err: r.lines.err}
	case b.Line != 0:
		return r.finish(&b)
	}
	r.finished = true
	switch {
	case r.found:
		return Packet{}, nil
	case r.firstProse.number == 0:
		return Packet{}, fault(1, ErrNoDump, "the input is empty")
	}
	return Packet{}, fault(r.firstProse.number, ErrNoDump, "%s is not hex bytes, a row of a dump or the header of a packet log", excerpt(r.firstProse.text))
}

func readRaw(in io.Reader) (Packet, *Error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxPacket+1))
	p := Packet{Data: data, Line: 1, Format: Raw}
	switch {
	case err != nil:
		return p, &Error{Line: 1, Err: err}
	case len(data) > MaxPacket:
		return p, tooLarge(1)
	}
	return p, nil
}

// take adds l to the block. It reports false if l starts the next block instead.
func (r *Reader) take(b *block, l line) bool {
	switch l.text {
	case "":
		b.apart = true
		return true
	case "*":
		b.addRepeat(l)
		return true
	}
	if taken, settled := r.takeFollowed(b, l); settled {
		return taken
	}
	// Rows come first: their text columns can look like anything.
	if o, ok := cutOffset(l.text); ok && (b.continues(o) || o.startsRow()) {
		switch r.judge(b, l, o) {
		case anOffset:
			r.sawOffsets = true
			return b.addRow(l, o)
		case offsetOrBytes:
			return b.addPlain(l, row{}, offsetOrData(l, o))
		case someBytes:
		}
	}
	if r.isRuler(b, l) {
		b.apart = true
		return true
	}
	if timeLine.MatchString(l.text) || b.Format == Collector && !b.hasRows() && clockLine.MatchString(l.text) {
		r.skip(b, l)
		return true
	}
	plain, err := b.readPlain(l)
	switch {
	case len(plain.data) > 0:
		return r.takePlain(b, l, plain, err)
	case err == nil: // only comments or punctuation
		r.skip(b, l)
		return true
	}
	if h, ok := parseHeader(l.text); ok {
		return b.addHeader(l, h)
	}
	if opensArray(l.text) {
		if b.hasRows() {
			return false
		}
		r.readArray(b, l)
		return true
	}
	return r.takeUnread(b, l, err)
}

// takePlain adds a line of plain hex. It fails the block if the skipped line
// just above looks like a damaged part of the same dump.
func (r *Reader) takePlain(b *block, l line, plain row, err *Error) bool {
	above := r.prose
	above.text = strings.TrimSpace(strings.TrimPrefix(above.text, r.lines.decor.label))
	if b.Line == 0 && above.number == l.number-1 && above.number > 0 && above.commented == l.commented && isDamagedHex(above.text) {
		b.fail(fault(above.number, ErrSyntax, "%s is not plain hex, yet bytes follow at once; correct it, or put a blank line after it", excerpt(above.text)))
	}
	taken := b.addPlain(l, plain, err)
	if taken && r.KeepLines && b.err == nil {
		b.Lines = append(b.Lines, HexLine{int32(l.number), int32(len(plain.data)), l.commented})
	}
	return taken
}

func isDamagedHex(s string) bool {
	return !looksLikeProse(s) && !timeLine.MatchString(s)
}

// takeUnread handles a line that is not a row, a header or an array.
// The error says why the line is not plain hex either.
func (r *Reader) takeUnread(b *block, l line, err *Error) bool {
	inPlain := b.hasRows() && !b.hasOffsets()
	first, rest := cutWord(l.text)
	switch {
	case ellipsis.MatchString(l.text) && b.hasRows() && !b.apart:
		b.fail(fault(l.number, ErrMissingRows, "%s stands for rows that were left out; paste the whole dump", excerpt(l.text)))
	case inPlain && l.commented && b.bare:
		// A remark between the lines of an annotated dump.
	case looksLikeData(l.text), inPlain && !b.apart && (isDamagedHex(l.text) || rest == "" && !strings.HasSuffix(first, ":")),
		!r.found && b.Line == 0 && rest == "" && startsWithHex(first) && isHex(first):
		return b.addPlain(l, row{}, err)
	case inPlain, b.hasRows() && hint(l.text) != types.Both:
		return false
	default:
		r.skip(b, l)
		if b.Line == 0 {
			b.Direction = hint(l.text)
		}
	}
	return true
}

func (r *Reader) skip(b *block, l line) {
	r.prose, b.apart = l, true
	if r.firstProse.number == 0 {
		r.firstProse = l
	}
}

// addHeader takes a header, unless it starts a new packet.
func (b *block) addHeader(l line, h header) bool {
	switch {
	case b.Line == 0:
		b.header, b.Line = h, l.number
		b.eights, b.sized = h.Format == UOX3, h.hasLength
	case b.Format == Collector && b.from == "" && h.from != "" && !b.hasRows():
		b.from, b.to = h.from, h.to
	default:
		return false
	}
	return true
}

// finish turns a block into its packet.
func (r *Reader) finish(b *block) (Packet, *Error) {
	data, err := b.bytes()
	if b.Format == "" {
		b.Format = b.style
	}
	p := b.Packet
	p.Lines = slices.DeleteFunc(p.Lines, func(l HexLine) bool { return b.bare && l.commented })
	p.Data, p.Title = data, strings.Clone(p.Title)
	if p.Format == Collector {
		kind := classify(p.Title, data)
		p.Direction = cmp.Or(p.Direction, r.peers.direction(b.from, b.to, kind.direction))
		p.Note, p.Framed = kind.note, kind.note == ""
	} else if !b.hasRows() && b.isLogin() {
		p.Note = "the log hides this packet, which carries credentials"
	}
	r.follow.offsets[p.Direction] = b.end
	p.Opening = b.isUltima() && r.isSeed(p)
	if err != nil || p.Note != "" {
		return p, err
	}
	return p, b.check(data)
}

// isSeed reports whether an entry of an Ultima Online log is a bare seed. It is if it repeats the
// number in the server's redirect, or if a login comes next.
func (r *Reader) isSeed(p Packet) bool {
	const redirect, seedSize = 0x8C, 4
	if p.Opcode == redirect && len(p.Data) > seedSize {
		r.seed = string(p.Data[len(p.Data)-seedSize:])
	}
	if len(p.Data) != seedSize || p.Direction == types.ToClient {
		return false
	}
	next, _ := parseHeader(r.lines.peek())
	return string(p.Data) == r.seed || next.isLogin()
}
