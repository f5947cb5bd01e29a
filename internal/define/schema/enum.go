package schema

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// ParseNames reads a name of an enumeration. For a set of flags, it also reads several names
// and numbers that are joined by "|".
func ParseNames(e *describe.Enum, text string) (number.Value, error) {
	if !e.IsFlags {
		return ValueNamed(e, text)
	}
	var bits uint64
	for name := range strings.SplitSeq(text, "|") {
		name = strings.TrimSpace(name)
		v, isInteger := number.ParseInteger(name)
		if !isInteger {
			var err error
			v, err = ValueNamed(e, name)
			if err != nil {
				return v, err
			}
		}
		bits |= v.Bits
	}
	return number.Uint(bits), nil
}

// ValueNamed returns the value that one name of an enumeration stands for.
func ValueNamed(e *describe.Enum, name string) (number.Value, error) {
	v := e.Find(name)
	if v == nil {
		return number.Value{}, fmt.Errorf("%w: %s has no value named %q%s", buffer.ErrRange, e.Name, textfile.Clip(name), suggest.Hint(name, ValueNames(e)))
	}
	return NumberOf(v), nil
}

// NumberOf returns the number that has a name.
func NumberOf(v *describe.EnumValue) number.Value {
	if v.IsNegative {
		return number.Int(int64(v.Value))
	}
	return number.Uint(v.Value)
}

// ValueNames yields the names of an enumeration.
func ValueNames(e *describe.Enum) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, v := range e.Values {
			if !yield(v.Name) {
				return
			}
		}
	}
}

// SameEnum reports whether two enumerations, which may be nil, have one name and the same values.
func SameEnum(a, b *describe.Enum) bool {
	sameValue := func(x, y describe.EnumValue) bool {
		x.Comment = y.Comment
		return x == y
	}
	return a == b || a != nil && b != nil && a.Name == b.Name && a.IsFlags == b.IsFlags && slices.EqualFunc(a.Values, b.Values, sameValue)
}
