package engine

// This file stores and fetches the values of an instance. A field is named by its
// layout, its row at each depth and its element; the caller has checked that there
// is a row for each depth and that the element is within the field.

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func wrongType(f *layout.Field, what string) error {
	return fmt.Errorf("%w: the field is of type %v, not %s", ErrType, f.Type, what)
}

func (in *Instance) rule() number.Rule {
	if in.Mode() == Lenient {
		return number.Wrapped
	}
	return number.Setter
}

// formatIn returns the type that a number has in a row, and its format.
func (r *Rows) formatIn(f *layout.Field, row int) (types.DataType, number.Format) {
	if r.has(f, row, layout.Switched) {
		return f.Def.Type2, number.FormatOf(f.Def.Type2, f.Def.Order)
	}
	return f.Type, f.Format
}

// stored notes that a field has been given a value, which may turn its mark on.
func (r *Rows) stored(f *layout.Field, row int, marks bool) {
	if marks {
		r.turn(f, row, layout.Marked, true)
	}
	r.turn(f, row, layout.Given, true)
}

// SetNumber stores a number.
func (in *Instance) SetNumber(f *layout.Field, rows []int, element int, v number.Value) error {
	r, row := in.existing(f.Body, rows)
	if r != nil && f.Bare && f.Storage == layout.InImage && f.Cell.Takes(v) {
		f.Format.Store(r.image(f, row)[element*int(f.Format.Width):], v.Bits)
		return nil
	}
	if !f.Type.IsNumber() {
		return wrongType(f, "a number")
	}
	r, row, err := in.reach(f.Body, rows)
	if err == nil {
		err = r.setNumber(f, row, element, v, in.rule())
	}
	if err == nil && element == 0 && len(f.Counts) > 0 {
		in.fitRowsToCount(f, rows)
	}
	return err
}

func (r *Rows) setNumber(f *layout.Field, row, element int, v number.Value, rule number.Rule) error {
	t, format := r.formatIn(f, row)
	bits, ok := format.Fit(v, rule)
	if !ok {
		return format.RangeError(v)
	}
	cell := r.image(f, row)[element*int(format.Width):]
	if f.Def.Constant {
		return checkConstant(format.Load(cell), format.Value(bits))
	}
	format.Store(cell, bits)
	if f.State != layout.NoState {
		r.stored(f, row, layout.Marks(t, format.Value(bits)))
	}
	return nil
}

// Number fetches a number.
func (in *Instance) Number(f *layout.Field, rows []int, element int) (number.Value, error) {
	r, row := in.existing(f.Body, rows)
	if r != nil && f.Bare && f.Type.IsNumber() {
		return f.Format.Load(r.image(f, row)[element*int(f.Format.Width):]), nil
	}
	if !f.Type.IsNumber() {
		return number.Value{}, wrongType(f, "a number")
	}
	if len(f.Counts) > 0 {
		if err := in.Settle(); err != nil {
			return number.Value{}, err
		}
	}
	r, row, err := in.view(f.Body, rows)
	if err != nil {
		return number.Value{}, err
	}
	_, format := r.formatIn(f, row)
	return format.Load(r.image(f, row)[element*int(format.Width):]), nil
}

// TypeOf returns the type that a field has now.
func (in *Instance) TypeOf(f *layout.Field, rows []int) types.DataType {
	if r, row := in.existing(f.Body, rows); r != nil && r.has(f, row, layout.Switched) {
		return f.Def.Type2
	}
	return f.Type
}

// Switch changes a field to its Type2, and cancels any other type to write it as.
func (in *Instance) Switch(f *layout.Field, rows []int) error {
	if f.KeepsType == nil {
		return fmt.Errorf("%w: the field has no Type2", ErrType)
	}
	r, row, err := in.reach(f.Body, rows)
	if err != nil {
		return err
	}
	r.turn(f, row, layout.Switched, true)
	if w := in.switches(); w.style()&detailed != 0 {
		w.change(in.Layout(), f, rows, func(e edit) edit { return edit{excluded: e.excluded} })
	}
	return nil
}

