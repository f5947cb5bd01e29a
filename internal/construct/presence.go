package construct

import (
	"cmp"
	"errors"

	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds what tells a reader whether something is there: an integer that announces
// a later element, and a marker that is found by looking ahead.

// The attributes of this file.
var (
	Announces = attr.NewOfData("Announces", "it needs an integer or a bool")
	Presence  = attr.NewOfData("Presence", "")
	Marker    = attr.NewOfData("Marker", "it needs an integer")
)

// PresenceTypes lists the values of Presence.
var PresenceTypes = append(attr.Named(types.DataStructBool), attr.Integers...)

func readPresence(r attr.Reader, f *schema.Field) {
	if r.Has(Presence) {
		SetPresence(f, attr.OneOf(r, Presence, PresenceTypes, types.DataStructBool))
	}
}

// SetPresence puts an integer or a bool in front of an element, which says whether that is there.
func SetPresence(f *schema.Field, t types.DataType) {
	f.Presence = &schema.Field{Line: f.Line, Size: 1, Type: t, Order: f.Order, Announces: cmp.Or(f.Name, "("+f.Type.String()+")")}
}

func readMarker(r attr.Reader, f *schema.Field) {
	if !r.Has(Marker) {
		return
	}
	v, ok := number.ParseInteger(r.Numeral(Marker))
	if !ok {
		r.Refuse("bad-number", "Marker=%v is not a decimal or 0x number", report.Quoted(r.Value(Marker)))
	}
	f.Lookahead = &v
}

func checkPresence(f *schema.Field) error {
	isSingle := f.Size == 1 && f.Default == nil && f.Type2 == types.DataStructNone && f.Threshold == 0 && f.Codec == nil
	switch {
	case f.Announces != "" && (!isSingle || f.Presence != nil || !f.Type.IsInteger() && f.Type != types.DataStructBool):
		return errors.New("only one plain integer or bool can announce an element")
	case f.Announces != "" && f.Bits == 1 && f.Type.IsSigned():
		return errors.New("a signed integer of one bit cannot be 1; announce the element with a bool")
	case f.Presence != nil && (f.Type == types.DataStructPad || f.Type == types.DataStructAlign || f.IsHidden()):
		return errors.New("it holds no value, so it cannot have a Presence")
	case f.Lookahead == nil:
		return nil
	case !isSingle || f.Bits > 0 || !f.Type.IsInteger():
		return errors.New("only one plain integer can have a Marker")
	}
	_, err := number.FormatOf(f.Type, 0).Convert(*f.Lookahead, number.Exact)
	return err
}

// MarkerBytes returns the bytes that a reader looks for, or nil if the field has no Marker.
func MarkerBytes(f *schema.Field) []byte {
	if f.Lookahead == nil {
		return nil
	}
	return f.Integer().Append(nil, f.Lookahead.Bits)
}

func lowerMarker(s *Site) step.Step {
	n := s.numbers()
	n.Wire = s.Def.Format()
	return &step.Integer{Numbers: n, Rule: markerRule(MarkerBytes(s.Def))}
}

// markerRule writes 1 as these bytes, and 0 as nothing.
type markerRule string

func (m markerRule) Size() step.Size { return step.Exactly(len(m)).OrEnd() }

func (m markerRule) Append(dst []byte, v number.Value) ([]byte, error) {
	if v.IsZero() {
		return dst, nil
	}
	return append(dst, m...), nil
}

func (m markerRule) Consume(src []byte) (number.Value, int, error) {
	if len(src) < len(m) || string(src[:len(m)]) != string(m) {
		return number.Uint(0), 0, nil
	}
	return number.Uint(1), len(m), nil
}

func describePresence(f *schema.Field, d *details) {
	d.add(f.Announces != "", "announces %s", f.Announces)
	d.add(f.Lookahead != nil, "1 if the marker %X is there", MarkerBytes(f))
}
