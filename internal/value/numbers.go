package value

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file stores and fetches the values of an instance. A field is named by its
// layout, its row at each depth and its element; the caller has checked that there
// is a row for each depth and that the element is within the field.

func wrongType(f *layout.Field, what string) error {
	return fmt.Errorf("%w: the field is of type %v, not %s", step.ErrType, f.Type, what)
}

func (in *Instance) rule() number.Rule {
	if in.Mode() == Lenient {
		return number.Wrapped
	}
	return number.Setter
}

// SetNumber stores a number.
func (in *Instance) SetNumber(f *layout.Field, rows []int, element int, v number.Value) error {
	if !f.Type.IsNumber() {
		return wrongType(f, "a number")
	}
	r := in.existing(f.Body, rows)
	if r.rows == nil {
		var err error
		r, err = in.reach(f.Body, rows)
		if err != nil {
			return err
		}
	}
	switch {
	case f.Simple && f.Location.Range.Holds(v):
		f.Format.Store(r.elements(f)[element*int(f.Format.Width):], v)
		return nil
	case element == 0 && len(f.Counts) > 0:
		return in.setCount(r, f, rows, v, in.rule())
	}
	return setNumber(r.image(f.Body), f, element, v, in.rule())
}

// setNumber stores a number in the image of a row.
func setNumber(image []byte, f *layout.Field, element int, v number.Value, rule number.Rule) error {
	t := typeIn(image, f)
	format := f.FormatAs(t)
	v, err := format.Convert(v, rule)
	if err != nil {
		return err
	}
	if f.Def.Constant {
		if only := construct.Only(f.Def); number.Compare(v, only.Value) != 0 {
			return only.Refuse(v)
		}
	}
	format.Store(image[f.Offset+element*int(format.Width):], v)
	given(image, f, false)
	if f.MarkTested {
		marking := classic.MarkTest(t)
		given(image, f, marking.Holds(v))
	}
	return nil
}

// Number fetches a number.
func (in *Instance) Number(f *layout.Field, rows []int, element int) (number.Value, error) {
	r := in.existing(f.Body, rows)
	if r.rows != nil && f.Simple && f.Type.IsNumber() {
		return f.Format.Load(r.elements(f)[element*int(f.Format.Width):]), nil
	}
	if !f.Type.IsNumber() {
		return number.Value{}, wrongType(f, "a number")
	}
	if len(f.Counts) > 0 {
		if fault := in.Settle(); fault != nil {
			return number.Value{}, fmt.Errorf("%s: %w", fault.Field, fault.Err)
		}
	}
	r, err := in.readable(f.Body, rows)
	if err != nil {
		return number.Value{}, err
	}
	format := f.FormatAs(typeIn(r.image(f.Body), f))
	return format.Load(in.shown(r, f, rows)[element*int(format.Width):]), nil
}

// shown returns the elements that a getter sees. Until a field is given a value, those are
// the default of the alternative that is present.
func (in *Instance) shown(r row, f *layout.Field, rows []int) []byte {
	image := r.image(f.Body)
	for _, other := range f.Alternatives {
		if other.HasOwnDefault() && state(image, f)&layout.Given == 0 && in.Present(other, rows) {
			return image[other.DefaultOffset:][:f.Bytes()]
		}
	}
	return r.elements(f)
}

// TypeOf returns the type that a field has now.
func (in *Instance) TypeOf(f *layout.Field, rows []int) types.DataType {
	if r := in.existing(f.Body, rows); r.rows != nil {
		return typeIn(r.image(f.Body), f)
	}
	return f.Type
}

// Switch changes a field to its Type2, and cancels any other type to write it as.
func (in *Instance) Switch(f *layout.Field, rows []int) error {
	if err := construct.CheckSwitch(f.Def); err != nil {
		return err
	}
	r, err := in.reach(f.Body, rows)
	if err != nil {
		return err
	}
	turn(r.image(f.Body), f, layout.Switched, true)
	if in.Peek().edits > lower.Excluded {
		in.extras.edit(f, rows, lower.Excluded, 0)
	}
	return nil
}

// WriteAs makes a number write as another type, from the front of its bytes.
func (in *Instance) WriteAs(f *layout.Field, rows []int, t types.DataType) error {
	err := construct.CheckWriteAs(f, t)
	if err == nil {
		_, err = in.reach(f.Body, rows)
	}
	if err == nil {
		in.Extras().edit(f, rows, lower.Excluded, lower.WriteAs(t))
	}
	return err
}

// Exclude leaves a field out of one row, or brings it back.
func (in *Instance) Exclude(f *layout.Field, rows []int, excluded bool) error {
	_, err := in.reach(f.Body, rows)
	if err == nil {
		in.Extras().Exclude(f, rows, excluded)
	}
	return err
}

// WouldMark reports whether storing a field's own value again would turn on a mark
// that a condition tests. A default does not count as stored.
func (in *Instance) WouldMark(f *layout.Field, rows []int) bool {
	if !f.MarkTested || f.Storage != layout.InImage {
		return false
	}
	r, err := in.readable(f.Body, rows)
	if err != nil || state(r.image(f.Body), f)&layout.Marked != 0 {
		return false
	}
	t := typeIn(r.image(f.Body), f)
	format := f.FormatAs(t)
	return classic.Marks(t, in.shown(r, f, rows)[:f.Elements*int(format.Width)], format)
}

// IsInitial reports whether a field has the value and the mark, or an array the rows, of a fresh one.
func (in *Instance) IsInitial(f *layout.Field, rows []int) bool {
	switch r := in.existing(f.Body, rows); {
	case r.rows == nil || f.Storage == layout.Nowhere:
		return true
	case f.Storage == layout.InImage:
		return slices.Equal(r.elements(f), f.Initial()) && state(r.image(f.Body), f)&layout.Marked == 0
	case f.Storage == layout.InTexts:
		return *r.text(f) == ""
	default:
		return r.slot(f).N == 0 && len(r.slot(f).Data) == 0
	}
}
