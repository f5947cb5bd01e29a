package wire_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestUpdateLeavesUnchangedRecordsOut(t *testing.T) {
	l := newLink(t, smallConfig(t), 546)
	l.take(l.create(2, 5))
	l.take(l.create(300, 5))
	still := l.ghost(2, 5)
	changes := []wire.Change{l.moved(300, 6), {SpawnIndex: 2, Position: still.Position, Visibility: still.Visibility, Info: still.Info}}

	update := l.update(changes...)
	assert.Equal(t, unhex(t, "10000000 ff1200 07000000 00 06 ff2c01 8103 03 00"), update.payload)
	assert.Equal(t, 1, l.Records())
	assert.Equal(t, byte(6), l.take(update).Parts[0].Body[0])

	assert.Empty(t, l.take(l.update(changes...)).Parts)
	assert.Zero(t, l.Records())

	changes[0].Force = true
	assert.True(t, l.take(l.update(changes...)).Parts[0].Unchanged)
}

func TestPositionRecordOfAPlayer(t *testing.T) {
	for client, record := range map[types.Version]string{561: "02 8103 03", 1096: "02 09000000 8103 03", 1188: "02 01 09000000 8103 03"} {
		l := newLink(t, smallConfig(t), client)
		player := l.ghost(2, 5)
		player.Footer = l.fill("WS_SpawnStruct_Footer", `{"is_player":1}`)
		l.take(result(l.AppendCreateGhost(nil, player)))
		l.take(l.create(3, 5))
		change := l.moved(2, 6)
		change.Player, change.Time = true, 9
		update := l.update(change, l.moved(3, 7))
		assert.True(t, bytes.HasPrefix(update.payload[13:], unhex(t, record)), "client %v: % x", client, update.payload)
		parts := l.take(update).Parts
		assert.Equal(t, []bool{client > 561, false}, []bool{parts[0].Player, parts[1].Player})
		assert.Equal(t, []byte{6, 7}, []byte{parts[0].Body[0], parts[1].Body[0]})
	}
	l := newLink(t, smallConfig(t), 600)
	l.take(l.create(2, 5))
	l.refuse(l.update(l.moved(2, 6)), wire.ErrNoState, "is_player")
}

func TestAFailedCallChangesNoState(t *testing.T) {
	config := smallConfig(t)
	config.MaxState = 3 * (211 + 128)
	l := newLink(t, config, 1208)
	for index := 1; index <= 3; index++ {
		l.take(l.create(index, 5))
	}
	broken := l.fill(wire.VisibilityStruct, `{}`)
	_ = broken.SetDataByName("hidden", 999)
	short := l.fill(wire.InfoStruct, `{}`)
	require.NoError(t, short.Exclude("hp"))
	noFooter, wrongOrder := l.ghost(1, 99), l.ghost(1, 99)
	noFooter.Footer = nil
	wrongOrder.Info, wrongOrder.Position = wrongOrder.Position, wrongOrder.Info

	for text, s := range map[string]sent{
		"spawn 9: no state":                     l.update(l.moved(1, 99), l.moved(9, 1)),
		"it is given twice":                     l.update(l.moved(1, 99), l.moved(1, 98)),
		"hidden":                                l.update(l.moved(1, 99), wire.Change{SpawnIndex: 2, Visibility: broken}),
		"its size is not":                       l.update(l.moved(1, 99), wire.Change{SpawnIndex: 2, Info: short}),
		"the WS_SpawnStruct_Footer is nil":      result(l.AppendCreateGhost(nil, noFooter)),
		"where a Substruct_SpawnPositionStruct": result(l.AppendCreateGhost(nil, wrongOrder)),
		"more than 1017 bytes":                  l.create(4, 5),
		"WS_CharacterSheet: over":               l.send("WS_CharacterSheet", `{}`),
		"made for client 60114":                 result(l.AppendPacket(nil, fill(t, config, "WS_CharacterSheet", 60114, `{}`))),
		"the packet is nil":                     result(l.AppendPacket(nil, nil)),
		"no rule says":                          l.send("WS_DestroyGhostCmd", `{"spawn_index":1}`, wire.Item{}),
	} {
		require.ErrorContains(t, s.err, text)
		assert.Empty(t, s.payload, text)
	}
	assert.Equal(t, byte(6), l.take(l.update(l.moved(1, 6))).Parts[0].Body[0])

	l.take(l.send("WS_DestroyGhostCmd", `{"spawn_index":2}`))
	require.ErrorIs(t, l.update(l.moved(2, 6)).err, wire.ErrNoState)
	l.take(l.create(4, 5)) // It takes the room of the destroyed one.
}

func TestASectionHasALimit(t *testing.T) {
	l := newLink(t, smallConfig(t), 546)
	info := l.fill(wire.InfoStruct, `{}`)
	require.NoError(t, info.SetDataByName("rest", bytes.Repeat([]byte{1}, 199)))
	var changes []wire.Change
	for index := range 300 {
		l.take(l.create(index, 5))
		changes = append(changes, wire.Change{SpawnIndex: uint16(index), Info: info})
	}
	require.ErrorIs(t, l.update(changes...).err, eq2.ErrLimit)
	assert.Len(t, l.take(l.update(changes[:150]...)).Parts, 150)
	assert.Len(t, l.take(l.update(changes...)).Parts, 150)
}

