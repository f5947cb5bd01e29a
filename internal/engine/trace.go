package engine

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
)

// Span is the stretch of input that one field, or one piece of framing, was read from.
type Span struct {
	Path  string
	Field *layout.Field // nil for framing: a header, a length prefix, a zlib stream or a sentinel
	Rows  []int
	// Offset is where Bytes start in the input. When Inflated is set, they come out
	// of the zlib block at Offset. Bit fields can share a byte.
	Offset   int
	Bytes    []byte
	Inflated bool
	// Number is the value of framing; for a zlib stream, its inflated size.
	Number uint64
}

func (d *decoder) span(path string, in []byte, start, end int) Span {
	span := Span{Path: path, Offset: start, Bytes: slices.Clone(in[start:end]), Inflated: d.inBlock}
	if d.inBlock {
		span.Offset = d.blockAt
	}
	return span
}

func (d *decoder) traceFraming(path string, in []byte, start, end int, value uint64) {
	span := d.span(path, in, start, end)
	span.Number = value
	*d.trace = append(*d.trace, span)
}

// tracedField reads a field unless it is excluded, and records its span.
func (d *decoder) tracedField(in []byte, pos int, o *op, s stack) int {
	f, start := o.field, pos
	if d.switches.edit(f, s).excluded {
		return pos
	}
	if f.Def.Bits > 0 && d.spare(pos) > 0 {
		start--
	}
	end := d.run(in, pos, o.parts, s)
	if d.trace != nil && d.err == nil && !f.IsArray() && (f.Member != nil || end > pos) {
		span := d.span(o.path(s), in, start, end)
		span.Field, span.Rows = f, s.rows()
		*d.trace = append(*d.trace, span)
	}
	return end
}
