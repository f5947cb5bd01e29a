package engine

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// convert copies elements from one format to another.
func convert(dst []byte, to number.Format, src []byte, from number.Format, rule number.Rule) error {
	for ; len(src) > 0; dst, src = dst[to.Width:], src[from.Width:] {
		v := from.Load(src)
		bits, ok := to.Fit(v, rule)
		if !ok {
			return to.RangeError(v)
		}
		to.Store(dst, bits)
	}
	return nil
}

// copyComposite copies colours or equipment, turning each model around if the two
// sides differ in byte order.
func (o *op) copyComposite(dst, src []byte) {
	copy(dst, src)
	if o.field.Type == types.DataStructEquipment && o.cell.format.Order != o.wire.Order {
		for ; len(dst) > 0; dst = dst[o.wire.Width:] {
			dst[0], dst[1] = dst[1], dst[0]
		}
	}
}

// checkConstant refuses a value other than the field's constant.
func (o *op) checkConstant(v number.Value) error {
	format := o.field.Def.Format()
	bits, _ := format.Fit(*o.field.Def.Default, number.Rounded)
	return checkConstant(format.Value(bits), v)
}

func checkConstant(want, got number.Value) error {
	if number.Compare(want, got) != 0 {
		return fmt.Errorf("%w: the field is always %v, not %v", buffer.ErrRange, want, got)
	}
	return nil
}
