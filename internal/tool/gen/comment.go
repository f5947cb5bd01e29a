package gen

import (
	"strings"
	"unicode"
)

// commentWidth is the length after which a comment from the XML goes on in a new line.
const commentWidth = 100

// comment returns a one-line Go comment. It replaces each unprintable character with a space.
func comment(text string) string {
	return "// " + printable(text)
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

// docComment returns a Go comment that starts with our own words and goes on with those of an XML
// comment. Tools read a line as a directive, a list or a heading by how it starts, so a line
// starts only with a plain word.
func docComment(start, fromXML string) string {
	var doc strings.Builder
	doc.WriteString(comment(start))
	lineStart := 0
	for word := range strings.FieldsSeq(printable(fromXML)) {
		if doc.Len()-lineStart+len(word) > commentWidth && isPlainWord(word) {
			lineStart = doc.Len()
			doc.WriteString("\n//")
		}
		doc.WriteString(" " + word)
	}
	return doc.String()
}

func isPlainWord(word string) bool {
	return !strings.HasPrefix(word, "nolint") && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
}
