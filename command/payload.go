package command

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// partKeys are those of an EverQuest II packet with parts, and of each part.
type partKeys struct {
	Kind  string        `json:"kind"`
	Parts []decodedLine `json:"parts"`

	SpawnIndex     uint16   `json:"spawn_index"`
	Time           *uint32  `json:"time"`
	Checksum       uint32   `json:"checksum"`
	Data           hexBytes `json:"data"`
	AccountID      uint32   `json:"account_id"`
	MaxCharacters  uint32   `json:"max_characters"`
	AdventureBonus uint8    `json:"adventure_bonus"`
	Ending         hexBytes `json:"ending"`

	Flags     []string `json:"flags"`
	Unchanged bool     `json:"unchanged"`
	Count     uint8    `json:"count"`
	ItemID    uint32   `json:"item_id"`
}

func (k partKeys) time() uint32 { return *cmp.Or(k.Time, new(uint32)) }

// hexBytes is bytes that JSON holds as a string of hex.
type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}

// checkClient fails if an opcode table has no numbers for a client.
func checkClient(table *eq2.OpcodeTable, client types.Version) error {
	switch {
	case table.Supports(client):
		return nil
	case client == types.Latest:
		return fmt.Errorf("%w, and the opcodes depend on it", workbench.ErrNeedClient)
	}
	return fmt.Errorf("%w: version %v is in no range of the table", eq2.ErrUnsupportedClient, client)
}

// payloads writes lines as EverQuest II payloads. It keeps the states of their connection.
type payloads struct {
	*session
	sender *wire.Sender
	client types.Version
}

// withLeftOver is a packet with bytes after its last field.
type withLeftOver struct {
	*packet.PacketStruct
	rest []byte
}

func (p withLeftOver) AppendTo(dst []byte) ([]byte, error) {
	out, err := p.PacketStruct.AppendTo(dst)
	if err != nil {
		return dst, err
	}
	return append(out, p.rest...), nil
}

func (p *payloads) encodeLine(line decodedLine) ([]byte, error) {
	if err := line.check(); err != nil {
		return nil, err
	}
	if err := p.connect(line); err != nil {
		return nil, fmt.Errorf("line %d: %w", line.line, err)
	}
	if line.Parts == nil && p.hasNoStruct(line) {
		body, err := line.leftOver()
		if err == nil && line.InnerOpcode != nil {
			body = eq2.Wrap(body, "", *line.InnerOpcode, p.client)
		}
		return body, err
	}
	parts := line.Parts
	if parts == nil {
		parts = []decodedLine{line}
		parts[0].Struct = cmp.Or(p.Struct, line.Struct)
	} else if line.Struct != "" && len(parts) > 0 && !sameJSON(line.Fields, parts[0].Fields) {
		p.say("%s:%d: warning: its own fields differ from those of its first part, which are the ones written", p.in.name, line.line)
	}
	packets, err := p.fillAll(parts)
	if err != nil {
		return nil, err
	}
	payload, err := p.send(line, parts, packets)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", line.line, err)
	}
	return payload, nil
}

// connect starts a new connection at a login request, and for another client.
func (p *payloads) connect(line decodedLine) (err error) {
	client := p.Client
	if client == types.Latest {
		client = cmp.Or(line.Client, types.Latest)
	}
	if p.sender != nil && client == p.client && !workbench.IsLoginRequest(append(strings.Split(line.Opcode, "/"), line.Struct)...) {
		return nil
	}
	if err := checkClient(p.Opcodes, client); err != nil {
		return err
	}
	p.client = client
	p.sender, err = p.WireConfig().NewSender(client)
	return err
}

func sameJSON(a, b json.RawMessage) bool {
	var compactA, compactB bytes.Buffer
	return json.Compact(&compactA, a) != nil || json.Compact(&compactB, b) != nil || bytes.Equal(compactA.Bytes(), compactB.Bytes())
}

