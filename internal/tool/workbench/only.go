package workbench

import (
	"cmp"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file lets Options.Struct select packets, where it does not say what their bytes are.

// keepOnlyStruct makes the source read every packet by its opcode, which it needs to follow
// the traffic, and emit only those of Options.Struct.
func (s *source) keepOnlyStruct() {
	byOpcode := *s.Bench
	byOpcode.Struct = ""
	s.Bench, s.only = &byOpcode, s.Struct
}

// structHasOpcode reports whether an opcode can tell the packets of Options.Struct from others.
func (s *source) structHasOpcode() bool {
	return slices.ContainsFunc(s.Builder.Variants(s.Struct), func(v describe.Variant) bool {
		return v.Framing.HasOpcode() || s.Opcodes != nil && v.OpcodeName != ""
	})
}

// keep reports whether a packet is of the struct that is wanted, and if so gives it that
// struct. The struct's own layout overrides the length table. What is said of the input
// itself, such as a fault or a skipped connection, is kept too.
func (s *source) keep(p *Packet) bool {
	switch {
	case s.only != "" && p.Wire != nil && p.Err != nil: // Such a fault is in one packet, whose opcode is known.
		v, _ := s.Builder.Variant(s.only, p.Client)
		return slices.Contains(strings.Split(p.Opcode, "/"), cmp.Or(v.OpcodeType, v.OpcodeName))
	case s.only == "", p.Err != nil, p.Number > 0 && len(p.Data) == 0:
		return true
	case slices.ContainsFunc(p.Parts, func(part Packet) bool { return part.Structs[0] == s.only }):
		return true
	case !slices.Contains(p.Structs, s.only) && !s.startsLike(s.only, p):
		return false
	}
	p.Structs, p.Note = []string{s.only}, ""
	return true
}

// startsLike reports whether a frame has the opcode of a struct that the registry does not
// give it: one that disagrees with the length table, or one that is used only by name.
func (s *source) startsLike(name string, p *Packet) bool {
	v, err := s.Builder.Variant(name, p.Client)
	if err != nil {
		v, _ = s.Builder.Variant(name, types.Latest) // After an error it has no opcode.
	}
	h := v.Framing
	if !h.HasOpcode() || !h.Direction.Matches(p.Direction) || len(p.Structs) > 0 && !h.ByNameOnly {
		return false
	}
	if !p.Header.HasOpcode || p.Header.Opcode != h.Opcode || p.State.Name != "" && !h.InState(p.State.Name) {
		return false
	}
	// A subcommand is a constant, so another one fails to decode.
	return !h.HasSubcommand || s.Decode(Packet{Data: p.Data, Structs: []string{name}, Client: p.Client}).Err == nil
}
