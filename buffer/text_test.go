package buffer_test

import (
	"encoding/hex"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

func TestTextForms(t *testing.T) {
	for _, tc := range []struct {
		form       buffer.Text
		text, want string
	}{
		{buffer.Text{Prefix: 1}, "\x00\xff", "0200ff"},
		{buffer.Text{Prefix: 4, Order: buffer.BigEndian, Terminated: true}, "a", "000000026100"},
		{buffer.Text{Length: 3}, "a", "610000"},
		{buffer.Text{Length: 2, Encoding: buffer.UTF16LE}, "Ā", "00010000"},
		{buffer.Text{Terminated: true, Encoding: buffer.UTF16BE}, "Āa", "010000610000"},
		{buffer.Text{Prefix: 1, CountsUnits: true, Encoding: buffer.UTF16BE}, "😀", "02d83dde00"},
		{buffer.Text{Prefix: 1, Encoding: buffer.Windows1252}, "€\u0081", "028081"},
		{buffer.Text{Prefix: 1, Encoding: buffer.UTF8}, "é", "02c3a9"},
	} {
		data, err := tc.form.Append(nil, tc.text)
		require.NoError(t, err)
		assert.Equal(t, tc.want, hex.EncodeToString(data))

		encoded, n, err := tc.form.Consume(append(data, 'x'))
		require.NoError(t, err)
		assert.Equal(t, len(data), n)
		decoded, err := tc.form.Encoding.AppendDecoded(nil, encoded)
		require.NoError(t, err)
		assert.Equal(t, tc.text, string(decoded))
		for cut := range data {
			_, _, err = tc.form.Consume(data[:cut])
			assert.ErrorIs(t, err, io.ErrUnexpectedEOF, "%s cut at %d", tc.want, cut)
		}
	}
}

func TestTextThatWouldNotReadBackIsRefused(t *testing.T) {
	for _, tc := range []struct {
		form buffer.Text
		text string
		kind error
	}{
		{buffer.Text{Prefix: 1}, strings.Repeat("a", 256), buffer.ErrRange},
		{buffer.Text{Prefix: 1, Terminated: true}, strings.Repeat("a", 255), buffer.ErrRange},
		{buffer.Text{Length: 1, Encoding: buffer.UTF16BE}, "😀", buffer.ErrRange},
		{buffer.Text{Length: 3}, "a\x00b", buffer.ErrRange},
		{buffer.Text{Encoding: buffer.ASCII}, "é", buffer.ErrRange},
		{buffer.Text{Encoding: buffer.Latin1}, "€", buffer.ErrRange},
		{buffer.Text{Encoding: buffer.Windows1252}, "\u0080", buffer.ErrRange},
		{buffer.Text{Encoding: buffer.Windows1252}, "\ufffd", buffer.ErrRange},
		{buffer.Text{Encoding: buffer.UTF8}, "\xed\xa0\x80", buffer.ErrMalformed},
	} {
		out, err := tc.form.Append([]byte{1}, tc.text)
		assert.ErrorIs(t, err, tc.kind, "%.9q", tc.text)
		assert.Equal(t, []byte{1}, out)
		assert.Equal(t, err, tc.form.Check(tc.text))
	}
}

func TestDecodingLosesNoByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		wire := make([]byte, 2*random.IntN(60))
		for i := range wire {
			wire[i] = []byte{0xd8, 0xdc, byte(random.Uint32())}[random.IntN(3)]
		}
		for _, e := range []buffer.Encoding{buffer.Raw, buffer.Latin1, buffer.Windows1252, buffer.UTF16BE, buffer.UTF16LE} {
			text, err := e.AppendDecoded(nil, wire)
			require.NoError(t, err)
			require.LessOrEqual(t, len(text), 3*len(wire))
			form := buffer.Text{Prefix: 1, Encoding: e}
			require.NoError(t, form.Check(string(text)))
			back, err := form.Append(nil, string(text))
			require.NoError(t, err)
			require.Equal(t, wire, back[1:], e)
		}
	}
	for _, e := range []buffer.Encoding{buffer.ASCII, buffer.UTF8, buffer.UTF16LE} {
		_, err := e.AppendDecoded(nil, []byte{0xff})
		assert.ErrorIs(t, err, buffer.ErrMalformed, e)
	}
}
