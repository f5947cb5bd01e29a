package dump

import (
	"cmp"
	"regexp"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxLabel is the length of the longest label.
const maxLabel = 256

var (
	// speaker matches a nick, or the name of a field. The hex after it continues the packet above.
	speaker = regexp.MustCompile(`^[\pL_][\pL\d_ .#-]{0,40}[:=]$`)
	// rareMarker matches comment markers that also have other uses, so they count only in front of data.
	rareMarker = anyCase(`^(?:-{2,3}|%+|!|'+|::|@?REM)$`)
	// logged matches what a logger writes before each packet.
	logged = anyCase(`\d:\d\d:\d\d|\b(?:sen[dt]|sending|recv|received?|[rt]x)\b|` + parties)
	// labelEnd matches a label that is more than a damaged offset: it has words and ends in a sign, or ends
	// in a time or an arrow.
	labelEnd = anyCase(`(?:[a-z][g-z]|[g-z][a-z]|[^\x00-\x7f]{2}).*[:=>\])|]$|(?:^|[ T])[0-2]?\d:[0-5]\d:[0-5]\d(?:[.,]\d+)?Z?:?$|` + parties + `:?$`)
	// notInLabel matches the start of an array, a comment or a string.
	notInLabel = regexp.MustCompile(`\{|//|/\*| # |\\x`)
)

// stripLabel removes whatever stands in front of a row, a header or hex, and then the same from
// the lines that follow.
func (d *decorations) stripLabel(l *line) {
	if startsWithNumber(l.text) || isQuoted(l.text) && strings.Count(l.text, "'") != 1 {
		return
	}
	h, isHeader := parseHeader(l.text)
	if h.HasOpcode || isHeader && !strings.Contains(h.Title, " ") { // A row behind "--" can look like a title.
		return
	}
	if isHeader || d.label == "" || !strings.HasPrefix(l.text+" ", d.label+" ") {
		label := findLabel(l.text)
		if label == "" {
			return
		}
		d.label = label
	}
	if logged.MatchString(d.label) || !isPlain(d.label) {
		l.label = d.label
	}
	if rareMarker.MatchString(d.label) {
		l.commented, l.marker = true, cmp.Or(l.marker, d.label)
	}
	l.text = strings.TrimLeft(l.text[len(d.label):], " ")
}

// isPlain reports whether a label is of a kind that may stand before every line of a packet.
func isPlain(label string) bool { return speaker.MatchString(label) || rareMarker.MatchString(label) }

// findLabel returns the fewest words after which s goes on with data, or "".
func findLabel(s string) string {
	for end := 1; end < min(len(s), maxLabel); end++ {
		if s[end] != ' ' || s[end-1] == ' ' || !isLabel(s[:end], strings.TrimLeft(s[end:], " ")) {
			continue
		}
		if looksLikeData(s[:end]) || notInLabel.MatchString(s[:end]) {
			break
		}
		return s[:end]
	}
	return ""
}

// isLabel reports whether rest is data. The less the label looks like one, the more evidence that takes.
func isLabel(label, rest string) bool {
	rest = rest[:min(len(rest), maxRowText)]
	word, _ := cutWord(rest)
	o, isOffset := cutOffset(rest)
	switch {
	case isQuoted(rest):
		return strings.Contains(rest, `\`)
	case isOffset && o.startsRow() && hasTextColumn(o.rest):
		return true
	case isOffset && len(o.digits) >= 4 && o.value(16)%rowBytes == 0 && (o.mark != "" || strings.HasPrefix(o.rest, "  ")) && scanCells(0, o.rest).allHex():
		return true
	case strings.HasPrefix(rest, "--") || strings.Contains(rest, "->") || word == "Follow:":
		if h, _ := parseHeader(rest); h.Format == Collector || word == "Follow:" {
			return isPlain(label)
		}
	}
	if !isOffset && !startsWithHex(word) {
		return false
	}
	data, bad := decodeHex(rest)
	if len(data) < 2 && bad != "" && !isOffset {
		return false
	}
	if isPlain(label) {
		return looksLikeData(rest)
	}
	// The cheap test spares most words of a log the slow patterns.
	if !strings.ContainsAny(label[len(label)-1:], ":=>])|0123456789Zz") && hint(label) == types.Both || !labelEnd.MatchString(label) {
		return false
	}
	// Two or three bytes after a sentence are taken as part of it.
	isSentence := !logged.MatchString(label) && !strings.ContainsAny(label, "0123456789[]()<>=|")
	return byteRun.MatchString(rest) || bad == "" && !isSentence && looksLikeData(rest)
}

// startsWithNumber reports whether s is empty, or its first word is hex or an offset.
func startsWithNumber(s string) bool {
	if first, _ := cutWord(s); s == "" || isHex(strings.TrimSuffix(first, ":")) {
		return true
	}
	_, isOffset := cutOffset(s)
	return isOffset
}
