package interp

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Span is the stretch of input that one field, or one piece of framing, was read from.
type Span struct {
	Path  string
	Field *layout.Field // nil for framing: a header, a prefix, an announcer, a zlib stream or a sentinel
	Rows  []int
	// Offset is where Bytes start in the input. When Inflated is set, they come out
	// of the zlib block at Offset. Bit fields can share a byte.
	Offset   int
	Bytes    []byte
	Inflated bool
	// Number is the value of framing; for a zlib stream, its inflated size.
	Number     uint64
	IsNegative bool
}

// spanMemory is about what a span takes, with the copies that the callers of a trace make.
const spanMemory = 512

// record appends a span to the trace. The size of the input does not bound the spans that are
// inflated or empty, so their memory comes out of the budget.
func (d *decoder) record(span Span, in []byte, start, end int) error {
	if d.inflated || start == end {
		if err := d.budget.Spend(1, spanMemory+len(span.Path)); err != nil {
			return err
		}
	}
	span.Offset, span.Bytes, span.Inflated = start, slices.Clone(in[start:end]), d.inflated
	if d.inflated {
		span.Offset = d.blockAt
	}
	*d.trace = append(*d.trace, span)
	return nil
}

func (d *decoder) traceValue(o *op, in []byte, start, end int, s stack) error {
	f, isField := o.name.(*layout.Field)
	if isField && f.Member == nil && start == end {
		return nil
	}
	span := Span{Path: o.name.Path(s.rows())}
	if isField && !f.Def.IsHidden() {
		span.Field, span.Rows = f, s.rows()
	} else {
		span.Number = s.top().last
		span.IsNegative = int64(span.Number) < 0 && isSigned(o.name)
	}
	return d.record(span, in, start, end)
}

// isSigned reports whether a number that is no field has a signed type.
func isSigned(name step.Namer) bool {
	switch name := name.(type) {
	case *layout.Field:
		return name.Type.IsSigned()
	case layout.Framing:
		return name.Field.Def.Text.Count().Type.IsSigned()
	}
	return false
}

// traceBlock records the bytes of a block that are not its content.
func (d *decoder) traceBlock(o *op, stated uint64, in []byte, start, end int, s stack) error {
	span := Span{Path: o.name.Path(s.rows()), Number: stated}
	if _, isField := o.name.(*layout.Field); isField {
		span.Path += "(codec)"
	}
	return d.record(span, in, start, end)
}
