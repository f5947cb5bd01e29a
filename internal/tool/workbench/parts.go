package workbench

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file follows an EverQuest II connection along a log, and takes apart the packets that
// are more than one plain body.

// follower holds the states of the connection that a log is in.
type follower struct {
	*wire.Receiver
	client types.Version
	// midway is set if the log lacks the start of the connection.
	midway bool
}

// WireConfig returns the definitions, the opcodes and the rules for states, as package wire takes them.
func (b *Bench) WireConfig() wire.Config {
	return wire.Config{Builder: b.Builder, Opcodes: b.Opcodes, KeepGhosts: b.KeepStates, KeepRows: b.KeepStates}
}

// newFollower returns nil if the opcode table lacks the client.
func (s *source) newFollower(client types.Version, midway bool) *follower {
	receiver, err := s.WireConfig().NewReceiver(client)
	if err != nil {
		return nil
	}
	if midway {
		receiver.Miss()
	}
	return &follower{receiver, client, midway}
}

// followerOf returns the states of the present connection, or nil.
func (s *source) followerOf(client types.Version) *follower {
	if s.follower == nil || s.follower.client != client {
		s.follower = s.newFollower(client, !s.FromStart || s.follower != nil)
	}
	return s.follower
}

// takeApart gives a packet to the receiver, and returns it with its parts if it has any.
func (s *source) takeApart(p Packet, r unframed) Packet {
	if r.trust >= likeliest && p.Direction != types.ToClient && IsLoginRequest(r.message.Names...) {
		s.follower = s.newFollower(p.Client, false)
	}
	f := s.followerOf(p.Client)
	if f == nil || s.Struct != "" && !s.isOwnOpcode(p, r.message) {
		return p
	}
	got, err := f.Receive(p.Direction, r.Opcode, r.Payload)
	switch {
	case got.Kind == wire.Plain, p.Err != nil:
		return p
	case errors.Is(err, builder.ErrUnknownStruct), errors.Is(err, builder.ErrNoDefinition):
		return p // These definitions are not the emulator's, or not all of them.
	case isOnePlainBody(got, err):
		p.Structs, p.Note = []string{got.Parts[0].Struct}, ""
		if len(got.Parts[0].Excluded) > 0 {
			p.Part = &got.Parts[0]
		}
		return p
	case f.midway && errors.Is(err, wire.ErrNoState) && got.Kind != wire.GhostUpdate:
		err = fmt.Errorf("%w: no login request comes before it; if the input starts with its connection, give --from-start", err)
	case err != nil && p.Client == types.Latest:
		err = fmt.Errorf("%w; no login request tells the client version, so the newest was assumed: give --client", err)
	}
	return withParts(p, &got, err)
}

// isOwnOpcode reports whether a packet of a log has the opcode of Options.Struct. Any other is read as a plain body of that struct.
func (s *source) isOwnOpcode(p Packet, m eq2.Message) bool {
	v, err := s.Builder.Variant(s.Struct, p.Client)
	return err == nil && p.InLog() && m.Matches(v.OpcodeName, v.OpcodeType)
}

// isOnePlainBody reports whether a packet turned out to be one struct as it stands, whose own decode shows any fault.
func isOnePlainBody(got wire.Received, err error) bool {
	switch {
	case got.Kind != wire.Examine && got.Kind != wire.ItemHost && got.Kind != wire.GhostDestroy:
		return false
	case len(got.Parts) != 1 || !bytes.Equal(got.Parts[0].Body, got.Body):
		return false
	}
	return err == nil || errors.As(err, new(*packet.DecodeError)) && !errors.Is(err, wire.ErrUnknownItem)
}

// withParts returns p with the parts that the receiver found.
func withParts(p Packet, got *wire.Received, err error) Packet {
	p.Structs, p.Note = nil, ""
	var parts []Packet
	for i := range got.Parts {
		if part := &got.Parts[i]; part.Struct != "" {
			q := p
			q.Data, q.Structs, q.Stripped, q.Part = part.Body, []string{part.Struct}, 0, part
			parts = append(parts, q)
		}
	}
	hasOwnStruct := got.Kind != wire.GhostCreate && got.Kind != wire.GhostUpdate && got.Kind != wire.CharacterList
	if hasOwnStruct && err == nil && len(parts) > 0 {
		p, parts = parts[0], parts[1:]
	}
	p.Wire, p.Parts, p.Err = got, parts, err
	return p
}

