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

// The formats that hold every value of their kind.
var (
	Uint64     = Format{Kind: Unsigned, Width: 8, Bits: 64}
	Int64      = Format{Kind: Signed, Width: 8, Bits: 64}
	AnyInteger = Format{Kind: AnySign, Width: 9, Bits: 64}
)

// UintOf returns the format of an unsigned integer of width bytes.
func UintOf(width int, order buffer.ByteOrder) Format {
	return Format{Width: uint8(width), Bits: uint8(8 * width), Order: order}
}

// FormatOf returns the format of one element of a type. Its Width is 0 if the type has no fixed size.
func FormatOf(t types.DataType, order buffer.ByteOrder) Format {
	f := Format{Width: uint8(t.Width()), Bits: uint8(t.Bits()), Order: order}
	switch {
	case t.IsSigned():
		f.Kind = Signed
	case t == types.DataStructFloat:
		f.Kind = Float32
	case t == types.DataStructDouble:
		f.Kind = Float64
	case t == types.DataStructBool:
		f.Kind, f.Bits = Bool, 1
	case t == types.DataStructColor:
		f.Kind, f.Bits = Compound, 0
	case t == types.DataStructEquipment:
		f.Kind, f.Bits = Compound, 16
	}
	return f
}

// IsFloat reports whether f holds a float or a double.
func (f Format) IsFloat() bool { return f.Kind == Float32 || f.Kind == Float64 }

// IsInteger reports whether f holds signed integers, unsigned ones or a bool.
func (f Format) IsInteger() bool { return f.Kind == Unsigned || f.Kind == Signed || f.Kind == Bool }

func (f Format) min() Value {
	if f.Kind == Signed {
		return Int(int64(^f.Max()))
	}
	return Value{}
}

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

// Range is the numbers that a format holds as they are, in a form that is quick to check.
type Range struct {
	max  uint64 // the greatest integer; 0 for a float, which holds only that one as it is
	kind Kind
}

// Range returns the range of f.
func (f Format) Range() Range {
	if f.IsFloat() {
		return Range{kind: f.Kind}
	}
	return Range{f.Max(), f.Kind}
}

// Holds reports whether the low bits of v stand for v.
func (r Range) Holds(v Value) bool {
	return v.Kind == Unsigned && v.Bits <= r.max || v.Kind != Unsigned && v.Kind == r.kind && (v.Kind != Signed || ^v.Bits <= r.max)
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

// Convert returns v as this format holds it, or an error if the rule forbids the change.
func (f Format) Convert(v Value, rule Rule) (Value, error) {
	if f.Range().Holds(v) && (v.Kind == f.Kind || !f.IsFloat()) {
		return v, nil
	}
	if f.Kind == AnySign {
		if v.Float() <= -1 {
			return Int64.Convert(v, rule)
		}
		return Uint64.Convert(v, rule)
	}
	bits, ok := f.fit(v, rule)
	if !ok {
		return Value{}, fmt.Errorf("%w: %v does not fit %v", buffer.ErrRange, v, f)
	}
	return f.Value(bits), nil
}

// fit gives the bits of a number that is outside the range of f.
func (f Format) fit(v Value, rule Rule) (bits uint64, ok bool) {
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
	case f.Range().Holds(v):
		return v.Bits, true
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

func (f Format) String() string {
	switch f.Kind {
	case Float32:
		return "a 32-bit float"
	case Float64:
		return "a 64-bit float"
	case Bool:
		return "a bool"
	case AnySign:
		return "a 64-bit integer"
	case Signed:
		return fmt.Sprintf("%d signed bits (%d to %d)", f.Bits, int64(^f.Max()), f.Max())
	default:
		return fmt.Sprintf("%d unsigned bits (0 to %d)", f.Bits, f.Max())
	}
}
