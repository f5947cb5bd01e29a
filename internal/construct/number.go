package construct

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds integers, floats, bools and chars.

var (
	type2   = attr.NewOfData("Type2", "it needs a number")
	initial = attr.NewOfData("Default", "it needs a number")
	// Constant is the attribute that gives a number its only value.
	Constant = attr.NewOfData("Value", "it needs a number")
	// Enum is the attribute that names the values of an integer.
	Enum        = attr.NewOfData("Enum", "it needs an integer")
	defaultByte = attr.NewOfData("DefaultByteValue", "it needs an unsigned integer with a Size above 1 and no Default")
)

func numeric(spellings ...string) Construct {
	return Construct{Spellings: spellings, Storage: layout.InImage, Named: true, read: readNumber, lower: lowerNumber, describe: describeNumber}
}

func readNumber(r attr.Reader, f *schema.Field) {
	readSize(r, f)
	readBits(r, f)
	if r.Value(type2) != "" {
		f.Type2 = r.Type(type2)
	}
	if f.Type2.IsNumber() && CheckSwitch(f) != nil {
		r.Warn("wider-type2", "its Type2 %v is wider than its Type %v, so switching to it is an error", f.Type2, f.Type)
	}
	if f.Type.IsInteger() {
		f.Enum, f.Codec = r.Enum(Enum), r.Codec(codec)
		readMarker(r, f)
	}
	if f.Type.IsInteger() || f.Type == types.DataStructBool {
		f.Announces = r.Value(Announces)
	}
	readInitial(r, f)
}

// readInitial reads Default and Value. Their range is checked later.
func readInitial(r attr.Reader, f *schema.Field) {
	a := initial
	switch {
	case r.Has(initial) && r.Has(Constant):
		r.Refuse("bad-field", "it has both a Default and a Value")
		return
	case r.Has(Constant):
		a, f.Constant = Constant, true
	case !r.Has(initial):
		return
	}
	text := r.Numeral(a)
	v, ok := number.ParseInteger(text)
	if truth, isTruth := attr.Truths.Find(text); isTruth {
		v, ok = number.Truth(truth), true
	}
	if f.Type.IsFloat() && (!ok || v.IsZero()) { // An integer has no "-0".
		if x, err := strconv.ParseFloat(text, 8*f.Type.Width()); err == nil {
			v, ok = number.Double(x), true
		}
	}
	if !ok && f.Enum != nil {
		var err error
		v, err = schema.ParseNames(f.Enum, text)
		if err != nil {
			r.Refuse("bad-value", "%v: %v", a, err)
		}
	} else if !ok {
		r.Refuse("bad-number", "%v=%v is not a value of %v", a, report.Quoted(text), f.Type)
	}
	f.Default = &v
}

// readDefaultByte must come after readOversized, which may take the Size for a threshold.
func readDefaultByte(r attr.Reader, f *schema.Field) {
	switch fill, _ := r.Integer(defaultByte, 0, math.MaxUint8); {
	case fill == 0:
	case classic.TakesDefaultByte(f) && f.Default == nil:
		f.Fill = byte(fill)
	default:
		r.Ignore(defaultByte, defaultByte.Use())
	}
}

func checkNumber(f *schema.Field) error {
	if err := cmp.Or(checkBits(f), checkOversized(f)); err != nil {
		return err
	}
	switch {
	case f.Type2 != types.DataStructNone && (!f.Type.IsNumber() || !f.Type2.IsNumber()):
		return fmt.Errorf("Type2 needs two number types, not %v and %v", f.Type, f.Type2)
	case f.Default == nil:
		return nil
	case !f.Type.IsNumber():
		return fmt.Errorf("only a number has an initial value, not %v", f.Type)
	case f.Constant && (f.Size > 1 || f.Type2 != types.DataStructNone):
		return errors.New("a constant cannot have a Size or a Type2")
	}
	_, err := f.Format().Convert(*f.Default, number.Rounded)
	return err
}

