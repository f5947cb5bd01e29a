// Package buffer holds the byte rules of every protocol: byte order, bit fields,
// oversized integers, text and zlib blocks.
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
	// ErrRange means that a value does not fit where it must go.
	ErrRange = errors.New("out of range")
	// ErrMalformed means that bytes or text break the rules of their format.
	ErrMalformed = errors.New("malformed")
	// ErrLimit means that a size is above a configured limit.
	ErrLimit = errors.New("over the limit")
)

// ShortError reports input that ends early. It matches [io.ErrUnexpectedEOF].
type ShortError struct {
	Need uint64 // the least number of bytes that would do
	Have int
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

// ByteOrder is the order of an integer's bytes. Its methods take widths of 1, 2, 4 and 8.
type ByteOrder uint8

// The byte orders.
const (
	LittleEndian ByteOrder = iota
	BigEndian
)

// Uint returns the unsigned integer that fills b.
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
	if o == BigEndian {
		return binary.BigEndian.Uint64(b)
	}
	return binary.LittleEndian.Uint64(b)
}

// PutUint fills b with the low bytes of v.
func (o ByteOrder) PutUint(b []byte, v uint64) {
	switch {
	case len(b) == 1:
		b[0] = byte(v)
	case o == BigEndian && len(b) == 2:
		binary.BigEndian.PutUint16(b, uint16(v))
	case o == BigEndian && len(b) == 4:
		binary.BigEndian.PutUint32(b, uint32(v))
	case o == BigEndian:
		binary.BigEndian.PutUint64(b, v)
	case len(b) == 2:
		binary.LittleEndian.PutUint16(b, uint16(v))
	case len(b) == 4:
		binary.LittleEndian.PutUint32(b, uint32(v))
	default:
		binary.LittleEndian.PutUint64(b, v)
	}
}

// AppendUint appends the low width bytes of v.
func (o ByteOrder) AppendUint(dst []byte, v uint64, width int) []byte {
	var b [8]byte
	o.PutUint(b[:width], v)
	return append(dst, b[:width]...)
}

// ConsumeUint reads an unsigned integer of width bytes.
func (o ByteOrder) ConsumeUint(src []byte, width int) (uint64, error) {
	if len(src) < width {
		return 0, short(width, src)
	}
	return o.Uint(src[:width]), nil
}

// PutLength fills the length prefix b with n, which must fit.
func (o ByteOrder) PutLength(b []byte, n int) error {
	if most := maxUint(len(b)); uint64(n) > most {
		return fmt.Errorf("%w: a length of %d is above the limit of %d that its prefix can count", ErrRange, n, most)
	}
	o.PutUint(b, uint64(n))
	return nil
}

func maxUint(width int) uint64 { return ^uint64(0) >> (64 - 8*width) }
