// Package textfile reads text in the encodings that editors save, and writes it back the way it came.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"git.sharkk.net/eq2go/packetstruct/buffer"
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
		body, err := buffer.Windows1252.AppendEncoded(data, text)
		if err != nil {
			return nil, fmt.Errorf("the file is in Windows-1252: %w", err)
		}
		return body, nil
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

func decodeWindows1252(data []byte) string {
	// Every byte is a character in it, so this cannot fail, and every file survives a round trip.
	text, _ := buffer.Windows1252.AppendDecoded(make([]byte, 0, len(data)+len(data)/16), data)
	return string(text)
}
