//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

const partsXML = `<Enum Name="Kind"><Value Name="none" Is="-1"/><Value Name="add" Is="0"/><Value Name="drop" Is="3"/></Enum>
<Flags Name="Way"><Value Name="north" Is="0" Mask="7"/><Value Name="east" Is="2" Mask="7"/><Value Name="running" Is="0x80"/></Flags>
<Struct Name="Item" ClientVersion="1"><id:varint/><label:text Prefix="u8" Presence="bool"/></Struct>`

// reversed is a bytes codec that writes a length and then the content backwards.
type reversed struct{}

func (reversed) Append(dst, content []byte) ([]byte, error) {
	dst = append(append(dst, byte(len(content))), content...)
	slices.Reverse(dst[len(dst)-len(content):])
	return dst, nil
}

func (reversed) Consume(src []byte, _ int) ([]byte, int, error) {
	if len(src) == 0 || int(src[0]) >= len(src) {
		return nil, 0, io.ErrUnexpectedEOF
	}
	content := slices.Clone(src[1 : 1+src[0]])
	slices.Reverse(content)
	return content, 1 + len(content), nil
}

// decimal is an integer codec that writes digits and a semicolon.
type decimal struct{}

func (decimal) Append(dst []byte, v uint64) ([]byte, error) {
	return append(strconv.AppendInt(dst, int64(v), 10), ';'), nil
}

func (decimal) Consume(src []byte) (uint64, int, error) {
	digits, _, found := bytes.Cut(src, []byte(";"))
	if !found {
		return 0, 0, io.ErrUnexpectedEOF
	}
	v, err := strconv.ParseInt(string(digits), 10, 64)
	return uint64(v), len(digits) + 1, err
}

// faulty is a bytes codec that does whatever its function does.
type faulty func(src []byte) ([]byte, int)

func (f faulty) Append(dst, _ []byte) ([]byte, error) { return dst[:0], nil }

func (f faulty) Consume(src []byte, _ int) ([]byte, int, error) {
	content, n := f(src)
	return content, n, nil
}

// rich returns a packet of a struct T in the short spelling, which may use partsXML and the codecs of this file.
func rich(tb testing.TB, data string) *packet.PacketStruct {
	tb.Helper()
	return get(tb, define(tb, expand(partsXML+`<Struct Name="T" ClientVersion="1">`+data+`</Struct>`),
		builder.WithBytesCodec("reversed", reversed{}), builder.WithIntegerCodec("decimal", decimal{}), builder.WithEncoding("Shift_JIS", japanese.ShiftJIS),
		builder.WithBytesCodec("greedy", faulty(func(src []byte) ([]byte, int) { return nil, len(src) + 1 })),
		builder.WithBytesCodec("wild", faulty(func(src []byte) ([]byte, int) { return src[:len(src)+1], 1 })),
		builder.WithBytesCodec("huge", faulty(func([]byte) ([]byte, int) { return make([]byte, 17<<20), 1 }))), "T", 1)
}

const kindsXML = `<k:u8/><Switch On="k"><Case Is="0"><v:i8/></Case><Case Is="1, 2"><v:text Prefix="u8"/></Case>
<Case Is="3"><Data ElementName="v" Substruct="Item" Presence="bool"/></Case></Switch>`

