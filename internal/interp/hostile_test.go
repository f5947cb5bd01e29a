package interp_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func field(name, typ string) string { return `<Data ElementName="` + name + `" Type="` + typ + `"/>` }

func array(name, attributes string, row ...string) string {
	return `<Data ElementName="` + name + `" Type="array" ` + attributes + `>` + strings.Join(row, "") + `</Data>`
}

func open(t *testing.T, source builder.Source, name string, limits types.Limits) *packet.PacketStruct {
	t.Helper()
	sb := builder.NewStructBuilder(builder.WithLimits(limits))
	require.NoError(t, sb.Load(source))
	p, err := sb.GetStruct(name, types.Latest)
	require.NoError(t, err)
	return p
}

func define(t *testing.T, limits types.Limits, data string) *packet.PacketStruct {
	t.Helper()
	return open(t, builder.Reader("t.xml", strings.NewReader(`<Struct Name="T" ClientVersion="1">`+data+`</Struct>`)), "T", limits)
}

var (
	ghost  = `<Data ElementName="ghost" Type="u8" If="flag(never)"/>`
	giant  = `<Data ElementName="giant" Type="u64" Size="65535" If="flag(never)"/>`
	octet  = field("v", "u8")
	zipped = `<Data Type="group" Prefix="u32"><Data ElementName="z" Type="zlib" Prefix="u32">` + field("b", "bytes") + `</Data></Data>`
)

// zip makes the input of zipped.
func zip(stated uint32, stream []byte) []byte {
	head := binary.LittleEndian.AppendUint32(nil, uint32(4+len(stream)))
	return append(binary.LittleEndian.AppendUint32(head, stated), stream...)
}

