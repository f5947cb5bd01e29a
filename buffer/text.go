package buffer

import (
	"bytes"
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// Text is the wire form of a string. Its end is given by Length, else by Prefix,
// else by a terminator, else by the end of the input.
//
// Writing and reading fail with [ErrRange] if the Prefix or the Encoding is none that exists.
type Text struct {
	// Length is a fixed number of code units. The value ends at the first NUL, and
	// is written zero-filled.
	Length uint16
	// Prefix is the width in bytes of a count in front of the text: 1, 2, 4 or 8, or 0
	// for no count. [PrefixOf] gives the value for a count of any other integer type. With
	// a Length no count is written or read.
	Prefix uint8
	// Order is the byte order of the prefix.
	Order    ByteOrder
	Encoding Encoding
	// CountsUnits makes the prefix count code units, not bytes.
	CountsUnits bool
	// Terminated writes a NUL after the text, within any Length and counted by any
	// Prefix. With either of those, reading accepts text that lacks the NUL, as long as
	// there would be room to write it. Otherwise reading fails with [ErrMalformed].
	Terminated bool
}

// typedPrefix marks a Prefix that holds a type in place of a width.
const typedPrefix = 0x80

// PrefixOf returns the [Text.Prefix] for a count of an integer type, and 0 for DataStructNone.
// For any other type, it returns a value that writing and reading refuse.
func PrefixOf(t types.DataType) uint8 {
	switch {
	case t == unsigned(t.Width()):
		return uint8(t.Width())
	case t.IsInteger():
		return typedPrefix | uint8(t)
	}
	return typedPrefix
}

// Count returns the form of the count that Prefix stands for. Without a count, its Type is DataStructNone.
func (t Text) Count() Integer { return t.counter() }

// counter is Count. The small helpers of Text and Oversized take a pointer, because copying
// the struct doubles the time of their callers.
func (t *Text) counter() Integer {
	if t.Prefix >= typedPrefix {
		return Integer{types.DataType(t.Prefix - typedPrefix), t.Order}
	}
	return Integer{unsigned(int(t.Prefix)), t.Order}
}

// isPossible reports whether the settings describe a wire form.
func (t *Text) isPossible() bool {
	return t.Encoding.isKnown() && (t.Prefix == 0 || t.counter().Type.IsInteger())
}

// impossible returns the error for settings that describe no wire form.
func (t *Text) impossible() error {
	if !t.Encoding.isKnown() {
		return unknownEncoding(t.Encoding)
	}
	return badWidth(int(t.Prefix))
}

// MinSize returns the fewest bytes that the text can take.
func (t Text) MinSize() int {
	switch {
	case t.Length > 0:
		return int(t.Length) * t.Encoding.Unit()
	case t.Prefix == 0 && t.Terminated:
		return t.Encoding.Unit()
	}
	return t.counter().MinSize()
}

// Append appends s. Text that does not fit, or would not read back, is an error.
func (t Text) Append(dst []byte, s string) ([]byte, error) {
	if !t.isPossible() {
		return dst, t.impossible()
	}
	if t.Length > 0 {
		t.Prefix = 0
	}
	var zeros [8]byte
	start := len(dst) + t.counter().MinSize()
	out, err := t.Encoding.AppendEncoded(append(dst, zeros[:start-len(dst)]...), s)
	if err != nil {
		return dst, err
	}
	fill, err := t.fill(s, len(out)-start)
	out = AppendZeros(out, fill)
	if err == nil && t.Prefix > 0 {
		out, err = t.counter().PutLength(out, len(dst), t.count(len(out)-start))
	}
	if err != nil {
		return dst, err
	}
	return out, nil
}

// Check returns the error that [Text.Append] would give for s.
func (t Text) Check(s string) error {
	if !t.isPossible() {
		return t.impossible()
	}
	size, err := t.Encoding.size(s)
	if err != nil {
		return err
	}
	fill, err := t.fill(s, size)
	if err == nil && t.Prefix > 0 && t.Length == 0 {
		err = t.counter().checkLength(t.count(size + fill))
	}
	return err
}

// fill returns how many zero bytes must follow s, which takes size bytes once encoded.
func (t *Text) fill(s string, size int) (fill int, err error) {
	if (t.Terminated || t.Length > 0) && strings.IndexByte(s, 0) >= 0 {
		return 0, fmt.Errorf("%w: the text holds a NUL, which would end it early", ErrRange)
	}
	unit := t.Encoding.Unit()
	if t.Terminated {
		fill = unit
	}
	switch room := int(t.Length) * unit; {
	case room > 0 && size+fill > room:
		return 0, fmt.Errorf("%w: the text takes %d bytes, and the field has %d", ErrRange, size+fill, room)
	case room > 0:
		return room - size, nil
	}
	return fill, nil
}

// Consume finds the text at the front of src. It returns the value's bytes, still
// encoded and without any count or NUL, and the size of the whole field.
func (t Text) Consume(src []byte) (encoded []byte, n int, err error) {
	switch {
	case !t.isPossible():
		return nil, 0, t.impossible()
	case t.Length > 0:
		n = t.MinSize()
		if n > len(src) {
			return nil, 0, short(n, src)
		}
		encoded = t.beforeNUL(src[:n])
		if t.Terminated && len(encoded) == n {
			return nil, 0, noRoomForNUL(n)
		}
		return encoded, n, nil
	case t.Prefix > 0:
		return t.consumeCounted(src)
	case t.Terminated:
		encoded = t.beforeNUL(src)
		n = len(encoded) + t.Encoding.Unit()
		if n > len(src) {
			return nil, 0, fmt.Errorf("no NUL ends the text: %w", short(n, src))
		}
		return encoded, n, nil
	}
	return src, len(src), nil
}

func (t Text) consumeCounted(src []byte) (encoded []byte, n int, err error) {
	size, start, err := t.counter().ConsumeLength(src)
	if err != nil {
		return nil, 0, err
	}
	if t.CountsUnits {
		size = min(size, 1<<62) * uint64(t.Encoding.Unit())
	}
	rest := src[start:]
	if size > uint64(len(rest)) {
		return nil, 0, &ShortError{Need: size, Have: len(rest)}
	}
	encoded = rest[:size]
	if t.Terminated {
		encoded = t.beforeNUL(encoded)
		if uint64(t.count(len(encoded)+t.Encoding.Unit())) > t.counter().max() {
			return nil, 0, noRoomForNUL(len(encoded))
		}
	}
	return encoded, start + int(size), nil
}

// count returns what the prefix holds for text of size bytes.
func (t *Text) count(size int) int {
	if t.CountsUnits {
		return size / t.Encoding.Unit()
	}
	return size
}

// noRoomForNUL is the error for text that [Text.Append] could not write again.
func noRoomForNUL(size int) error {
	return fmt.Errorf("%w: no NUL ends the text, and its %d bytes leave no room for one", ErrMalformed, size)
}

func (t Text) beforeNUL(b []byte) []byte {
	if t.Encoding.Unit() == 1 {
		if i := bytes.IndexByte(b, 0); i >= 0 {
			return b[:i]
		}
		return b
	}
	for i := 0; i < len(b)-1; i += 2 {
		if b[i]|b[i+1] == 0 {
			return b[:i]
		}
	}
	return b
}

// AppendZeros appends n zero bytes, or none if n is negative. It allocates only if dst lacks the room.
func AppendZeros(dst []byte, n int) []byte {
	if n <= 0 {
		return dst
	}
	if n > cap(dst)-len(dst) {
		return append(dst, make([]byte, n)...)
	}
	dst = dst[:len(dst)+n]
	clear(dst[len(dst)-n:])
	return dst
}
