package minecraft_test

import (
	"math/bits"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/vectors"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

func load(tb testing.TB) *builder.StructBuilder {
	tb.Helper()
	sb, err := minecraft.Load()
	require.NoError(tb, err)
	require.Empty(tb, sb.Diagnostics())
	return sb
}

func TestVectorsByName(t *testing.T) {
	sb := load(t)
	vectors.Each(t, "minecraft", func(t *testing.T, v vectors.Vector) {
		t.Helper()
		v.CheckByName(t, sb)
	})
}

func TestVectorsInGeneratedTypes(t *testing.T) {
	sb, all := load(t), vectors.Types{}
	vectors.Add(all, sb, minecraft.Handshake{})
	vectors.Add(all, sb, minecraft.StatusRequest{})
	vectors.Add(all, sb, minecraft.StatusPing{})
	vectors.Add(all, sb, minecraft.StatusResponse{})
	vectors.Add(all, sb, minecraft.StatusPong{})
	vectors.Add(all, sb, minecraft.LoginStart{})
	vectors.Add(all, sb, minecraft.EncryptionResponse{})
	vectors.Add(all, sb, minecraft.LoginPluginResponse{})
	vectors.Add(all, sb, minecraft.LoginDisconnect{})
	vectors.Add(all, sb, minecraft.EncryptionRequest{})
	vectors.Add(all, sb, minecraft.LoginSuccess{})
	vectors.Add(all, sb, minecraft.SetCompression{})
	vectors.Add(all, sb, minecraft.LoginPluginRequest{})
	vectors.Add(all, sb, minecraft.TeleportConfirm{})
	vectors.Add(all, sb, minecraft.ChatRequest{})
	vectors.Add(all, sb, minecraft.ClientSettings{})
	vectors.Add(all, sb, minecraft.ClientPluginMessage{})
	vectors.Add(all, sb, minecraft.UseEntity{})
	vectors.Add(all, sb, minecraft.KeepAliveReply{})
	vectors.Add(all, sb, minecraft.PlayerPosition{})
	vectors.Add(all, sb, minecraft.PlayerPositionLook{})
	vectors.Add(all, sb, minecraft.PlayerLook{})
	vectors.Add(all, sb, minecraft.PlayerOnGround{})
	vectors.Add(all, sb, minecraft.BlockDig{})
	vectors.Add(all, sb, minecraft.SetCreativeSlot{})
	vectors.Add(all, sb, minecraft.SpawnPlayer{})
	vectors.Add(all, sb, minecraft.BlockChange{})
	vectors.Add(all, sb, minecraft.BossBar{})
	vectors.Add(all, sb, minecraft.ChatMessage{})
	vectors.Add(all, sb, minecraft.DeclareCommands{})
	vectors.Add(all, sb, minecraft.WindowItems{})
	vectors.Add(all, sb, minecraft.SetSlot{})
	vectors.Add(all, sb, minecraft.ServerPluginMessage{})
	vectors.Add(all, sb, minecraft.PlayDisconnect{})
	vectors.Add(all, sb, minecraft.KeepAlive{})
	vectors.Add(all, sb, minecraft.MapChunk{})
	vectors.Add(all, sb, minecraft.UpdateLight{})
	vectors.Add(all, sb, minecraft.JoinGame{})
	vectors.Add(all, sb, minecraft.PlayerAbilities{})
	vectors.Add(all, sb, minecraft.PlayerInfo{})
	vectors.Add(all, sb, minecraft.PlayerTeleport{})
	vectors.Add(all, sb, minecraft.DestroyEntities{})
	vectors.Add(all, sb, minecraft.MultiBlockChange{})
	vectors.Add(all, sb, minecraft.UpdateViewPosition{})
	vectors.Add(all, sb, minecraft.SpawnPosition{})
	vectors.Add(all, sb, minecraft.EntityMetadata{})
	vectors.Add(all, sb, minecraft.EntityEquipment{})
	vectors.Add(all, sb, minecraft.Advancements{})
	require.Len(t, all, 48)
	vectors.Each(t, "minecraft", all.Check)
}

// The data of a recorded chunk is one section for each bit of its mask, and nothing else.
func TestChunkSections(t *testing.T) {
	sb := load(t)
	chunks, err := bind.New[minecraft.MapChunk](sb, "MapChunk", minecraft.Version)
	require.NoError(t, err)
	sections, err := bind.New[minecraft.ChunkSection](sb, "ChunkSection", minecraft.Version)
	require.NoError(t, err)
	seen := 0
	for _, v := range reference.Lines[vectors.Vector](t, reference.Path(t, "minecraft/vectors.jsonl")) {
		if v.Struct != "MapChunk" || !strings.HasPrefix(v.Source, "recorded") {
			continue
		}
		var chunk minecraft.MapChunk
		_, err := chunks.Decode(v.Frame, &chunk)
		require.NoError(t, err)
		for range bits.OnesCount32(uint32(chunk.SectionMask)) {
			var section minecraft.ChunkSection
			n, err := sections.Decode(chunk.Data, &section)
			require.NoError(t, err)
			perWord := 64 / int(section.Bits)
			assert.Len(t, section.Words, (4096+perWord-1)/perWord)
			chunk.Data = chunk.Data[n:]
			seen++
		}
		assert.Empty(t, chunk.Data)
	}
	assert.NotZero(t, seen)
}
