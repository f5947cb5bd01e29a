package textfile

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clip shortens a piece of a file for use in a message.
func Clip(text string) string {
	const most = 40
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}

// Escape makes a user's text safe to print within one line. It writes line breaks, other
// invisible characters and bytes that are not UTF-8 as Go escapes, such as \n and \xff.
// Escaping the result again does not change it.
func Escape(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			fmt.Fprintf(&out, `\x%02x`, text[i])
		case unicode.IsGraphic(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// OneLine returns an error that matches err, and whose message is that of err after [Escape].
func OneLine(err error) error { return oneLine{err} }

type oneLine struct{ err error }

func (e oneLine) Error() string { return Escape(e.err.Error()) }

func (e oneLine) Unwrap() error { return e.err }
