package metadata_test

import (
	"bytes"
	"encoding/hex"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// variable returns a frame that states its length, from the hex of its opcode and body.
func variable(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	require.NoError(t, err)
	size := len(data) + 2
	return append([]byte{data[0], byte(size >> 8), byte(size)}, data[1:]...)
}

func readFrame(sb *builder.StructBuilder, direction types.Direction, data []byte) (*frame.Frame, error) {
	r := frame.NewReader(bytes.NewReader(data), frame.NewRegistry(sb), direction, types.Dotted(7, 0, 15, 1))
	r.SkipOpening()
	return r.Next()
}

func jsonOf(t *testing.T, p *packet.PacketStruct) string {
	t.Helper()
	text, err := p.MarshalJSON()
	require.NoError(t, err)
	return string(text)
}

// No vector has these forms. An empty want means that the frame is refused.
func TestFormsOfOtherPeers(t *testing.T) {
	sb := load(t, builder.Protocol("uo-full"))
	board := "71 02 00000001 00000002 00 00 00 0190 0000 00 01"
	for direction, cases := range map[types.Direction][]struct{ frame, want string }{
		types.ToServer: {
			{"03 00 0001 0003 4869", `"text":"Hi"}`},
			{"12 c7 626f77", `"text":"bow"}`},
			{"9a 00000001 00000001 00000001 4869", `"text":"Hi"}`},
			{"d7 00000001 0002", `"subcommand":2}`},
			{"d7 00000001 0012 0000000002", `"floor":2}`},
			{"d7 00000001 0012 0000000002 07", `"floor":2,"terminator":7}`},
			{"d7 00000001 0012 00000000", ""},
			{"d7 00000001 0012 0200000002 0a", ""},
			{"bf 000f", `{"subcommand":15}`},
			{"bf 0032 0001", `"unknown1":1}`},
			{"bf 002a 0001 0002", ""},
			{"b1 00000001 000001cd 00000001 00000001 00000009", `"switches":[{"switch_id":9}]}`},
			{"b1 00000001 00000007 00000001 00000001 00000009", ""},
			{"3b 00000001 01 ffff", `"action":1}`},
			{"3b 00000001 02 1a0000", ""},
			{"6f 09", `{"action":9}`},
			{"6f 09 00000005", `"container_serial":5}`},
			{"6f 01", ""},
			{"71 09 00000001", `"board_serial":1}`},
			{"71 03 00000001", ""},
			{"71 05 00000001 00000000 024869 01 024869", `"subject":"Hi","line_count":1,"lines":[{"text":"Hi"}]}`},
			{"f0 07 ffff", `{"command":7}`},
		},
		types.ToClient: {
			{"1c 00000001 0002 00 0003 0004" + strings.Repeat("00", 30), `"name":"","text":""}`},
			{"98 00000001 416461", `"name":"Ada"}`},
			{"89 00000001 02 00000003", `"items":[{"layer":2,"serial":3}]}`},
			{"89 00000001 02 0000", ""},
			{"bf 0010 00000001 00000002", `"unidentified":0,"attributes":[]}`},
			{board + "02 4869", `"lines":[{"text":"Hi"}]}`},
			{board + "03 486900", `"lines":[{"text":"Hi"}]}`},
			{board + "05 4869000000", `"lines":[{"text":"Hi"}]}`},
			{board + "05 4869", ""},
			{"3a 02 0001 01f4 01c2 00 03e8", `"cap":1000}]}`},
			{"3a 02 0001 01f4", ""},
			{"f7 0001 f2" + strings.Repeat("00", 25), ""},
		},
	} {
		for _, c := range cases {
			f, err := readFrame(sb, direction, variable(t, c.frame))
			if c.want == "" {
				require.ErrorIs(t, err, frame.ErrViolation, c.frame)
				continue
			}
			require.NoError(t, err, c.frame)
			assert.Contains(t, jsonOf(t, f.Packet), c.want, c.frame)
		}
	}
}

func TestTextThatIsNotUTF8KeepsItsBytes(t *testing.T) {
	oldHeader := append([]byte("\x93\x40\x00\x00\x01\x00\x01\x00\x00Caf\xe9"), make([]byte, 86)...)
	for _, c := range []struct {
		protocol  string
		direction types.Direction
		frame     []byte
	}{
		{"uo", types.ToServer, variable(t, "d4 40000001 01 01 0002 0005436166e900 0002e900")},
		{"uo", types.ToServer, variable(t, "66 40000001 0001 0001 0001 436166e900")},
		{"uo-full", types.ToServer, oldHeader},
		{"uo-full", types.ToServer, variable(t, "71 05 00000001 00000000 02e900 01 02e900")},
		{"uo-full", types.ToClient, variable(t, "71 02 00000001 00000002 02c300 02c300 02c300 0190 0000 00 01 03c30000")},
	} {
		f, err := readFrame(load(t, builder.Protocol(c.protocol)), c.direction, c.frame)
		require.NoError(t, err, "%x", c.frame)
		again, err := f.Packet.Serialize()
		require.NoError(t, err)
		assert.Equal(t, c.frame, again)
	}
}

func TestTheFirstProtocolsKeepTheirDispatch(t *testing.T) {
	for protocol, want := range map[string][2]string{
		"uo": {"", "GeneralInformation"}, "uo-full": {"AttackRequest", "StunRequest"},
		"moongate": {"", "GeneralInformation"}, "moongate-full": {"AttackRequest", "StunRequest"},
	} {
		sb := load(t, builder.Protocol(protocol))
		for i, data := range [][]byte{{0x05, 0, 0, 0, 1}, variable(t, "bf 000a")} {
			f, err := readFrame(sb, types.ToServer, data)
			require.NoError(t, err)
			assert.Equal(t, want[i], f.Name, protocol)
		}
	}
}

func TestObjectListNestsTheFrameOfItsProtocol(t *testing.T) {
	for protocol, size := range map[string]int{"uo-full": 26, "moongate-full": 24} {
		sb := load(t, builder.Protocol(protocol))
		write := func(name, fields string) []byte {
			p, err := sb.GetStruct(name, types.Latest)
			require.NoError(t, err)
			require.NoError(t, p.UnmarshalJSON([]byte(fields)))
			data, err := p.Serialize()
			require.NoError(t, err)
			return data
		}
		one := write("ObjectInformation", `{"serial":7}`)
		assert.Len(t, one, size)
		assert.Equal(t, one, write("ObjectList", `{"objects":[{"serial":7}]}`)[5:])
	}
}

func TestACopyOfTheFilesTakesTheCodecAsAnOption(t *testing.T) {
	sb := builder.NewStructBuilder(builder.WithBytesCodec("zlib12", metadata.Codecs()["zlib12"]))
	require.NoError(t, sb.Load(builder.File("uo"), builder.File("uo-full")))
	assert.Empty(t, sb.Diagnostics())
	for _, v := range reference.Frames(t, "uo/more-to-client") {
		if v.Struct == "HouseDesign" {
			check(t, sb, v)
		}
	}
}

func TestZlib12(t *testing.T) {
	codec, noise := metadata.Codecs()["zlib12"], make([]byte, 4095)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, content := range [][]byte{nil, {1}, noise[:0x2AC], noise[:4000], make([]byte, 4095)} {
		wire, err := codec.Append([]byte{9}, content)
		require.NoError(t, err)
		wire = wire[1:]
		inflated, compressed := len(content), len(wire)-3
		assert.Equal(t, []byte{byte(inflated), byte(compressed), byte(inflated/256*16 + compressed/256)}, wire[:3])

		got, n, err := codec.Consume(append(wire, 0xFF), inflated)
		require.NoError(t, err)
		assert.Equal(t, len(wire), n)
		assert.Equal(t, content, got)

		_, _, err = codec.Consume(wire[:len(wire)-1], inflated)
		require.ErrorIs(t, err, io.ErrUnexpectedEOF)
		_, _, err = codec.Consume(wire, inflated-1)
		require.ErrorIs(t, err, buffer.ErrLimit)
		wire[0] ^= 1
		_, _, err = codec.Consume(wire, 1<<20)
		require.ErrorIs(t, err, buffer.ErrMalformed, "a wrong inflated size")
	}
	for _, content := range [][]byte{make([]byte, 4096), noise} {
		_, err := codec.Append(nil, content)
		require.ErrorIs(t, err, buffer.ErrRange)
	}
}