func TestHostileInputIsRefusedInBoundedMemory(t *testing.T) {
	ones := func(n int) []byte { return bytes.Repeat([]byte{0xff}, n) }
	stream, bomb := buffer.AppendZlib(nil, make([]byte, 100)), buffer.AppendZlib(nil, make([]byte, 20<<20))
	corrupt := slices.Clone(stream)
	corrupt[len(corrupt)-1]++

	for _, tc := range []struct {
		name, data string
		limits     types.Limits
		input      []byte
		kind       error
		field      string
		offset     int
		mebibytes  int // that the decoder may take, less one
	}{
		{name: "rows that are not there", data: field("n", "u16") + array("a", `ArraySize="n"`, `<Data ElementName="v" Type="u8" Size="9999"/>`), input: ones(9),
			kind: io.ErrUnexpectedEOF, field: "a[0].v", offset: 2},
		{name: "count above the limit", data: field("n", "u32") + array("a", `ArraySizeVariable="n"`, octet), input: ones(9), kind: packet.ErrLimit, field: "a", offset: 4},
		{name: "count that overflows", data: field("n", "u64") + array("a", `ArraySize="n"`, field("v", "u64")), input: ones(9), kind: packet.ErrLimit, field: "a", offset: 8},
		{name: "negative count", data: field("n", "i8") + array("a", `ArraySize="n"`, octet), input: ones(300), kind: packet.ErrRange, field: "a", offset: 1},
		{name: "MaxArraySize", data: field("n", "u8") + array("a", `ArraySizeVariable="n" MaxArraySize="2"`, octet), input: []byte{3, 0, 0, 0}, kind: packet.ErrLimit, field: "a", offset: 1},
		{name: "fewer rows allowed", data: array("a", `Until="end"`, octet), limits: types.Limits{Rows: 2}, input: ones(3), kind: packet.ErrLimit, field: "a", offset: 2},
		{name: "no sentinel", data: array("a", `Until="0"`, octet), input: ones(3), kind: io.ErrUnexpectedEOF, field: "a[3].v", offset: 3},
		{name: "empty rows up to the end", data: array("a", `Until="end"`, ghost), input: ones(1), kind: packet.ErrLimit, field: "a"},
		{name: "fewer empty rows allowed", data: field("n", "u8") + array("a", `ArraySize="n"`, ghost), limits: types.Limits{EmptyRows: 2}, input: []byte{3}, kind: packet.ErrLimit, field: "a", offset: 1},
		{name: "empty rows in two arrays", data: field("n", "u16") + array("a", `ArraySize="n"`, ghost) + array("b", `ArraySize="n"`), input: ones(2), kind: packet.ErrLimit, field: "b", offset: 2},
		{name: "nested counts", data: field("n", "u16") + array("a", `ArraySizeVariable="n"`, field("m", "u16"), array("b", `ArraySizeVariable="m"`, ghost)), input: ones(1000),
			kind: packet.ErrLimit, field: "a[1].b", offset: 6},
		{name: "one count for all levels", data: field("n", "u16") + array("a", `ArraySize="n"`, array("b", `ArraySize="n"`, array("c", `ArraySize="n"`, ghost))), input: ones(2),
			kind: packet.ErrLimit, field: "a[0].b", offset: 2, mebibytes: 16},
		{name: "constant counts", data: array("a", `ArraySize="65535"`, array("b", `ArraySize="65535"`, ghost)), kind: packet.ErrLimit, field: "a", mebibytes: 16},
		{name: "empty rows that are large in memory", data: field("n", "u16") + array("a", `ArraySize="n"`, giant), input: ones(2), kind: packet.ErrLimit, field: "a", offset: 2},
		{name: "small rows that are large in memory", data: array("a", `Until="end"`, octet, giant), limits: types.Limits{RowMemory: 1 << 20}, input: ones(100), kind: packet.ErrLimit, field: "a", offset: 2, mebibytes: 4},
		{name: "string length", data: octet + field("s", "EQ2_32BitString"), input: ones(9), kind: io.ErrUnexpectedEOF, field: "s", offset: 1},
		{name: "length in units", data: `<Data ElementName="s" Type="text" Encoding="utf-16be" Prefix="u32" Counts="units"/>`, input: []byte{1, 0, 0, 0x80, 0, 'a'}, kind: io.ErrUnexpectedEOF, field: "s"},
		{name: "no terminator", data: `<Data ElementName="s" Type="text" Terminated="true"/>`, input: []byte("abc"), kind: io.ErrUnexpectedEOF, field: "s"},
		{name: "not UTF-8", data: field("s", "text"), input: ones(1), kind: packet.ErrMalformed, field: "s"},
		{name: "wrong constant", data: octet + `<Data ElementName="c" Type="u16" Value="7"/>`, input: ones(3), kind: packet.ErrRange, field: "c", offset: 1},
		{name: "cut after a marker", data: `<Data ElementName="o" Type="int32" OversizedValue="255"/>`, input: ones(1), kind: io.ErrUnexpectedEOF, field: "o"},
		{name: "field past its group", data: `<Data Type="group" Prefix="u8">` + field("w", "u16") + `</Data>`, input: []byte{1, 0, 0, 0}, kind: io.ErrUnexpectedEOF, field: "w", offset: 1},
		{name: "zlib bomb that owns up", data: zipped, input: zip(20<<20, bomb), kind: packet.ErrLimit, field: "z", offset: 4},
		{name: "zlib bomb that lies", data: zipped, input: zip(100, bomb), kind: packet.ErrLimit, field: "z", offset: 4},
		{name: "zlib bomb with no size", data: `<Data ElementName="z" Type="zlib">` + octet + `</Data>`, limits: types.Limits{Inflated: 1 << 20}, input: bomb,
			kind: packet.ErrLimit, field: "z", mebibytes: 6},
		{name: "zlib size that lies", data: zipped, input: zip(16<<20, stream), kind: packet.ErrMalformed, field: "z", offset: 4},
		{name: "zlib cut short", data: zipped, input: zip(100, stream[:len(stream)-5]), kind: packet.ErrMalformed, field: "z", offset: 4},
		{name: "zlib checksum", data: zipped, input: zip(100, corrupt), kind: packet.ErrMalformed, field: "z", offset: 4},
		{name: "zlib blocks share the limit", data: array("a", `Until="end"`, zipped), limits: types.Limits{Inflated: 199}, input: bytes.Repeat(zip(100, stream), 2),
			kind: packet.ErrLimit, field: "a[1].z", offset: 12 + len(stream)},
	} {
		t.Run(tc.name, func(t *testing.T) {
			p := define(t, tc.limits, tc.data)
			var err error
			assert.Less(t, allocated(func() { err = p.LoadPacketData(tc.input) }), (tc.mebibytes+1)<<20)
			require.ErrorIs(t, err, tc.kind)
			var fault *packet.DecodeError
			require.ErrorAs(t, err, &fault)
			assert.True(t, strings.HasPrefix(fault.Field, tc.field), fault.Field)
			assert.Equal(t, tc.offset, fault.Offset)
		})
	}
}

func TestLimitsAllowWhatIsWithinThem(t *testing.T) {
	list := field("n", "u32") + array("a", `ArraySize="n"`, ghost)
	require.NoError(t, define(t, types.Limits{}, list).LoadPacketData([]byte{0xff, 0xff, 0, 0}))
	require.ErrorIs(t, define(t, types.Limits{}, list).LoadPacketData([]byte{0, 0, 1, 0}), packet.ErrLimit)
	require.NoError(t, define(t, types.Limits{Rows: 65536, EmptyRows: 65536}, list).LoadPacketData([]byte{0, 0, 1, 0}))
	require.NoError(t, define(t, types.Limits{Inflated: 100}, zipped).LoadPacketData(zip(100, buffer.AppendZlib(nil, make([]byte, 100)))))
}

func TestFloatColorOutOfRange(t *testing.T) {
	p := define(t, types.Limits{}, field("c", "color"))
	p.SetFloatColors(true)
	for _, bits := range []uint32{0x3f800001, 0xbf000000, 0x7fc00000} {
		assert.ErrorIs(t, p.LoadPacketData(binary.LittleEndian.AppendUint32(make([]byte, 8), bits)), packet.ErrRange)
	}
}

