package engine

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// NominalSize is the emulator's size of the packet, which is not its length.
func (in *Instance) NominalSize() int {
	var room deepStack
	m := in.machine()
	return int(min(m.nominalSize(m.root, in.frames(&m, nil, nil, &room)), 1<<31-1))
}

func (m *machine) nominalSize(c *rowCode, s stack) int64 {
	var size int64
	for _, f := range c.body.Fields {
		switch {
		case f.Primary != f:
		case f.Storage == layout.InImage:
			size += int64(f.Elements * layout.NominalWidth(m.typeOf(f, s.top())))
		case f.HasRows():
			size += m.nominalRows(f, s)
		case f.Storage == layout.InTexts || f.Type == types.DataStructBytes:
			size += max(int64(f.Def.Text.MinSize()), int64(f.Def.Text.Prefix)+int64(len(m.cells[f.ID].text(s.top()))))
		default:
			size += int64(f.Def.Text.Length)
		}
	}
	return min(size, 1<<31)
}

func (m *machine) nominalRows(array *layout.Field, s stack) int64 {
	c := &m.bodies[array.Rows.ID]
	var rows run
	stored := int64(c.find(s.top(), &rows))
	total := stored
	if array.Def.Rows.Kind <= schema.FixedCount {
		total = int64(min(m.count(array, s).Bits, 1<<31))
	}
	if array.IsClassicArray() && total != stored {
		stored = 0
	}
	var size int64
	s = s.push()
	for row := range int(min(stored, total)) {
		s.top().seek(&rows, row)
		size += m.nominalSize(c, s)
	}
	if stored < total {
		outer := m.fresh
		if array.IsClassicArray() {
			m.fresh = standIn{int32(c.body.ID), int32(min(total, 1<<31-1))}
		}
		// Default rows are all alike, unless an inner count depends on the row's number.
		for ; stored < min(total-1, int64(m.limits.Rows)) && slices.ContainsFunc(c.body.Fields, hasSearchedCount); stored++ {
			s.top().seek(&c.blank, int(stored))
			size += m.nominalSize(c, s)
		}
		s.top().seek(&c.blank, int(stored))
		size += (total - stored) * m.nominalSize(c, s)
		m.fresh = outer
	}
	return min(size, 1<<31)
}

func hasSearchedCount(f *layout.Field) bool { return f.Count != nil && f.Count.Search != nil }
