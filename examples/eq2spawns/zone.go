package main

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

type spawn struct {
	name        string
	level       uint8
	x, z, speed float32
}

// ghost is a spawn as one client sees it.
type ghost struct {
	*spawn
	index                      uint16
	position, visibility, info *packet.PacketStruct
}

// fill copies the spawn into its structs. A field that only other versions have is skipped.
func (g *ghost) fill() {
	_ = g.position.SetDataByName("pos_x", g.x)
	_ = g.position.SetDataByName("pos_z", g.z)
	_ = g.position.SetDataByName("pos_x_velocity", wire.TransformFromFloat(g.speed, 5))
	_ = g.info.SetDataByName("level", g.level)
}

// view holds the ghosts of one client.
type view struct {
	*connection
	ghosts  []ghost
	changes []wire.Change
}

func (v *view) add(index uint16, s *spawn) error {
	structs, err := v.structs("WS_SpawnStruct_Header", wire.PositionStruct, wire.VisibilityStruct, wire.InfoStruct, "WS_SpawnStruct_Footer")
	if err != nil {
		return err
	}
	header, footer := structs[0], structs[4]
	g := ghost{spawn: s, index: index, position: structs[1], visibility: structs[2], info: structs[3]}
	v.ghosts = append(v.ghosts, g)
	g.fill()

	_ = header.SetDataByName("index", index)
	_ = footer.SetDataByName("name", s.name)
	return v.send(v.sender.AppendCreateGhost(v.buf, wire.Ghost{
		Header: header, Position: g.position, Visibility: g.visibility, Info: g.info, Footer: footer,
	}))
}

// tick sends what has changed, and allocates nothing.
func (v *view) tick(now uint32) error {
	v.changes = v.changes[:0]
	for _, g := range v.ghosts {
		g.fill()
		v.changes = append(v.changes, wire.Change{SpawnIndex: g.index, Position: g.position, Info: g.info})
	}
	opcode, payload, err := v.sender.AppendUpdateGhosts(v.buf, now, v.changes)
	if err == nil && v.sender.Records() == 0 {
		return nil
	}
	return v.send(opcode, payload, err)
}

func (v *view) remove(index uint16) error {
	v.ghosts = slices.DeleteFunc(v.ghosts, func(g ghost) bool { return g.index == index })
	destroy, err := v.config.Builder.GetStruct("WS_DestroyGhostCmd", v.version)
	if err != nil {
		return err
	}
	_ = destroy.SetDataByName("spawn_index", index)
	return v.send(v.sender.AppendPacket(v.buf, destroy))
}
