package schema

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Variable stands for the length of a frame that states its own.
const Variable = -1

// Role says what an integer in a header stands for.
type Role uint8

// The roles. The three lengths differ in what they count.
const (
	NoRole Role = iota
	Opcode
	FrameBytes // the whole frame
	RestBytes  // all that follows the length
	BodyBytes  // all that follows the header
)

// IsLength reports whether r is one of the lengths.
func (r Role) IsLength() bool { return r >= FrameBytes }

// Integer returns the wire form of an integer field that is no more than its type.
func (f *Field) Integer() buffer.Integer { return buffer.Integer{Type: f.Type, Order: f.Order} }

// IsHeaderField reports whether a part of a header is compiled as the fields of a struct are.
// That is every part but the length, and the opcode of a struct that has only one.
func (f *Field) IsHeaderField() bool { return f.Role == NoRole || f.Name != "" }

// Header is the shape of the bytes in front of a body.
type Header struct {
	Order buffer.ByteOrder // of the protocol
	// Parts holds an opcode, at most one length and any other fields, in wire order. It is empty
	// if there is no header.
	Parts []Field
	// PerStruct is set if the length is the last part, and only variable frames have it.
	PerStruct bool
	// Exact makes it an error if the length leaves bytes after the last field.
	Exact bool
}

// Opcode returns the opcode, or nil if there is no header.
func (h *Header) Opcode() *Field { return h.find(func(f Field) bool { return f.Role == Opcode }) }

// Length returns the length, or nil.
func (h *Header) Length() *Field { return h.find(func(f Field) bool { return f.Role.IsLength() }) }

func (h *Header) find(wanted func(Field) bool) *Field {
	if i := slices.IndexFunc(h.Parts, wanted); i >= 0 {
		return &h.Parts[i]
	}
	return nil
}

// AlwaysHasLength reports whether every frame states its length.
func (h *Header) AlwaysHasLength() bool { return !h.PerStruct && h.Length() != nil }

// Protocol is what a Protocol element and its overlays say about all their structs.
type Protocol struct {
	Name  string
	Order buffer.ByteOrder
	// Headers holds the header of a variable frame in each direction. That of [types.Both] has
	// no parts if the two directions differ.
	Headers     [types.ToClient + 1]Header
	Encoding    buffer.Encoding
	Charset     *Charset
	LowBitFirst bool
	// States lists the states of a connection, which starts in the first.
	States []string
	// Lengths holds each opcode's rows of the length table, by rising version.
	Lengths map[uint32][]FrameLength
	// Huffman holds the codes of the 256 bytes and the flush as binary digits, or nil.
	Huffman []string
}

// HasOpcode reports whether the protocol has a header.
func (p *Protocol) HasOpcode() bool {
	return len(p.Headers[types.ToServer].Parts)+len(p.Headers[types.ToClient].Parts) > 0
}

// FrameLength is a row of the length table.
type FrameLength struct {
	From   types.Version
	Length int // counting the header, or Variable
	File   string
	Line   int
}

// Length returns the table's length for an opcode.
func (p *Protocol) Length(opcode uint32, client types.Version) (length int, ok bool) {
	for _, row := range p.Lengths[opcode] {
		if row.From <= client {
			length, ok = row.Length, true
		}
	}
	return length, ok
}

// Framing says how a struct is framed and dispatched. The zero value is a bare body.
type Framing struct {
	// Header has no parts when the struct has no Opcode, and no length when its frame is not variable.
	Header Header
	// Opcodes holds one opcode, or several. The header's opcode is then a field.
	Opcodes   []uint32
	Direction types.Direction
	// States lists those in which the struct is a frame. If it is empty, that is all of them.
	States []string

	// Subcommand is the value of a field that is Constant. Those before it have SubcommandAt bytes.
	Subcommand     uint64
	HasSubcommand  bool
	SubcommandAt   int
	SubcommandForm buffer.Integer

	// ByNameOnly keeps the struct out of dispatch.
	ByNameOnly bool

	// Opens makes a struct with no Opcode the first frame of a connection, unless
	// that starts with the opcode OpensUnless.
	Opens       bool
	OpensUnless uint32
}

// HasOpcode reports whether the struct's bytes start with an opcode.
func (f *Framing) HasOpcode() bool { return len(f.Opcodes) > 0 }

// InState reports whether the struct can be a frame while a connection is in a state.
func (f *Framing) InState(state string) bool {
	return len(f.States) == 0 || slices.Contains(f.States, state)
}
