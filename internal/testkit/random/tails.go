package random

import (
	"cmp"
	"slices"
)

// This file draws the elements that a packet may lack.

// tails draws the fields that depend on where a packet or a block ends: optional
// ones, and then perhaps one that takes all the bytes that are left.
func (g *generator) tails(s *scope) (fields []*Field) {
	add := func(f *Field, optional bool) {
		if optional {
			f.When = &Condition{Test: Remaining}
		} else if g.oneIn(4) {
			f.Presence = g.flag()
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
		// Text that a NUL ends at once is there, but takes no bytes when it is written again.
		if !optional && g.oneIn(2) {
			add(g.field(s, Field{Kind: Text, Terminated: "optional"}), false)
		} else {
			add(g.field(s, Field{Kind: pick(g.Rand, Text, Bytes)}), optional)
		}
	case 1, 2:
		add(g.withRows(s, g.field(s, Field{Kind: Array, Until: "end"})), optional)
	case 3:
		add(g.zlib(s, !optional), optional)
	case 4:
		add(g.field(s, Field{Kind: Pad, Length: 1}), true)
	}
	return fields
}

func (g *generator) zlib(s *scope, mayBeEmpty bool) *Field {
	f := g.field(s, Field{Kind: Zlib, Prefix: pick(g.Rand, nil, g.integer(2), g.integer(2))})
	f.KeepsPrefix = f.Prefix != nil && g.oneIn(2)
	inner := s.inside(f)
	if mayBeEmpty && g.oneIn(2) {
		f.Fields = []*Field{g.field(inner, Field{Kind: Bytes, leadsPart: true})}
		return f
	}
	f.Fields = []*Field{g.smallInteger(inner)}
	f.Fields[0].leadsPart = true
	if inner.depth < maxDepth {
		f.Fields = append(f.Fields, g.body(inner)...)
	}
	return f
}

// tolerant draws elements before which, or in which, the input may end.
func (g *generator) tolerant(s *scope) (fields []*Field) {
	for range 1 + g.IntN(2) {
		var f *Field
		switch g.IntN(4) {
		case 0:
			f = g.group(s)[0]
		case 1:
			f = g.withRows(s, g.field(s, Field{Kind: Array, Until: "0"}))
		default:
			f = g.anyValue(s, g.IntN(valueKinds))
		}
		f.Tolerant = true
		fields = append(fields, f)
	}
	return fields
}

// flag draws the type of a number that is 0 or 1.
func (g *generator) flag() *Field { return pick(g.Rand, &Field{Kind: Bool, Width: 1}, g.integer(1)) }

// announcer draws a number that says whether an element, or its next row, is there.
func (g *generator) announcer(s *scope, of *Field) *Field {
	f := pick(g.Rand, g.flag(), &Field{Kind: Bool, Width: 1, Bits: 1})
	f.Order, f.Announces, g.hasBits = s.Order, of, g.hasBits || f.Bits > 0
	return f
}

// announced draws an optional element with a Presence, or some way behind its announcer.
func (g *generator) announced(s *scope) []*Field {
	f := g.optional(s)
	if g.oneIn(2) {
		f.Presence, f.When = g.flag(), g.condition(s)
		return []*Field{f}
	}
	f.Announced, f.Name = true, cmp.Or(f.Name, g.field(s, Field{}).Name)
	return slices.Concat([]*Field{g.announcer(s, f)}, g.fields(s.inside(&Field{Kind: Group, Order: s.Order})), []*Field{f})
}

// marker draws an integer with a Marker, which may announce an element. Each marker has a
// value of its own, and a field after it, so that no other stands in its place.
func (g *generator) marker(s *scope) []*Field {
	marker := g.field(s, *g.integer(3))
	marker.Marker = 0x5AA500 + uint64(g.names)
	fields := []*Field{marker}
	if g.oneIn(2) {
		f := g.optional(s)
		f.Announced, f.Name, marker.Announces, marker.Name = true, cmp.Or(f.Name, marker.Name), f, ""
		fields = append(fields, f)
	}
	return append(fields, g.smallInteger(s))
}

// optional draws a field that is to be made optional.
func (g *generator) optional(s *scope) *Field {
	switch choice := g.IntN(9); {
	case choice == 0:
		return g.bitField(s)
	case choice == 1:
		return g.anySpan(s)
	case choice == 2 && s.root:
		return g.field(s, Field{Kind: Float, Width: 4, Dual: true})
	case choice == 3:
		return g.withSolidRows(s, g.anyArray(s))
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
	f := g.field(s, pick(g.Rand, Field{Kind: Group}, Field{Kind: Group, Prefix: g.integer(2)}, Field{Kind: Substruct}, Field{Kind: Substruct}))
	inner := s.inside(f)
	switch g.IntN(4) {
	case 0:
		f.Fields = []*Field{g.anyNumber(inner)}
	case 1:
		f.Fields = []*Field{g.anySpan(inner)}
	case 2:
		count := g.smallInteger(inner)
		count.counts = true
		f.Fields = []*Field{count, g.withRows(inner, g.field(inner, Field{Kind: Array, Count: count}))}
	default:
		f.Fields = append([]*Field{g.smallInteger(inner)}, g.fields(inner)...)
	}
	f.Fields[0].leadsPart = true
	return f
}
