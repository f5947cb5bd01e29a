package random

// This file draws the fields between which another one chooses.

// alternatives draws a number, and two fields of one name between which it chooses.
func (g *generator) alternatives(s *scope) []*Field {
	chooser := g.smallInteger(s)
	chooser.tested = true
	all := g.sameValue(s)
	for i, f := range all {
		f.When = &Condition{Test: Equal, Field: chooser, Operand: 1 + uint64(i)}
	}
	if g.oneIn(2) {
		// One of the two is now always present, so later fields can test their value.
		all[1].When = &Condition{Test: Equal, Not: true, Field: chooser, Operand: 1}
		if all[0].Kind <= Int && g.oneIn(2) {
			all = append(all, g.field(s, Field{Kind: Uint, Width: 1, When: g.test(all[0])}))
		}
	}
	return append([]*Field{chooser}, all...)
}

// sameValue draws two fields of one name that can share their value.
func (g *generator) sameValue(s *scope) (all []*Field) {
	kind := pick(g.Rand, Uint, Uint, Uint, Text, Bytes)
	for range 2 {
		f := *g.integer(1)
		f.Default = g.Uint64N(4)
		if kind != Uint {
			f = pick(g.Rand, Field{Kind: kind, Prefix: g.integer(1)}, Field{Kind: kind, Length: 2 + g.IntN(3)})
		}
		all = append(all, g.field(s, f))
	}
	all[1].Name = all[0].Name
	all[0].Alternatives, all[1].Alternatives = all, all
	return all
}

// choice draws a field, and a Switch on it. Its last case may be a Default.
func (g *generator) choice(s *scope) []*Field {
	on, mask := g.field(s, *g.integer(1)), uint64(0)
	values := []any{uint64(1), uint64(0), uint64(2), uint64(3)}
	switch g.IntN(4) {
	case 0:
		on, values = g.field(s, Field{Kind: Text, Prefix: g.integer(1)}), []any{"a", "", "w:x", "yz"}
	case 1:
		on.Enum = numbersEnum
	case 2:
		mask = 3
	}
	on.choices = values
	if mask != 0 {
		on.choices = []any{uint64(0x41), uint64(4), uint64(2), uint64(7)}
	}
	f := g.field(s, Field{Kind: Switch, Selector: on, Mask: mask, When: g.condition(s)})
	for _, listed := range [][]any{values[:1], values[1:3], values[3:]} {
		f.Fields = append(f.Fields, g.field(s, Field{Kind: Case, When: &Condition{Test: In, Field: on, Operand: mask, Values: listed}}))
	}
	if last := f.Fields[2].When; g.oneIn(2) {
		last.Not, last.Values = true, values[:3]
	}
	g.fillCases(s, f.Fields)
	return []*Field{on, f}
}

// fillCases gives cases fields of their own, or one name with one kind or with several.
func (g *generator) fillCases(s *scope, cases []*Field) {
	var shared []*Field
	switch g.IntN(3) {
	case 0:
		shared = g.sameValue(s)
	case 1:
		for i, kind := range g.Perm(valueKinds)[:2+g.IntN(2)] {
			shared = append(shared, g.anyValue(s.inside(cases[i]), kind))
			shared[i].Name, shared[i].Rival = shared[0].Name, i+1
			if g.oneIn(4) && shared[i].Kind != Substruct {
				shared[i].Presence = g.flag()
			}
		}
	}
	for i, c := range cases {
		if i < len(shared) {
			c.Fields = []*Field{shared[i]}
		}
		if g.oneIn(2) {
			c.Fields = append(c.Fields, g.fields(s.inside(c))...)
		}
	}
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

// dual draws a float with a Type2, behind the selector that the end of its name picks.
func (g *generator) dual(s *scope) []*Field {
	if !s.root {
		return g.number(s)
	}
	selector := g.field(s, Field{Kind: Uint, Width: 2, choices: []any{uint64(0), uint64(5), uint64(6), uint64(7)}})
	f := g.field(s, Field{Kind: Float, Width: 4, Dual: true, Selector: selector, When: g.condition(s)})
	selector.Name, f.Name = "stat_type_"+f.Name, "value_"+f.Name
	return []*Field{selector, f}
}
