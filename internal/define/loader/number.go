package loader

import (
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func (l *loader) readNumber(f *schema.Field) {
	t := &l.tag
	if t.text(aType2) != "" {
		f.Type2 = l.dataType(aType2)
	}
	if n, ok := l.integer(aBits, 1, 64); ok {
		f.Bits = uint8(n)
	}
	switch {
	case t.has(aDefault) && t.has(aValue):
		l.refuse("bad-field", "it has both a Default and a Value")
	case t.has(aDefault):
		f.Default = l.literal(aDefault, f.Type)
	case t.has(aValue):
		f.Default, f.Constant = l.literal(aValue, f.Type), true
	}
}

// literal reads a value for a number of type t. Field.Check tests its range.
func (l *loader) literal(a attr, t types.DataType) *number.Value {
	text := l.numeral(a)
	v, ok := number.ParseInteger(text)
	if truth, isTruth := truths.find(text); isTruth {
		v, ok = number.Truth(truth), true
	}
	if t.IsFloat() && (!ok || v.IsZero()) { // An integer has no "-0".
		if x, err := strconv.ParseFloat(text, 8*t.Width()); err == nil {
			v, ok = number.Double(x), true
		}
	}
	if !ok {
		l.refuse("bad-number", "%v=%v is not a value of %v", a, quoted(text), t)
	}
	return &v
}

// readOversized reads the attributes of the short form, and then DefaultByteValue,
// which depends on whether Size has turned out to be a threshold.
func (l *loader) readOversized(f *schema.Field) {
	t := &l.tag
	threshold, hasThreshold := l.octet(aOversizedValue)
	marker, hasMarker := l.octet(aOversizedByte)
	if hasMarker {
		f.Marker = marker
	}
	switch {
	case threshold == 0 && (t.has(aOversizedValue) || !hasMarker):
	case !schema.CanBeOversized(f.Type) && !schema.CanBeOversized(f.Type2):
		l.warn(t.line, "oversized-ignored", "%v: %v always has its full width; only int16, sint16 and int32 can be oversized", t.label(), f.Type)
		if f.Type.IsNumber() {
			f.Threshold = uint32(threshold) // It comes to life if the field is written as another type.
		}
	case hasThreshold:
		f.Threshold = uint32(threshold)
		l.checkMarker(f)
	case f.Size > 1 && schema.CanBeOversized(f.Type):
		f.Threshold, f.Size, f.Unambiguous = uint32(f.Size), 1, true
	default:
		l.warn(t.line, "oversized-ignored", "%v: OversizedByte has no effect without a threshold in OversizedValue or Size", t.label())
	}

	if fill, _ := l.octet(aDefaultByteValue); fill != 0 {
		if f.Type.IsInteger() && !f.Type.IsSigned() && f.Size > 1 && f.Default == nil {
			f.Fill = fill
		} else {
			l.ignore(aDefaultByteValue, uses[aDefaultByteValue])
		}
	}
}

// checkMarker warns if a value in the short form can start with the marker.
func (l *loader) checkMarker(f *schema.Field) {
	value := int(f.Marker)
	if signed := f.Type == types.DataStructSInt16 || f.Type2 == types.DataStructSInt16; signed && value >= int(f.Threshold) {
		value -= 256
	}
	if max(value, -value) < int(f.Threshold) {
		l.warn(l.tag.line, "oversized-ambiguous", "%v: the short form of %d is the marker, so it does not read back; with the threshold in Size, in place of OversizedValue, it does",
			l.tag.label(), value)
	}
}
