package eq2_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	definitions = `
<Struct Name="WS_Wave" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_WaveCmd">
  <Data ElementName="spawn_id" Type="int32"/>
</Struct>
<Struct Name="WS_Bow" ClientVersion="500" OpcodeName="OP_ClientCmdMsg" OpcodeType="op_wavecmd"/>
<Struct Name="WS_Bow" ClientVersion="546" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_BowCmd"/>
<Struct Name="WS_Bow" ClientVersion="546" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_WaveCmd"/>
<Struct Name="WS_Skills" ClientVersion="1" OpcodeName="OP_SkillsMsg">
  <Data ElementName="count" Type="int16"/>
  <Data ElementName="packed_size" Type="int32"/>
  <Data ElementName="skills" Type="Array" ArraySizeVariable="count">
    <Data ElementName="id" Type="int32"/>
  </Data>
</Struct>
<Struct Name="Part" ClientVersion="1"/>`

	opcodes = `INSERT INTO opcodes VALUES
  (1,300,374,'OP_ClientCmdMsg',50),(2,300,374,'OP_WaveCmd',400),
  (3,540,546,'OP_ClientCmdMsg',58),(4,540,546,'OP_WaveCmd',515),(5,540,546,'OP_SkillsMsg',70);`
)

// world returns the definitions and opcodes above.
func world() (*builder.StructBuilder, *eq2.OpcodeTable) {
	sb := builder.NewStructBuilder()
	if err := sb.ProcessXML("world.xml", strings.NewReader(definitions)); err != nil {
		panic(err)
	}
	table, err := eq2.ReadOpcodeTable("opcodes.sql", strings.NewReader(opcodes))
	if err != nil {
		panic(err)
	}
	return sb, table
}

func TestGetStructTellsItsErrorsApart(t *testing.T) {
	sb, table := world()
	kinds := []error{builder.ErrUnknownStruct, builder.ErrNoDefinition, eq2.ErrNoOpcode}
	for _, c := range []struct {
		name   string
		client types.Version
		want   error
	}{
		{"WS_Nod", 546, builder.ErrUnknownStruct},
		{"WS_Bow", 373, builder.ErrNoDefinition},
		{"WS_Bow", 546, eq2.ErrNoOpcode},
		{"WS_Skills", 373, eq2.ErrNoOpcode},
		{"WS_Wave", 1000, eq2.ErrNoOpcode},
		{"Part", 546, eq2.ErrNoOpcode},
	} {
		p, err := table.GetStruct(sb, c.name, c.client)
		assert.Nil(t, p)
		assert.ErrorContains(t, err, c.name)
		for _, kind := range kinds {
			if kind == c.want { //nolint:errorlint // Both are sentinels.
				assert.ErrorIs(t, err, kind)
			} else {
				assert.NotErrorIs(t, err, kind)
			}
		}
	}
}

func TestStructsThereAndBack(t *testing.T) {
	sb, table := world()
	for client, c := range map[types.Version]struct {
		opcode  uint16
		payload string
		structs []string
	}{
		373: {50, "07 ff 9001 09000000", []string{"WS_Wave"}},
		540: {58, "07000000 ff 0302 09000000", []string{"WS_Bow", "WS_Wave"}},
		546: {58, "07000000 ff 0302 09000000", []string{"WS_Wave"}},
	} {
		p, err := table.GetStruct(sb, "WS_Wave", client)
		require.NoError(t, err)
		require.NoError(t, p.SetDataByName("spawn_id", 9))
		type wave struct {
			SpawnID uint32 `packet:"spawn_id"`
		}
		codec, err := bind.New[wave](sb, "WS_Wave", client)
		require.NoError(t, err)
		for _, sent := range []eq2.Packet{p, codec.Packet(&wave{9})} {
			opcode, payload, err := table.Serialize(sent)
			require.NoError(t, err)
			assert.Equal(t, c.opcode, opcode)
			assert.Equal(t, unhex(t, c.payload), payload)
			m, err := table.Split(opcode, payload, client)
			require.NoError(t, err)
			assert.Equal(t, c.structs, m.Structs(sb))
			assert.Equal(t, unhex(t, "09000000"), m.Body)
		}
	}
}

func TestCountPacketOfAStruct(t *testing.T) {
	sb, table := world()
	p, err := table.GetStruct(sb, "WS_Skills", 546)
	require.NoError(t, err)
	require.NoError(t, p.SetDataByName("skills[1].id", 0x0201))
	payload, err := eq2.SerializeCountPacket(p, 0)
	require.NoError(t, err)
	assert.Equal(t, unhex(t, "0200 04000000 04 83 0201"), payload)

	m, err := table.Split(70, payload, 546)
	require.NoError(t, err)
	require.Equal(t, []string{"WS_Skills"}, m.Structs(sb))
	body, err := eq2.UnpackCount(m.Body, 8, 0, 546, nil)
	require.NoError(t, err)
	want, err := p.Serialize()
	require.NoError(t, err)
	assert.Equal(t, want, body)

	require.Error(t, p.SetDataByName("skils", 1))
	_, err = eq2.SerializeCountPacket(p, 0)
	assert.ErrorContains(t, err, "skils")
}

func TestSerializeAllocatesOnce(t *testing.T) {
	sb, table := world()
	p, err := table.GetStruct(sb, "WS_Wave", 546)
	require.NoError(t, err)
	var payload []byte
	assert.InDelta(t, 1, testing.AllocsPerRun(20, func() { payload, _ = eq2.Serialize(p, 515) }), 0)
	assert.InDelta(t, 1, testing.AllocsPerRun(20, func() { _, payload, _ = table.Serialize(p) }), 0)
	assert.Zero(t, testing.AllocsPerRun(20, func() { _, payload, _ = table.AppendPacket(payload[:0], p) }))
}

func TestErrLimitIsTheModules(t *testing.T) {
	_, err := eq2.UnpackUpTo(unhex(t, "01000000 7f"), 10, false)
	assert.ErrorIs(t, err, buffer.ErrLimit)
}
