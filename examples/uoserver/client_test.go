package main

import (
	"encoding/binary"
	"io"
	"log"
	"net"
	"os"
	"strings"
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

var modern, old = types.Dotted(7, 0, 114, 4), types.Dotted(5, 0, 2, 1)

// builders holds the definitions of the clients, by protocol.
var builders = map[string]*builder.StructBuilder{}

type fixture struct {
	*testing.T
	sb         *builder.StructBuilder
	address    *net.TCPAddr
	isMoongate bool
}

func start(t *testing.T, settings ...func(*server)) fixture {
	t.Helper()
	return startProtocol(t, "uo-full", settings...)
}

// startProtocol runs a server on a port of its own. Its clients speak the full form of the protocol.
func startProtocol(t *testing.T, protocol string, settings ...func(*server)) fixture {
	t.Helper()
	log.SetOutput(io.Discard)
	s, err := newServer(protocol, "")
	require.NoError(t, err)
	draws := 0
	s.random = func() uint32 {
		draws++
		return [...]uint32{recordedAuthID, 0, 0xEF000001}[draws%3]
	}
	for _, set := range settings {
		set(s)
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	require.NoError(t, err)
	done := make(chan bool)
	go func() { s.accept(listener); close(done) }()
	t.Cleanup(func() { listener.Close(); <-done })
	full := strings.TrimSuffix(protocol, "-full") + "-full"
	if builders[full] == nil {
		builders[full] = builder.NewStructBuilder()
		require.NoError(t, builders[full].Load(builder.Protocol(full)))
	}
	return fixture{t, builders[full], listener.Addr().(*net.TCPAddr), strings.HasPrefix(protocol, "moongate")}
}

type client struct {
	fixture
	conn    net.Conn
	reader  *frame.Reader
	version types.Version
	// These are the serials of the player and of what it starts with.
	serial, backpack, apple, pouch, journal, guide uint32
}

func (f fixture) dial(version types.Version) client {
	conn, err := net.Dial("tcp4", f.address.String())
	require.NoError(f, err)
	require.NoError(f, conn.SetDeadline(time.Now().Add(20*time.Second)))
	f.Cleanup(func() { conn.Close() })
	return client{fixture: f, conn: conn, reader: frame.NewReader(conn, frame.NewRegistry(f.sb), types.ToClient, version), version: version}
}

func (c client) write(data []byte) {
	_, err := c.conn.Write(data)
	require.NoError(c, err)
}

func (c client) play(ids ...string) { c.write(recorded.Bytes(c, ids...)) }

// edit plays a recorded frame with some of its fields changed, mostly to name things of this world.
func edit[T serve.Message](c client, id string, change func(*T)) {
	c.Helper()
	codec, err := bind.New[T](c.sb, (*new(T)).StructName(), c.version)
	require.NoError(c, err)
	var message T
	_, err = codec.Decode(recorded.Bytes(c, id), &message)
	require.NoError(c, err)
	change(&message)
	data, err := codec.Append(nil, &message)
	require.NoError(c, err)
	c.write(data)
}

// playFor plays a recorded frame of variable length that starts with a serial, with another serial.
func (c client) playFor(serial uint32, id string) {
	data := recorded.Bytes(c, id)
	binary.BigEndian.PutUint32(data[3:], serial)
	c.write(data)
}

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

// expectNothing checks that the server has handled all that the client sent, and has no more to say.
func (c client) expectNothing() {
	c.Helper()
	c.play("PingMessage-01")
	assert.EqualValues(c, 45, expect[uo.PingMessage](c).Sequence)
}

// logIn takes a client through both connections, up to its list of characters.
func (f fixture) logIn(version types.Version) client {
	c := f.dial(version)
	if version < types.Dotted(6, 0, 4, 0) {
		c.play("BareSeed-01")
	} else {
		c.play("LoginSeed-01")
	}
	c.play("AccountLogin-01")
	assert.Equal(f, []uo.ServerListServer{{Name: "packetstruct", Address: 0x7F000001}}, expect[uo.ServerList](c).Servers)
	c.play("ServerSelect-03")
	assert.Equal(f, uo.ServerRedirect{Address: 0x7F000001, Port: uint16(f.address.Port), AuthID: recordedAuthID}, expect[uo.ServerRedirect](c))
	c.expectHangUp()

	c = f.dial(version)
	c.write([]byte{0, 0, 0, recordedAuthID})
	c.play("GameLogin-01")
	require.NoError(f, c.reader.StartHuffman())
	assert.EqualValues(f, 0x801F, expect[uo.SupportFeatures](c).Flags)
	assert.Equal(f, "Grey Harbor", expect[uo.CharacterList](c).Characters[0].Name)
	return c
}

// expectWorld reads what a client is sent as it enters, up to its own character.
func (c *client) expectWorld() {
	c.Helper()
	expect[uo.ClientVersionRequest](*c)
	confirm := expect[uo.LoginConfirm](*c)
	assert.EqualValues(c, startX, confirm.X)
	expect[uo.SetMap](*c)
	expect[uo.DrawPlayer](*c)
	expect[uo.OverallLightLevel](*c)
	expect[uo.LoginComplete](*c)
	own := expect[uo.MobileIncoming](*c)
	assert.Equal(c, confirm.Serial, own.Serial)
	require.Len(c, own.Items, 1)
	assert.EqualValues(c, uo.LayerBackpack, own.Items[0].Layer)
	c.serial, c.backpack = own.Serial, own.Items[0].Serial
}

// enter takes a client into the world, where it and some others see each other. It looks into its backpack.
func (f fixture) enter(version types.Version, others ...client) client {
	c := f.logIn(version)
	c.play("LoginCharacter-03")
	c.expectWorld()
	var want, seen []uint32
	for _, other := range others {
		assert.Equal(f, c.serial, expect[uo.MobileIncoming](other).Serial)
		want, seen = append(want, other.serial), append(seen, expect[uo.MobileIncoming](c).Serial)
	}
	assert.ElementsMatch(f, want, seen)
	edit(c, "ClientVersion-01", func(p *uo.ClientVersion) { p.Version = version.String() })
	items := c.open(c.backpack)
	require.Len(f, items, 4)
	c.apple, c.pouch, c.journal, c.guide = items[0], items[1], items[2], items[3]
	return c
}

func (c client) use(serial uint32) {
	edit(c, "DoubleClick-01", func(p *uo.DoubleClick) { p.Serial = serial })
}

// open returns the serials in a container.
func (c client) open(container uint32) (items []uint32) {
	c.Helper()
	c.use(container)
	assert.Equal(c, container, expect[uo.DrawContainer](c).Serial)
	for _, it := range expect[uo.ContainerContents](c).Items {
		assert.Equal(c, container, it.ContainerSerial)
		items = append(items, it.Serial)
	}
	return items
}

func (c client) walk(direction uint8) {
	c.Helper()
	edit(c, "MoveRequest-01", func(p *uo.MoveRequest) { p.Direction = direction })
	expect[uo.MoveConfirm](c)
}

func (c client) askFor(serial uint32) {
	edit(c, "PickUp-01", func(p *uo.PickUp) { p.Serial = serial })
}

func (c client) pickUp(serial uint32) {
	c.Helper()
	c.askFor(serial)
	assert.Equal(c, serial, expect[uo.DeleteObject](c).Serial)
}

func (c client) drop(serial, container uint32, at point) {
	id := "DropItem-03"
	if c.version == old || c.isMoongate {
		id = "DropItem-01"
	}
	edit(c, id, func(p *uo.DropItem) { p.Serial, p.ContainerSerial, p.X, p.Y = serial, container, at.x, at.y })
}
