package construct

import (
	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds the integers that are no word of the machine: varints, and those of 24 bits.

// isWord reports whether a number of type t is on the wire as it is in an instance.
func isWord(t types.DataType) bool { return !t.IsVarint() && t.Bits() == 8*t.Width() }

// Integer returns the step of integers of a type, which need not belong to a field.
func Integer(form buffer.Integer, n step.Numbers) step.Step {
	n.Wire = number.FormatOf(form.Type, form.Order)
	if isWord(form.Type) {
		return &step.Move{Numbers: n}
	}
	return &step.Integer{Numbers: n, Rule: integerRule{form}}
}

type integerRule struct{ form buffer.Integer }

// SizeOf returns the size of one integer.
func SizeOf(form buffer.Integer) step.Size {
	if form.Type.IsVarint() {
		return step.AtLeast(1)
	}
	return step.Exactly(form.MinSize())
}

func (r integerRule) Size() step.Size { return SizeOf(r.form) }

func (r integerRule) Append(dst []byte, v number.Value) ([]byte, error) {
	return r.form.Append(dst, v.Bits), nil
}

func (r integerRule) Consume(src []byte) (number.Value, int, error) {
	bits, n, err := r.form.Consume(src)
	return valueOf(bits, r.form.Type), n, err
}

// valueOf returns the integer that 64 bits stand for in a type.
func valueOf(bits uint64, t types.DataType) number.Value {
	if t.IsSigned() {
		return number.Int(int64(bits))
	}
	return number.Uint(bits)
}
