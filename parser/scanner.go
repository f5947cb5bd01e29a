package parser

import (
	"strings"
	"unicode/utf8"
)

// scanner walks the text once, from start to end.
type scanner struct {
	file    string
	src     string
	pos     int
	handler Handler

	line    int // the line of the byte at counted
	counted int // the position up to which lines have been counted

	element Element // reused for every start tag
	open    [MaxDepth]openElement
	depth   int

	faults  []error
	stopped bool
}

type openElement struct {
	name string
	line int
}

func (s *scanner) run() {
	for !s.stopped && !s.element.stop {
		s.skipSpace()
		switch {
		case s.pos == len(s.src):
			if s.depth > 0 {
				e := s.open[s.depth-1]
				s.fail(e.line, "unclosed <%s>: the file ends (EOF) before its end tag", clip(e.name))
			}
			return
		case s.peek() == '<':
			s.markup()
		default:
			s.text()
		}
	}
}

// currentLine returns the line of the current position, which never moves back.
func (s *scanner) currentLine() int {
	s.line += strings.Count(s.src[s.counted:s.pos], "\n")
	s.counted = s.pos
	return s.line
}

// peek returns the current byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.pos < len(s.src) {
		return s.src[s.pos]
	}
	return 0
}

// accept moves past token if it stands at the current position.
func (s *scanner) accept(token string) bool {
	if !strings.HasPrefix(s.src[s.pos:], token) {
		return false
	}
	s.pos += len(token)
	return true
}

func (s *scanner) skipSpace() {
	s.pos = skipClass(s.src, s.pos, classSpace)
	if s.peek() >= utf8.RuneSelf {
		s.pos = skipRunes(s.src, s.pos, isSpace)
	}
}

// name reads a name, which is empty if none stands at the current position.
func (s *scanner) name() string {
	start := s.pos
	s.pos = skipClass(s.src, start, className)
	if s.peek() >= utf8.RuneSelf {
		s.pos = skipRunes(s.src, s.pos, isName)
	}
	return s.src[start:s.pos]
}

// markup reads whatever starts with "<".
func (s *scanner) markup() {
	line := s.currentLine()
	if s.accept(conflictMarker) {
		s.fail(line, "unresolved merge conflict marker %s", conflictMarker)
		return
	}
	s.pos++
	switch {
	case s.accept("/"):
		s.endTag(line)
	case s.accept("!--"):
		text := s.through("-->", "comment", line)
		if h, ok := s.handler.(CommentHandler); ok && !s.stopped {
			h.Comment(text, line)
		}
	case s.accept("?"):
		s.instruction(line)
	case s.accept("![CDATA["):
		s.cdata(line)
	case s.accept("!"):
		s.declaration(line)
	default:
		s.startTag(line)
	}
}

// through moves past the end of a construct and returns what came before that end.
func (s *scanner) through(end, construct string, line int) string {
	body, _, ok := strings.Cut(s.src[s.pos:], end)
	if !ok {
		s.fail(line, "unclosed %s: the file ends (EOF) before %q", construct, end)
		return ""
	}
	s.pos += len(body) + len(end)
	return body
}

// instruction skips a processing instruction. It refuses an XML declaration that lacks its "?>",
// which would otherwise swallow every element up to the next one.
func (s *scanner) instruction(line int) {
	target := s.name()
	body := s.through("?>", "processing instruction", line)
	if strings.EqualFold(target, "xml") && strings.Contains(body, "<") {
		s.fail(line, `unclosed XML declaration: it must end with "?>"`)
	}
}

func (s *scanner) cdata(line int) {
	s.skipSpace()
	first := s.currentLine()
	if text := strings.TrimRightFunc(s.through("]]>", "CDATA section", line), isSpace); text != "" {
		s.handler.Text(text, first)
	}
}

// declaration reads what follows "<!" when it is neither a comment nor CDATA.
func (s *scanner) declaration(line int) {
	switch keyword := s.name(); {
	case strings.EqualFold(keyword, "DOCTYPE"):
		s.doctype(line)
	case strings.EqualFold(keyword, "ENTITY"):
		s.fail(line, "entity definitions are not supported")
	default:
		s.fail(line, `unknown markup "<!%s"; a comment starts with "<!--"`, clip(keyword))
	}
}

func (s *scanner) doctype(line int) {
	for !s.stopped {
		switch c := s.peek(); c {
		case '>':
			s.pos++
			return
		case '"', '\'':
			s.pos++
			s.through(string(rune(c)), "quote in DOCTYPE", line)
		case '[':
			s.fail(line, "entity definitions and other declarations inside a DOCTYPE are not supported")
		case '<', 0:
			s.fail(line, `unclosed DOCTYPE: expected ">", found %s`, s.found())
		default:
			s.pos++
		}
	}
}

// text reads up to the next markup, starting at a character that is not blank.
func (s *scanner) text() {
	line := s.currentLine()
	raw, _, _ := strings.Cut(s.src[s.pos:], "<")
	if i := strings.IndexByte(raw, 0); i >= 0 {
		s.pos += i
		s.fail(s.currentLine(), "found %s", foundNUL)
		return
	}
	s.pos += len(raw)
	text := strings.TrimFunc(s.unescape(raw, line, ""), isSpace)
	if text != "" && !s.stopped {
		s.handler.Text(text, line)
	}
}
