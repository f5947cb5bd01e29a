package types_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestVersionsParseAndPrint(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "0546": "546", "0x10": "16", "4294967295": "4294967295", "Latest": "latest",
		"7.0": "7.0.0.0", "7.0.15.1": "7.0.15.1", "5.0.2a": "5.0.2.0", "5.0.2B": "5.0.2.1", "32767.65535.0.0": "32767.65535.0.0",
	} {
		v, err := types.ParseVersion(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, v.String())

		encoded, err := json.Marshal(v)
		require.NoError(t, err)
		assert.Equal(t, v.IsDotted(), encoded[0] == '"')
		var back types.Version
		require.NoError(t, json.Unmarshal(encoded, &back))
		assert.Equal(t, v, back)
	}
	for _, text := range []string{"", ".", "7.", ".7", "-1", "+1", "1x", "0x", "1_0", "4294967296", "1.2.3.4.5", "7.0a", "7.0.a", "1.2.3.4a", "32768.0", "1.65536"} {
		_, err := types.ParseVersion(text)
		assert.Error(t, err, text)
	}
}

func TestVersionOrder(t *testing.T) {
	rising := []types.Version{0, math.MaxUint32, types.Dotted(0, 0, 0, 0), types.Dotted(6, 0, 1, 7), types.Dotted(6, 0, 1, 1<<20), types.Dotted(6, 0, 14, 0), types.Dotted(1<<20, 0, 0, 0), types.Latest}
	assert.True(t, slices.IsSorted(rising))
	assert.Equal(t, "32767.0.0.65535", types.Dotted(1<<20, 0, 0, 1<<20).String(), "a large part does not spill into the next")
}

func TestDirections(t *testing.T) {
	for _, d := range []types.Direction{types.Both, types.ToServer, types.ToClient} {
		parsed, err := types.ParseDirection(d.String())
		require.NoError(t, err)
		assert.Equal(t, d, parsed)
		assert.True(t, d.Matches(d) && d.Matches(types.Both) && types.Both.Matches(d))
	}
	assert.False(t, types.ToServer.Matches(types.ToClient))
	_, err := types.ParseDirection("up")
	assert.ErrorContains(t, err, "to_server")
	assert.Equal(t, "Direction(9)", types.Direction(9).String())
}

func TestDataTypeClasses(t *testing.T) {
	names := func(in func(types.DataType) bool) (list []string) {
		for i := range 256 {
			if in(types.DataType(i)) {
				list = append(list, types.DataType(i).String())
			}
		}
		return list
	}
	signed := []string{"sint8", "sint16", "sint32", "sint64", "varint", "varlong", "zigzag", "zigzaglong", "i24"}
	integers := append([]string{"int8", "int16", "int32", "int64", "uvarint", "uvarlong", "u24"}, signed...)
	assert.Equal(t, signed, names(types.DataType.IsSigned))
	assert.ElementsMatch(t, integers, names(types.DataType.IsInteger))
	assert.Equal(t, []string{"varint", "varlong", "uvarint", "uvarlong", "zigzag", "zigzaglong"}, names(types.DataType.IsVarint))
	assert.Equal(t, []string{"float", "double"}, names(types.DataType.IsFloat))
	assert.ElementsMatch(t, append(integers, "char", "bool", "float", "double"), names(types.DataType.IsNumber))
	assert.Equal(t, []string{"EQ2_8BitString", "EQ2_16BitString", "EQ2_32BitString", "text"}, names(types.DataType.IsString))
	assert.Equal(t, []string{"int64", "sint64", "double", "equipment", "varlong", "uvarlong", "zigzaglong"}, names(func(t types.DataType) bool { return t.Width() == 8 }))
	assert.Equal(t, "DataType(200)", types.DataType(200).String())
}

func TestLimitsDefaults(t *testing.T) {
	want := types.Limits{Rows: 7, EmptyRows: 65535, Inflated: 16 << 20, Encoded: 16 << 20, RowMemory: 64 << 20}
	assert.Equal(t, want, types.Limits{Rows: 7, Encoded: -1}.WithDefaults())
}

func TestVersionIntoNil(t *testing.T) {
	assert.ErrorContains(t, (*types.Version)(nil).UnmarshalJSON([]byte("1")), "nil pointer")
}
