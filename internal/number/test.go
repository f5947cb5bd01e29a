package number

import "math"

// Test is a comparison of a number with constants. Every condition on a number is
// brought into this one form. The zero Test always holds.
type Test struct {
	// Mask, unless it is 0, is ANDed with the number first.
	Mask uint64
	// Low and High are the ends of a range, and belong to it. An end is open unless its flag is set.
	Low, High       Value
	HasLow, HasHigh bool
	// Outside makes the test hold for the numbers that are not in the range.
	Outside bool
}

// Between returns the test for the numbers from low to high.
func Between(low, high Value) Test { return Test{Low: low, High: high, HasLow: true, HasHigh: true} }

// Above returns the test for the numbers that are greater than v.
func Above(v Value) Test { return Test{High: v, HasHigh: true, Outside: true} }

// NotZero is the test that a number is set.
var NotZero = Between(Value{}, Value{}).Not()

// Not returns the opposite test.
func (t Test) Not() Test {
	t.Outside = !t.Outside
	return t
}

// Masked returns the part of a number that the test looks at.
func (t *Test) Masked(v Value) Value {
	if t.Mask != 0 {
		return Uint(v.Bits & t.Mask)
	}
	return v
}

// Holds applies the test.
func (t *Test) Holds(v Value) bool {
	v = t.Masked(v)
	inside := (!t.HasLow || Compare(v, t.Low) >= 0) && (!t.HasHigh || Compare(v, t.High) <= 0)
	return inside != t.Outside
}

// Interval is a range of 64-bit integers, signed or not, that one comparison checks.
type Interval struct{ low, span uint64 }

// Has reports whether the integer with the given bits lies in the interval.
func (i Interval) Has(bits uint64) bool { return bits-i.low <= i.span }

// Interval returns the integers in the range of the test that every one of the formats
// holds. It reports false if there are none, or if a format or an end is not an integer.
func (t *Test) Interval(formats ...Format) (Interval, bool) {
	low, high := Int(math.MinInt64), Uint(math.MaxUint64)
	narrow := func(from, to Value) {
		if Compare(from, low) > 0 {
			low = from
		}
		if Compare(to, high) < 0 {
			high = to
		}
	}
	if t.HasLow {
		narrow(t.Low, high)
	}
	if t.HasHigh {
		narrow(low, t.High)
	}
	for _, f := range formats {
		if !f.IsInteger() {
			return Interval{}, false
		}
		narrow(f.min(), Uint(f.Max()))
	}
	return Interval{low.Bits, high.Bits - low.Bits}, Compare(low, high) <= 0 && !t.Low.IsFloat() && !t.High.IsFloat()
}
