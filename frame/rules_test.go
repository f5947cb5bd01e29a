package frame_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// tanks is little-endian with 16-bit opcodes, and has every way of ending a frame.
const tanks = `<Protocol Name="tanks" ByteOrder="little" Opcode="u16" Length="u16">
  <Frame Opcode="0x0900" Length="4"/>
  <Frame Opcode="0x0600" Length="4"/>
  <Struct Name="Ping" Opcode="1"><Data ElementName="n" Type="u8"/></Struct>
  <Struct Name="Hidden" Opcode="2" Dispatch="false"/>
  <Struct Name="Say" Opcode="0x0200" Length="variable"><Data ElementName="text" Type="text"/></Struct>
  <Struct Name="Join" Opcode="0x0300"><Data ElementName="name" Type="text" Prefix="u8"/></Struct>
  <Struct Name="Turn" Opcode="0x0400" Subcommand="1">
    <Data ElementName="order" Type="u8"/><Data ElementName="angle" Type="u8"/>
  </Struct>
  <Struct Name="Halt" Opcode="0x0400" Subcommand="2"><Data ElementName="order" Type="u8"/></Struct>
  <Struct Name="Boxed" Opcode="0x0500">
    <Data Type="group" Prefix="u8"><Data ElementName="n" Type="u16"/></Data>
  </Struct>
  <Struct Name="Misfit" Opcode="0x0600"><Data ElementName="n" Type="u8"/></Struct>
  <Struct Name="Greedy" Opcode="0x0700"><Data ElementName="rest" Type="bytes"/></Struct>
  <Struct Name="Shout" Opcode="0x0800"><Data ElementName="text" Type="text" Prefix="u16"/></Struct>
  <Struct Name="Far" Opcode="0xF00D"/>
  <Struct Name="Late" Opcode="3" ClientVersion="8.0"/>
</Protocol>`

func TestParsingRules(t *testing.T) {
	uo := protocol(t, "uo")
	_, own := load(t, xml(tanks))
	for name, c := range map[string]struct {
		registry  *frame.Registry
		rules     frame.Rules
		hex, want string
	}{
		"no layout":            {registry: uo, hex: "01ffffffff 030004aa 7301", want: "raw:01ffffffff raw:030004aa PingMessage"},
		"other direction":      {registry: uo, hex: "55", want: "raw:55"},
		"length 0":             {registry: uo, hex: "bd0000 7301", want: "!length PingMessage"},
		"length 1":             {registry: uo, hex: "bd0001", want: "!length truncated"},
		"length 2":             {registry: uo, hex: "bd00 02 010500000000", want: "!length MoveRequest"},
		"length too large":     {registry: uo, hex: "bd4001 7301", want: "!length PingMessage"},
		"length at the limit":  {registry: uo, hex: "bd4000" + strings.Repeat("00", 16381), want: "ClientVersion"},
		"lower limit":          {uo, frame.Rules{MaxLength: 4}, "bd000400 bd0005", "ClientVersion !length"},
		"bad body":             {registry: uo, hex: "bd000441 7301", want: "!body PingMessage"},
		"bytes after the body": {registry: uo, hex: "bd0006410073 7301", want: "ClientVersion PingMessage"},
		"subcommands":          {registry: uo, hex: "bf0009001300000001 bf0006000baa bf000400", want: "RequestPopupMenu GeneralInformation !body"},
		"ends in the header":   {registry: uo, hex: "7301 bd00", want: "PingMessage truncated"},
		"ends in the body":     {registry: uo, hex: "0201", want: "truncated"},
		"32 violations":        {registry: uo, hex: strings.Repeat("bd0000", 33), want: strings.Repeat("!length ", 31) + "disconnect"},
		"one violation":        {uo, frame.Rules{MaxViolations: 1}, "7301 bd0000 7301", "PingMessage disconnect"},
		"small buffer":         {uo, frame.Rules{MaxBuffered: 6}, "7301 02010500000000", "PingMessage disconnect"},

		"own framing":         {registry: own, hex: "0100 07  0002 0600 6869  0003 02 6869  0004 01 05  0004 02  0df0", want: "Ping Say Join Turn Halt Far"},
		"unknown opcode":      {registry: own, hex: "7777 0100 07", want: "!opcode Ping"},
		"by name only":        {registry: own, hex: "0200", want: "!opcode"},
		"too new":             {registry: own, hex: "0300", want: "!opcode"},
		"unknown subcommand":  {registry: own, hex: "0004 0df0", want: "!opcode Far"},
		"table alone":         {registry: own, hex: "0009 aabb", want: "raw:0009aabb"},
		"table disagrees":     {registry: own, hex: "0006 aabb", want: "raw:0006aabb"},
		"split prefix":        {registry: own, hex: "0008 0200 6869 0df0", want: "Shout Far"},
		"block":               {registry: own, hex: "0005 02 0100", want: "Boxed"},
		"longer block":        {registry: own, hex: "0005 03 010000 0df0", want: "Boxed Far"},
		"block too short":     {registry: own, hex: "0005 01 01", want: "disconnect"},
		"no end":              {registry: own, hex: "0007 aa", want: "disconnect"},
		"no length, bad body": {registry: own, hex: "0003 01 ff 0df0", want: "disconnect"},
		"no length, too long": {own, frame.Rules{MaxBuffered: 100}, "0008 ffff", "disconnect"},
		"no length, cut":      {registry: own, hex: "0003 02 68", want: "truncated"},
	} {
		for how, source := range splits(unhex(t, c.hex)) {
			r := midstream(source, c.registry)
			r.SetRules(c.rules)
			assert.Equal(t, c.want, story(r), "%s, %s", name, how)
		}
	}
}

