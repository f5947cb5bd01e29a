package dump

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	sniffSize = 1024
	// maxLine has room for the largest packet written as "0x00, " on one line.
	maxLine = 7 * MaxPacket
)

// openText returns the input as UTF-8, or as it is if it is not text.
func openText(r io.Reader) (in *bufio.Reader, isText bool, err error) {
	in = bufio.NewReader(r)
	head, err := in.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		if utf16 := unicode.UTF16(order, unicode.UseBOM); isWideText(head, utf16) {
			return bufio.NewReader(transform.NewReader(in, utf16.NewDecoder())), true, nil
		}
	}
	return in, !isBinary(string(head)), nil
}

// isWideText reports whether head is mostly ASCII text in enc. A byte order mark
// is not enough, since a binary packet can start with the same two bytes.
func isWideText(head []byte, enc encoding.Encoding) bool {
	decoded, err := enc.NewDecoder().Bytes(head)
	if err != nil || bytes.ContainsFunc(decoded, isControl) {
		return false
	}
	ascii := 0
	for _, c := range decoded {
		if c < utf8.RuneSelf {
			ascii++
		}
	}
	return ascii >= 4 && ascii*4 >= utf8.RuneCount(decoded)*3
}

// isBinary reports whether head holds what text does not. A stray control
// character after a good start leaves it text, so that it gets an error.
func isBinary(head string) bool {
	if i := strings.IndexFunc(head, isControl); i >= 0 {
		start := head[:i]
		_, bad := appendHex(nil, strings.Join(strings.Fields(start), " "))
		goodStart := i >= 4 && bad == "" || looksLikeData(start) || i >= 64 && utf8.ValidString(start)
		return !goodStart
	}
	invalid := strings.Count(string([]rune(head)), string(utf8.RuneError))
	return invalid*3 > len(head) && !looksLikeData(head)
}

// isControl leaves out white space, the escape of terminal colours and the
// end-of-file mark of DOS.
func isControl(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\f\r\x1a\x1b", r) }

// lineReader cuts text into lines that end in LF, CRLF or CR.
type lineReader struct {
	in      *bufio.Reader
	decor   decorations
	buf     []byte
	number  int
	afterCR bool
	back    []line // unread lines, the next one last
	err     error  // why next returned false
}

// unread makes l the next line.
func (r *lineReader) unread(l line) { r.back = append(r.back, l) }

// peek returns the text of the next line, or if that is blank, of the one after.
func (r *lineReader) peek() string {
	for range 2 {
		l, ok := r.next()
		if !ok {
			break
		}
		defer r.unread(l)
		if l.text != "" {
			return l.text
		}
	}
	return ""
}

func (r *lineReader) next() (line, bool) {
	if last := len(r.back) - 1; last >= 0 {
		l := r.back[last]
		r.back = r.back[:last]
		return l, true
	}
	r.buf = r.buf[:0]
	for complete := false; r.err == nil && !complete; {
		complete = r.fill()
	}
	if r.err != nil && (len(r.buf) == 0 || r.failed()) {
		return line{}, false
	}
	r.number++
	l := r.decor.strip(string(r.buf))
	l.number = r.number
	if r.err != nil {
		r.buf = nil
	}
	return l, true
}

// failed reports whether the input stopped before its end.
func (r *lineReader) failed() bool { return r.err != nil && !errors.Is(r.err, io.EOF) }

// fill adds buffered input to the line and reports whether it is complete.
func (r *lineReader) fill() bool {
	if _, r.err = r.in.Peek(1); r.err != nil {
		return false
	}
	chunk, _ := r.in.Peek(r.in.Buffered()) // buffered bytes can always be peeked and discarded
	if r.afterCR && chunk[0] == '\n' {
		r.afterCR = false
		_, _ = r.in.Discard(1)
		return false
	}
	end := bytes.IndexAny(chunk, "\r\n")
	r.afterCR = end >= 0 && chunk[end] == '\r'
	if end >= 0 {
		r.buf = append(r.buf, chunk[:end]...)
		_, _ = r.in.Discard(end + 1)
		return true
	}
	r.buf = append(r.buf, chunk...)
	_, _ = r.in.Discard(len(chunk))
	if len(r.buf) > maxLine {
		r.err = fmt.Errorf("%w: the line is longer than %d MiB", ErrTooLarge, maxLine>>20)
	}
	return false
}
