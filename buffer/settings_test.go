package buffer_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

var ones = bytes.Repeat([]byte{1}, 300)

func TestImpossibleWidths(t *testing.T) {
	for _, order := range []buffer.ByteOrder{buffer.LittleEndian, buffer.BigEndian} {
		for _, width := range []int{math.MinInt, -1, 0, 3, 5, 6, 7, 9, 16, math.MaxInt} {
			assert.Equal(t, []byte{9}, order.AppendUint([]byte{9}, 1, width))
			_, err := order.ConsumeUint(ones, width)
			assert.ErrorIs(t, err, buffer.ErrRange, width)
		}
		for _, width := range []int{0, 3, 5, 6, 7} {
			b := bytes.Clone(ones[:width])
			assert.Zero(t, order.Uint(b))
			order.PutUint(b, 2)
			require.ErrorIs(t, order.PutLength(b, 2), buffer.ErrRange)
			assert.Equal(t, ones[:width], b)
		}
		assert.ErrorIs(t, order.PutLength(make([]byte, 8), -1), buffer.ErrRange)
	}
	assert.Equal(t, []byte{9}, buffer.AppendZeros([]byte{9}, -2))
}

func TestImpossibleBits(t *testing.T) {
	for _, tc := range []struct{ have, spare, width int }{{0, 1, 1}, {1, -1, 1}, {1, 9, 1}, {1, 0, -1}, {1, 0, 65}, {1, 0, math.MaxInt}} {
		out, spare := buffer.AppendBits(make([]byte, tc.have), tc.spare, math.MaxUint64, tc.width)
		assert.Equal(t, make([]byte, tc.have), out, tc)
		assert.Equal(t, tc.spare, spare, tc)
	}
	for _, tc := range []struct{ skip, width int }{{-9, 1}, {0, -1}, {0, 65}, {math.MaxInt, 1}, {1, math.MaxInt}} {
		_, _, _, err := buffer.ConsumeBits(ones, tc.skip, tc.width)
		assert.ErrorIs(t, err, buffer.ErrRange, tc)
	}
}

func TestImpossibleOversized(t *testing.T) {
	for _, width := range []uint8{0, 1, 3, 8, 255} {
		o := buffer.Oversized{Width: width, Threshold: 9, Unambiguous: true}
		assert.False(t, o.IsShort(1))
		assert.Empty(t, o.Append(nil, 1))
		assert.Empty(t, o.AppendVector(nil, ones))
		_, _, err := o.Consume(ones)
		assert.ErrorIs(t, err, buffer.ErrRange)
	}
	assert.Empty(t, buffer.Oversized{Width: 4}.AppendVector(nil, []byte{1}))
}

func TestImpossibleText(t *testing.T) {
	const unknown = buffer.UTF16LE + 1
	for _, form := range []buffer.Text{{Prefix: 3}, {Prefix: 9}, {Prefix: 255, Length: 1}, {Encoding: unknown}} {
		out, err := form.Append([]byte{9}, "a")
		require.ErrorIs(t, err, buffer.ErrRange, form)
		assert.Equal(t, []byte{9}, out)
		assert.Equal(t, err, form.Check("a"))
		_, _, readErr := form.Consume(ones)
		assert.Equal(t, err, readErr)
	}
	assert.False(t, unknown.Verbatim([]byte("a")))
	_, err := unknown.AppendEncoded(nil, "a")
	require.ErrorIs(t, err, buffer.ErrRange)
	_, err = unknown.AppendDecoded(nil, []byte("a"))
	assert.ErrorIs(t, err, buffer.ErrRange)
}

func TestLengthWinsOverPrefix(t *testing.T) {
	out, err := buffer.Text{Length: 2, Prefix: 1}.Append(nil, "a")
	require.NoError(t, err)
	assert.Equal(t, []byte("a\x00"), out)
}

func TestUnterminatedTextNeedsRoomForItsNUL(t *testing.T) {
	counted := func(count byte, size int) []byte { return slices.Concat([]byte{count}, ones[:size]) }
	for _, tc := range []struct {
		form          buffer.Text
		fits, tooLong []byte
	}{
		{buffer.Text{Length: 4}, []byte("ABC\x00"), []byte("ABCD")},
		{buffer.Text{Length: 2, Encoding: buffer.UTF16BE}, []byte("\x00A\x00\x00"), []byte("A\x00\x00B")},
		{buffer.Text{Prefix: 1}, counted(254, 254), counted(255, 255)},
		{buffer.Text{Prefix: 1, Encoding: buffer.UTF16LE}, counted(252, 252), counted(254, 254)},
		{buffer.Text{Prefix: 1, Encoding: buffer.UTF16LE, CountsUnits: true}, append(counted(254, 300), ones[:208]...), append(counted(255, 300), ones[:210]...)},
	} {
		_, _, err := tc.form.Consume(tc.tooLong)
		require.NoError(t, err, "it is only refused as terminated text")
		tc.form.Terminated = true
		_, n, err := tc.form.Consume(tc.fits)
		require.NoError(t, err, tc.form)
		assert.Len(t, tc.fits, n)
		_, _, err = tc.form.Consume(tc.tooLong)
		assert.ErrorIs(t, err, buffer.ErrMalformed, tc.form)
	}
}

func TestTextThatIsReadCanBeWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabets := []string{"a", "aaaa\x00", "\xc3\xa9", "\x00a\x80\x81\xd8\xdc\xed\xff"}
	tries, read := 50_000, 0
	if testing.Short() {
		tries /= 10
	}
	for range tries {
		form := buffer.Text{
			Length: uint16(random.IntN(2) * random.IntN(4)), Prefix: uint8(random.IntN(2)), Encoding: buffer.Encoding(random.IntN(7)),
			CountsUnits: random.IntN(2) == 0, Terminated: random.IntN(2) == 0,
		}
		src, alphabet := make([]byte, 512), alphabets[random.IntN(len(alphabets))]
		for i := range src {
			src[i] = alphabet[random.IntN(len(alphabet))]
		}
		if form.Length == 0 {
			src[0] = byte(random.IntN(10) - 5) // a count near either end of its range
		}
		encoded, _, err := form.Consume(src)
		if err != nil {
			continue
		}
		text, err := form.Encoding.AppendDecoded(nil, encoded)
		if err != nil {
			continue
		}
		read++
		out, err := form.Append(nil, string(text))
		require.NoError(t, err, "%+v %x", form, src)
		again, _, err := form.Consume(out)
		require.NoError(t, err, "%+v %x", form, src)
		require.Equal(t, string(encoded), string(again), "%+v", form)
	}
	assert.Greater(t, read, tries*2/5)
}
