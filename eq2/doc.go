// Package eq2 holds what EverQuest II puts around the body of a packet.
//
//   - [OpcodeTable] has the opcode numbers of each client version. It turns a packet into an
//     opcode and a payload, and takes a received payload apart.
//   - [Serialize] and [Wrap] add the command envelope when the number is already known.
//   - [Pack] and [Unpack] remove and restore runs of zeros.
//   - [XOREncode] and [XORDecode] work on the difference from the last packet, and
//     [Delta] keeps that state for one client.
//   - [SerializeCountPacket] and [PackCount] pack the rows of a list.
//
// Package [git.sharkk.net/eq2go/packetstruct/eq2/wire] puts these together into the game's own
// packets, such as ghosts, sheets and items, and keeps their states for each connection.
//
// A call whose name starts with Append adds its result to dst, and allocates only when dst is too
// small. It may use the spare capacity of dst as working space, so unless its comment says
// otherwise the input must lie elsewhere. On error it returns dst at its old length, and leaves
// any XOR state as it was.
//
// Input that ends too early gives an error that matches [io.ErrUnexpectedEOF].
//
// Client versions are compared as they are given; they do not wrap at 65,536.
package eq2

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

var (
	// ErrCorrupt matches the error for packed data or an envelope that contradicts itself or its stated size.
	ErrCorrupt = errors.New("corrupt data")
	// ErrLimit matches the error for packed data that would expand past the limit.
	// It is the ErrLimit of every package of the module.
	ErrLimit = buffer.ErrLimit
	// ErrNoOpcode matches the error for a name or number that a client does not have in an [OpcodeTable].
	ErrNoOpcode = errors.New("no opcode")
	// ErrUnsupportedClient matches the error for a client that is in no version range of an [OpcodeTable].
	// Such an error also matches [ErrNoOpcode].
	ErrUnsupportedClient = fmt.Errorf("%w: unsupported client", ErrNoOpcode)
)
