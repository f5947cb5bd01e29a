package layout

import "slices"

// Pattern is a flattened name that may depend on the row that asks for it.
type Pattern struct {
	Parts []string // joined by the row number
	// Suffixed adds the suffix that the row's own fields have, less its first Cut bytes.
	Suffixed bool
	Cut      int
}

func (p *Pattern) appendName(dst []byte, depth, outer, row int) []byte {
	for i, part := range p.Parts {
		if i > 0 {
			dst = appendNumber(dst, row)
		}
		dst = append(dst, part...)
	}
	if !p.Suffixed || depth == 0 {
		return dst
	}
	start := len(dst)
	if depth == 1 {
		dst = AppendIndex(dst, row)
	} else {
		dst = AppendNested(dst, outer, row)
	}
	return append(dst[:start], dst[min(start+p.Cut, len(dst)):]...)
}

// Search is a reference that has to be looked up for each packet, because it reaches
// into other rows. No definition of the emulator has one that can succeed.
type Search struct {
	Layout  *Layout
	Scope   *Body
	Pattern Pattern
	Targets []*Field // all that it can find
}

// RowCounter returns the number of rows that a body has within the outer rows of a path,
// and whether its array has been sized at all.
type RowCounter func(body *Body, path RowPath) (rows int, sized bool)

// Find looks the reference up for the row of the scope that a path leads to. It returns the
// field and the path to its row, or nil.
func (s *Search) Find(from RowPath, count RowCounter) (*Field, RowPath) {
	outer, row := 0, 0
	if depth := s.Scope.Depth; depth > 0 {
		row = from[depth-1]
	}
	if depth := s.Scope.Depth; depth > 1 {
		outer = from[depth-2]
	}
	m, ok := s.find(outer, row, func(m Match) bool { return m.Prototype && s.Scope.Depth > 1 || m.Exists(from, count) })
	if !ok || m.Prototype {
		return nil, from
	}
	return m.Field, m.Path(from)
}

func (s *Search) find(outer, row int, exists func(Match) bool) (Match, bool) {
	var buf NameBuffer
	name := s.Pattern.appendName(buf[:0], s.Scope.Depth, outer, row)
	return s.Layout.find(scope{s.Scope, outer}, name, 0, 0, exists)
}

// Reachable lists, in the order tried, the fields that the search can end on for
// one row, whatever other rows there are.
func (s *Search) Reachable(outer, row int) []*Field {
	var matches []Match
	s.find(outer, row, func(m Match) bool {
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

// Exists reports whether the lookup meets the match, given the rows that there are.
func (m Match) Exists(from RowPath, count RowCounter) bool {
	body, path := m.Field.Body, m.Path(from)
	if !m.Prototype {
		for depth, outer := range body.Chain {
			if rows, _ := count(outer, path); uint(path[depth]) >= uint(rows) {
				return false
			}
		}
		return true
	}
	// An array shows its inner arrays as defined until it is sized, and after that
	// those of its rows, which go no deeper.
	rows, sized := count(body.Chain[0], path)
	switch body.Depth {
	case 1:
		return m.Row == NoRow || m.Row >= rows
	case NamedDepth:
		return !sized || rows > 0
	}
	return !sized
}
