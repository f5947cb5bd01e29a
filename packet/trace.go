package packet

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/outline"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Layout describes the fields of the packet. The result is built on first use and
// shared, and must not be changed.
func (p *PacketStruct) Layout() *describe.Layout { return &p.outline().Layout }

func (p *PacketStruct) outline() *outline.Outline {
	return outline.Of(p.in().Layout(), p.in().Client())
}

// Span is the stretch of input that one field, or one piece of framing, was read from.
type Span struct {
	// Path is such as items[3].name. The path of framing ends in parentheses.
	Path string
	// Field is nil for framing: a header, a length or count in front of something, what announces
	// a field, a constant with no name, a zlib stream, or the value that ends an array.
	Field *describe.Field
	// Rows holds the number of the field's row in each array around it, outermost first.
	Rows []int
	// Handle reaches the field's value, with Rows as its index. It does so even where
	// Path could also be taken for another field's flattened name. It is the zero Handle
	// for framing and padding.
	Handle Handle
	// Type is the type that the field was read as, which can be its Type2.
	Type types.DataType

	// Offset is where Bytes start in the input. If Inflated is set, Bytes came out of the
	// zlib block at Offset. Bit fields can share a byte.
	Offset   int
	Bytes    []byte
	Inflated bool
	// Number is the value of framing. For a zlib stream, it is the inflated size.
	// It is in two's complement if IsNegative is set.
	Number     uint64
	IsNegative bool
}

// Trace is [PacketStruct.LoadPacketData] that also returns what was read, in wire order.
// After an error, those are the spans before the field that failed. An array or a
// substruct has no span, but each of its fields has. Trace is much slower than a plain
// load, and is meant for tools. Spans that are inflated or empty count towards the limit
// RowMemory, so Trace can fail with [ErrLimit] where a plain load does not.
func (p *PacketStruct) Trace(data []byte) ([]Span, error) {
	in := p.in()
	var read []interp.Span
	err := in.Decode(data, false, &read)

	described, spans := p.outline(), make([]Span, len(read))
	handles := make([]Handle, len(in.Layout().Fields))
	for i, s := range read {
		spans[i] = Span{Path: s.Path, Rows: slices.Clip(s.Rows), Offset: s.Offset, Bytes: s.Bytes, Inflated: s.Inflated, Number: s.Number, IsNegative: s.IsNegative}
		f := s.Field
		if f == nil {
			continue
		}
		if f.Member != nil && handles[f.ID].layout == nil {
			handles[f.ID] = p.handleOf(f)
		}
		spans[i].Field, spans[i].Handle, spans[i].Type = described.Field(f), handles[f.ID], in.TypeOf(f, s.Rows)
	}
	return spans, p.loadError(err)
}

// handleOf returns a handle for a field, with its rows left open.
func (p *PacketStruct) handleOf(f *layout.Field) Handle {
	route := &place{layout.Route{Field: f}}
	for i := range route.rows() {
		route.Rows[i] = layout.Open
	}
	return Handle{p.in().Layout(), &handle{name: f.Path(nil), location: f.Location, field: f, depth: f.Body.Depth, route: route}}
}
