package loader

import (
	"cmp"
	"regexp"
	"strings"
)

// This file gives XML comments to the elements that they describe: the one whose start tag is on
// the same line in front of the comment, or else the one that starts directly below it.

// commentState is the comment that waits for an element.
type commentState struct {
	text    string
	endLine int
}

var startTag = regexp.MustCompile(`<[A-Za-z]+\s+\w+\s*=`)

// Comment implements [parser.CommentHandler].
func (l *loader) Comment(text string, line int) {
	endLine := line + strings.Count(text, "\n")
	if l.halted || l.skipped > 0 || len(text) > maxValue || strings.Contains(text, "<Data") || startTag.MatchString(text) {
		return // The last is a definition that has been switched off.
	}
	text = strings.TrimSpace(text)
	if own := l.commentOfTag(line); own != nil {
		*own = joinComments(*own, text)
		return
	}
	if l.tag.line == line && len(l.open) > 1 {
		return // It describes an element that keeps no comment.
	}
	if l.comment.endLine < line-1 {
		l.comment.text = ""
	}
	l.comment = commentState{joinComments(l.comment.text, text), endLine}
}

func joinComments(first, second string) string {
	if first == "" || len(first)+len(second) > maxValue {
		return cmp.Or(first, second)
	}
	return first + "\n" + second
}

// commentOfTag returns the comment of the last start tag, if that is on a line and can have one.
func (l *loader) commentOfTag(line int) *string {
	switch kind := l.tag.kind; {
	case l.tag.line != line || !l.defines:
	case kind == eStruct:
		return &l.current.Comment
	case kind == eEnum || kind == eFlags:
		return &l.enum.Comment
	case kind == eValue && len(l.enum.Values) > 0:
		return &l.enum.Values[len(l.enum.Values)-1].Comment
	case kind == eData && len(l.fields) > 0 && l.fields[len(l.fields)-1].Line == line:
		return &l.fields[len(l.fields)-1].Comment
	}
	return nil
}

// takeComment returns the comment above the start tag being handled, or "".
func (l *loader) takeComment() string {
	waiting := l.comment
	if waiting.text == "" || waiting.endLine < l.tag.line-1 {
		return ""
	}
	l.comment = commentState{}
	return waiting.text
}
