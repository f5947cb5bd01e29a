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

	flags map[string]bool
	// edits holds every option that any field has had since the last reset.
	edits lower.Edit
}

// HasFlag reports whether a flag is on.
func (s *Settings) HasFlag(name string) bool { return s.flags[name] }

// SetFlag turns a flag on or off, whether or not the layout tests it.
func (s *Settings) SetFlag(l *layout.Layout, name string, on bool) {
	if s.flags == nil {
		s.flags = map[string]bool{}
	}
	s.flags[name] = on
	if id, tested := l.FlagID[name]; tested {
		s.Flags = padded(s.Flags, len(l.Flags))
		s.Flags[id] = on
	}
}

// padded adds zero values to a list until it has n.
func padded[T any](list []T, n int) []T {
	had := len(list)
	list = slices.Grow(list, n-had)[:n]
	clear(list[had:])
	return list
}

// edit changes the options of a field in the given rows, or in all rows if none are given.
// It keeps some of those that it has, and adds others.
func (s *Settings) edit(l *layout.Layout, f *layout.Field, rows []int, keep, add lower.Edit) {
	apply := func(options uint64) uint64 { return options&uint64(keep) | uint64(add) }
	s.edits |= add
	s.Options = padded(s.Options, len(l.Fields))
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
func (s *Settings) Exclude(l *layout.Layout, f *layout.Field, rows []int, excluded bool) {
	if excluded {
		s.edit(l, f, rows, ^lower.Excluded, lower.Excluded)
	} else {
		s.edit(l, f, rows, ^lower.Excluded, 0)
	}
}

// forgetRows drops the options of the rows that an array in the given rows has had.
func (s *Settings) forgetRows(body *layout.Body, rows []int) {
	if len(s.Options) == 0 {
		return
	}
	for _, f := range body.Fields {
		maps.DeleteFunc(s.Options[f.ID].Rows, func(path layout.RowPath, _ uint64) bool { return slices.Equal(path[:len(rows)], rows) })
	}
	for _, inner := range body.Bodies {
		s.forgetRows(inner, rows)
	}
}

// adapt makes the settings fit a layout that has gained fields.
func (s *Settings) adapt(l *layout.Layout) {
	s.Flags = s.Flags[:0]
	for _, name := range l.Flags {
		s.Flags = append(s.Flags, s.flags[name])
	}
	if len(s.Options) > 0 {
		s.Options = padded(s.Options, len(l.Fields))
	}
}

// reset keeps the memory, so that a reused instance does not allocate.
func (s *Settings) reset() {
	for i := range s.Options {
		s.Options[i].All = 0
		clear(s.Options[i].Rows)
	}
	clear(s.flags)
	s.Flags, s.FloatColors, s.edits = s.Flags[:0], false, 0
}

func (s *Settings) clone() Settings {
	c := *s
	c.flags, c.Flags, c.Options = maps.Clone(s.flags), slices.Clone(s.Flags), slices.Clone(s.Options)
	for i := range c.Options {
		c.Options[i].Rows = maps.Clone(c.Options[i].Rows)
	}
	return c
}
