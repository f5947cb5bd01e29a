package engine

// This file follows the classic references that lead into other rows.

import (
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
)

// search returns the field that a search finds, or nil, and the stack of its row.
// That is built in room, since the search may lead to another row of the scope.
func (m *machine) search(search *layout.Search, s stack, room *deepStack) (*layout.Field, stack) {
	outer, row := 0, s.top().row
	if len(s) > 1 {
		outer = s[len(s)-2].row
	}
	probe := stack(room[:copy(room[:], s[:max(search.Scope.Depth, 1)])])
	match, ok := search.Find(outer, row, func(match layout.Match) bool { return m.exists(match, probe) })
	if !ok {
		return nil, probe
	}
	found, _ := m.descend(match, probe)
	return match.Field, found
}

// descend pushes the rows of a match that s does not have yet.
func (m *machine) descend(match layout.Match, s stack) (stack, bool) {
	chain := match.Field.Body.Chain
	for _, body := range chain[len(s)-1:] {
		row := match.Outer
		if body == match.Field.Body {
			row = match.Row
		}
		var rows run
		if n := m.rowsSeen(body, s.top(), &rows); row >= n {
			return s, false
		}
		s = s.push()
		s.top().seek(&rows, row)
	}
	return s, true
}

// exists is [Instance.Exists] for the memory that s leads to.
func (m *machine) exists(match layout.Match, s stack) bool {
	if !match.Prototype {
		_, ok := m.descend(match, s)
		return ok
	}
	if len(s) > 1 {
		return true // The search began in the prototype's own array.
	}
	top := &m.bodies[match.Field.Body.Chain[0].ID]
	return prototypeExists(match, m.rowsSeen(top.body, s.top(), new(run)), top.bound || m.fresh.body != 0 || s.top().slot(top.body).Given)
}

// standIn gives the body, by its ID, and the number of default rows. Its zero value is none.
type standIn struct{ body, rows int32 }

// rowsSeen is [rowCode.find] for a search, which sees the rows that are being written.
func (m *machine) rowsSeen(body *layout.Body, f *frame, r *run) int {
	if int(m.fresh.body) != body.ID {
		return m.bodies[body.ID].find(f, r)
	}
	*r = m.bodies[body.ID].blank
	return int(m.fresh.rows)
}

// prototypeExists reports whether a search meets a prototype, from the state of the
// outermost array around it. That shows its inner arrays as defined until it is
// sized, and after that those of its rows, which go no deeper.
func prototypeExists(match layout.Match, rows int, given bool) bool {
	switch match.Field.Body.Depth {
	case 1:
		return match.Row == layout.NoRow || match.Row >= rows
	case 2:
		return !given || rows > 0
	}
	return !given
}
