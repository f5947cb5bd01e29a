package wow_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/vectors"
	"git.sharkk.net/eq2go/packetstruct/examples/wow"
	"git.sharkk.net/eq2go/packetstruct/examples/wow/login"
	"git.sharkk.net/eq2go/packetstruct/examples/wow/world"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func load(t *testing.T) map[string]*builder.StructBuilder {
	t.Helper()
	builders := map[string]*builder.StructBuilder{}
	for _, connection := range []string{"login", "world"} {
		sb, err := wow.Load(connection)
		require.NoError(t, err)
		require.Empty(t, sb.Diagnostics())
		builders[connection] = sb
	}
	return builders
}

func TestVectorsByName(t *testing.T) {
	builders := load(t)
	vectors.Each(t, "wow", func(t *testing.T, v vectors.Vector) {
		t.Helper()
		v.CheckByName(t, builders[v.Part])
	})
}

func TestVectorsInGeneratedTypes(t *testing.T) {
	builders, all := load(t), vectors.Types{}
	sb := builders["login"]
	vectors.Add(all, sb, login.LogonChallenge{})
	vectors.Add(all, sb, login.LogonChallengeReply{})
	vectors.Add(all, sb, login.LogonProof{})
	vectors.Add(all, sb, login.LogonProofReply{})
	vectors.Add(all, sb, login.RealmListRequest{})
	vectors.Add(all, sb, login.RealmList{})
	sb = builders["world"]
	vectors.Add(all, sb, world.AuthSession{})
	vectors.Add(all, sb, world.CharEnumRequest{})
	vectors.Add(all, sb, world.PlayerLogin{})
	vectors.Add(all, sb, world.ChatRequest{})
	vectors.Add(all, sb, world.NewMoveJump())
	vectors.Add(all, sb, world.MoveHeartbeat{})
	vectors.Add(all, sb, world.CastSpell{})
	vectors.Add(all, sb, world.UpdateAccountData{})
	vectors.Add(all, sb, world.AuthChallenge{})
	vectors.Add(all, sb, world.AuthResponse{})
	vectors.Add(all, sb, world.CharEnum{})
	vectors.Add(all, sb, world.ChatMessage{})
	vectors.Add(all, sb, world.NewMoveJumpRelay())
	vectors.Add(all, sb, world.UpdateObject{})
	vectors.Add(all, sb, world.CompressedUpdateObject{})
	vectors.Add(all, sb, world.CompressedMoves{})
	vectors.Add(all, sb, world.TransferPending{})
	vectors.Add(all, sb, world.SetTimeSpeed{})
	require.Len(t, all, 24)
	vectors.Each(t, "wow", all.Check)
}

func TestMovementUnderEachOpcode(t *testing.T) {
	sb := load(t)["world"]
	const info = `"info":{"flags":0,"timestamp":0,"position":{"x":0,"y":0,"z":0},"orientation":0,"fall_time":0}}`
	zeros := strings.Repeat("00", 28)
	for _, opcode := range []byte("\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc\xbd\xbe\xbf\xc0\xc1\xc2\xc3\xc9\xca\xcb\xda\xdb\xee") {
		start := fmt.Sprintf(`{"opcode":%d,`, opcode)
		if opcode == 0xBB {
			start = "{"
		}
		up := vectors.Vector{Struct: "MoveJump", Direction: "to_server", Roundtrip: true, Fields: []byte(start + info)}
		if opcode == 0xEE {
			up.Struct, up.Fields = "MoveHeartbeat", []byte("{"+info)
		}
		up.Frame = vectors.Unhex(t, fmt.Sprintf("0020 %02x000000 %s", opcode, zeros))
		up.CheckByName(t, sb)
		down := vectors.Vector{Struct: "MoveJumpRelay", Direction: "to_client", Roundtrip: true, Fields: []byte(start + `"guid":5,` + info)}
		down.Frame = vectors.Unhex(t, fmt.Sprintf("0020 %02x00 0105 %s", opcode, zeros))
		down.CheckByName(t, sb)
	}
}

func TestBadInputNamesTheField(t *testing.T) {
	registry := frame.NewRegistry(load(t)["world"])
	for digits, want := range map[string]string{
		"0008 a900 01000000 00 06":                "objects[0].update_type",
		"0008 a900 ffffff7f 00 04":                "objects",
		"000c a900 01000000 00 04 ffffffff":       "objects[0].guids",
		"000e a900 01000000 00 00 00 01 ffffffff": "objects[0].update.values[0]",
		"0005 bb00 ff 0102":                       "guid",
		"000a 3f00 01000000 02000000":             "transport_map",
	} {
		_, err := frame.NewReader(bytes.NewReader(vectors.Unhex(t, digits)), registry, types.ToClient, wow.Build).Next()
		var fault *packet.DecodeError
		require.ErrorAs(t, err, &fault, digits)
		assert.Equal(t, want, fault.Field, "%v", err)
	}
}

func TestPackedGUID(t *testing.T) {
	for guid, digits := range map[uint64]string{0: "00", 0xF1000000001C6F: "43 6f1cf1", 1 << 63: "80 80", math.MaxUint64: "ff ffffffffffffffff"} {
		wire := vectors.Unhex(t, digits)
		written, err := wow.PackedGUID{}.Append([]byte{9}, guid)
		require.NoError(t, err)
		assert.Equal(t, append([]byte{9}, wire...), written)
		read, n, err := wow.PackedGUID{}.Consume(append(wire, 9))
		require.NoError(t, err)
		assert.Equal(t, guid, read)
		assert.Len(t, wire, n)
		for size := range wire {
			_, _, err := wow.PackedGUID{}.Consume(wire[:size])
			assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
		}
	}
}
