package construct

import (
	"errors"
	"io"
	"math"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds the forms of text that are read more freely than they are written. Package
// lower handles the other elements that are Tolerant.

var tolerant = attr.NewOfData("Tolerant", "")

// beforeNUL returns encoded text up to its first NUL, if it has one.
func beforeNUL(encoded []byte, encoding buffer.Encoding) []byte {
	if n := min(len(encoded)/encoding.Unit(), math.MaxUint16); n > 0 {
		// Text of a fixed length ends at a NUL, and gives no error if it has none.
		form := buffer.Text{Length: uint16(n), Encoding: encoding}
		text, size, _ := form.Consume(encoded)
		if len(text) < size {
			return text
		}
		return encoded[:size+len(beforeNUL(encoded[size:], encoding))]
	}
	return encoded
}

// endsAtNUL is the rule of text that a NUL may end, though none is written.
type endsAtNUL struct{ textRule }

func (t endsAtNUL) Append(dst []byte, s string) ([]byte, error) {
	if strings.IndexByte(s, 0) >= 0 {
		return dst, buffer.Text{Terminated: true}.Check(s)
	}
	return t.textRule.Append(dst, s)
}

func (t endsAtNUL) Consume(src []byte) ([]byte, int, error) {
	value, n, err := t.textRule.Consume(src)
	return beforeNUL(value, t.Encoding), n, err
}

// cutText is the rule for reading text that the end of the input may cut short.
type cutText struct {
	step.SpanRule
	form      buffer.Text
	endsAtNUL bool
}

func (t cutText) Size() step.Size {
	return step.Exactly(t.form.Count().MinSize()).Then(step.AtLeast(0).OrEnd())
}

func (t cutText) Consume(src []byte) ([]byte, int, error) {
	value, n, err := t.SpanRule.Consume(src)
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		return value, n, err
	}
	value = src
	if t.form.Prefix > 0 {
		_, start, err := t.form.Count().Consume(src)
		if err != nil {
			return nil, 0, err
		}
		value = src[start:]
	}
	if t.endsAtNUL {
		value = beforeNUL(value, t.form.Encoding)
	}
	return value, len(src), nil
}
