package packet_test

import (
	"io"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/packet"
)

// keepsBytes checks that a packet decodes whole, prints as the given JSON, and is the
// same when it is written again, by the instance and from that JSON.
func keepsBytes(t *testing.T, blank *packet.PacketStruct, digits, json string) {
	t.Helper()
	ps := blank.Clone()
	require.NoError(t, ps.LoadPacketData(unhex(t, digits)))
	assert.Zero(t, ps.LeftOver())
	assert.Equal(t, json, string(must(ps.MarshalJSON())))
	writes(t, ps, digits)
	jsonWrites(t, blank, json, digits)
}

func jsonWrites(t *testing.T, blank *packet.PacketStruct, json, digits string) {
	t.Helper()
	ps := blank.Clone()
	require.NoError(t, ps.UnmarshalJSON([]byte(json)))
	writes(t, ps, digits)
}

func TestOptionalPartsKeepTheirBytes(t *testing.T) {
	for _, c := range []struct{ name, data, digits, json string }{
		{"constant", `<tail:u8 Value="7" If="remaining"/>`, "01 07", `{"a":1,"tail":7}`},
		{"constant zero", `<tail:u16 Value="0" If="remaining"/>`, "01 0000", `{"a":1,"tail":0}`},
		{"constant in a group", `<Data Type="group" If="remaining"><tail:u8 Value="7"/></Data>`, "01 07", `{"a":1,"tail":7}`},
		{"constant before a number", `<m:u8 Value="7" If="remaining"/><b:u8 If="remaining"/>`, "01 07 02", `{"a":1,"m":7,"b":2}`},
		{"default", `<b:u8 Default="2" If="remaining"/>`, "01 02", `{"a":1,"b":2}`},
		{"empty bytes", `<b:bytes Prefix="u8" If="remaining"/>`, "01 00", `{"a":1,"b":""}`},
		{"empty text", `<b:text Prefix="u8" If="remaining"/>`, "01 00", `{"a":1,"b":""}`},
		{"empty array", `<r:array Until="0" If="remaining"><v:u8/></Data>`, "01 00", `{"a":1,"r":[]}`},
		{"count of no rows", `<Data Type="group" If="remaining"><n:u8/><r:array ArraySize="n"><v:u8/></Data></Data>`, "01 00", `{"a":1,"n":0,"r":[]}`},
		{"array that never has rows", `<r:array ArraySize="nothing" If="remaining"><v:u8/></Data><b:u8 If="remaining"/>`, "01 02", `{"a":1,"r":[],"b":2}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			blank := short(t, `<a:u8/>`+c.data)
			keepsBytes(t, blank, c.digits, c.json)
			keepsBytes(t, blank, "01", `{"a":1}`)
		})
	}
}

func TestOptionalConstantIsWrittenOnceItIsSet(t *testing.T) {
	ps := short(t, `<a:u8/><tail:u8 Value="7" If="remaining"/>`)
	require.NoError(t, ps.SetDataByName("tail", 7))
	writes(t, ps, "00 07")
	ps.Reset()
	writes(t, ps, "00")
	require.NoError(t, ps.SetUint(must(ps.Handle("tail")), 7))
	writes(t, ps, "00 07")
}

func TestOptionalPartWithNoValueIsWrittenAgain(t *testing.T) {
	for name, c := range map[string]struct{ data, digits string }{
		"pad":                    {`<Data Type="pad" Length="2" If="remaining"/>`, "00 0000"},
		"pad before a number":    {`<Data Type="pad" Length="2" If="remaining"/><b:u8 If="remaining"/>`, "00 0000 05"},
		"pad in a group":         {`<Data Type="group" If="remaining"><Data Type="pad" Length="1"/></Data>`, "00 00"},
		"group of absent fields": {`<Data Type="group" If="remaining"><x:u8 If="a"/></Data><b:u8 If="remaining"/>`, "00 05"},
		"block of absent fields": {`<Data Type="group" Prefix="u8" If="remaining"><x:u8 If="a"/></Data>`, "00 00"},
	} {
		t.Run(name, func(t *testing.T) {
			ps := short(t, `<a:u8/>`+c.data)
			for _, digits := range []string{c.digits, "00"} {
				require.NoError(t, ps.LoadPacketData(unhex(t, digits)))
				writes(t, ps, digits)
			}
		})
	}
}

func TestSpareBitsAreInput(t *testing.T) {
	const nibbles = `<r:array Until="end"><v:u8 Bits="4"/></Data>`
	for _, c := range []struct{ name, data, digits, json string }{
		{"rows", nibbles, "1234", `{"r":[{"v":1},{"v":2},{"v":3},{"v":4}]}`},
		{"padding as a row", nibbles, "10", `{"r":[{"v":1},{"v":0}]}`},
		{"rows in a block", `<Data Type="group" Prefix="u8">` + nibbles + `</Data><b:u8/>`, "01 12 09", `{"r":[{"v":1},{"v":2}],"b":9}`},
		{"rows after bits", `<a:u8 Bits="4"/>` + nibbles, "12", `{"a":1,"r":[{"v":2}]}`},
		{"too few for a row", `<r:array Until="end"><v:u8 Bits="3"/></Data>`, "28", `{"r":[{"v":1},{"v":2}]}`},
		{"too few for a wide row", `<r:array Until="end"><v:u16 Bits="12"/></Data>`, "0010", `{"r":[{"v":1}]}`},
		{"optional bits", `<a:u8 Bits="4"/><b:u8 Bits="4" If="remaining"/>`, "12", `{"a":1,"b":2}`},
		{"optional group", `<a:u8 Bits="4"/><Data Type="group" If="remaining"><b:u8 Bits="2"/><c:u8 Bits="2"/></Data>`, "16", `{"a":1,"b":1,"c":2}`},
		{"too few for optional bits", `<a:u8 Bits="4"/><b:u8 Bits="5" If="remaining"/>`, "10", `{"a":1}`},
		{"too few for an optional byte", `<a:u8 Bits="4"/><b:u8 If="remaining"/>`, "10", `{"a":1}`},
	} {
		t.Run(c.name, func(t *testing.T) { keepsBytes(t, short(t, c.data), c.digits, c.json) })
	}
}

func TestSubstructThatIsAbsentTakesNoBytes(t *testing.T) {
	for name, part := range map[string]string{
		"block":          `<Data Type="group" Prefix="u16"><v:u8/></Data>`,
		"nested blocks":  `<Data Type="group" Prefix="u8"><Data Type="group" Prefix="u8"><v:u8/></Data></Data>`,
		"zlib":           `<Data Type="group" Prefix="u16"><Data Type="zlib" Prefix="u32"><v:u8/></Data></Data>`,
		"pad":            `<Data Type="pad" Length="2"/><v:u8/>`,
		"array":          `<r:array Until="0"><v:u8/></Data>`,
		"its own nested": `<Data ElementName="q" Substruct="Q"/>`,
	} {
		for _, condition := range []string{`IfVariableSet="k"`, `IfVariableNotSet="one"`, `If="k"`, `IfVariableSet="k" Size="2"`} {
			t.Run(name+" "+condition, func(t *testing.T) {
				ps := get(t, define(t, expand(`<Struct Name="Q" ClientVersion="1"><Data Type="group" Prefix="u8"><w:u8/></Data></Struct>
					<Struct Name="P" ClientVersion="1">`+part+`</Struct>
					<Struct Name="S" ClientVersion="1"><k:u8/><one:u8/><Data ElementName="p" Substruct="P" `+condition+`/><end:u8 Default="9"/></Struct>`)), "S", 1)
				jsonWrites(t, ps, `{"one":1}`, "00 01 09")
				require.NoError(t, ps.LoadPacketData(unhex(t, "00 01 08")))
				assert.EqualValues(t, 8, must(ps.GetUint8ByName("end")))
			})
		}
	}
}

func TestEachAlternativeHasItsOwnDefault(t *testing.T) {
	blank := short(t, `<k:u8/><v:u8 Default="1" If="k == 1"/><v:u16 Default="500" If="k == 2"/><v:i8 If="k == 3"/><big:u8 Default="9" If="k == 2 and v > 255"/>`)
	jsonWrites(t, blank, `{"k":1}`, "01 01")
	jsonWrites(t, blank, `{"k":2}`, "02 f401 09")
	jsonWrites(t, blank, `{"k":3}`, "03 00")
	jsonWrites(t, blank, `{"k":2,"v":1}`, "02 0100")

	ps := blank.Clone()
	for _, c := range []struct {
		k, v   int64
		digits string
	}{{2, 500, "02 f401 09"}, {1, 1, "01 01"}, {3, 0, "03 00"}} {
		require.NoError(t, ps.SetDataByName("k", c.k))
		writes(t, ps, c.digits)
		assert.Equal(t, c.v, must(ps.GetInt64ByName("v")))
		assert.Equal(t, c.v, must(ps.GetInt(must(ps.Handle("v")))))
		jsonWrites(t, blank, string(must(ps.MarshalJSON())), c.digits)
	}
}

func TestEachAlternativeHasItsOwnRange(t *testing.T) {
	const wide, signed = `<v:u64 If="k == 1"/>`, `<v:i8 If="k == 2"/>`
	for name, data := range map[string]string{"wide first": wide + signed, "signed first": signed + wide} {
		t.Run(name, func(t *testing.T) {
			ps := short(t, `<k:u8/>`+data)
			keepsBytes(t, ps, "01 ffffffffffffffff", `{"k":1,"v":18446744073709551615}`)
			keepsBytes(t, ps, "02 80", `{"k":2,"v":-128}`)

			require.NoError(t, ps.SetDataByName("v", uint64(math.MaxInt64+1)))
			require.NoError(t, ps.SetDataByName("k", 1))
			writes(t, ps, "01 0000000000000080")
			assert.Equal(t, uint64(math.MaxInt64+1), must(ps.GetUint64ByName("v")))
			require.NoError(t, ps.SetDataByName("k", 2))
			assert.ErrorIs(t, errorOf(ps.Serialize()), packet.ErrRange)
		})
	}
}

func TestEachAlternativeHasItsOwnLength(t *testing.T) {
	ps := short(t, `<k:u8/><v:bytes Length="1" If="k == 1"/><v:bytes Length="2" If="k == 2"/>`)
	keepsBytes(t, ps, "01 aa", `{"k":1,"v":"aa"}`)
	keepsBytes(t, ps, "02 aabb", `{"k":2,"v":"aabb"}`)
	jsonWrites(t, ps, `{"k":2}`, "02 0000")
}

func TestTruncatedListFailsAtItsFirstByte(t *testing.T) {
	ps := short(t, `<a:u8/><v:f32 Size="3"/>`)
	err := ps.LoadPacketData(make([]byte, 7))
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	var at *packet.DecodeError
	require.ErrorAs(t, err, &at)
	assert.Equal(t, 1, at.Offset)
}

func TestArrayIsFoundByItsOwnNameBeforeAFlattenedOne(t *testing.T) {
	ps := short(t, `<rows:array ArraySize="2"><cells:array ArraySize="1"><e:u8/></Data></Data><e1:array Until="0"><v:u8/></Data>`)
	require.NoError(t, ps.SetArrayLengthByName("e1", 1))
	require.NoError(t, ps.SetDataByName("e1[0].v", 5))
	assert.Equal(t, 1, must(ps.GetArrayLengthByName("e1")))
	writes(t, ps, "00 00 05 00")
}
