package parser

import (
	"unicode"
	"unicode/utf8"
)

// The classes of a byte. Only classValue holds bytes outside ASCII.
const (
	classSpace = 1 << iota
	className
	classValue // any byte that stands for itself between double quotes
)

var classes = func() (table [256]uint8) {
	for i := range table {
		c := byte(i)
		switch {
		case c == ' ', '\t' <= c && c <= '\r':
			table[i] = classSpace
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == '_', c == ':', c == '-', c == '.':
			table[i] = className
		}
		if c != '"' && c != '&' && c != 0 {
			table[i] |= classValue
		}
	}
	return table
}()

// skipClass returns the position of the first byte of text, from i on, that is not in the class.
func skipClass(text string, i int, class uint8) int {
	for uint(i) < uint(len(text)) && classes[text[i]]&class != 0 {
		i++
	}
	return i
}

// skipRunes returns the position of the first character of text, from i on, that does not match.
func skipRunes(text string, i int, match func(rune) bool) int {
	for n, r := range text[i:] {
		if !match(r) {
			return i + n
		}
	}
	return len(text)
}

// isSpace includes the zero-width space that comes with text pasted from the web,
// and the byte order mark that is left where two files were joined.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
}

func isName(r rune) bool {
	if r < utf8.RuneSelf {
		return classes[r]&className != 0
	}
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func isCurlyQuote(r rune) bool {
	return '\u2018' <= r && r <= '\u201f' || r == '«' || r == '»' || r == '\u2033'
}

// isBareValue reports whether r can be part of a value that has no quotes.
func isBareValue(r rune) bool {
	switch r {
	case '"', '\'', '`', '<', '>', '=':
		return false
	}
	return !isSpace(r) && !isCurlyQuote(r) && !unicode.IsControl(r)
}
