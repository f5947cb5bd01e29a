package serve_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

const tanks = `<Protocol Name="tanks" Opcode="u16" Length="u16" ByteOrder="big">
	<Struct Name="Ping" Opcode="0x0001"><Data ElementName="n" Type="u8" Default="7"/></Struct>
	<Struct Name="Aim" Opcode="0x0101" Direction="to_server">
		<Data ElementName="x" Type="u8"/>
		<Data ElementName="y" Type="u8" If="client >= 2"/>
	</Struct>
	<Struct Name="Route" Opcode="0x0002" Subcommand="1" Length="variable">
		<Data ElementName="order" Type="u8"/>
		<Data ElementName="count" Type="u8"/>
		<Data ElementName="stops" Type="array" ArraySize="count"><Data ElementName="at" Type="u8"/></Data>
	</Struct>
	<Struct Name="Hit" Opcode="0x0003" Direction="to_client">
		<Data ElementName="damage" Type="u8" Default="5"/>
		<Data ElementName="armour" Type="u8" Default="9" If="client >= 2"/>
	</Struct>
	<Frame Opcode="0x0002" Length="variable"/>
	<Frame Opcode="0x0004" Length="3"/>
</Protocol>`

type (
	ping struct {
		N uint8 `packet:"n"`
	}
	aim struct {
		X uint8 `packet:"x"`
		Y uint8 `packet:"y"`
	}
	stop struct {
		At uint8 `packet:"at"`
	}
	route struct {
		Stops []stop `packet:"stops"`
	}
	hit struct {
		Damage uint8 `packet:"damage"`
		Armour uint8 `packet:"armour"`
	}
	misspelt struct {
		N uint8 `packet:"m"`
	}
	unknown struct {
		Inner []unknown `packet:"inner"`
	}
)

func (ping) StructName() string     { return "Ping" }
func (aim) StructName() string      { return "Aim" }
func (route) StructName() string    { return "Route" }
func (hit) StructName() string      { return "Hit" }
func (misspelt) StructName() string { return "Ping" }
func (unknown) StructName() string  { return "Unknown" }

// peer is the state of a connection: what its handlers have seen, and what it has sent.
type peer struct {
	conn *serve.Conn
	seen []string
	out  bytes.Buffer
}

func note[T any](p *peer, value *T) error {
	p.seen = append(p.seen, fmt.Sprint(*value))
	return nil
}

func (p *peer) sent() string { return hex.EncodeToString(p.out.Next(p.out.Len())) }

func source(text string) builder.Source { return builder.Reader("tanks.xml", strings.NewReader(text)) }

func newMux(t *testing.T) (*builder.StructBuilder, *serve.Mux[*peer]) {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(source(tanks)))
	return sb, serve.NewMux[*peer](sb, types.ToServer)
}

func unhex(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	require.NoError(t, err)
	return data
}

func connect(t *testing.T, mux *serve.Mux[*peer], input string) *peer {
	t.Helper()
	p := new(peer)
	p.conn = mux.NewConn(bytes.NewReader(unhex(t, input)), &p.out, 1, p)
	return p
}

func TestEachFrameReachesItsHandler(t *testing.T) {
	_, mux := newMux(t)
	require.NoError(t, errors.Join(serve.Handle(mux, note[aim]), serve.Handle(mux, note[route]), serve.Handle(mux, note[ping])))
	mux.HandleOthers(func(p *peer, f *frame.Frame) error {
		p.seen = append(p.seen, fmt.Sprintf("%q %x %v %v", f.Name, f.Bytes, f.Subcommand, f.HasSubcommand))
		return nil
	})
	// The opcodes of Ping and Aim have the same low byte. The third route lies about its count.
	p := connect(t, mux, "000101 010102 000103 0002000801020a0b 00020007010105 000200060109 0002000509 000400 00020004")
	require.NoError(t, p.conn.Serve())
	assert.Equal(t, []string{"{1}", "{2 0}", "{3}", "{[{10} {11}]}", "{[{5}]}", `"" 0002000509 9 true`, `"" 000400 0 false`, `"" 00020004 0 false`}, p.seen)
}

