package export

import (
	"fmt"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// normalizer copies definitions without the settings that govern no byte, such as an
// encoding on a number, so that definitions which behave alike compare equal. It maps
// each substruct and enumeration to its copy.
type normalizer struct {
	structs map[*schema.Struct]*schema.Struct
	enums   map[*describe.Enum]*describe.Enum
	// firstEnums holds the first enumeration of each name.
	firstEnums map[string]*describe.Enum
}

func normalize(s *schema.Struct) (*schema.Struct, error) {
	n := normalizer{map[*schema.Struct]*schema.Struct{}, map[*describe.Enum]*describe.Enum{}, map[string]*describe.Enum{}}
	framing := s.Framing
	parts, err := n.fields(framing.Header.Parts)
	if err != nil {
		return nil, err
	}
	framing.Header.Parts, framing.SubcommandForm = parts, buffer.Integer{} // The form is that of a field.
	fields, err := n.fields(s.Fields)
	return &schema.Struct{
		Name: s.Name, Version: s.Version, OpcodeName: s.OpcodeName, OpcodeType: s.OpcodeType,
		Framing: framing, Fields: fields,
	}, err
}

func (n normalizer) part(s *schema.Struct) (*schema.Struct, error) {
	if n.structs[s] != nil {
		return n.structs[s], nil
	}
	fields, err := n.fields(s.Fields)
	n.structs[s] = &schema.Struct{Name: s.Name, Fields: fields}
	return n.structs[s], err
}

func (n normalizer) enum(e *describe.Enum) *describe.Enum {
	if e == nil || n.enums[e] != nil {
		return n.enums[e]
	}
	copied := &describe.Enum{Name: e.Name, IsFlags: e.IsFlags}
	for _, v := range e.Values {
		v.Comment = ""
		copied.Values = append(copied.Values, v)
	}
	if first := n.firstEnums[e.Name]; first == nil {
		n.firstEnums[e.Name] = copied
	} else if schema.SameEnum(first, copied) {
		copied = first
	}
	n.enums[e] = copied
	return copied
}

func (n normalizer) fields(fields []schema.Field) ([]schema.Field, error) {
	var list []schema.Field
	for _, f := range fields {
		if f.Type == types.DataStructSubstruct && f.Struct == nil {
			if f.Presence == nil {
				continue // It found no struct, so it adds nothing.
			}
			f.Type = types.DataStructGroup // Only its Presence is on the wire.
		}
		copied, err := n.field(f)
		if err != nil {
			return nil, fmt.Errorf("field %q: %w", f.Name, err)
		}
		list = append(list, copied)
	}
	return list, nil
}

// field starts from all of f and clears what is known not to matter. A setting that
// it does not know thus fails the comparison, and is not lost.
func (n normalizer) field(f schema.Field) (_ schema.Field, err error) {
	f.Line, f.Comment, f.Enum, f.LowBitFirst = 0, "", n.enum(f.Enum), f.LowBitFirst && f.Bits > 0
	f.ByClient = false // Each copy has its clients in its condition.
	if f.Codec != nil {
		f.Codec = &schema.Codec{Name: f.Codec.Name}
	}
	switch {
	case f.Struct != nil && (f.Type == types.DataStructSubstruct || f.Type == types.DataStructGroup):
		f.Struct, err = n.part(f.Struct)
		f.Fields = nil
	case f.Type == types.DataStructArray || f.IsTransparent():
		f.Fields, err = n.fields(f.Content())
		f.Struct, f.Size = nil, 1
	default:
		f.Struct, f.Fields = nil, nil
	}
	if err != nil {
		return f, err
	}
	if f.Type != types.DataStructArray {
		f.Rows = nil
	}
	if f.Default != nil {
		value, _ := f.Format().Convert(*f.Default, number.Rounded)
		f.Default = &value
	}
	normalizeFraming(&f)
	if f.Presence != nil {
		announcer := *f.Presence
		announcer.Line = 0
		normalizeFraming(&announcer)
		f.Presence = &announcer
	}
	err = normalizeOversized(&f)
	return f, err
}

// normalizeFraming leaves the one byte order that counts in f.Order.
func normalizeFraming(f *schema.Field) {
	text := f.Text
	f.Text = buffer.Text{}
	switch {
	case f.Type == types.DataStructText:
		f.Text = text
		f.Text.CountsUnits = text.CountsUnits && text.Prefix > 0
	case f.Type == types.DataStructBytes, f.Type == types.DataStructGroup:
		f.Text.Length, f.Text.Prefix = text.Length, text.Prefix
	case f.Type == types.DataStructPad:
		f.Text.Length = text.Length
	case f.Type == types.DataStructZlib, f.Type.IsString(), f.Rows != nil && f.Rows.Kind == schema.PrefixCount:
		f.Text.Prefix = text.Prefix
	}
	switch {
	case !construct.HasOrder(f):
		f.Order = 0
	case f.Text.Prefix > 0:
		f.Order = text.Order
	}
	f.Text.Order = 0
}

// normalizeOversized gives f a short form that one of the two spellings can say.
func normalizeOversized(f *schema.Field) error {
	affected := oversizedTypes(f)
	switch {
	case f.Threshold == 0 || len(affected) == 0:
		f.Threshold, f.Marker, f.Unambiguous = 0, 0, false
		return nil
	case !f.Unambiguous && f.Threshold <= math.MaxUint8:
		return nil
	}
	spelt := *f
	if f.Size == 1 && f.Threshold > 1 && schema.CanBeOversized(f.Type) {
		spelt.Threshold, spelt.Unambiguous = min(f.Threshold, schema.MaxSize), true
	} else {
		spelt.Threshold, spelt.Unambiguous = min(f.Threshold, math.MaxUint8), false
	}
	for _, t := range affected {
		want, _ := f.Oversized(t)
		got, _ := spelt.Oversized(t)
		for v := -int64(f.Threshold); want != got && v < int64(f.Threshold); v++ {
			if (v >= 0 || t.IsSigned()) && want.IsShort(v) != got.IsShort(v) {
				return fmt.Errorf("with Size %d, threshold %d and marker 0x%02X, neither oversized spelling writes %d the same way", f.Size, f.Threshold, f.Marker, v)
			}
		}
	}
	*f = spelt
	return nil
}

// oversizedTypes lists the types through which a threshold can reach the wire: the
// field's own, or else those that a caller can have it written as.
func oversizedTypes(f *schema.Field) []types.DataType {
	own := slices.DeleteFunc([]types.DataType{f.Type, f.Type2}, func(t types.DataType) bool { return !schema.CanBeOversized(t) })
	if len(own) > 0 || !f.Type.IsNumber() {
		return own
	}
	return slices.DeleteFunc([]types.DataType{types.DataStructInt16, types.DataStructSInt16, types.DataStructInt32},
		func(t types.DataType) bool { return t.Width() > f.Type.Width() })
}
