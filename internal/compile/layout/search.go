package layout

import (
	"slices"
	"strconv"
	"strings"
)

// pattern is a name in a classic attribute, which may depend on the row that asks.
type pattern struct {
	parts []string // joined by the row number
	// suffixed adds the suffix that the row's own fields have, less its first cut bytes.
	suffixed bool
	cut      int
}

func literal(name string) pattern { return pattern{parts: []string{name}} }

// sibling names a field of the same row.
func sibling(name string) pattern { return pattern{parts: []string{name}, suffixed: true} }

func (p pattern) appendName(dst []byte, depth, outer, row int) []byte {
	for i, part := range p.parts {
		if i > 0 {
			dst = strconv.AppendInt(dst, int64(row), 10)
		}
		dst = append(dst, part...)
	}
	if !p.suffixed || depth == 0 {
		return dst
	}
	start := len(dst)
	if depth == 1 {
		dst = AppendIndex(dst, row)
	} else {
		dst = AppendNested(dst, outer, row)
	}
	return append(dst[:start], dst[min(start+p.cut, len(dst)):]...)
}

// Search is a classic reference that has to be looked up for each packet, because it
// reaches into other rows. No definition of the emulator has one that can succeed.
type Search struct {
	layout  *Layout
	Scope   *Body
	pattern pattern
	targets []*Field
}

// Find looks the reference up for a row of the scope, whose enclosing row is outer.
// It reports false for a prototype, which never has a value.
func (s *Search) Find(outer, row int, exists func(Match) bool) (Match, bool) {
	var buf NameBuffer
	name := s.pattern.appendName(buf[:0], s.Scope.Depth, outer, row)
	m, ok := s.layout.find(scope{s.Scope, outer}, name, 0, 0, exists)
	return m, ok && !m.Prototype
}

// classicRef resolves a classic name from a body. It gives nil if the name can
// never stand for a field with a value.
func (c *compiler) classicRef(body *Body, p pattern) *Ref {
	if p.suffixed && p.cut == 0 {
		if f := c.fieldIn(body, p.parts[0]); f != nil && f.Elements > 0 {
			return &Ref{Field: f}
		}
	}
	s := &Search{layout: c.Layout, Scope: body, pattern: p}
	if body.Depth == 0 || body.Depth == 1 && len(p.parts) == 1 && !p.suffixed {
		s.targets = s.reachable(0, 0)
	} else {
		s.targets = c.possibleTargets(s)
	}
	switch {
	case len(s.targets) == 0:
		return nil
	case s.targets[0].Body.Depth == 0:
		return &Ref{Field: s.targets[0]}
	}
	return &Ref{Search: s}
}

// reachable lists, in the order tried, the fields that the search can end on for
// one row, whatever other rows there are.
func (s *Search) reachable(outer, row int) []*Field {
	var matches []Match
	s.Find(outer, row, func(m Match) bool {
		matches = append(matches, m)
		return false
	})
	slices.SortFunc(matches, compareMatches)
	var fields []*Field
	for _, m := range matches {
		if !m.Prototype {
			fields = append(fields, m.Field)
		}
		depth := m.Field.Body.Depth
		if depth == 0 || m.Prototype && m.Row == NoRow && depth <= max(s.Scope.Depth, 1) {
			break // This one is always there.
		}
	}
	return fields
}

// possibleTargets bounds the targets of a name that differs from row to row. Only a
// field that equals it apart from digits and underscores can match. Where no name
// involved has a digit of its own, rows 0 and 1 behave as all others do.
func (c *compiler) possibleTargets(s *Search) []*Field {
	if c.lookalikes == nil {
		c.lookalikes = map[*Body]map[string][]*Field{}
	}
	if c.lookalikes[s.Scope] == nil {
		c.lookalikes[s.Scope] = byLetters(s.Scope)
	}
	text := strings.Join(s.pattern.parts, "")
	alike := c.lookalikes[s.Scope][letters(text)]
	numbered := s.pattern.cut > 0 || strings.ContainsAny(text, digits) ||
		slices.ContainsFunc(alike, func(f *Field) bool { return strings.ContainsAny(f.Name, digits) })
	if numbered {
		return alike
	}
	return slices.Concat(s.reachable(0, 0), s.reachable(0, 1), s.reachable(1, 0), s.reachable(1, 1))
}

// byLetters indexes the fields that a search from an array's body can end on.
func byLetters(from *Body) map[string][]*Field {
	index := map[string][]*Field{}
	for _, body := range append([]*Body{from}, from.Bodies...) {
		for _, f := range body.Fields {
			if f.Elements > 0 && f.Primary == f && (scope{body: from}).holds(body) {
				key := letters(f.Name)
				index[key] = append(index[key], f)
			}
		}
	}
	return index
}

const digits = "0123456789"

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, name)
}