func TestConstructsBothWays(t *testing.T) {
	long := strings.Repeat("a", 128)
	for _, c := range []struct{ name, data, json, digits string }{
		{"24 bits", `<a:u24/><b:i24 ByteOrder="big"/>`, `{"a":66051,"b":-2}`, "030201 fffffe"},
		{"low bits first", `<Data Type="group" BitOrder="low"><a:u8 Bits="3"/><b:i16 Bits="9"/><c:bool Bits="1"/></>`, `{"a":5,"b":-2,"c":true}`, "f51f"},
		{"a varint prefix", `<s:text Prefix="varint"/><b:bytes Prefix="u24"/>`, `{"s":"` + long + `","b":"01"}`, "8001" + hex.EncodeToString([]byte(long)) + "010000 01"},
		{"a group behind a varint", `<Data Type="group" Prefix="varint"><s:text/></><z:u8/>`, `{"s":"` + long + `","z":9}`, "8001" + hex.EncodeToString([]byte(long)) + "09"},
		{"a prefix on an array", `<r:array Prefix="i16"><v:u8/></><s:array Prefix="varint"><w:u8/></>`, `{"r":[{"v":7}],"s":[]}`, "0100 07 00"},
		{"lists", `<r:array Prefix="u8"><Data Type="array" Prefix="u8"><Data Type="text" Prefix="u8"/></></>`, `{"r":[["a",""],[]]}`, "02 02 0161 00 00"},
		{"a list of substructs", `<r:array ArraySize="1"><Data Substruct="Item"/></>`, `{"r":[{"id":1}]}`, "01 00"},
		{"a list up to a varint", `<r:array Until="-1"><Data Type="varint"/></>`, `{"r":[300]}`, "ac02 ffffffff0f"},
		{"included rows up to a value", `<r:array Until="-1"><Data Include="Item"/></>`, `{"r":[{"id":1}]}`, "01 00 ffffffff0f"},
		{"substructs up to a value", `<r:array Until="0"><Data Substruct="Item"/></>`, `{"r":[{"id":1}]}`, "01 00 00"},
		{"a count less one", `<n:u8/><r:array ArraySize="n-1"><Data Type="u8"/></>`, `{"n":3,"r":[7,8]}`, "03 0708"},
		{"a name with a dash", `<Data ElementName="n-1" Type="u8"/><r:array ArraySize="n-1"><Data Type="u8"/></>`, `{"n-1":1,"r":[7]}`, "01 07"},
		{"set bits", `<m:i8/><r:array ArraySize="ones(m)"><Data Type="u8"/></>`, `{"m":-127,"r":[7,8]}`, "81 0708"},
		{"set bits of a list", `<m:array Prefix="u8"><Data Type="u16"/></><r:array ArraySize="ones(m)"><Data Type="u8"/></>`, `{"m":[256,3],"r":[7,8,9]}`, "02 0001 0300 070809"},
		{"set bits of either width", `<k:u8/><m:u8 If="k"/><m:u16 If="not k"/><r:array ArraySize="ones(m)"><Data Type="u8"/></>`, `{"k":0,"m":256,"r":[7]}`, "00 0001 07"},
		{"lengths from fields", `<n:varint/><m:u8/><Data Type="group" Length="n - 1"><s:text Length="m" Encoding="utf-16le"/><z:u8/></>`, `{"n":6,"m":2,"s":"ab","z":9}`, "06 02 61006200 09"},
		{"a group of fixed size", `<Data Type="group" Length="4"><s:text Terminated="true"/></><z:u8/>`, `{"s":"a","z":9}`, "61000000 09"},
		{"absent and empty", `<a:text Prefix="u8" Presence="bool"/><b:text Prefix="u8" Presence="bool"/><c:bytes Presence="u16"/>`, `{"b":"","c":""}`, "00 0100 0100"},
		{"optional substructs", `<r:array Prefix="u8"><Data ElementName="item" Substruct="Item" Presence="bool"/></>`, `{"r":[{},{"item":{"id":0}},{"item":{"id":1,"label":""}}]}`, "03 00 010000 01010100"},
		{"presence bits", `<Data Type="bool" Bits="1" Announces="b"/><Data Type="bool" Bits="1" Announces="c"/><a:u8 Bits="6"/><b:u8/><c:u8/>`, `{"a":1,"c":0}`, "41 00"},
		{"markers", `<Data Type="u16" Marker="0xFFFD" Announces="s"/><s:text Prefix="u8"/><u:u16 Marker="0xFFFC"/><w:u16 Marker="0xFFFB"/><z:u8/>`, `{"s":"","u":0,"w":1,"z":9}`, "fdff 00 fbff 09"},
		{"chained rows", `<r:array Until="last"><Data Type="bool" Bits="1" Announces="r"/><v:u8 Bits="7"/></><z:u8/>`, `{"r":[{"v":1},{"v":2}],"z":9}`, "81 02 09"},
		{"a constant with no name", `<Data Type="u8" Value="7"/><Data Type="varint" Value="300"/><a:u8/>`, `{"a":1}`, "07 ac02 01"},
		{"a case of one kind", kindsXML, `{"k":0,"v":-1}`, "00 ff"},
		{"a shared case of another kind", kindsXML, `{"k":2,"v":"a"}`, "02 0161"},
		{"an optional substruct as a kind", kindsXML, `{"k":3,"v":{"id":5}}`, "03 01 05 00"},
		{"a masked switch with a default", `<k:u8/><Switch On="k has 3"><Case Is="1"><a:u8/></Case><Default><b:u8/></Default></Switch>`, `{"k":6,"b":1}`, "06 01"},
		{"a case that hides the chooser", `<k:u8/><Switch On="k"><Case Is="1"><k:u16/></Case><Case Is="2"><a:u8/></Case></Switch>`, `{"k#1":2,"a":7}`, "02 07"},
		{"a switch on text", `<s:text Prefix="u8"/><Switch On="s"><Case Is="'a:b', c"><a:u8/></Case><Default/></Switch>`, `{"s":"c","a":1}`, "0163 01"},
		{"names in conditions", `<k:i8 Enum="Kind" Default="none"/><Switch On="k"><Case Is="drop"><a:u8/></Case></Switch><b:u8 If="k == 'drop'"/>`, `{"k":3,"a":1,"b":2}`, "03 01 02"},
		{"empty zlib with its size", `<Data Type="zlib" Prefix="u16" Empty="prefix"><b:bytes/></>`, `{"b":""}`, "0000"},
		{"a registered encoding", `<s:text Encoding="shift-jis" Terminated="true"/>`, `{"s":"日本"}`, "93fa967b 00"},
		{"codecs", `<b:bytes Codec="reversed"/><n:i16 Codec="decimal"/><Data Type="group" Codec="reversed"><x:u8/><s:text/></>`, `{"b":"0102","n":-5,"x":1,"s":"a"}`, "020201 2d353b 026101"},
	} {
		t.Run(c.name, func(t *testing.T) { keepsBytes(t, rich(t, c.data), c.digits, c.json) })
	}
}

