package frame_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const statesXML = `<Protocol Name="p" ByteOrder="big" States="hello, play" Versions="wide">
  <Header><Length Type="varint" Exact="true"/><Opcode Type="varint"/></Header>
  <Struct Name="Hello" Opcode="0" State="hello"><Data ElementName="next" Type="u8"/></Struct>
  <Struct Name="Say" Opcode="0" State="play"><Data ElementName="text" Type="text"/></Struct>
  <Struct Name="Move" Opcode="300, 5-7" State="play" ClientVersion="70000"><Data ElementName="x" Type="u8"/></Struct>
  <Struct Name="Build" Opcode="9"><Data ElementName="who" Type="u16"/><Data ElementName="what" Type="u8" Subcommand="2"/></Struct>
</Protocol>`

func loaded(t *testing.T, xml string) (*builder.StructBuilder, *frame.Registry) {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.ProcessXML("p.xml", strings.NewReader(xml)))
	require.Empty(t, sb.Diagnostics())
	return sb, frame.NewRegistry(sb)
}

func bytesOf(t *testing.T, digits string) []byte {
	t.Helper()
	b, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	require.NoError(t, err)
	return b
}

// shown gives a frame's name and fields, after checking that they give its bytes again.
func shown(t *testing.T, r *frame.Reader) string {
	t.Helper()
	f, err := r.Next()
	require.NoError(t, err)
	if f.Packet == nil {
		return fmt.Sprint("raw ", f.Opcode)
	}
	text, err := f.Packet.MarshalJSON()
	require.NoError(t, err)
	require.NoError(t, f.Packet.UnmarshalJSON(text))
	again, err := f.Packet.Serialize()
	require.NoError(t, err)
	assert.Equal(t, f.Bytes, again)
	return f.Name + string(text)
}

func TestStatesAndVarintHeaders(t *testing.T) {
	_, registry := loaded(t, statesXML)
	long := strings.Repeat("a", 200)
	stream := bytesOf(t, "020002 c90100"+hex.EncodeToString([]byte(long))+"03ac0201 020602 0409000102 0409000103 027f00")
	for _, source := range []io.Reader{bytes.NewReader(stream), iotest.OneByteReader(bytes.NewReader(stream))} {
		r := frame.NewReader(source, registry, types.ToServer, 70000)
		assert.Equal(t, `Hello{"next":2}`, shown(t, r))
		require.NoError(t, r.SetState("play"))
		for _, want := range []string{`Say{"text":"` + long + `"}`, `Move{"x":1}`, `Move{"opcode":6,"x":2}`, `Build{"who":1,"what":2}`, "raw 9", "raw 127"} {
			assert.Equal(t, want, shown(t, r))
		}
		assert.ErrorIs(t, r.SetState("paly"), frame.ErrState)
	}
}

func TestBadHeaders(t *testing.T) {
	_, registry := loaded(t, statesXML)
	for digits, want := range map[string][2]error{
		"ffffffffff01": {frame.ErrDisconnect, frame.ErrLength},
		"ffffffff0f":   {frame.ErrDisconnect, frame.ErrLength},
		"ffff7f":       {frame.ErrDisconnect, frame.ErrLength},
		"00":           {frame.ErrViolation, frame.ErrLength},
		"0180":         {frame.ErrViolation, frame.ErrLength},
		"03006162":     {frame.ErrViolation, packet.ErrMalformed}, // Say, in the wrong state
	} {
		r := frame.NewReader(bytes.NewReader(bytesOf(t, digits+"020002")), registry, types.ToServer, 1)
		_, err := r.Next()
		assert.ErrorIs(t, err, want[0], digits)
		assert.ErrorIs(t, err, want[1], digits)
		if errors.Is(err, frame.ErrViolation) {
			assert.Equal(t, `Hello{"next":2}`, shown(t, r), digits)
		}
	}
}

func TestFaultyHeaderIsDroppedWithItsWholeFrame(t *testing.T) {
	_, registry := loaded(t, statesXML)
	for digits, want := range map[string]string{
		"08 ffffffffff 000000 020002": "!opcode Hello",
		"08 ffffffffff":               "truncated",
	} {
		for how, source := range splits(bytesOf(t, digits)) {
			assert.Equal(t, want, story(frame.NewReader(source, registry, types.ToServer, 1)), "%s %s", digits, how)
		}
	}
}

func TestWriterRefusesAnotherState(t *testing.T) {
	sb, registry := loaded(t, statesXML)
	say, err := sb.GetStruct("Say", 1)
	require.NoError(t, err)
	w := frame.NewWriter(io.Discard, registry, types.ToClient, 1)
	assert.ErrorIs(t, w.WritePacket(say), frame.ErrState)
	require.NoError(t, w.SetState("play"))
	assert.NoError(t, w.WritePacket(say))
}

func TestHeadersByDirection(t *testing.T) {
	_, registry := loaded(t, `<Protocol Name="p">
  <Header Direction="to_server"><Length Type="u16" ByteOrder="big"/><Opcode Type="u32"/></Header>
  <Header Direction="to_client"><Data Type="u8" Value="0xAA"/><Length Type="u24" Counts="body"/><Data ElementName="sequence" Type="u8"/><Opcode Type="u8"/></Header>
  <Struct Name="Up" Opcode="1" Direction="to_server"><Data ElementName="a" Type="u8"/></Struct>
  <Struct Name="Down" Opcode="1" Direction="to_client"><Data ElementName="b" Type="u8"/></Struct>
</Protocol>`)
	assert.Equal(t, `Up{"a":7}`, shown(t, frame.NewReader(bytes.NewReader(bytesOf(t, "0005 01000000 07")), registry, types.ToServer, 1)))
	assert.Equal(t, `Down{"sequence":9,"b":7}`, shown(t, frame.NewReader(bytes.NewReader(bytesOf(t, "aa 010000 09 01 07")), registry, types.ToClient, 1)))
	_, _, err := registry.Cut(types.Both, 1, []byte{0})
	assert.ErrorIs(t, err, frame.ErrAmbiguous)
}

