//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func usedHero(t *testing.T) (used, fresh *packet.PacketStruct) {
	t.Helper()
	sb := define(t, heroXML)
	used = get(t, sb, "Hero", 2)
	for _, call := range heroCalls {
		require.NoError(t, call(used))
	}
	used.AddFlag("f")
	used.SetFloatColors(true)
	return used, get(t, sb, "Hero", 2)
}

func TestResetEqualsFresh(t *testing.T) {
	for name, call := range heroCalls {
		used, fresh := usedHero(t)
		require.Error(t, used.LoadPacketData([]byte{1, 2}))
		used.SetDataByName("nope", 1)
		used.Reset()
		assert.False(t, used.HasFlag("f"))
		assert.Zero(t, used.Consumed()+used.LeftOver())
		require.NoError(t, call(used))
		require.NoError(t, call(fresh))
		assert.Equal(t, must(fresh.Serialize()), must(used.Serialize()), name)
	}
}

func TestCloneSharesNothing(t *testing.T) {
	ps, _ := usedHero(t)
	want, clone := must(ps.Serialize()), ps.Clone()
	assert.Equal(t, want, must(clone.Serialize()))
	ps.ResetData()
	ps.SetAddToPacketByName("title", true)
	ps.RemoveFlag("f")
	ps.Reset()
	ps.SetSubArrayDataByName("value", 99, 1, 0)
	assert.Equal(t, want, must(clone.Serialize()))
	assert.True(t, clone.HasFlag("f"))
}

func TestLoadLeavesNoEarlierValueAndKeepsTheSwitches(t *testing.T) {
	ps := short(t, `<on:u8/><s:EQ2_8BitString IfVariableSet="on"/><f:u8 IfFlagSet="f"/><blob:item/><n:u8/><rows:array ArraySize="n"><v:u8/><w:u8/></>`)
	require.ErrorIs(t, ps.LoadPacketData([]byte{0, 0}), packet.ErrUnreadable)
	ps.AddFlag("f")
	ps.Exclude("blob")
	ps.Exclude("w")
	require.NoError(t, ps.LoadPacketData(unhex(t, "01 0161 05 02 0607")))
	require.NoError(t, ps.LoadPacketData(unhex(t, "00 08 01 09 ffff")))
	assert.Equal(t, 4, ps.Consumed())
	assert.Equal(t, 2, ps.LeftOver())
	assert.Empty(t, must(ps.GetStringByName("s")))
	writes(t, ps, "00 08 01 09")
	ps.SetDataByName("n", 2)
	writes(t, ps, "00 08 02 0900")
}

func TestWhatWasReadBeforeAnErrorStaysReadable(t *testing.T) {
	ps := get(t, testStructs(t), "ItemList", 1)
	err := ps.LoadPacketData(unhex(t, "02 01000000 0100 61 0200  03000000 0500 6162"))
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	assert.EqualError(t, err, "ItemList v1: items[1].item_name at byte 14: truncated: need 5 bytes, have 2")
	assert.Equal(t, 14, ps.Consumed())
	assert.Equal(t, "a", must(ps.GetStringByName("items[0].item_name")))
	assert.Equal(t, uint32(3), must(ps.GetUint32ByName("items[1].item_id")))
}

func TestNothingAliasesTheCallersMemory(t *testing.T) {
	ps := short(t, `<a:EQ2_8BitString/><b:bytes Prefix="u8"/><c:text Prefix="u8" Encoding="latin1"/><d:u8 Size="2"/>`)
	const first = "0161 0162 01e9 0102"
	input := unhex(t, first)
	require.NoError(t, ps.LoadPacketData(input))
	clear(input)
	a, b, c, d := must(ps.GetStringByName("a")), must(ps.GetBytesByName("b")), must(ps.GetStringByName("c")), must(ps.GetBytesByName("d"))
	out, clone := must(ps.Serialize()), ps.Clone()

	require.NoError(t, ps.LoadPacketData(unhex(t, "0178 0179 01fc 0304")))
	writes(t, ps, "0178 0179 01fc 0304")
	assert.Equal(t, []any{"a", []byte("b"), "é", []byte{1, 2}, unhex(t, first)}, []any{a, b, c, d, out})
	writes(t, clone, first)

	given := []byte{'z'}
	ps.SetDataByName("a", given)
	ps.SetDataByName("b", given)
	clear(given)
	clear(must(ps.GetBytesByName("b")))
	writes(t, ps, "017a 017a 01fc 0304")
}

