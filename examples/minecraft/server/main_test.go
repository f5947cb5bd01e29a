package main

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
)

// start runs a server on loopback until the test ends.
func start(t *testing.T, interval, patience time.Duration) (*server, string) {
	t.Helper()
	s, err := newServer()
	require.NoError(t, err)
	s.interval, s.patience = interval, patience
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go s.accept(listener)
	return s, listener.Addr().String()
}

// client writes and reads frames by hand, so that it shares no fault with the server.
type client struct {
	t            *testing.T
	socket       net.Conn
	in           *bufio.Reader
	isCompressed bool
	wasInflated  bool // the last packet read
}

func dial(t *testing.T, address string) *client {
	t.Helper()
	socket, err := net.Dial("tcp", address)
	require.NoError(t, err)
	t.Cleanup(func() { socket.Close() })
	require.NoError(t, socket.SetDeadline(time.Now().Add(time.Minute)))
	return &client{t: t, socket: socket, in: bufio.NewReader(socket)}
}

func uvarint(n int) string { return string(binary.AppendUvarint(nil, uint64(n))) }

func counted(s string) string { return uvarint(len(s)) + s }

func deflated(packet string) string {
	return uvarint(len(packet)) + string(buffer.AppendZlib(nil, []byte(packet)))
}

func handshake(version, next int) string {
	return counted("\x00" + uvarint(version) + counted("localhost") + "\x63\xdd" + uvarint(next))
}

func (c *client) write(wire string) {
	_, err := io.WriteString(c.socket, wire)
	require.NoError(c.t, err)
}

func chatFrame(line string) string { return counted("\x00\x03" + counted(line)) }

func (c *client) read() string {
	length, err := binary.ReadUvarint(c.in)
	require.NoError(c.t, err)
	packet := make([]byte, length)
	_, err = io.ReadFull(c.in, packet)
	require.NoError(c.t, err)
	if !c.isCompressed {
		return string(packet)
	}
	size, n := binary.Uvarint(packet)
	packet, c.wasInflated = packet[n:], size > 0
	if c.wasInflated {
		packet, _, err = buffer.ConsumeZlib(packet, int(size))
		require.NoError(c.t, err)
	}
	return string(packet)
}

// awaitEnd waits for the server to hang up.
func (c *client) awaitEnd() {
	_, err := io.Copy(io.Discard, c.in)
	require.NotErrorIs(c.t, err, os.ErrDeadlineExceeded)
}

// readChat returns the text of the next packet, which must be a ChatMessage.
func (c *client) readChat() string {
	packet := []byte(c.read())
	require.EqualValues(c.t, 0x0E, packet[0])
	size, n := binary.Uvarint(packet[1:])
	var shown struct{ Text string }
	require.NoError(c.t, json.Unmarshal(packet[1+n:][:size], &shown))
	return shown.Text
}

// logIn sends its first two frames together, as clients do.
func logIn(t *testing.T, address, name string) *client {
	t.Helper()
	c := dial(t, address)
	c.write(handshake(754, 2) + counted("\x00"+counted(name)))
	require.Equal(t, "\x03\x80\x02", c.read())
	c.isCompressed = true
	require.Equal(t, "\x02"+string(offlineUUID(name))+counted(name), c.read())
	for _, opcode := range []byte{0x24, 0x42, 0x34} {
		require.Equal(t, opcode, c.read()[0])
	}
	return c
}

func TestOfflineUUID(t *testing.T) {
	assert.Equal(t, "b50ad385829d3141a2167e7d7539ba7f", hex.EncodeToString(offlineUUID("Notch")))
}

func TestStatus(t *testing.T) {
	_, address := start(t, time.Hour, time.Hour)
	logIn(t, address, "Ada")
	c := dial(t, address)
	c.write(handshake(47, 1) + counted("\x00") + counted("\x0112345678"))
	assert.Contains(t, c.read(), `{"version":{"name":"1.16.5","protocol":754},"players":{"max":1024,"online":1},`)
	assert.Equal(t, "\x0112345678", c.read())
	c.awaitEnd()
}