func TestErrorsSayWhere(t *testing.T) {
	r := midstream(bytes.NewReader(unhex(t, "7301 bd000441 bd0000 7301")), protocol(t, "uo"))
	r.SetRules(frame.Rules{MaxViolations: 2})
	_, err := r.Next()
	require.NoError(t, err)

	_, err = r.Next()
	var where *packet.DecodeError
	require.ErrorAs(t, err, &where)
	assert.Equal(t, "version", where.Field)
	assert.ErrorContains(t, err, "protocol violation at byte 2 of the stream: ClientVersion: version at byte 3")

	for range 2 {
		_, err = r.Next()
		assert.ErrorIs(t, err, frame.ErrLength)
		assert.NotErrorIs(t, err, frame.ErrViolation)
		assert.ErrorContains(t, err, "connection must end at byte 6 of the stream: violation 2")
	}
}

func TestLenientBuilderStillRefusesShortBodies(t *testing.T) {
	sb := builder.NewStructBuilder(builder.WithMode(packet.Lenient))
	require.NoError(t, sb.Load(builder.Protocol("uo")))
	assert.Equal(t, "!body", story(midstream(bytes.NewReader(unhex(t, "bf0006001300")), frame.NewRegistry(sb))))
}

func TestOpening(t *testing.T) {
	registry := protocol(t, "uo")
	for hex, want := range map[string]string{
		"73010203 7301":                          "BareSeed PingMessage",
		"ef" + strings.Repeat("00", 20) + "7301": "LoginSeed PingMessage",
		"7301":                                   "truncated",
	} {
		for how, source := range splits(unhex(t, hex)) {
			assert.Equal(t, want, story(frame.NewReader(source, registry, types.ToServer, modern)), how)
		}
	}
	assert.Equal(t, "PingMessage", story(frame.NewReader(bytes.NewReader([]byte{0x73, 1}), registry, types.ToClient, modern)))

	f, rest, err := registry.CutFirst(types.ToServer, modern, []byte{0x73, 1, 2, 3, 4})
	require.NoError(t, err)
	assert.Equal(t, frame.Frame{Name: "BareSeed", Opening: true, Bytes: []byte{0x73, 1, 2, 3}}, f)
	assert.Equal(t, []byte{4}, rest)
}

func TestRejectCountsAsAViolation(t *testing.T) {
	sb, registry := load(t, builder.Protocol("uo"))
	type version struct {
		Version string `packet:"version"`
	}
	codec, err := bind.New[version](sb, "ClientVersion", modern)
	require.NoError(t, err)
	r := midstream(bytes.NewReader(unhex(t, "bd000441 bd00054100 bd000441")), registry)
	r.SetRules(frame.Rules{MaxViolations: 2})
	for _, want := range []error{frame.ErrViolation, nil, frame.ErrDisconnect} {
		f, err := r.NextUnparsed()
		require.NoError(t, err)
		assert.Nil(t, f.Packet)
		_, err = codec.Decode(f.Bytes, new(version))
		assert.ErrorIs(t, r.Reject(err), want)
	}
	assert.Equal(t, "disconnect", story(r))
}

type idle struct{}

func (idle) Read([]byte) (int, error) { return 0, nil }

func TestUnderlyingErrors(t *testing.T) {
	registry := protocol(t, "uo")
	r := midstream(iotest.TimeoutReader(iotest.OneByteReader(bytes.NewReader([]byte{0x73, 1}))), registry)
	_, err := r.Next()
	require.ErrorIs(t, err, iotest.ErrTimeout)
	assert.Equal(t, "PingMessage", story(r), "nothing is lost by a timeout")

	_, err = midstream(idle{}, registry).Next()
	assert.ErrorIs(t, err, io.ErrNoProgress)
}

