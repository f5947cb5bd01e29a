package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// position is a place in a packet or a row. It is lost at the first field whose size
// depends on values.
type position struct {
	bits Bits
	lost bool
}

func (p position) known() *Bits {
	if p.lost {
		return nil
	}
	return &p.bits
}

func (p *position) align() { p.bits = (p.bits + 7) &^ 7 }

func (p *position) advance(size *Bits) {
	if p.lost = p.lost || size == nil; !p.lost {
		p.bits += *size
	}
}

// walker lists the fields of a layout in wire order.
type walker struct {
	layout    *layout.Layout
	fields    []Field
	announced map[*layout.Member]bool // the substructs that have been listed
}

// place is where in the layout the walk is.
type place struct {
	body   *layout.Body
	guards []*layout.Cond
	at     *position
}

func fieldsOf(l *layout.Layout) []Field {
	w := walker{layout: l, fields: []Field{}, announced: map[*layout.Member]bool{}}
	root, framing := place{body: l.Root, at: new(position)}, &l.Struct.Framing
	if framing.HasOpcode() {
		w.framing(root, "(opcode)", framing.Header.OpcodeWidth, fmt.Sprintf("always 0x%02X", framing.Opcode))
	}
	if framing.Header.LengthWidth > 0 {
		w.framing(root, "(length)", framing.Header.LengthWidth, "bytes in the frame")
	}
	w.steps(l.Root.Steps, root)
	return w.fields
}

// add lists a field at the present position, and returns its index.
func (w *walker) add(p place, g *layout.Group, name string, f Field) int {
	f.Path, f.Key = cmp.Or(f.Path, g.Path(nil)+name), name
	for ; g.Member != nil; g = g.Parent {
		f.Key, f.Repeat = g.Member.Def.Name+"."+f.Key, f.Repeat || g.Rep < len(g.Member.Reps)-1
	}
	f.Offset, f.InRow = p.at.known(), p.body.Depth > 0
	if slices.Contains(p.guards, layout.Never) {
		f.Offset = nil
	}
	f.Condition = w.condition(p.guards)
	w.fields = append(w.fields, f)
	return len(w.fields) - 1
}

func (w *walker) framing(p place, name string, width int, detail string) {
	size := Bits(8 * width)
	w.add(p, p.body.Group, name, Field{Type: fmt.Sprint("int", 8*width), Detail: detail, Size: &size})
	p.at.advance(&size)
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
	p.at.align()
	prefix := int(step.Block.Text.Prefix)
	if step.Block.Type == types.DataStructZlib {
		f := Field{Type: "zlib"}
		if prefix > 0 {
			f.Detail = w.withOrder(fmt.Sprintf("u%d inflated size", 8*prefix), step.Block)
		}
		w.add(p, p.body.Group, "(zlib)", f)
		p.at.lost = true
	} else {
		w.framing(p, "(group)", prefix, w.withOrder("bytes in the group", step.Block))
	}
	w.steps(step.Steps, p)
	p.at.align()
}

func (w *walker) field(f *layout.Field, p place) {
	start := p.at.bits
	if f.Def.Bits == 0 && !f.IsArray() {
		p.at.align()
	}
	group, name := f.Body.Group, "("+f.Type.String()+")"
	if f.Member != nil {
		group, name = f.Member.Group, f.Def.Name
	}
	w.announce(group, p)
	i := w.add(p, group, name, Field{Path: f.Path(nil), Type: typeName(f), Detail: strings.Join(w.details(f), ", ")})
	if f.Type == types.DataStructAlign {
		if skipped := p.at.bits - start; !p.at.lost {
			w.fields[i].Offset, w.fields[i].Size = &start, &skipped
		}
		return
	}
	size := position{Bits(f.MinBits()), !f.IsFixedSize()}
	if f.IsArray() {
		size = w.rows(f, p)
	}
	w.fields[i].Size = size.known()
	p.at.advance(size.known())
}

// announce lists the substructs around a field, if it is their first.
func (w *walker) announce(g *layout.Group, p place) {
	m := g.Member
	if m == nil || len(m.Reps) == 0 || w.announced[m] {
		return
	}
	w.announced[m], p.guards = true, nil // Its fields show their conditions.
	w.announce(g.Parent, p)
	w.add(p, g.Parent, m.Def.Name, Field{Path: g.Parent.Path(nil) + m.Key, Type: "substruct" + times(len(m.Reps)), Detail: m.Def.Struct.Name})
}

// maxBits keeps the sizes of fixed arrays in each other from overflowing.
const maxBits = 1 << 40

// rows lists the row of an array, and returns the size of the whole array.
func (w *walker) rows(f *layout.Field, p place) position {
	if !f.HasRows() {
		return position{}
	}
	// A row of bit fields can start within a byte, and then has no offsets of its own.
	row := position{lost: p.at.bits%8 != 0 && !p.at.lost}
	w.steps(f.Rows.Steps, place{body: f.Rows, at: &row})
	if row.lost || f.Def.Rows.Kind != schema.FixedCount || row.bits > maxBits || row.bits%8 != 0 && !onlyBits(f.Rows) {
		return position{lost: true}
	}
	return position{bits: row.bits * Bits(f.Def.Rows.Fixed)}
}

func onlyBits(row *layout.Body) bool {
	return !slices.ContainsFunc(row.Fields, func(f *layout.Field) bool { return f.Def.Bits == 0 })
}
