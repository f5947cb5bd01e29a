package engine

import (
	"maps"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Switches holds what governs a packet beside its values: flags, fields that are
// left out or written as another type, and the form of colours. A nil *Switches has none.
type Switches struct {
	FloatColors bool

	flagNames []string
	flags     []bool       // by the layout's flag index
	edits     []fieldEdits // by field ID; empty until there is an edit
}

type edit struct {
	excluded bool
	writeAs  types.DataType
}

type fieldEdits struct {
	all  edit
	rows map[rowKey]edit // these win over all
}

// rowKey holds each row number plus one, and zeros after the last.
type rowKey [len(layout.RowPath{})]uint32

func keyOf(rows []int) (key rowKey) {
	for i, row := range rows {
		key[i] = uint32(row) + 1
	}
	return key
}

func (w *Switches) style() style {
	var s style
	if w != nil && len(w.edits) > 0 {
		s |= detailed
	}
	if w != nil && w.FloatColors {
		s |= floatColors
	}
	return s
}

func (w *Switches) hasFlag(i int) bool { return w != nil && i < len(w.flags) && w.flags[i] }

// Flags returns the names of the flags that are on. The caller must not change it.
func (w *Switches) Flags() []string {
	if w == nil {
		return nil
	}
	return w.flagNames
}

// SetFlag turns a flag on or off, whether or not the layout tests it.
func (w *Switches) SetFlag(l *layout.Layout, name string, on bool) {
	w.flagNames = slices.DeleteFunc(w.flagNames, func(s string) bool { return s == name })
	if on {
		w.flagNames = append(w.flagNames, name)
	}
	w.indexFlags(l)
}

func (w *Switches) indexFlags(l *layout.Layout) {
	w.flags = w.flags[:0]
	for _, name := range l.Flags {
		w.flags = append(w.flags, slices.Contains(w.flagNames, name))
	}
}

func (w *Switches) edit(f *layout.Field, s stack) edit {
	if w == nil || len(w.edits) == 0 {
		return edit{}
	}
	edits := &w.edits[f.Primary.ID]
	if len(edits.rows) > 0 {
		var key rowKey
		for i := range s[1:] {
			key[i] = uint32(s[i+1].row) + 1
		}
		if e, ok := edits.rows[key]; ok {
			return e
		}
	}
	return edits.all
}

// change edits a field in the given rows, or in all rows if none are given.
func (w *Switches) change(l *layout.Layout, f *layout.Field, rows []int, apply func(edit) edit) {
	if len(w.edits) == 0 {
		w.edits = extend(w.edits, len(l.Fields))
	}
	edits := &w.edits[f.Primary.ID]
	if len(rows) == 0 {
		edits.all = apply(edits.all)
		for key, e := range edits.rows {
			edits.rows[key] = apply(e)
		}
		return
	}
	key := keyOf(rows)
	e, ok := edits.rows[key]
	if !ok {
		e = edits.all
	}
	if edits.rows == nil {
		edits.rows = map[rowKey]edit{}
	}
	edits.rows[key] = apply(e)
}

// Exclude leaves a field out, or brings it back, in the given rows or in all.
func (w *Switches) Exclude(l *layout.Layout, f *layout.Field, rows []int, excluded bool) {
	w.change(l, f, rows, func(e edit) edit { return edit{excluded, e.writeAs} })
}

// forgetRows drops the edits of the rows that an array in the given rows has had.
func (w *Switches) forgetRows(body *layout.Body, rows []int) {
	if w == nil || len(w.edits) == 0 {
		return
	}
	prefix, depth := keyOf(rows), len(rows)
	for _, f := range body.Fields {
		maps.DeleteFunc(w.edits[f.ID].rows, func(key rowKey, _ edit) bool { return slices.Equal(key[:depth], prefix[:depth]) })
	}
	for _, inner := range body.Bodies {
		w.forgetRows(inner, rows)
	}
}

func (w *Switches) reset() {
	for i := range w.edits {
		w.edits[i].all = edit{}
		clear(w.edits[i].rows)
	}
	*w = Switches{flagNames: w.flagNames[:0], flags: w.flags[:0], edits: w.edits[:0]}
}

func (w *Switches) clone() Switches {
	c := Switches{FloatColors: w.FloatColors, flagNames: slices.Clone(w.flagNames), flags: slices.Clone(w.flags)}
	for _, edits := range w.edits {
		c.edits = append(c.edits, fieldEdits{edits.all, maps.Clone(edits.rows)})
	}
	return c
}
