// Package frame cuts a stream into packets, and finds the struct of each by its
// direction, state, opcode, subcommand and client version. All that it knows of a protocol
// comes from the XML.
//
// A [Reader] and a [Writer] serve one connection. A [Registry] is shared by all of
// them, and also works on bytes that are already in memory.
//
// # Where a frame ends
//
// If the protocol's Header has a Length, that decides, and a frame of an unknown opcode is
// raw. Otherwise the protocol's length table decides. If it has no row for the opcode, the struct
// does: by the length in its header, by its fixed size, or else by where its last
// field ends. A frame is raw if its length is known but it has no struct, or none
// that agrees with the table for that client.
//
// # States and filters
//
// A connection starts in the first of the protocol's States, and the program says when it
// changes: see [Reader.SetState] and [Writer.SetState]. A cipher or compression is a
// [ReadFilter] and a [WriteFilter], which can be added between any two frames.
package frame

import (
	"errors"

	"git.sharkk.net/eq2go/packetstruct/packet"
)

// Why bytes are not a frame. Those that end early match [io.ErrUnexpectedEOF], and a
// body that does not parse gives a [*packet.DecodeError].
var (
	// ErrOpcode means that neither the length table nor a struct knows an opcode.
	ErrOpcode = errors.New("unknown opcode")
	// ErrLength means that a frame's length is out of bounds, or not what it must be.
	ErrLength = errors.New("bad frame length")
	// ErrAmbiguous means that each direction has a struct for a frame, and no direction was given.
	ErrAmbiguous = errors.New("ambiguous frame")
	// ErrState means that the protocol has no such state, or that a packet is not written in this one.
	ErrState = errors.New("wrong state")
	// ErrProtocol means that the definitions lack what a call needs: a protocol
	// with opcodes, a Huffman code, or a way to tell where a frame ends.
	ErrProtocol = errors.New("unfit protocol")
)

// What a [Reader] has done about bad input. An error matches at most one of the two,
// and also its cause.
var (
	// ErrViolation means that bytes were dropped, and that reading can go on.
	ErrViolation = errors.New("protocol violation")
	// ErrDisconnect means that the connection must end. Every later call repeats it.
	ErrDisconnect = errors.New("connection must end")
)

// Frame is the bytes of one packet, and what they were recognised as.
type Frame struct {
	// Name is that of the struct, and empty for a raw frame.
	Name string
	// Opcode is 0 if Opening is set.
	Opcode uint32
	// Opening marks the frame with no header that opens a connection.
	Opening bool
	// Subcommand is set with HasSubcommand, if any struct of the opcode has a Subcommand and the
	// frame is long enough to hold one. It may be one that no struct claims.
	Subcommand    uint64
	HasSubcommand bool
	// Bytes is the whole frame, with its header. It shares the memory of the input.
	Bytes []byte
	// Packet holds the fields. Only [Reader.Next] sets it, and not for a raw frame.
	Packet *packet.PacketStruct
}
