package main

import (
	"errors"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// sender is what the server keeps for one client. Once it has seen a spawn, an update
// takes no lookup of a field and no allocation.
type sender struct {
	world
	client types.Version
	deltas map[uint16]*eq2.Delta // by spawn

	state                 *packet.PacketStruct
	x, y, heading, health packet.Handle
	update                *packet.PacketStruct
	index, delta          packet.Handle

	body, packed, payload []byte
}

func newSender(w world, client types.Version) (s *sender, err error) {
	s = &sender{world: w, client: client, deltas: map[uint16]*eq2.Delta{}}
	s.state, err = w.sb.GetStruct("SpawnState", client)
	if err != nil {
		return nil, err
	}
	s.update, err = w.opcodes.GetStruct(w.sb, "WS_SpawnUpdate", client)
	if err != nil {
		return nil, err
	}
	resolve := func(p *packet.PacketStruct, name string) packet.Handle {
		h, failure := p.Handle(name)
		err = errors.Join(err, failure)
		return h
	}
	s.x, s.y, s.health = resolve(s.state, "x"), resolve(s.state, "y"), resolve(s.state, "health")
	s.heading = resolve(s.state, "heading") // For the older client, this handle does nothing.
	s.index, s.delta = resolve(s.update, "spawn"), resolve(s.update, "delta")
	return s, err
}

// deltaOf returns the XOR state of a spawn.
func deltaOf(deltas map[uint16]*eq2.Delta, index uint16) *eq2.Delta {
	if deltas[index] == nil {
		deltas[index] = new(eq2.Delta)
	}
	return deltas[index]
}

// spawnUpdate returns a payload that is valid until the next call. It must be sent,
// or the XOR states of the two ends will differ.
func (s *sender) spawnUpdate(now spawn) (opcode uint16, payload []byte, err error) {
	// The first error of a setter comes back from AppendTo.
	s.state.Reset()
	_ = s.state.SetFloat32(s.x, now.x)
	_ = s.state.SetFloat32(s.y, now.y)
	_ = s.state.SetInt(s.heading, int64(now.heading))
	_ = s.state.SetUint(s.health, uint64(now.health))
	s.body, err = s.state.AppendTo(s.body[:0])
	if err != nil {
		return 0, nil, err
	}
	s.packed = deltaOf(s.deltas, now.index).AppendPack(s.packed[:0], s.body, s.client)

	_ = s.update.SetUint(s.index, uint64(now.index))
	_ = s.update.SetBytes(s.delta, s.packed)
	opcode, s.payload, err = s.opcodes.AppendPacket(s.payload[:0], s.update)
	return opcode, s.payload, err
}

// windowSize is how many bytes of an examine packet's body come before the item.
const windowSize = 2

// loot fills an item field, which holds bytes that the game cuts from another packet.
// The number of bytes to cut differs from packet to packet, and is in no definition.
func (s *sender) loot(coins, id uint32, name string) (opcode uint16, payload []byte, err error) {
	loot, err := s.opcodes.GetStruct(s.sb, "WS_Loot", s.client)
	if err != nil {
		return 0, nil, err
	}
	examine, err := s.sb.GetStruct("WS_ExamineItem", s.client)
	if err != nil {
		return 0, nil, err
	}
	_ = examine.SetDataByName("item.id", id)
	_ = examine.SetDataByName("item.name", name)
	body, err := examine.Serialize() // This gives the body without an envelope.
	if err != nil {
		return 0, nil, err
	}
	_ = loot.SetDataByName("coins", coins)
	_ = loot.SetItemByName("item", body[windowSize:])
	return s.opcodes.Serialize(loot)
}
