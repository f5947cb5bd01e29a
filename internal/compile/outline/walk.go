package outline

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// bitsOf returns a size in bits, or [describe.Unknown] if it depends on values.
func bitsOf(size step.Size) int64 {
	if size.Varies {
		return describe.Unknown
	}
	return size.EndBit()
}

// walker goes through the nodes of a layout in wire order. It gives each field its
// offset and size, and its place in the tree.
type walker struct {
	*Outline
	layout *layout.Layout

	branches     map[*layout.Group]*branch
	placed       map[*layout.Member]bool          // the members that are in the tree
	walked       map[*layout.Body]*describe.Field // the first array to use each row
	flags        map[string]bool                  // those that have been listed
	cases        map[*layout.Member][]describe.Case
	longDefaults map[*layout.Cond]string
	// waiting holds padding and framing until the next field shows which branch they are in.
	waiting []*describe.Field
}

// place is where in the layout the walk is.
type place struct {
	body   *layout.Body
	guards []*layout.Cond
	// before is the size of what the packet or row has before this place.
	before *step.Size
}

// offset returns the offset of a field that starts here. One that is never present has none.
func (p place) offset() int64 {
	if slices.Contains(p.guards, layout.Never) {
		return describe.Unknown
	}
	return bitsOf(*p.before)
}

func (p place) advance(size step.Size) { *p.before = p.before.Then(size) }

func (p place) align() { p.advance(step.Exactly(0)) }

func (w *walker) packet() {
	root, framing := place{body: w.layout.Root, before: new(step.Size)}, &w.layout.Struct.Framing
	w.branches[root.body.Group] = &branch{fields: &w.Layout.Fields}
	for i, part := range framing.Header.Parts {
		switch size := construct.SizeOf(part.Integer()); {
		case part.IsHeaderField():
			w.nodes(w.layout.Header[i], root)
		case part.Role == schema.Opcode:
			w.framing(root, string(construct.OpcodeLabel), &part, part.Type, size, w.withOrder(&part, fmt.Sprintf("always 0x%02X", framing.Opcodes[0]))...)
		default:
			details := w.withOrder(&part, lengthWords[part.Role])
			if framing.Header.Exact {
				details = append(details, "exact")
			}
			w.framing(root, string(construct.LengthLabel), &part, part.Type, size, details...)
		}
	}
	w.nodes(root.body.Nodes, root)
	w.finish(root)
}

var lengthWords = map[schema.Role]string{schema.FrameBytes: "bytes in the frame", schema.RestBytes: "bytes that follow", schema.BodyBytes: "bytes after the header"}

// framing lists bytes of an element that belong to no field.
func (w *walker) framing(p place, name string, def *schema.Field, t types.DataType, size step.Size, details ...string) {
	w.waiting = append(w.waiting, &describe.Field{
		Name: name, Copies: 1, Type: t, Order: def.Order, Details: details, Condition: w.condition(p.guards),
		BitOffset: p.offset(), BitSize: bitsOf(size), Depth: p.body.Depth,
	})
	p.advance(size)
}

// choice walks the cases of a Switch, which all start at one place.
func (w *walker) choice(cases []layout.Node, p place) {
	start := *p.before
	var ends []step.Size
	for _, c := range cases {
		if c.NoCase {
			continue
		}
		end, inner := start, p
		inner.before = &end
		if c.If != layout.Always {
			inner.guards = append(slices.Clip(p.guards), c.If)
		}
		w.nodes(c.Nodes, inner)
		ends = append(ends, end)
	}
	*p.before = ends[0]
	p.before.Varies = slices.ContainsFunc(ends, func(end step.Size) bool { return end.Varies || end.EndBit() != ends[0].EndBit() })
}

func (w *walker) nodes(nodes []layout.Node, outer place) {
	if len(nodes) > 0 && nodes[0].Case != nil {
		w.choice(nodes, outer)
		return
	}
	for _, node := range nodes {
		p, before := outer, *outer.before
		if node.If != layout.Always {
			p.guards = append(slices.Clip(p.guards), node.If)
		}
		switch {
		case node.Field != nil:
			w.field(node.Field, p)
		case node.Block != nil:
			w.block(node, p)
		default:
			w.nodes(node.Nodes, p)
		}
		if node.If == layout.Never {
			*p.before = before
		} else if node.If != layout.Always && bitsOf(*p.before) != bitsOf(before) {
			p.before.Varies = true
		}
	}
}

func (w *walker) block(node layout.Node, p place) {
	def := node.Block
	t, size := def.Type, step.Exactly(0)
	switch {
	case t == types.DataStructZlib || def.Codec != nil:
		size = step.AtLeast(0)
	case def.Text.Prefix > 0:
		t, size = def.Text.Count().Type, construct.SizeOf(def.Text.Count())
	}
	p.align()
	start := *p.before
	w.framing(p, "("+def.Type.String()+")", def, t, size, w.elementDetails(def)...)
	w.nodes(node.Nodes, p)
	p.align()
	if def.Text.Length > 0 {
		*p.before = start.Then(step.Exactly(int(def.Text.Length)))
	}
	p.before.Varies = p.before.Varies || def.LengthFrom != ""
}

func (w *walker) field(f *layout.Field, p place) {
	d, start := w.Field(f), bitsOf(*p.before)
	if f.Def.Bits == 0 && (!f.IsArray() || f.Def.Rows.Kind == schema.PrefixCount) {
		p.align()
	}
	if f.Member == nil {
		w.waiting = append(w.waiting, d)
	} else {
		w.add(w.reach(f.Member, p), d)
	}
	d.BitOffset = p.offset()
	var size step.Size
	switch {
	case f.Type == types.DataStructAlign:
		if start != describe.Unknown {
			d.BitOffset, d.BitSize = start, bitsOf(*p.before)-start
		}
		return
	case f.IsArray():
		size = w.rows(f, p)
	default:
		size = construct.Alone(f.Def).Size()
		size.Varies = size.Varies || f.KeepsType != nil
	}
	d.BitSize = bitsOf(size)
	p.advance(size)
}

// rows walks the row of an array, and returns the size of the whole array.
func (w *walker) rows(f *layout.Field, p place) step.Size {
	if !f.HasRows() {
		return step.Size{}
	}
	array := w.Field(f)
	if first := w.walked[f.Rows]; first != nil {
		array.Shares, array.Fields = first, first.Fields
		return step.AtLeast(0)
	}
	w.walked[f.Rows] = array
	w.branches[f.Rows.Group] = &branch{parent: w.Field(f.Rows.Array), fields: &array.Fields}

	// A row of bit fields can start within a byte, and then has no offsets of its own.
	size := step.Size{Varies: !p.before.Varies && p.before.EndBit()%8 != 0}
	row := place{body: f.Rows, before: &size}
	w.nodes(f.Rows.Nodes, row)
	w.finish(row)
	if f.Def.Rows.Kind != schema.FixedCount {
		return step.AtLeast(0)
	}
	return size.Times(f.Def.Rows.Fixed)
}
