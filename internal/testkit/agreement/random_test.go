package agreement

import (
	"math/rand/v2"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/outline"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// random draws values. Half of those that a condition reads are near its constants.
type random struct {
	*rand.Rand
	telling map[*layout.Field][]uint64
	texts   map[*layout.Field][]string
	// listed holds the only values that a field may have: the opcodes, or those of the cases of a Switch.
	listed map[*layout.Field][]schema.Literal
}

func newRandom(r *rand.Rand, l *layout.Layout) *random {
	d := &random{r, map[*layout.Field][]uint64{}, map[*layout.Field][]string{}, map[*layout.Field][]schema.Literal{}}
	for _, body := range l.Bodies {
		d.studyCases(body.Nodes)
	}
	for _, f := range l.Fields {
		for i := 0; f.Def.Role == schema.Opcode && i < len(l.Struct.Framing.Opcodes); i++ {
			d.listed[f] = append(d.listed[f], schema.Literal{Number: number.Uint(uint64(l.Struct.Framing.Opcodes[i]))})
		}
		for _, guard := range f.Guards {
			d.study(guard)
		}
		if f.KeepsType != nil {
			d.study(f.KeepsType)
		}
	}
	return d
}

func (d *random) studyCases(nodes []layout.Node) {
	var list func(c *layout.Cond)
	list = func(c *layout.Cond) {
		if c.Op == layout.Compare {
			d.listed[c.Ref.Field] = append(d.listed[c.Ref.Field], c.Expr.Literal)
		}
		for _, arg := range c.Args {
			list(arg)
		}
	}
	for _, node := range nodes {
		if node.NoCase {
			list(node.If)
		}
		d.studyCases(node.Nodes)
	}
}

func (d *random) study(c *layout.Cond) {
	for _, arg := range c.Args {
		d.study(arg)
	}
	if c.Ref == nil {
		return
	}
	for _, f := range c.Ref.Targets() {
		f = f.Primary
		if c.Expr == nil {
			d.telling[f] = append(d.telling[f], 0, c.Low, c.High)
		} else {
			d.telling[f] = append(d.telling[f], 0, c.Expr.Mask, c.Expr.Literal.Number.Bits, c.Expr.Literal.Number.Bits+1)
			d.texts[f] = append(d.texts[f], "", c.Expr.Literal.Text)
		}
	}
}

// options turns on half of the flags, and now and then the other switches. Items
// cannot be read, so they are often excluded.
func (d *random) options(l *layout.Layout) gobind.Options {
	o := gobind.Options{FloatColors: d.IntN(4) == 0}
	for _, flag := range outline.Of(l, 0).Layout.Flags {
		if d.IntN(2) == 0 {
			o.Flags = append(o.Flags, flag)
		}
	}
	for _, f := range l.Fields {
		if f.Member != nil && f.Body.IsLive() && (f.Type == types.DataStructItem && d.IntN(2) == 0 || d.IntN(8*len(l.Fields)) == 0) {
			o.Excluded = append(o.Excluded, f.Path(nil))
		}
	}
	return o
}

func (d *random) isGiven(spot) bool { return d.IntN(3) > 0 }

func (d *random) isThere(*layout.Member, []int) bool { return d.IntN(3) > 0 }

func (d *random) value(at spot, like any) any {
	zero := d.IntN(6) == 0 || at.Tested && d.IntN(3) == 0
	switch like.(type) {
	case length:
		if at.Def.Rows.Kind == schema.UntilLast || at.CountAdd > 0 {
			return length(1 + d.IntN(3))
		}
		return length(d.IntN(4))
	case string:
		if listed := d.listed[at.Field]; listed != nil {
			return listed[d.IntN(len(listed))].Text
		}
		if texts := d.texts[at.Field]; len(texts) > 0 && d.IntN(2) == 0 {
			return texts[d.IntN(len(texts))]
		}
		return d.text(at.Field, zero)
	case []byte:
		return []byte(d.text(at.Field, zero || at.Def.Codec != nil && at.Def.Codec.Name == "nbt"))
	case types.Color:
		return d.color(zero)
	case types.Equipment:
		return types.Equipment{Model: uint16(d.Uint32()), Color: d.color(zero), Highlight: d.color(false)}
	case type2:
		return d.number(at, number.FormatOf(at.Def.Type2, 0), zero)
	}
	return d.number(at, at.Def.Format(), zero)
}

func (d *random) number(at spot, format number.Format, zero bool) any {
	bits := d.Uint64() >> d.IntN(64) // all sizes, for the short and the long form
	switch telling, listed := d.telling[at.Field], d.listed[at.Field]; {
	case listed != nil:
		bits = listed[d.IntN(len(listed))].Number.Bits
	case at.countsFromAbove():
		bits = d.Uint64N(4) + uint64(-at.Counts[0].CountAdd)
	case zero:
		bits = 0
	case len(at.Counts) > 0, at.Measures:
		bits = d.Uint64N(4)
	case len(telling) > 0 && d.IntN(4) > 0:
		bits = telling[d.IntN(len(telling))]
	case d.IntN(8) == 0:
		bits = ^(bits & 1)
	}
	if at.Format == number.AnyInteger && format.Kind == number.Unsigned {
		bits >>= 1 // No Go type holds all the values of these alternatives.
	}
	if format.IsFloat() {
		return float64(int16(bits)) / 4
	}
	v := format.Value(bits << (64 - format.Bits) >> (64 - format.Bits))
	if format.Kind == number.Signed {
		return int64(v.Bits)
	}
	return v.Bits
}

func (d *random) text(f *layout.Field, empty bool) string {
	room := 12
	if f.Type == types.DataStructChar {
		room = f.Elements
	} else if f.Def.Text.Length > 0 {
		room = int(f.Def.Text.Length) - 1
	}
	text := make([]byte, d.IntN(room+1))
	for i := range text {
		text[i] = byte('a' + d.IntN(26))
	}
	if empty {
		return ""
	}
	return string(text)
}

func (d *random) color(black bool) types.Color {
	if black {
		return types.Color{}
	}
	n := d.Uint32()
	return types.Color{Red: uint8(n), Green: uint8(n >> 8), Blue: uint8(n >> 16)}
}
