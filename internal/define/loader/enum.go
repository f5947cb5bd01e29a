package loader

import (
	"errors"
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

func (l *loader) startEnum() {
	e := &describe.Enum{Name: l.tag.text(aName), Comment: l.takeComment(), IsFlags: l.tag.kind == eFlags}
	l.defines, l.enum = true, construct.NewNames(e)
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
	n, isInteger := number.ParseInteger(l.Numeral(aIs))
	if !isInteger {
		l.Refuse("bad-number", "Is=%v is not a decimal or 0x number", quoted(l.tag.peek(aIs)))
		return
	}
	v := describe.EnumValue{Name: l.tag.text(aName), Comment: l.takeComment(), Value: n.Bits, IsNegative: n.Kind == number.Signed}
	if l.enum.IsFlags {
		v.Mask, _ = l.Integer(aMask, 1, math.MaxUint64)
	}
	if err := l.enum.Add(v); errors.Is(err, buffer.ErrLimit) {
		l.halt(l.tag.line, "%v", err)
	} else if err != nil {
		l.Refuse("bad-enum", "%v", err)
	}
}
