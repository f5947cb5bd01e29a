//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var shortField = regexp.MustCompile(`<([a-z_0-9]+):(\w+)`)

// expand spells <name:type .../> out as a Data element, and </> as its end tag.
func expand(short string) string {
	return strings.ReplaceAll(shortField.ReplaceAllString(short, `<Data ElementName="$1" Type="$2"`), "</>", "</Data>")
}

const pointXML = `<Struct Name="Point" ClientVersion="1"><x:u8/><y:u8 IfSet="x"/></Struct>
<Struct Name="List" ClientVersion="1"><n:u8/><rows:array ArraySize="n"><v:u8/></></Struct>
<Struct Name="Tail" ClientVersion="1"><extra:u8 IfSet="mode"/></Struct>`

// short returns a packet of a struct T in the short spelling, which may use Point, List and Tail.
func short(tb testing.TB, data string) *packet.PacketStruct {
	tb.Helper()
	return get(tb, define(tb, expand(pointXML+`<Struct Name="T" ClientVersion="1">`+data+`</Struct>`)), "T", 1)
}

// language gives, for each construct, a definition, values and their bytes.
var language = []struct{ name, data, json, digits string }{
	{"byte order", `<a:u16 ByteOrder="big"/><b:i32 ByteOrder="big"/><c:f32 ByteOrder="big"/><d:u16/>`, `{"a":1,"b":-2,"c":1,"d":1}`, "0001 fffffffe 3f800000 0100"},
	{"inherited byte order", `<Data Type="group" ByteOrder="big"><a:u64/><s:EQ2_16BitString/></>`, `{"a":1,"s":"x"}`, "0000000000000001 0001 78"},
	{"varints", `<a:varint/><b:varint/><c:uvarint/><d:varlong/><e:uvarlong/>`, `{"a":754,"b":-1,"c":4294967295,"d":-1,"e":128}`, "f205 ffffffff0f ffffffff0f ffffffffffffffffff01 8001"},
	{"zigzag", `<a:zigzag Size="3"/><b:zigzaglong/>`, `{"a":[-1,1,-2147483648],"b":-65}`, "01 02 ffffffff0f 8101"},
	{"a varint as a count", `<n:varint/><r:array ArraySize="n"><v:varint/></>`, `{"n":1,"r":[{"v":300}]}`, "01 ac02"},
	{"bool and size", `<a:bool/><b:u8 Size="3"/>`, `{"a":true,"b":[1,2,3]}`, "01 010203"},
	{"constant and padding", `<a:u8 Value="7"/><Data Type="pad" Length="2"/><b:u8/>`, `{"a":7,"b":1}`, "07 0000 01"},
	{"bits", `<a:u8 Bits="3"/><b:i16 Bits="9"/><c:bool Bits="1"/><d:u8/>`, `{"a":5,"b":-1,"c":true,"d":9}`, "bff8 09"},
	{"align", `<a:u8 Bits="1"/><Data Type="align"/><b:u8 Bits="1"/>`, `{"a":1,"b":1}`, "80 80"},
	{"bits across rows", `<r:array ArraySize="3"><v:u8 Bits="4"/></>`, `{"r":[{"v":1},{"v":2},{"v":3}]}`, "1230"},
	{"fixed text", `<s:text Length="4"/><t:text Length="2"/>`, `{"s":"ab","t":"cd"}`, "61620000 6364"},
	{"terminated text", `<s:text Terminated="true"/><t:text Prefix="u8" Terminated="true"/>`, `{"s":"a","t":"b"}`, "6100 026200"},
	{"text to the end", `<s:text Encoding="windows-1252"/>`, `{"s":"€é"}`, "80e9"},
	{"utf-16", `<s:text Encoding="utf-16be" Prefix="u8" Counts="units"/><t:text Encoding="utf-16le" Terminated="true"/>`, `{"s":"😀","t":"Ā"}`, "02d83dde00 00010000"},
	{"bytes", `<a:bytes Length="2"/><b:bytes Prefix="u8"/><c:bytes/>`, `{"a":"0001","b":"00","c":"ff00"}`, "0001 0100 ff00"},
	{"signed short form", `<a:sint16 Size="100" OversizedByte="0xFF"/><b:sint16 Size="100" OversizedByte="0xFF"/>`, `{"a":-2,"b":-1}`, "fe ffffff"},
	{"rows up to a value", `<r:array Until="0"><id:u16/><v:u8/></><z:u8/>`, `{"r":[{"id":256,"v":0}],"z":9}`, "0001 00 0000 09"},
	{"rows up to the end", `<r:array Until="end"><v:u16/></>`, `{"r":[{"v":1},{"v":2}]}`, "0100 0200"},
	{"three levels", `<n:u8/><a:array ArraySize="n"><n:u8/><b:array ArraySize="n"><n:u8/><c:array ArraySize="n"><v:u8/></></></>`,
		`{"n":1,"a":[{"n":2,"b":[{"n":0,"c":[]},{"n":1,"c":[{"v":9}]}]}]}`, "01 02 00 01 09"},
	{"outer count", `<w:u8/><h:u8/><a:array ArraySize="h"><b:array ArraySize="w"><v:u8/></></>`,
		`{"w":1,"h":2,"a":[{"b":[{"v":7}]},{"b":[{"v":8}]}]}`, "01 02 07 08"},
	{"shared count", `<n:i8/><a:array ArraySize="n"><v:u8/></><b:array ArraySize="n"><w:u8/></>`, `{"n":1,"a":[{"v":7}],"b":[{"w":8}]}`, "01 07 08"},
	{"count of an absent array", `<k:u8/><n:u8/><a:array ArraySize="n" IfSet="k"><v:u8/></>`, `{"k":0,"n":5}`, "00 05"},
	{"conditions in rows look outward", `<k:u8/><r:array ArraySize="2"><on:u8/><a:u8 IfSet="on"/><b:u8 IfEquals="k=3"/></>`,
		`{"k":3,"r":[{"on":0,"b":1},{"on":1,"a":2,"b":3}]}`, "03 0001 010203"},
	{"the row hides the root", `<k:u8/><r:array ArraySize="1"><k:u8/><a:u8 IfNotSet="k"/></>`, `{"k":1,"r":[{"k":0,"a":5}]}`, "01 0005"},
	{"equality", `<k:i8/><s:text Prefix="u8"/><a:u8 IfEquals="k=-3"/><b:u8 IfEquals="k"/><c:u8 IfNotEquals="s=x"/><d:u8 IfEquals="s=x"/>`,
		`{"k":-3,"s":"x","a":1,"d":4}`, "fd 0178 01 04"},
	{"lists of names", `<j:u8/><k:u8/><a:u8 IfSet="j, k"/><b:u8 IfNotSet="j,k"/>`, `{"j":0,"k":1,"a":2}`, "00 01 02"},
	{"expressions", `<k:u8/><a:u8 If="k has 0xC0 == 0x80"/><b:u8 If="k in 1, 2"/><c:u8 If="not (k below 3 or k > 200) and k != 5"/>`, `{"k":129,"a":1,"c":3}`, "81 01 03"},
	{"conditions survive substructs", `<Data ElementName="p" Substruct="Point" Size="2"/><z:u8 If="p.x == 0"/>`, `{"p":[{"x":0},{"x":1,"y":2}],"z":3}`, "00 0102 03"},
	{"arrays survive substructs", `<r:array ArraySize="1"><Data ElementName="l" Substruct="List" Size="2"/></>`,
		`{"r":[{"l":[{"n":1,"rows":[{"v":7}]},{"n":0,"rows":[]}]}]}`, "0107 00"},
	{"a substruct looks outward", `<mode:u8/><Data ElementName="t" Substruct="Tail"/>`, `{"mode":1,"t":{"extra":2}}`, "01 02"},
	{"a condition on a substruct", `<k:u8/><Data ElementName="p" Substruct="Point" IfEquals="k=2"/>`, `{"k":1}`, "01"},
	{"include", `<Data Include="Point"/>`, `{"x":1,"y":2}`, "01 02"},
	{"alternatives", `<k:u8/><v:u8 If="k == 0"/><v:u32 If="k != 0" ByteOrder="big"/>`, `{"k":1,"v":300}`, "01 0000012c"},
	{"optional and absent", `<a:u8/><b:u16 If="remaining"/>`, `{"a":1}`, "01"},
	{"optional and zero", `<a:u8/><b:u16 If="remaining"/>`, `{"a":1,"b":0}`, "01 0000"},
	{"group with a length", `<Data Type="group" Prefix="u16"><a:u8/><s:text/></><z:u8/>`, `{"a":1,"s":"xy","z":2}`, "0300 017879 02"},
	{"empty zlib block", `<Data Type="group" Prefix="u8"><Data Type="zlib" Prefix="u32"><s:text/></></>`, `{"s":""}`, "00"},
	{"repeated names", `<a:u8/><a:u8/><a:u8/>`, `{"a#1":1,"a#2":2,"a":3}`, "010203"},
	{"64 bits", `<a:u64/><b:i64/>`, `{"a":18446744073709551615,"b":-9223372036854775807}`, "ffffffffffffffff 0100000000000080"},
	{"odd floats", `<a:f32/><b:f32/><c:f64/><d:f32/><e:f32/>`, `{"a":"NaN","b":"NaN:0xff800001","c":"-Infinity","d":-0.0,"e":0.10000000149011612}`,
		"0000c07f 010080ff 000000000000f0ff 00000080 cdcccc3d"},
	{"odd text", `<a:EQ2_8BitString/><b:EQ2_8BitString/><c:char Size="3"/>`, `{"a":{"hex":"ff00"},"b":"\u001b\"\u0000","c":[97,0,98]}`, "02ff00 031b2200 610062"},
	{"strings with a size", `<s:EQ2_8BitString Size="2"/>`, `{"s":["a","b"]}`, "0161 0162"},
	{"colours", `<c:color/><e:equipment/>`, `{"c":"#010203","e":{"model":4,"color":"#050607","highlight":"#08090a"}}`, "010203 0400 050607 08090a"},
	{"second type", `<n:u8/><r:array ArraySizeVariable="n"><stat_type:int16/><value:float Type2="sint16" OversizedValue="127" OversizedByte="127"/></>`,
		`{"n":2,"r":[{"stat_type":6,"value":1},{"stat_type":1,"value":-2}]}`, "02 0600 0000803f 0100 fe"},
	{"a selector that comes too late", `<value_0:float Type2="sint16"/><stat_type_0:int16/>`, `{"value_0":1,"stat_type_0":6}`, "0100 0600"},
	{"a count with a second type", `<n:float Type2="int8"/><r:array ArraySizeVariable="n"><v:u8/></>`, `{"n":1,"r":[{"v":2}]}`, "01 02"},
	{"an array with the name of another", `<r:array/><n:u8/><r:array ArraySizeVariable="n"><v:u8/></>`, `{"r#1":[],"n":1,"r":[{"v":2}]}`, "01 02"},
}

