package minecraft_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/vectors"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
)

// everyType is a compound with one tag of each type, and lists of several kinds.
const everyType = "0a 0001 72" +
	"01 0000 01  02 0000 0002  03 0000 00000003  04 0000 0000000000000004  05 0000 3f800000  06 0000 3ff0000000000000" +
	"07 0000 00000002 0102  08 0001 73 0002 6869  0b 0000 00000001 00000001  0c 0000 00000001 0000000000000001" +
	"09 0000 00 00000000  09 0000 02 00000002 00010002  09 0000 08 00000002 0000 000161" +
	"09 0000 09 00000001 0a 00000002 00 01000005 00  0a 0000 00" +
	"00"

func TestNBTFindsItsEnd(t *testing.T) {
	var codec minecraft.NBT
	for _, digits := range []string{"00", "0a000000", everyType} {
		tag := vectors.Unhex(t, digits)
		followed := append(slices.Clone(tag), 0x0a)
		content, n, err := codec.Consume(followed, 0)
		require.NoError(t, err)
		assert.Equal(t, tag, content)
		assert.Len(t, tag, n)
		assert.Zero(t, testing.AllocsPerRun(5, func() { _, _, _ = codec.Consume(followed, 0) }))
		for size := range tag {
			_, _, err := codec.Consume(tag[:size], 0)
			var short *buffer.ShortError
			require.ErrorAs(t, err, &short)
			assert.Greater(t, int(short.Need), size)
			assert.LessOrEqual(t, int(short.Need), len(tag))
		}
	}
}

func TestNBTWritesOnlyOneWholeTag(t *testing.T) {
	var codec minecraft.NBT
	none, err := codec.Append(nil, nil)
	require.NoError(t, err)
	assert.Equal(t, []byte{0}, none)
	for digits, want := range map[string]error{
		"0000":                buffer.ErrMalformed,
		"0d 0000":             buffer.ErrMalformed,
		"07 0000 ffffffff":    buffer.ErrMalformed,
		"09 0000 00 7fffffff": buffer.ErrMalformed,
		"09 0000 0d 00000000": buffer.ErrMalformed,
		"09 0000 0a 7fffffff": io.ErrUnexpectedEOF,
		"0c 0000 20000000":    io.ErrUnexpectedEOF,
	} {
		_, err := codec.Append(nil, vectors.Unhex(t, digits))
		assert.ErrorIs(t, err, want, digits)
	}
}

func TestNBTDepth(t *testing.T) {
	for depth, want := range map[int]error{minecraft.MaxDepth: nil, minecraft.MaxDepth + 1: buffer.ErrLimit} {
		compounds := strings.Repeat("0a0000", depth) + strings.Repeat("00", depth)
		lists := "090000" + strings.Repeat("0900000001", depth-1) + "0000000000"
		for _, digits := range []string{compounds, lists} {
			_, _, err := minecraft.NBT{}.Consume(vectors.Unhex(t, digits), 0)
			assert.ErrorIs(t, err, want)
		}
	}
}
