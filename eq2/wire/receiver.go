package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Receiver takes the payloads of one connection apart, and keeps their XOR states. It is not safe
// for concurrent use.
type Receiver struct{ connection }

// NewReceiver returns the receiver of a new connection. The error matches
// [eq2.ErrUnsupportedClient] if the opcode table lacks the client.
func (c Config) NewReceiver(client types.Version) (*Receiver, error) {
	conn, err := c.connect(client)
	if err != nil {
		return nil, err
	}
	return &Receiver{conn}, nil
}

// Received is a payload, taken apart.
type Received struct {
	eq2.Message
	Kind Kind
	// Parts holds the structs in wire order, with embedded items after their host. A plain packet
	// has one part, which names no struct: [eq2.Message.Structs] lists those that it may be.
	Parts []Part

	SpawnIndex uint16  // of a create, a destroy or a movement
	Time       uint32  // of an update or a movement, in milliseconds
	Checksum   uint32  // of a movement that is no prediction
	Account    Account // of a character list
}

// Part is one struct of a packet.
type Part struct {
	// Struct is empty for a plain packet, and for movement that no definition fits.
	Struct string
	// Body is the struct's own bytes, with no packing, XOR, cut or doubling. It may be a slice of
	// the payload, but never of a state. As with a plain packet, bytes may be left over after the
	// last field.
	Body []byte
	// Flags and Excluded are what Body must be read with. A host has its items' bytes removed and
	// their fields excluded. In a list where only some mails have an item, those have end tags of zero.
	Flags, Excluded []string

	// A record of an update has a SpawnIndex. Unchanged is set if its delta was all zeros. From
	// client 562, the position record of a player has Player set, and a Time of its own.
	SpawnIndex        uint16
	Unchanged, Player bool
	Time              uint32

	// An embedded item has the path of its Field, unless it follows the host's body. For Count and
	// ID, see [Item].
	Field string
	Count uint8
	ID    uint32
}

// Prepare gives an instance the flags and exclusions that the part must be read with.
func (p Part) Prepare(ps *packet.PacketStruct) error {
	for _, flag := range p.Flags {
		ps.AddFlag(flag)
	}
	for _, name := range p.Excluded {
		if err := ps.Exclude(name); err != nil {
			return err
		}
	}
	return nil
}

// Receive takes apart a payload that travels in a direction, which may be [types.Both] if it is not
// known. A server gives [types.ToServer], and so keeps no state for its client but that of movement.
//
// The error is one of [eq2.OpcodeTable.Split], or an [*Error]. The result then has the parts that
// were read, and last any part whose own fields are at fault. A delta that cannot be applied never
// gives a part. Every state that the packet may have changed is lost, so that later deltas against
// it give [ErrNoState] and no wrong values.
func (r *Receiver) Receive(direction types.Direction, opcode uint16, payload []byte) (Received, error) {
	m, err := r.config.Opcodes.Split(opcode, payload, r.client)
	in := &reader{connection: &r.connection, rule: ruleOf(m, direction), data: m.Body}
	in.Message, in.Kind = m, in.rule.kind
	switch {
	case err == nil:
		err = in.read()
	case errors.Is(err, eq2.ErrNoOpcode):
	case in.Kind == GhostCreate:
		in.loseCreated()
	case m.Enveloped:
		r.states.loseAll(in.rule.state, errAfterFailure)
	case types.ToClient.Matches(direction):
		r.states.loseAll(ghostState, errAfterFailure) // It may have been any command.
	}
	return in.Received, err
}

// Miss tells the receiver that it was not given some packets, so that the states of their opcodes
// are lost. Name a command by its inner opcode. With no name, all states are lost, as they are for
// a log that starts in the middle of a connection.
func (r *Receiver) Miss(opcodeNames ...string) {
	for i := range rules {
		named := slices.ContainsFunc(opcodeNames, func(name string) bool { return strings.EqualFold(name, rules[i].opcode) })
		if named || len(opcodeNames) == 0 {
			r.states.loseAll(rules[i].state, errAfterMiss)
		}
	}
}

// Load returns a new instance with the values of a part. After a [*packet.DecodeError], it has the
// fields before the fault.
func (r *Receiver) Load(part Part) (*packet.PacketStruct, error) {
	if r.config.Builder == nil {
		return nil, errors.New("wire: the receiver does not come from Config.NewReceiver")
	}
	return r.load(part)
}

func (c *connection) load(part Part) (*packet.PacketStruct, error) {
	ps, err := c.config.instance(part.Struct, c.client)
	if err != nil {
		return nil, err
	}
	if err := part.Prepare(ps); err != nil {
		return nil, err
	}
	return ps, ps.LoadPacketData(part.Body)
}

// reader is the state of taking one body apart.
type reader struct {
	*connection
	Received
	rule *rule
	data []byte
	at   int
}

func (r *reader) read() error {
	switch r.Kind {
	case GhostCreate:
		return r.create()
	case GhostUpdate:
		return r.update()
	case GhostDestroy:
		return r.destroy()
	case Sheet:
		return r.sheet()
	case CountPacket:
		return r.countPacket()
	case Examine:
		return r.examine()
	case ItemHost:
		return r.host()
	case CharacterList:
		return r.characterList()
	case Movement:
		return r.movement()
	default:
		r.Parts = []Part{{Body: r.data}}
		return nil
	}
}

// fault returns the error for a part that starts at an offset.
func (r *reader) fault(part string, at int, err error) error {
	return &Error{Packet: r.rule.opcode, Part: part, Offset: at, Err: err}
}

func (r *reader) rest() []byte { return r.data[r.at:] }

func (r *reader) take(part string, n int) ([]byte, error) {
	data, err := take(r.data, r.at, n)
	if err != nil {
		return nil, r.fault(part, r.at, err)
	}
	r.at += n
	return data, nil
}

func (r *reader) uint32(part string) (uint32, error) {
	data, err := r.take(part, 4)
	if err != nil {
		return 0, err
	}
	return binary.LittleEndian.Uint32(data), nil
}

func (r *reader) small(part string) (uint16, error) {
	n, size, err := small.Consume(r.rest())
	if err != nil {
		return 0, r.fault(part, r.at, err)
	}
	r.at += size
	return uint16(n), nil
}

// plainPart reads one struct that is sent as it is, and adds it to the parts. With toEnd, its body
// includes any bytes that are left over.
func (r *reader) plainPart(name string, toEnd bool) (*packet.PacketStruct, error) {
	part := Part{Struct: name, Body: r.rest()}
	ps, err := r.load(part)
	if err == nil && !toEnd {
		part.Body = part.Body[:ps.Consumed():ps.Consumed()]
	}
	if ps != nil {
		r.Parts = append(r.Parts, part)
	}
	if err != nil {
		return nil, r.fault(name, r.at, err)
	}
	r.at += len(part.Body)
	return ps, nil
}

// end fails if there are bytes after the last part.
func (r *reader) end() error {
	if n := len(r.rest()); n > 0 {
		return r.fault("end", r.at, fmt.Errorf("%w: %d bytes follow the last part", eq2.ErrCorrupt, n))
	}
	return nil
}
