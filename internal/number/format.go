package number

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Format says how a number stands in bytes, on the wire or in memory.
type Format struct {
	Kind  Kind
	Width uint8 // in bytes
	Bits  uint8 // the range of an integer; less than 8×Width in a bit field
	Order buffer.ByteOrder
}

// FormatOf returns the format of a number type. For any other type only Width and
// Order have a meaning.
func FormatOf(t types.DataType, order buffer.ByteOrder) Format {
	f := Format{Width: uint8(t.Width()), Bits: uint8(8 * t.Width()), Order: order}
	switch {
	case t.IsSigned():
		f.Kind = Signed
	case t == types.DataStructFloat:
		f.Kind = Float32
	case t == types.DataStructDouble:
		f.Kind = Float64
	case t == types.DataStructBool:
		f.Kind, f.Bits = Bool, 1
	}
	return f
}

// IsFloat reports whether f holds a float or a double.
func (f Format) IsFloat() bool { return f.Kind == Float32 || f.Kind == Float64 }

// Max returns the greatest integer that an integer or bool format holds.
func (f Format) Max() uint64 {
	if f.Kind == Signed {
		return f.ones() >> 1
	}
	return f.ones()
}

func (f Format) ones() uint64 { return math.MaxUint64 >> ((64 - f.Bits) & 63) }

// Value interprets raw bits.
func (f Format) Value(bits uint64) Value {
	switch f.Kind {
	case Signed:
		shift := (64 - f.Bits) & 63
		return Int(int64(bits) << shift >> shift)
	case Bool:
		return Truth(bits == 1)
	default:
		return Value{bits, f.Kind}
	}
}

// Load reads the number at the front of b.
func (f Format) Load(b []byte) Value { return f.Value(f.Order.Uint(b[:f.Width])) }

// Store writes bits, as [Format.Fit] gave them, to the front of b.
func (f Format) Store(b []byte, bits uint64) { f.Order.PutUint(b[:f.Width], bits) }

// Holds reports whether the low bits of v are already v in this format.
func (f Format) Holds(v Value) bool {
	if v.Kind == Unsigned {
		return !f.IsFloat() && v.Bits <= f.Max()
	}
	return v.Kind == f.Kind && (v.Kind != Signed || ^v.Bits <= f.Max())
}

// Rule says how much a conversion may change a value.
type Rule uint8

// The rules, each allowing all that those before it allow.
const (
	Exact   Rule = iota // nothing may be lost
	Rounded             // a float target rounds to nearest
	Setter              // an integer target drops a fraction, and takes "all bits set"
	Wrapped             // anything goes, as in C
)

// Fit converts v to the bits of this format.
func (f Format) Fit(v Value, rule Rule) (bits uint64, ok bool) {
	if f.IsFloat() {
		return f.fitFloat(v, rule)
	}
	if v.IsFloat() {
		whole, exact, ok := integer(v.Float())
		if !ok || !exact && rule < Setter {
			return 0, rule == Wrapped
		}
		if rule == Setter {
			rule = Exact
		}
		v = whole
	}
	switch {
	case v.Kind == Unsigned && v.Bits <= f.Max(), v.Kind == Signed && f.Kind == Signed && ^v.Bits <= f.Max():
		return v.Bits & f.ones(), true
	case f.Kind == Bool:
		return 1, rule == Wrapped
	}
	allBits := v == Int(-1) || v == Uint(f.ones())
	return v.Bits & f.ones(), rule == Wrapped || rule == Setter && allBits
}

// integer cuts x toward zero.
func integer(x float64) (v Value, exact, ok bool) {
	whole := math.Trunc(x)
	switch {
	case whole >= 0 && whole < 1<<64:
		return Uint(uint64(whole)), whole == x, true
	case whole < 0 && whole >= -1<<63:
		return Int(int64(whole)), whole == x, true
	}
	return Value{}, false, false
}

func (f Format) fitFloat(v Value, rule Rule) (uint64, bool) {
	if v.Kind == f.Kind {
		return v.Bits, true
	}
	x := v.Float()
	out := Double(x)
	if f.Kind == Float32 {
		out = narrow(v)
	}
	y := out.Float()
	switch {
	case math.IsNaN(x) || rule == Wrapped:
		return out.Bits, true
	case rule > Exact:
		return out.Bits, !math.IsInf(y, 0) || math.IsInf(x, 0)
	case v.IsFloat():
		return out.Bits, x == y
	}
	back, _, ok := integer(y)
	return out.Bits, ok && back == v
}

// narrow rounds once: going through a double could round twice.
func narrow(v Value) Value {
	switch {
	case v.Kind == Unsigned:
		return Single(float32(v.Bits))
	case v.Kind == Signed:
		return Single(float32(int64(v.Bits)))
	case math.IsNaN(v.Float()) && v.Bits>>29&(1<<23-1) != 0:
		return Value{v.Bits>>63<<31 | 0xFF<<23 | v.Bits>>29&(1<<23-1), Float32}
	}
	return Single(float32(v.Float()))
}

// RangeError says that v does not fit f.
func (f Format) RangeError(v Value) error {
	return fmt.Errorf("%w: %v does not fit %v", buffer.ErrRange, v, f)
}

func (f Format) String() string {
	switch f.Kind {
	case Float32:
		return "a 32-bit float"
	case Float64:
		return "a 64-bit float"
	case Bool:
		return "a bool"
	case Signed:
		return fmt.Sprintf("%d signed bits (%d to %d)", f.Bits, int64(^f.Max()), f.Max())
	default:
		return fmt.Sprintf("%d unsigned bits (0 to %d)", f.Bits, f.Max())
	}
}
