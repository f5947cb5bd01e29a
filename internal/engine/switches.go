package engine

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/layout"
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
	rows map[string]edit // by rowKey; these win over all
}

type keyBuffer [4 * len(layout.RowPath{})]byte

func appendRowKey(key []byte, row int) []byte { return binary.BigEndian.AppendUint32(key, uint32(row)) }

func rowKey(key []byte, rows []int) []byte {
	for _, row := range rows {
		key = appendRowKey(key, row)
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
		var buf keyBuffer
		key := buf[:0]
		for i := range s[1:] {
			key = appendRowKey(key, s[i+1].row)
		}
		if e, ok := edits.rows[alias(key)]; ok {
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
	var buf keyBuffer
	key := string(rowKey(buf[:0], rows))
	e, ok := edits.rows[key]
	if !ok {
		e = edits.all
	}
	if edits.rows == nil {
		edits.rows = map[string]edit{}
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
	var buf keyBuffer
	prefix := alias(rowKey(buf[:0], rows))
	for _, f := range body.Fields {
		maps.DeleteFunc(w.edits[f.ID].rows, func(key string, _ edit) bool { return strings.HasPrefix(key, prefix) })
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
