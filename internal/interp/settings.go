package interp

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
)

// Settings holds what governs the packet of an instance beside its values.
type Settings struct {
	Flags   []bool         // by the layout's flag index; it may be shorter
	Options []FieldOptions // by field ID; empty until a field has an option
}

// FieldOptions holds the options of one field, as bits that the steps test.
type FieldOptions struct {
	All  uint64
	Rows map[layout.RowPath]uint64 // these win over All
}

func (s *Settings) hasFlag(id int) bool { return s != nil && id < len(s.Flags) && s.Flags[id] }

// options returns the options of a field in the row on top of a stack.
func (s *Settings) options(f *layout.Field, at stack) uint64 {
	if s == nil || len(s.Options) == 0 {
		return 0
	}
	o := &s.Options[f.ID]
	// Nothing of the stored rows shows in the default rows that stand in for them.
	if len(o.Rows) > 0 && !slices.ContainsFunc(at, func(c cursor) bool { return c.standIn != nil }) {
		if own, ok := o.Rows[at.path()]; ok {
			return own
		}
	}
	return o.All
}