func TestWhatCanBeComputedIs(t *testing.T) {
	for _, c := range []struct{ data, json, digits string }{
		{`<n:u8/><r:array ArraySize="n - 1"><Data Type="u8"/></>`, `{}`, "01"},
		{`<n:u8/><r:array ArraySize="n - 1" If="n > 0"><Data Type="u8"/></>`, `{"r":[]}`, "01"},
		{`<n:u8/><r:array ArraySize="n + 1"><Data Type="u8"/></>`, `{"r":[7,8]}`, "01 0708"},
		{`<n:u8 Bits="4"/><m:u8 Bits="4"/><Data Type="group" Length="n"><s:text Length="m" If="m > 0"/><z:u8/></>`, `{"n":9,"s":"ab"}`, "32 6162 00"},
		{`<r:array ArraySize="2"><n:u8/><b:bytes Length="n - 4"/></>`, `{}`, "04 04"},
		{`<n:u8/><a:text Length="n"/><b:text Length="n"/>`, `{"a":"a","b":"bc"}`, "02 6100 6263"},
		{`<Data ElementName="i" Substruct="Item" Presence="bool"/><s:u8 Presence="bool"/>`, `{"i":{},"s":null}`, "010000 00"},
		{`<k:i8 Enum="Kind"/><w:u8 Enum="Way" Size="2"/>`, `{"k":"none","w":["east | running","0x40|north"]}`, "ff 82 40"},
		{`<r:array ArraySize="ones(r)"><Data Type="u8"/></><z:u8/>`, `{}`, "00"},
		{kindsXML, `{"v":"a","k":1}`, "01 0161"},
		{`<k:u8/><Data Type="group" Presence="bool"><Switch On="k"><Case Is="0"><v:u8/></Case><Default><v:text/></Default></Switch></>`, `{"v":7}`, "00 01 07"},
		{`<a:u24 Size="2" DefaultByteValue="1"/>`, `{}`, "010101 010101"},
		{`<n:u8/><r:array ArraySize="n"><Data Type="u8"/></><Switch On="n"><Case Is="1"><v:u8/></Case><Default><v:text/></Default></Switch>`, `{"v":7,"r":[9]}`, "01 09 07"},
		{`<n:u8/><s:text Length="n + 2"/>`, `{"s":"a"}`, "00 6100"},
		{`<n:i8/><s:text Length="n + 2"/>`, `{"s":"a"}`, "ff 61"},
		{`<n:u8/><r:array ArraySize="n"><Data Type="u8"/></><s:text Length="n"/>`, `{"r":[7,8],"s":"a"}`, "02 0708 6100"},
		{`<m:u8/><n:u8/><Data Type="group" Length="m"><a:text Length="n"/></><b:text Length="n"/>`, `{"a":"a","b":"bc"}`, "02 02 6100 6263"},
		{`<m:u8/><Data Type="group" Length="m"><n:varint/></><b:bytes Length="n - 127"/>`, `{"b":"07"}`, "02 8001 07"},
	} {
		jsonWrites(t, rich(t, c.data), c.json, c.digits)
	}
}