func TestChatReachesEveryone(t *testing.T) {
	_, address := start(t, time.Hour, time.Hour)
	ada, bob := logIn(t, address, "Ada"), logIn(t, address, "Bob")
	short, long := `"},{ é`, strings.Repeat("a", 256)
	// A TeleportConfirm and a packet with no layout come first.
	ada.write(counted("\x00\x00\x01") + counted("\x00\x2c\x00") + chatFrame(short) + counted(deflated("\x03"+counted(long))))
	for _, c := range []*client{ada, bob} {
		assert.Equal(t, "<Ada> "+short, c.readChat())
		assert.False(t, c.wasInflated)
		assert.Equal(t, "<Ada> "+long, c.readChat())
		assert.True(t, c.wasInflated)
	}
}

func TestOnlyThoseWhoAnswerStay(t *testing.T) {
	s, address := start(t, 20*time.Millisecond, time.Second)
	ada := logIn(t, address, "Ada")
	silent, halfway := logIn(t, address, "Bob"), dial(t, address)
	halfway.write("\x10\x00")
	for s.online() > 1 {
		packet := ada.read()
		require.EqualValues(t, 0x1F, packet[0])
		ada.write(counted("\x00\x10" + packet[1:]))
	}
	ada.write(chatFrame("still here"))
	for !strings.Contains(ada.read(), "still here") {
		continue
	}
	silent.awaitEnd()
	halfway.awaitEnd()
}

func TestRefusedLogins(t *testing.T) {
	_, address := start(t, time.Hour, time.Hour)
	for reason, wire := range map[string]string{
		"needs Minecraft 1.16.5": handshake(47, 2) + counted("\x00"+counted("Ada")),
		"1 to 16 characters":     handshake(754, 2) + counted("\x00"+counted(strings.Repeat("a", 17))),
	} {
		c := dial(t, address)
		c.write(wire)
		assert.Contains(t, c.read(), reason)
		c.awaitEnd()
	}
}

func TestBadInputEndsOnlyItsConnection(t *testing.T) {
	_, address := start(t, time.Hour, time.Hour)
	ada := logIn(t, address, "Ada")
	for _, wire := range []string{"\x00", "\xff\xff\xff\xff\xff\x01", "\xff\xff\x7f", "\x06\xff\xff\xff\xff\xff\x00", handshake(754, 3), handshake(754, 2) + counted("\x03"+counted("early"))} {
		c := dial(t, address)
		c.write(wire)
		c.awaitEnd()
	}
	for _, wire := range []string{
		counted(deflated(strings.Repeat("\x00", 1<<20))), counted("\x05junk"), counted("\x00\x03\x7f"), chatFrame("\xff"), chatFrame(strings.Repeat("a", 2000)),
	} {
		c := logIn(t, address, "Eve")
		c.write(wire)
		c.awaitEnd()
	}
	ada.write(chatFrame("hello"))
	assert.Equal(t, "<Ada> hello", ada.readChat())
}

// The stalled client is on a pipe, which holds no bytes, so its outbox fills at once.
func TestClientThatDoesNotReadHoldsUpNobody(t *testing.T) {
	s, address := start(t, time.Hour, time.Hour)
	stalled, served := net.Pipe()
	defer stalled.Close()
	go s.run(served)
	_, err := io.WriteString(stalled, handshake(754, 2)+counted("\x00"+counted("Bob")))
	require.NoError(t, err)
	ada := logIn(t, address, "Ada")
	require.Eventually(t, func() bool { return s.online() == 2 }, time.Minute, time.Millisecond)
	for range outbox.Size/chatBurst + 1 {
		ada.write(strings.Repeat(chatFrame("hello"), chatBurst))
		for range chatBurst {
			require.Equal(t, "<Ada> hello", ada.readChat())
		}
	}
	require.Eventually(t, func() bool { return s.online() == 1 }, time.Minute, time.Millisecond)
}
