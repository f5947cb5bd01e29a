package construct

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds the integers that have a short form for small values.

var (
	oversizedValue = attr.NewOfData("OversizedValue", "it needs int16, sint16 or int32")
	oversizedByte  = attr.NewOfData("OversizedByte", "it needs int16, sint16 or int32")
)

// readOversized applies to every type, because the emulator's files have it on any.
func readOversized(r attr.Reader, f *schema.Field) {
	threshold, hasThreshold := r.Integer(oversizedValue, 0, math.MaxUint8)
	marker, hasMarker := r.Integer(oversizedByte, 0, math.MaxUint8)
	if hasMarker {
		f.Marker = byte(marker)
	}
	switch {
	case threshold == 0 && (!hasMarker || r.Has(oversizedValue)):
	case !schema.CanBeOversized(f.Type) && !schema.CanBeOversized(f.Type2):
		r.Warn("oversized-ignored", "%v always has its full width; only int16, sint16 and int32 can be oversized", f.Type)
		if f.Type.IsNumber() {
			f.Threshold = uint32(threshold) // It takes effect if the field is written as another type.
		}
	case hasThreshold:
		f.Threshold = uint32(threshold)
		warnOfMarker(r, f)
	case f.Size > 1 && schema.CanBeOversized(f.Type):
		f.Threshold, f.Size, f.Unambiguous = uint32(f.Size), 1, true
	default:
		r.Warn("oversized-ignored", "OversizedByte has no effect without a threshold in OversizedValue or Size")
	}
}

// warnOfMarker warns if a value in the short form can start with the marker.
func warnOfMarker(r attr.Reader, f *schema.Field) {
	value := int(f.Marker)
	if signed := f.Type == types.DataStructSInt16 || f.Type2 == types.DataStructSInt16; signed && value >= int(f.Threshold) {
		value -= 256
	}
	if max(value, -value) < int(f.Threshold) {
		r.Warn("oversized-ambiguous", "the short form of %d is the marker, so it does not read back; with the threshold in Size, in place of OversizedValue, it does", value)
	}
}

func checkOversized(f *schema.Field) error {
	if _, isOversized := f.Oversized(f.Type); isOversized && f.Unambiguous && f.Threshold > 1<<(4*f.Type.Width()) {
		return fmt.Errorf("the oversized threshold %d is out of range: the short form of %v ends at %d", f.Threshold, f.Type, 1<<(4*f.Type.Width())-1)
	}
	return nil
}

func lowerOversized(s *Site, form buffer.Oversized) step.Step {
	n := s.numbers()
	if n.Count == 1 {
		return &step.Integer{Numbers: n, Rule: oversized{form}}
	}
	return &step.Call{Value: s.Value, Rule: oversizedVector{form}}
}

type oversized struct{ form buffer.Oversized }

func (o oversized) Size() step.Size { return step.AtLeast(int(o.form.Width / 2)) }

func (o oversized) Append(dst []byte, v number.Value) ([]byte, error) {
	return o.form.Append(dst, int64(v.Bits)), nil
}

func (o oversized) Consume(src []byte) (number.Value, int, error) {
	v, n, err := o.form.Consume(src)
	return number.Int(v), n, err
}

// oversizedVector is the rule of an oversized field with a Size above 1.
type oversizedVector struct{ form buffer.Oversized }

func (oversizedVector) Size() step.Size { return step.AtLeast(1) }

func (o oversizedVector) Append(dst, elements []byte) ([]byte, error) {
	return o.form.AppendVector(dst, elements), nil
}

func (oversizedVector) Consume(src, _ []byte) (int, error) {
	if len(src) == 0 {
		return 0, &buffer.ShortError{Need: 1}
	}
	return 0, fmt.Errorf("an oversized field with a Size above 1 %w, because writing it loses data", step.ErrUnreadable)
}

func describeOversized(f *schema.Field, d *details) {
	_, first := f.Oversized(f.Type)
	_, second := f.Oversized(f.Type2)
	d.add(first || second, "oversized from %d, marker 0x%02X", f.Threshold, f.Marker)
}
