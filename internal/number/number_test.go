package number

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func exactly(v Value) *big.Int {
	if v.Kind == Signed {
		return big.NewInt(int64(v.Bits))
	}
	return new(big.Int).SetUint64(v.Bits)
}

// edges holds the integers around every power of two.
func edges() (values []Value) {
	for shift := range 65 {
		for _, n := range []uint64{1<<shift - 1, 1 << shift, 1<<shift + 1} {
			values = append(values, Uint(n), Int(-int64(n)))
		}
	}
	return values
}

func TestIntegersFitByValue(t *testing.T) {
	for bits := uint(1); bits <= 64; bits++ {
		for _, kind := range []Kind{Unsigned, Signed} {
			f, low, end := Format{Kind: kind, Width: 8, Bits: uint8(bits)}, new(big.Int), new(big.Int).Lsh(big.NewInt(1), bits)
			ones := new(big.Int).Sub(end, big.NewInt(1))
			if kind == Signed {
				low.Neg(end.Rsh(end, 1))
			}
			for _, v := range edges() {
				n := exactly(v)
				fits := n.Cmp(low) >= 0 && n.Cmp(end) < 0
				for rule, want := range map[Rule]bool{Exact: fits, Rounded: fits, Setter: fits || v == Int(-1) || n.Cmp(ones) == 0, Wrapped: true} {
					got, err := f.Convert(v, rule)
					if ok := err == nil; ok != want || ok && got.Bits&ones.Uint64() != new(big.Int).And(n, ones).Uint64() || fits && got != v {
						t.Fatalf("%v into %v by rule %d gives %v, %v", v, f, rule, got, err)
					}
				}
			}
		}
	}
}

func TestFloatConversions(t *testing.T) {
	const never = Wrapped + 1
	for _, tc := range []struct {
		v     Value
		to    types.DataType
		least Rule
		want  Value
	}{
		{Double(3), types.DataStructInt8, Exact, Uint(3)},
		{Double(-0.9), types.DataStructInt8, Setter, Uint(0)},
		{Double(-1), types.DataStructInt8, Wrapped, Uint(255)},
		{Single(-2.5), types.DataStructSInt8, Setter, Int(-2)},
		{Double(-1 << 63), types.DataStructSInt64, Exact, Int(math.MinInt64)},
		{Double(1 << 64), types.DataStructInt64, Wrapped, Uint(0)},
		{Double(math.NaN()), types.DataStructInt8, Wrapped, Uint(0)},
		{Uint(1 << 24), types.DataStructFloat, Exact, Single(1 << 24)},
		{Uint(1<<60 + 1<<36 + 1), types.DataStructFloat, Rounded, Single(1<<60 + 1<<37)},
		{Uint(math.MaxUint64), types.DataStructDouble, Rounded, Double(1 << 64)},
		{Double(0.1), types.DataStructFloat, Rounded, Single(0.1)},
		{Double(1e39), types.DataStructFloat, Wrapped, Single(float32(math.Inf(1)))},
		{Double(math.Inf(-1)), types.DataStructFloat, Exact, Single(float32(math.Inf(-1)))},
		{Uint(2), types.DataStructBool, Wrapped, Uint(1)},
	} {
		f := FormatOf(tc.to, buffer.BigEndian)
		for rule := Exact; rule < never; rule++ {
			v, err := f.Convert(tc.v, rule)
			assert.Equal(t, rule >= tc.least, err == nil, "%v into %v by rule %d", tc.v, f, rule)
			if err == nil {
				var cell [8]byte
				f.Store(cell[:], v)
				assert.Equal(t, tc.want, f.Load(cell[:]), "%v into %v", tc.v, f)
			}
		}
	}
}

func TestNaNKeepsItsBitsThroughADouble(t *testing.T) {
	for _, want := range []uint64{0x7fc00000, 0x7f800001, 0xffffffff} {
		wide, _ := FormatOf(types.DataStructDouble, 0).Convert(Value{want, Float32}, Exact)
		got, err := FormatOf(types.DataStructFloat, 0).Convert(wide, Exact)
		assert.NoError(t, err)
		assert.Equal(t, Value{want, Float32}, got)
	}
}

func TestCompareAndParse(t *testing.T) {
	for _, a := range edges() {
		parsed, ok := ParseInteger(a.String())
		require.True(t, ok)
		require.Equal(t, a, parsed)
		for _, b := range edges() {
			if Compare(a, b) != exactly(a).Cmp(exactly(b)) {
				t.Fatalf("%v and %v are in the wrong order", a, b)
			}
		}
	}
	for text, want := range map[string]Value{"010": Uint(10), "+0X1f": Uint(31), "-0x1": Int(-1), "-0": {}} {
		got, ok := ParseInteger(text)
		assert.True(t, ok && got == want, text)
	}
	for _, text := range []string{"", "-", "0x", "--1", "-+1", "1_0", "1.0", " 1", "18446744073709551616", "-9223372036854775809"} {
		_, ok := ParseInteger(text)
		assert.False(t, ok, text)
	}
}

func TestAnyIntegerHoldsBothSigns(t *testing.T) {
	cell := make([]byte, AnyInteger.Width)
	for _, want := range edges() {
		v, err := AnyInteger.Convert(want, Exact)
		require.NoError(t, err)
		AnyInteger.Store(cell, v)
		assert.Equal(t, want, AnyInteger.Load(cell))
	}
}

func TestAnIntervalAgreesWithItsTest(t *testing.T) {
	formats := []Format{UintOf(1, 0), FormatOf(types.DataStructSInt16, 0), FormatOf(types.DataStructBool, 0), Uint64, Int64}
	ends := []Value{Int(math.MinInt64), Int(-129), Int(-1), Uint(0), Uint(1), Uint(255), Uint(1 << 63), Uint(math.MaxUint64)}
	for _, f := range formats {
		for _, low := range ends {
			for _, high := range ends {
				for _, test := range []Test{Between(low, high), Above(high), {Low: low, HasLow: true}} {
					interval, ok := test.Interval(f)
					for _, v := range edges() {
						if inside := ok && interval.Has(v.Bits); f.Range().Holds(v) && (inside != test.Outside) != test.Holds(v) {
							t.Fatalf("%+v on %v in %v", test, v, f)
						}
					}
				}
			}
		}
	}
}
