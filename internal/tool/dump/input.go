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
func openText(r io.Reader) (_ io.Reader, isText bool, err error) {
	in := bufio.NewReader(r)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	if kind := kindOf(head); kind != "" {
		return nil, false, fmt.Errorf("%w: the file is %s", ErrNoDump, kind)
	}
	for _, order := range textfile.UTF16Orders {
		text := order.Decode(head)
		if i := strings.IndexFunc(text, isControl); i < 0 && startsDump(text) || i >= 0 && looksLikeData(text[:i]) {
			return order.NewReader(in), true, nil
		}
	}
	return in, !isBinary(string(head)), nil
}

// startsDump reports whether text holds a dump, or prose that a dump may follow.
func startsDump(text string) bool {
	if readable.MatchString(text) || looksLikeData(text) {
		return true
	}
	r := Reader{lines: newLineReader(strings.NewReader(text))}
	_, err := r.Next()
	return err == nil && len(text) >= 4 // Anything shorter may well be a packet that spells hex by chance.
}

// isBinary reports whether head starts a packet's raw bytes. A stray control character after
// a good start leaves the input text, so that it gets an error with a line number.
func isBinary(head string) bool {
	if i := strings.IndexFunc(head, isControl); i >= 0 {
		start := head[:i]
		_, bad := decodeHex(strings.Join(strings.Fields(start), " "))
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
	scanner  *bufio.Scanner
	searched int // bytes of the next line that hold no line end
	decor    decorations
	number   int
	back     []line // unread lines, the next one last
	err      error  // why the input stopped before its end
}

func newLineReader(in io.Reader) *lineReader {
	r := &lineReader{scanner: bufio.NewScanner(in)}
	r.scanner.Buffer(nil, maxLine)
	r.scanner.Split(r.split)
	return r
}

func (r *lineReader) split(data []byte, atEnd bool) (advance int, text []byte, _ error) {
	end := r.searched
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	switch rest := data[end:]; {
	case bytes.HasPrefix(rest, []byte("\r\n")):
		advance = end + 2
	case len(rest) > 1, len(rest) == 1 && (rest[0] == '\n' || atEnd):
		advance = end + 1
	case atEnd && end > 0 && r.scanner.Err() == nil:
		advance = end
	default:
		r.searched = end
		return 0, nil, nil
	}
	r.searched = 0
	return advance, data[:end], nil
}

// unread makes l the next line.
func (r *lineReader) unread(l line) { r.back = append(r.back, l) }

// peek returns the text of the next line without consuming it. It looks past a few blank lines and rules.
func (r *lineReader) peek() string {
	for range 4 {
		l, ok := r.next()
		if !ok {
			break
		}
		defer r.unread(l)
		if strings.Trim(l.text, " -+=") != "" {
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
	if r.err != nil || !r.scanner.Scan() {
		r.err = r.scanner.Err()
		if errors.Is(r.err, bufio.ErrTooLong) {
			r.err = fmt.Errorf("%w: the line is longer than %d MiB", ErrTooLarge, maxLine>>20)
		}
		return line{}, false
	}
	r.number++
	l := line{number: r.number}
	r.decor.strip(&l, r.scanner.Text())
	return l, true
}
