// Package parser is a SAX-style tokenizer for XML that people write by hand. It knows nothing of packets.
//
// The text is UTF-16 if it has either byte order mark, else UTF-8 if it is valid, else
// Windows-1252, whatever it declares. LF, CRLF and CR each end a line and reach the handler as LF.
//
// Beyond well-formed XML, it reads markup whose meaning is not in doubt:
//
//   - any number of top-level elements, and text outside them;
//   - values without quotes, "<" in a quoted value, repeated attributes, and no space between attributes;
//   - end tags in another letter case;
//   - anything in a comment, "--" too;
//   - no-break and other Unicode spaces wherever a space may stand;
//   - NUL and Ctrl-Z bytes at the end of the file.
//
// Processing instructions and a DOCTYPE without an internal subset are skipped, and so are
// comments unless the handler is a [CommentHandler].
// Entities cannot be defined and no other file is ever read, so time and memory stay
// proportional to the input.
package parser

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

const (
	// MaxFileSize is the size in bytes of the largest file that is parsed.
	MaxFileSize = 32 << 20
	// MaxDepth is how deep elements may nest.
	MaxDepth = 32
	// MaxAttrs is how many attributes one element may have.
	MaxAttrs = 1 << 18
)

// Attr is an attribute of an element.
type Attr struct {
	Name string
	// Value has its entities and character references replaced. It is not trimmed.
	Value string
}

// Element is a start tag. The element and its Attrs slice are valid only during the
// call that receives them. Its strings may be kept, but share the memory of the whole text.
type Element struct {
	Name string
	// Attrs holds the attributes in the order written, repeats included.
	Attrs []Attr
	// Line is the line where the tag starts, counted from 1.
	Line int

	stop bool
}

// Stop ends the parse after this tag. The rest of the file is not checked.
func (e *Element) Stop() { e.stop = true }

// Handler receives the contents of a file in order.
type Handler interface {
	// StartElement is called for a start tag or a self-closed element.
	StartElement(e *Element)
	// EndElement is called when an element ends, self-closed or not, with its name as the start tag spelled it.
	EndElement(name string)
	// Text is called for each run of text or CDATA section that is not blank.
	// The text is trimmed, and line is that of its first character.
	Text(text string, line int)
}

// CommentHandler is a [Handler] that also wants the comments.
type CommentHandler interface {
	// Comment is called with all that stands between "<!--" and "-->", and the line where that starts.
	Comment(text string, line int)
}

// Parse sends the contents of data to h. It neither keeps nor changes data, and uses file only in errors.
//
// A nil handler is an error. Otherwise the error joins one [*SyntaxError] for each fault, as [errors.Join] does.
// Parsing goes on after a fault that leaves the structure certain, such as a bare ampersand.
// After any other it stops, and elements that are still open get no EndElement.
func Parse(file string, data []byte, h Handler) error {
	if h == nil {
		return fileError(file, errors.New("the handler is nil"))
	}
	if len(data) > MaxFileSize {
		return tooLarge(file)
	}
	if warner, ok := h.(textfile.CodePageHandler); ok {
		if c, found := textfile.FindCodePage(data); found {
			warner.CodePage(c)
		}
	}
	s := scanner{file: file, src: textfile.Plain(data), handler: h, line: 1}
	s.run()
	return errors.Join(s.faults...)
}

// ParseReader is like [Parse] for the contents of r. It reads at most one byte more than [MaxFileSize],
// and nothing at all of a file that is known to be larger. A nil r is an error.
func ParseReader(file string, r io.Reader, h Handler) error {
	if r == nil {
		return fileError(file, errors.New("the reader is nil"))
	}
	size := knownSize(r)
	if size > MaxFileSize {
		return tooLarge(file)
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, MaxFileSize+1)); err != nil {
		return fileError(file, err)
	}
	return Parse(file, data.Bytes(), h)
}

// knownSize returns how many bytes r says that it holds, or 0.
func knownSize(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(max(r.Len(), 0))
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return max(info.Size(), 0)
		}
	}
	return 0
}
