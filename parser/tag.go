package parser

import (
	"fmt"
	"slices"
	"strings"
)

// startTag reads a start tag after its "<".
func (s *scanner) startTag(line int) {
	e := &s.element
	*e = Element{Name: s.name(), Attrs: e.Attrs[:0], Line: line}
	if e.Name == "" || e.Name[0] < ':' { // digits, "-" and "." cannot start a name
		s.pos -= len(e.Name)
		s.fail(line, `expected an element name after "<", found %s`, s.found())
		return
	}
	if s.depth == MaxDepth {
		s.failLimit("<%s> is nested deeper than the limit of %d elements", MaxDepth)
		return
	}
	name := e.Name
	for !s.stopped {
		s.plainAttributes()
		s.skipSpace()
		switch {
		case len(e.Attrs) > MaxAttrs:
			s.failLimit("<%s> has more attributes than the limit of %d", MaxAttrs)
		case s.accept("/>"):
			s.handler.StartElement(e)
			s.handler.EndElement(name)
			return
		case s.accept(">"):
			s.open[s.depth] = openElement{name, line}
			s.depth++
			s.handler.StartElement(e)
			return
		default:
			s.attribute()
		}
	}
}

// plainAttributes reads attributes for as long as they have the usual form: a space and name="value",
// with no reference. It is the fast path, and leaves every other form to attribute.
func (s *scanner) plainAttributes() {
	src, pos, attrs := s.src, s.pos, s.element.Attrs
	for pos < len(src) && src[pos] == ' ' && len(attrs) <= MaxAttrs {
		equals := skipClass(src, pos+1, className)
		if equals == pos+1 || !strings.HasPrefix(src[equals:], `="`) {
			break
		}
		quote := skipClass(src, equals+2, classValue)
		if quote == len(src) || src[quote] != '"' {
			break
		}
		attrs = append(attrs, Attr{src[pos+1 : equals], src[equals+2 : quote]})
		pos = quote + 1
	}
	s.pos, s.element.Attrs = pos, attrs
}

func (s *scanner) attribute() {
	name := s.name()
	if name == "" {
		s.failTag(`expected an attribute, ">" or "/>"`)
		return
	}
	s.skipSpace()
	if !s.accept("=") {
		s.failTag(`expected "=" and a value after attribute ` + clip(name))
		return
	}
	var value string
	s.skipSpace()
	if s.peek() == '"' || s.peek() == '\'' {
		value = s.quotedValue(name)
	} else {
		value = s.bareValue(name)
	}
	s.element.Attrs = append(s.element.Attrs, Attr{name, value})
}

func (s *scanner) quotedValue(attr string) string {
	start := s.pos + 1
	raw, _, closed := strings.Cut(s.src[start:], s.src[start-1:start])
	switch {
	case !closed:
		s.fail(s.element.Line, "unterminated value of %s in <%s>: the file ends (EOF) before its closing quote",
			clip(attr), clip(s.element.Name))
		return ""
	case strings.IndexByte(raw, 0) >= 0:
		s.fail(s.element.Line, "the value of %s in <%s> holds %s", clip(attr), clip(s.element.Name), foundNUL)
		return ""
	}
	s.pos = start + len(raw) + 1
	return s.unescape(raw, s.element.Line, attr)
}

// bareValue reads a value without quotes, which ends at a space or at the end of the tag.
func (s *scanner) bareValue(attr string) string {
	start := s.pos
	s.pos = skipRunes(s.src, start, isBareValue)
	if s.peek() == '>' && s.src[s.pos-1] == '/' {
		s.pos--
	}
	raw := s.src[start:s.pos]
	switch c := s.peek(); {
	case raw == "":
		s.failTag("expected a value for attribute " + clip(attr))
	case c == '=':
		s.fail(s.element.Line, "attribute %s in <%s> has no value, or one that needs quotes", clip(attr), clip(s.element.Name))
	case c == '"' || c == '\'':
		s.failRunawayValue()
		s.fail(s.element.Line, "the value of %s in <%s> lacks its opening quote", clip(attr), clip(s.element.Name))
	}
	return s.unescape(raw, s.element.Line, attr)
}

// failRunawayValue ends the scan if a value of the broken tag lacks its closing quote. Such a
// value runs on to the opening quote of the next attribute, so it can be recognised by its
// final "=". The scanner only notices a fault after that, which would blame the wrong attribute.
func (s *scanner) failRunawayValue() {
	e := &s.element
	for _, a := range slices.Backward(e.Attrs) {
		if strings.HasSuffix(strings.TrimRightFunc(a.Value, isSpace), "=") {
			s.fail(e.Line, "unterminated value of %s in <%s>: its closing quote is missing", clip(a.Name), clip(e.Name))
			return
		}
	}
}

// failTag ends the scan inside a start tag.
func (s *scanner) failTag(expected string) {
	e := &s.element
	s.failRunawayValue()
	problem := "broken"
	if s.pos == len(s.src) || s.peek() == '<' {
		problem = "unclosed"
	}
	where := ""
	if line := s.currentLine(); line != e.Line {
		where = fmt.Sprintf(" on line %d", line)
	}
	s.fail(e.Line, "%s tag <%s>: %s, found %s%s", problem, clip(e.Name), expected, s.found(), where)
}

// endTag reads an end tag after its "</".
func (s *scanner) endTag(line int) {
	name := s.name()
	if name == "" {
		s.fail(line, `expected an element name after "</", found %s`, s.found())
		return
	}
	s.skipSpace()
	if !s.accept(">") {
		s.fail(line, `unclosed end tag </%s>: expected ">", found %s`, clip(name), s.found())
		return
	}
	if s.depth == 0 {
		s.fail(line, "end tag </%s> has no start tag", clip(name))
		return
	}
	matches := func(e openElement) bool { return strings.EqualFold(e.name, name) }
	switch inner := s.open[s.depth-1]; {
	case matches(inner):
		s.depth--
		s.handler.EndElement(inner.name)
	case slices.ContainsFunc(s.open[:s.depth], matches):
		s.fail(inner.line, `unclosed <%s>: it needs "/>" or an end tag before the </%s> on line %d`,
			clip(inner.name), clip(name), line)
	default:
		s.fail(line, "end tag </%s> has no start tag; the open element is <%s> from line %d",
			clip(name), clip(inner.name), inner.line)
	}
}