func TestEveryConstructWritesAndReads(t *testing.T) {
	for _, tc := range language {
		t.Run(tc.name, func(t *testing.T) {
			ps, data := short(t, tc.data), unhex(t, tc.digits)
			require.NoError(t, ps.UnmarshalJSON([]byte(tc.json)))
			writes(t, ps, tc.digits)

			ps.Reset()
			require.NoError(t, ps.LoadPacketData(data))
			assert.Equal(t, len(data), ps.Consumed())
			assert.Equal(t, tc.json, string(must(ps.MarshalJSON())))
			writes(t, ps, tc.digits)
		})
	}
}

func TestVersionTestsAreSettledForEachClient(t *testing.T) {
	sb := define(t, expand(`<Struct Name="T" ClientVersion="0"><v:u8 If="client below 7.0.9"/><v:u16 If="client >= 7.0.9"/><w:u8 If="client == 7.0.9.1"/></Struct>`))
	for client, digits := range map[types.Version]string{9: "05", types.Dotted(7, 0, 8, 99): "05", types.Dotted(7, 0, 9, 0): "0500", types.Dotted(7, 0, 9, 1): "0500 06", types.Latest: "0500"} {
		ps := get(t, sb, "T", client)
		require.NoError(t, ps.SetDataByName("v", 5))
		require.NoError(t, ps.SetDataByName("w", 6))
		writes(t, ps, digits)
	}
}

