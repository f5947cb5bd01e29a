package dump

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

const (
	// headSize is how much of the input is examined to tell text from raw bytes.
	headSize = 1024
	// longStart is the length from which a start in valid UTF-8 counts as text, whatever follows it.
	longStart = 64
	// maxLine has room for the largest packet written as "0x00, " on one line.
	maxLine = 7 * MaxPacket
)

// readable matches what a packet's own bytes hardly ever spell: eight ASCII characters
// in a row, or four after a byte order mark.
var readable = regexp.MustCompile(`[\s!-~]{8}|^\x{FEFF}[\s!-~]{4}`)

// openText returns the input as text, or unchanged if it is the raw bytes of a packet.
//
// A byte order mark does not settle whether the input is UTF-16, because a packet can start
// with the same two bytes. The input is UTF-16 if it starts a dump when it is read that way.
func openText(r io.Reader) (in *bufio.Reader, isText bool, err error) {
	in = bufio.NewReader(r)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	for _, order := range textfile.UTF16Orders {
		if text := order.Decode(head); !strings.ContainsFunc(text, isControl) && startsDump(text) {
			return bufio.NewReader(order.NewReader(in)), true, nil
		}
	}
	return in, !isBinary(string(head)), nil
}

// startsDump reports whether text holds a dump, or prose that a dump may follow.
func startsDump(text string) bool {
	if readable.MatchString(text) || looksLikeData(text) {
		return true
	}
	r := Reader{lines: &lineReader{in: bufio.NewReader(strings.NewReader(text))}}
	_, err := r.Next()
	return err == nil && len(text) >= 4 // Anything shorter may well be a packet that spells hex by chance.
}

// isBinary reports whether head starts a packet's raw bytes. A stray control character after
// a good start leaves the input text, so that it gets an error with a line number.
func isBinary(head string) bool {
	if i := strings.IndexFunc(head, isControl); i >= 0 {
		start := head[:i]
		_, bad := appendHex(nil, strings.Join(strings.Fields(start), " "))
		goodStart := i >= 4 && bad == "" || looksLikeData(start) || i >= longStart && utf8.ValidString(start)
		return !goodStart
	}
	invalid := strings.IndexRune(head, utf8.RuneError)
	return invalid >= 0 && invalid < longStart && !startsDump(head)
}

// isControl reports whether r is a control character that text does not hold. Text does hold
// white space, the escape of terminal colours and the end-of-file mark of DOS.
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

// peek returns the text of the next line without consuming it. It looks past one blank line.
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
	_, r.err = r.in.Peek(1)
	if r.err != nil {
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
