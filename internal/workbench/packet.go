package workbench

import (
	"git.sharkk.net/eq2go/packetstruct/internal/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Packet is one packet of an input, ready to be decoded: a frame, or the body of an
// EverQuest II packet whose framing has been taken off.
type Packet struct {
	Data []byte
	// Structs names the structs that it may be. With none, it can only be shown raw.
	Structs   []string
	Client    types.Version
	Direction types.Direction
	Origin
	// Opcode is the name or number that chose the structs, if one did.
	Opcode string
	// Note, unless empty, says why there is no struct.
	Note string
	// Err is a fault in the input or its framing. Data then holds what there is.
	Err error
}

// Origin says where in its input a packet stands. It is zero for plain hex and raw bytes.
type Origin struct {
	Line  int    // in a log, or in a dump of several packets
	Title string // what the log calls it, which may be wrong

	// In a capture: the number that Wireshark gives the packet that completed this
	// one, and that of the TCP connection, both from 1.
	Number, Connection int
}

func hasOpcode(s *schema.Struct) bool { return s.Framing.HasOpcode() }
