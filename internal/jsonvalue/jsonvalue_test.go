package jsonvalue

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func node(t *testing.T, text []byte) *jsontree.Node {
	t.Helper()
	require.True(t, json.Valid(text), "%s", text)
	n, err := jsontree.Parse(text)
	require.NoError(t, err)
	return n
}

func TestEveryFloatKeepsItsBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for typ, exponent := range map[types.DataType]uint64{types.DataStructFloat: 0xFF << 23, types.DataStructDouble: 0x7FF << 52} {
		format := number.FormatOf(typ, 0)
		sign := uint64(1) << (format.Bits - 1)
		for range 500 {
			bits := random.Uint64() >> (64 - format.Bits)
			for _, want := range []uint64{bits, bits | exponent, bits &^ exponent, bits & sign, bits&sign | exponent} {
				text := appendFloat(nil, format.Value(want))
				v, err := parseNumber(node(t, text), format)
				require.NoError(t, err)
				got, err := format.Convert(v, number.Exact)
				require.True(t, err == nil && got.Bits == want, "%#x comes back from %s as %#x", want, text, got.Bits)
			}
		}
	}
}

func TestEveryTextKeepsItsBytes(t *testing.T) {
	for _, want := range []string{"", "\x00\n\"\\", "\xff", "\xed\xa0\x80", "é😀", "\ufffd", "\ufeff", `\ufffd`} {
		got, err := parseText(node(t, appendText(nil, want)))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	assert.Equal(t, `"\u001b\u007f\u009b\u202e"`, string(jsontree.AppendString(nil, "\x1b\x7f\u009b\u202e")), "nothing may steer a terminal")
}

func TestIntegersMustBeExact(t *testing.T) {
	format := number.FormatOf(types.DataStructSInt64, 0)
	for text, want := range map[string]int64{"5.0": 5, "-1e3": -1000, "1500e-2": 15, `"0x10"`: 16, `"-9007199254740993"`: -9007199254740993, "true": 1} {
		v, err := parseNumber(node(t, []byte(text)), format)
		require.NoError(t, err, text)
		assert.Equal(t, number.Int(want), v)
	}
	for _, text := range []string{"0.5", "1.00000000000000000001", "1e-999", "9007199254740993.0", "9223372036854775808", `"x"`, "null", "{}"} {
		_, err := parseNumber(node(t, []byte(text)), format)
		assert.Error(t, err, text)
	}
}
