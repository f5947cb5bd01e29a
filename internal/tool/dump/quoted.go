package dump

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	// quoteStart matches up to the opening quote of Python's bytes, or of a string with a hex escape.
	quoteStart = regexp.MustCompile(`^(?:\w*\()?(?:[bB]("|')(?:.*["']|.*\\x)|("|').*\\x)`)
	// escape matches the escapes that C and Python have in common.
	escape = regexp.MustCompile(`^\\(?:x[0-9a-fA-F]{1,2}|[0-3][0-7]{2}|[0-7]{1,2}|[abfnrtv\\'"])`)
)

func isQuoted(s string) bool {
	return strings.ContainsAny(s, `"'`) && quoteStart.MatchString(s[:min(len(s), maxRowText)])
}

// parseQuoted reads the string literals on a line. In those, a printable byte stands for itself.
func parseQuoted(l line) ([]byte, *Error) {
	var data []byte
	open := strings.IndexAny(l.text, `"'`)
	isPython := strings.HasSuffix(strings.ToLower(l.text[:open]), "b")
	for s, quote := l.text[open+1:], l.text[open]; s != ""; {
		switch c := s[0]; {
		case c == quote:
			s = strings.TrimPrefix(strings.TrimLeft(s[1:], " +"), "b")
			if s == "" || s[0] != '"' && s[0] != '\'' {
				return endQuoted(l, data, s)
			}
			s, quote = s[1:], s[0]
		case c == '\\':
			code := escape.FindString(s)
			s = s[len(code):]
			if code == "" || code[1] == 'x' && !isPython && hexPrefix(s) > 0 {
				return nil, fault(l.number, ErrAmbiguous, `languages differ on the escape in %s; write each byte as \x and two digits`, excerpt(code+s))
			}
			data = append(data, unescape(code[1:]))
		case c < ' ' || c > '~':
			return nil, fault(l.number, ErrAmbiguous, `the bytes of %s depend on an encoding; write each as \x and two digits`, excerpt(s))
		default:
			data, s = append(data, c), s[1:]
		}
	}
	return nil, fault(l.number, ErrMissingRows, "the string has no closing quote; paste it to its end")
}

// endQuoted checks the rest of a line after its last string.
func endQuoted(l line, data []byte, rest string) ([]byte, *Error) {
	if rest = strings.Trim(sideComment.ReplaceAllString(rest, ""), ` ;,+\)`); rest != "" {
		return nil, notHex(l.number, rest)
	}
	if _, bad := decodeHex(string(data)); bad == "" && len(data) > 1 && !strings.Contains(l.text, `\`) {
		return nil, fault(l.number, ErrAmbiguous, "%s could be hex or the bytes themselves; for hex remove the b, or else give the bytes as hex", excerpt(l.text))
	}
	return data, nil
}

// unescape gives the byte of an escape without its backslash.
func unescape(code string) byte {
	if i := strings.IndexByte(`abfnrtv\'"`, code[0]); i >= 0 {
		return "\a\b\f\n\r\t\v\\'\""[i]
	}
	base := 8
	if code[0] == 'x' {
		code, base = code[1:], 16
	}
	n, _ := strconv.ParseUint(code, base, 8) // The pattern has checked the digits.
	return byte(n)
}
