// Package classic holds the oddities of the EverQuest II emulator. The classic attributes
// keep them, because game clients expect the bytes that result. It is the only part of
// the compiler that knows any field by name.
package classic

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// MaxItemBytes is the most that an item field holds.
const MaxItemBytes = 10000

// CountMask is the part of a count that an array sees.
const CountMask = math.MaxUint32

// MarkTest returns the test for the values that mark a field of number type t when stored.
func MarkTest(t types.DataType) number.Test {
	switch t {
	case types.DataStructSInt8, types.DataStructSInt16, types.DataStructSInt32:
		return number.Between(number.Int(-1), number.Int(0)).Not()
	case types.DataStructChar:
		return number.Between(number.Int(1), number.Int(127))
	default:
		return number.Above(number.Int(0))
	}
}

// MarksWhenSet reports whether a field that is no number is marked by any value that is
// not empty or zero. Otherwise it is never marked.
func MarksWhenSet(t types.DataType) bool { return t != types.DataStructEquipment }

// Marks reports whether storing the elements, or the bytes of a text, marks a field of type t.
func Marks(t types.DataType, elements []byte, format number.Format) bool {
	switch {
	case t.IsNumber():
		test := MarkTest(t)
		return test.AnyHolds(elements, format)
	case format.Width > 0:
		return MarksWhenSet(t) && !number.AllZero(elements)
	}
	return MarksWhenSet(t) && len(elements) > 0
}

// HasNumber reports whether the emulator's comparisons see the value of type t. They
// read every other type as 0.
func HasNumber(t types.DataType) bool { return t == types.DataStructInt16 }

// CanCount reports whether type t can count a classic array. Any other counts 0.
func CanCount(t types.DataType) bool { return t.IsInteger() && !t.IsSigned() }

// NominalWidth returns what the emulator's size adds for one element of type t.
func NominalWidth(t types.DataType) int {
	if t == types.DataStructDouble {
		return 4
	}
	return t.Width()
}

// TakesDefaultByte reports whether DefaultByteValue has an effect on a field.
func TakesDefaultByte(def *schema.Field) bool { return CanCount(def.Type) && def.Size > 1 }

// StringNames names the copies of a string with a Size. Their suffixes pile up.
func StringNames(name string, n int) []string {
	longest, ends := []byte(name), make([]int, n)
	for i := range n {
		if i > 0 {
			longest = layout.AppendIndex(longest, i)
		}
		ends[i] = len(longest)
	}
	all, names := string(longest), make([]string, n)
	for i, end := range ends {
		names[i] = all[:end]
	}
	return names
}
