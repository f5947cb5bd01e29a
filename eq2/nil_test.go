package eq2_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

func errorOf[T any](_ T, err error) error { return err }

func TestNilPacket(t *testing.T) {
	_, table := world()
	for _, p := range []eq2.Packet{nil, (*packet.PacketStruct)(nil)} {
		_, _, err := table.Serialize(p)
		for _, err := range []error{
			err,
			errorOf(eq2.Serialize(p, 1)),
			errorOf(eq2.SerializeCountPacket(p, 0)),
			errorOf(eq2.SerializeCountPacketXOR(p, 0, nil)),
			errorOf(new(eq2.Delta).AppendCountPacket(nil, p, 0)),
		} {
			assert.EqualError(t, err, "the packet is nil")
		}
	}
}

func TestZeroPacket(t *testing.T) {
	_, table := world()
	_, _, err := table.Serialize(new(packet.PacketStruct))
	require.ErrorIs(t, err, eq2.ErrNoOpcode)
	body, err := eq2.Serialize(new(packet.PacketStruct), 1)
	require.NoError(t, err)
	assert.Empty(t, body)
}

func TestNilSources(t *testing.T) {
	_, table := world()
	assert.ErrorContains(t, errorOf(eq2.ReadOpcodeTable("a.sql", nil)), "a.sql: the reader is nil")
	assert.ErrorContains(t, errorOf(eq2.LoadOpcodeTableFS(nil, "a.sql")), "a.sql: the file system is nil")
	assert.EqualError(t, errorOf(table.GetStruct(nil, "S", 1)), "the builder is nil")
	assert.Empty(t, eq2.Message{}.Structs(nil))
}

func TestNilAndZeroTableSupportNoClient(t *testing.T) {
	for _, table := range []*eq2.OpcodeTable{nil, {}} {
		assert.False(t, table.Supports(1))
		assert.ErrorIs(t, errorOf(table.Opcode("OP_A", 1)), eq2.ErrUnsupportedClient)
		assert.ErrorIs(t, errorOf(table.Split(1, nil, 1)), eq2.ErrUnsupportedClient)
	}
}

func TestNilDeltaAppliesNoXOR(t *testing.T) {
	var d *eq2.Delta
	d.Reset()
	data := []byte{1, 0, 2}
	for range 2 {
		assert.Equal(t, data, d.AppendEncode(nil, data))
		assert.Equal(t, data, d.AppendDecode(nil, data))
		packed := d.AppendPack(nil, data, 1)
		assert.Equal(t, eq2.Pack(data, 1, true), packed)
		unpacked, err := d.AppendUnpack(nil, packed, len(data), 1)
		require.NoError(t, err)
		assert.Equal(t, data, unpacked)
	}
}

func TestNamesStayOnTheirLine(t *testing.T) {
	const name = "a\nb"
	table, err := eq2.ReadOpcodeTable("a.sql", strings.NewReader("INSERT INTO opcodes VALUES (1,1,5,'OP_A',1);"))
	require.NoError(t, err)
	named := new(packet.PacketStruct)
	named.SetName(name)
	_, _, unsendable := table.Serialize(named)
	missing := errorOf(eq2.LoadOpcodeTable(name))
	for _, err := range []error{
		unsendable,
		missing,
		errorOf(table.Opcode(name, 1)),
		errorOf(table.Opcode(name, 9)),
		errorOf(eq2.ReadOpcodeTable(name, strings.NewReader(""))),
		errorOf(eq2.ReadOpcodeTable("a.sql", strings.NewReader(`INSERT INTO opcodes VALUES (1,1,5,'a\nb',1),(2,1,5,'a\nb',2);`))),
	} {
		require.ErrorContains(t, err, `a\nb`)
		assert.NotContains(t, err.Error(), "\n")
	}
	assert.ErrorAs(t, missing, new(*fs.PathError))
}