func TestComingAndGoingDoesNotAllocate(t *testing.T) {
	l := newLink(t, smallConfig(t), 1208)
	header, destroy := l.fill("WS_SpawnStruct_Header", `{}`), l.fill("WS_DestroyGhostCmd", `{}`)
	ghost, buf, index := l.ghost(0, 5), make([]byte, 0, 256), 300
	ghost.Header = header
	assert.Zero(t, testing.AllocsPerRun(1000, func() {
		index++
		_, _ = header.SetDataByName("index", index), destroy.SetDataByName("spawn_index", index)
		if result(l.AppendCreateGhost(buf, ghost)).err != nil || result(l.AppendPacket(buf, destroy)).err != nil {
			t.Fatal("a call failed")
		}
	}))
}

func TestARecordForAnUnknownSpawnSparesTheOthers(t *testing.T) {
	l := newLink(t, smallConfig(t), 1208)
	require.NoError(t, l.create(2, 5).err)
	l.take(l.create(3, 5))
	got, err := l.try(l.update(l.moved(2, 6), l.moved(3, 7)))
	var fault *wire.Error
	require.ErrorAs(t, err, &fault)
	require.ErrorIs(t, err, wire.ErrNoState)
	assert.Equal(t, wire.Error{Packet: "OP_EqUpdateGhostCmd", Part: wire.PositionStruct + " of spawn 2", Offset: 6, Err: fault.Err}, *fault)
	require.Len(t, got.Parts, 1)
	assert.Equal(t, byte(7), got.Parts[0].Body[0])
	assert.Equal(t, byte(8), l.take(l.update(l.moved(3, 8))).Parts[0].Body[0])
}

func TestAFaultyUpdateLosesTheGhosts(t *testing.T) {
	// The payload is the envelope, the time, 00, and from byte 12: 04 02 8103 03, 00.
	for _, c := range []struct {
		spoil func(sent) sent
		kind  error
		text  string
	}{
		{func(s sent) sent { return s.patched(12, 99) }, io.ErrUnexpectedEOF, "position section at byte 5: unexpected EOF: the length says 99"},
		{func(s sent) sent { return s.patched(12, 3) }, io.ErrUnexpectedEOF, "of spawn 2 at byte 6: unexpected EOF: the blocks hold 7 of 10 bytes"},
		{func(s sent) sent { return s.patched(12, 5) }, io.ErrUnexpectedEOF, "of spawn 0 at byte 10"},
		{func(s sent) sent { return s.patched(16, 4) }, eq2.ErrCorrupt, "of spawn 2 at byte 6: corrupt data: the blocks hold more than 10"},
		{func(s sent) sent { return s.cut(1) }, io.ErrUnexpectedEOF, "OP_EqUpdateGhostCmd: envelope at byte 0"},
		{func(s sent) sent { return s.patched(4, 0) }, eq2.ErrCorrupt, "envelope at byte 4"},
	} {
		l := newLink(t, smallConfig(t), 546)
		l.take(l.create(2, 5))
		l.refuse(c.spoil(l.update(l.moved(2, 6))), c.kind, c.text)
		l.refuse(l.update(l.moved(2, 7)), wire.ErrNoState, "follows a packet that failed")
		l.take(l.create(2, 1))
		assert.Equal(t, byte(9), l.take(l.update(l.moved(2, 9))).Parts[0].Body[0])
	}
}

func TestAFaultyCreateLosesItsOwnGhost(t *testing.T) {
	for _, spoil := range []func(sent) sent{func(s sent) sent { return s.cut(1) }, func(s sent) sent { return s.patched(8, 3) }} {
		l := newLink(t, smallConfig(t), 546)
		l.take(l.create(2, 5))
		l.take(l.create(3, 5))
		_, err := l.try(spoil(l.create(2, 50)))
		require.ErrorContains(t, err, "OP_EqCreateGhostCmd")
		l.refuse(l.update(l.moved(2, 7)), wire.ErrNoState, "follows a packet that failed")
		l.take(l.update(l.moved(3, 7)))
	}
}

func TestTheRewritesGhosts(t *testing.T) {
	config := smallConfig(t)
	config.KeepGhosts, config.GhostDefaults = true, make([]byte, 211)
	config.GhostDefaults[11] = 100 // the health
	l := newLink(t, config, 546)

	first := l.create(2, 5)
	assert.Equal(t, unhex(t, "02 04000000 8105 7f4d"), first.payload[7:])
	assert.Equal(t, byte(100), l.take(first).Parts[3].Body[0])
	l.take(l.send("WS_DestroyGhostCmd", `{"spawn_index":2}`))
	require.ErrorIs(t, l.update(l.moved(2, 6)).err, wire.ErrNoState)

	second := l.create(2, 6)
	assert.Equal(t, unhex(t, "02 04000000 8103 7f4d"), second.payload[7:])
	assert.Equal(t, byte(6), l.take(second).Parts[1].Body[0])
}

func TestAReloadThatChangesAGhostsSize(t *testing.T) {
	config := smallConfig(t)
	config.MaxState = 2 * (211 + 128)
	l := newLink(t, config, 546)
	l.take(l.create(2, 5))
	l.take(l.create(3, 5))
	text, err := os.ReadFile("testdata/world.xml")
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "world.xml")
	require.NoError(t, os.WriteFile(file, bytes.Replace(text, []byte(`Size="199"`), []byte(`Size="150"`), 1), 0o600))
	require.NoError(t, config.Builder.Reload(builder.File(file)))

	l.take(l.create(4, 5))
	l.take(l.create(2, 5))
	assert.Equal(t, byte(6), l.take(l.update(l.moved(2, 6))).Parts[0].Body[0])
	require.ErrorIs(t, l.update(l.moved(3, 6)).err, wire.ErrNoState)
	require.ErrorIs(t, l.create(3, 5).err, eq2.ErrLimit)
}
