//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type (
	class  uint16
	label  string
	toggle bool
	ratio  float32
	tint   types.Color
)

func TestSettersJudgeTheValue(t *testing.T) {
	for _, tc := range []struct {
		field  string
		value  any
		digits string
	}{
		{"u8", uint64(255), "ff"}, {"u8", uint(3), "03"}, {"u8", class(3), "03"}, {"u8", true, "01"}, {"u8", toggle(true), "01"}, {"u8", 2.9, "02"}, {"i8", -2.9, "fe"},
		{"u8", -1, "ff"}, {"u64", int8(-1), "ffffffffffffffff"}, {"i16", 0xFFFF, "ffff"}, {"i32", uint32(math.MaxUint32), "ffffffff"},
		{"f32", 16777217, "0000804b"}, {"f32", ratio(0.5), "0000003f"}, {"f32", math.Inf(1), "0000807f"}, {"f64", float32(0.5), "000000000000e03f"}, {"bool", 1, "01"},
		{`u16 Size="3"`, []int{1, 2}, "0100 0200 0000"}, {`u16 Size="2"`, [2]class{1, 2}, "0100 0200"}, {`u16 Size="2"`, []byte{1, 2}, "0100 0200"},
		{`u8 Size="2"`, []any{1, 2.0}, "01 02"},
		{`char Size="3"`, "ab", "616200"}, {"EQ2_8BitString", label("a"), "0161"}, {"EQ2_8BitString", []byte{0}, "0100"},
		{"EQ2_8BitString", strings.Repeat("a", 255), "ff" + strings.Repeat("61", 255)}, {`EQ2_8BitString Size="2"`, []string{"a", "b"}, "0161 0162"},
		{"color", tint{Red: 1}, "010000"}, {`color Size="2"`, []types.Color{{}, {Blue: 1}}, "000000 000001"}, {`bytes Length="3"`, [2]byte{1, 2}, "010200"},
	} {
		ps := short(t, "<v:"+tc.field+"/>")
		if assert.NoError(t, ps.SetDataByName("v", tc.value), "%s = %v", tc.field, tc.value) {
			writes(t, ps, tc.digits)
		}
	}
}

