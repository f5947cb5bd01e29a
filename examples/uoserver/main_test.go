package main

import (
	"bytes"
	"io"
	"log"
	"net"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/recorded"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

// recordedAuthID is the one in the vector GameLogin-01.
const recordedAuthID = 51

var modern = types.Dotted(7, 0, 114, 4)

type fixture struct {
	*testing.T
	sb      *builder.StructBuilder
	address *net.TCPAddr
}

func start(t *testing.T, patience time.Duration) fixture {
	t.Helper()
	log.SetOutput(io.Discard)
	s, err := newServer("uo")
	require.NoError(t, err)
	draws := 0
	s.patience, s.random = patience, func() uint32 {
		draws++
		return [...]uint32{recordedAuthID, 0, 0xEF000001}[draws%3]
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	require.NoError(t, err)
	done := make(chan bool)
	go func() { s.accept(listener); close(done) }()
	t.Cleanup(func() { listener.Close(); <-done })
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("uo")))
	return fixture{t, sb, listener.Addr().(*net.TCPAddr)}
}

type client struct {
	fixture
	conn    net.Conn
	reader  *frame.Reader
	version types.Version
}

func (f fixture) dial(version types.Version) client {
	conn, err := net.Dial("tcp4", f.address.String())
	require.NoError(f, err)
	require.NoError(f, conn.SetDeadline(time.Now().Add(20*time.Second)))
	f.Cleanup(func() { conn.Close() })
	return client{f, conn, frame.NewReader(conn, frame.NewRegistry(f.sb), types.ToClient, version), version}
}

func (c client) write(data []byte) {
	_, err := c.conn.Write(data)
	require.NoError(c, err)
}

func (c client) play(ids ...string) { c.write(recorded.Bytes(c, "uo", ids...)) }

func expect[T serve.Message](c client) T {
	c.Helper()
	f, err := c.reader.Next()
	require.NoError(c, err)
	require.Equal(c, (*new(T)).StructName(), f.Name)
	codec, err := bind.New[T](c.sb, f.Name, c.version)
	require.NoError(c, err)
	var message T
	_, err = codec.Decode(f.Bytes, &message)
	require.NoError(c, err)
	return message
}

func (c client) expectHangUp() {
	c.Helper()
	_, err := c.reader.Next()
	require.Error(c, err)
	require.NotErrorIs(c, err, os.ErrDeadlineExceeded)
	require.NotErrorIs(c, err, frame.ErrViolation)
}

// enter takes a client through both connections and into the world.
func (f fixture) enter(version types.Version, seed, versionReply string) client {
	c := f.dial(version)
	c.play(seed, "AccountLogin-01")
	assert.Equal(f, []uo.ServerListServer{{Name: "packetstruct", Address: 0x7F000001}}, expect[uo.ServerList](c).Servers)
	c.play("ServerSelect-03")
	assert.Equal(f, uo.ServerRedirect{Address: 0x7F000001, Port: uint16(f.address.Port), AuthID: recordedAuthID}, expect[uo.ServerRedirect](c))
	c.expectHangUp()

	c = f.dial(version)
	c.write([]byte{0, 0, 0, recordedAuthID})
	c.play("GameLogin-01")
	require.NoError(f, c.reader.StartHuffman())
	assert.EqualValues(f, features, expect[uo.SupportFeatures](c).Flags)
	assert.Equal(f, "Grey Harbor", expect[uo.CharacterList](c).Characters[0].Name)
	c.play("LoginCharacter-03")
	expect[uo.ClientVersionRequest](c)
	c.play(versionReply)
	assert.EqualValues(f, startX, expect[uo.LoginConfirm](c).X)
	expect[uo.SetMap](c)
	expect[uo.DrawPlayer](c)
	expect[uo.OverallLightLevel](c)
	expect[uo.LoginComplete](c)
	return c
}

func TestTwoClientsPlay(t *testing.T) {
	f := start(t, time.Minute)
	f.dial(modern).write([]byte{uo.OpLoginSeed}) // It stalls, and holds nobody up.
	players := []client{
		f.enter(modern, "LoginSeed-01", "ClientVersion-01"),
		f.enter(types.Dotted(5, 0, 2, 1), "BareSeed-01", "ClientVersion-02"),
	}
	for i, c := range players {
		c.play("DoubleClick-01", "PingMessage-01", "MoveRequest-01", "MoveRequest-01", "ResyncRequest-01")
		assert.EqualValues(t, 45, expect[uo.PingMessage](c).Sequence)
		for range 2 {
			assert.EqualValues(t, 76, expect[uo.MoveConfirm](c).Sequence)
		}
		assert.EqualValues(t, startY+1, expect[uo.DrawPlayer](c).Y, "a turn and a step")

		c.play("GetPlayerStatus-01", "GetPlayerStatus-03", "UnicodeSpeech-06")
		status := expect[uo.PlayerStatus](c)
		assert.Equal(t, "Grey Harbor", status.Name)
		assert.Equal(t, []uint8{6, 4}[i], status.Level)
		assert.Len(t, expect[uo.SkillList](c).Skills, skillCount)
		for _, listener := range players {
			assert.Equal(t, uo.UnicodeSpeechMessage{
				Serial: uint32(i + 1), Graphic: humanBody, MessageType: 9, Hue: 56319, Font: 5,
				Language: "DEU", Name: "Grey Harbor", Text: "ĀĀaĀ wide",
			}, expect[uo.UnicodeSpeechMessage](listener))
		}
	}
}

func TestBadClients(t *testing.T) {
	f := start(t, time.Minute)
	player := f.enter(modern, "LoginSeed-01", "ClientVersion-01")
	seed := recorded.Bytes(t, "uo", "BareSeed-02")
	for _, data := range [][]byte{
		{0, 0, 0, 0},
		recorded.Bytes(t, "uo", "BareSeed-02", "GameLogin-01"), // The auth id has been used.
		bytes.Join([][]byte{seed, bytes.Repeat([]byte{uo.OpClientVersion, 0, 0}, 32)}, nil),
		bytes.Join([][]byte{seed, bytes.Repeat(recorded.Bytes(t, "uo", "MoveRequest-01"), 32)}, nil),
	} {
		c := f.dial(modern)
		c.write(data)
		c.expectHangUp()
	}
	player.write([]byte{uo.OpUnicodeSpeech, 0, 4, 0}) // One violation is forgiven.
	player.play("PingMessage-01")
	expect[uo.PingMessage](player)
}

func TestSilentClientIsDropped(t *testing.T) {
	start(t, time.Millisecond).dial(modern).expectHangUp()
}
