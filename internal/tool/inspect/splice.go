package inspect

import (
	"bytes"
	"cmp"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

// Encoding does not always give back the bytes that were read: float colours are rounded,
// padding is zeroed, and a number takes its shortest form. So an edit encodes the packet
// with and without the new value, and takes over only the pieces in which the two differ.

// piece is the bytes of a field, of framing, or of bit fields that share bytes.
type piece struct {
	path  string
	bytes []byte
	// isBits is set if the piece holds bit fields.
	isBits bool
}

// piecesOf cuts the bytes that a report has read into pieces. A zlib stream is one piece.
func piecesOf(r *workbench.Report) (pieces []piece) {
	start, end := 0, 0
	for _, s := range r.Spans() {
		if s.Inflated || len(s.Bytes) == 0 {
			continue
		}
		if s.Offset > end {
			pieces = append(pieces, piece{path: "(skipped)", bytes: r.Packet.Data[end:s.Offset]})
		}
		if s.Offset >= end {
			start = s.Offset
			pieces = append(pieces, piece{path: s.Path})
		}
		end = max(end, s.Offset+len(s.Bytes))
		last := &pieces[len(pieces)-1]
		last.bytes, last.isBits = r.Packet.Data[start:end], last.isBits || s.Field != nil && s.Field.Bits > 0
	}
	return pieces
}

// byPath lists the bytes of pieces under their path, which padding and framing can share.
type byPath map[string][][]byte

func indexPieces(pieces []piece) byPath {
	index := byPath{}
	for _, p := range pieces {
		index[p.path] = append(index[p.path], p.bytes)
	}
	return index
}

// next takes the first piece of a path off the list. It returns nil if there is none.
func (index byPath) next(path string) []byte {
	list := index[path]
	if len(list) == 0 {
		return nil
	}
	index[path] = list[1:]
	return list[0]
}

// splice returns the current bytes, changed as unedited has to be to become edited. If a
// piece could not keep its bytes though its value is the same, splice also returns its path.
func (c *chosen) splice(unedited, edited []byte) (data []byte, rewritten string) {
	decode := func(data []byte) *workbench.Report {
		p := c.current
		p.Data = data
		return c.bench.Decode(p)
	}
	current, want := decode(c.current.Data), decode(edited)
	wantFields, _ := want.Fields() // After an error, nothing equals them.
	isWanted := func(got *workbench.Report) bool {
		if got.Err != nil {
			return false
		}
		if gotFields, err := got.Fields(); err == nil && bytes.Equal(gotFields, wantFields) {
			return true
		}
		// The fields also differ by a tail that was missing, and by a length that encoding would shorten.
		again, _, err := c.encode(got)
		return err == nil && bytes.Equal(again, edited)
	}
	read, plain, wanted := piecesOf(current), piecesOf(decode(unedited)), piecesOf(want)
	// A piece of another length can falsify a length prefix, so the second try leaves those out.
	for _, anyLength := range []bool{true, false} {
		merged, rewritten := merge(read, plain, wanted, anyLength)
		data = withLeftOver(merged, want.Left(), current, read)
		if isWanted(decode(data)) {
			return data, rewritten
		}
	}
	if !bytes.Equal(withLeftOver(plain, nil, current, read), c.current.Data) {
		rewritten = "the whole packet"
	}
	return withLeftOver(wanted, want.Left(), current, read), rewritten
}

// merge returns the edited pieces, with the bytes that were read for each that the edit has not changed.
func merge(current, unedited, edited []piece, anyLength bool) (merged []piece, rewritten string) {
	read, encoded := indexPieces(current), indexPieces(unedited)
	for _, p := range edited {
		switch old, plain := read.next(p.path), encoded.next(p.path); {
		case p.isBits && len(old) == len(p.bytes) && len(plain) == len(p.bytes):
			p.bytes = slices.Clone(p.bytes)
			for i := range old {
				p.bytes[i] ^= old[i] ^ plain[i]
			}
		case !bytes.Equal(plain, p.bytes):
		case anyLength || len(old) == len(plain):
			p.bytes = old // It is nil for a field that a tolerant packet has ended before.
		default:
			rewritten = cmp.Or(rewritten, p.path)
		}
		merged = append(merged, p)
	}
	return merged, rewritten
}

// withLeftOver joins pieces, a tail, and the bytes that a report has left over after the pieces that
// it has read. It moves the length in the frame's header by as much as what follows that has grown.
func withLeftOver(pieces []piece, tail []byte, r *workbench.Report, read []piece) []byte {
	head, length, body := cutAtLength(pieces)
	body = append(body, tail...)
	fields := r.Values.Layout().Fields
	i := slices.IndexFunc(fields, func(f *describe.Field) bool { return f.Key == "" && f.Name == workbench.LengthPath })
	if oldHead, oldLength, _ := cutAtLength(read); i >= 0 && length != nil {
		form := buffer.Integer{Type: fields[i].Type, Order: fields[i].Order}
		old, _, _ := form.ConsumeLength(oldLength) // The header was read.
		growth := len(body) - (r.Consumed - len(oldHead) - len(oldLength))
		moved, err := form.PutLength(make([]byte, form.MinSize()), 0, int(old)+growth)
		switch {
		case growth == 0:
			length = oldLength
		case err == nil: // A length that does not fit stays as it was encoded, and the view shows the outcome.
			length = moved
		}
	}
	return slices.Concat(head, length, body, r.Left())
}

// cutAtLength joins the pieces before and after the length in a frame's header. If there is none, all is body.
func cutAtLength(pieces []piece) (head, length, body []byte) {
	for _, p := range pieces {
		if p.path == workbench.LengthPath && length == nil {
			head, length, body = body, p.bytes, nil
		} else {
			body = append(body, p.bytes...)
		}
	}
	return head, length, body
}
