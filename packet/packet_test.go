//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

// This file is a tour of the basic API. It uses no other file of the package, so that
// TestFromAnotherModule can run it as a user's code.

import (
	"bytes"
	"encoding/hex"
	"log"
	"math"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// define returns a builder with some structs.
func define(tb testing.TB, xml string, opts ...builder.Option) *builder.StructBuilder {
	tb.Helper()
	sb := builder.NewStructBuilder(opts...)
	require.NoError(tb, sb.ProcessXML("test.xml", strings.NewReader(xml)))
	return sb
}

func get(tb testing.TB, sb *builder.StructBuilder, name string, client types.Version) *packet.PacketStruct {
	tb.Helper()
	ps, err := sb.GetStruct(name, client)
	require.NoError(tb, err)
	return ps
}

// fields returns a packet of a struct T that has the given Data elements.
func fields(tb testing.TB, data string, opts ...builder.Option) *packet.PacketStruct {
	tb.Helper()
	return get(tb, define(tb, `<Struct Name="T" ClientVersion="1">`+data+`</Struct>`, opts...), "T", 1)
}

func testStructs(tb testing.TB) *builder.StructBuilder {
	tb.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(tb, sb.ProcessFS(metadata.FS, metadata.TestStructs))
	return sb
}

// unhex reads hex digits, which may have spaces between them.
func unhex(tb testing.TB, digits string) []byte {
	tb.Helper()
	b, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	require.NoError(tb, err)
	return b
}

// writes checks the bytes of a packet.
func writes(tb testing.TB, ps *packet.PacketStruct, digits string) {
	tb.Helper()
	data, err := ps.Serialize()
	require.NoError(tb, err)
	assert.Equal(tb, strings.ReplaceAll(digits, " ", ""), hex.EncodeToString(data))
}

// must returns the value of a getter that is not meant to fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// TestQuickStart runs the snippets of the quick start, one after another.
func TestQuickStart(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("metadata", metadata.FS))
	conn := new(bytes.Buffer)

	// Create a builder and load XML definitions
	sb := builder.NewStructBuilder()
	err := sb.ProcessXMLFile("metadata/TestStructs.xml")
	if err != nil {
		log.Fatal(err)
	}

	// Get a packet structure for a specific client version
	ps, err := sb.GetStruct("LS_LoginReply", 1096)
	if err != nil {
		log.Fatal(err)
	}

	// Set individual fields
	ps.SetDataByName("session_id", uint32(12345))
	ps.SetDataByName("server_name", "TestServer")
	ps.SetDataByName("player_level", uint8(50))

	// Set array data
	ps.SetArrayDataByName("item_id", int32(1001), 0) // First element
	ps.SetArrayDataByName("item_id", int32(1002), 1) // Second element

	// Serialize to bytes
	data, err := ps.Serialize()
	if err != nil {
		log.Fatal(err)
	}

	// Send over network
	conn.Write(data)

	const reply = "39300000 0a00 54657374536572766572 32"
	assert.Equal(t, unhex(t, reply), data)
	assert.Equal(t, []string{"item_id"}, ps.Skipped(), "only a later version has the array")

	{
		// Receive packet data
		data := make([]byte, 1024)
		n, _ := conn.Read(data)

		// Get packet structure template
		ps, _ := sb.GetStruct("LS_LoginReply", 1096)

		// Deserialize
		err := ps.LoadPacketData(data[:n])
		if err != nil {
			log.Fatal(err)
		}

		// Read field values
		sessionID, _ := ps.GetUint32ByName("session_id")
		serverName, _ := ps.GetStringByName("server_name")

		assert.Equal(t, uint32(12345), sessionID)
		assert.Equal(t, "TestServer", serverName)
	}

	// Check available versions
	version, err := sb.GetVersion("LS_LoginReply", 1096)
	require.NoError(t, err)
	assert.EqualValues(t, 1096, version)

	ps2 := ps.Clone()

	addHealth(ps)
	addItems(ps)

	// Add flag
	ps.AddFlag("has_advanced_stats")

	// Check flag
	assert.True(t, ps.HasFlag("has_advanced_stats"))
	assert.False(t, ps2.HasFlag("has_advanced_stats"))

	writes(t, ps, reply+"6400")
	writes(t, ps2, reply)
}

