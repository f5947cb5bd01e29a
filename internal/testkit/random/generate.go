package random

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// New returns the definition of a seed.
func New(seed uint64) *Definition {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	// Each definition draws on a few constructs only, so that they meet each other often.
	for range 1 + g.IntN(4) {
		g.constructs = append(g.constructs, pick(g.Rand, constructs()...))
	}
	d := &Definition{Order: Order{Big: g.oneIn(4), LowBitFirst: g.oneIn(3)}}
	root := &scope{Order: d.Order, root: true}
	if g.oneIn(4) {
		d.ShortHeader = g.oneIn(3)
		d.Fields = g.header(root, d.ShortHeader)
	}
	d.Fields = append(d.Fields, g.body(root)...)
	return d
}

// Tangled returns a definition whose few names collide, so that its conditions and
// counts may find a later field, one of another kind, or none. It has no samples.
func Tangled(seed uint64) *Definition {
	d, r := New(seed), rand.New(rand.NewPCG(seed, 2))
	for f := range d.All() {
		// A classic condition that finds a later field does not read back, and gets no warning.
		// JSON cannot say that an element was announced and yet is absent.
		if f.Name != "" && !f.marked && !f.Announced && f.Part == "" && f.Until != "last" {
			f.Name = pick(r, "a", "b", "c", "d", "e")
		}
	}
	for f := range d.All() {
		if f.Count != nil && r.IntN(4) == 0 {
			f.Count = &Field{Name: pick(r, "a", "b", "c")}
		}
		mustStay := f.Kind == Align || f.leadsRow || f.leadsPart || f.Element || f.Part != "" || f.Announces != nil || f.Announced
		if f.When == nil && !mustStay && r.IntN(8) == 0 {
			f.When = &Condition{Field: &Field{Name: pick(r, "a", "b", "c")}}
		}
	}
	return d
}

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

type generator struct {
	*rand.Rand
	constructs []construct
	names      int
	hasBits    bool
}

// construct draws a few fields that belong together.
type construct func(*generator, *scope) []*Field

func constructs() []construct {
	return []construct{
		(*generator).number, (*generator).bits, (*generator).span, (*generator).filler, (*generator).dual,
		(*generator).alternatives, (*generator).mark, (*generator).array, (*generator).countedArrays,
		(*generator).countedArrays, (*generator).classicArray, (*generator).group, (*generator).block, (*generator).substruct,
		(*generator).array, (*generator).masked, (*generator).measured, (*generator).measured, (*generator).announced,
		(*generator).announced, (*generator).marker, (*generator).choice, (*generator).choice, (*generator).tolerant,
	}
}

// scope is what a field can see from where it stands.
type scope struct {
	numbers []*Field // They are present whenever this place is.
	unsure  []*Field // They may be absent.
	lengths []*Field // They give the length of text.
	depth   int
	Order
	root bool // Classic attributes are drawn only outside arrays and substructs, where they have no quirks.
}

// Past either of these, a definition gets only plain numbers.
const (
	maxDepth = 3
	maxNames = 12
)

// inside returns the scope of the content of f.
func (s *scope) inside(f *Field) *scope {
	inner := &scope{
		numbers: slices.Clone(s.numbers), unsure: slices.Clone(s.unsure), lengths: slices.Clone(s.lengths),
		depth: s.depth + 1, Order: f.Order, root: s.root && f.Kind >= Group,
	}
	inner.Big = f.Big && f.Kind != Substruct
	return inner
}