// WriteAs makes a number write as another type, from the front of its bytes.
func (in *Instance) WriteAs(f *layout.Field, rows []int, t types.DataType) error {
	switch {
	case !f.Type.IsNumber() || !t.IsNumber() || f.Def.Bits > 0 || len(f.Alternatives) > 0:
		return fmt.Errorf("%w: a field of type %v cannot be written as %v", ErrType, f.Type, t)
	case t.Width() > f.Type.Width():
		return fmt.Errorf("%w: %v is wider than the field's type, %v", ErrType, t, f.Type)
	}
	if _, _, err := in.reach(f.Body, rows); err != nil {
		return err
	}
	in.Extras().change(in.Layout(), f, rows, func(e edit) edit { return edit{e.excluded, t} })
	return nil
}

// Exclude leaves a field out of one row, or brings it back.
func (in *Instance) Exclude(f *layout.Field, rows []int, excluded bool) error {
	_, _, err := in.reach(f.Body, rows)
	if err == nil {
		in.Extras().Exclude(in.Layout(), f, rows, excluded)
	}
	return err
}

// SetString stores text in a string, in chars from the first on, or as raw bytes.
func (in *Instance) SetString(f *layout.Field, rows []int, element int, s string) error {
	r, row := in.existing(f.Body, rows)
	if r != nil && f.Storage == layout.InTexts && uint64(len(s)) < f.Cell.Bound {
		*r.text(f, row) = s
		return nil
	}
	s, err := in.checkString(f, element, s)
	if err == nil {
		r, row, err = in.reach(f.Body, rows)
	}
	if err != nil {
		return err
	}
	if f.Storage == layout.InTexts {
		*r.text(f, row) = s
		r.stored(f, row, s != "")
	} else {
		r.copyText(f, row, s)
	}
	return nil
}

// SetBytes is SetString for bytes that the caller may change later.
func (in *Instance) SetBytes(f *layout.Field, rows []int, b []byte) error {
	if f.Storage == layout.InTexts {
		return in.SetString(f, rows, 0, string(b))
	}
	_, err := in.checkString(f, 0, alias(b))
	if err != nil {
		return err
	}
	r, row, err := in.reach(f.Body, rows)
	if err == nil {
		r.copyText(f, row, alias(b))
	}
	return err
}

// copyText stores s in chars or raw bytes.
func (r *Rows) copyText(f *layout.Field, row int, s string) {
	if f.Storage == layout.InSlots {
		slot := r.slot(f, row)
		slot.Data = append(slot.Data[:0], s...)
		r.turn(f, row, layout.Marked, false)
	} else if cell := r.image(f, row)[:f.Elements]; copy(cell, s) == 0 && f.Elements == 1 {
		cell[0] = 0
	}
	if f.State != layout.NoState {
		r.stored(f, row, textMarks(f.Type, s))
	}
}

// checkString refuses text that f cannot hold, or cuts it to fit in lenient mode.
func (in *Instance) checkString(f *layout.Field, element int, s string) (string, error) {
	var room [8]byte
	var err error
	switch {
	case f.Type == types.DataStructItem:
		err = checkItem(len(s))
	case f.Type == types.DataStructBytes:
		if f.Def.Text.Length > 0 {
			err = checkLength(len(s), int(f.Def.Text.Length))
		} else if f.Def.Text.Prefix > 0 {
			err = f.Def.Text.Order.PutLength(room[:f.Def.Text.Prefix], len(s))
		}
	case f.Type == types.DataStructChar && in.Mode() == Lenient:
		s, _, _ = strings.Cut(s[:min(len(s), f.Elements)], "\x00")
	case f.Type == types.DataStructChar && element > 0:
		err = fmt.Errorf("%w: text goes into chars from index 0, not %d", ErrIndex, element)
	case f.Type == types.DataStructChar:
		err = buffer.Text{Length: uint16(f.Elements)}.Check(s)
	case !f.Type.IsString():
		err = wrongType(f, "text")
	case len(f.Alternatives) == 0: // Otherwise the form is not known until the packet is written.
		err = f.Def.Text.Check(s)
	}
	return s, err
}

func checkLength(size, room int) error {
	if size > room {
		return fmt.Errorf("%w: %d bytes, and the field has %d", buffer.ErrRange, size, room)
	}
	return nil
}

// String fetches a string, the text of chars, or a copy of raw bytes.
func (in *Instance) String(f *layout.Field, rows []int) (string, error) {
	r, row, err := in.view(f.Body, rows)
	switch {
	case err != nil:
		return "", err
	case f.Storage == layout.InTexts:
		return *r.text(f, row), nil
	case f.Type == types.DataStructChar:
		return string(chars(r.image(f, row)[:f.Elements])), nil
	case f.Storage == layout.InSlots && !f.IsArray():
		return string(r.slot(f, row).Data), nil
	}
	return "", wrongType(f, "text")
}

