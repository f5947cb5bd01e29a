package wire

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Sender makes the payloads of one connection, and keeps their XOR states. It is not safe for
// concurrent use.
//
// Each call appends a payload to dst, with its envelope if it is a command, and also returns the
// outer opcode. A call that fails returns dst at its old length, and leaves every state as it was.
//
// A packet is a *packet.PacketStruct or a bind.Packet for the sender's client. Once its buffers
// have grown, a sender allocates nothing. Turning a bind.Packet into an [eq2.Packet] does allocate,
// so do that once and keep the result.
type Sender struct {
	connection
	body, out, scratch []byte

	order    []int // of the changes of an update, by spawn index
	sections [len(ghostStructs)]section
	pending  []pendingRecord
	records  int
	walker   hostWalker
}

// NewSender returns the sender of a new connection. The error matches [eq2.ErrUnsupportedClient]
// if the opcode table lacks the client.
func (c Config) NewSender(client types.Version) (*Sender, error) {
	conn, err := c.connect(client)
	if err != nil {
		return nil, err
	}
	return &Sender{connection: conn}, nil
}

// AppendPacket sends any packet that has a struct for the whole, in the form that its opcode calls for:
//
//   - A sheet or a count packet is XORed with the last one, and packed.
//   - An examine is doubled, and gets its odd length, as its packetsubtype says.
//   - WS_DestroyGhostCmd ends the states of its ghost.
//   - Loot, mail and quest rewards get the items embedded, in wire order. Their own item fields must
//     be empty. A mail takes no item if its end_tag3 is 0xFF, and loot takes none up to client 373.
//   - Any other struct is sent as by [eq2.OpcodeTable.Serialize].
func (s *Sender) AppendPacket(dst []byte, p eq2.Packet, items ...Item) (opcode uint16, payload []byte, err error) {
	s.body, err = s.appendBody(s.body[:0], p, "")
	if err != nil {
		return 0, dst, err
	}
	to, err := s.address(p.GetOpcodeName(), p.GetOpcodeType())
	if err == nil {
		payload, err = s.appendByRule(dst, to, p, items)
	}
	if err != nil {
		return 0, dst, about(p.Name(), err)
	}
	return to.opcode, payload, nil
}

// appendByRule appends the payload for p, whose body is s.body.
func (s *Sender) appendByRule(dst []byte, to address, p eq2.Packet, items []Item) ([]byte, error) {
	r := findRule(p.GetOpcodeName(), p.GetOpcodeType(), s.client)
	if r.kind != ItemHost && len(items) > 0 {
		return nil, errors.New("no rule says how this packet embeds items")
	}
	switch r.kind {
	case GhostDestroy:
		return s.appendDestroy(dst, to)
	case Sheet:
		return s.appendSheet(dst, r)
	case CountPacket:
		return s.appendCountPacket(dst, r)
	case Examine:
		return s.appendExamine(dst, to, p)
	case ItemHost:
		return s.appendHost(dst, to, r, p, items)
	default:
		return s.wrap(dst, to, s.body), nil
	}
}

// about puts the name of a struct or an opcode in front of err.
func about(name string, err error) error { return fmt.Errorf("%s: %w", textfile.Escape(name), err) }

func isNil(p eq2.Packet) bool {
	ps, isInstance := p.(*packet.PacketStruct)
	return p == nil || isInstance && ps == nil
}

// appendBody appends the body of p, which must be of the named struct unless name is empty.
func (s *Sender) appendBody(dst []byte, p eq2.Packet, name string) ([]byte, error) {
	switch {
	case s.config.Builder == nil:
		return dst, errors.New("wire: the sender does not come from Config.NewSender")
	case isNil(p) && name != "":
		return dst, fmt.Errorf("the %s is nil", name)
	case isNil(p):
		return dst, errors.New("the packet is nil")
	case name != "" && p.Name() != name:
		return dst, about(p.Name(), fmt.Errorf("it stands where a %s belongs", name))
	case p.ClientVersion() != s.client && !s.sharesLayout(p):
		return dst, about(p.Name(), fmt.Errorf("it was made for client %v, whose layout client %v does not have", p.ClientVersion(), s.client))
	}
	return p.AppendTo(dst)
}

// sharesLayout reports whether a packet of another client suits this one too. A struct that was
// built in code is unknown to the builder, and suits all.
func (s *Sender) sharesLayout(p eq2.Packet) bool {
	theirs, _ := s.config.Builder.Variant(p.Name(), p.ClientVersion())
	ours, _ := s.config.Builder.Variant(p.Name(), s.client)
	return theirs == ours
}

// address holds the opcode numbers of a packet.
type address struct {
	opcode, inner uint16
	command       bool
}

func (s *Sender) address(opcodeName, opcodeType string) (to address, err error) {
	if opcodeName == "" {
		return to, fmt.Errorf("%w: the struct has no OpcodeName", eq2.ErrNoOpcode)
	}
	to.command = eq2.HasEnvelope(opcodeName, opcodeType)
	to.opcode, err = s.config.Opcodes.Opcode(opcodeName, s.client)
	if err == nil && to.command {
		to.inner, err = s.config.Opcodes.Opcode(opcodeType, s.client)
	}
	return to, err
}

// wrap appends a body, in an envelope with its true length if it is a command.
func (s *Sender) wrap(dst []byte, to address, body []byte) []byte {
	if to.command {
		return eq2.AppendWrap(dst, body, "", to.inner, s.client)
	}
	return append(dst, body...)
}