func TestServeEnds(t *testing.T) {
	_, mux := newMux(t)
	failure := errors.New("no")
	require.NoError(t, serve.Handle(mux, func(p *peer, m *ping) error {
		return [...]func() error{
			func() error { return io.EOF },
			func() error { return failure },
			func() error { return p.conn.Reject(failure) },
		}[m.N]()
	}))
	for input, want := range map[string]error{
		"000100 000101":               nil,
		"000102 010105 000101":        failure,
		"0001":                        io.ErrUnexpectedEOF,
		strings.Repeat("000102", 31):  nil,
		strings.Repeat("000102", 32):  frame.ErrDisconnect,
		strings.Repeat("0999", 32):    frame.ErrDisconnect,
		strings.Repeat("000400", 100): nil,
	} {
		assert.ErrorIs(t, connect(t, mux, input).conn.Serve(), want, input)
	}
}

func TestViolationsOfInnerMessagesEndTheConnection(t *testing.T) {
	_, mux := newMux(t)
	inner := connect(t, mux, "").conn
	require.NoError(t, serve.Handle(mux, func(p *peer, m *ping) error { return p.conn.Reject(inner.ServeMessage([]byte{m.N})) }))
	err := connect(t, mux, strings.Repeat("000109", 40)).conn.Serve()
	require.ErrorIs(t, err, frame.ErrDisconnect)
	require.NotErrorIs(t, err, frame.ErrViolation)
}

type notedRoute struct {
	Stops []struct {
		At   uint8 `packet:"at"`
		Note string
	} `packet:"stops"`
}

func (notedRoute) StructName() string { return "Route" }

func TestFieldsWithoutATagStayWithTheirConnection(t *testing.T) {
	_, mux := newMux(t)
	require.NoError(t, serve.Handle(mux, func(_ *peer, r *notedRoute) error {
		assert.Empty(t, r.Stops[0].Note)
		r.Stops[0].Note = "secret"
		return nil
	}))
	for range 10 {
		require.NoError(t, connect(t, mux, "00020007010105").conn.ServeNext())
	}
}

func TestMistakesAreReportedAtStartUp(t *testing.T) {
	_, mux := newMux(t)
	require.ErrorIs(t, serve.Handle(mux, note[misspelt]), packet.ErrUnknownField)
	require.ErrorIs(t, serve.Handle(mux, note[unknown]), builder.ErrUnknownStruct)
	require.ErrorContains(t, serve.Handle(mux, note[hit]), "no frame that travels to_server is a Hit")
	require.ErrorContains(t, serve.Handle(mux, note[*ping]), "not a pointer")
	require.NoError(t, serve.Handle(mux, note[ping]))
	require.ErrorContains(t, serve.Handle(mux, note[ping]), "already has a handler")

	require.NoError(t, serve.CheckSend[hit](mux))
	require.ErrorIs(t, serve.CheckSend[misspelt](mux), packet.ErrUnknownField)
	require.ErrorIs(t, serve.CheckSend[aim](mux), frame.ErrProtocol)

	p := connect(t, mux, "")
	require.ErrorIs(t, serve.Send(p.conn, aim{}), frame.ErrProtocol)
	require.ErrorContains(t, serve.Send(p.conn, &ping{}), "not a pointer")
	assert.Empty(t, p.sent())
}

func TestValuesThatWereNeverMadeGiveErrors(t *testing.T) {
	assert.Error(t, serve.Handle(new(serve.Mux[*peer]), note[ping]))
	assert.Error(t, serve.Handle(serve.NewMux[*peer](nil, types.ToServer), note[ping]))
	assert.Error(t, serve.CheckSend[ping](new(serve.Mux[int])))
	for _, conn := range []*serve.Conn{nil, {}, new(serve.Mux[int]).NewConn(nil, nil, 1, 0)} {
		assert.Error(t, conn.Serve())
		assert.Error(t, conn.ServeMessage([]byte{0, 1, 0}))
		assert.Error(t, serve.Send(conn, ping{}))
	}
}

func TestBothDirectionsFollowTheClientVersion(t *testing.T) {
	_, mux := newMux(t)
	require.NoError(t, serve.Handle(mux, note[aim]))
	require.NoError(t, serve.Handle(mux, func(p *peer, m *ping) error {
		p.conn.SetClient(types.Version(m.N))
		return serve.Compose(p.conn, func(h *hit) { h.Damage++ })
	}))
	p := connect(t, mux, "010101 000102 01010203 000101 010104")
	require.NoError(t, p.conn.Serve())
	assert.Equal(t, []string{"{1 0}", "{2 3}", "{4 0}"}, p.seen)
	assert.Equal(t, "00030609"+"000306", p.sent())
}