// Bytes fetches a copy of raw bytes, of a string, or of a field of one-byte elements.
func (in *Instance) Bytes(f *layout.Field, rows []int) ([]byte, error) {
	r, row, err := in.view(f.Body, rows)
	switch {
	case err != nil:
		return nil, err
	case f.Storage == layout.InTexts:
		return []byte(*r.text(f, row)), nil
	case f.Storage == layout.InImage && f.Format.Width == 1:
		return slices.Clone(r.image(f, row)[:f.Elements]), nil
	case f.Storage == layout.InSlots && !f.IsArray():
		return slices.Clone(r.slot(f, row).Data), nil
	}
	return nil, wrongType(f, "bytes")
}

// composite returns the bytes of one colour or piece of equipment.
func (in *Instance) composite(f *layout.Field, t types.DataType, rows []int, element int, writing bool) (b []byte, r *Rows, row int, err error) {
	if f.Type != t {
		return nil, nil, 0, wrongType(f, t.String())
	}
	if writing {
		r, row, err = in.reach(f.Body, rows)
	} else {
		r, row, err = in.view(f.Body, rows)
	}
	if err != nil {
		return nil, nil, 0, err
	}
	return r.image(f, row)[element*t.Width():], r, row, nil
}

func putColor(b []byte, c types.Color) { b[0], b[1], b[2] = c.Red, c.Green, c.Blue }

func colorAt(b []byte) types.Color { return types.Color{Red: b[0], Green: b[1], Blue: b[2]} }

// SetColor stores a colour. Unless mayMark is set, the mark stays as it is.
func (in *Instance) SetColor(f *layout.Field, rows []int, element int, c types.Color, mayMark bool) error {
	b, r, row, err := in.composite(f, types.DataStructColor, rows, element, true)
	if err == nil {
		putColor(b, c)
		r.stored(f, row, mayMark && elementsMark(f.Type, f.Format, b[:3]))
	}
	return err
}

// Color fetches a colour.
func (in *Instance) Color(f *layout.Field, rows []int, element int) (types.Color, error) {
	b, _, _, err := in.composite(f, types.DataStructColor, rows, element, false)
	if err != nil {
		return types.Color{}, err
	}
	return colorAt(b), nil
}

// SetEquipment stores a piece of equipment.
func (in *Instance) SetEquipment(f *layout.Field, rows []int, element int, e types.Equipment) error {
	b, r, row, err := in.composite(f, types.DataStructEquipment, rows, element, true)
	if err == nil {
		f.Format.Order.PutUint(b[:2], uint64(e.Model))
		putColor(b[2:], e.Color)
		putColor(b[5:], e.Highlight)
		r.stored(f, row, false)
	}
	return err
}

// Equipment fetches a piece of equipment.
func (in *Instance) Equipment(f *layout.Field, rows []int, element int) (types.Equipment, error) {
	b, _, _, err := in.composite(f, types.DataStructEquipment, rows, element, false)
	if err != nil {
		return types.Equipment{}, err
	}
	return types.Equipment{Model: uint16(f.Format.Order.Uint(b[:2])), Color: colorAt(b[2:]), Highlight: colorAt(b[5:])}, nil
}

// WouldMark reports whether storing a field's own value again would turn on a mark
// that a condition tests. A default does not count as stored.
func (in *Instance) WouldMark(f *layout.Field, rows []int) bool {
	if !f.HasTestedMark() || f.Storage != layout.InImage {
		return false
	}
	r, row, err := in.view(f.Body, rows)
	if err != nil || r.has(f, row, layout.Marked) {
		return false
	}
	t, format := r.formatIn(f, row)
	return elementsMark(t, format, r.image(f, row)[:f.Elements*int(format.Width)])
}

// IsInitial reports whether a field has the value, or an array the rows, of a fresh one.
func (in *Instance) IsInitial(f *layout.Field, rows []int) bool {
	r, row := in.existing(f.Body, rows)
	switch {
	case r == nil || f.Storage == layout.Nowhere:
		return true
	case f.Storage == layout.InImage:
		return slices.Equal(r.image(f, row)[:f.Bytes()], f.Body.Image[f.Offset:][:f.Bytes()])
	case f.Storage == layout.InTexts:
		return *r.text(f, row) == ""
	}
	return r.slot(f, row).N == 0 && len(r.slot(f, row).Data) == 0
}
