package wire_test

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestProbeVersion(t *testing.T) {
	config := smallConfig(t)
	var err error
	config.Opcodes, err = eq2.ReadOpcodeTable("a.sql", strings.NewReader("INSERT INTO opcodes VALUES (1,500,2000,'OP_A',1);"))
	require.NoError(t, err)
	for body, want := range map[string]types.Version{
		"07000000 2202":              546,
		"07000000 2202 ffffff":       546,  // bytes left over
		"07000000 22020000 4804":     1096, // the first layout finds a known version too
		"07000000 000000000000 b804": 1208,
		"07000000 0100":              0,
		"07000000 0000":              0,
		"07":                         0,
	} {
		version, _, err := config.ProbeVersion(wire.WorldRequest, unhex(t, body))
		assert.Equal(t, want, version, body)
		if want == 0 {
			require.ErrorIs(t, err, eq2.ErrUnsupportedClient)
		}
	}
	_, _, err = config.ProbeVersion(wire.LoginRequest, nil)
	require.ErrorIs(t, err, builder.ErrUnknownStruct)
}

func TestProbeReadsEveryRealLayout(t *testing.T) {
	for set, request := range map[string]string{"login": wire.LoginRequest, "world": wire.WorldRequest} {
		config := realConfig(t, set)
		for _, client := range []types.Version{283, 561, 562, 1096, 1207, 1208, 63119} {
			body, err := fill(t, config, request, client, `{"version":`+client.String()+`}`).Serialize()
			require.NoError(t, err)
			version, _, err := config.ProbeVersion(request, body)
			require.NoError(t, err)
			assert.Equal(t, client, version)
		}
	}
}

func TestCharacterList(t *testing.T) {
	l := newLink(t, smallConfig(t), 546)
	characters := []eq2.Packet{l.fill("CharSelectProfile", `{"name":"A"}`)}
	s := result(l.AppendCharacterList(nil, wire.Account{ID: 5, MaxCharacters: 20}, characters))
	assert.Equal(t, unhex(t, "01 0141 05000000 ffffffff0000 07000000 00"), s.payload)

	other := s.patched(7, 1, 2, 3, 4, 5, 6, 7)
	assert.Equal(t, other, result(l.AppendCharacterList(nil, l.take(other).Account, characters)), "another server's unknown bytes are kept")

	_, err := l.try(s.cut(1))
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	require.ErrorContains(t, err, "account at byte 3")
	require.ErrorIs(t, result(l.AppendCharacterList(nil, wire.Account{}, make([]eq2.Packet, 256))).err, eq2.ErrLimit)
}

func TestSmallFunctions(t *testing.T) {
	for n, want := range map[uint32]string{254: "fe", 255: "ff ff00", 511: "ff ff01", 65534: "ff feff", 65535: "ffff ffff0000"} {
		assert.Equal(t, unhex(t, want), wire.AppendOverload(nil, n))
	}
	for x, want := range map[float32]int16{1.5: 48, -2.99: -95, 1024: -32768, 1e20: 0, float32(math.NaN()): 0} {
		assert.Equal(t, want, wire.TransformFromFloat(x, 5), x)
	}
	assert.InDelta(t, -1.5, wire.TransformToFloat(-48, 5), 0)
	for version, want := range map[types.Version]uint16{546: 0, 547: 0x1cfe, 1189: 0x3dfe, 1208: 0x44fe, 60114: 0x51fe, 64707: 0x5cfe} {
		assert.Equal(t, want, wire.ItemPacketType(version))
	}
}

func TestZeroValuesGiveErrors(t *testing.T) {
	var sender wire.Sender
	var receiver wire.Receiver
	require.Error(t, result(sender.AppendPacket(nil, nil)).err)
	require.Error(t, result(sender.AppendCreateGhost(nil, wire.Ghost{})).err)
	require.Error(t, result(sender.AppendUpdateGhosts(nil, 0, nil)).err)
	require.Error(t, result(sender.AppendCharacterList(nil, wire.Account{}, nil)).err)
	require.Error(t, result(sender.AppendMovement(nil, wire.Move{})).err)
	receiver.Miss()
	_, err := receiver.Receive(types.Both, 0, nil)
	require.Error(t, err)
	_, err = receiver.Load(wire.Part{})
	require.Error(t, err)
	_, err = wire.Config{}.NewSender(546)
	require.Error(t, err)
	_, err = wire.Config{Builder: builder.NewStructBuilder()}.NewReceiver(546)
	require.ErrorIs(t, err, eq2.ErrUnsupportedClient)
}
