package dump

import (
	"regexp"
	"strings"
)

// line is a line of input without its decorations.
type line struct {
	number    int
	text      string // trimmed, with tabs expanded
	source    string // text with its comment markers still on
	marker    string // the comment marker that it started with
	commented bool   // has a marker, or lies within /* and */
	indent    int
	tabbed    bool
}

// decorations removes what chats, forums, terminals and source files put around
// the lines of a dump.
type decorations struct {
	inFence   bool
	inComment bool
	speaker   string // a bare "nick:" that has been seen in front of data
}

const (
	clock = `\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?`
	nick  = `<[^<>]{1,40}>:?`
)

var (
	colour     = regexp.MustCompile("\x1b\\[[0-9;]*m")
	chatPrefix = regexp.MustCompile(`^(?:[\[(][^\[\]()]{0,24}?` + clock + `[^\[\]()]{0,8}[\])](?: *` + nick + `)?` +
		`|(?:(?:[\d/.-]{8,10}[ T])?` + clock + ` +)?` + nick + `)`)
	speaker    = regexp.MustCompile(`^[\pL_][\pL\d_ .#-]{0,40}[:=](?: |$)`)
	fenceLabel = regexp.MustCompile(`^[A-Za-z][A-Za-z+#-]*$`)
	oddSpaces  = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u00a0", " ", "\u202f", " ", "\x1a", "")
)

func (d *decorations) strip(s string) line {
	if strings.ContainsFunc(s, func(r rune) bool { return r > '~' || r < ' ' && r != '\t' }) {
		s = oddSpaces.Replace(colour.ReplaceAllString(s, ""))
	}
	l := line{tabbed: strings.Contains(s, "\t"), commented: d.inComment}
	if l.tabbed {
		s = expandTabs(s)
	}
	l.indent = len(s) - len(strings.TrimLeft(s, " "))
	l.text = strings.TrimSpace(s)
	// Decorations nest, as in a quoted chat line, but never deeply.
	intact := true // no comment marker has been removed yet
	for range 8 {
		before := len(l.text)
		l.text = strings.TrimSpace(d.stripFence(d.stripChat(l.text)))
		if intact {
			l.source = l.text
		}
		d.stripComment(&l)
		intact = intact && l.text == l.source
		if len(l.text) == before {
			break
		}
	}
	return l
}

func expandTabs(s string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, "\t")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		b.WriteString("        "[b.Len()%8:])
		s = after
	}
}

func (d *decorations) stripChat(s string) string {
	first, _ := cutWord(s)
	switch {
	case s == "" || isHex(strings.TrimSuffix(first, ":")):
		return s
	case s[0] == '>':
		return strings.TrimLeft(s, ">")
	case d.speaker != "" && strings.HasPrefix(s, d.speaker):
		return s[len(d.speaker):]
	}
	if prefix := chatPrefix.FindString(s); prefix != "" {
		return s[len(prefix):]
	}
	// "nick:" looks like any other label, so it counts only in front of a dump.
	if label := speaker.FindString(s); label != "" {
		rest := strings.TrimSpace(s[len(label):])
		word, _ := cutWord(rest)
		_, isHeader := parseHeader(rest)
		_, ownHeader := parseHeader(s)
		_, isOffset := cutOffset(word)
		if isHeader && !ownHeader || (isOffset || startsWithHex(word)) && looksLikeData(rest) {
			d.speaker = strings.TrimSpace(label)
			return rest
		}
	}
	return s
}

func (d *decorations) stripFence(s string) string {
	if strings.HasPrefix(s, "```") || strings.HasPrefix(s, "~~~") {
		s, d.inFence = strings.TrimLeft(s, s[:1]), !d.inFence
		if fenceLabel.MatchString(s) && (len(s) == 1 || !isHex(s)) {
			return ""
		}
	}
	if rest, ok := strings.CutSuffix(s, "```"); ok && d.inFence {
		d.inFence = false
		return rest
	}
	if len(s) > 2 && s[0] == '`' && s[len(s)-1] == '`' {
		return s[1 : len(s)-1]
	}
	return s
}

func (d *decorations) stripComment(l *line) {
	s, marker := l.text, ""
	switch {
	case strings.HasPrefix(s, "/*"):
		// A comment that ends in mid-line stands beside the data, not around it.
		if end := strings.Index(s[2:], "*/"); end < 0 || end+4 == len(s) {
			marker, d.inComment = "/*", true
		}
	case strings.HasPrefix(s, "//"):
		marker = "//"
	case strings.HasPrefix(s, "#"), strings.HasPrefix(s, ";"), strings.HasPrefix(s, "* ") && l.marker != "*":
		marker = s[:1]
	}
	if marker != "" {
		l.commented, s = true, s[len(marker):]
		if l.marker == "" {
			l.marker = marker
		}
	}
	if d.inComment {
		d.inComment = !strings.Contains(s, "*/")
		s = strings.TrimSuffix(s, "*/")
	}
	if marker != "" && marker != "*" {
		s = strings.TrimLeft(s, marker[len(marker)-1:]) // as in "///" and "/**"
	}
	l.text = strings.TrimSpace(s)
}

// cutWord splits s at its first space. The rest keeps its leading spaces.
func cutWord(s string) (word, rest string) {
	if i := strings.IndexByte(s, ' '); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}
