// Package listing turns descriptions of layouts into what the command and the page
// print: a list of structs, and a table of the fields of one.
package listing

import (
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Struct is the layout that a struct has for one range of clients.
type Struct struct {
	Name string `json:"struct"`
	// Version is the oldest client with this layout, and Versions holds the same for every layout.
	Version  types.Version   `json:"version"`
	Versions []types.Version `json:"versions"`
	File     string          `json:"file"`
	Line     int             `json:"line"`

	Opcode    string `json:"opcode,omitempty"`
	Direction string `json:"direction"`
	// States is empty if the struct is a frame in every state.
	States []string `json:"states,omitempty"`
	// ByteOrder applies to the header, and to every field that does not name its own.
	ByteOrder string `json:"byte_order"`
	// Size counts the header. Unless Fixed is set, it is the least that a packet takes.
	Size   int     `json:"size"`
	Fixed  bool    `json:"fixed"`
	Fields []Field `json:"fields"`
}

// Field is a field, an array, a substruct or a piece of framing.
type Field struct {
	// Path leaves rows open, as in items[].id. The path of framing is in parentheses.
	Path string `json:"path"`
	Type string `json:"type"`
	// Detail holds what else governs its bytes, such as an encoding or a count.
	Detail string `json:"detail,omitempty"`
	// Condition is empty if the field is always there, and "never" if it cannot be.
	Condition string `json:"condition,omitempty"`
	// Offset and Size are nil if they depend on values. With InRow, the offset counts
	// from the start of the field's row.
	Offset *Bits `json:"offset"`
	InRow  bool  `json:"in_row,omitempty"`
	Size   *Bits `json:"size"`

	// Key is the same for the element in every version. It is the path without indexes, and
	// without the numbers that tell repeated names apart.
	Key string `json:"-"`
	// Repeat is set in every repetition of a substruct but the last.
	Repeat bool `json:"-"`
}

// Bits is an offset or a size.
type Bits int64

// String gives bytes, and any bits beyond them after a colon.
func (b *Bits) String() string {
	switch {
	case b == nil:
		return ""
	case *b%8 != 0:
		return fmt.Sprintf("%d:%d", *b/8, *b%8)
	}
	return fmt.Sprint(int64(*b / 8))
}

// MarshalJSON gives bytes, with a fraction for a bit field.
func (b Bits) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "%.15g", float64(b)/8), nil }

// Form returns the type together with its detail.
func (f *Field) Form() string {
	if f.Detail == "" {
		return f.Type
	}
	return f.Type + " (" + f.Detail + ")"
}

// Of lists the layout that a struct has for a client.
func Of(sb *builder.StructBuilder, name string, client types.Version) (*Struct, error) {
	l, err := sb.Layout(name, client)
	if err != nil {
		return nil, err
	}
	s := &Struct{
		Name: name, Version: l.From, File: l.File, Line: l.Line,
		Opcode: opcode(sb, l.Variant), States: statesOf(l.Variant), Direction: l.Framing.Direction.String(), ByteOrder: orderName(l.Framing.Order),
		Size: l.MinSize, Fixed: l.FixedSize, Fields: appendFields([]Field{}, l.Fields),
	}
	for _, v := range sb.Variants(name) {
		s.Versions = append(s.Versions, v.From)
	}
	return s, nil
}

// opcode joins everything that picks a struct: its number, its name, and any inner opcode.
func opcode(sb *builder.StructBuilder, v describe.Variant) string {
	var number string
	if v.Framing.HasOpcode() {
		number = ranges(numbersOf(sb, v))
	}
	if v.Framing.HasSubcommand {
		number += fmt.Sprintf("/0x%02X", v.Framing.Subcommand)
	}
	name := v.OpcodeName
	if v.OpcodeType != "" {
		name += "/" + v.OpcodeType
	}
	return strings.TrimSpace(number + " " + name)
}

// numbersOf returns the opcodes of a variant that has any.
func numbersOf(sb *builder.StructBuilder, v describe.Variant) []uint32 {
	if l, err := sb.Layout(v.Name, v.From); err == nil && l.Opcodes != nil {
		return l.Opcodes
	}
	return []uint32{v.Framing.Opcode}
}

// ranges spells opcodes as the XML does, such as "0x10, 0x12-0x14".
func ranges(opcodes []uint32) string {
	var parts []string
	for len(opcodes) > 0 {
		n := 1
		for n < len(opcodes) && opcodes[n] == opcodes[n-1]+1 {
			n++
		}
		part := fmt.Sprintf("0x%02X", opcodes[0])
		if n > 1 {
			part += fmt.Sprintf("-0x%02X", opcodes[n-1])
		}
		parts, opcodes = append(parts, part), opcodes[n:]
	}
	return strings.Join(parts, ", ")
}

func orderName(order buffer.ByteOrder) string {
	if order == buffer.BigEndian {
		return "big-endian"
	}
	return "little-endian"
}
