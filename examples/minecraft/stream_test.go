package minecraft_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/vectors"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// pieces gives reads of random sizes.
type pieces struct {
	io.Reader
	random *rand.Rand
}

func (p pieces) Read(b []byte) (int, error) {
	return p.Reader.Read(b[:min(len(b), 1+p.random.IntN(1<<p.random.IntN(11)))])
}

func TestRecordedConnections(t *testing.T) {
	registry := frame.NewRegistry(load(t))
	for _, c := range vectors.Connections(t) {
		t.Run(c.ID, func(t *testing.T) {
			whole := replay(t, registry, c, func(r io.Reader) io.Reader { return r })
			assert.Equal(t, whole, replay(t, registry, c, iotest.OneByteReader))
			for seed := range uint64(20) {
				random := rand.New(rand.NewPCG(seed, 1))
				assert.Equal(t, whole, replay(t, registry, c, func(r io.Reader) io.Reader { return pieces{r, random} }))
			}
		})
	}
}

// replay reads both directions of a connection, acting only on what their packets say. It returns the plain frames.
func replay(t *testing.T, registry *frame.Registry, c vectors.Connection, split func(io.Reader) io.Reader) (plain [][]byte) {
	t.Helper()
	readers := map[string]*frame.Reader{}
	for direction, data := range c.Streams() {
		readers[direction] = frame.NewReader(split(bytes.NewReader(data)), registry, vectors.Directions[direction], minecraft.Version)
		readers[direction].SetRules(frame.Rules{MaxLength: minecraft.MaxLength, MaxBuffered: minecraft.MaxLength + 3})
	}
	state := "handshake"
	for _, want := range c.Frames {
		f, err := readers[want.Direction].Next()
		require.NoError(t, err)
		require.Equal(t, want.Struct, f.Name)
		require.Equal(t, want.State, state)
		again, err := f.Packet.Serialize()
		require.NoError(t, err)
		require.Equal(t, f.Bytes, again)
		plain = append(plain, again)

		switch f.Name {
		case "Handshake":
			next, _ := f.Packet.GetInt32ByName("next_state")
			state = map[int32]string{minecraft.NextStateStatus: "status", minecraft.NextStateLogin: "login"}[next]
		case "LoginSuccess":
			state = "play"
		}
		for _, r := range readers {
			require.NoError(t, r.SetState(state))
			if want.Struct == "SetCompression" {
				r.AddFilter(minecraft.Decompress(minecraft.MaxLength))
			}
		}
	}
	for _, r := range readers {
		_, err := r.Next()
		require.Equal(t, io.EOF, err)
	}
	return plain
}

func withLength(body []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(body))), body...)
}

func TestCompressionAroundTheThreshold(t *testing.T) {
	for _, size := range []int{1, 126, 127, 255, 256, 100_000} {
		plain := withLength(bytes.Repeat([]byte{3}, size))
		wire, err := minecraft.Compress(256)([]byte{9}, plain)
		require.NoError(t, err)
		wire = wire[1:]
		_, n := binary.Uvarint(wire)
		stated, _ := binary.Uvarint(wire[n:])
		if size < 256 {
			assert.Zero(t, stated)
		} else {
			assert.EqualValues(t, size, stated)
		}
		back, n, err := minecraft.Decompress(size+1)(nil, append(wire, wire...))
		require.NoError(t, err)
		assert.Equal(t, plain, back)
		assert.Len(t, wire, n)
	}
}

