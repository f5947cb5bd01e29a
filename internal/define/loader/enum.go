package loader

import (
	"cmp"
	"math"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// maxValues is the most names in one enumeration.
const maxValues = 4096

// enumState is the last Enum or Flags element.
type enumState struct {
	*describe.Enum
	names  map[string]bool
	values map[[2]uint64]string // the name of each value and mask
}

func (l *loader) startEnum() {
	e := &describe.Enum{Name: l.tag.text(aName), Comment: l.takeComment(), IsFlags: l.tag.kind == eFlags}
	l.defines, l.enum = true, enumState{e, map[string]bool{}, map[[2]uint64]string{}}
	switch isOverlay := l.root.replacedStructs != nil; {
	case !l.require(aName):
	case len(l.draft.Enums) >= maxStructs:
		l.halt(l.tag.line, "there are more enumerations than the limit of %d", maxStructs)
	case l.draft.Enums[e.Name] != nil && !isOverlay:
		l.Warn("duplicate-version", "it is never chosen: an earlier Enum or Flags has its name")
	default:
		l.draft.Enums[e.Name] = e
	}
}

func (l *loader) addValue() {
	if hasName, hasValue := l.require(aName), l.require(aIs); !hasName || !hasValue {
		return
	}
	e := &l.enum
	n, isInteger := number.ParseInteger(l.Numeral(aIs))
	v := describe.EnumValue{Name: l.tag.text(aName), Comment: l.takeComment(), Value: n.Bits, Mask: math.MaxUint64, IsNegative: n.Kind == number.Signed}
	if e.IsFlags {
		mask, _ := l.Integer(aMask, 1, math.MaxUint64)
		v.Mask = cmp.Or(mask, v.Value, v.Mask) // A flag of 0 names the number that has no bit set.
	}
	_, isNumeral := number.ParseInteger(v.Name)
	switch key := [2]uint64{v.Value, v.Mask}; {
	case !isInteger:
		l.Refuse("bad-number", "Is=%v is not a decimal or 0x number", quoted(l.tag.peek(aIs)))
	case e.IsFlags && (v.IsNegative || v.Value&^v.Mask != 0):
		l.Refuse("bad-enum", "a flag cannot be negative, or have bits outside its Mask")
	case isNumeral || strings.Contains(v.Name, "|"):
		l.Refuse("bad-enum", `a name cannot be a number, or hold a "|"`)
	case e.names[v.Name]:
		l.Refuse("bad-enum", "an earlier Value has the same name")
	case e.values[key] != "":
		l.Refuse("bad-enum", "its value already has the name %v", quoted(e.values[key]))
	case len(e.Values) == maxValues:
		l.halt(l.tag.line, "%v has more values than the limit of %d", label{eEnum, e.Name}, maxValues)
	default:
		e.names[v.Name], e.values[key], e.Values = true, v.Name, append(e.Values, v)
	}
}