func TestAReloadTakesEffectWithTheNextFrame(t *testing.T) {
	sb, mux := newMux(t)
	require.NoError(t, serve.Handle(mux, note[ping]))
	p := connect(t, mux, "000101 00010002 000100")
	exchange := func() {
		require.NoError(t, errors.Join(p.conn.ServeNext(), serve.Compose[ping](p.conn, nil)))
	}
	exchange()
	require.NoError(t, sb.Reload(source(strings.Replace(tanks, `Default="7"/>`, `Default="8"/><Data Type="pad" Length="1"/>`, 1))))
	exchange()
	assert.Equal(t, []string{"{1}", "{0}"}, p.seen)
	assert.Equal(t, "000107"+"00010800", p.sent())

	require.NoError(t, sb.Reload(source(strings.Replace(tanks, `"n"`, `"renamed"`, 1))))
	require.ErrorIs(t, p.conn.ServeNext(), packet.ErrUnknownField)
	require.ErrorIs(t, serve.Send(p.conn, ping{}), packet.ErrUnknownField)
}

func TestMessagesThatTheTransportFrames(t *testing.T) {
	_, mux := newMux(t)
	require.NoError(t, serve.Handle(mux, func(p *peer, r *route) error {
		p.seen = append(p.seen, fmt.Sprint(r.Stops, p.conn.LeftOver()))
		return nil
	}))
	p := connect(t, mux, "")
	for range 40 { // Violations are not counted.
		for _, message := range []string{"", "0999", "000200060109"} {
			require.ErrorIs(t, p.conn.ServeMessage(unhex(t, message)), frame.ErrViolation, message)
		}
	}
	require.NoError(t, p.conn.ServeMessage(unhex(t, "00020009010105ffff")))
	assert.Equal(t, []string{"[{5}] 2"}, p.seen)
}

func TestManyGoroutinesSend(t *testing.T) {
	_, mux := newMux(t)
	p := connect(t, mux, "")
	var senders sync.WaitGroup
	for range 8 {
		senders.Go(func() {
			for range 100 {
				assert.NoError(t, serve.Send(p.conn, route{[]stop{{1}, {2}}}))
				p.conn.SetClient(1)
			}
		})
	}
	senders.Wait()
	assert.Equal(t, strings.Repeat("0002000801020102", 800), p.sent())
}

func TestComposeStartsFromWhatNewGives(t *testing.T) {
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("uo")))
	conn := serve.NewMux[int](sb, types.ToServer).NewConn(nil, io.Discard, types.Dotted(5, 0, 9, 1), 0)
	require.NoError(t, errors.Join(
		serve.Compose(conn, func(p *uo.PlaySoundEffect) { assert.Equal(t, uo.NewPlaySoundEffect(), *p) }),
		serve.Compose(conn, func(p *uo.ServerList) { assert.Equal(t, uo.NewServerList(), *p) }),
		serve.Compose(conn, func(p *uo.MegaCliloc) { assert.Equal(t, uo.NewMegaCliloc(), *p) }),
	))
}

type repeating struct{ data []byte }

func (r repeating) Read(p []byte) (int, error) { return copy(p, r.data), nil }

func TestFramesAllocateNothing(t *testing.T) {
	_, mux := newMux(t)
	var conn *serve.Conn
	require.NoError(t, errors.Join(
		serve.Handle(mux, func(_ *peer, m *ping) error { return serve.Compose(conn, func(h *hit) { h.Armour = m.N }) }),
		serve.Handle(mux, func(_ *peer, r *route) error { return serve.Send(conn, *r) }),
	))
	conn = mux.NewConn(repeating{unhex(t, "000101 0002000801020a0b 000400")}, io.Discard, 2, nil)
	// The result is an average that is rounded down, so a pool that drops a value now and then does not show.
	assert.Zero(t, testing.AllocsPerRun(300, func() {
		for range 3 {
			if err := conn.ServeNext(); err != nil {
				t.Fatal(err)
			}
		}
	}))
}
