package command

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture/capturetest"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// unstuff is a filter that gives one frame for each call. The wire has a byte 0xEE after each frame.
func unstuff(dst, src []byte) ([]byte, int, error) {
	length, n := binary.Uvarint(src)
	end := n + int(length)
	switch {
	case n <= 0 || end >= len(src):
		return dst, 0, nil
	case src[end] != 0xEE:
		return dst, 0, errors.New("no stuffing")
	}
	return append(dst, src[:end]...), end + 1, nil
}

func invert(dst, src []byte) ([]byte, int, error) {
	for _, b := range src {
		dst = append(dst, ^b)
	}
	return dst, len(src), nil
}

// lobbyHook inverts and stuffs what the server sends after a Hello. The key 9 is an error.
var lobbyHook = WithHook(func(c *Connection) Hook {
	return func(direction types.Direction, p *packet.PacketStruct) error {
		if p.Name() != "Hello" || direction != types.ToServer {
			return nil
		}
		if key, _ := p.GetUint8ByName("key"); key == 9 {
			return c.SetState("nowhere")
		}
		c.AddFilter(types.ToClient, invert)
		c.AddFilter(types.ToClient, unstuff)
		return c.SetState("play")
	}
})

// followLobby decodes an input, and returns the direction, state, struct and fields of each packet.
func followLobby(t *testing.T, input string, args ...string) (packets []string, got result) {
	t.Helper()
	var stdout, stderr strings.Builder
	status := Run(append([]string{"decode", "--json", "-d", "testdata/lobby.xml"}, args...), strings.NewReader(input), &stdout, &stderr, lobbyHook)
	for line := range strings.Lines(stdout.String()) {
		var r struct {
			Direction, State, Struct string
			Fields                   json.RawMessage
		}
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		packets = append(packets, strings.TrimSpace(fmt.Sprintf("%s %s %s%s", r.Direction, r.State, r.Struct, r.Fields)))
	}
	return packets, result{status, stdout.String(), stderr.String()}
}

func TestHookFollowsLogsAndCapturesInAnyPieces(t *testing.T) {
	toServer := unhex(t, "020001 020061")
	toClient, _, _ := invert(nil, unhex(t, "020062ee 03006364ee"))
	want := []string{`to_server hello Hello{"key":1}`, `to_server play Say{"text":"a"}`, `to_client play Say{"text":"b"}`, `to_client play Say{"text":"cd"}`}
	for size := 1; size <= len(toClient); size++ {
		var log strings.Builder
		c := capturetest.New(t)
		for _, client := range []string{"192.0.2.1:50000", "192.0.2.1:50001"} {
			log.Reset()
			conn := c.Dial(client, shard)
			for piece := range slices.Chunk(toServer, size) {
				conn.Send(types.ToServer, piece)
				fmt.Fprintf(&log, "Client -> Server\n0000  % x\n\n", piece)
			}
			for piece := range slices.Chunk(toClient, size) {
				conn.Send(types.ToClient, piece)
				fmt.Fprintf(&log, "Server -> Client\n0000  % x\n\n", piece)
			}
		}
		packets, got := followLobby(t, log.String())
		assert.Equal(t, want, packets, "a log in pieces of %d: %s", size, got.stderr)
		packets, got = followLobby(t, string(c.Pcap()))
		assert.Equal(t, slices.Concat(want, want), packets, "a capture in pieces of %d", size)
		assert.Equal(t, result{stdout: got.stdout}, got)
	}
}

func TestHookFollowsALargeFrameInPlainHex(t *testing.T) {
	text := bytes.Repeat([]byte("a"), 2<<20)
	packets, got := followLobby(t, fmt.Sprintf("020001%x00%x\n", binary.AppendUvarint(nil, uint64(len(text)+1)), text), "--direction", "to_server")
	assert.Empty(t, got.stderr)
	assert.True(t, slices.Equal(packets, []string{`Hello{"key":1}`, `Say{"text":"` + string(text) + `"}`}))
}

func TestHookFaults(t *testing.T) {
	for input, want := range map[string]string{
		"C->S: 02 00 09\n":                    "",
		"C->S: 02 00 09 02 00 61\n":           `the connection cannot be followed after Hello: wrong state: "nowhere"`,
		"C->S: 02 00 01 02 00\n":              "truncated",
		"C->S: 02 00 01\nS->C: fd ff 9d 00\n": "no stuffing",
		"C->S: 02 00 01\nS->C: fd ff 9d\n":    "the stream ends while a filter waits for more bytes",
		"02 00 01 02 00 61\n":                 "a filter depends on it\nAdd --direction",
	} {
		packets, got := followLobby(t, input)
		assert.Contains(t, packets[0], "Hello", input)
		assert.Contains(t, got.stderr, want, input)
		assert.Equal(t, want == "", got.status == exitOK, input)
	}
}
