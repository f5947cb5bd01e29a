package classic

import (
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
)

func literal(name string) layout.Pattern { return layout.Pattern{Parts: []string{name}} }

// sibling names a field of the same row.
func sibling(name string) layout.Pattern {
	return layout.Pattern{Parts: []string{name}, Suffixed: true}
}

// withRowNumber makes %i stand for the number that ends the full name of f.
func withRowNumber(name string, f *layout.Field) layout.Pattern {
	parts := strings.Split(name, "%i")
	switch {
	case f.Body.Depth == 0:
		return literal(strings.Join(parts, strconv.Itoa(atoi(afterLastUnderscore(f.Name)))))
	case f.Body.Depth == 1 && len(parts) == 2 && strings.HasSuffix(name, "_%i"):
		return sibling(strings.TrimSuffix(name, "_%i"))
	}
	return layout.Pattern{Parts: parts}
}

func afterLastUnderscore(s string) string { return s[strings.LastIndexByte(s, '_')+1:] }

const digits = "0123456789"

// atoi reads the number at the front of s as C does, giving 0 if there is none.
func atoi(s string) int {
	s = strings.TrimLeft(s, " \t")
	rest := strings.TrimLeft(strings.TrimLeft(s, "+-"), digits)
	n, _ := strconv.ParseInt(s[:len(s)-len(rest)], 10, 32)
	return int(n)
}

// resolve finds what a classic name stands for in a body. It gives nil if that can
// never be a field with a value.
func (r *Resolver) resolve(body *layout.Body, p layout.Pattern) *layout.Ref {
	if p.Suffixed && p.Cut == 0 {
		if f := r.layout.FieldIn(body, p.Parts[0]); f != nil && f.Elements > 0 {
			return &layout.Ref{Field: f}
		}
	}
	s := &layout.Search{Layout: r.layout, Scope: body, Pattern: p}
	if body.Depth == 0 || body.Depth == 1 && len(p.Parts) == 1 && !p.Suffixed {
		s.Targets = s.Reachable(0, 0)
	} else {
		s.Targets = r.possibleTargets(s)
	}
	switch {
	case len(s.Targets) == 0:
		return nil
	case s.Targets[0].Body.Depth == 0:
		return &layout.Ref{Field: s.Targets[0]}
	}
	return &layout.Ref{Search: s}
}

// possibleTargets bounds the targets of a name that differs from row to row. Only a
// field that equals it apart from digits and underscores can match. Where no name
// involved has a digit of its own, rows 0 and 1 behave as all others do.
func (r *Resolver) possibleTargets(s *layout.Search) []*layout.Field {
	if r.lookalikes[s.Scope] == nil {
		r.lookalikes[s.Scope] = byLetters(s.Scope)
	}
	text := strings.Join(s.Pattern.Parts, "")
	alike := r.lookalikes[s.Scope][letters(text)]
	numbered := s.Pattern.Cut > 0 || strings.ContainsAny(text, digits) ||
		slices.ContainsFunc(alike, func(f *layout.Field) bool { return strings.ContainsAny(f.Name, digits) })
	if numbered {
		return alike
	}
	return slices.Concat(s.Reachable(0, 0), s.Reachable(0, 1), s.Reachable(1, 0), s.Reachable(1, 1))
}

// byLetters indexes the fields that a search from an array's body can end on.
func byLetters(from *layout.Body) map[string][]*layout.Field {
	index := map[string][]*layout.Field{}
	for _, body := range append([]*layout.Body{from}, from.Bodies...) {
		for _, f := range body.Fields {
			if f.Elements > 0 && f.Primary == f && from.Sees(body) {
				key := letters(f.Name)
				index[key] = append(index[key], f)
			}
		}
	}
	return index
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, name)
}
