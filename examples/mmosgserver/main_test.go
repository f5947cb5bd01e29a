package main

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/recorded"
	"git.sharkk.net/eq2go/packetstruct/mmosg"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type fixture struct {
	*testing.T
	*server
	sb  *builder.StructBuilder
	url string
	ctx context.Context
}

func start(t *testing.T, patience time.Duration) fixture {
	t.Helper()
	log.SetOutput(io.Discard)
	s, err := newServer()
	require.NoError(t, err)
	s.patience = patience
	web := httptest.NewServer(s)
	t.Cleanup(web.Close)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	t.Cleanup(cancel)
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("mmosg")))
	return fixture{t, s, sb, web.URL, ctx}
}

type browser struct {
	fixture
	conn *websocket.Conn
}

func (f fixture) dial() browser {
	conn, _, err := websocket.Dial(f.ctx, f.url+"/game", nil) //nolint:bodyclose // The connection owns the body.
	require.NoError(f, err)
	f.Cleanup(func() { _ = conn.CloseNow() })
	return browser{f, conn}
}

func (b browser) write(data []byte) {
	require.NoError(b, b.conn.Write(b.ctx, websocket.MessageBinary, data))
}

func (b browser) play(ids ...string) {
	for _, id := range ids {
		b.write(recorded.Bytes(b, "mmosg-c2s-"+id))
	}
}

func codec[T serve.Message](b browser) *bind.Codec[T] {
	c, err := bind.New[T](b.sb, (*new(T)).StructName(), types.Latest)
	require.NoError(b, err)
	return c
}

func say[T serve.Message](b browser, message T) {
	data, err := codec[T](b).Append(nil, &message)
	require.NoError(b, err)
	b.write(data)
}

func expect[T serve.Message](b browser, messages ...T) {
	b.Helper()
	for _, want := range messages {
		_, data, err := b.conn.Read(b.ctx)
		require.NoError(b, err)
		var got T
		_, err = codec[T](b).Decode(data, &got)
		require.NoError(b, err)
		require.Equal(b, want, got)
	}
}

func (b browser) expectHangUp() {
	b.Helper()
	_, _, err := b.conn.Read(b.ctx)
	require.Error(b, err)
	require.NoError(b, b.ctx.Err())
}

// expectState reads the rest of a handshake.
func (b browser) expectState(objects []mmosg.New, banners ...string) {
	b.Helper()
	expect(b, objects...)
	var own mmosg.BannerAdd
	for banner, text := range append([]string{"None"}, banners...) {
		own = mmosg.BannerAdd{Banner: uint32(banner), BannerText: text}
		expect(b, own)
	}
	expect(b, mmosg.Metadata{WorldSize: worldSize, Banner: own.Banner})
	expect(b, own)
}

var scenery = mmosg.New{ObjectID: 1, ObjectType: 'B', X: 100, Y: 100, Width: 40, Height: 20}

func TestManifest(t *testing.T) {
	response, err := http.Get(start(t, time.Minute).url + "/manifest")
	require.NoError(t, err)
	defer response.Body.Close()
	got, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	want, err := os.ReadFile("../../testdata/mmosg/manifest.json")
	require.NoError(t, err)
	assert.JSONEq(t, string(want), string(got))
	assert.Equal(t, "application/json", response.Header.Get("Content-Type"))
	assert.Equal(t, "*", response.Header.Get("Access-Control-Allow-Origin"))
}

func TestGame(t *testing.T) {
	f := start(t, time.Minute)
	ada := f.dial()
	ada.play("09-SelfTest-1", "00-Ping-1", "01-Connect-1")
	expect(ada, mmosg.Pong{})
	expect(ada, mmosg.Welcome{})
	ada.expectState([]mmosg.New{scenery}, "Ada")

	ada.play("02-Place-3", "02-Place-1") // The first is outside the world.
	carrier := mmosg.New{ObjectID: 2, ObjectType: 'K', X: 1200.5, Y: 640.25, Width: 50, Height: 50, Editable: true, Banner: 1}
	expect(ada, mmosg.Add{ObjectID: 2})
	expect(ada, carrier)

	twin := f.dial()
	twin.play("01-Connect-1")
	expect(twin, mmosg.Welcome{})
	twin.expectState([]mmosg.New{scenery, carrier}, "Ada", "Ada.copy")
	expect(ada, mmosg.BannerAdd{Banner: 2, BannerText: "Ada.copy"})

	say(twin, mmosg.Move{ObjectID: 2, X: 1, Y: 1}) // It is not the twin's to move.
	twin.play("07-Chat-3")
	for _, b := range []browser{ada, twin} {
		expect(b, mmosg.ChatToClient{Message: "Grüße, 世界 🚀", SenderBanner: 2})
	}
	say(ada, mmosg.Move{ObjectID: 2, X: 10, Y: 20, Angle: 1.5})
	expect(twin, mmosg.MoveObjectFull{ObjectID: 2, X: 10, Y: 20, Angle: 1.5, Width: 50, Height: 50})

	require.NoError(t, ada.conn.CloseNow())
	expect(twin, mmosg.Delete{ObjectID: 2})
	expect(twin, mmosg.ChatToClient{Message: "Ada has left", Priority: 6})

	watcher := f.dial()
	say(watcher, mmosg.Connect{BannerText: "Eve", Mode: "spectator"})
	expect(watcher, mmosg.YouAreSpectating{})
	watcher.expectState([]mmosg.New{scenery}, "Ada", "Ada.copy", "Eve")
	watcher.play("07-Chat-1")
	watcher.expectHangUp()

	expect(twin, mmosg.BannerAdd{Banner: 3, BannerText: "Eve"})
	expect(twin, mmosg.ChatToClient{Message: "Eve has left", Priority: 6})
	twin.play("01-Connect-1")
	twin.expectHangUp()
}

func (f fixture) join() browser {
	b := f.dial()
	b.play("01-Connect-1")
	expect(b, mmosg.Welcome{})
	b.expectState([]mmosg.New{scenery}, "Ada")
	return b
}

func TestTicksCountDown(t *testing.T) {
	f := start(t, time.Minute)
	ada := f.join()
	go f.keepTime(f.ctx)
	expect(ada, mmosg.Tick{Counter: 1800, Mode: 1}, mmosg.Tick{Counter: 1799, Mode: 1})
}

func TestMiscountedChatIsDropped(t *testing.T) {
	ada := start(t, time.Minute).join()
	for _, text := range []string{"café", "é", "éa", "été", "🚀 go", "世界"} {
		units := len(utf16.Encode([]rune(text)))
		ada.write(append(append([]byte{mmosg.OpChatToServer, 0, byte(units)}, text...), 1))
	}
	say(ada, mmosg.ChatToServer{Message: "still here"})
	expect(ada, mmosg.ChatToClient{Message: "still here", SenderBanner: 1})
}

func TestBadClients(t *testing.T) {
	f := start(t, time.Minute)
	for _, data := range [][]byte{
		{},
		{0xEE},
		{mmosg.OpConnect, 0, 9},
		{mmosg.OpConnect, 0, 1, 0xFF, 0, 0, 0, 0},
		recorded.Bytes(t, "mmosg-c2s-02-Place-1"),
		make([]byte, maxMessage+2),
	} {
		b := f.dial()
		b.write(data)
		b.expectHangUp()
	}
	b := f.dial()
	require.NoError(t, b.conn.Write(f.ctx, websocket.MessageText, []byte{mmosg.OpPing}))
	b.expectHangUp()

	start(t, time.Millisecond).dial().expectHangUp()
}