func addHealth(ps *packet.PacketStruct) {
	ds := packet.NewDataStruct()
	ds.SetName("player_health")
	ds.SetDataType(types.DataStructInt32)
	ds.SetDefaultValue(100)
	ds.SetOversized(32767)
	ds.SetOversizedByte(0xFF)
	ps.AddDataStruct(ds)
}

func addItems(ps *packet.PacketStruct) {
	// Create array element template
	template := packet.NewPacketStruct()
	template.SetSubPacket(true)
	idField := packet.NewDataStruct()
	idField.SetName("id")
	idField.SetDataType(types.DataStructInt32)
	template.AddDataStruct(idField)

	// Create array field
	arrayField := packet.NewDataStruct()
	arrayField.SetName("items")
	arrayField.SetDataType(types.DataStructArray)
	arrayField.SetArraySizeVariable("count")
	arrayField.SetArrayTemplate(template)
	ps.AddDataStruct(arrayField)
}

func TestCustomField(t *testing.T) {
	ps := packet.NewPacketStruct()
	addHealth(ps)
	writes(t, ps, "6400")
	// 255 and 511 would start with the marker, so they take the long form.
	for health, digits := range map[uint32]string{0: "0000", 255: "ff ff000000", 256: "0001", 511: "ff ff010000", 32766: "fe7f", 32767: "ff ff7f0000"} {
		ps.SetDataByName("player_health", health)
		writes(t, ps, digits)
		require.NoError(t, ps.LoadPacketData(unhex(t, digits)))
		assert.Equal(t, health, must(ps.GetUint32ByName("player_health")))
	}
}

func TestArrayTemplate(t *testing.T) {
	ps, count := packet.NewPacketStruct(), packet.NewDataStruct()
	count.SetName("count")
	count.SetDataType(types.DataStructInt8)
	ps.AddDataStruct(count)
	addItems(ps)
	ps.SetArrayDataByName("id", 7, 1)
	writes(t, ps, "02 00000000 07000000")
}

func TestSimpleFields(t *testing.T) {
	ps := get(t, define(t, `<Struct Name="LS_LoginReply" ClientVersion="1096" OpcodeName="LS_LoginReply">
    <Data ElementName="session_id" Type="int32" />
    <Data ElementName="server_name" Type="EQ2_16BitString" />
    <Data ElementName="player_level" Type="int8" />
</Struct>`), "LS_LoginReply", 1096)
	writes(t, ps, "00000000 0000 00")
	ps.SetDataByName("session_id", 0x01020304)
	ps.SetDataByName("server_name", "EQ")
	ps.SetDataByName("player_level", 50)
	writes(t, ps, "04030201 0200 4551 32")
}

func TestArrays(t *testing.T) {
	ps := get(t, define(t, `<Struct Name="ItemList" ClientVersion="1">
    <Data ElementName="item_count" Type="int8" />
    <Data ElementName="items" Type="Array" ArraySize="item_count">
        <Data ElementName="item_id" Type="int32" />
        <Data ElementName="item_name" Type="EQ2_16BitString" />
        <Data ElementName="quantity" Type="int16" />
    </Data>
</Struct>`), "ItemList", 1)
	ps.SetArrayDataByName("item_id", int32(1001), 0)
	ps.SetArrayDataByName("item_id", int32(1002), 1)
	ps.SetDataByName("items[1].item_name", "Axe")
	ps.SetArrayDataByName("quantity", 5, 1)
	const list = "02 e9030000 0000 0000 ea030000 0300 417865 0500"
	writes(t, ps, list)

	ps.Reset()
	require.NoError(t, ps.LoadPacketData(unhex(t, list)))
	assert.Equal(t, 2, must(ps.GetArrayLengthByName("items")))
	assert.Equal(t, uint32(1002), must(ps.GetUint32ByName("item_id_1")))
	assert.Equal(t, "Axe", must(ps.GetStringByName("items[1].item_name")))
}

func TestConditionalFields(t *testing.T) {
	ps := fields(t, `<Data ElementName="has_guild" Type="int8" />
<Data ElementName="guild_name" Type="EQ2_16BitString" IfSet="has_guild" />`)
	ps.SetDataByName("guild_name", "Oak")
	writes(t, ps, "00")
	ps.SetDataByName("has_guild", true)
	writes(t, ps, "01 0300 4f616b")
	ps.SetDataByName("has_guild", false)
	writes(t, ps, "00")
}

