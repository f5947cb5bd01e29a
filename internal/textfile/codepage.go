package textfile

import (
	"strings"
	"unicode/utf8"
)

// CodePage tells why a file is read as Windows-1252.
type CodePage struct {
	Byte byte // the first byte that is not UTF-8
	Line int  // the line of that byte, counted from 1
	// Mixed reports that the file also holds UTF-8 beyond ASCII, which Windows-1252 garbles.
	Mixed bool
}

// CodePageHandler is a parser's handler that wants to know when a file is read as Windows-1252.
type CodePageHandler interface {
	CodePage(CodePage)
}

// FindCodePage reports whether [Decode] reads data as Windows-1252, and if so, why.
func FindCodePage(data []byte) (c CodePage, found bool) {
	if !Detect(data).windows1252 {
		return c, false
	}
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		switch {
		case size > 1:
			c.Mixed = true
		case r == utf8.RuneError && c.Line == 0:
			c.Byte, c.Line = data[i], 1+strings.Count(withLF(string(data[:i])), "\n")
		}
		i += size
	}
	return c, true
}
