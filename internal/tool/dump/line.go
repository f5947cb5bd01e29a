package dump

import (
	"cmp"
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
	label     string // what a logger wrote before it, if that marks the start of a packet
	indent    int    // the column of text
	tabbed    bool
}

// decorations removes what chats, forums, terminals and source files put around
// the lines of a dump.
type decorations struct {
	inFence   bool
	inComment bool
	label     string // the latest one in front of data, such as "nick:"
}

const (
	clock = `\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?`
	nick  = `<[^<>]{1,40}>:?`
)

var (
	colour     = regexp.MustCompile("\x1b\\[[0-9;]*m")
	chatPrefix = regexp.MustCompile(`^(?:[\[(][^\[\]()]{0,24}?` + clock + `[^\[\]()]{0,8}[\])](?: *` + nick + `)?` +
		`|(?:(?:[\d/.-]{8,10}[ T])?` + clock + ` +)?` + nick + `)`)
	fenceLabel = regexp.MustCompile(`^[A-Za-z][A-Za-z+#-]*$`)
	oddSpaces  = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u00a0", " ", "\u202f", " ", "\x1a", "")
)

// strip fills in l from its text as it was read.
func (d *decorations) strip(l *line, s string) {
	if s == "" {
		return
	}
	if strings.ContainsFunc(s, func(r rune) bool { return r > '~' || r < ' ' && r != '\t' }) {
		s = oddSpaces.Replace(colour.ReplaceAllString(s, ""))
	}
	l.tabbed, l.commented = strings.Contains(s, "\t"), d.inComment
	if l.tabbed {
		s = expandTabs(s)
	}
	l.text = strings.TrimSpace(s)
	// Decorations nest, as in a quoted chat line, but never deeply.
	intact := true // no comment marker has been removed yet
	for range 8 {
		before := len(l.text)
		l.text = strings.TrimSpace(d.stripFence(stripChat(l.text)))
		if intact {
			l.source = l.text
		}
		d.stripComment(l)
		if len(l.text) == before {
			d.stripLabel(l)
		}
		intact = intact && (l.text == l.source || !l.commented)
		if len(l.text) == before {
			break
		}
	}
	l.indent = len(strings.TrimRight(s, " ")) - len(l.text)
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

func stripChat(s string) string {
	if strings.HasPrefix(s, ">") {
		return strings.TrimLeft(s, ">")
	}
	if startsWithNumber(s) {
		return s
	}
	return s[len(chatPrefix.FindString(s)):]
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
		l.commented, l.marker, s = true, cmp.Or(l.marker, marker), s[len(marker):]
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
