// Package number holds numbers of any Go or wire type, and the rules for converting
// between them.
package number

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// Kind says how the bits of a number are read.
type Kind uint8

// The kinds.
const (
	Unsigned Kind = iota
	Signed
	Float32
	Float64

	// The remaining kinds describe only a Format, never a Value.

	Bool     // 1 is true, and every other byte is false
	AnySign  // any signed or unsigned integer, as eight bytes and then its Kind
	Compound // no number, but an integer of Bits bits and then single bytes
)

// Value is a number. An integer is Signed only when it is negative, so equal
// integers are equal Values.
type Value struct {
	Bits uint64
	Kind Kind
}

// Uint returns v as a Value.
func Uint(v uint64) Value { return Value{Bits: v} }

// Int returns v as a Value.
func Int(v int64) Value { return Value{uint64(v), Kind(uint64(v) >> 63)} }

// Single returns v as a Value, bit for bit.
func Single(v float32) Value { return Value{uint64(math.Float32bits(v)), Float32} }

// Double returns v as a Value, bit for bit.
func Double(v float64) Value { return Value{math.Float64bits(v), Float64} }

// Truth returns 1 for true and 0 for false.
func Truth(v bool) Value {
	if v {
		return Uint(1)
	}
	return Value{}
}

// ParseInteger reads a decimal or 0x integer with an optional sign. Leading zeros do
// not make it octal.
func ParseInteger(s string) (Value, bool) {
	s, negative := strings.CutPrefix(s, "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	base := 10
	if len(s) > 2 && s[0] == '0' && s[1]|0x20 == 'x' {
		s, base = s[2:], 16
	}
	n, err := strconv.ParseUint(s, base, 64)
	if negative {
		return Int(-int64(n)), err == nil && n <= 1<<63
	}
	return Uint(n), err == nil
}

// IsFloat reports whether v is a float or a double.
func (v Value) IsFloat() bool { return v.Kind == Float32 || v.Kind == Float64 }

// IsZero reports whether v equals 0.
func (v Value) IsZero() bool { return v.Bits == 0 || v.IsFloat() && v.Float() == 0 }

// Float returns the nearest float64. A single NaN keeps its payload and its quiet
// bit, so that narrowing gives the same bits again.
func (v Value) Float() float64 {
	switch v.Kind {
	case Signed:
		return float64(int64(v.Bits))
	case Float32:
		if f := math.Float32frombits(uint32(v.Bits)); !math.IsNaN(float64(f)) {
			return float64(f)
		}
		return math.Float64frombits(v.Bits>>31<<63 | 0x7FF<<52 | v.Bits&(1<<23-1)<<29)
	case Float64:
		return math.Float64frombits(v.Bits)
	default:
		return float64(v.Bits)
	}
}

// Compare orders two numbers. A NaN is below all others.
func Compare(a, b Value) int {
	switch {
	case a.IsFloat() || b.IsFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind != b.Kind:
		return cmp.Compare(b.Kind, a.Kind)
	}
	return cmp.Compare(a.Bits, b.Bits)
}

func (v Value) String() string {
	switch v.Kind {
	case Signed:
		return strconv.FormatInt(int64(v.Bits), 10)
	case Float32:
		return strconv.FormatFloat(v.Float(), 'g', -1, 32)
	case Float64:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	default:
		return strconv.FormatUint(v.Bits, 10)
	}
}

// IsDecimal reports whether text is nothing but digits, however many.
func IsDecimal(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
