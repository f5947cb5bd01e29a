package random

import "slices"

// This file draws arrays and lists.

// array draws an array that needs no count.
func (g *generator) array(s *scope) []*Field {
	f := g.anyArray(s)
	f.When = g.condition(s)
	return []*Field{g.withRows(s, f)}
}

// anyArray draws such an array without its rows.
func (g *generator) anyArray(s *scope) *Field {
	return g.field(s, pick(g.Rand,
		Field{Kind: Array, Length: 2}, Field{Kind: Array, Until: "0"}, Field{Kind: Array, Until: "last"},
		Field{Kind: Array, Prefix: g.integer(1)}, Field{Kind: Array, Prefix: g.integer(1)},
	))
}

func (g *generator) withRows(s *scope, f *Field) *Field {
	switch row := s.inside(f); {
	case f.Until == "end" && g.oneIn(3):
		for range 1 + g.IntN(2) {
			f.Fields = append(f.Fields, g.bitField(row))
		}
	case f.Until != "":
		g.withSolidRows(s, f)
	case !f.Classic && g.oneIn(3):
		f.Fields = []*Field{g.element(row)}
	default:
		f.Fields = g.fields(row)
	}
	return f
}

// withSolidRows draws rows that always take a byte, by which a reader can tell that they are there.
func (g *generator) withSolidRows(s *scope, f *Field) *Field {
	row := s.inside(f)
	lead := g.smallInteger(row)
	lead.leadsRow = true
	if f.Until == "0" && lead.Kind == Int && g.oneIn(2) {
		f.Until = "-1"
	}
	f.Fields = []*Field{lead}
	if f.Until != "last" && g.oneIn(4) {
		lead.Name, lead.Element = "", true
		return f
	}
	f.Fields = append(f.Fields, g.fields(row)...)
	if f.Until == "last" {
		at := pick(g.Rand, 0, len(f.Fields))
		f.Fields = slices.Insert(f.Fields, at, g.announcer(row, f))
	}
	return f
}

// element draws the row of a list.
func (g *generator) element(s *scope) *Field {
	f := g.anyValue(s, g.IntN(valueKinds))
	if f.Until == "last" { // Its rows announce it by name.
		return f
	}
	f.Name, f.Element, f.Constant = "", true, false
	return f
}

// countedArrays draws arrays whose counts are any earlier numbers, so that counts are
// shared, stand in outer rows, come in another order than their arrays, and are tested.
func (g *generator) countedArrays(s *scope) (fields []*Field) {
	for len(s.numbers) == 0 || len(fields) < 2 && g.oneIn(2) {
		fields = append(fields, g.smallInteger(s))
	}
	for range 1 + g.IntN(2) {
		f := g.field(s, Field{Kind: Array, Count: pick(g.Rand, s.numbers...), Add: pick(g.Rand, 0, 0, 0, 0, 1, -1), When: g.condition(s)})
		if f.Add < 0 {
			f.Count = g.field(s, *g.integer(1))
			f.Count.least = 1
			fields = append(fields, f.Count)
		}
		f.Count.counts = true
		fields = append(fields, g.withRows(s, f))
	}
	return fields
}

// masked draws an integer or a list of them, and an array with a row for each set bit.
func (g *generator) masked(s *scope) []*Field {
	mask := g.field(s, *g.integer(1))
	mask.choices = []any{uint64(0), uint64(1), uint64(0x41), uint64(1) << (8*mask.Width - 1)}
	if g.oneIn(2) {
		word := mask
		word.Name, word.Element = "", true
		mask = g.field(s, pick(g.Rand, Field{Kind: Array, Length: 2}, Field{Kind: Array, Prefix: g.integer(1)}))
		mask.Fields = []*Field{word}
	}
	return []*Field{mask, g.withRows(s, g.field(s, Field{Kind: Array, Count: mask, Ones: true, When: g.condition(s)}))}
}

func (g *generator) classicArray(s *scope) []*Field {
	if !s.root {
		return g.countedArrays(s)
	}
	count := g.field(s, Field{Kind: Uint, Width: pick(g.Rand, 1, 2), counts: true})
	return []*Field{count, g.withRows(s, g.field(s, Field{Kind: Array, Count: count, Classic: true}))}
}
