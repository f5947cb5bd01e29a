package packet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// traced loads data into a struct with the given fields, and returns it with its spans.
func traced(t *testing.T, fields, data string) (*packet.PacketStruct, []packet.Span) {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.ProcessXML("a.xml", strings.NewReader(`<Struct Name="S" ClientVersion="1">`+fields+`</Struct>`)))
	ps, err := sb.GetStruct("S", 1)
	require.NoError(t, err)
	spans, err := ps.Trace([]byte(data))
	require.NoError(t, err)
	return ps, spans
}

func TestTraceShowsEveryByte(t *testing.T) {
	ps, spans := traced(t, `
		<Data Type="group" Prefix="u8"><Data ElementName="v" Type="f32" Type2="i16"/></Data>
		<Data Type="pad" Length="1"/>
		<Data ElementName="r" Type="array" Until="0"><Data ElementName="x" Type="u8"/></Data>`, "\x02\xfe\xff\x00\x07\x08\x00")
	var lines []string
	for _, s := range spans {
		value, err := ps.GetJSON(s.Handle, s.Rows...)
		if s.Field == nil || s.Field.Key == "" {
			assert.ErrorIs(t, err, packet.ErrHandle, s.Path)
		}
		if s.Field != nil {
			assert.Equal(t, s.Path, s.Field.Path(s.Rows...))
		}
		lines = append(lines, fmt.Sprintf("%d %x %s %v %d %s", s.Offset, s.Bytes, s.Path, s.Type, s.Number, value))
	}
	assert.Equal(t, []string{
		"0 02 v(group) none 2 ", "1 feff v sint16 0 -2", "3 00 (pad) pad 0 ",
		"4 07 r[0].x int8 0 7", "5 08 r[1].x int8 0 8", "6 00 r(end) none 0 ",
	}, lines)
}

func TestTheHandleOfASpanIsNeverShadowed(t *testing.T) {
	ps, spans := traced(t, `
		<Data ElementName="r" Type="array" ArraySize="1"><Data ElementName="x" Type="u8"/></Data>
		<Data ElementName="r[0].x" Type="u8"/>`, "\x01\x02")
	require.Len(t, spans, 2)
	require.Equal(t, spans[0].Path, spans[1].Path)
	for _, s := range spans {
		n, err := ps.GetUint(s.Handle, s.Rows...)
		require.NoError(t, err)
		assert.EqualValues(t, s.Bytes[0], n)
	}
}

func TestJSONOfOneField(t *testing.T) {
	ps, spans := traced(t, `
		<Data ElementName="n" Type="u8"/>
		<Data ElementName="r" Type="array" ArraySizeVariable="n"><Data ElementName="x" Type="u8" Size="2"/></Data>`, "\x01\x07\x08")
	count, x := spans[0].Handle, spans[1].Handle
	require.NoError(t, ps.SetJSON(count, []byte("2")))
	require.NoError(t, ps.SetJSON(x, []byte(`[9, "0x0a"]`), 1))
	data, err := ps.Serialize()
	require.NoError(t, err)
	assert.Equal(t, []byte{2, 7, 8, 9, 10}, data, "the first row keeps its values")

	array, err := ps.Handle("r")
	require.NoError(t, err)
	_, err = ps.GetJSON(array)
	assert.ErrorIs(t, err, packet.ErrType)
	_, err = ps.GetJSON(x, 2)
	assert.ErrorIs(t, err, packet.ErrIndex, "no such row")
	_, err = ps.GetJSON(x, 0, 1)
	assert.ErrorIs(t, err, packet.ErrIndex, "one element")
	assert.ErrorIs(t, ps.SetJSON(count, []byte("256")), packet.ErrRange)
	assert.ErrorIs(t, ps.SetJSON(count, []byte("{")), packet.ErrMalformed)
	assert.ErrorIs(t, ps.SetJSON(array, []byte("[]")), packet.ErrType)
	assert.ErrorIs(t, ps.Err(), packet.ErrRange, "the first error stays")
}
