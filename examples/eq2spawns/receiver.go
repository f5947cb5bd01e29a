package main

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// receiver is the client's end. It uses the simplest API: fields by name, on new instances.
type receiver struct {
	world
	client types.Version
	deltas map[uint16]*eq2.Delta // by spawn
}

// receive decodes a payload, and describes it in one line.
func (r *receiver) receive(opcode uint16, payload []byte) (string, error) {
	m, err := r.opcodes.Split(opcode, payload, r.client)
	if err != nil {
		return "", err
	}
	names := m.Structs(r.sb)
	if len(names) != 1 {
		return "", fmt.Errorf("opcode %d may be any of %q", opcode, names)
	}
	p, err := r.sb.GetStruct(names[0], r.client)
	if err != nil {
		return "", err
	}
	if names[0] == "WS_Loot" {
		return r.loot(p, m.Body)
	}
	return r.spawnUpdate(p, m.Body)
}

func (r *receiver) spawnUpdate(update *packet.PacketStruct, body []byte) (string, error) {
	state, err := r.sb.GetStruct("SpawnState", r.client)
	if err := errors.Join(err, update.LoadPacketData(body)); err != nil {
		return "", err
	}
	index, _ := update.GetUint16ByName("spawn")
	packed, _ := update.GetBytesByName("delta")
	body, err = deltaOf(r.deltas, index).AppendUnpack(nil, packed, state.GetTotalPacketSize(), r.client)
	if err != nil {
		return "", err
	}
	err = state.LoadPacketData(body)
	x, _ := state.GetFloat32ByName("x")
	y, _ := state.GetFloat32ByName("y")
	heading, _ := state.GetInt16ByName("heading")
	health, _ := state.GetUint32ByName("health")
	return fmt.Sprintf("spawn %d at %v, %v, heading %d, health %d", index, x, y, heading, health), err
}

// loot reads the fields before the item, and then decodes the remaining bytes as the item.
// The item field has no length on the wire, so it cannot be read directly.
func (r *receiver) loot(loot *packet.PacketStruct, body []byte) (string, error) {
	item, err := r.sb.GetStruct("Item", r.client)
	if err := errors.Join(err, loot.Exclude("item"), loot.LoadPacketData(body)); err != nil {
		return "", err
	}
	err = item.LoadPacketData(body[loot.Consumed():])
	coins, _ := loot.GetUint32ByName("coins")
	name, _ := item.GetStringByName("name")
	return fmt.Sprintf("loot of %d coins and a %s", coins, name), err
}
