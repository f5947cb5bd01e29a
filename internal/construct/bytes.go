package construct

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds raw bytes, the emulator's items, and padding.

func rawBytes() Construct {
	read := func(r attr.Reader, f *schema.Field) {
		readSize(r, f)
		readExtent(r, f)
	}
	return Construct{Storage: layout.InSlots, Named: true, read: read, checkSpan: checkBytes, lower: lowerBytes, describe: describeExtent}
}

func checkBytes(f *schema.Field, b string) error {
	if f.Text.Length > 0 {
		return fixedBytes(f.Text.Length).Check(b)
	}
	return f.Text.Check(b)
}

func lowerBytes(s *Site) step.Step {
	if length := s.Def.Text.Length; length > 0 {
		return &step.Span{Value: s.Value, Rule: fixedBytes(length)}
	}
	return s.wrap(&step.Span{Value: s.Value, Rule: textRule{s.Def.Text}})
}

// fixedBytes is the rule of this many bytes. Unlike in text, a zero among them is data.
type fixedBytes int

func (n fixedBytes) Size() step.Size { return step.Exactly(int(n)) }

func (n fixedBytes) Check(b string) error {
	if len(b) > int(n) {
		return fmt.Errorf("%w: %d bytes, and the field has %d", buffer.ErrRange, len(b), n)
	}
	return nil
}

func (n fixedBytes) Append(dst []byte, b string) ([]byte, error) {
	if err := n.Check(b); err != nil {
		return dst, err
	}
	return buffer.AppendZeros(append(dst, b...), int(n)-len(b)), nil
}

func (n fixedBytes) Consume(src []byte) ([]byte, int, error) {
	if len(src) < int(n) {
		return nil, 0, &buffer.ShortError{Need: uint64(n), Have: len(src)}
	}
	return src[:n], int(n), nil
}

func item() Construct {
	return Construct{
		Spellings: []string{"EQ2_Item"}, Storage: layout.InSlots, Named: true,
		read:      func(r attr.Reader, _ *schema.Field) { IgnoreSize(r) },
		checkSpan: func(_ *schema.Field, b string) error { return itemRule{}.Check(b) },
		lower:     func(s *Site) step.Step { return &step.Span{Value: s.Value, Rule: itemRule{}} },
	}
}

type itemRule struct{}

func (itemRule) Size() step.Size { return step.AtLeast(0) }

func (itemRule) Check(b string) error {
	if len(b) > classic.MaxItemBytes {
		return fmt.Errorf("%w: an item of %d bytes is above the limit of %d", buffer.ErrRange, len(b), classic.MaxItemBytes)
	}
	return nil
}

func (r itemRule) Append(dst []byte, b string) ([]byte, error) { return append(dst, b...), r.Check(b) }

func (itemRule) Consume([]byte) ([]byte, int, error) {
	return nil, 0, fmt.Errorf("an item %w, because its length is not on the wire; exclude the field", step.ErrUnreadable)
}

func pad() Construct {
	return Construct{
		read: func(r attr.Reader, f *schema.Field) {
			readSize(r, f)
			readLength(r, f)
		},
		check: func(f *schema.Field) error {
			if f.LengthFrom != "" {
				return errors.New(`padding needs a number as its Length; Type="bytes" takes one from a field`)
			}
			if f.Text.Length == 0 {
				return errors.New("padding needs a Length")
			}
			return checkNumber(f)
		},
		lower: func(s *Site) step.Step {
			return &step.Move{Numbers: step.Numbers{Value: s.Value, Wire: number.UintOf(1, 0), Count: int(s.Def.Text.Length)}}
		},
		describe: describeExtent,
	}
}
