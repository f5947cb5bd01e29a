package command

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture/capturetest"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	shard       = "192.0.2.9:2593"
	decodeShard = "decode --json --protocol uo"
)

var (
	accountLogin = "80" + strings.Repeat("00", 61)
	gameLogin    = "91 00000007" + strings.Repeat("00", 60)
)

// compressed returns the server's frames for an old client, with Huffman coding.
func compressed(t *testing.T, frames ...string) []byte {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("uo")))
	var out strings.Builder
	w := frame.NewWriter(&out, frame.NewRegistry(sb), types.ToClient, types.Dotted(6, 0, 5, 0))
	require.NoError(t, w.StartHuffman())
	for _, f := range frames {
		require.NoError(t, w.WriteFrame(unhex(t, f)))
	}
	return []byte(out.String())
}

// visit captures a login that starts with opening, and a game connection in which
// SupportFeatures has its old length.
func visit(t *testing.T, opening string, connect func(c *capturetest.Capture, client, server string) *capturetest.Conn) *capturetest.Capture {
	t.Helper()
	c := capturetest.New(t)
	login := connect(c, "192.0.2.1:50000", shard)
	login.Send(types.ToServer, unhex(t, opening))
	login.Send(types.ToServer, unhex(t, accountLogin))
	login.Send(types.ToClient, unhex(t, "8c c0000209 0a21 00000007"))
	login.Close()
	game := connect(c, "192.0.2.1:50001", shard)
	game.Send(types.ToServer, unhex(t, "00000007"))
	for piece := range slices.Chunk(unhex(t, gameLogin), 20) {
		game.Send(types.ToServer, piece)
	}
	for piece := range slices.Chunk(compressed(t, "b90001", "732a"), 1) {
		game.Send(types.ToClient, piece)
	}
	game.Send(types.ToServer, unhex(t, "bd000b 352e302e326200 00 7301"))
	return c
}

func TestACapture(t *testing.T) {
	const rest = " AccountLogin ServerRedirect BareSeed GameLogin SupportFeatures PingMessage ClientVersion PingMessage"
	const seed = "ef 00000001 00000006 00000000 00000005 00000000"
	for name, c := range map[string]struct {
		file          []byte
		first, client string
	}{
		"pcap":          {visit(t, seed, (*capturetest.Capture).Dial).Pcap(), "LoginSeed", "6.0.5.0"},
		"pcapng":        {visit(t, seed, (*capturetest.Capture).Dial).Pcapng(), "LoginSeed", "6.0.5.0"},
		"no handshakes": {visit(t, seed, (*capturetest.Capture).Join).Pcap(), "LoginSeed", "6.0.5.0"},
		"an old client": {visit(t, "7f000001", (*capturetest.Capture).Dial).Pcap(), "BareSeed", "5.0.9.1"},
	} {
		t.Run(name, func(t *testing.T) {
			out := succeed(t, "", decodeShard, save(t, "capture", string(c.file)))
			assert.Equal(t, c.first+rest, column(t, out, "struct"))
			assert.Equal(t, out, succeed(t, string(c.file), decodeShard+"-full"))
			assert.Equal(t, "1 1 1 2 2 2 2 2 2", column(t, out, "connection"))
			assert.Equal(t, []string{c.client, c.client, "5.0.2.1", "5.0.2.1"}, strings.Fields(column(t, out, "client"))[5:])
			assert.Equal(t, "to_client to_server", column(t, succeed(t, string(c.file), decodeShard+" --struct PingMessage"), "direction"))
			assert.Contains(t, succeed(t, string(c.file), "guess --protocol uo"), "9 packets: 8 exact, 1 with bytes left over")
		})
	}
}

func TestACaptureThatStartsInTheGame(t *testing.T) {
	c := capturetest.New(t)
	game := c.Join("192.0.2.1:50001", shard)
	game.Send(types.ToClient, compressed(t, "732a", "220102"))
	game.Send(types.ToServer, unhex(t, "7301 7302"))
	assert.Equal(t, "PingMessage MoveConfirm PingMessage PingMessage", column(t, succeed(t, string(c.Pcap()), decodeShard), "struct"))
}

func TestFaultsInACapture(t *testing.T) {
	c := capturetest.New(t)
	c.Dial("192.0.2.1:50000", "192.0.2.8:80").Send(types.ToServer, []byte("GET / HTTP/1.1\r\n"))
	c.Dial("192.0.2.1:50001", shard).Send(types.ToClient, unhex(t, "ae0000 7301"))
	c.Dial("192.0.2.1:50002", shard).Send(types.ToClient, unhex(t, "7302 8c01"))
	r := execute(t, string(c.Pcap()), strings.Fields(decodeShard)...)
	assert.Equal(t, exitBadInput, r.status)
	assert.Equal(t, "- UnicodeSpeechMessage PingMessage ServerRedirect", column(t, r.stdout, "struct"))
	assert.Contains(t, r.stdout, "another protocol")
	assert.Regexp(t, `^packetstruct: packet 8: .*\(length\).*\npacketstruct: packet 12: .*address at byte 1`, r.stderr)

	assert.Equal(t, exitBadUsage, execute(t, string(c.Pcap()), "decode").status)
	assert.Equal(t, exitBadInput, execute(t, string(c.Pcap()[:30]), strings.Fields(decodeShard)...).status)
	assert.Contains(t, execute(t, string(capturetest.New(t).Pcap()), strings.Fields(decodeShard)...).stderr, "no TCP connection")
}

func TestAnEverQuestCaptureIsRefusedWithTheReason(t *testing.T) {
	const player, world = "192.0.2.1:50000", "192.0.2.9:9100"
	midstream, mixed := capturetest.New(t), capturetest.New(t)
	midstream.Datagram(world, player, unhex(t, "0009 0001 a1b2c3 d4e5"))
	mixed.Datagram(player, world, unhex(t, "0001 00000003 11223344 00000200"))
	mixed.Dial(player, "192.0.2.8:80").Send(types.ToServer, []byte("GET / HTTP/1.1\r\n"))
	table := save(t, "opcodes.conf", "OP_A=0x1")
	for _, c := range []*capturetest.Capture{midstream, mixed} {
		for _, args := range [][]string{{"decode"}, {"decode", "--opcodes", table}, {"guess"}, {"decode", "--protocol", "uo"}} {
			r := execute(t, string(c.Pcapng()), args...)
			assert.NotEqual(t, exitOK, r.status, args)
			assert.Contains(t, r.stderr, "UDP, encrypted and compressed", args)
		}
	}
}
