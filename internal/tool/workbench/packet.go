package workbench

import (
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Packet is one packet of an input, ready to be decoded: a frame, or the body of an
// EverQuest II packet whose framing has been taken off.
type Packet struct {
	Data []byte
	// Structs names the structs that it may be. With none, it can be shown raw or guessed.
	Structs   []string
	Client    types.Version
	Direction types.Direction
	State     State
	Origin
	// IsAlone is set if Data is all of an input that is no log.
	IsAlone bool
	// Opcode is the name or number that chose the structs, if one did.
	Opcode string
	// Header is that of a frame of the protocol, and zero for any other packet.
	Header Header
	// OuterOpcode is the number in the EverQuest II framing, if HasOuterOpcode.
	OuterOpcode    uint16
	HasOuterOpcode bool
	// Enveloped is set if the framing had a command envelope, which held InnerOpcode.
	Enveloped   bool
	InnerOpcode uint16
	// Stripped is how many bytes of framing stood before Data.
	Stripped int
	// Note, unless empty, says why there is no struct.
	Note string
	// Err is a fault in the input or its framing. Data then holds what there is.
	Err error

	// Wire is set for an EverQuest II packet that is more than one plain body. If it is sound and
	// has a struct of its own, as a sheet has, Data is that struct's unpacked body. Parts holds all
	// its other structs.
	Wire  *wire.Received
	Parts []Packet
	// Part is set if Data is the body of a part. It gives the flags and exclusions, in place of the options.
	Part *wire.Part
}

// Header holds what picks the struct of a frame.
type Header struct {
	Opcode    uint32
	HasOpcode bool
	// HasSubcommand is set if a subcommand tells the structs of the opcode apart.
	HasSubcommand bool
}

// Origin says where in its input a packet stands. It is zero for plain hex and raw bytes.
type Origin struct {
	Line  int    // in a log, or in a dump of several packets
	Title string // what the log calls it, which may be wrong
	// Protocol names the built-in protocol that the form of the log points to, if any.
	Protocol string

	// In a capture, Number is Wireshark's number for the network packet that completed this
	// one, and Connection is the number of the TCP connection. Both count from 1.
	Number, Connection int
}

// InLog reports whether the packet is from a log, a capture or a dump of several packets.
func (o Origin) InLog() bool { return o.Line > 0 || o.Number > 0 }

// Place returns words such as "line 12", or "" if the packet is not from a log.
func (o Origin) Place() string {
	switch {
	case o.Number > 0:
		return "packet " + strconv.Itoa(o.Number)
	case o.Line > 0:
		return "line " + strconv.Itoa(o.Line)
	}
	return ""
}
