package serve_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const lobbyXML = `<Protocol Name="lobby" States="hello, play">
  <Header><Length Type="varint"/><Opcode Type="varint"/></Header>
  <Struct Name="Greet" Opcode="0" State="hello"/>
  <Struct Name="Token" Opcode="0" State="play"><Data ElementName="key" Type="bytes" Length="2"/></Struct>
  <Struct Name="Choice" Opcode="1"><Data ElementName="kind" Type="u8"/><Switch On="kind"><Case Is="1"/></Switch></Struct>
</Protocol>`

type (
	greet struct{}
	token struct {
		Key []byte `packet:"key"`
	}
	choice struct {
		Kind uint8 `packet:"kind"`
	}
)

func (greet) StructName() string  { return "Greet" }
func (token) StructName() string  { return "Token" }
func (choice) StructName() string { return "Choice" }

func lobby(t *testing.T) *serve.Mux[int] {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Reader("lobby.xml", strings.NewReader(lobbyXML))))
	return serve.NewMux[int](sb, types.ToServer)
}

func TestStateChoosesTheHandler(t *testing.T) {
	var out bytes.Buffer
	var conn *serve.Conn
	mux := lobby(t)
	require.NoError(t, serve.Handle(mux, func(int, *greet) error { return conn.SetState("play") }))
	require.NoError(t, serve.Handle(mux, func(_ int, p *token) error { return serve.Send(conn, *p) }))
	conn = mux.NewConn(strings.NewReader("\x01\x00\x03\x00ab"), &out, 1, 0)
	assert.ErrorIs(t, serve.Send(conn, token{}), frame.ErrState)
	assert.ErrorIs(t, conn.SetState("paly"), frame.ErrState)
	require.NoError(t, conn.Serve())
	require.NoError(t, conn.ServeMessage([]byte("\x03\x00cd")))
	assert.Equal(t, "\x03\x00ab\x03\x00cd", out.String())
}

func TestComposeStartsAfreshEachTime(t *testing.T) {
	var out bytes.Buffer
	conn := lobby(t).NewConn(nil, &out, 1, 0)
	require.NoError(t, conn.SetState("play"))
	require.NoError(t, serve.Compose(conn, func(p *token) { copy(p.Key, "ab") }))
	require.NoError(t, serve.Compose[token](conn, nil))
	assert.Equal(t, "\x03\x00ab\x03\x00\x00\x00", out.String())
	assert.ErrorContains(t, serve.Compose(conn, func(p *choice) { p.Kind = 1 }), "use Send")
}

func TestFaultOfAFilterIsNoCleanEnd(t *testing.T) {
	conn := lobby(t).NewConn(strings.NewReader("\x01\x00"), io.Discard, 1, 0)
	conn.Reader().AddFilter(func(dst, _ []byte) ([]byte, int, error) { return dst, 0, io.EOF })
	assert.ErrorIs(t, conn.Serve(), frame.ErrDisconnect)
}
