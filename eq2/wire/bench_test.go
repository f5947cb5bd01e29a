package wire_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// zone is the spawns of a zone, and a sender for each client in it.
type zone struct {
	senders []*wire.Sender
	spawns  []wire.Change
	moving  []*packet.PacketStruct
	x       packet.Handle
	time    uint32
	buf     []byte
}

func newZone(tb testing.TB, config wire.Config, xField string, spawns, clients int) *zone {
	tb.Helper()
	l, z := newLink(tb, config, 60114), new(zone)
	for range clients {
		sender, _ := ends(tb, config, l.client)
		z.senders = append(z.senders, sender)
	}
	footer := l.fill("WS_SpawnStruct_Footer", `{}`)
	for i := range spawns {
		position := l.fill(wire.PositionStruct, `{}`)
		c := wire.Change{SpawnIndex: uint16(i + 1), Position: position, Visibility: l.fill(wire.VisibilityStruct, `{}`), Info: l.fill(wire.InfoStruct, `{}`)}
		ghost := wire.Ghost{Header: l.fill("WS_SpawnStruct_Header", `{"index":%d}`, i+1), Position: position, Visibility: c.Visibility, Info: c.Info, Footer: footer}
		for _, sender := range z.senders {
			require.NoError(tb, result(sender.AppendCreateGhost(nil, ghost)).err)
		}
		z.spawns = append(z.spawns, c)
		if i%10 == 0 {
			z.moving = append(z.moving, position)
		}
	}
	var err error
	z.x, err = z.moving[0].Handle(xField)
	require.NoError(tb, err)
	z.tick(tb) // The buffers grow.
	return z
}

// onlyMoving makes the zone give its senders just the positions of the spawns that move, as a
// server does that notes its changes. Otherwise they get all three structs of every spawn.
func (z *zone) onlyMoving() {
	z.spawns = z.spawns[:0]
	for i, position := range z.moving {
		z.spawns = append(z.spawns, wire.Change{SpawnIndex: uint16(10*i + 1), Position: position})
	}
}

// tick moves a tenth of the spawns, and sends that to every client.
func (z *zone) tick(tb testing.TB) {
	tb.Helper()
	z.time++
	for _, position := range z.moving {
		_ = position.SetUint(z.x, uint64(z.time%256))
	}
	for _, sender := range z.senders {
		var err error
		_, z.buf, err = sender.AppendUpdateGhosts(z.buf[:0], z.time, z.spawns)
		if err != nil || sender.Records() != len(z.moving) {
			tb.Fatal(sender.Records(), err)
		}
	}
}

func TestATickDoesNotAllocate(t *testing.T) {
	z := newZone(t, smallConfig(t), "x", 200, 5)
	assert.Zero(t, testing.AllocsPerRun(10, func() { z.tick(t) }))
}

// BenchmarkZoneTick sends one tick of a zone to 50 clients, with the emulator's definitions.
func BenchmarkZoneTick(b *testing.B) {
	for _, given := range []string{"moving", "all"} {
		for _, spawns := range []int{200, 2000} {
			b.Run(fmt.Sprintf("%s/%d", given, spawns), func(b *testing.B) {
				z := newZone(b, realConfig(b, "world"), "pos_x", spawns, 50)
				if given == "moving" {
					z.onlyMoving()
				}
				b.ReportAllocs()
				for b.Loop() {
					z.tick(b)
				}
			})
		}
	}
}
