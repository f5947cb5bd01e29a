package value

import (
	"maps"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
)

// Settings holds what governs a packet beside its values: flags, fields that are
// left out or written as another type, and the form of colours.
type Settings struct {
	interp.Settings
	FloatColors bool
	// Stepwise turns the fast paths of writing off, so that tests can compare them with the rules.
	Stepwise bool

	// edits holds every option that any field has had since the last reset.
	edits lower.Edit
}

// SetFlag turns a flag on or off.
func (s *Settings) SetFlag(name string, on bool) {
	if s.Flags == nil {
		s.Flags = map[string]bool{}
	}
	s.Flags[name] = on
}

// edit changes the options of a field in the given rows, or in all rows if none are given.
// It keeps some of those that it has, and adds others.
func (s *Settings) edit(f *layout.Field, rows []int, keep, add lower.Edit) {
	apply := func(options uint64) uint64 { return options&uint64(keep) | uint64(add) }
	s.edits |= add
	if missing := f.Primary.ID + 1 - len(s.Options); missing > 0 {
		s.Options = append(s.Options, make([]interp.FieldOptions, missing)...)
	}
	field := &s.Options[f.Primary.ID]
	if len(rows) == 0 {
		field.All = apply(field.All)
		for path, options := range field.Rows {
			field.Rows[path] = apply(options)
		}
		return
	}
	var path layout.RowPath
	copy(path[:], rows)
	options, ok := field.Rows[path]
	if !ok {
		options = field.All
	}
	if field.Rows == nil {
		field.Rows = map[layout.RowPath]uint64{}
	}
	field.Rows[path] = apply(options)
}

// Exclude leaves a field out, or brings it back, in the given rows or in all.
func (s *Settings) Exclude(f *layout.Field, rows []int, excluded bool) {
	if excluded {
		s.edit(f, rows, ^lower.Excluded, lower.Excluded)
	} else {
		s.edit(f, rows, ^lower.Excluded, 0)
	}
}

// forgetRows drops the options of the rows that an array in the given rows has had.
func (s *Settings) forgetRows(body *layout.Body, rows []int) {
	if len(s.Options) == 0 {
		return
	}
	for _, f := range body.Fields {
		maps.DeleteFunc(s.Of(f).Rows, func(path layout.RowPath, _ uint64) bool { return slices.Equal(path[:len(rows)], rows) })
	}
	for _, inner := range body.Bodies {
		s.forgetRows(inner, rows)
	}
}

// reset keeps the memory, so that a reused instance does not allocate.
func (s *Settings) reset() {
	for i := range s.Options {
		s.Options[i].All = 0
		clear(s.Options[i].Rows)
	}
	clear(s.Flags)
	s.FloatColors, s.edits = false, 0
}

func (s *Settings) clone() Settings {
	c := *s
	c.Flags, c.Options = maps.Clone(s.Flags), slices.Clone(s.Options)
	for i := range c.Options {
		c.Options[i].Rows = maps.Clone(c.Options[i].Rows)
	}
	return c
}
