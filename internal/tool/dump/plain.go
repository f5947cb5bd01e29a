package dump

import (
	"encoding/hex"
	"regexp"
	"strings"
)

const separators = " ,:-"

var (
	// byteRun finds bytes anywhere in a line. rowStart matches a line that starts
	// like a row, even if its offset or one of its bytes is damaged.
	byteRun = regexp.MustCompile(`(?i)(?:^|[^\w:-])(?:(?:[0-9a-f]{2}(?:, ?| )){3}[0-9a-f]{2}\b|(?:[0-9a-f]{2}[:-]){6}|` +
		`(?:[0-9a-f]{4} ){3}[0-9a-f]{4}\b|[0-9a-f]{14}|[0-9a-f]{2} -- --)|0x[0-9a-f]{2},? ?0x[0-9a-f]{2}\b|\\x[0-9a-f]{2}`)
	rowStart = regexp.MustCompile(`(?i)^(?:[0-9a-f]{2}[ ,]+[0-9a-f]{2}\b|0x[0-9a-f]+,|` +
		`\w*\d\w*:? +[0-9a-f]{2}(?: ?[0-9a-f]{2})*   |[0-9a-f]{4,8}:? +[0-9a-f]{2}(?:$| ?[0-9a-f]{2}\b))`)
	ellipsis    = regexp.MustCompile(`(?i)^[\[(<]?(?:\.\.\.|…|snip|truncated)[\])>]?$`)
	sentence    = regexp.MustCompile(`(?i)[g-z].*[:?!.]$|[a-z]*[g-z][a-z]+|[^\x00-\x7f]{2}|^[^0-9a-z]*$`)
	sideComment = regexp.MustCompile(`/\*.*?\*/|(?://|#).*`)
	octalWords  = regexp.MustCompile(`^[01][0-7]{5}(?: [01][0-7]{5})+$`)
	hexWords    = regexp.MustCompile(`^[0-9a-f]{4}(?: [0-9a-f]{4})+$`)
)

// looksLikeData reports whether s holds bytes, so that skipping it as prose
// would lose them.
func looksLikeData(s string) bool {
	return rowStart.MatchString(s) || byteRun.MatchString(s) || isQuoted(s)
}

// looksLikeProse reports whether s is clearly not a damaged line of plain hex.
func looksLikeProse(s string) bool {
	first, rest := cutWord(s)
	if data, bad := decodeHex(rest); len(data) > 0 && bad == "" && len(first) <= 2 || len(first) <= 4 && strings.Contains(rest, "   ") {
		return false // bytes, or a text column, after a damaged first word
	}
	return sentence.MatchString(s) && !startsWithHex(first) && (rest != "" || len(first) > 4 || strings.HasSuffix(first, ":"))
}

func isHexDigit(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f' }

// hexPrefix counts the hex digits that s starts with.
func hexPrefix(s string) int {
	n := 0
	for n < len(s) && isHexDigit(s[n]) {
		n++
	}
	return n
}

func isHex(s string) bool { return s != "" && hexPrefix(s) == len(s) }

// startsWithHex is true for "05zz" and `\x05`, but not for a word such as "decode".
func startsWithHex(word string) bool {
	word, prefixed := cutHexPrefix(word)
	n := hexPrefix(word)
	return prefixed || n >= 2 && (strings.ContainsAny(word[:n], "0123456789") || n == len(word) && n%2 == 0)
}

func cutHexPrefix(s string) (string, bool) {
	if len(s) >= 2 && (s[0] == '0' || s[0] == '\\') && s[1]|0x20 == 'x' {
		return s[2:], true
	}
	return s, false
}

// appendDigits decodes an even number of hex digits.
func appendDigits(dst []byte, digits string) []byte {
	dst, _ = hex.AppendDecode(dst, []byte(digits)) // the callers have checked the digits
	return dst
}

// decodeHex decodes plain hex. It stops at the first word that is not whole
// bytes, and returns that word.
func decodeHex(s string) (data []byte, bad string) {
	s = strings.Trim(s, separators)
	whole := len(s)
	for s != "" {
		digits, prefixed := cutHexPrefix(s)
		n := hexPrefix(digits)
		rest := digits[n:]
		switch {
		case rest != "" && !strings.ContainsRune(separators+`\`, rune(rest[0])),
			prefixed && n > 2 && n+2 != whole: // In a list of wider numbers the byte order is unknown.
			n = 0
		case prefixed && n == 1:
			digits, n = "0"+digits[:1], 2
		}
		if n == 0 || n%2 != 0 {
			if end := strings.IndexAny(s, separators); end > 0 {
				s = s[:end]
			}
			return data, s
		}
		data, s = appendDigits(data, digits[:n]), strings.TrimLeft(rest, separators)
	}
	return data, ""
}

// parsePlain reads a line of bytes that has no offset and no text column. It may
// have comments, and the quotes or brackets of a literal in source code.
func parsePlain(l line) ([]byte, *Error) {
	s := l.text
	if isQuoted(s) {
		return parseQuoted(l)
	}
	if strings.ContainsAny(s, "/#") {
		s = sideComment.ReplaceAllString(s, " ")
	}
	s = strings.Trim(strings.TrimRight(s, ` ;,+\`), `"'`)
	if strings.Contains(s, "0x") || strings.Contains(s, "0X") { // without 0x, a list could be decimal
		s = strings.Trim(s, "[]")
	}
	data, bad := decodeHex(s)
	digits, prefixed := cutHexPrefix(bad)
	switch {
	case bad == "":
		return data, nil
	case prefixed && isHex(digits):
		return nil, fault(l.number, ErrAmbiguous, "%s is wider than a byte, so its byte order is unknown; write one 0x for each byte", excerpt(bad))
	case isHex(bad):
		return nil, fault(l.number, ErrSyntax, "%s has an odd number of hex digits; write two for each byte", excerpt(bad))
	}
	return nil, notHex(l.number, bad)
}

// looksLikeWords reports whether a line without an offset is laid out as od -An
// lays out 16-bit words.
func looksLikeWords(l line) bool {
	return octalWords.MatchString(l.text) || l.indent == 1 && !l.commented && hexWords.MatchString(l.text)
}

func notHex(line int, word string) *Error {
	return fault(line, ErrSyntax, "%s is not a hex byte; correct or remove it", excerpt(word))
}
