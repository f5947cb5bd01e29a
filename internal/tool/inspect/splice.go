package inspect

import (
	"bytes"
	"cmp"
	"slices"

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
	// A piece of another length can falsify a length prefix, so the second try leaves those out.
	for _, anyLength := range []bool{true, false} {
		data, rewritten = merge(piecesOf(current), piecesOf(decode(unedited)), piecesOf(want), anyLength)
		data = withLeftOver(append(data, want.Left()...), current)
		got := decode(data)
		if gotFields, err := got.Fields(); err == nil && got.Err == nil && bytes.Equal(gotFields, wantFields) {
			return data, rewritten
		}
	}
	if bytes.Equal(withLeftOver(unedited, current), c.current.Data) {
		return withLeftOver(edited, current), ""
	}
	return withLeftOver(edited, current), "the whole packet"
}

func merge(current, unedited, edited []piece, anyLength bool) (data []byte, rewritten string) {
	read, encoded := indexPieces(current), indexPieces(unedited)
	for _, p := range edited {
		switch old, plain := read.next(p.path), encoded.next(p.path); {
		case p.isBits && len(old) == len(p.bytes) && len(plain) == len(p.bytes):
			for i := range old {
				data = append(data, old[i]^plain[i]^p.bytes[i])
			}
		case old == nil || !bytes.Equal(plain, p.bytes):
			data = append(data, p.bytes...)
		case anyLength || len(old) == len(plain):
			data = append(data, old...)
		default:
			data, rewritten = append(data, p.bytes...), cmp.Or(rewritten, p.path)
		}
	}
	return data, rewritten
}

// withLeftOver returns body, followed by the bytes that a report has left over. It moves
// the length in the frame's header by as much as the body has grown.
func withLeftOver(body []byte, r *workbench.Report) []byte {
	data, h := slices.Concat(body, r.Left()), r.Definition.Framing
	if end := h.OpcodeWidth + h.LengthWidth; h.LengthWidth > 0 && len(data) >= end {
		old, _ := h.Order.ConsumeUint(r.Packet.Data[h.OpcodeWidth:], h.LengthWidth) // The header was read.
		// A length that does not fit stays as it was encoded, and the view shows the outcome.
		_ = h.Order.PutLength(data[h.OpcodeWidth:end], int(old)+len(body)-r.Consumed)
	}
	return data
}
