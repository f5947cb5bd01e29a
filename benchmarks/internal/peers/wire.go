package peers

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
)

// This file holds the helpers that the straight-line codecs share. Every function is small enough to be inlined.

var (
	le = binary.LittleEndian
	be = binary.BigEndian

	errShort   = io.ErrUnexpectedEOF
	errTooLong = errors.New("too long for its field")
	errFrame   = errors.New("wrong opcode or length")
)

func appendOversized[T uint16 | int16](dst []byte, v T, threshold int, marker byte) []byte {
	if -threshold < int(v) && int(v) < threshold {
		return append(dst, byte(v))
	}
	return append(dst, marker, byte(v), byte(v>>8))
}

// oversized returns the number at the front of b and its size, which is 0 if b is too short.
func oversized[T uint16 | int16](b []byte, marker byte) (T, int) {
	switch {
	case len(b) > 0 && b[0] != marker:
		if ^T(0) < 0 {
			return T(int8(b[0])), 1
		}
		return T(b[0]), 1
	case len(b) > 2:
		return T(b[1]) | T(b[2])<<8, 3
	}
	return 0, 0
}

func putChars(field []byte, s string) (fits bool) {
	clear(field[copy(field, s):])
	return len(s) <= len(field)
}

func untilZero(s string) string {
	if end := strings.IndexByte(s, 0); end >= 0 {
		return s[:end]
	}
	return s
}

func resize[T any](rows []T, n int) []T {
	if n > cap(rows) {
		return make([]T, n)
	}
	return rows[:n]
}

func zero[T any](p *T) { *p = *new(T) }
