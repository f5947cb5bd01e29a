package wire_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const sheet, inventory = "WS_CharacterSheet", "WS_UpdateInventory"

func TestAFaultySheetLosesOnlyItsState(t *testing.T) {
	l := newLink(t, smallConfig(t), 546)
	l.take(l.send(sheet, `{"level":1}`))
	l.refuse(l.send(sheet, `{"level":2}`).cut(1), io.ErrUnexpectedEOF, "OP_UpdateCharacterSheetMsg: WS_CharacterSheet at byte 0")
	l.refuse(l.send(sheet, `{"level":3}`), wire.ErrNoState, "follows a packet that failed")

	pet := l.send("WS_CharacterPet", `{"level":4}`)
	assert.Equal(t, unhex(t, "02000000 8104 00000000"), pet.payload)
	assert.Equal(t, []byte{4}, l.take(pet).Parts[0].Body)
	l.refuse(pet.patched(9, 1), eq2.ErrCorrupt, "tail at byte 6")
	l.refuse(pet.cut(1), io.ErrUnexpectedEOF, "tail at byte 6")
}

func TestMiss(t *testing.T) {
	l := newLink(t, smallConfig(t), 546)
	l.Miss("op_characterpet")
	l.refuse(l.send("WS_CharacterPet", `{}`), wire.ErrNoState, "earlier packets are missing")
	l.take(l.send(sheet, `{}`))
	l.Miss()
	l.refuse(l.send(sheet, `{}`), wire.ErrNoState, "earlier packets are missing")
	l.refuse(l.send(inventory, `{"rows":[{"id":1}]}`), wire.ErrNoState, "earlier packets are missing")

	// An empty inventory cuts the state to nothing, which is known.
	l.take(l.send(inventory, `{}`))
	assert.Equal(t, unhex(t, "0100 00000000 0200 00"), l.take(l.send(inventory, `{"rows":[{"id":2}]}`)).Parts[0].Body)
}

func TestAShorterCountPacket(t *testing.T) {
	for keep, third := range map[bool]string{false: "0200 03000000 02 8102 00", true: "0200 01000000 04 00"} {
		config := smallConfig(t)
		config.KeepRows = keep
		l := newLink(t, config, 546)
		const long = `{"rows":[{"id":1},{"id":2}]}`
		want := l.take(l.send(inventory, long)).Parts[0].Body
		l.take(l.send(inventory, `{"rows":[{"id":1}]}`))
		l.take(l.send(inventory, `{"rows":[{"id":9}],"equip_flag":1}`))
		again := l.send(inventory, long)
		assert.Equal(t, unhex(t, third), again.payload)
		assert.Equal(t, want, l.take(again).Parts[0].Body)
	}
}

func TestAFaultyInventory(t *testing.T) {
	const bags, equipment = `{"rows":[{"id":1}]}`, `{"rows":[{"id":1}],"equip_flag":1}`
	l := newLink(t, smallConfig(t), 546)
	l.refuse(l.send(inventory, bags).patched(0, 0xff, 0xff), io.ErrUnexpectedEOF, "WS_UpdateInventory at byte 0")
	l.refuse(l.send(inventory, bags), wire.ErrNoState, "failed")
	l.take(l.send(inventory, equipment))

	// Once the end is cut off, nothing tells whose state it was.
	l.refuse(l.send(inventory, bags).cut(1), io.ErrUnexpectedEOF, "WS_UpdateInventory at byte 0")
	l.refuse(l.send(inventory, equipment), wire.ErrNoState, "failed")
}

func TestAReceiversStatesHaveALimit(t *testing.T) {
	config := smallConfig(t)
	l := newLink(t, config, 546)
	config.MaxState = 1000
	_, l.Receiver = ends(t, config, 546)
	l.refuse(l.send(inventory, `{"item_count":500}`), eq2.ErrLimit, "more than 1000 bytes")
	l.refuse(l.send(inventory, `{"item_count":5}`), wire.ErrNoState, "failed")
}

func TestAServerKeepsOnlyMovement(t *testing.T) {
	l := newLink(t, smallConfig(t), 546)
	s := l.send(sheet, `{"level":1}`)
	got, err := l.Receive(types.ToServer, s.opcode, s.payload)
	require.NoError(t, err)
	assert.Equal(t, wire.Plain, got.Kind)
	assert.Equal(t, []wire.Part{{Body: s.payload}}, got.Parts)
}

func TestMovement(t *testing.T) {
	for client, size := range map[types.Version]int{373: 128, 374: 152, 1095: 152, 1096: 156, 1143: 156, 1144: 172} {
		l := newLink(t, smallConfig(t), client)
		move := wire.Move{SpawnIndex: 300, Time: 8, Checksum: 9, Data: make([]byte, size)}
		for x := range byte(3) {
			move.Data[size-1] = x
			got := l.take(result(l.AppendMovement(nil, move)))
			assert.Equal(t, move, wire.Move{SpawnIndex: got.SpawnIndex, Time: got.Time, Checksum: got.Checksum, Data: got.Parts[0].Body})
			assert.Equal(t, size == 152, got.Parts[0].Struct != "", "only a struct of the right size is named")
		}
		move.Prediction = true
		assert.Equal(t, client > 561, result(l.AppendMovement(nil, move)).err != nil)
		require.ErrorContains(t, result(l.AppendMovement(nil, wire.Move{})).err, "the data has 0 bytes")
	}
}

func TestABodyOfAnotherSizeIsNotPacked(t *testing.T) {
	l := newLink(t, smallConfig(t), 546)
	for name, field := range map[string]string{sheet: "level", inventory: "equip_flag"} {
		short := l.fill(name, `{}`)
		require.NoError(t, short.Exclude(field))
		require.ErrorContains(t, result(l.AppendPacket(nil, short)).err, name+": its size is not the one that the client expects")
	}
}
