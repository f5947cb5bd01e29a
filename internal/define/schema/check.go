package schema

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Check says why the field's layout cannot be known, if it cannot. It does not
// check the fields inside f.
func (f *Field) Check() error {
	unnamed := f.IsTransparent() || f.Type == types.DataStructPad || f.Type == types.DataStructAlign
	switch {
	case f.Type == types.DataStructNone || f.Type > types.DataStructZlib:
		return errors.New("it has no type")
	case f.Name == "" && !unnamed:
		return errors.New("it has no name")
	case f.Size < 1:
		return fmt.Errorf("its Size is %d, and must be at least 1", f.Size)
	case f.Size > MaxSize:
		return fmt.Errorf("its Size is %d, %w of %d", f.Size, buffer.ErrLimit, MaxSize)
	case f.Size > 1 && (unnamed || f.Type == types.DataStructBytes):
		return fmt.Errorf("%v takes no Size; a number of bytes is a Length", f.Type)
	case f.Type == types.DataStructPad && f.Text.Length == 0:
		return errors.New("padding needs a Length")
	case f.Text.Length > 0 && f.Text.Prefix > 0:
		return errors.New("it has both a Length and a Prefix")
	case f.Type == types.DataStructArray:
		return f.checkArray()
	}
	return f.checkNumber()
}

func (f *Field) checkNumber() error {
	_, oversized := f.Oversized(f.Type)
	switch {
	case f.Bits > 0 && (!f.Type.IsInteger() && f.Type != types.DataStructBool || int(f.Bits) > 8*f.Type.Width()):
		return fmt.Errorf("%v cannot be a field of %d Bits", f.Type, f.Bits)
	case f.Bits > 0 && (oversized || f.Type2 != types.DataStructNone):
		return errors.New("a field with Bits cannot be oversized or have a Type2")
	case f.Type2 != types.DataStructNone && (!f.Type.IsNumber() || !f.Type2.IsNumber()):
		return fmt.Errorf("Type2 needs two number types, not %v and %v", f.Type, f.Type2)
	case f.Type2.Width() > f.Type.Width():
		return fmt.Errorf("its Type2 %v is wider than its Type %v", f.Type2, f.Type)
	case oversized && f.Unambiguous && f.Threshold > 1<<(4*f.Type.Width()):
		return fmt.Errorf("the oversized threshold %d is out of range: the short form of %v ends at %d", f.Threshold, f.Type, 1<<(4*f.Type.Width())-1)
	case f.Default == nil:
		return nil
	case !f.Type.IsNumber():
		return fmt.Errorf("only a number has an initial value, not %v", f.Type)
	case f.Constant && (f.Size > 1 || f.Type2 != types.DataStructNone):
		return errors.New("a constant cannot have a Size or a Type2")
	}
	if _, ok := f.Format().Fit(*f.Default, number.Rounded); !ok {
		return f.Format().RangeError(*f.Default)
	}
	return nil
}

func (f *Field) checkArray() error {
	if f.Rows.Kind != UntilValue {
		return nil
	}
	if len(f.Fields) == 0 || !f.Fields[0].IsPlainInteger() {
		return errors.New("an array that ends at a value must start its row with one unconditional integer of whole bytes")
	}
	format := f.Fields[0].Format()
	if _, ok := format.Fit(f.Rows.Sentinel, number.Exact); !ok {
		return format.RangeError(f.Rows.Sentinel)
	}
	return nil
}

// IsPlainInteger reports whether f is one integer that is always there, at its full width.
func (f *Field) IsPlainInteger() bool {
	return f.Type.IsInteger() && f.Size == 1 && f.If == nil && f.Classic == nil &&
		f.Bits == 0 && f.Threshold == 0 && f.Type2 == types.DataStructNone
}