// offer lets later fields refer to a number.
func (s *scope) offer(f *Field) {
	if f.When == nil {
		s.numbers = append(s.numbers, f)
	} else {
		s.unsure = append(s.unsure, f)
	}
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// field names a new field. The names are in no order, and so are the keys of JSON.
// They end in a letter, so that none is another name with a row number.
func (g *generator) field(s *scope, f Field) *Field {
	f.Order = s.Order
	if f.HasValue() || f.Kind == Array || f.Kind == Substruct {
		g.names++
		f.Name = fmt.Sprintf("%c%dx", 'a'+g.IntN(26), g.names)
	}
	return &f
}

// integers lists every type of integer.
var integers = []Field{
	{Kind: Uint, Width: 1}, {Kind: Int, Width: 1}, {Kind: Uint, Width: 2}, {Kind: Int, Width: 2},
	{Kind: Uint, Width: 3}, {Kind: Int, Width: 3}, {Kind: Uint, Width: 4}, {Kind: Int, Width: 4},
	{Kind: Uint, Width: 8}, {Kind: Int, Width: 8},
	{Kind: Int, Width: 4, Form: Varint}, {Kind: Uint, Width: 4, Form: Varint}, {Kind: Int, Width: 4, Form: Zigzag},
	{Kind: Int, Width: 8, Form: Varint}, {Kind: Uint, Width: 8, Form: Varint}, {Kind: Int, Width: 8, Form: Zigzag},
}

// integer draws a type of at least some bytes.
func (g *generator) integer(width int) *Field {
	f := pick(g.Rand, integers[2*(width-1):]...)
	return &f
}

// smallInteger draws a number that conditions and arrays can use. Most are single bytes.
func (g *generator) smallInteger(s *scope) *Field {
	f := g.field(s, pick(g.Rand, integers[0], integers[0], *g.integer(1)))
	s.offer(f)
	return f
}

// body draws the fields of a packet or a block, the last of which may depend on its end.
func (g *generator) body(s *scope) []*Field {
	fields := g.fields(s)
	switch g.IntN(8) {
	case 0, 1, 2, 3:
		fields = append(fields, g.tails(s)...)
	case 4:
		fields = append(fields, g.tolerant(s)...)
	}
	return fields
}

func (g *generator) fields(s *scope) (fields []*Field) {
	for range 1 + g.IntN(max(1, 3-s.depth)) {
		if s.depth >= maxDepth || g.names >= maxNames || g.oneIn(4) {
			fields = append(fields, g.smallInteger(s))
		} else {
			fields = append(fields, pick(g.Rand, g.constructs...)(g, s)...)
		}
	}
	return fields
}

// condition draws a test of an earlier number, or more often none.
func (g *generator) condition(s *scope) *Condition {
	candidates := s.numbers
	if len(s.unsure) > 0 && g.oneIn(8) {
		candidates = s.unsure
	}
	if len(candidates) == 0 || !g.oneIn(3) {
		return nil
	}
	return g.test(pick(g.Rand, candidates...))
}

func (g *generator) test(f *Field) *Condition {
	f.first().tested = true
	return &Condition{Test: pick(g.Rand, Set, Set, Equal, Above, Has), Not: g.oneIn(4), Field: f, Operand: 1 + g.Uint64N(2)}
}

func (g *generator) number(s *scope) []*Field {
	f := g.anyNumber(s)
	f.When = g.condition(s)
	if f.Kind <= Int && f.Size == 0 && !f.Constant && !f.Oversized {
		s.offer(f)
	}
	return []*Field{f}
}

func (g *generator) anyNumber(s *scope) *Field {
	f := g.field(s, pick(g.Rand,
		*g.integer(1), *g.integer(1),
		Field{Kind: pick(g.Rand, Uint, Int), Width: pick(g.Rand, 1, 4, 8), Codec: "digits"},
		Field{Kind: Uint, Width: 1, Enum: pick(g.Rand, numbersEnum, flagsEnum), Default: g.Uint64N(3)},
		Field{Kind: Int, Width: 4, Form: pick(g.Rand, Varint, Zigzag), Size: 2},
		Field{Kind: pick(g.Rand, Uint, Int), Width: pick(g.Rand, 1, 2), Default: 1 + g.Uint64N(3)},
		Field{Kind: Uint, Width: pick(g.Rand, 1, 2), Default: g.Uint64N(3), Constant: true},
		Field{Kind: pick(g.Rand, Uint, Char), Width: 1, Size: 2},
		Field{Kind: Float, Width: pick(g.Rand, 4, 8), Size: pick(g.Rand, 0, 3)},
		Field{Kind: Uint, Width: 2, Oversized: true},
		Field{Kind: Bool, Width: 1},
		Field{Kind: Color},
	))
	if f.Width > 1 && f.Form == Word && f.Codec == "" && g.oneIn(4) {
		f.Big = !f.Big
	}
	return f
}

func (g *generator) bitField(s *scope) *Field {
	g.hasBits = true
	return g.field(s, pick(g.Rand,
		Field{Kind: Uint, Width: 1, Bits: 4},
		Field{Kind: pick(g.Rand, Uint, Int), Width: 1, Bits: 3 + g.IntN(5)},
		Field{Kind: Uint, Width: 2, Bits: 12},
		Field{Kind: Bool, Width: 1, Bits: 1},
	))
}

// bits draws bit fields. Those of the other order get bytes of their own.
func (g *generator) bits(s *scope) (fields []*Field) {
	turned := g.oneIn(4)
	for range 1 + g.IntN(2) {
		f := g.bitField(s)
		f.When, f.LowBitFirst = g.condition(s), f.LowBitFirst != turned
		if f.Kind != Bool {
			s.offer(f)
		}
		fields = append(fields, f)
	}
	if turned {
		align := func() []*Field { return []*Field{g.field(s, Field{Kind: Align})} }
		return slices.Concat(align(), fields, align())
	}
	return fields
}

func (g *generator) span(s *scope) []*Field {
	f := g.anySpan(s)
	f.When = g.condition(s)
	return []*Field{f}
}

func (g *generator) anySpan(s *scope) *Field { return g.spanOf(s, pick(g.Rand, Text, Text, Bytes)) }

func (g *generator) spanOf(s *scope, kind Kind) *Field {
	f := g.field(s, pick(g.Rand,
		Field{Kind: kind, Prefix: g.integer(1)}, Field{Kind: kind, Prefix: g.integer(1)},
		Field{Kind: kind, Length: 3}, Field{Kind: kind, Codec: pick(g.Rand, "counted", "masked")},
	))
	if kind == Text {
		f.Encoding, f.Terminated = g.encoding(), pick(g.Rand, "", "", "optional")
		if g.oneIn(4) {
			f.Prefix, f.Length, f.Terminated = nil, 0, "true"
		}
	}
	return f
}

func (g *generator) encoding() string { return pick(g.Rand, "", "", "", "koi8-r", "utf-16le") }

const valueKinds = 5

// anyValue draws a field of one of the kinds that cannot share a value.
func (g *generator) anyValue(s *scope, kind int) *Field {
	switch kind {
	case 0:
		return g.anyNumber(s)
	case 1:
		return g.spanOf(s, Text)
	case 2:
		return g.spanOf(s, Bytes)
	case 3:
		return g.withRows(s, g.anyArray(s))
	}
	f := g.field(s, Field{Kind: Substruct})
	f.Fields = g.fields(s.inside(f))
	return f
}

// filler draws bytes that are no field.
func (g *generator) filler(s *scope) []*Field {
	when, constant := g.condition(s), *g.integer(1)
	constant.Default, constant.Constant, constant.When = 100, true, when
	f := g.field(s, pick(g.Rand, Field{Kind: Pad, Length: 2, When: when}, Field{Kind: Align}, constant))
	f.Name = ""
	return []*Field{f}
}