func TestFrameHeaderFaults(t *testing.T) {
	p := open(t, builder.Protocol("uo"), "CompressedGump", types.Limits{})
	for input, says := range map[string]string{"": "(opcode) at byte 0", "\x01": "the opcode is 0x01, not 0xDD", "\xdd\x00\x02": "shorter than the header", "\xdd\xff\xff": "(length) at byte 1"} {
		assert.ErrorContains(t, p.LoadPacketData([]byte(input)), says)
	}
}

func TestEncodingFaults(t *testing.T) {
	own := func(limits types.Limits, data string) *packet.PacketStruct { return define(t, limits, data) }
	var none types.Limits
	nested := func(attribute string, row string) string {
		return field("n", "u32") + array("a", attribute+`="n"`, array("b", attribute+`="n"`, row))
	}
	for _, tc := range []struct {
		p     *packet.PacketStruct
		name  string
		value any
		kind  error
		field string
	}{
		{own(none, field("n", "u8")+array("a", `ArraySize="n"`, octet)), "a[255].v", 1, packet.ErrRange, "a[255].v"},
		{own(none, field("n", "u8")+array("a", `ArraySizeVariable="n"`, octet)), "v_255", 1, packet.ErrRange, "a[255].v"},
		{own(none, field("n", "u32")+array("a", `ArraySize="n"`, octet)), "a[999999999].v", 1, packet.ErrLimit, "a[999999999].v"},
		{own(none, field("n", "u32")+array("a", `ArraySizeVariable="n"`, octet)), "n", -1, packet.ErrLimit, "a"},
		{own(none, field("n", "i8")+array("a", `ArraySize="n"`, octet)), "n", -2, packet.ErrRange, "a"},
		{own(none, field("n", "u16")+array("a", `ArraySize="n"`, `<Data ElementName="v" Type="u8" Size="999"/>`)), "n", 65535, packet.ErrLimit, "a"},
		{own(none, field("n", "u16")+array("a", `ArraySize="n"`, giant)), "a[60000].giant", 1, packet.ErrLimit, "a[60000].giant"},
		{own(none, nested("ArraySize", ghost)), "n", 65535, packet.ErrLimit, "a"},
		{own(types.Limits{Encoded: 1 << 16}, nested("ArraySize", octet)), "n", 60000, packet.ErrLimit, "a[1].b"},
		{own(none, array("a", `ArraySize="2"`, octet)), "a[2].v", 1, packet.ErrIndex, "a[2].v"},
		{own(none, array("a", `Until="7"`, octet)), "a[0].v", 7, packet.ErrRange, "a[0].v"},
		{own(none, array("a", `ArraySizeVariable="typo"`, octet)), "a[0].v", 1, packet.ErrIndex, "a[0].v"},
		{own(types.Limits{Encoded: 3}, field("s", "EQ2_8BitString")), "s", "abc", packet.ErrLimit, "s"},
		{own(types.Limits{Inflated: 3}, zipped), "b", "abcd", packet.ErrLimit, "b"},
		{own(none, `<Data ElementName="g" Type="group" Prefix="u8">`+field("s", "text")+`</Data>`), "s", strings.Repeat("a", 256), packet.ErrRange, "g"},
		{open(t, builder.Protocol("mmosg"), "Connect", none), "password", strings.Repeat("a", 65536), packet.ErrRange, "password"},
		{open(t, builder.Protocol("uo"), "CompressedGump", none), "layout", "a\x00b", packet.ErrRange, "layout"},
		{open(t, builder.Protocol("uo"), "CompressedGump", none), "serial", uint64(1 << 32), packet.ErrRange, "serial"},
		{open(t, builder.Protocol("uo"), "CompressedGump", none), "line_count", 1 << 30, packet.ErrLimit, "lines"},
	} {
		var err error
		assert.Less(t, allocated(func() {
			_ = tc.p.SetDataByName(tc.name, tc.value)
			_, err = tc.p.Serialize()
		}), 4<<20, tc.name)
		var fault *packet.FieldError
		if assert.ErrorIs(t, err, tc.kind, tc.name) && assert.ErrorAs(t, err, &fault) {
			assert.True(t, strings.HasPrefix(fault.Field, tc.field), "%s: %v", tc.name, err)
		}
	}
}

func TestFrameTooLongForItsHeader(t *testing.T) {
	p := open(t, builder.Reader("p.xml", strings.NewReader(`<Protocol Name="p" Opcode="u8" Length="u8">
<Struct Name="T" Opcode="1" Length="variable">`+field("s", "text")+`</Struct></Protocol>`)), "T", types.Limits{})
	require.NoError(t, p.SetDataByName("s", strings.Repeat("a", 253)))
	data, err := p.Serialize()
	require.NoError(t, err)
	assert.Equal(t, []byte{1, 255}, data[:2])
	require.NoError(t, p.SetDataByName("s", strings.Repeat("a", 254)))
	_, err = p.Serialize()
	assert.ErrorIs(t, err, packet.ErrLimit)
}
