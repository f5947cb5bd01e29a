package metadata_test

import (
	"encoding/hex"
	"fmt"
	"io/fs"
	"log"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func Example() {
	sb := builder.NewStructBuilder()
	if err := sb.ProcessFS(metadata.FS, metadata.TestStructs); err != nil {
		log.Fatal(err)
	}
	fmt.Println(sb.GetVersion("LS_LoginReply", 1100))
	// Output: 1096 <nil>
}

func load(t *testing.T, source builder.Source) *builder.StructBuilder {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(source))
	return sb
}

func TestEveryFileLoadsWithNoDiagnostic(t *testing.T) {
	assert.Empty(t, load(t, builder.FS(metadata.FS, metadata.TestStructs)).Diagnostics())
	listed := []string{metadata.TestStructs}
	for _, name := range metadata.Protocols() {
		sb := load(t, builder.Protocol(name))
		assert.Empty(t, sb.Diagnostics(), name)
		assert.Len(t, sb.Definitions(), map[string]int{"uo": 73, "moongate": 73, "mmosg": 47, "uo-full": 203, "moongate-full": 203}[name], name)
		listed = append(listed, metadata.Files(name)...)
	}
	require.NoError(t, fs.WalkDir(metadata.FS, ".", func(path string, entry fs.DirEntry, err error) error {
		assert.True(t, entry.IsDir() || slices.Contains(listed, path), "no protocol lists %s", path)
		return err
	}))
	assert.Equal(t, load(t, builder.Protocol("uo")).Definitions(), load(t, builder.FS(metadata.FS, "uo")).Definitions())
}

func TestVectors(t *testing.T) {
	for _, c := range []struct {
		protocol string
		files    []string
		count    int
	}{
		{"uo", []string{"uo/vectors"}, 339},
		{"uo-full", []string{"uo/vectors", "uo/more-to-client", "uo/more-to-server"}, 339 + 365},
		{"mmosg", []string{"mmosg/vectors"}, 148},
	} {
		sb, vectors := load(t, builder.Protocol(c.protocol)), reference.Frames(t, c.files...)
		require.Len(t, vectors, c.count)
		covered := map[string]bool{}
		for _, v := range vectors {
			covered[v.Struct] = true
			t.Run(c.protocol+"/"+v.ID, func(t *testing.T) { check(t, sb, v) })
		}
		assert.Len(t, covered, len(sb.Definitions()), "every struct has a vector")
	}
}

func check(t *testing.T, sb *builder.StructBuilder, v reference.Frame) {
	t.Helper()
	fresh := func() *packet.PacketStruct {
		ps, err := sb.GetStruct(v.Struct, v.Client)
		require.NoError(t, err)
		return ps
	}
	decodes := func(frame []byte) {
		ps := fresh()
		require.NoError(t, ps.LoadPacketData(frame))
		fields, err := ps.MarshalJSON()
		require.NoError(t, err)
		assert.JSONEq(t, string(v.Fields), string(fields))
	}
	frame, err := hex.DecodeString(v.Hex)
	require.NoError(t, err)
	decodes(frame)

	ps := fresh()
	require.NoError(t, ps.UnmarshalJSON(v.Fields))
	encoded, err := ps.Serialize()
	require.NoError(t, err)
	if v.Roundtrip {
		assert.Equal(t, v.Hex, hex.EncodeToString(encoded))
	}
	if v.DecodeOnly {
		assert.Greater(t, len(encoded), len(frame))
		assert.Equal(t, frame[3:], encoded[3:len(frame)], "all but the header is the start of the full form")
	} else {
		decodes(encoded)
	}

	// No prefix is valid: a frame with an optional tail also states its length.
	for n := range frame {
		require.Error(t, ps.LoadPacketData(frame[:n]), "the first %d bytes", n)
	}

	direction, err := types.ParseDirection(v.Direction)
	require.NoError(t, err)
	assert.True(t, setOf(sb).Family(v.Struct).Structs[0].Framing.Direction.Matches(direction))
}