func TestNewConstructsByName(t *testing.T) {
	ps := rich(t, `<w:u8 Enum="Way"/><ids:array Prefix="u8"><Data Type="varint"/></>`+kindsXML)
	ps.SetDataByName("w", "east|running")
	ps.SetDataByName("ids", []int{1, 2})
	ps.SetDataByName("ids[2]", 300)
	ps.SetDataByName("k", 3)
	ps.SetDataByName("v.id", 0)
	writes(t, ps, "82 03 0102ac02 03 01 00 00")
	assert.Equal(t, "east|running|0x40", ps.Layout().Fields[0].Enum.Format(0xC2))
	assert.Equal(t, int64(300), must(ps.GetInt(must(ps.Handle("ids[]")), 2)))

	h := must(ps.Handle("v"))
	ps.SetDataByName("k", 1)
	ps.SetString(h, "a")
	assert.Equal(t, "a", must(ps.GetStringByName("v#2")))
	ps.SetDataByName("k", 0)
	ps.SetInt(h, -1)
	writes(t, ps, "82 03 0102ac02 00 ff")
}

func TestIndexesFollowTheCaseThatHolds(t *testing.T) {
	ps := rich(t, `<r:array Prefix="u8"><k:u8/><Switch On="k"><Case Is="0"><v:array Prefix="u8"><Data Type="u8"/></></Case>
<Case Is="1"><v:u8 Size="2"/></Case><Default><v:text Prefix="u8"/></Default></Switch></>`)
	h := must(ps.Handle("r[].v"))
	ps.SetDataByName("r[0].v[0]", 7)
	ps.SetDataByName("r[1].k", 1)
	ps.SetInt(h, 8, 1, 1)
	writes(t, ps, "02 00 0107 01 0008")
}

func TestTolerantReading(t *testing.T) {
	const tail = `<a:u8/><Data Type="group" Tolerant="true"><b:u8/><c:u16 Default="7"/><d:u8/></>`
	for _, c := range []struct{ data, read, json, written string }{
		{tail, "01", `{"a":1}`, "01 00 0700 00"},
		{tail, "01 00 09", `{"a":1,"b":0}`, "01 00 0700 00"},
		{`<r:array Until="0" Tolerant="true"><Data Type="u8"/></>`, "05", `{"r":[5]}`, "05 00"},
		{`<a:u16 Tolerant="true"/><b:u8 Tolerant="true"/><c:u8 If="remaining"/>`, "09", `{}`, "0000 00"},
		{`<Data Type="group" Tolerant="true"><a:u16 Tolerant="true"/><b:u8/></>`, "09", `{}`, "0000 00"},
		{`<a:varint Size="2" Tolerant="true"/>`, "09", `{}`, "00 00"},
		{`<r:array ArraySize="2" Tolerant="true"><Data Type="u8"/></>`, "", `{}`, "0000"},
		{`<Data Type="group" Tolerant="true"><r:array Until="0"><Data Type="u8"/></></>`, "", `{}`, "00"},
		{`<r:array Until="-1" Tolerant="true"><Data Type="varint"/></>`, "05", `{"r":[5]}`, "05 ffffffff0f"},
		{`<r:array Until="0"><Data Type="varint"/></><z:u8/>`, "05 8000 09", `{"r":[5],"z":9}`, "05 00 09"},
		{`<s:text Terminated="true" Tolerant="true"/>`, "61", `{"s":"a"}`, "6100"},
		{`<s:text Length="4" Tolerant="true"/>`, "6100", `{"s":"a"}`, "61000000"},
		{`<s:text Prefix="u8" Terminated="optional" Tolerant="true"/>`, "03 6100", `{"s":"a"}`, "0161"},
		{`<s:text Encoding="utf-16le" Terminated="optional"/>`, "0001 0000", `{"s":"Ā"}`, "0001"},
		{`<s:text Encoding="raw"/>`, "e9", `{"s":{"hex":"e9"}}`, "e9"},
	} {
		ps := rich(t, c.data)
		require.NoError(t, ps.LoadPacketData(unhex(t, c.read)), c.data)
		assert.Equal(t, c.json, string(must(ps.MarshalJSON())), c.data)
		writes(t, ps, c.written)
	}
}

