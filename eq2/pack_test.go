package eq2_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func withLength(blocks []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(blocks))), blocks...)
}

func checkRoundTrip(t *testing.T, data []byte, client types.Version, reverse bool) {
	t.Helper()
	packed := eq2.Pack(data, client, reverse)
	require.Equal(t, "x"+string(packed), string(eq2.AppendPack([]byte("x"), data, client, reverse)))
	reverse = reverse && eq2.Reverses(client)

	dirty := bytes.Repeat([]byte("x"), len(data)+1)
	out, err := eq2.AppendUnpack(dirty[:1], packed, len(data), reverse)
	require.NoError(t, err)
	require.Equal(t, "x"+string(data), string(out))

	out, err = eq2.Unpack(packed, eq2.UnknownSize, reverse)
	require.NoError(t, err)
	require.LessOrEqual(t, len(out), len(data)+6)
	require.Equal(t, string(data)+string(make([]byte, len(out)-len(data))), string(out))
}

func TestPackRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 1000 {
		checkRoundTrip(t, sparse(random, random.IntN(400), 1<<(i%9)), types.Version(373+i%4), i%5 != 0)
	}
	checkRoundTrip(t, sparse(random, 70000, 1), 546, true)
}

func TestUnpackRefuses(t *testing.T) {
	for _, tc := range []struct {
		packed  string
		size    int
		cause   error
		message string
	}{
		{"0000", 0, io.ErrUnexpectedEOF, "need a 4-byte length, have 2"},
		{"ffffffff 01", 1, io.ErrUnexpectedEOF, "says 4294967295 bytes, but 1 follow"},
		{"01000000 01 01", 1, eq2.ErrCorrupt, "says 1 bytes, but 2 follow"},
		{"01000000 02", 3, io.ErrUnexpectedEOF, "hold 2 of 3 bytes"},
		{"01000000 04", 3, eq2.ErrCorrupt, "at byte 4"},
		{"02000000 88 01", 3, eq2.ErrCorrupt, "more than 3 bytes"},
		{"02000000 03 00", 3, eq2.ErrCorrupt, "at byte 5"},
		{"03000000 81 01 80", 3, eq2.ErrCorrupt, "at byte 6"},
		{"02000000 83 01", 2, io.ErrUnexpectedEOF, "the group needs 2 bytes, has 1"},
		{"00000000", eq2.MaxUnpackedSize + 1, eq2.ErrLimit, "limit"},
	} {
		out, err := eq2.AppendUnpack([]byte("x"), unhex(t, tc.packed), tc.size, false)
		require.ErrorIs(t, err, tc.cause, tc.packed)
		require.ErrorContains(t, err, tc.message)
		assert.Equal(t, []byte("x"), out)
	}
	_, err := eq2.Unpack(withLength(nil), -1, false)
	assert.ErrorContains(t, err, "negative")
}

func TestUnpackLimit(t *testing.T) {
	bomb := withLength(bytes.Repeat([]byte{0x7f}, eq2.MaxUnpackedSize/0x7f+1))
	_, err := eq2.Unpack(bomb, eq2.UnknownSize, false)
	require.ErrorIs(t, err, eq2.ErrLimit)
	out, err := eq2.UnpackUpTo(bomb, 2*eq2.MaxUnpackedSize, false)
	require.NoError(t, err)
	assert.Greater(t, len(out), eq2.MaxUnpackedSize)

	packed := eq2.Pack([]byte{0, 1, 2}, 1, false)
	out, err = eq2.UnpackUpTo(packed, 3, false)
	require.NoError(t, err)
	assert.Equal(t, []byte{0, 1, 2}, out)
	_, err = eq2.UnpackUpTo(packed, 2, false)
	assert.ErrorIs(t, err, eq2.ErrLimit)
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte{0x01, 0x83, 0x01, 0x02}, int16(5), false)
	f.Add([]byte{0x7f, 0xff, 1, 2, 3, 4, 5, 6, 7, 0x80}, int16(140), true)
	f.Fuzz(func(t *testing.T, blocks []byte, size int16, reverse bool) {
		checkRoundTrip(t, blocks, 546, reverse)
		for _, packed := range [][]byte{blocks, withLength(blocks)} {
			exact, err := eq2.Unpack(packed, int(size), reverse)
			bounded, boundedErr := eq2.UnpackUpTo(packed, int(size), reverse)
			require.LessOrEqual(t, len(bounded), max(int(size), 0))
			if err == nil {
				require.NoError(t, boundedErr)
				require.Len(t, exact, int(size))
				require.Equal(t, exact, bounded)
			}
		}
	})
}

// BenchmarkPack uses the size of a character sheet, and counts plain bytes.
func BenchmarkPack(b *testing.B) {
	for _, every := range []int{2, 100} {
		data := sparse(rand.New(rand.NewPCG(1, 2)), 16232, every)
		packed, buffer := eq2.Pack(data, 546, true), make([]byte, 0, 2*len(data))
		var delta eq2.Delta
		run := func(name string, f func()) {
			b.Run(fmt.Sprintf("%s/1-in-%d-set", name, every), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					f()
				}
			})
		}
		run("pack", func() { eq2.AppendPack(buffer, data, 546, true) })
		run("unpack", func() { _, _ = eq2.AppendUnpack(buffer, packed, len(data), true) })
		run("unchanged-delta", func() { delta.AppendPack(buffer, data, 546) })
	}
}