func TestOversizedEncoding(t *testing.T) {
	ps := fields(t, `<Data ElementName="value" Type="int16" Size="255" OversizedByte="0xFF" />`)
	for value, digits := range map[uint16]string{0: "00", 254: "fe", 255: "ff ff00", 65535: "ff ffff"} {
		ps.SetDataByName("value", value)
		writes(t, ps, digits)
		require.NoError(t, ps.LoadPacketData(unhex(t, digits)))
		assert.Equal(t, value, must(ps.GetUint16ByName("value")))
	}
}

func TestNestedStructures(t *testing.T) {
	sb := testStructs(t)
	require.NoError(t, sb.ProcessXML("move.xml", strings.NewReader(`<Struct Name="Move" ClientVersion="1">
<Data ElementName="player_position" Type="int8" Substruct="Position_Struct" /></Struct>`)))
	ps := get(t, sb, "Move", 1)
	ps.SetDataByName("player_position.x", 1)
	ps.SetDataByName("player_position_y", 2)
	ps.SetSubstructDataByName("player_position", "z", -2)
	writes(t, ps, "0000803f 00000040 000000c0")
}

func TestEveryTypeRoundTrips(t *testing.T) {
	red := types.Color{Red: 255, Green: 1, Blue: 2}
	for _, tc := range []struct {
		typ    string
		value  any
		digits string
	}{
		{"int8", 255, "ff"}, {"int16", 0x0102, "0201"}, {"int32", 0x01020304, "04030201"}, {"int64", uint64(math.MaxUint64 - 1), "feffffffffffffff"},
		{"sint8", -128, "80"}, {"sint16", -2, "feff"}, {"sint32", -2, "feffffff"}, {"sint64", int64(math.MinInt64), "0000000000000080"},
		{"float", 1.5, "0000c03f"}, {"double", 1.5, "000000000000f83f"}, {"char", 'x', "78"},
		{"EQ2_8BitString", "a", "01 61"}, {"EQ2_16BitString", "\x00\xff", "0200 00ff"}, {"EQ2_32BitString", "a", "01000000 61"},
		{"color", red, "ff0102"}, {"equipment", types.Equipment{Model: 0x0304, Highlight: red}, "0403 000000 ff0102"},
	} {
		ps := fields(t, `<Data ElementName="v" Type="`+tc.typ+`"/>`)
		again := ps.Clone()
		ps.SetDataByName("v", tc.value)
		writes(t, ps, tc.digits)
		require.NoError(t, again.LoadPacketData(unhex(t, tc.digits)))
		writes(t, again, tc.digits)
	}
	ps := fields(t, `<Data ElementName="v" Type="item"/>`)
	ps.SetItemByName("v", []byte{1, 2})
	writes(t, ps, "0102")
}

func TestLatestCompatibleVersion(t *testing.T) {
	sb := testStructs(t)
	for client, want := range map[types.Version]types.Version{1096: 1096, 1192: 1096, 1193: 1193, 60000: 1193} {
		assert.Equal(t, want, must(sb.GetVersion("LS_LoginReply", client)))
		ps := get(t, sb, "LS_LoginReply", client)
		assert.Equal(t, want, ps.GetVersion())
		assert.Equal(t, client, ps.ClientVersion())
	}
	_, err := sb.GetStruct("LS_LoginReply", 1095)
	assert.ErrorIs(t, err, builder.ErrNoDefinition)
}

func TestClonesAndBuilderServeManyGoroutines(t *testing.T) {
	sb := testStructs(t)
	shared := get(t, sb, "ItemList", 1)
	shared.SetArrayDataByName("item_name", "a", 0)
	var wg sync.WaitGroup
	for i := range uint8(8) {
		clone := shared.Clone()
		wg.Go(func() {
			clone.SetArrayDataByName("item_id", i, 0)
			assert.Equal(t, []byte{1, i, 0, 0, 0, 1, 0, 'a', 0, 0}, must(clone.Serialize()))
			ps := must(sb.GetStruct("LS_LoginReply", 1096))
			ps.SetArrayDataByName("item_id", i, int(i))
			assert.Len(t, must(ps.Serialize()), 7)
		})
	}
	wg.Wait()
}