func TestBadInputOfNewConstructs(t *testing.T) {
	for _, c := range []struct {
		data, digits, field string
		kind                error
	}{
		{`<a:varint/>`, "ffffffffff01", "a", packet.ErrMalformed},
		{`<a:varint/>`, "ffffffff1f", "a", packet.ErrMalformed},
		{`<a:varint/>`, "808080808000", "a", packet.ErrMalformed},
		{`<a:varlong/>`, "80", "a", io.ErrUnexpectedEOF},
		{`<s:text Prefix="varint"/>`, "ffffffff0f", "s", packet.ErrRange},
		{`<r:array Prefix="i8"><Data Type="u8"/></>`, "ff", "r", packet.ErrRange},
		{`<r:array Prefix="varint"><Data Type="u8"/></>`, "ffffffff07", "r", packet.ErrLimit},
		{`<r:array Prefix="varint"><Data Type="u8"/></>`, "ff7f 01", "r[1]", io.ErrUnexpectedEOF},
		{`<n:u8/><r:array ArraySize="n-1"><Data Type="u8"/></>`, "00", "r", packet.ErrRange},
		{`<n:u8/><s:text Length="n-1"/>`, "00", "s", packet.ErrRange},
		{`<n:u64/><s:text Length="n"/>`, "ffffffffffffffff", "s", io.ErrUnexpectedEOF},
		{`<s:u8 Presence="bool"/>`, "02", "s(present)", packet.ErrRange},
		{kindsXML, "09", "k", packet.ErrNoCase},
		{`<s:text Encoding="shift_jis"/>`, "93", "s", packet.ErrMalformed},
		{`<a:u8 Bits="1"/><b:u8 Bits="1" BitOrder="low"/>`, "00", "b", packet.ErrType},
		{`<Data Type="group" Tolerant="true"><r:array ArraySize="2"><v:u8/></></>`, "01", "r[1].v", io.ErrUnexpectedEOF},
		{`<r:array Prefix="u8" Tolerant="true"><v:u8/></>`, "01", "r[0].v", io.ErrUnexpectedEOF},
		{`<a:u16 Tolerant="true"/><b:u8/>`, "09", "b", io.ErrUnexpectedEOF},
		{`<b:bytes Codec="nbt"/>`, "00", "b", packet.ErrNoCodec},
		{`<b:bytes Codec="huge"/>`, "00", "b", packet.ErrLimit},
		{`<n:u8 Codec="decimal"/>`, "3330303b", "n", packet.ErrRange},
		{`<b:bytes Codec="greedy"/>`, "00", "b", nil},
		{`<b:bytes Codec="wild"/>`, "00", "b", nil},
	} {
		var fault *packet.DecodeError
		err := rich(t, c.data).LoadPacketData(unhex(t, c.digits))
		if assert.ErrorAs(t, err, &fault, c.data) {
			assert.Equal(t, c.field, fault.Field, c.data)
			assert.True(t, c.kind == nil || errors.Is(err, c.kind), "%s: %v", c.data, err)
		}
	}
}