// allocations returns those of a call, once it has had the chance to take its memory.
func allocations(t *testing.T, ps *packet.PacketStruct, call func()) float64 {
	t.Helper()
	call()
	n := testing.AllocsPerRun(20, call)
	require.NoError(t, ps.Err())
	return n
}

func TestReusedInstanceSetsAndEncodesWithoutAllocating(t *testing.T) {
	sb, out := define(t, heroXML), make([]byte, 0, 1024)
	for _, client := range []types.Version{1, 2} {
		for name, call := range heroCalls {
			ps := get(t, sb, "Hero", client)
			assert.Zero(t, allocations(t, ps, func() {
				ps.Reset()
				_ = call(ps)
				out = must(ps.AppendTo(out[:0]))
			}), "%s, client %v", name, client)
		}
	}
}

func TestNoKindOfValueAllocates(t *testing.T) {
	ps := short(t, `<v:u32 Size="2"/><f:f32/><s:EQ2_16BitString/><w:text Encoding="utf-16be" Prefix="u8"/><c:char Size="8"/><k:color/><e:equipment/><b:item/><o:u16 OversizedValue="255"/>`+plainList)
	h, out := must(ps.Handle("v")), make([]byte, 0, 1024)
	// Variables, because boxing a constant or a small number is free anyway.
	n, text, raw, list := 1000, string([]rune("héros")), []byte{1, 2}, []int{1, 2}
	for name, call := range map[string]func(){
		"int":         func() { ps.SetDataByName("v", n) },
		"uint":        func() { ps.SetDataByName("v", uint(n), 1) },
		"float":       func() { ps.SetDataByName("f", float64(n)) },
		"named":       func() { ps.SetDataByName("v", class(n)) },
		"slice":       func() { ps.SetDataByName("v", list) },
		"array":       func() { ps.SetDataByName("v", [2]class{class(n)}) },
		"string":      func() { ps.SetDataByName("s", text) },
		"named text":  func() { ps.SetDataByName("s", label(text)) },
		"utf-16":      func() { ps.SetDataByName("w", text) },
		"chars":       func() { ps.SetDataByName("c", text) },
		"colour":      func() { ps.SetColorByName("k", types.Color{Red: uint8(n)}) },
		"equipment":   func() { ps.SetEquipmentByName("e", types.Equipment{Model: uint16(n)}) },
		"item":        func() { ps.SetItemByName("b", raw) },
		"oversized":   func() { ps.SetDataByName("o", n) },
		"growth":      func() { ps.SetDataByName("rows[100].v", 1) },
		"flag":        func() { ps.AddFlag(text) },
		"other type":  func() { ps.SetAddTypePacketByName("v", types.DataStructInt8) },
		"handle":      func() { ps.SetUint(h, uint64(n), 1) },
		"weak reset":  ps.ResetData,
		"number read": func() { n = 1000 + int(must(ps.GetUint32ByName("v", 1))) },
		"string read": func() { n = 1000 + len(must(ps.GetStringByName("s"))) },
	} {
		assert.Zero(t, allocations(t, ps, func() {
			ps.Reset()
			call()
			out = must(ps.AppendTo(out[:0]))
		}), name)
	}
}

func TestReusedInstanceDecodesWithOneAllocationAtMost(t *testing.T) {
	for _, tc := range language {
		ps, data := short(t, tc.data), unhex(t, tc.digits)
		assert.LessOrEqual(t, allocations(t, ps, func() { _ = ps.LoadPacketData(data) }), 1.0, tc.name)
	}
	ps, data := get(t, testStructs(t), "ItemList", 1), unhex(t, "02 01000000 0100 61 0200  03000000 0200 6162 0400")
	assert.Equal(t, 1.0, allocations(t, ps, func() { _ = ps.LoadPacketData(data) }))
	assert.Zero(t, allocations(t, ps, func() { _ = ps.LoadPacketDataZeroCopy(data) }))
	assert.Equal(t, "ab", must(ps.GetStringByName("item_name_1")))
}
