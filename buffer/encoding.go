package buffer

import (
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Encoding says how the characters of a Go string are written as bytes. With a value that
// is none of the constants, encoding and decoding fail with [ErrRange].
type Encoding uint8

// The encodings. No byte is lost in reading any of them: the five bytes that
// Windows-1252 leaves out are the control characters of the same number, and a lone
// UTF-16 surrogate is kept as the three bytes that UTF-8 would give it.
const (
	Raw Encoding = iota // the string's bytes, unchecked
	ASCII
	Latin1
	Windows1252
	UTF8
	UTF16BE
	UTF16LE
)

var encodingNames = [...]string{"raw", "ascii", "latin1", "windows-1252", "utf-8", "utf-16be", "utf-16le"}

// String returns the encoding's name as the XML spells it.
func (e Encoding) String() string {
	if e.isKnown() {
		return encodingNames[e]
	}
	return fmt.Sprintf("Encoding(%d)", uint8(e))
}

func (e Encoding) isKnown() bool { return int(e) < len(encodingNames) }

func unknownEncoding(e Encoding) error { return fmt.Errorf("%w: %v is no encoding", ErrRange, e) }

// Unit returns the size of a code unit in bytes.
func (e Encoding) Unit() int {
	if e == UTF16BE || e == UTF16LE {
		return 2
	}
	return 1
}

// Verbatim reports whether decoding src would give the same bytes, so that it can be skipped.
func (e Encoding) Verbatim(src []byte) bool {
	switch e {
	case Raw:
		return true
	case UTF8:
		return utf8.Valid(src)
	case UTF16BE, UTF16LE:
		return len(src) == 0
	default:
		return e.isKnown() && isASCII(src)
	}
}

func isASCII[T string | []byte](s T) bool {
	var seen byte
	for i := range len(s) {
		seen |= s[i]
	}
	return seen < utf8.RuneSelf
}

// AppendEncoded appends s in this encoding.
func (e Encoding) AppendEncoded(dst []byte, s string) ([]byte, error) {
	if !e.isKnown() {
		return dst, unknownEncoding(e)
	}
	if e == Raw || e == UTF8 && utf8.ValidString(s) || e.Unit() == 1 && isASCII(s) {
		return append(dst, s...), nil
	}
	for i := 0; i < len(s); {
		r, n := rune(s[i]), 1
		if r >= utf8.RuneSelf {
			r, n = e.decodeRune(s[i:])
			if n == 0 {
				return dst, fmt.Errorf("%w: the byte 0x%02X in the text is not UTF-8", ErrMalformed, s[i])
			}
		}
		var ok bool
		dst, ok = e.appendRune(dst, r)
		if !ok {
			return dst, fmt.Errorf("%w: %q cannot be written in %s", ErrRange, r, e)
		}
		i += n
	}
	return dst, nil
}

// size returns how many bytes s takes in this encoding. It encodes piece by piece,
// so that it needs no allocation.
func (e Encoding) size(s string) (int, error) {
	if e == Raw || isASCII(s) {
		return len(s) * e.Unit(), nil
	}
	const piece = 64
	var room [2 * piece]byte
	size := 0
	for s != "" {
		n := min(len(s), piece)
		for n < len(s) && n > piece-utf8.UTFMax && !utf8.RuneStart(s[n]) {
			n--
		}
		encoded, err := e.AppendEncoded(room[:0], s[:n])
		if err != nil {
			return 0, err
		}
		size, s = size+len(encoded), s[n:]
	}
	return size, nil
}

// decodeRune reads the character at the start of s, which is not ASCII. For UTF-16 that may be
// a lone surrogate. The size is 0 if the bytes are no character.
func (e Encoding) decodeRune(s string) (r rune, size int) {
	r, size = utf8.DecodeRuneInString(s)
	if size > 1 {
		return r, size
	}
	if e.Unit() == 2 && len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80 {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return 0, 0
}

func (e Encoding) appendRune(dst []byte, r rune) ([]byte, bool) {
	switch e {
	case UTF8:
		return utf8.AppendRune(dst, r), true
	case UTF16BE, UTF16LE:
		if r > 0xFFFF {
			var high rune
			high, r = utf16.EncodeRune(r)
			dst = e.appendUnit(dst, high)
		}
		return e.appendUnit(dst, r), true
	case Windows1252:
		if b, ok := charmap.Windows1252.EncodeRune(r); ok {
			return append(dst, b), true
		}
		return append(dst, byte(r)), windows1252(byte(r)) == r
	case Latin1:
		return append(dst, byte(r)), r <= 0xFF
	default:
		return append(dst, byte(r)), r < utf8.RuneSelf
	}
}

func (e Encoding) appendUnit(dst []byte, u rune) []byte {
	if e == UTF16BE {
		return append(dst, byte(u>>8), byte(u))
	}
	return append(dst, byte(u), byte(u>>8))
}

// unit returns the UTF-16 unit that two bytes stand for.
func (e Encoding) unit(first, second byte) rune {
	if e == UTF16BE {
		return rune(first)<<8 | rune(second)
	}
	return rune(second)<<8 | rune(first)
}

func windows1252(b byte) rune {
	if r := charmap.Windows1252.DecodeByte(b); r != utf8.RuneError {
		return r
	}
	return rune(b)
}

// AppendDecoded appends the wire bytes src as the bytes of a Go string. It appends
// at most three times len(src).
func (e Encoding) AppendDecoded(dst, src []byte) ([]byte, error) {
	switch {
	case e.Verbatim(src):
		return append(dst, src...), nil
	case e == Latin1 || e == Windows1252:
		for _, b := range src {
			r := rune(b)
			if e == Windows1252 {
				r = windows1252(b)
			}
			dst = utf8.AppendRune(dst, r)
		}
		return dst, nil
	case e.Unit() == 2 && len(src)%2 == 0:
		return e.appendUTF16(dst, src), nil
	case !e.isKnown():
		return dst, unknownEncoding(e)
	}
	return dst, fmt.Errorf("%w: the text is not valid %s", ErrMalformed, e)
}

func (e Encoding) appendUTF16(dst, src []byte) []byte {
	for i := 0; i < len(src)-1; i += 2 {
		r := e.unit(src[i], src[i+1])
		if r < utf8.RuneSelf {
			dst = append(dst, byte(r))
			continue
		}
		if utf16.IsSurrogate(r) && i+3 < len(src) {
			if pair := utf16.DecodeRune(r, e.unit(src[i+2], src[i+3])); pair != utf8.RuneError {
				r, i = pair, i+2
			}
		}
		if utf16.IsSurrogate(r) {
			dst = append(dst, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}