func TestFlagsAreVisibleInPlainArraysOnly(t *testing.T) {
	ps := short(t, `<n:u8/><a:array ArraySize="n"><x:u8 IfFlagSet="f"/><y:u16 IfFlagNotSet="f"/></><b:array ArraySizeVariable="n"><z:u32 IfFlagSet="f"/></>`)
	ps.SetDataByName("n", 1)
	writes(t, ps, "01 0000")
	ps.AddFlag("f")
	writes(t, ps, "01 00")
	ps.RemoveFlag("f")
	writes(t, ps, "01 0000")
}

func TestOptionalFieldIsAbsentUntilSetOrRead(t *testing.T) {
	ps := short(t, `<a:u8 If="remaining"/><b:u8 If="remaining"/>`)
	writes(t, ps, "")
	ps.SetDataByName("b", 2)
	_, err := ps.Serialize()
	require.ErrorContains(t, err, "T v1: a: ", "b would be read as a")
	ps.SetDataByName("a", 0)
	writes(t, ps, "00 02")

	require.NoError(t, ps.LoadPacketData([]byte{1}))
	assert.True(t, must(ps.IsPresent("a")))
	assert.False(t, must(ps.IsPresent("b")))
}

func TestZlibBlockRoundTrips(t *testing.T) {
	ps := short(t, `<Data Type="group" Prefix="u16"><Data Type="zlib" Prefix="u32"><a:u8/><s:text/></></><z:u8/>`)
	text := strings.Repeat("gump ", 1000)
	ps.SetDataByName("s", text)
	ps.SetDataByName("z", 9)
	data := must(ps.Serialize())
	assert.Less(t, len(data), 100)
	assert.Equal(t, unhex(t, "89130000"), data[2:6], "the inflated size")

	ps.Reset()
	require.NoError(t, ps.LoadPacketData(data))
	assert.Equal(t, text, must(ps.GetStringByName("s")))
	assert.Equal(t, uint8(9), must(ps.GetUint8ByName("z")))
}
