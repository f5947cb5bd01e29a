// Package describe holds read-only descriptions of packet layouts, for programs that
// list, document, compare or generate code from definitions.
//
// A builder describes the definitions that it has loaded, and a packet describes its
// own layout. A description shows what a definition does for one range of clients:
// version tests are settled, substructs are expanded, and the emulator's quirks apply.
//
// Descriptions are shared between all callers and goroutines, and must not be changed.
// Their structs will gain fields as the definition language grows.
package describe

import (
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Variant identifies the layout that a struct has for one range of clients. A
// definition has one variant, and one more for each client version at which one of its
// conditions changes. Variants can be compared with ==.
type Variant struct {
	Name string
	// Version is the ClientVersion of the definition.
	Version types.Version
	// From is the oldest client that uses this variant. The range ends where the next
	// variant of the struct begins.
	From types.Version

	// The definition starts on Line of File, and its last Data element on LastLine.
	File           string
	Line, LastLine int

	// OpcodeName and OpcodeType name the EverQuest II opcodes of the struct.
	OpcodeName, OpcodeType string
	Framing                Framing
}

// Framing says which header stands in front of a struct's fields, and how a stream
// tells the struct from others. The zero value is a body with no header.
type Framing struct {
	// OpcodeWidth and LengthWidth are the sizes in bytes of the two parts of the
	// header. Each is 0 if the header lacks that part, and 1 for a varint.
	OpcodeWidth, LengthWidth int
	// Order is the byte order of every field and part of the header that names no other.
	Order     buffer.ByteOrder
	Direction types.Direction

	// State lists the states of a connection in which the struct is a frame, joined by commas.
	// It is empty if that is so in every state.
	State string

	// Opcode is the struct's opcode, or the first of several.
	Opcode uint32
	// Subcommand is the constant value of the field that tells the struct from others of its
	// opcode, if HasSubcommand is set.
	Subcommand    uint64
	HasSubcommand bool
	// ByNameOnly is set if a stream never picks the struct by its opcode.
	ByNameOnly bool
}

// HasOpcode reports whether the struct's bytes start with an opcode.
func (f Framing) HasOpcode() bool { return f.OpcodeWidth > 0 }

// InState reports whether the struct can be a frame while a connection is in a state.
func (f Framing) InState(state string) bool {
	return f.State == "" || slices.Contains(strings.Split(f.State, ","), state)
}

// Layout describes the bytes of a variant.
type Layout struct {
	Variant
	// Comment is the XML comment that stands above the Struct or behind its start tag.
	Comment string
	// Opcodes lists the opcodes of a struct that has several. Its field "opcode" holds one of them.
	Opcodes []uint32
	// MinSize is the bytes that every packet takes, with its header. It counts nothing that has
	// a condition or stands in a case. If FixedSize is set, every packet takes exactly that many.
	MinSize   int
	FixedSize bool
	// Flags lists the flags that the conditions test.
	Flags []string
	// Fields lists the header and the outermost fields in wire order.
	Fields []*Field
}

// Protocol describes a Protocol element.
type Protocol struct {
	Name string
	// States lists the states of a connection, which starts in the first. It may be empty.
	States []string
	// Huffman holds the codes of the 256 byte values and then that of the flush, as
	// binary digits. It is nil if the protocol has no Huffman table.
	Huffman []string
}