func TestFiltersCoverWhatWasReadAhead(t *testing.T) {
	sb, registry := loaded(t, statesXML)
	flip := func(dst, src []byte) []byte {
		for _, b := range src {
			dst = append(dst, ^b)
		}
		return dst
	}
	hello, err := sb.GetStruct("Hello", 1)
	require.NoError(t, err)
	var wire bytes.Buffer
	w := frame.NewWriter(&wire, registry, types.ToServer, 1)
	require.NoError(t, w.WritePacket(hello))
	w.AddFilter(func(dst, f []byte) ([]byte, error) { return flip(dst, f), nil })
	require.NoError(t, w.WritePacket(hello))
	w.AddFilter(func(dst, f []byte) ([]byte, error) { return hex.AppendEncode(dst, f), nil })
	require.NoError(t, w.WritePacket(hello))
	require.Equal(t, bytesOf(t, "020000 fdffff cfcdcfcfcfcf"), wire.Bytes())

	for tail, want := range map[string]error{"": io.EOF, "\xcf": io.ErrUnexpectedEOF, "\x00\x00": frame.ErrDisconnect} {
		for _, source := range []io.Reader{strings.NewReader(wire.String() + tail), iotest.OneByteReader(strings.NewReader(wire.String() + tail))} {
			r := frame.NewReader(source, registry, types.ToServer, 1)
			assert.Equal(t, `Hello{"next":0}`, shown(t, r))
			r.AddFilter(func(dst, src []byte) ([]byte, int, error) { return flip(dst, src), len(src), nil })
			assert.Equal(t, `Hello{"next":0}`, shown(t, r))
			r.AddFilter(func(dst, src []byte) ([]byte, int, error) {
				n := len(src) &^ 1
				dst, err := hex.AppendDecode(dst, src[:n])
				return dst, n, err
			})
			assert.Equal(t, `Hello{"next":0}`, shown(t, r))
			_, err := r.Next()
			assert.ErrorIs(t, err, want)
		}
	}
}

// The bytes of an opening frame are no header, so nothing but the opcode in them is looked at.
func TestOpeningBesideAHeader(t *testing.T) {
	const seed = `<Struct Name="Seed" OpensUnless="7"><Data ElementName="seed" Type="u32"/></Struct><Struct Name="Hi" Opcode="7"/>`
	for parts, hi := range map[string]string{
		`<Opcode Type="u8"/><Length Type="u16" Counts="frame"/>`: "07 0300",
		`<Length Type="u16"/><Opcode Type="u8"/>`:                "0100 07",
		`<Length Type="varint"/><Opcode Type="varint"/>`:         "01 07",
	} {
		_, registry := loaded(t, `<Protocol Name="p"><Header>`+parts+`</Header>`+seed+`</Protocol>`)
		for opening, want := range map[string]string{"": "Hi", "00000000": "Seed Hi", "ffff7f01": "Seed Hi"} {
			for how, source := range splits(bytesOf(t, opening+hi)) {
				assert.Equal(t, want, story(frame.NewReader(source, registry, types.ToServer, 1)), "%s %s %s", parts, opening, how)
			}
		}
	}
}

func TestFaultyFiltersEndTheConnection(t *testing.T) {
	_, registry := loaded(t, statesXML)
	for want, filter := range map[string]frame.ReadFilter{
		"claims to have taken 4 of 3": func(dst, src []byte) ([]byte, int, error) { return dst, len(src) + 1, nil },
		"claims to have taken 0 of 3": func(dst, _ []byte) ([]byte, int, error) { return append(dst, 1), 0, nil },
		"dropped bytes of dst":        func(dst, src []byte) ([]byte, int, error) { return []byte{src[0]}[:1-len(dst)], 1, nil },
		"needs more than 2 bytes":     func(dst, _ []byte) ([]byte, int, error) { return dst, 0, nil },
		"protocol violation":          func(dst, _ []byte) ([]byte, int, error) { return dst, 0, frame.ErrViolation },
	} {
		r := frame.NewReader(strings.NewReader("\x01\x00\x00"), registry, types.ToServer, 1)
		r.SetRules(frame.Rules{MaxBuffered: 2})
		r.AddFilter(filter)
		_, err := r.Next()
		assert.ErrorIs(t, err, frame.ErrDisconnect, want)
		assert.NotErrorIs(t, err, frame.ErrViolation, want) // A loop that goes on after violations would never end.
		assert.ErrorContains(t, err, want)
	}
}

func TestAnOverlongVarintInAHeaderIsNamed(t *testing.T) {
	_, registry := loaded(t, `<Protocol Name="p">
		<Header><Length Type="varint"/><Data ElementName="sequence" Type="varint"/><Opcode Type="varint"/></Header>
		<Struct Name="S" Opcode="1"/></Protocol>`)
	for data, name := range map[string]string{"ffffffffff01": "(length)", "07ffffffffff0101": "sequence", "0700ffffffffff01": "(opcode)"} {
		_, _, err := registry.Cut(types.ToServer, 1, unhex(t, data))
		assert.ErrorContains(t, err, name+": malformed: the varint is too long")
	}
}
