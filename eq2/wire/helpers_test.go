package wire_test

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// smallConfig returns the definitions and opcodes in testdata.
func smallConfig(tb testing.TB) wire.Config {
	tb.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(tb, sb.ProcessXMLFile("testdata/world.xml"))
	opcodes, err := eq2.LoadOpcodeTable("testdata/opcodes.conf")
	require.NoError(tb, err)
	return wire.Config{Builder: sb, Opcodes: opcodes}
}

func ends(tb testing.TB, config wire.Config, client types.Version) (*wire.Sender, *wire.Receiver) {
	tb.Helper()
	sender, err := config.NewSender(client)
	require.NoError(tb, err)
	receiver, err := config.NewReceiver(client)
	require.NoError(tb, err)
	return sender, receiver
}

// fill returns an instance with the values of a JSON object.
func fill(tb testing.TB, config wire.Config, name string, client types.Version, fields string) *packet.PacketStruct {
	tb.Helper()
	ps, err := config.Builder.GetStruct(name, client)
	require.NoError(tb, err)
	require.NoError(tb, ps.UnmarshalJSON([]byte(fields)))
	return ps
}

func unhex(tb testing.TB, text string) []byte {
	tb.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	require.NoError(tb, err)
	return data
}

// link is both ends of a connection.
type link struct {
	*wire.Sender
	*wire.Receiver
	tb     testing.TB
	config wire.Config
	client types.Version
}

func newLink(tb testing.TB, config wire.Config, client types.Version) *link {
	tb.Helper()
	sender, receiver := ends(tb, config, client)
	return &link{sender, receiver, tb, config, client}
}

// sent is what a call of the sender gave.
type sent struct {
	opcode  uint16
	payload []byte
	err     error
}

func result(opcode uint16, payload []byte, err error) sent { return sent{opcode, payload, err} }

// patched returns the packet with some bytes overwritten.
func (s sent) patched(at int, data ...byte) sent {
	s.payload = append([]byte{}, s.payload...)
	copy(s.payload[at:], data)
	return s
}

func (s sent) cut(n int) sent { return sent{s.opcode, s.payload[:len(s.payload)-n], s.err} }

func (l *link) fill(name, format string, args ...any) *packet.PacketStruct {
	l.tb.Helper()
	return fill(l.tb, l.config, name, l.client, fmt.Sprintf(format, args...))
}

func (l *link) send(name, fields string, items ...wire.Item) sent {
	l.tb.Helper()
	return result(l.AppendPacket(nil, l.fill(name, "%s", fields), items...))
}

func (l *link) ghost(index, x int) wire.Ghost {
	l.tb.Helper()
	return wire.Ghost{
		Header: l.fill("WS_SpawnStruct_Header", `{"index":%d}`, index), Position: l.fill(wire.PositionStruct, `{"x":%d}`, x),
		Visibility: l.fill(wire.VisibilityStruct, `{}`), Info: l.fill(wire.InfoStruct, `{"hp":100}`), Footer: l.fill("WS_SpawnStruct_Footer", `{}`),
	}
}

func (l *link) create(index, x int) sent { return result(l.AppendCreateGhost(nil, l.ghost(index, x))) }

func (l *link) moved(index uint16, x int) wire.Change {
	return wire.Change{SpawnIndex: index, Position: l.fill(wire.PositionStruct, `{"x":%d}`, x)}
}

func (l *link) update(changes ...wire.Change) sent {
	return result(l.AppendUpdateGhosts(nil, 7, changes))
}

func (l *link) try(s sent) (wire.Received, error) {
	l.tb.Helper()
	require.NoError(l.tb, s.err)
	return l.Receive(types.Both, s.opcode, s.payload)
}

// take receives a packet that must be sound.
func (l *link) take(s sent) wire.Received {
	l.tb.Helper()
	got, err := l.try(s)
	require.NoError(l.tb, err)
	return got
}

// refuse receives a packet that must fail, and give no part.
func (l *link) refuse(s sent, kind error, text string) {
	l.tb.Helper()
	got, err := l.try(s)
	require.ErrorIs(l.tb, err, kind)
	require.ErrorContains(l.tb, err, text)
	require.Empty(l.tb, got.Parts)
}
