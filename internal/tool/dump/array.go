package dump

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	arrayName    = regexp.MustCompile(`(\w+) *(?:\[ *\w* *\] *=|:?=)`)
	arraySize    = regexp.MustCompile(`\[ *(\d{1,10}) *\]`)
	arrayOpening = regexp.MustCompile(`^ *(?:/\*.*?\*/ *)*(?:\d|'|\((?:byte|uchar)\))`)
	arrayAhead   = regexp.MustCompile(`^(?:.*\] *(?:=|byte|uint8)?|.*=|) *\{ *(?:$|//|/\*)`)
	arrayLength  = regexp.MustCompile(`(?i)^unsigned int \w+_len *= *(\d{1,10});$`) // as xxd -i writes it
	arrayElement = regexp.MustCompile(`^(?:\((?:byte|uchar)\) *)?('(?:[^\\']|\\.[0-9a-fA-F]*)'|[^ ,/}]+)`)
)

// opensArray reports whether s holds the opening brace of an array of numbers.
func opensArray(s string) bool {
	_, body, found := strings.Cut(s, "{")
	return found && (arrayOpening.MatchString(body) || arrayAhead.MatchString(s))
}

// array is the state of reading one C array.
type array struct {
	data      []byte
	inComment bool
	sawHex    bool
	decimal   *Error // reported if no declaration or 0x shows that bare numbers are decimal
	err       *Error
}

// readArray reads from the line that opens an array to its closing brace. The
// line before it may hold the declaration.
func (r *Reader) readArray(b *block, first line) {
	declaration, body, _ := strings.Cut(first.text, "{")
	if declaration == "" && strings.HasSuffix(r.prose.text, "=") {
		declaration = r.prose.text
	}
	if b.Format == "" {
		b.Format, b.Line = CArray, first.number
		if m := arrayName.FindStringSubmatch(declaration); m != nil {
			b.Title = m[1]
		}
		b.declare(arraySize.FindStringSubmatch(declaration))
	}
	// Comment markers on the opening line apply to the whole array, so they are dropped from
	// every line. Any other marker starts a comment, and the bytes in it are not data.
	markers, _, _ := strings.Cut(first.source, first.text)
	markers = strings.TrimSpace(markers)
	if first.commented && (markers == "" || strings.HasPrefix(markers, "/*")) {
		markers = "* "
	}
	var a array
	l, more := first, true
	for l.text = body; more && !a.scan(&l); l.text = strings.TrimPrefix(l.source, markers) {
		l, more = r.lines.next()
		if !more {
			a.fail(fault(first.number, ErrMissingRows, `the array that opens here has no "}"; paste it to its end`))
		}
	}
	if !a.sawHex && declaration == "" {
		a.fail(a.decimal)
	}
	b.begin(first, Hex)
	b.add(row{line: first.number, data: a.data}, a.err)
	b.done = true
	if !more {
		return
	}
	l.text = strings.TrimLeft(l.text, " ;,)")
	if opensArray(l.text) || looksLikeData(sideComment.ReplaceAllString(l.text, "")) {
		l.source = markers + l.text
		r.lines.unread(l)
		return
	}
	l, more = r.lines.next()
	if more && !b.declare(arrayLength.FindStringSubmatch(l.text)) {
		r.lines.unread(l)
	}
}

// declare records the length that a pattern captured, and reports whether the pattern matched.
func (b *block) declare(match []string) bool {
	if match != nil {
		b.length, _ = strconv.ParseInt(match[1], 10, 64) // ten digits at most
		b.hasLength = true
	}
	return match != nil
}

func (a *array) fail(err *Error) {
	if a.err == nil {
		a.err = err
	}
}

// scan consumes l's text up to the closing brace, and reports whether it found the brace.
func (a *array) scan(l *line) bool {
	for s := l.text; ; {
		if a.inComment {
			var closed bool
			_, s, closed = strings.Cut(s, "*/")
			if !closed {
				return false
			}
			a.inComment = false
		}
		s = strings.TrimLeft(s, ` ,\`)
		switch {
		case s == "", strings.HasPrefix(s, "//"):
			return false
		case strings.HasPrefix(s, "/*"):
			s, a.inComment = s[2:], true
		case s[0] == '}':
			l.text = s[1:]
			return true
		default:
			word, rest := cutElement(s)
			a.element(l.number, word)
			s = rest
		}
	}
}

func cutElement(s string) (word, rest string) {
	if s[0] == '\'' || s[0] == '(' {
		m := arrayElement.FindStringSubmatch(s)
		return m[1], s[len(m[0]):]
	}
	end := strings.IndexAny(s[1:], " ,/}")
	if end < 0 {
		return s, ""
	}
	return s[:end+1], s[end+1:]
}

func (a *array) element(line int, word string) {
	if a.err != nil {
		return
	}
	digits, isHexLiteral := cutHexPrefix(word)
	var (
		n   uint64
		err error
	)
	switch {
	case isHexLiteral && len(digits) <= 2:
		n, err = strconv.ParseUint(digits, 16, 8)
		a.sawHex = true
	case word[0] == '\'':
		n, err = charValue(word)
	case word[0] == '0' && strings.Trim(word, "0") != "" && isHex(word):
		a.fail(fault(line, ErrAmbiguous, "%s could be octal, as in C, or hex; put 0x before each hex byte", excerpt(word)))
	default:
		n, err = strconv.ParseUint(word, 10, 8)
		if n > 9 && a.decimal == nil {
			a.decimal = fault(line, ErrAmbiguous, "%s could be decimal, as in C, or hex; put 0x before each hex byte, or remove the braces", excerpt(word))
		}
	}
	if err != nil {
		a.fail(fault(line, ErrSyntax, "%s in the array is not a byte; write each as 0x00 to 0xFF", excerpt(word)))
	}
	a.data = append(a.data, byte(n))
	if len(a.data) > MaxPacket {
		a.fail(tooLarge(line))
	}
}

func charValue(literal string) (uint64, error) {
	if literal == `'\0'` {
		return 0, nil
	}
	s, err := strconv.Unquote(literal)
	if err != nil || len(s) != 1 {
		return 0, strconv.ErrSyntax
	}
	return uint64(s[0]), nil
}