func TestBadCompressedFramesEndTheConnection(t *testing.T) {
	registry := frame.NewRegistry(load(t))
	deflated := func(size uint64, content int, tail ...byte) []byte {
		return withLength(append(buffer.AppendZlib(binary.AppendUvarint(nil, size), make([]byte, content)), tail...))
	}
	for want, wire := range map[string][]byte{
		"the length of a compressed frame: over the limit": vectors.Unhex(t, "ffff7f"),
		"the length of a compressed frame: out of range":   vectors.Unhex(t, "ffffffff0f"),
		"the length of a compressed frame: malformed":      vectors.Unhex(t, "8080808080 00"),
		"the size of a compressed frame: over the limit":   deflated(1<<20, 1<<20),
		"the size of a compressed frame: out of range":     vectors.Unhex(t, "05 ffffffff0f"),
		"ends within its size":                             vectors.Unhex(t, "00"),
		"inflates to more than 300 bytes":                  deflated(300, 1<<20),
		"of size 300 inflates to 299 bytes":                deflated(300, 299),
		"goes on after its zlib stream":                    deflated(300, 300, 0),
		"malformed: zlib data":                             vectors.Unhex(t, "03 05 789c"),
	} {
		r := frame.NewReader(bytes.NewReader(wire), registry, types.ToServer, minecraft.Version)
		r.AddFilter(minecraft.Decompress(4096))
		_, err := r.Next()
		assert.ErrorIs(t, err, frame.ErrDisconnect, want)
		assert.ErrorContains(t, err, want)
	}
}

func TestBadInputNamesTheField(t *testing.T) {
	registry := frame.NewRegistry(load(t))
	for _, c := range []struct {
		why, body, field string
		is               error
	}{
		{"a varint of six bytes", "40 808080808000 00", "chunk_x", packet.ErrMalformed},
		{"a varint of 33 bits", "40 00 ffffffff1f", "chunk_z", packet.ErrMalformed},
		{"a varlong of eleven bytes", "3b 0000000000000000 00 01 8080808080808080808000", "records[0]", packet.ErrMalformed},
		{"a negative count", "36 ffffffff0f", "entity_ids", packet.ErrRange},
		{"a negative count of 16 bits", "13 00 ffff", "slots", packet.ErrRange},
		{"a negative length", "19 ffffffff0f", "reason", packet.ErrRange},
		{"a lying count", "36 ffff03 01", "entity_ids[1]", io.ErrUnexpectedEOF},
		{"a count above the limit", "36 ffffffff07 01", "entity_ids", packet.ErrLimit},
		{"a lying length", "19 ffffffff07 61", "reason", io.ErrUnexpectedEOF},
		{"a lying mask", "23 0000 00 ffffffff0f 000000", "sky_light[0]", io.ErrUnexpectedEOF},
		{"a value with no case", "44 01 00 13 ff", "entries[0].type", packet.ErrNoCase},
		{"a chain with no end", "47 01 8000 81", "equipment[1].item(present)", io.ErrUnexpectedEOF},
		{"a lying count in NBT", "15 00 0000 01 01 01 0b0000 7fffffff", "item.nbt", io.ErrUnexpectedEOF},
		{"NBT that nests too deep", "15 00 0000 01 01 01" + strings.Repeat("0a0000", 5000), "item.nbt", packet.ErrLimit},
	} {
		r := frame.NewReader(bytes.NewReader(withLength(vectors.Unhex(t, c.body))), registry, types.ToClient, minecraft.Version)
		require.NoError(t, r.SetState("play"))
		_, err := r.Next()
		var fault *packet.DecodeError
		require.ErrorAs(t, err, &fault, c.why)
		assert.Equal(t, c.field, fault.Field, "%s: %v", c.why, err)
		assert.ErrorIs(t, err, c.is, c.why)
	}
}

func TestFrameInTheWrongState(t *testing.T) {
	registry := frame.NewRegistry(load(t))
	loginStart := vectors.Unhex(t, "05 00 03416461")
	for state, misreadAs := range map[string]string{"handshake": "Handshake", "status": "StatusRequest", "play": "TeleportConfirm"} {
		r := frame.NewReader(bytes.NewReader(loginStart), registry, types.ToServer, minecraft.Version)
		require.NoError(t, r.SetState(state))
		_, err := r.Next()
		assert.ErrorIs(t, err, frame.ErrViolation, state)
		assert.ErrorContains(t, err, misreadAs)
	}
}
