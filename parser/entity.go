package parser

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

var entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// unescape replaces the references in raw, which is the value of attr or, if that is empty,
// text that starts on the given line. A faulty reference is reported and stays as written.
func (s *scanner) unescape(raw string, line int, attr string) string {
	if strings.IndexByte(raw, '&') < 0 {
		return raw
	}
	var out strings.Builder
	out.Grow(len(raw))
	for !s.stopped {
		before, after, found := strings.Cut(raw, "&")
		out.WriteString(before)
		if !found {
			break
		}
		if attr == "" {
			line += strings.Count(before, "\n")
		}
		r, size, fault := reference(after)
		switch {
		case fault == "":
		case attr == "":
			s.report(line, "text holds %s", fault)
		default:
			s.report(line, "the value of %s in <%s> holds %s", clip(attr), clip(s.element.Name), fault)
		}
		out.WriteRune(r)
		raw = after[size:]
	}
	return out.String()
}

// reference reads what follows an ampersand, and returns the character meant and the bytes read.
// For a faulty reference it returns the ampersand itself and a description.
func reference(text string) (r rune, size int, fault string) {
	body, numeric := strings.CutPrefix(text, "#")
	name := body[:skipRunes(body, 0, isName)]
	rest, closed := strings.CutPrefix(body[len(name):], ";")
	if !closed || name == "" {
		return '&', 0, `a bare ampersand; write "&" as "&amp;"`
	}
	size = len(text) - len(rest)
	if numeric {
		if r, ok := character(name); ok {
			return r, size, ""
		}
		return '&', 0, fmt.Sprintf("the character reference &#%s; which names no valid character", clip(name))
	}
	if r, ok := entities[name]; ok {
		return r, size, ""
	}
	return '&', 0, fmt.Sprintf("the unknown entity &%s; (only amp, lt, gt, quot and apos exist)", clip(name))
}

// character reads the number of a character reference.
func character(number string) (rune, bool) {
	base := 10
	if number[0] == 'x' || number[0] == 'X' {
		base, number = 16, number[1:]
	}
	n, err := strconv.ParseInt(number, base, 32)
	return rune(n), err == nil && n > 0 && utf8.ValidRune(rune(n))
}
