package construct

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds the wire forms that users write in Go. Their code is not trusted: it sees
// only its own bytes, and all that it returns is checked.

var codec = attr.NewOfData("Codec", "it needs an integer, text, bytes or a group")

func checkCodec(f *schema.Field) error {
	switch c := f.Codec; {
	case c == nil:
	case f.Type.IsInteger() && c.Bytes != nil:
		return fmt.Errorf("the codec %q is for text, bytes and groups, not for an integer", c.Name)
	case f.Type.IsInteger() && (f.Bits > 0 || f.Threshold > 0 || f.Type2 != types.DataStructNone):
		return errors.New("an integer with a Codec cannot have Bits or a Type2, or be oversized")
	case f.Type.IsInteger():
	case f.Type != types.DataStructText && f.Type != types.DataStructBytes && f.Type != types.DataStructGroup:
		return fmt.Errorf("%v cannot have a Codec", f.Type)
	case c.Integer != nil:
		return fmt.Errorf("the codec %q is for integers, not for %v", c.Name, f.Type)
	case f.Text.Prefix > 0 || f.Text.Length > 0 || f.LengthFrom != "":
		return errors.New("a Codec finds its own end; give the Length or Prefix to a group around it")
	}
	return nil
}

func lowerIntegerCodec(s *Site) step.Step {
	return &step.Integer{Numbers: s.numbers(), Rule: integerCodec{codecRule{s.Def.Codec}, s.Type}, Foreign: true}
}

// codecRule is what the two kinds of codec have in common.
type codecRule struct{ *schema.Codec }

// call runs a user's code, if that is registered.
func (c codecRule) call(code func() error) (err error) {
	if c.Bytes == nil && c.Integer == nil {
		return fmt.Errorf("%w %q", step.ErrNoCodec, c.Name)
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the codec %q panicked: %v", c.Name, fault)
		}
	}()
	return code()
}

// write appends what a user's code appends to an empty slice.
func (c codecRule) write(dst []byte, code func(room []byte) ([]byte, error)) ([]byte, error) {
	var wire []byte
	err := c.call(func() (err error) {
		wire, err = code(dst[len(dst):])
		return err
	})
	if err == nil && len(wire) == 0 {
		err = fmt.Errorf("the codec %q wrote no bytes", c.Name)
	}
	return append(dst, wire...), err
}

// read returns how many bytes of src a user's code has used.
func (c codecRule) read(src []byte, code func(src []byte) (int, error)) (n int, err error) {
	err = c.call(func() (err error) {
		n, err = code(slices.Clip(src))
		return err
	})
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) && !errors.As(err, new(*buffer.ShortError)):
		return 0, fmt.Errorf("%w: %w", err, &buffer.ShortError{Need: uint64(len(src) + 1), Have: len(src)})
	case err != nil:
		return 0, err
	case n < 1 || n > len(src):
		return 0, fmt.Errorf("the codec %q claims to have read %d of %d bytes", c.Name, n, len(src))
	}
	return n, nil
}

type integerCodec struct {
	codecRule
	of types.DataType
}

func (integerCodec) Size() step.Size { return step.AtLeast(1) }

func (c integerCodec) Append(dst []byte, v number.Value) ([]byte, error) {
	return c.write(dst, func(room []byte) ([]byte, error) { return c.Integer.Append(room, v.Bits) })
}

func (c integerCodec) Consume(src []byte) (number.Value, int, error) {
	var bits uint64
	n, err := c.read(src, func(src []byte) (n int, err error) {
		bits, n, err = c.Integer.Consume(src)
		return n, err
	})
	if err != nil {
		return number.Value{}, 0, err
	}
	v, err := number.FormatOf(c.of, 0).Convert(valueOf(bits, c.of), number.Exact)
	return v, n, err
}

type bytesCodec struct{ codecRule }

func (bytesCodec) Size(step.Size) step.Size { return step.AtLeast(1) }

func (bytesCodec) Reserve() int { return 0 }

func (c bytesCodec) Seal(dst []byte, at int) ([]byte, error) {
	out, err := c.write(dst, func(room []byte) ([]byte, error) { return c.Bytes.Append(room, slices.Clip(dst[at:])) })
	return append(out[:at], out[len(dst):]...), err
}

func (c bytesCodec) Open(src []byte, limit int) (step.Opened, error) {
	var content []byte
	n, err := c.read(src, func(src []byte) (n int, err error) {
		content, n, err = c.Bytes.Consume(src, limit)
		return n, err
	})
	opened := step.Opened{Size: n, Stated: uint64(len(content))}
	switch start := n - len(content); {
	case err != nil:
		return step.Opened{}, err
	case len(content) == 0 || start >= 0 && &content[0] == &src[start]:
		opened.Content = src[start:n]
	case len(content) > limit:
		return step.Opened{}, fmt.Errorf("the %d bytes that the codec %q made are %w of %d", len(content), c.Name, buffer.ErrLimit, limit)
	default:
		opened.Content, opened.Made = slices.Clone(content), true // It may lie in the input, which can change.
	}
	return opened, nil
}
