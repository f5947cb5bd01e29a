// Package textfile reads text in the encodings that editors save, and writes it back the way it came.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

type charset uint8

const (
	charsetUTF8 charset = iota
	charsetUTF16LE
	charsetUTF16BE
	charsetWindows1252
)

const (
	markUTF8    = "\xef\xbb\xbf"
	markUTF16LE = "\xff\xfe"
	markUTF16BE = "\xfe\xff"
)

// Encoding is the way a file stores its text. The zero value is UTF-8 with no byte order mark.
type Encoding struct {
	charset charset
	mark    string
}

// Detect returns the encoding of data: UTF-16 if it has either byte order mark,
// else UTF-8 if it is valid, else Windows-1252.
func Detect(data []byte) Encoding {
	var e Encoding
	switch {
	case bytes.HasPrefix(data, []byte(markUTF16LE)):
		return Encoding{charsetUTF16LE, markUTF16LE}
	case bytes.HasPrefix(data, []byte(markUTF16BE)):
		return Encoding{charsetUTF16BE, markUTF16BE}
	case bytes.HasPrefix(data, []byte(markUTF8)):
		e.mark = markUTF8
	}
	if !utf8.Valid(data) {
		e.charset = charsetWindows1252
	}
	return e
}

// Decode returns the text of data as UTF-8, without its byte order mark. The encoding
// is the one that Detect finds. Broken UTF-16 sequences become U+FFFD.
func Decode(data []byte) string {
	e := Detect(data)
	data = data[len(e.mark):]
	switch e.charset {
	case charsetUTF8:
		return string(data)
	case charsetWindows1252:
		return decodeWindows1252(data)
	default:
		// With IgnoreBOM the decoder has no way to fail.
		text, _ := e.utf16().NewDecoder().Bytes(data)
		return string(text)
	}
}

// Plain returns the text of data ready for parsing: decoded, with LF for every CRLF or lone CR,
// and without the line ends, NUL and Ctrl-Z bytes that editors leave after the last line.
func Plain(data []byte) string {
	text := strings.TrimRight(Decode(data), "\x00\x1a\r\n")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Clip shortens a piece of a file for use in a message.
func Clip(text string) string {
	const most = 40
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}

// Encode returns text as a file in this encoding, byte order mark included.
// It fails if the encoding lacks one of the characters.
func (e Encoding) Encode(text string) ([]byte, error) {
	data := append(make([]byte, 0, len(e.mark)+len(text)), e.mark...)
	switch e.charset {
	case charsetUTF8:
		return append(data, text...), nil
	case charsetWindows1252:
		return appendWindows1252(data, text)
	default:
		body, err := e.utf16().NewEncoder().String(text)
		if err != nil {
			return nil, fmt.Errorf("write UTF-16: %w", err)
		}
		return append(data, body...), nil
	}
}

func (e Encoding) utf16() encoding.Encoding {
	if e.charset == charsetUTF16BE {
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
}

// windows1252Rune maps the five unassigned bytes to the control characters of the
// same number, as Windows does, so that every file survives a round trip.
func windows1252Rune(b byte) rune {
	if r := charmap.Windows1252.DecodeByte(b); r != utf8.RuneError {
		return r
	}
	return rune(b)
}

func decodeWindows1252(data []byte) string {
	var text strings.Builder
	text.Grow(len(data) + len(data)/16)
	for _, b := range data {
		text.WriteRune(windows1252Rune(b))
	}
	return text.String()
}

func appendWindows1252(dst []byte, text string) ([]byte, error) {
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = byte(r)
		}
		if windows1252Rune(b) != r {
			return nil, fmt.Errorf("the character %q cannot be written in Windows-1252", r)
		}
		dst = append(dst, b)
	}
	return dst, nil
}