// miss tells the receiver of a packet that the log holds too little of. Its title names the states
// that are lost, unless the table does not know that title.
func (s *source) miss(d dump.Packet) {
	f := s.followerOf(s.client)
	if f == nil {
		return
	}
	name := d.Title[strings.LastIndex(d.Title, ":")+1:]
	if _, err := s.Opcodes.Opcode(name, s.client); err != nil || eq2.HasEnvelope(name, "any") {
		f.Miss()
	} else {
		f.Miss(name)
	}
}

// isSound reports whether the framing inside a payload holds together, whatever its states are.
func (s *source) isSound(p Packet, reading dump.Reading) bool {
	f := s.newFollower(p.Client, true)
	if f == nil {
		return false
	}
	_, err := f.Receive(p.Direction, reading.Opcode, reading.Payload)
	return err == nil || errors.Is(err, wire.ErrNoState)
}

// AllParts returns the reports of all the parts of a packet in wire order, with that of its own
// struct first. It returns none for a plain body.
func (r *Report) AllParts() []*Report {
	if r.Packet.Wire == nil || r.Values == nil {
		return r.Parts
	}
	own := *r
	own.Parts, own.Packet.Wire, own.Packet.Parts = nil, nil, nil
	return append([]*Report{&own}, r.Parts...)
}

// BareData returns the unpacked data of a packet that no struct describes, or nil.
func (p Packet) BareData() []byte {
	if p.Wire != nil && len(p.Wire.Parts) == 1 && p.Wire.Parts[0].Struct == "" {
		return p.Wire.Parts[0].Body
	}
	return nil
}

// Fact is a number that a packet or a part has outside its fields.
type Fact struct {
	Key   string
	Value uint32
}

// Facts returns the numbers that stand around the parts of a packet.
func (p Packet) Facts() []Fact {
	switch got := p.Wire; {
	case got == nil || p.Err != nil:
	case got.Kind == wire.GhostCreate:
		return []Fact{{"spawn_index", uint32(got.SpawnIndex)}}
	case got.Kind == wire.GhostUpdate:
		return []Fact{{"time", got.Time}}
	case got.Kind == wire.Movement:
		return []Fact{{"spawn_index", uint32(got.SpawnIndex)}, {"time", got.Time}, {"checksum", got.Checksum}}
	case got.Kind == wire.CharacterList:
		a := got.Account
		return []Fact{{"account_id", a.ID}, {"max_characters", a.MaxCharacters}, {"adventure_bonus", uint32(a.AdventureBonus)}}
	}
	return nil
}

// PartFacts returns the numbers that belong to one part of a packet.
func (p Packet) PartFacts(part *wire.Part) (facts []Fact) {
	if p.Wire.Kind == wire.GhostUpdate {
		facts = append(facts, Fact{"spawn_index", uint32(part.SpawnIndex)})
	}
	if part.Player {
		facts = append(facts, Fact{"time", part.Time})
	}
	if part.Count > 0 {
		facts = append(facts, Fact{"count", uint32(part.Count)})
	}
	if part.ID > 0 {
		facts = append(facts, Fact{"item_id", part.ID})
	}
	return facts
}

// Caption puts in a few words where a part stands in a packet, or with nil what stands around them all.
func (p Packet) Caption(part *wire.Part) string {
	var words []string
	facts := p.Facts()
	switch {
	case p.Wire == nil:
		return ""
	case part != nil:
		facts = p.PartFacts(part)
		if part.Field != "" {
			words = append(words, "in "+part.Field)
		}
	case p.Part != nil:
		words = append(words, "from "+Count(len(p.Wire.Body), "byte")+" on the wire")
	}
	for _, f := range facts {
		words = append(words, fmt.Sprint(f.Key, " ", f.Value))
	}
	return strings.Join(words, ", ")
}