func TestValuesThatWouldNotReadBack(t *testing.T) {
	for _, c := range []struct{ data, json, message string }{
		{kindsXML, `{"k":9}`, "k: no case for the value 9"},
		{`<m:u8/><r:array ArraySize="ones(m)"><Data Type="u8"/></>`, `{"m":3,"r":[1]}`, "m has 2 bits set, and the array has 1 rows"},
		{`<r:array Until="last"><Data Type="bool" Announces="r"/></>`, `{}`, "at least one row"},
		{`<u:u8 Marker="5"/><z:u8/>`, `{"z":5}`, "u: it is not set, so the bytes after it would be read in its place"},
		{`<Data Type="group" Length="1"><a:u16/></>`, `{}`, "the content takes 2 bytes, and its Length is 1"},
		{`<n:u8 Bits="1"/><s:text Length="n"/>`, `{"s":"ab"}`, "n: out of range"},
		{`<r:array Prefix="u8"><Data Type="u8"/></>`, `{"r":[0` + strings.Repeat(",0", 255) + `]}`, "r(count): out of range"},
		{`<n:u16/><r:array ArraySize="n"><q:array ArraySize="n"><k:u8/><s:text Length="k"/></></>`, `{"n":60000}`, ".q: the memory for the rows and text is over the limit"},
		{`<k:u8/><m:i8 If="k"/><m:u16 If="not k"/><r:array ArraySize="ones(m)"><Data Type="u8"/></>`, `{"m":1,"r":[7]}`, "count and rows disagree"},
		{`<n:u16/><r:array ArraySize="n"><m:u32/><Data Type="group" Length="m"><q:array ArraySize="n"><v:u8 Size="200"/></></></>`, `{"n":60000}`, "the length of the packet is over the limit"},
		{`<b:bytes Codec="wild"/>`, `{}`, "wrote no bytes"},
		{`<s:text Encoding="shift_jis"/>`, `{"s":"😀"}`, "cannot be written in Shift_JIS"},
		{`<k:i8 Enum="Kind"/>`, `{"k":"dorp"}`, `did you mean "drop"`},
	} {
		ps := rich(t, c.data)
		ps.UnmarshalJSON([]byte(c.json))
		assert.ErrorContains(t, errorOf(ps.Serialize()), c.message, c.data)
	}
}

func TestLengthOrMaskThatCanBeAbsent(t *testing.T) {
	for _, user := range []string{`<s:text Length="n"%s/>`, `<Data Type="group" Length="n"%s/>`, `<r:array ArraySize="ones(n)"%s><v:u8/></>`} {
		warnings := func(condition string) []builder.Diagnostic {
			return define(t, expand(`<Struct Name="T" ClientVersion="1"><k:u8/><n:u8 If="k"/>`+fmt.Sprintf(user, condition)+`</Struct>`)).Diagnostics()
		}
		require.Len(t, warnings(""), 1, user)
		assert.Equal(t, "depends-on-absent", warnings("")[0].Kind)
		assert.Empty(t, warnings(` If="k"`), user)
	}
}

func TestSubstructChosenByClient(t *testing.T) {
	sb := define(t, expand(`<Struct Name="P" ClientVersion="1"><x:u8/></Struct><Struct Name="P" ClientVersion="5"><x:u16/></Struct>
<Struct Name="T" ClientVersion="1"><Data ElementName="p" Substruct="P" ByClient="true"/><Data Include="P" ByClient="true"/></Struct>`))
	assert.Empty(t, sb.Diagnostics())
	keepsBytes(t, get(t, sb, "T", 4), "01 02", `{"p":{"x":1},"x":2}`)
	keepsBytes(t, get(t, sb, "T", 5), "0100 0200", `{"p":{"x":1},"x":2}`)
}

func TestLengthInsideAGroupWhoseOwnFindsNoField(t *testing.T) {
	_, err := rich(t, `<n:u8/><Data Type="group" Length="gone"><s:text Length="n"/></>`).Serialize()
	assert.ErrorContains(t, err, "no field gives its Length")
}
