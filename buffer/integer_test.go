package buffer_test

import (
	"encoding/hex"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestIntegerForms(t *testing.T) {
	for _, tc := range []struct {
		of     types.DataType
		order  buffer.ByteOrder
		value  int64
		digits string
	}{
		{types.DataStructSInt8, buffer.BigEndian, -2, "fe"},
		{types.DataStructInt16, buffer.BigEndian, 0x0102, "0102"},
		{types.DataStructInt24, buffer.LittleEndian, 0x810203, "030281"},
		{types.DataStructSInt24, buffer.BigEndian, -0x800000, "800000"},
		{types.DataStructVarint, buffer.BigEndian, 300, "ac02"},
		{types.DataStructVarint, buffer.LittleEndian, -1, "ffffffff0f"},
		{types.DataStructVarlong, buffer.LittleEndian, math.MinInt64, "80808080808080808001"},
		{types.DataStructUVarint, buffer.LittleEndian, math.MaxUint32, "ffffffff0f"},
		{types.DataStructUVarlong, buffer.LittleEndian, 127, "7f"},
		{types.DataStructZigzag, buffer.LittleEndian, -1, "01"},
		{types.DataStructZigzag, buffer.LittleEndian, math.MaxInt32, "feffffff0f"},
		{types.DataStructZigzag, buffer.LittleEndian, math.MinInt32, "ffffffff0f"},
		{types.DataStructZigzagLong, buffer.LittleEndian, math.MinInt64, "ffffffffffffffffff01"},
	} {
		form := buffer.Integer{Type: tc.of, Order: tc.order}
		wire := form.Append(nil, uint64(tc.value))
		assert.Equal(t, tc.digits, hex.EncodeToString(wire), tc)
		v, n, err := form.Consume(append(wire, 0xFF))
		require.NoError(t, err, tc)
		assert.Equal(t, tc.value, int64(v), tc)
		assert.Len(t, wire, n, tc)
		for cut := range wire {
			_, _, err := form.Consume(wire[:cut])
			assert.ErrorIs(t, err, io.ErrUnexpectedEOF, tc)
		}
	}
}

func TestVarintsThatAreTooLong(t *testing.T) {
	for _, tc := range []struct {
		of            types.DataType
		fits, tooLong string
	}{
		{types.DataStructVarint, "\x80\x80\x80\x80\x00", "\x80\x80\x80\x80\x80"},
		{types.DataStructZigzag, "\xff\xff\xff\xff\x0f", "\xff\xff\xff\xff\x1f"},
		{types.DataStructUVarlong, strings.Repeat("\xff", 9) + "\x01", strings.Repeat("\xff", 9) + "\x02"},
		{types.DataStructVarlong, strings.Repeat("\x80", 9) + "\x00", strings.Repeat("\x80", 10)},
	} {
		form := buffer.Integer{Type: tc.of}
		_, n, err := form.Consume([]byte(tc.fits))
		require.NoError(t, err, tc)
		assert.Len(t, tc.fits, n)
		_, _, err = form.Consume([]byte(tc.tooLong))
		assert.ErrorIs(t, err, buffer.ErrMalformed, tc)
	}
}

func TestLengthsInIntegers(t *testing.T) {
	varint, i8 := buffer.Integer{Type: types.DataStructVarint}, buffer.Integer{Type: types.DataStructSInt8}
	out, err := varint.PutLength([]byte{9, 0, 7, 8}, 1, 300)
	require.NoError(t, err)
	assert.Equal(t, []byte{9, 0xAC, 2, 7, 8}, out)
	for _, tc := range []struct{ at, n int }{{0, 128}, {0, -1}, {-1, 1}, {1, 1}, {math.MaxInt, 1}, {math.MinInt, 1}} {
		out, err := i8.PutLength([]byte{9}, tc.at, tc.n)
		require.ErrorIs(t, err, buffer.ErrRange, tc)
		assert.Equal(t, []byte{9}, out)
	}
	_, _, err = i8.ConsumeLength([]byte{0x80})
	assert.ErrorIs(t, err, buffer.ErrRange)
}

// everyType yields each value that a DataType can have, whether or not that type exists.
func everyType(yield func(types.DataType) bool) {
	for n := range math.MaxUint8 + 1 {
		if !yield(types.DataType(n)) {
			return
		}
	}
}

func TestIntegerOfEveryType(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for of := range everyType {
		form := buffer.Integer{Type: of, Order: buffer.ByteOrder(random.IntN(3))}
		if !of.IsInteger() {
			assert.Zero(t, form.MinSize(), of)
			assert.Empty(t, form.Append(nil, 1), of)
			_, _, err := form.Consume(ones)
			require.ErrorIs(t, err, buffer.ErrRange, of)
			_, _, err = form.ConsumeLength(ones)
			require.ErrorIs(t, err, buffer.ErrRange, of)
			_, err = form.PutLength(make([]byte, 8), 0, 1)
			require.ErrorIs(t, err, buffer.ErrRange, of)
			continue
		}
		for range 200 {
			v, spare := uint64(int64(random.Uint64())>>random.IntN(64)), 64-of.Bits()
			want := v << spare >> spare
			if of.IsSigned() {
				want = uint64(int64(v) << spare >> spare)
			}
			got, n, err := form.Consume(form.Append(nil, v))
			require.NoError(t, err, of)
			require.Equal(t, want, got, of)
			require.GreaterOrEqual(t, n, form.MinSize(), of)
		}
	}
}

func TestPrefixOfEveryType(t *testing.T) {
	for of := range everyType {
		form := buffer.Text{Prefix: buffer.PrefixOf(of), Order: buffer.BigEndian}
		out, err := form.Append(nil, "ab")
		switch count := (buffer.Integer{Type: of, Order: buffer.BigEndian}); {
		case of == types.DataStructNone:
			assert.Zero(t, form.Prefix)
		case !of.IsInteger():
			require.ErrorIs(t, err, buffer.ErrRange, of)
			_, _, err = form.Consume(ones)
			require.ErrorIs(t, err, buffer.ErrRange, of)
		default:
			require.NoError(t, err, of)
			assert.Equal(t, count, form.Count())
			assert.Equal(t, append(count.Append(nil, 2), "ab"...), out, of)
		}
	}
	assert.Equal(t, uint8(4), buffer.PrefixOf(types.DataStructInt32), "an unsigned word is its width, as it has always been")
}
