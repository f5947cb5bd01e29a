package schema

import (
	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Variable stands for the length of a frame that states its own.
const Variable = -1

// Header is the shape of the bytes in front of a body: an opcode and, in a variable
// frame, the length of the whole frame.
type Header struct {
	Order       buffer.ByteOrder
	OpcodeWidth int // in bytes
	LengthWidth int // in bytes; 0 if there is no length
}

// Size returns the number of bytes in the header.
func (h Header) Size() int { return h.OpcodeWidth + h.LengthWidth }

// OpcodeFormat returns the format of the opcode.
func (h Header) OpcodeFormat() number.Format { return number.UintOf(h.OpcodeWidth, h.Order) }

// Protocol is what a Protocol element and its overlays say about all their structs.
type Protocol struct {
	Name     string
	Header   Header // of a variable frame
	Encoding buffer.Encoding
	// Lengths holds each opcode's rows of the length table, by rising version.
	Lengths map[uint32][]FrameLength
	// Huffman holds the codes of the 256 bytes and the flush as binary digits, or nil.
	Huffman []string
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
	// Header has an OpcodeWidth of 0 when the struct has no Opcode, and a
	// LengthWidth of 0 when its frame is not variable.
	Header    Header
	Opcode    uint32
	Direction types.Direction

	// Subcommand is the value of the first field, which is Constant.
	Subcommand    uint64
	HasSubcommand bool

	// ByNameOnly keeps the struct out of dispatch.
	ByNameOnly bool

	// Opens makes a struct with no Opcode the first frame of a connection, unless
	// that starts with the opcode OpensUnless.
	Opens       bool
	OpensUnless uint32
}

// HasOpcode reports whether the struct's bytes start with an opcode.
func (f *Framing) HasOpcode() bool { return f.Header.OpcodeWidth > 0 }
