// Package wire sends and receives the EverQuest II packets that are more than one plain body:
// ghosts, sheets, count packets, examines, embedded items, the character list and movement.
// It follows the emulator eq2emu, and finds structs and fields by the names that they have there.
//
// A server fills in one [Config]. For each connection it learns the client's version with
// [Config.ProbeVersion], and then makes a [Sender] and a [Receiver]. They hold the XOR states of
// that connection and do no I/O. Every payload that a sender gives must reach the other end, in
// order, because one that is missed spoils all later ones of its state.
package wire

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// DefaultMaxState is the limit on states of a [Config] that sets none. It is room for more
// than 10,000 ghosts.
const DefaultMaxState = 16 << 20

// Config holds what all connections of a server share.
type Config struct {
	Builder *builder.StructBuilder
	Opcodes *eq2.OpcodeTable

	// MaxState is the most bytes that one sender or receiver keeps in XOR states. Zero stands
	// for [DefaultMaxState]. A packet that needs more is an error that matches [eq2.ErrLimit].
	MaxState int

	// The rest selects the rules of EQ2Emulator-Rewrite, where they differ from those of eq2emu.
	// Both ends of a connection must agree on them.

	// KeepGhosts lets the state of a ghost outlive it, so that a create at a used spawn index is
	// a delta against that state.
	KeepGhosts bool
	// KeepRows makes a shorter count packet keep the rest of its state. Otherwise the state is cut.
	KeepRows bool
	// GhostDefaults, unless nil, is what a create at a new spawn index is a delta against: the
	// bodies of the position, visibility and info structs, joined in that order.
	GhostDefaults []byte
}

// ErrNoState matches the error for a delta that has nothing to apply to: its spawn is unknown,
// or an earlier packet of its state failed or was missed.
var ErrNoState = errors.New("no state for this delta")

// Error says where in a received packet a fault lies.
type Error struct {
	Packet string // the name of the opcode; for a command, of the inner one
	Part   string // a struct, or a piece of framing such as "position section"
	Offset int    // of the part, from the start of the body that the envelope held
	Err    error
}

func (e *Error) Error() string {
	return textfile.Escape(fmt.Sprintf("%s: %s at byte %d: %v", e.Packet, e.Part, e.Offset, e.Err))
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// connection is what a sender and a receiver have in common.
type connection struct {
	config Config
	client types.Version
	states states
}

var errNoBuilder = errors.New("wire: the Config has no Builder")

func (c Config) connect(client types.Version) (connection, error) {
	switch {
	case c.Builder == nil:
		return connection{}, errNoBuilder
	case c.MaxState < 0:
		return connection{}, fmt.Errorf("wire: MaxState is %d, which is negative", c.MaxState)
	case !c.Opcodes.Supports(client):
		return connection{}, fmt.Errorf("%w: version %v is in no range of the table", eq2.ErrUnsupportedClient, client)
	case c.MaxState == 0:
		c.MaxState = DefaultMaxState
	}
	return connection{config: c, client: client, states: states{byKey: map[stateKey]*state{}, limit: c.MaxState}}, nil
}

// instance returns a fresh packet that hides no fault, whatever the mode of the builder.
func (c Config) instance(name string, client types.Version) (*packet.PacketStruct, error) {
	ps, err := c.Builder.GetStruct(name, client)
	if err != nil {
		return nil, err
	}
	ps.SetMode(packet.Standard)
	return ps, nil
}
