// Package outline builds the public description of a compiled layout.
package outline

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Outline is the description of a layout, with an index from the compiler's fields.
type Outline struct {
	Layout describe.Layout
	fields []describe.Field // indexed by the ID of the compiled field
}

// Field returns the description of a field of the layout.
func (o *Outline) Field(f *layout.Field) *describe.Field { return &o.fields[f.ID] }

// outlines maps a weak pointer to a layout to its *Outline. An outline holds no pointer
// into its layout, so the entry can be dropped when the layout is collected.
var outlines sync.Map

// Of returns the outline of a layout that was compiled for a client. It is built once.
func Of(l *layout.Layout, client types.Version) *Outline {
	key := weak.Make(l)
	cached, found := outlines.Load(key)
	if !found {
		cached, found = outlines.LoadOrStore(key, build(l, client))
	}
	if !found {
		runtime.AddCleanup(l, outlines.Delete, any(key))
	}
	o, _ := cached.(*Outline)
	return o
}

func build(l *layout.Layout, client types.Version) *Outline {
	o := &Outline{fields: make([]describe.Field, len(l.Fields))}
	size := lower.Size(l)
	o.Layout = describe.Layout{Variant: Variant(l.Struct, client), MinSize: int(min(size.LeastBytes(), math.MaxInt)), FixedSize: !size.Varies, Comment: l.Struct.Comment}
	if opcodes := l.Struct.Framing.Opcodes; len(opcodes) > 1 {
		o.Layout.Opcodes = opcodes
	}
	w := &walker{
		Outline: o, layout: l, flags: map[string]bool{}, longDefaults: map[*layout.Cond]string{}, cases: map[*layout.Member][]describe.Case{},
		branches: map[*layout.Group]*branch{}, placed: map[*layout.Member]bool{}, walked: map[*layout.Body]*describe.Field{},
	}
	for _, body := range l.Bodies {
		w.findLongDefaults(body.Nodes)
	}
	for _, f := range l.Fields {
		*o.Field(f) = w.describe(f)
	}
	w.packet()
	return o
}

// Variant describes the variant of a definition that a client uses. It compiles nothing.
func Variant(s *schema.Struct, client types.Version) describe.Variant {
	f := &s.Framing
	v := describe.Variant{
		Name: s.Name, Version: s.Version, From: s.Version,
		File: s.File, Line: s.Line, LastLine: s.Line,
		OpcodeName: s.OpcodeName, OpcodeType: s.OpcodeType,
		Framing: describe.Framing{
			Order: f.Header.Order, Direction: f.Direction, State: strings.Join(f.States, ","),
			Subcommand: f.Subcommand, HasSubcommand: f.HasSubcommand, ByNameOnly: f.ByNameOnly,
		},
	}
	if f.HasOpcode() {
		v.Framing.Opcode, v.Framing.OpcodeWidth = f.Opcodes[0], f.Header.Opcode().Integer().MinSize()
	}
	if length := f.Header.Length(); length != nil {
		v.Framing.LengthWidth = length.Integer().MinSize()
	}
	upTo, isBreak := slices.BinarySearch(s.Breaks, client)
	if isBreak {
		upTo++
	}
	if upTo > 0 {
		v.From = max(v.From, s.Breaks[upTo-1])
	}
	for fields := s.Fields; len(fields) > 0; fields = fields[len(fields)-1].Fields {
		v.LastLine = max(v.LastLine, fields[len(fields)-1].Line)
	}
	return v
}

// describe returns all that is known of a field without walking the layout.
func (w *walker) describe(f *layout.Field) describe.Field {
	def := f.Def
	d := describe.Field{
		Name: "(" + f.Type.String() + ")", Copies: 1,
		Struct: f.Owner.Name, File: f.Owner.File, Line: def.Line,
		Type: f.Type, Type2: def.Type2, Elements: f.Elements, Bits: int(def.Bits), Order: def.Order, Text: def.Text,
		Default: initialValue(f), Constant: def.Constant, Details: w.details(f),
		Condition: w.condition(f.Guards), Optional: f.Optional,
		BitOffset: describe.Unknown, BitSize: describe.Unknown, Depth: f.Body.Depth, HasRows: f.HasRows(), IsList: f.Element() != nil,
		Comment: def.Comment, Enum: def.Enum, IsLength: f.Measures,
	}
	if def.Announces != "" {
		d.Name = "(present)"
	} else if def.IsHidden() {
		d.Name = layout.ConstantName
	}
	if def.Codec != nil {
		d.Codec = def.Codec.Name
	}
	if m := f.Member; m != nil {
		d.Name, d.Key, d.Announced, d.InAnnounced = def.Name, m.Key, m.Announced, isInAnnounced(f)
		d.Cases = w.casesOf(m)
		if len(m.Fields) > 1 {
			d.Index, d.Copies = f.ID-m.Fields[0].ID, len(m.Fields)
		}
	}
	if len(f.Guards) == 1 && def.If != nil && def.Classic == nil {
		d.If = def.If.String()
	}
	if f.IsArray() {
		d.Rows = describe.Unknown
		if def.Rows.Kind == schema.FixedCount {
			d.Rows = def.Rows.Fixed
		}
	}
	for _, array := range f.Counts {
		d.Counts = append(d.Counts, w.Field(array))
	}
	if f.Primary != f {
		d.Shares = w.Field(f.Primary)
	}
	return d
}

func (w *walker) casesOf(m *layout.Member) []describe.Case {
	cases := w.cases[m]
	if len(cases) == len(m.Cases) {
		return cases
	}
	for _, c := range m.Cases {
		cases = append(cases, describe.Case{On: c.Switch.Def.Case.Text, Is: c.Def.Text})
	}
	w.cases[m] = cases
	return cases
}

// isInAnnounced reports whether the innermost part around a field is an announced substruct.
func isInAnnounced(f *layout.Field) bool {
	for g := f.Group; g != f.Body.Group; g = g.Parent {
		if g.Member.Announced {
			return len(g.Member.Reps) == 1 && f.IsOptionalOnlyAs(g.Member)
		}
	}
	return false
}

func initialValue(f *layout.Field) any {
	var v number.Value
	switch {
	case !f.Type.IsNumber():
		return nil
	case f.Storage == layout.InImage:
		v = f.Format.Load(f.Initial())
	case f.Def.Constant:
		v = construct.Only(f.Def).Value
	}
	switch {
	case f.Type == types.DataStructFloat:
		return math.Float32frombits(uint32(v.Bits))
	case f.Type == types.DataStructDouble:
		return v.Float()
	case f.Type.IsSigned():
		return int64(v.Bits)
	}
	return v.Bits
}
