package random

import "slices"

// This file draws what holds other fields in the same row: groups, substructs and the header.

func (g *generator) group(s *scope) []*Field {
	f := g.field(s, Field{Kind: Group, When: g.condition(s)})
	f.Big = f.Big != g.oneIn(4)
	f.Fields = g.fields(s.inside(f))
	return []*Field{f}
}

// block draws a group that knows where it ends.
func (g *generator) block(s *scope) []*Field {
	f := g.field(s, pick(g.Rand,
		Field{Kind: Group, Prefix: g.integer(2)}, Field{Kind: Group, Prefix: g.integer(2)},
		Field{Kind: Group, Codec: pick(g.Rand, "counted", "masked")}, Field{Kind: Group, Length: 40},
	))
	f.When = g.condition(s)
	if inner := s.inside(f); f.Length > 0 {
		f.Fields = []*Field{g.anyNumber(inner), g.field(inner, Field{Kind: Text, Terminated: "true"})}
	} else {
		f.Fields = g.body(inner)
	}
	if f.Prefix != nil && !slices.ContainsFunc(f.Fields, func(f *Field) bool { return f.Kind >= Text }) {
		f.Prefix = g.integer(1)
	}
	return []*Field{f}
}

// measured draws text, bytes or a group, and the field that gives its length. Texts may share one.
func (g *generator) measured(s *scope) (fields []*Field) {
	f := g.field(s, pick(g.Rand,
		Field{Kind: Text, Add: pick(g.Rand, 0, 1, -2), Encoding: g.encoding(), Terminated: pick(g.Rand, "", "", "true")},
		Field{Kind: pick(g.Rand, Bytes, Group, Group), Add: pick(g.Rand, 0, -2)},
	))
	f.When = g.condition(s)
	if f.Kind == Text && len(s.lengths) > 0 && g.oneIn(2) {
		f.Count = pick(g.Rand, s.lengths...)
		return []*Field{f}
	}
	f.Count = g.field(s, *g.integer(2))
	f.Count.measures = true
	if f.Kind == Text {
		s.lengths = append(s.lengths, f.Count)
	}
	fields = []*Field{f.Count}
	if g.oneIn(2) {
		fields = append(fields, g.fields(s.inside(&Field{Kind: Group, Order: s.Order}))...)
	}
	if f.Kind == Group {
		f.Fields = g.body(s.inside(f))
	}
	return append(fields, f)
}

func (g *generator) substruct(s *scope) []*Field {
	f := g.field(s, Field{Kind: Substruct, Size: pick(g.Rand, 0, 0, 2), ByClient: g.oneIn(4), When: g.condition(s)})
	f.Fields = g.fields(s.inside(f))
	return []*Field{f}
}

// opcodes lists those of a struct that has several, as opcodeList spells them. Any other has the first.
var opcodes = []any{uint64(7), uint64(0x20), uint64(0x21), uint64(0x22)}

const opcodeList = "7, 0x20-0x22"

// header draws the parts of a frame's header.
func (g *generator) header(s *scope, isShort bool) []*Field {
	opcode, length := &Field{Width: 1}, &Field{Width: 2, Counts: "frame"}
	if !isShort {
		opcode, length = g.integer(1), g.integer(2)
		opcode.Width, length.Counts, length.Exact = min(opcode.Width, 4), pick(g.Rand, "rest", "frame", "body"), g.oneIn(2)
	}
	opcode.Part, opcode.Default, opcode.Constant, length.Part = "Opcode", opcodes[0].(uint64), true, "Length"
	if g.oneIn(3) {
		opcode.Name, opcode.Constant, opcode.choices = "opcode", false, opcodes
	}
	parts := []*Field{opcode, length}[:1+g.IntN(2)]
	if !isShort {
		extra := []*Field{{Width: 1, Default: 0xAA, Constant: true, Part: "Data"}, g.field(s, *g.integer(1))}
		extra[1].Part = "Data"
		parts = append(parts, extra[g.IntN(3):]...)
		g.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	}
	for _, f := range parts {
		f.Order = s.Order
		f.Big = f.Big != (!isShort && f.Width > 1 && f.Form == Word && g.oneIn(3))
		if f.Form != Word {
			length.Counts = "rest"
		}
	}
	return parts
}
