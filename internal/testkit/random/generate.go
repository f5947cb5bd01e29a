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
	d := &Definition{Big: g.oneIn(4), Framed: g.oneIn(5)}
	d.Sized = d.Framed && g.oneIn(2)
	d.Fields = g.body(&scope{big: d.Big, root: true})
	return d
}

// Tangled returns a definition whose few names collide, so that its conditions and
// counts may find a later field, one of another kind, or none. It has no samples.
func Tangled(seed uint64) *Definition {
	d, r := New(seed), rand.New(rand.NewPCG(seed, 2))
	for f := range d.All() {
		// A classic condition that finds a later field does not read back, and gets no warning.
		if f.Name != "" && !f.marked {
			f.Name = pick(r, "a", "b", "c", "d", "e")
		}
	}
	for f := range d.All() {
		if f.Count != nil && r.IntN(4) == 0 {
			f.Count = &Field{Name: pick(r, "a", "b", "c")}
		}
		if f.When == nil && !f.leadsRow && !f.leadsPart && r.IntN(8) == 0 {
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
	}
}

// scope is what a field can see from where it stands.
type scope struct {
	numbers []*Field // They are present whenever this place is.
	unsure  []*Field // They may be absent.
	depth   int
	big     bool
	root    bool // Classic attributes are drawn only outside arrays and substructs, where they have no quirks.
}

// Past either of these, a definition gets only plain numbers.
const (
	maxDepth = 3
	maxNames = 12
)

// inside returns the scope of the content of f.
func (s *scope) inside(f *Field) *scope {
	return &scope{
		numbers: slices.Clone(s.numbers), unsure: slices.Clone(s.unsure), depth: s.depth + 1,
		big: f.Big && f.Kind != Substruct, root: s.root && f.Kind >= Group,
	}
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
	f.Big = s.big
	if f.HasValue() || f.Kind == Array || f.Kind == Substruct {
		g.names++
		f.Name = fmt.Sprintf("%c%dx", 'a'+g.IntN(26), g.names)
	}
	return &f
}

// octet draws a number that conditions and arrays can use.
func (g *generator) octet(s *scope) *Field {
	f := g.field(s, Field{Kind: Uint, Width: 1})
	s.offer(f)
	return f
}

// body draws the fields of a packet or a block, the last of which may depend on its end.
func (g *generator) body(s *scope) []*Field {
	fields := g.fields(s)
	if g.oneIn(2) {
		fields = append(fields, g.tails(s)...)
	}
	return fields
}

func (g *generator) fields(s *scope) (fields []*Field) {
	for range 1 + g.IntN(max(1, 3-s.depth)) {
		if s.depth >= maxDepth || g.names >= maxNames || g.oneIn(4) {
			fields = append(fields, g.octet(s))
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
		Field{Kind: pick(g.Rand, Uint, Int), Width: pick(g.Rand, 1, 2, 4, 8)},
		Field{Kind: pick(g.Rand, Uint, Int), Width: pick(g.Rand, 1, 2), Default: 1 + g.Uint64N(3)},
		Field{Kind: Uint, Width: pick(g.Rand, 1, 2), Default: g.Uint64N(3), Constant: true},
		Field{Kind: pick(g.Rand, Uint, Char), Width: 1, Size: 2},
		Field{Kind: Float, Width: pick(g.Rand, 4, 8), Size: pick(g.Rand, 0, 3)},
		Field{Kind: Uint, Width: 2, Oversized: true},
		Field{Kind: Bool, Width: 1},
		Field{Kind: Color},
	))
	if f.Width > 1 && g.oneIn(4) {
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

func (g *generator) bits(s *scope) (fields []*Field) {
	for range 1 + g.IntN(2) {
		f := g.bitField(s)
		f.When = g.condition(s)
		if f.Kind != Bool {
			s.offer(f)
		}
		fields = append(fields, f)
	}
	return fields
}

func (g *generator) span(s *scope) []*Field {
	f := g.anySpan(s)
	f.When = g.condition(s)
	return []*Field{f}
}

func (g *generator) anySpan(s *scope) *Field {
	kind := pick(g.Rand, Text, Bytes)
	return g.field(s, pick(g.Rand, Field{Kind: kind, Prefix: pick(g.Rand, 1, 2)}, Field{Kind: kind, Length: 3}, Field{Kind: Text, Terminated: true}))
}

func (g *generator) filler(s *scope) []*Field {
	when := g.condition(s)
	return []*Field{g.field(s, pick(g.Rand, Field{Kind: Pad, Length: 2, When: when}, Field{Kind: Align}))}
}

// dual draws a float with a Type2, behind the selector that the end of its name picks.
func (g *generator) dual(s *scope) []*Field {
	if !s.root {
		return g.number(s)
	}
	selector := g.field(s, Field{Kind: Uint, Width: 2, selects: true})
	f := g.field(s, Field{Kind: Float, Width: 4, Dual: true, Selector: selector, When: g.condition(s)})
	selector.Name, f.Name = "stat_type_"+f.Name, "value_"+f.Name
	return []*Field{selector, f}
}

// alternatives draws a number, and two fields of one name between which it chooses.
func (g *generator) alternatives(s *scope) []*Field {
	chooser := g.octet(s)
	chooser.tested = true
	kind := pick(g.Rand, Uint, Uint, Uint, Text, Bytes)
	var all []*Field
	for i := range uint64(2) {
		f := Field{Kind: pick(g.Rand, Uint, Int), Width: pick(g.Rand, 1, 2, 8), Default: g.Uint64N(4)}
		if kind != Uint {
			f = pick(g.Rand, Field{Kind: kind, Prefix: 1 + g.IntN(2)}, Field{Kind: kind, Length: 2 + g.IntN(3)})
		}
		f.When = &Condition{Test: Equal, Field: chooser, Operand: 1 + i}
		all = append(all, g.field(s, f))
	}
	all[1].Name = all[0].Name
	all[0].Alternatives, all[1].Alternatives = all, all
	if g.oneIn(2) {
		// One of the two is now always present, so later fields can test their value.
		all[1].When = &Condition{Test: Equal, Not: true, Field: chooser, Operand: 1}
		if kind == Uint && g.oneIn(2) {
			all = append(all, g.field(s, Field{Kind: Uint, Width: 1, When: g.test(all[0])}))
		}
	}
	return append([]*Field{chooser}, all...)
}

// mark draws a number, and a field under a classic condition on it.
func (g *generator) mark(s *scope) []*Field {
	if !s.root {
		return g.number(s)
	}
	when := g.condition(s)
	flag := g.field(s, Field{Kind: Uint, Width: 1, Default: pick[uint64](g.Rand, 0, 2), When: when, tested: true, marked: true})
	f := g.field(s, Field{Kind: pick(g.Rand, Uint, Substruct, Group)})
	f.When = &Condition{Test: Marked, Not: g.oneIn(4), Field: flag}
	if f.Kind == Uint {
		f.Width = 1
	} else {
		f.Fields = pick[construct](g.Rand, (*generator).fields, (*generator).block)(g, s.inside(f))
	}
	return []*Field{flag, f}
}

// array draws an array that needs no count.
func (g *generator) array(s *scope) []*Field {
	f := g.field(s, pick(g.Rand, Field{Kind: Array, Length: 2}, Field{Kind: Array, Until: "0"}))
	f.When = g.condition(s)
	return []*Field{g.withRows(s, f)}
}

func (g *generator) withRows(s *scope, f *Field) *Field {
	switch {
	case f.Until == "end" && g.oneIn(3):
		for range 1 + g.IntN(2) {
			f.Fields = append(f.Fields, g.bitField(s.inside(f)))
		}
	case f.Until != "":
		g.withSolidRows(s, f)
	default:
		f.Fields = g.fields(s.inside(f))
	}
	return f
}

// withSolidRows draws rows that always take a byte, by which a reader can tell that they are there.
func (g *generator) withSolidRows(s *scope, f *Field) *Field {
	row := s.inside(f)
	lead := g.octet(row)
	lead.leadsRow = true
	f.Fields = append([]*Field{lead}, g.fields(row)...)
	return f
}

// countedArrays draws arrays whose counts are any earlier numbers, so that counts are
// shared, stand in outer rows, come in another order than their arrays, and are tested.
func (g *generator) countedArrays(s *scope) (fields []*Field) {
	for len(s.numbers) == 0 || len(fields) < 2 && g.oneIn(2) {
		fields = append(fields, g.octet(s))
	}
	for range 1 + g.IntN(2) {
		count := pick(g.Rand, s.numbers...)
		count.counts = true
		when := g.condition(s)
		fields = append(fields, g.withRows(s, g.field(s, Field{Kind: Array, Count: count, When: when})))
	}
	return fields
}

func (g *generator) classicArray(s *scope) []*Field {
	if !s.root {
		return g.countedArrays(s)
	}
	count := g.field(s, Field{Kind: Uint, Width: pick(g.Rand, 1, 2), counts: true})
	return []*Field{count, g.withRows(s, g.field(s, Field{Kind: Array, Count: count, Classic: true}))}
}

func (g *generator) group(s *scope) []*Field {
	f := g.field(s, Field{Kind: Group, When: g.condition(s)})
	f.Big = f.Big != g.oneIn(4)
	f.Fields = g.fields(s.inside(f))
	return []*Field{f}
}

// block draws a group with a length.
func (g *generator) block(s *scope) []*Field {
	f := g.field(s, Field{Kind: Group, Prefix: 2, When: g.condition(s)})
	f.Fields = g.body(s.inside(f))
	if !slices.ContainsFunc(f.Fields, func(f *Field) bool { return f.Kind >= Array }) {
		f.Prefix = 1
	}
	return []*Field{f}
}

func (g *generator) substruct(s *scope) []*Field {
	f := g.field(s, Field{Kind: Substruct, Size: pick(g.Rand, 0, 0, 2), When: g.condition(s)})
	f.Fields = g.fields(s.inside(f))
	return []*Field{f}
}
