// Package textfile turns the bytes of a file into text, and writes text back the way it came.
// It also prepares pieces of such text for messages.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

const markUTF8 = "\xef\xbb\xbf"

// UTF16 is UTF-16 in one of its byte orders.
type UTF16 struct {
	mark  string
	codec encoding.Encoding
}

// UTF16Orders holds both byte orders.
var UTF16Orders = [...]UTF16{
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// Decode returns data as UTF-8. A byte order mark stays, and broken sequences become U+FFFD.
func (u UTF16) Decode(data []byte) string {
	text, _ := u.codec.NewDecoder().Bytes(data) // With IgnoreBOM the decoder cannot fail.
	return string(text)
}

// NewReader is [UTF16.Decode] for a stream.
func (u UTF16) NewReader(r io.Reader) io.Reader { return u.codec.NewDecoder().Reader(r) }

// Encoding is the way a file stores its text. The zero value is UTF-8 with no byte order mark.
type Encoding struct {
	mark        string
	utf16       *UTF16
	windows1252 bool
}

// Detect returns the encoding of data: UTF-16 if it has either byte order mark,
// else UTF-8 if it is valid, else Windows-1252.
func Detect(data []byte) Encoding {
	for i, order := range UTF16Orders {
		if bytes.HasPrefix(data, []byte(order.mark)) {
			return Encoding{mark: order.mark, utf16: &UTF16Orders[i]}
		}
	}
	e := Encoding{windows1252: !utf8.Valid(data)}
	if bytes.HasPrefix(data, []byte(markUTF8)) {
		e.mark = markUTF8
	}
	return e
}

// Decode returns the text of data as UTF-8, without its byte order mark. The encoding
// is the one that [Detect] finds.
func Decode(data []byte) string {
	e := Detect(data)
	data = data[len(e.mark):]
	switch {
	case e.utf16 != nil:
		return e.utf16.Decode(data)
	case e.windows1252:
		// Package buffer gives every byte a character, so this cannot fail and no byte is lost.
		text, _ := buffer.Windows1252.AppendDecoded(make([]byte, 0, len(data)+len(data)/16), data)
		return string(text)
	}
	return string(data)
}

// Plain returns the text of data ready for parsing: decoded, with LF for every CRLF or lone CR,
// and without the line ends, NUL and Ctrl-Z bytes that editors leave after the last line.
func Plain(data []byte) string {
	return withLF(strings.TrimRight(Decode(data), "\x00\x1a\r\n"))
}

func withLF(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Encode returns text as a file in this encoding, byte order mark included.
// It fails if the encoding lacks one of the characters.
func (e Encoding) Encode(text string) ([]byte, error) {
	data := append(make([]byte, 0, len(e.mark)+len(text)), e.mark...)
	switch {
	case e.utf16 != nil:
		body, err := e.utf16.codec.NewEncoder().String(text)
		if err != nil {
			return nil, fmt.Errorf("write UTF-16: %w", err)
		}
		return append(data, body...), nil
	case e.windows1252:
		file, err := buffer.Windows1252.AppendEncoded(data, text)
		if err != nil {
			return nil, fmt.Errorf("the file is in Windows-1252: %w", err)
		}
		return file, nil
	}
	return append(data, text...), nil
}
