package random

// tails draws the fields that depend on where a packet or a block ends: optional
// ones, and then perhaps one that takes all the bytes that are left.
func (g *generator) tails(s *scope) (fields []*Field) {
	add := func(f *Field, optional bool) {
		if optional {
			f.When = &Condition{Test: Remaining}
		}
		// Spare bits cannot tell whether a part that may take no bits is there.
		if optional && g.hasBits && f.Bits == 0 && f.Width == 0 {
			fields = append(fields, g.field(s, Field{Kind: Align}))
		}
		fields = append(fields, f)
	}
	for range g.IntN(3) {
		add(g.optional(s), true)
	}
	// What follows an optional field must be optional too.
	switch optional := len(fields) > 0 || g.oneIn(3); g.IntN(8) {
	case 0:
		add(g.field(s, Field{Kind: pick(g.Rand, Text, Bytes)}), optional)
	case 1, 2:
		add(g.withRows(s, g.field(s, Field{Kind: Array, Until: "end"})), optional)
	case 3:
		f := g.field(s, Field{Kind: Zlib, Prefix: pick(g.Rand, 0, 4)})
		inner := s.inside(f)
		f.Fields = []*Field{g.octet(inner)}
		f.Fields[0].leadsPart = true
		if inner.depth < maxDepth {
			f.Fields = append(f.Fields, g.body(inner)...)
		}
		add(f, optional)
	case 4:
		add(g.field(s, Field{Kind: Pad, Length: 1}), true)
	}
	return fields
}

// optional draws a field that is to get the condition "remaining".
func (g *generator) optional(s *scope) *Field {
	switch choice := g.IntN(9); {
	case choice == 0:
		return g.bitField(s)
	case choice == 1:
		return g.anySpan(s)
	case choice == 2 && s.root:
		return g.field(s, Field{Kind: Float, Width: 4, Dual: true})
	case choice == 3:
		return g.withSolidRows(s, g.field(s, pick(g.Rand, Field{Kind: Array, Length: 2}, Field{Kind: Array, Until: "0"})))
	case choice == 4 && len(s.numbers) > 0:
		count := pick(g.Rand, s.numbers...)
		count.counts = true
		return g.withSolidRows(s, g.field(s, Field{Kind: Array, Count: count}))
	case choice == 5 || choice == 6:
		return g.optionalPart(s)
	}
	return g.anyNumber(s)
}

// optionalPart draws a group or a substruct. It starts with a field that has no
// condition, because only a value can say that the part is there.
func (g *generator) optionalPart(s *scope) *Field {
	f := g.field(s, pick(g.Rand, Field{Kind: Group}, Field{Kind: Group, Prefix: 2}, Field{Kind: Substruct}))
	inner := s.inside(f)
	switch g.IntN(4) {
	case 0:
		f.Fields = []*Field{g.anyNumber(inner)}
	case 1:
		f.Fields = []*Field{g.anySpan(inner)}
	case 2:
		count := g.octet(inner)
		count.counts = true
		f.Fields = []*Field{count, g.withRows(inner, g.field(inner, Field{Kind: Array, Count: count}))}
	default:
		f.Fields = append([]*Field{g.octet(inner)}, g.fields(inner)...)
	}
	f.Fields[0].leadsPart = true
	return f
}
