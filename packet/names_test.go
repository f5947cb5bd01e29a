//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var heroXML = expand(`<Struct Name="Inner" ClientVersion="1"><icon:u8/></Struct>
<Struct Name="Outer" ClientVersion="1"><id:u8/><tint:color/><Data ElementName="info" Substruct="Inner"/></Struct>
<Struct Name="Hero" ClientVersion="1"><level:u8/></Struct>
<Struct Name="Hero" ClientVersion="2">
  <level:u8/><title:EQ2_8BitString/><slots:u8 Size="2"/><Data ElementName="head" Substruct="Outer" Size="2"/>
  <n:u8/><items:array ArraySizeVariable="n">
    <item_id:u16/><Data ElementName="look" Substruct="Inner"/>
    <m:u8/><stats:array ArraySizeVariable="m"><value:float Type2="sint16"/></>
  </>
</Struct>`)

// heroCalls are calls on fields that only version 2 of Hero has.
var heroCalls = map[string]func(*packet.PacketStruct) error{
	"root":          func(p *packet.PacketStruct) error { return p.SetDataByName("title", "Sir") },
	"element":       func(p *packet.PacketStruct) error { return p.SetDataByName("slots", 1, 1) },
	"row":           func(p *packet.PacketStruct) error { return p.SetArrayDataByName("item_id", 1000, 1) },
	"flattened row": func(p *packet.PacketStruct) error { return p.SetDataByName("item_id_2", 1000) },
	"nested row":    func(p *packet.PacketStruct) error { return p.SetSubArrayDataByName("value", 1.5, 1, 2) },
	"path":          func(p *packet.PacketStruct) error { return p.SetDataByName("items[1].stats[0].value", 2) },
	"open path":     func(p *packet.PacketStruct) error { return p.SetDataByName("items[].stats[].value", 2, 0, 3) },
	"substruct":     func(p *packet.PacketStruct) error { return p.SetSubstructDataByName("head", "id", 1, 1) },
	"two substructs": func(p *packet.PacketStruct) error {
		return p.SetSubstructSubstructDataByName("head", "info", "icon", 1, 0, 1)
	},
	"substruct in it": func(p *packet.PacketStruct) error { return p.SetSubstructArrayDataByName("look", "icon", 1, 0) },
	"colour": func(p *packet.PacketStruct) error {
		return p.SetSubstructColorByName("head", "tint", types.Color{Red: 1})
	},
	"length":         func(p *packet.PacketStruct) error { return p.SetArrayLengthByName("n", 2) },
	"nested length":  func(p *packet.PacketStruct) error { return p.SetSubArrayLengthByName("m", 2, 0) },
	"second type":    func(p *packet.PacketStruct) error { return p.SetType2DataByName("value0_0", 5) },
	"include":        func(p *packet.PacketStruct) error { return p.SetAddToPacketByName("title", false) },
	"include in row": func(p *packet.PacketStruct) error { return p.SetArrayAddToPacketByName("item_id", false, 0) },
}

func TestNameOfAnotherVersionIsSkipped(t *testing.T) {
	sb := define(t, heroXML)
	untouched := must(get(t, sb, "Hero", 2).Serialize())
	for name, call := range heroCalls {
		for range 2 { // The second time, the outcome is remembered.
			old, strict, current := get(t, sb, "Hero", 1), get(t, sb, "Hero", 1), get(t, sb, "Hero", 2)
			require.NoError(t, call(old), name)
			assert.Len(t, old.Skipped(), 1, name)
			writes(t, old, "00")

			strict.SetMode(packet.Strict)
			require.ErrorIs(t, call(strict), packet.ErrNotInVersion, name)

			require.NoError(t, call(current), name)
			assert.Empty(t, current.Skipped(), name)
			assert.NotEqual(t, untouched, must(current.Serialize()), name)
		}
	}
}

func TestGetterOfAnotherVersionGivesZero(t *testing.T) {
	ps := get(t, define(t, heroXML), "Hero", 1)
	assert.Empty(t, must(ps.GetStringByName("title")))
	assert.Zero(t, must(ps.GetUint16ByName("items[3].item_id")))
	assert.Zero(t, must(ps.GetColorByName("head_tint")))
	assert.Zero(t, must(ps.GetArrayLengthByName("items")))
	assert.False(t, must(ps.IsPresent("title")))
	assert.True(t, ps.Has("level"))
	assert.False(t, ps.Has("title"))
	assert.Contains(t, ps.Skipped(), "title")
	ps.Reset()
	assert.Empty(t, ps.Skipped())
}

func TestUnknownNameSuggestsTheNearest(t *testing.T) {
	ps := get(t, define(t, heroXML), "Hero", 2)
	for name, nearest := range map[string]string{"lveel": "level", "Title": "title", "items[0].itemid": "items[].item_id", "head_idd": "head_id"} {
		err := ps.SetDataByName(name, 1)
		require.ErrorIs(t, err, packet.ErrUnknownField)
		assert.ErrorContains(t, err, `did you mean "`+nearest+`"?`)
		var fe *packet.FieldError
		require.ErrorAs(t, err, &fe)
		assert.Equal(t, packet.FieldError{Struct: "Hero", Version: 2, Field: name, Err: fe.Err}, *fe)
	}
}

func TestFirstSetterErrorSticks(t *testing.T) {
	ps := short(t, `<a:u8/><b:u8/>`)
	_, err := ps.GetUint8ByName("nope")
	require.Error(t, err)
	require.NoError(t, ps.Err(), "a getter's error does not stick")

	first := ps.SetDataByName("a", 256)
	require.Error(t, ps.SetDataByName("nope", 1))
	require.NoError(t, ps.SetDataByName("b", 2))
	out, err := ps.AppendTo([]byte{9})
	assert.Same(t, first, err)
	assert.Equal(t, []byte{9}, out)
	assert.Same(t, first, ps.Clone().Err())

	ps.ClearErr()
	assert.Equal(t, []byte{9, 0, 2}, must(ps.AppendTo([]byte{9})))
	ps.SetDataByName("nope", 1)
	ps.Reset()
	writes(t, ps, "0000")
}

func TestLenientModeHidesMistakesAsTheEmulatorDoes(t *testing.T) {
	ps := fields(t, expand(`<a:u8/><b:i8/><c:char Size="2"/><s:EQ2_8BitString/><d:u32/>`), builder.WithMode(packet.Lenient))
	ps.Reset() // The mode outlasts it.
	ps.SetDataByName("nope", 1)
	ps.SetDataByName("a", 1, 5)
	ps.SetDataByName("s", 1)
	ps.SetDataByName("a", 300)
	ps.SetDataByName("b", 200)
	ps.SetDataByName("c", "abc")
	writes(t, ps, "2c c8 6162 00 00000000")
	assert.Zero(t, must(ps.GetUint8ByName("nope")))

	require.NoError(t, ps.LoadPacketData([]byte{1, 2}))
	writes(t, ps, "01 02 0000 00 00000000")
}

func TestPathsAndFlattenedNamesReachTheSameFields(t *testing.T) {
	ps := get(t, define(t, heroXML), "Hero", 2)
	for i, names := range [][2]string{
		{"head[1].id", "head_id_1"}, {"head.id", "head_id"}, {"head[1].info.icon", "head_info_icon_0_1"}, {"slots[0]", "slots"},
		{"items[3].item_id", "item_id_3"}, {"items[2].look.icon", "look_icon_2"}, {"items[1].stats[10].value", "value1_10"},
	} {
		for from := range names {
			require.NoError(t, ps.SetDataByName(names[from], 10*i+from+1))
			assert.EqualValues(t, 10*i+from+1, must(ps.GetUint8ByName(names[1-from])), names)
			assert.True(t, ps.Has(names[from]), names)
		}
	}
	for _, path := range []string{"", ".", "items[", "items[-1].item_id", "items[].item_id", "items[0]", "items.item_id", "items[0].", "head[2].id",
		"slots[2]", "level[1]", "level.x", "item_id", "items[99999999999999999999].item_id", "items[0][0].item_id", "head"} {
		before := ps.Clone()
		require.Error(t, ps.SetDataByName(path, 1), path)
		ps.ClearErr()
		assert.Equal(t, must(before.Serialize()), must(ps.Serialize()), path)
	}
}

func TestHandles(t *testing.T) {
	sb := define(t, heroXML)
	ps := get(t, sb, "Hero", 2)
	level, title, slots, items := must(ps.Handle("level")), must(ps.Handle("title")), must(ps.Handle("slots")), must(ps.Handle("items"))
	id, value, tint := must(ps.Handle("item_id")), must(ps.Handle("items[].stats[].value")), must(ps.Handle("head[1].tint"))

	other := get(t, sb, "Hero", 500)
	other.SetUint(level, 1)
	other.SetString(title, "a")
	other.SetBool(slots, true, 1)
	other.SetColor(tint, types.Color{Blue: 2})
	other.SetLength(items, 1)
	other.SetInt(id, 3, 0)
	other.SetFloat32(value, 1, 0, 0)
	other.SwitchToType2(value, 0, 1)
	other.SetFloat64(value, -2, 0, 1)
	writes(t, other, "01 0161 0001 00000000 00 00000002 00 01 0300 00 02 0000803f feff")
	assert.Equal(t, uint64(3), must(other.GetUint(id, 0)))
	assert.Equal(t, int64(-2), must(other.GetInt(value, 0, 1)))
	assert.Equal(t, "a", must(other.GetString(title)))
	assert.Equal(t, []byte{0, 1}, must(other.GetBytes(slots)))
	assert.Equal(t, types.Color{Blue: 2}, must(other.GetColor(tint)))
	assert.Equal(t, 1, must(other.GetLength(items)))

	for _, index := range [][]int{{}, {-1}, {0, 1}, {0, 0, 0}} {
		require.ErrorIs(t, other.SetUint(id, 1, index...), packet.ErrIndex, index)
	}
	require.ErrorIs(t, other.SetUint(slots, 1, 2), packet.ErrIndex)
	require.ErrorIs(t, other.SetUint(level, 256), packet.ErrRange)
	require.ErrorIs(t, other.SetString(level, "x"), packet.ErrType)
	require.ErrorIs(t, other.SetUint(items, 1), packet.ErrType)
	_, err := ps.Handle("lveel")
	require.ErrorIs(t, err, packet.ErrUnknownField)
}

func TestHandleOfAnotherLayoutIsRefused(t *testing.T) {
	sb := define(t, heroXML)
	old := get(t, sb, "Hero", 1)
	for _, h := range []packet.Handle{{}, must(get(t, sb, "Hero", 2).Handle("level")), must(get(t, define(t, heroXML), "Hero", 1).Handle("level"))} {
		old.ClearErr()
		require.ErrorIs(t, old.SetUint(h, 1), packet.ErrHandle)
		require.ErrorIs(t, old.Err(), packet.ErrHandle)
		_, err := old.GetUint(h)
		require.ErrorIs(t, err, packet.ErrHandle)
	}

	old.Reset()
	title := must(old.Handle("title"))
	require.NoError(t, old.SetString(title, "Sir"))
	assert.Empty(t, must(old.GetString(title)))
	writes(t, old, "00")
}
