package outline

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// position is a place in a packet or a row. It is lost at the first field whose size
// depends on values.
type position struct {
	bits int64
	lost bool
}

func (p *position) offset() int64 {
	if p.lost {
		return describe.Unknown
	}
	return p.bits
}

func (p *position) align() { p.bits = (p.bits + 7) &^ 7 }

func (p *position) advance(bits int64) {
	p.lost = p.lost || bits == describe.Unknown
	if !p.lost {
		p.bits += bits
	}
}

// walker goes through the steps of a layout in wire order. It gives each field its
// offset and size, and its place in the tree.
type walker struct {
	*Outline
	layout *layout.Layout

	branches map[*layout.Group]*branch
	placed   map[*layout.Member]bool          // the members that are in the tree
	walked   map[*layout.Body]*describe.Field // the first array to use each row
	// waiting holds padding and framing until the next field shows which branch they are in.
	waiting []*describe.Field
}

// place is where in the layout the walk is.
type place struct {
	body   *layout.Body
	guards []*layout.Cond
	at     *position
}

// offset returns the offset of a field that starts here. One that is never present has none.
func (p place) offset() int64 {
	if slices.Contains(p.guards, layout.Never) {
		return describe.Unknown
	}
	return p.at.offset()
}

func (w *walker) packet() {
	root, framing := place{body: w.layout.Root, at: new(position)}, &w.layout.Struct.Framing
	w.branches[root.body.Group] = &branch{fields: &w.Layout.Fields}
	header := framing.Header
	if framing.HasOpcode() {
		w.framing(root, "(opcode)", unsigned(header.OpcodeWidth), header.Order, fmt.Sprintf("always 0x%02X", framing.Opcode))
	}
	if header.LengthWidth > 0 {
		w.framing(root, "(length)", unsigned(header.LengthWidth), header.Order, "bytes in the frame")
	}
	w.steps(root.body.Steps, root)
	w.finish(root)
}

// unsigned returns the unsigned integer type of a width in bytes.
func unsigned(width int) types.DataType {
	t := types.DataStructInt8
	for t < types.DataStructInt64 && t.Width() < width {
		t++
	}
	return t
}

func (w *walker) framing(p place, name string, t types.DataType, order buffer.ByteOrder, details ...string) {
	f := &describe.Field{
		Name: name, Copies: 1, Type: t, Order: order, Details: details, Condition: w.condition(p.guards),
		BitOffset: p.offset(), BitSize: 8 * int64(t.Width()), Depth: p.body.Depth,
	}
	if t == types.DataStructZlib {
		f.BitSize = describe.Unknown
	}
	w.waiting = append(w.waiting, f)
	p.at.advance(f.BitSize)
}

func (w *walker) steps(steps []layout.Step, outer place) {
	for _, step := range steps {
		p, before := outer, *outer.at
		if step.If != layout.Always {
			p.guards = append(slices.Clip(p.guards), step.If)
		}
		switch {
		case step.Field != nil:
			w.field(step.Field, p)
		case step.Block != nil:
			w.block(step, p)
		default:
			w.steps(step.Steps, p)
		}
		if step.If == layout.Never {
			*p.at = before
		} else if step.If != layout.Always && *p.at != before {
			p.at.lost = true
		}
	}
}

func (w *walker) block(step layout.Step, p place) {
	def := step.Block
	name, t := "(zlib)", types.DataStructZlib
	if def.Type != types.DataStructZlib {
		name, t = "(group)", unsigned(int(def.Text.Prefix))
	}
	p.at.align()
	w.framing(p, name, t, def.Order, w.blockDetails(def)...)
	w.steps(step.Steps, p)
	p.at.align()
}

func (w *walker) field(f *layout.Field, p place) {
	d, start := w.Field(f), p.at.bits
	if f.Def.Bits == 0 && !f.IsArray() {
		p.at.align()
	}
	if f.Member == nil {
		w.waiting = append(w.waiting, d)
	} else {
		w.add(w.reach(f.Member, p), d)
	}
	d.BitOffset = p.offset()
	switch {
	case f.Type == types.DataStructAlign:
		if !p.at.lost {
			d.BitOffset, d.BitSize = start, p.at.bits-start
		}
		return
	case f.IsArray():
		d.BitSize = w.rows(f, p)
	case f.IsFixedSize():
		d.BitSize = f.MinBits()
	}
	p.at.advance(d.BitSize)
}

// maxBits keeps the size of nested fixed arrays from overflowing.
const maxBits = 1 << 40

// rows walks the row of an array, and returns the size of the whole array in bits.
func (w *walker) rows(f *layout.Field, p place) int64 {
	if !f.HasRows() {
		return 0
	}
	array := w.Field(f)
	if first := w.walked[f.Rows]; first != nil {
		array.Shares, array.Fields = first, first.Fields
		return describe.Unknown
	}
	w.walked[f.Rows] = array
	w.branches[f.Rows.Group] = &branch{parent: w.Field(f.Rows.Array), fields: &array.Fields}

	// A row of bit fields can start within a byte, and then has no offsets of its own.
	end := position{lost: p.at.bits%8 != 0 && !p.at.lost}
	row := place{body: f.Rows, at: &end}
	w.steps(f.Rows.Steps, row)
	w.finish(row)
	if end.lost || f.Def.Rows.Kind != schema.FixedCount || end.bits > maxBits || end.bits%8 != 0 && !onlyBits(f.Rows) {
		return describe.Unknown
	}
	return end.bits * int64(f.Def.Rows.Fixed)
}

func onlyBits(row *layout.Body) bool {
	return !slices.ContainsFunc(row.Fields, func(f *layout.Field) bool { return f.Def.Bits == 0 })
}
