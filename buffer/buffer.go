// Package buffer holds the byte rules of every protocol: byte order, bit fields,
// varints, oversized integers, text and zlib blocks.
//
// Each rule has an Append function that writes and a Consume function that reads.
// Consume takes its value from the front of a slice and says how many bytes it used.
// Most programs want package packet, which applies these rules from a definition.
package buffer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// The kinds of fault. Input that ends early matches [io.ErrUnexpectedEOF].
var (
	// ErrRange means that a value does not fit where it must go, or that a setting, such as
	// a width or an encoding, is none of those that exist.
	ErrRange = errors.New("out of range")
	// ErrMalformed means that bytes or text break the rules of their format.
	ErrMalformed = errors.New("malformed")
	// ErrLimit means that a size is above a configured limit.
	ErrLimit = errors.New("over the limit")
)

// ShortError reports input that ends early. It matches [io.ErrUnexpectedEOF].
type ShortError struct {
	Need uint64 // how many bytes are needed, at least
	Have int    // how many there are
}

func (e *ShortError) Error() string {
	if e.Need == 1 {
		return fmt.Sprintf("truncated: need 1 byte, have %d", e.Have)
	}
	return fmt.Sprintf("truncated: need %d bytes, have %d", e.Need, e.Have)
}

// Unwrap returns [io.ErrUnexpectedEOF].
func (e *ShortError) Unwrap() error { return io.ErrUnexpectedEOF }

func short(need int, src []byte) error { return &ShortError{Need: uint64(need), Have: len(src)} }

// ByteOrder is the order of an integer's bytes. Any value but [BigEndian] is little-endian.
//
// Its methods take widths of 1, 2, 4 and 8. Those that return an error refuse any other
// width with [ErrRange], and the rest say what they do with one.
type ByteOrder uint8

// The byte orders.
const (
	LittleEndian ByteOrder = iota
	BigEndian
)

// isWidth reports whether an integer can have this many bytes.
func isWidth(width int) bool { return uint(width-1) < 8 && width&(width-1) == 0 }

func badWidth(width int) error {
	return fmt.Errorf("%w: a width of %d bytes is not 1, 2, 4 or 8", ErrRange, width)
}

// Uint returns the unsigned integer that fills b. Of a longer slice it reads the first
// eight bytes. For a length of 0, 3, 5, 6 or 7 it returns 0.
func (o ByteOrder) Uint(b []byte) uint64 {
	switch len(b) {
	case 1:
		return uint64(b[0])
	case 2:
		if o == BigEndian {
			return uint64(binary.BigEndian.Uint16(b))
		}
		return uint64(binary.LittleEndian.Uint16(b))
	case 4:
		if o == BigEndian {
			return uint64(binary.BigEndian.Uint32(b))
		}
		return uint64(binary.LittleEndian.Uint32(b))
	}
	if len(b) < 8 {
		return 0
	}
	if o == BigEndian {
		return binary.BigEndian.Uint64(b)
	}
	return binary.LittleEndian.Uint64(b)
}

// PutUint fills b with the low bytes of v. Of a longer slice it fills the first eight
// bytes. It leaves a slice of length 0, 3, 5, 6 or 7 unchanged.
func (o ByteOrder) PutUint(b []byte, v uint64) {
	switch {
	case len(b) == 1:
		b[0] = byte(v)
	case o == BigEndian && len(b) == 2:
		binary.BigEndian.PutUint16(b, uint16(v))
	case o == BigEndian && len(b) == 4:
		binary.BigEndian.PutUint32(b, uint32(v))
	case len(b) == 2:
		binary.LittleEndian.PutUint16(b, uint16(v))
	case len(b) == 4:
		binary.LittleEndian.PutUint32(b, uint32(v))
	case len(b) < 8:
	case o == BigEndian:
		binary.BigEndian.PutUint64(b, v)
	default:
		binary.LittleEndian.PutUint64(b, v)
	}
}

// AppendUint appends the low width bytes of v. It appends nothing if the width is not 1, 2, 4 or 8.
func (o ByteOrder) AppendUint(dst []byte, v uint64, width int) []byte {
	if !isWidth(width) {
		return dst
	}
	var b [8]byte
	o.PutUint(b[:width], v)
	return append(dst, b[:width]...)
}

// ConsumeUint reads an unsigned integer of width bytes.
func (o ByteOrder) ConsumeUint(src []byte, width int) (uint64, error) {
	if !isWidth(width) {
		return 0, badWidth(width)
	}
	if len(src) < width {
		return 0, short(width, src)
	}
	return o.Uint(src[:width]), nil
}

// PutLength fills the length prefix b with n, which must fit.
func (o ByteOrder) PutLength(b []byte, n int) error {
	if !isWidth(len(b)) {
		return badWidth(len(b))
	}
	_, err := Integer{unsigned(len(b)), o}.PutLength(b, 0, n)
	return err
}
