package codegen

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds Go expressions for numbers and conditions. It folds what is known in advance.

// value is a number.
type value struct {
	// code is an expression of the Go type that the format has. The Bits of that give its range.
	code   string
	format number.Format
	// constant takes their place, unless it is nil.
	constant *number.Value
}

func constant(v number.Value) value { return value{constant: &v} }

// lengthOf returns the length of a slice or a string.
func lengthOf(code string) value {
	return value{code: "uint64(len(" + code + "))", format: number.Format{Width: 8, Bits: 63}}
}

// goType returns the Go type of the numbers of a format. A bool is a byte.
func goType(f number.Format) string {
	switch bits := strconv.Itoa(8 * int(f.Width)); {
	case f.IsFloat():
		return "float" + bits
	case f.Kind == number.Signed:
		return "int" + bits
	default:
		return "uint" + bits
	}
}

// as returns the value in the Go type of a format that holds it.
func (v value) as(f number.Format) string {
	switch {
	case v.constant != nil && v.constant.IsFloat() && v.constant.Bits != 0:
		return fmt.Sprintf("math.Float%dfrombits(%#x)", 8*f.Width, v.constant.Bits)
	case v.constant != nil:
		return v.constant.String()
	case goType(v.format) == goType(f):
		return v.code
	}
	if length, isLength := strings.CutPrefix(v.code, "uint64(len("); isLength && v.format.Bits == 63 {
		return goType(f) + "(len(" + length
	}
	return goType(f) + "(" + v.code + ")"
}

// bits returns the bits of a value that a format holds, as an unsigned integer of some bytes.
func (v value) bits(f number.Format, width int) string {
	unsigned := number.UintOf(width, 0)
	switch {
	case v.constant != nil:
		return strconv.FormatUint(v.constant.Bits&unsigned.Max(), 10)
	case f.IsFloat():
		return fmt.Sprintf("math.Float%dbits(%s)", 8*width, v.as(f))
	}
	return v.as(unsigned)
}

// passes applies a test.
func (v value) passes(t number.Test) cond {
	if v.constant != nil {
		return truth(t.Holds(*v.constant))
	}
	if t.Mask != 0 {
		v = v.masked(t.Mask)
	}
	inside := always
	switch {
	case v.format.IsFloat():
		inside = all(v.floatEnd(t.HasLow, ">=", t.Low), v.floatEnd(t.HasHigh, "<=", t.High))
	case t.HasLow && t.HasHigh && t.Low == t.High && v.format.Range().Holds(t.Low):
		inside = compare(v.code, "==", t.Low.String())
	default:
		if t.HasLow {
			inside = v.atLeast(t.Low)
		}
		if t.HasHigh {
			inside = all(inside, v.atMost(t.High))
		}
	}
	if t.Outside {
		return inside.not()
	}
	return inside
}

func (v value) masked(mask uint64) value {
	f := number.Format{Width: 8, Bits: uint8(bits.Len64(mask))}
	return value{code: fmt.Sprintf("(%s & %#x)", v.as(f), mask), format: f}
}

func (v value) floatEnd(has bool, operator string, end number.Value) cond {
	if !has {
		return always
	}
	return compare(fmt.Sprintf("cmp.Compare(%s, %v)", v.as(double), number.Double(end.Float())), operator, "0")
}

var double = number.FormatOf(types.DataStructDouble, 0)

func least(f number.Format) number.Value {
	if f.Kind == number.Signed {
		return number.Int(int64(^f.Max()))
	}
	return number.Value{}
}

func (v value) atLeast(low number.Value) cond {
	switch {
	case number.Compare(low, least(v.format)) <= 0:
		return always
	case number.Compare(low, number.Uint(v.format.Max())) > 0:
		return never
	}
	return compare(v.code, ">=", low.String())
}

func (v value) atMost(high number.Value) cond {
	switch {
	case number.Compare(high, number.Uint(v.format.Max())) >= 0:
		return always
	case number.Compare(high, least(v.format)) < 0:
		return never
	case high == least(v.format):
		return compare(v.code, "==", high.String())
	}
	return compare(v.code, "<=", high.String())
}

// convert returns the value as one that a format holds, and the condition under which that is left to the
// interpreter: if it does not fit, or if the plain conversion of Go might give other bits.
func (v value) convert(to number.Format) (converted value, fails cond) {
	switch from := v.format; {
	case v.constant != nil:
		c, err := to.Convert(*v.constant, number.Rounded)
		return constant(c), truth(err != nil)
	case from.IsFloat() && from.Kind == to.Kind:
		return v, never
	case from.Kind == number.Float64 && to.IsFloat():
		return value{code: v.as(to), format: to}, holds("gencode.FitsFloat(%s)", v.code).not()
	case from.IsFloat() && to.IsFloat():
		return value{code: v.as(to), format: to}, holds("math.IsNaN(%s)", v.as(to))
	case from.Kind == number.Float64 && to.Bits <= 32:
		whole, fails := value{code: v.as(number.Int64), format: number.Int64}.convert(to)
		return whole, anyOf(cond{code: "float64(" + whole.code + ") != " + v.code, opposite: "float64(" + whole.code + ") == " + v.code}, fails)
	case from.IsFloat():
		return constant(number.Value{}), always
	case to.IsFloat():
		return value{code: v.as(to), format: to}, truth(from.Bits > 16 && (to.Kind == number.Float32 || from.Bits > 32))
	}
	return v, all(v.atLeast(least(to)), v.atMost(number.Uint(to.Max()))).not()
}

// order returns the value of package binary for the byte order of a format.
func order(f number.Format) string {
	if f.Order == buffer.BigEndian {
		return "binary.BigEndian"
	}
	return "binary.LittleEndian"
}

// load returns the number that stands in a format at an index of some bytes.
func load(f number.Format, bytes, index string) value {
	v := value{code: bytes + "[" + index + "]", format: number.UintOf(int(f.Width), 0)}
	if f.Width > 1 {
		v.code = fmt.Sprintf("%s.Uint%d(%s[%s:])", order(f), 8*f.Width, bytes, index)
	}
	switch {
	case f.Kind == number.Bool:
		return value{code: "gencode.Bit(" + v.code + " == 1)", format: f}
	case f.IsFloat():
		return value{code: fmt.Sprintf("math.Float%dfrombits(%s)", 8*f.Width, v.code), format: f}
	}
	return value{code: v.as(f), format: f}
}

// store returns the statement that puts a value which a format holds at an index of some bytes.
func store(f number.Format, bytes, index string, v value) string {
	if f.Width == 1 {
		return fmt.Sprintf("%s[%s] = %s\n", bytes, index, v.bits(f, 1))
	}
	return fmt.Sprintf("%s.PutUint%d(%s[%s:], %s)\n", order(f), 8*f.Width, bytes, index, v.bits(f, int(f.Width)))
}
