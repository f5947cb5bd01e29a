package opcodefile

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

type tokenKind uint8

const (
	end    tokenKind = iota
	word             // a keyword, name or number
	quoted           // a string or name, without its quotes and with its escapes left in
	symbol           // any other character
)

type token struct {
	kind tokenKind
	text string
	pos  int
}

// is reports whether the token is one of the given keywords or symbols.
func (t token) is(texts ...string) bool {
	return t.kind != quoted && slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(t.text, text) })
}

func (t token) isValue() bool { return t.kind == word || t.kind == quoted }

func (t token) String() string {
	if t.kind == end {
		return "the end of the file"
	}
	return strconv.Quote(textfile.Clip(t.text))
}

// lexer splits MySQL text into tokens. After a fault it stays at the end and holds the error.
type lexer struct {
	*table
	token token
	next  int
	err   error
}

// take returns the current token and moves to the next.
func (l *lexer) take() token {
	taken := l.token
	l.token = l.scan()
	return taken
}

// accept takes the current token if it is one of the given keywords or symbols.
func (l *lexer) accept(texts ...string) bool {
	if !l.token.is(texts...) {
		return false
	}
	l.take()
	return true
}

func (l *lexer) expect(texts ...string) {
	if !l.accept(texts...) {
		l.unexpected(strconv.Quote(texts[0]))
	}
}

func (l *lexer) unexpected(want string) {
	l.stop(l.errorf(l.token.pos, "expected %s, found %v", want, l.token))
}

// stop keeps the first error and moves to the end.
func (l *lexer) stop(err error) {
	if l.err == nil {
		l.err = err
	}
	l.next = len(l.text)
	l.token = token{kind: end, pos: l.next}
}

func (l *lexer) scan() token {
	for l.next < len(l.text) {
		start, rest := l.next, l.text[l.next:]
		switch c := rest[0]; {
		case c <= ' ':
			l.next++
		case strings.HasPrefix(rest, "\ufeff"), strings.HasPrefix(rest, "\u00a0"):
			_, size := utf8.DecodeRuneInString(rest)
			l.next += size
		case c == '#', strings.HasPrefix(rest, "--"):
			comment, _, _ := strings.Cut(rest, "\n")
			l.next += len(comment)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			l.next += len(comment) + len("/**/")
			if !closed {
				l.stop(l.errorf(start, "unclosed comment"))
			}
		case c == '\'', c == '"', c == '`':
			if size := quotedSize(rest); size > 0 {
				l.next += size
				return token{quoted, rest[1 : size-1], start}
			}
			l.stop(l.errorf(start, "unclosed quote"))
		case isWordByte(c):
			for l.next < len(l.text) && isWordByte(l.text[l.next]) {
				l.next++
			}
			return token{word, l.text[start:l.next], start}
		default:
			_, size := utf8.DecodeRuneInString(rest)
			l.next += size
			return token{symbol, rest[:size], start}
		}
	}
	return token{kind: end, pos: len(l.text)}
}

// quotedSize returns the size of the quoted token that starts text, or 0 if it never ends.
func quotedSize(text string) int {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote != '`', c == quote && i+1 < len(text) && text[i+1] == quote:
			i++
		case c == quote:
			return i + 1
		}
	}
	return 0
}

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '$'
}

// unescaper undoes the escapes that a dump may put in a name.
var unescaper = strings.NewReplacer(`''`, `'`, `\'`, `'`, `\"`, `"`, `\\`, `\`, `\n`, "\n", `\r`, "\r", `\t`, "\t")

// unescaped returns the text of the token without escapes and outer spaces.
func (t token) unescaped() string {
	if strings.ContainsAny(t.text, `'\`) {
		return strings.TrimSpace(unescaper.Replace(t.text))
	}
	return strings.TrimSpace(t.text)
}