func (p *payloads) fillAll(parts []decodedLine) (packets []eq2.Packet, err error) {
	for _, part := range parts {
		if part.Struct == "" || part.Fields == nil {
			return nil, fmt.Errorf("line %d: a part needs a \"struct\" and its \"fields\"", part.line)
		}
		ps, err := p.fill(part.Struct, p.client, part)
		if err != nil {
			return nil, err
		}
		rest, err := part.leftOver()
		if err != nil {
			return nil, err
		}
		packets = append(packets, withLeftOver{ps, rest})
	}
	return packets, nil
}

// send returns the payload of a line, given a packet for each of its parts.
func (p *payloads) send(line decodedLine, parts []decodedLine, packets []eq2.Packet) (payload []byte, err error) {
	switch line.Kind {
	case wire.GhostCreate.String():
		if len(packets) != 4 && len(packets) != 5 {
			return nil, errors.New("a create has a header, a position, a visibility, an info, and perhaps a footer")
		}
		packets = append(packets, nil)
		_, payload, err = p.sender.AppendCreateGhost(nil, wire.Ghost{Header: packets[0], Position: packets[1], Visibility: packets[2], Info: packets[3], Footer: packets[4]})
	case wire.GhostUpdate.String():
		_, payload, err = p.sender.AppendUpdateGhosts(nil, line.time(), changesOf(parts, packets))
	case wire.CharacterList.String():
		account := wire.Account{ID: line.AccountID, MaxCharacters: line.MaxCharacters, AdventureBonus: line.AdventureBonus, Ending: line.Ending}
		_, payload, err = p.sender.AppendCharacterList(nil, account, packets)
	case wire.Movement.String():
		return p.sendMovement(line, packets)
	default:
		return p.sendStruct(line, parts, packets)
	}
	return payload, err
}

func changesOf(parts []decodedLine, packets []eq2.Packet) []wire.Change {
	changes := make([]wire.Change, len(parts))
	for i, part := range parts {
		c := wire.Change{SpawnIndex: part.SpawnIndex, Player: part.Time != nil, Time: part.time(), Force: part.Unchanged}
		switch part.Struct {
		case wire.PositionStruct:
			c.Position = packets[i]
		case wire.VisibilityStruct:
			c.Visibility = packets[i]
		default: // The sender refuses any other struct.
			c.Info = packets[i]
		}
		changes[i] = c
	}
	return changes
}

func (p *payloads) sendMovement(line decodedLine, packets []eq2.Packet) (payload []byte, err error) {
	move := wire.Move{SpawnIndex: line.SpawnIndex, Time: line.time(), Checksum: line.Checksum, Data: line.Data}
	move.Prediction = strings.Contains(strings.ToLower(line.Opcode), "op_predictionupdatemsg")
	for _, part := range packets {
		move.Data, err = part.AppendTo(move.Data)
		if err != nil {
			return nil, err
		}
	}
	_, payload, err = p.sender.AppendMovement(nil, move)
	return payload, err
}

// sendStruct returns the payload of a packet that has a struct for the whole, and perhaps items.
func (p *payloads) sendStruct(line decodedLine, parts []decodedLine, packets []eq2.Packet) (payload []byte, err error) {
	switch {
	case len(packets) == 0:
		return nil, fmt.Errorf("a packet of the kind %q needs a part", line.Kind)
	case len(packets) == 1 && !eq2.HasEnvelope(packets[0].GetOpcodeName(), packets[0].GetOpcodeType()) &&
		(packets[0].GetOpcodeName() == "" || line.Direction == types.ToServer.String()):
		return packets[0].AppendTo(nil) // The payload is the body, and needs no number.
	}
	var items []wire.Item
	for i, part := range parts[1:] {
		items = append(items, wire.Item{Packet: packets[i+1], Count: part.Count, ID: part.ItemID})
	}
	_, payload, err = p.sender.AppendPacket(nil, packets[0], items...)
	return payload, err
}
