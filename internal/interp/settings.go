package interp

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
)

// Settings holds what governs the packet of an instance beside its values.
type Settings struct {
	Flags   map[string]bool
	Options []FieldOptions // by field ID, up to the last field that has had an option
}

// FieldOptions holds the options of one field, as bits that the steps test.
type FieldOptions struct {
	All  uint64
	Rows map[layout.RowPath]uint64 // these win over All
}

// Of returns the options of a field.
func (s *Settings) Of(f *layout.Field) FieldOptions {
	if s == nil || f.ID >= len(s.Options) {
		return FieldOptions{}
	}
	return s.Options[f.ID]
}

// options returns the options of a field in the row on top of a stack.
func (s *Settings) options(f *layout.Field, at stack) uint64 {
	o := s.Of(f)
	// Nothing of the stored rows shows in the default rows that stand in for them.
	if len(o.Rows) > 0 && !slices.ContainsFunc(at, func(c cursor) bool { return c.standIn != nil }) {
		if own, ok := o.Rows[at.path()]; ok {
			return own
		}
	}
	return o.All
}
