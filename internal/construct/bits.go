package construct

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds bit fields, and the align element that ends a run of them.

// Bits is the attribute that makes an integer a bit field.
var Bits = attr.NewOfData("Bits", "it needs an integer or a bool")

func readBits(r attr.Reader, f *schema.Field) {
	n, _ := r.Integer(Bits, 1, 64)
	f.Bits = uint8(n)
}

func checkBits(f *schema.Field) error {
	switch _, isOversized := f.Oversized(f.Type); {
	case f.Bits == 0:
	case !f.Type.IsInteger() && f.Type != types.DataStructBool || int(f.Bits) > 8*f.Type.Width():
		return fmt.Errorf("%v cannot be a field of %d Bits", f.Type, f.Bits)
	case isOversized || f.Type2 != types.DataStructNone:
		return errors.New("a field with Bits cannot be oversized or have a Type2")
	}
	return nil
}

func lowerBits(s *Site) step.Step {
	n := s.numbers()
	n.Wire = s.Def.Format()
	return &step.Bits{Numbers: n, Rule: highBitFirst(s.Def.Bits)}
}

// highBitFirst is the rule of a bit field of this width.
type highBitFirst int

func (width highBitFirst) Append(dst []byte, spare int, bits uint64) ([]byte, int) {
	return buffer.AppendBits(dst, spare, bits, int(width))
}

func (width highBitFirst) Consume(src []byte, skip int) (bits uint64, n, spare int, err error) {
	return buffer.ConsumeBits(src, skip, int(width))
}

func align() Construct {
	return Construct{read: readSize, lower: func(s *Site) step.Step { return &step.Bits{Numbers: step.Numbers{Value: s.Value}} }}
}