func TestDirections(t *testing.T) {
	registry := protocol(t, "uo")
	for hex, want := range map[string]string{"7301": "PingMessage", "55": "LoginComplete", "bf0009001300000001": "RequestPopupMenu", "bf0005000b": "GeneralInformation"} {
		f, err := registry.Lookup(types.Both, modern, unhex(t, hex))
		require.NoError(t, err)
		assert.Equal(t, want, f.Name)
	}
	_, err := registry.Lookup(types.Both, modern, unhex(t, "bf0006000601"))
	assert.ErrorIs(t, err, frame.ErrAmbiguous)
	assert.ErrorContains(t, err, "PartyRequest if to_server and otherwise PartyUpdate")

	_, _, err = protocol(t, "mmosg").Cut(types.Both, 0, []byte{1})
	assert.ErrorIs(t, err, frame.ErrAmbiguous)
	_, err = registry.Lookup(7, modern, []byte{0x55})
	assert.ErrorContains(t, err, "not a direction")

	for how, source := range splits(unhex(t, "220102 7301")) {
		r := frame.NewReader(source, registry, types.Both, modern)
		r.SkipOpening()
		assert.Equal(t, "!ambiguous PingMessage", story(r), how)
	}
}

func TestReloadAndOverlay(t *testing.T) {
	sb, registry := load(t, builder.Protocol("uo"))
	drop := "08" + strings.Repeat("00", 13)
	r := midstream(bytes.NewReader(unhex(t, drop+"00"+drop+"7301")), registry)
	f, err := r.Next()
	require.NoError(t, err)
	assert.Len(t, f.Bytes, 15)
	require.NoError(t, sb.Reload(builder.Protocol("moongate")))
	assert.Equal(t, "DropItem PingMessage", story(r))
}

func TestUnfitProtocols(t *testing.T) {
	none := frame.NewRegistry(builder.NewStructBuilder())
	_, err := none.Lookup(types.ToServer, 0, []byte{1})
	assert.ErrorIs(t, err, frame.ErrProtocol)
	_, _, err = none.Cut(types.ToServer, 0, []byte{1})
	assert.ErrorIs(t, err, frame.ErrProtocol)
	_, err = midstream(idle{}, none).Next()
	assert.ErrorIs(t, err, frame.ErrProtocol)
	assert.ErrorIs(t, frame.NewWriter(io.Discard, none, types.ToServer, 0).WriteFrame([]byte{1}), frame.ErrProtocol)

	plain := protocol(t, "mmosg")
	assert.ErrorIs(t, midstream(idle{}, plain).StartHuffman(), frame.ErrProtocol)
	assert.ErrorIs(t, frame.NewWriter(io.Discard, plain, types.ToServer, 0).StartHuffman(), frame.ErrProtocol)
}

func TestWriterChecksLengths(t *testing.T) {
	sb, registry := load(t, builder.Protocol("uo"))
	var out bytes.Buffer
	w := frame.NewWriter(&out, registry, types.ToClient, modern)
	for _, hex := range []string{"", "73", "730102", "bd0004", "bd000300", "bd0000", "bd00"} {
		assert.ErrorIs(t, w.WriteFrame(unhex(t, hex)), frame.ErrLength, hex)
	}
	old, err := sb.GetStruct("SupportFeatures", types.Dotted(5, 0, 9, 1))
	require.NoError(t, err)
	assert.EqualError(t, w.WritePacket(old), "bad frame length: 3 bytes were given, and client 7.0.114.4 takes 5 for opcode 0xB9")
	require.Error(t, old.SetDataByName("flags", 1<<20))
	assert.ErrorIs(t, w.WritePacket(old), buffer.ErrRange)
	assert.Zero(t, out.Len())

	old.Reset()
	w.SetClient(old.ClientVersion())
	require.NoError(t, w.WritePacket(old))
	assert.Equal(t, []byte{0xB9, 0, 0}, out.Bytes())

	w = frame.NewWriter(io.Discard, registry, types.ToServer, modern)
	assert.ErrorIs(t, w.WriteFrame(unhex(t, "ef000001")), frame.ErrLength, "a seed that would be misread")
	assert.NoError(t, w.WriteFrame(unhex(t, "7f000001")))
	assert.ErrorIs(t, w.WriteFrame(unhex(t, "73000001")), frame.ErrLength, "a second seed")

	_, own := load(t, xml(tanks))
	w = frame.NewWriter(io.Discard, own, types.ToServer, 0)
	assert.ErrorIs(t, w.WriteFrame(unhex(t, "7777")), frame.ErrOpcode)
	assert.NoError(t, w.WriteFrame(unhex(t, "0200")))
	assert.NoError(t, w.WriteFrame(unhex(t, "0003 02 6869")))
	assert.ErrorIs(t, w.WriteFrame(unhex(t, "0003 03 6869")), io.ErrUnexpectedEOF)
	assert.ErrorIs(t, w.WriteFrame(unhex(t, "0003 01 6869")), frame.ErrLength)
}

type failOnce struct{ err error }

func (f *failOnce) Write(p []byte) (int, error) {
	err := f.err
	f.err = nil
	return len(p), err
}

func TestWriterStopsAfterAFailedWrite(t *testing.T) {
	broken := errors.New("broken")
	w := frame.NewWriter(&failOnce{broken}, protocol(t, "uo"), types.ToClient, modern)
	for range 2 {
		assert.ErrorIs(t, w.WriteFrame([]byte{0x55}), broken)
	}
}