func TestSettersRefuseWhatDoesNotFit(t *testing.T) {
	for want, cases := range map[error][]struct {
		field string
		value any
	}{
		packet.ErrRange: {
			{"u8", 256}, {"u8", -2}, {"u8", 0xFFFF}, {"i8", 128}, {"i8", -129}, {"i16", 0xFFFE}, {"i64", uint64(1 << 63)}, {"u64", 1e20}, {"u8", math.NaN()},
			{"f32", 1e39}, {"bool", 2}, {`u8 Bits="3"`, 8}, {`i8 Bits="3"`, -5}, {`u8 Value="7"`, 8},
			{"EQ2_8BitString", strings.Repeat("é", 128)}, {"EQ2_16BitString", strings.Repeat("a", 65536)}, {`char Size="2"`, "abc"}, {`char Size="3"`, "a\x00"},
			{`text Length="2" Terminated="true"`, "ab"}, {`text Terminated="true"`, "a\x00"}, {`text Encoding="ascii"`, "é"},
			{`bytes Length="1"`, []byte{1, 2}}, {`bytes Prefix="u8"`, make([]byte, 256)}, {"item", make([]byte, 10001)},
		},
		packet.ErrType: {
			{"u8", "1"}, {"u8", nil}, {"u8", struct{}{}}, {"u8", new(int)}, {"u8", map[int]int{}}, {"u8", 1i}, {"u8", types.Color{}}, {"EQ2_8BitString", 1},
			{"color", 1}, {"color", types.Equipment{}}, {"item", 1}, {`u8 Size="2"`, [][]int{{1}}}, {`u8 Size="2"`, []any{nil}},
		},
		packet.ErrIndex:     {{`u8 Size="2"`, []int{1, 2, 3}}},
		packet.ErrMalformed: {{"text", "\xff"}},
	} {
		for _, tc := range cases {
			ps := short(t, "<v:"+tc.field+"/>")
			before := must(ps.Serialize())
			err := ps.SetDataByName("v", tc.value)
			assert.ErrorIs(t, err, want, "%s = %.20v", tc.field, tc.value)
			assert.ErrorContains(t, err, "T v1: v: ")
			ps.ClearErr()
			assert.Equal(t, before, must(ps.Serialize()), "%s = %.20v", tc.field, tc.value)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestGettersConvertWhenNothingIsLost(t *testing.T) {
	ps := short(t, `<wide:u64/><minus:i16/><whole:f64/><tenth:f64/><odd:u32/><s:EQ2_8BitString/><c:char Size="4"/>`)
	require.NoError(t, ps.UnmarshalJSON([]byte(`{"wide":200,"minus":-1,"whole":1,"tenth":0.1,"odd":16777217,"s":"7","c":"ab"}`)))
	assert.Equal(t, uint8(200), must(ps.GetUint8ByName("wide")))
	assert.Equal(t, int8(-1), must(ps.GetInt8ByName("minus")))
	assert.Equal(t, int32(1), must(ps.GetInt32ByName("whole")))
	assert.Equal(t, float32(-1), must(ps.GetFloat32ByName("minus")))
	assert.Equal(t, 16777217.0, must(ps.GetFloat64ByName("odd")))
	assert.True(t, must(ps.GetBoolByName("whole")))
	assert.Equal(t, "ab", must(ps.GetStringByName("c")))
	assert.Equal(t, []byte("ab\x00\x00"), must(ps.GetBytesByName("c")))
	for i, err := range []error{
		errorOf(ps.GetInt8ByName("wide")), errorOf(ps.GetUint64ByName("minus")), errorOf(ps.GetInt64ByName("tenth")),
		errorOf(ps.GetFloat32ByName("tenth")), errorOf(ps.GetFloat32ByName("odd")), errorOf(ps.GetBoolByName("wide")),
	} {
		assert.ErrorIs(t, err, packet.ErrRange, i)
	}
	for i, err := range []error{errorOf(ps.GetUint8ByName("s")), errorOf(ps.GetStringByName("wide")), errorOf(ps.GetColorByName("odd"))} {
		assert.ErrorIs(t, err, packet.ErrType, i)
	}
}

func TestJSONFillsInWhatIsMissing(t *testing.T) {
	for _, list := range []string{plainList, classicList} {
		ps := short(t, `<a:u8 Default="9"/><b:u64/>`+list)
		ps.SetDataByName("a", 1)
		require.NoError(t, ps.UnmarshalJSON([]byte("\ufeff"+`{"rows":[{},{"v":2.0}],"b":"0x10"}`)))
		writes(t, ps, "09 1000000000000000 02 0002")
	}
}

func TestJSONFaultsNameFieldAndLine(t *testing.T) {
	for _, tc := range []struct {
		json string
		kind error
		says string
	}{
		{`{"a":256}`, packet.ErrRange, "a: line 1"}, {`{"a":-1}`, packet.ErrRange, "a: "}, {`{"a":1.5}`, packet.ErrRange, "a: "},
		{`{"big":1.8446744073709551e19}`, packet.ErrRange, "big: "}, {`{"big":18446744073709551616}`, packet.ErrRange, "big: "}, {`{"big":1e999999999}`, packet.ErrRange, "big: "},
		{`{"f":1e39}`, packet.ErrRange, "f: "}, {`{"f":"NaN:0x1"}`, packet.ErrType, "f: "}, {`{"a":"1"}`, packet.ErrType, "a: "}, {`{"a":null}`, packet.ErrType, "a: "},
		{`{"a":[1,2]}`, packet.ErrIndex, "a: "}, {`{"c":"#fff"}`, packet.ErrType, "c: "}, {`{"s":{"hex":"f"}}`, packet.ErrType, "s: "},
		{"{\n\"rows\":[{},\n{\"v\":true,\"w\":1}]}", packet.ErrUnknownField, "rows[1].w: line 3"}, {`{"rows":{}}`, packet.ErrType, "rows: "}, {`{"rows":[1]}`, packet.ErrType, "rows[0]: "},
		{`{"n":3,"rows":[{}]}`, packet.ErrCount, "rows: "}, {`{"rows":[{},{}],"n":1}`, packet.ErrCount, "rows: "},
		{`{"rows":[{}` + strings.Repeat(",{}", 255) + `]}`, packet.ErrRange, "rows: "},
		{`{"a":1,"a":1}`, packet.ErrMalformed, "twice"}, {`{"s":"\ud800"}`, packet.ErrMalformed, "surrogate"}, {`[]`, packet.ErrType, "an object"},
		{``, packet.ErrMalformed, "line 1"}, {"{}\n{}", packet.ErrMalformed, "line 2"}, {strings.Repeat("[", 100000), packet.ErrMalformed, "limit"},
	} {
		for _, list := range []string{plainList, classicList} {
			ps := short(t, `<a:u8/><big:u64/><f:f32/><c:color/><s:EQ2_8BitString/>`+list)
			err := ps.UnmarshalJSON([]byte(tc.json))
			assert.ErrorIs(t, err, tc.kind, "%.50s", tc.json)
			assert.ErrorContains(t, err, tc.says, "%.50s", tc.json)
			assert.Equal(t, err, errorOf(ps.Serialize()))
		}
	}
}

func TestJSONKeysHaveThreeOutcomes(t *testing.T) {
	ps := get(t, define(t, heroXML), "Hero", 1)
	require.NoError(t, ps.UnmarshalJSON([]byte(`{"level":1,"items":[{"item_id":1}]}`)))
	assert.Equal(t, []string{"items"}, ps.Skipped())
	assert.ErrorContains(t, ps.UnmarshalJSON([]byte(`{"lveel":1}`)), `did you mean "level"`)
}

func dataStruct(name string, t types.DataType, change func(*packet.DataStruct)) *packet.DataStruct {
	d := packet.NewDataStruct()
	d.SetName(name)
	d.SetDataType(t)
	if change != nil {
		change(d)
	}
	return d
}

func TestDefinitionBuiltInCode(t *testing.T) {
	var row, ps packet.PacketStruct
	writes(t, &ps, "")
	row.AddDataStruct(dataStruct("v", types.DataStructInt8, func(d *packet.DataStruct) { d.SetCondition("n > 1") }))
	ps.AddDataStruct(dataStruct("n", types.DataStructInt16, func(d *packet.DataStruct) { d.SetByteOrder(buffer.BigEndian) }))
	ps.AddDataStruct(dataStruct("rows", types.DataStructArray, func(d *packet.DataStruct) {
		d.SetArraySizeVariable("n")
		d.SetArrayTemplate(&row)
	}))
	ps.SetArrayDataByName("v", 7, 1)
	ps.Exclude("rows[0].v")
	before, n := ps.Clone(), must(ps.Handle("n"))

	text := dataStruct("s", types.DataStructText, func(d *packet.DataStruct) { d.SetTextFormat(buffer.Text{Terminated: true}) })
	ps.AddDataStruct(text)
	text.SetName("changed too late")
	ps.AddDataStruct(dataStruct("f", types.DataStructFloat, func(d *packet.DataStruct) {
		d.SetSize(2)
		d.SetDefaultValue(1)
	}))
	ps.SetDataByName("s", "a")
	writes(t, &ps, "0002 07 6100 0000803f0000803f")
	writes(t, before, "0002 07")
	assert.Len(t, ps.GetDataStructs(), 4)
	assert.ErrorIs(t, errorOf(ps.GetUint(n)), packet.ErrHandle)
}

func TestAddingAFieldChangesOneInstanceOnly(t *testing.T) {
	sb := define(t, heroXML)
	ps := get(t, sb, "Hero", 1)
	addHealth(ps)
	require.NoError(t, ps.SetDataByName("title", "still skipped"))
	writes(t, ps, "00 6400")
	writes(t, get(t, sb, "Hero", 1), "00")
}

func TestFaultyDataStructIsRefused(t *testing.T) {
	u8 := func(change func(*packet.DataStruct)) *packet.DataStruct {
		return dataStruct("v", types.DataStructInt8, change)
	}
	for i, d := range []*packet.DataStruct{
		nil, packet.NewDataStruct(), dataStruct("", types.DataStructInt8, nil), dataStruct("v", 200, nil),
		u8(func(d *packet.DataStruct) { d.SetSize(0) }),
		u8(func(d *packet.DataStruct) { d.SetSize(1 << 20) }),
		u8(func(d *packet.DataStruct) { d.SetDefaultValue(256) }),
		u8(func(d *packet.DataStruct) { d.SetDefaultValue("x") }),
		u8(func(d *packet.DataStruct) { d.SetCondition("a ==") }),
		u8(func(d *packet.DataStruct) { d.SetType2(types.DataStructInt16) }),
		dataStruct("v", types.DataStructInt16, func(d *packet.DataStruct) { d.SetOversized(-1) }),
		dataStruct("v", types.DataStructInt16, func(d *packet.DataStruct) { d.SetOversized(1000) }),
		dataStruct("v", types.DataStructText, func(d *packet.DataStruct) { d.SetTextFormat(buffer.Text{Prefix: 3}) }),
		dataStruct("v", types.DataStructText, func(d *packet.DataStruct) { d.SetTextFormat(buffer.Text{Encoding: 99}) }),
	} {
		ps := packet.NewPacketStruct()
		assert.ErrorIs(t, ps.AddDataStruct(d), packet.ErrDefinition, i)
		assert.ErrorIs(t, errorOf(ps.Serialize()), packet.ErrDefinition, i)
	}
}