// CheckSwitch says why a field cannot be switched to its Type2, if it cannot.
func CheckSwitch(f *schema.Field) error {
	switch {
	case f.Type2 == types.DataStructNone:
		return fmt.Errorf("%w: the field has no Type2", step.ErrType)
	case f.Type2.Width() > f.Type.Width():
		return fmt.Errorf("%w: its Type2 %v is wider than its Type %v", step.ErrType, f.Type2, f.Type)
	}
	return nil
}

// CheckWriteAs says why a field cannot be written as another type, if it cannot.
func CheckWriteAs(f *layout.Field, t types.DataType) error {
	switch {
	case !f.Type.IsNumber() || !t.IsNumber() || f.Def.Bits > 0 || f.Def.Codec != nil || f.Def.Lookahead != nil || len(f.Primary.Alternatives) > 0:
		return fmt.Errorf("%w: a field of type %v cannot be written as %v", step.ErrType, f.Type, t)
	case t.Width() > f.Type.Width():
		return fmt.Errorf("%w: %v is wider than the field's type, %v", step.ErrType, t, f.Type)
	}
	return nil
}

// Only returns the one value of a field that is a constant, or nil.
func Only(f *schema.Field) *step.Constant {
	if !f.Constant {
		return nil
	}
	want, _ := f.Format().Convert(*f.Default, number.Rounded) // Check has seen that it fits.
	return &step.Constant{Value: want, Refuse: func(got number.Value) error {
		return fmt.Errorf("%w: the field is always %v, not %v", buffer.ErrRange, want, got)
	}}
}

// numbers returns what the step of any number starts from.
func (s *Site) numbers() step.Numbers {
	n := step.Numbers{Value: s.Value, Wire: number.FormatOf(s.Type, s.Def.Order), Count: s.Def.Size, Only: s.Only, Keep: s.Keep}
	if s.Type == s.Def.Type && s.Def.Constant {
		n.Only = Only(s.Def)
	}
	return n
}

func lowerNumber(s *Site) step.Step {
	switch form, isOversized := s.Def.Oversized(s.Type); {
	case s.InString:
		return lowerText(&Site{Def: &schema.Field{Text: buffer.Text{Length: uint16(s.Def.Size)}}, Value: s.Value})
	case s.Def.Bits > 0:
		return lowerBits(s)
	case isOversized:
		return lowerOversized(s, form)
	case s.Def.Codec != nil:
		return lowerIntegerCodec(s)
	case s.Def.Lookahead != nil:
		return lowerMarker(s)
	}
	return Integer(buffer.Integer{Type: s.Type, Order: s.Def.Order}, s.numbers())
}

// IsPlainInteger reports whether a field is one integer of whole bytes that is always there,
// and whose type alone gives its bytes.
func IsPlainInteger(f *schema.Field) bool {
	return f.Type.IsInteger() && IsCertain(f) && f.Size == 1 && f.Bits == 0 && f.Threshold == 0 &&
		f.Type2 == types.DataStructNone && f.Codec == nil && f.Lookahead == nil && f.Announces == ""
}

// IsCertain reports whether nothing on an element itself can keep it off the wire.
func IsCertain(f *schema.Field) bool {
	return f.If == nil && f.Classic == nil && f.Presence == nil && !f.Tolerant
}

func describeNumber(f *schema.Field, d *details) {
	d.add(f.Bits > 0, "%d-bit", f.Bits)
	d.add(f.Bits > 0 && f.LowBitFirst, "low bit first")
	describePresence(f, d)
	if f.Enum != nil {
		d.add(true, "names from %s", f.Enum.Name)
	}
	d.add(f.Type2 != types.DataStructNone, "or %v", f.Type2)
	describeOversized(f, d)
	d.add(f.Fill != 0, "filled with 0x%02X", f.Fill)
	d.add(f.Constant, "always %v", f.Default)
	d.add(!f.Constant && f.Default != nil, "default %v", f.Default)
}
