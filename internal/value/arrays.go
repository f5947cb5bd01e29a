package value

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file sizes the arrays of an instance.
//
// A classic array follows the emulator: its rows and its count are set apart, and
// fresh rows are written when they differ. A plain array has as many rows as its
// count says, of which only those that were reached take memory.

// Count returns the rows that the definition gives a counted or fixed array.
func (in *Instance) Count(array *layout.Field, rows []int) number.Value {
	p, _ := in.encoder()
	e := p.Facts[array.ID].Count
	if e.Op == step.Load { // The usual count needs no view.
		if r := in.existing(e.Field.Body, rows[:e.Field.Body.Depth]); r.rows != nil {
			return e.Of(e.Format.Load(r.elements(e.Field)))
		}
	}
	var v interp.View
	in.view(&v, array.Body, rows)
	return v.Number(e)
}

// CountOf returns the field that counts an array, or nil, and the path to its row.
func (in *Instance) CountOf(array *layout.Field, rows []int) (count *layout.Field, path layout.RowPath) {
	switch ref := array.Count; {
	case ref == nil:
	case ref.Search == nil:
		count = ref.Field
		copy(path[:], rows)
	default:
		var v interp.View
		in.view(&v, array.Body, rows)
		count, path = v.Find(ref.Search)
	}
	if count != nil && !count.Type.IsNumber() {
		count = nil
	}
	return count, path
}

// Length returns the number of rows that getters can read.
func (in *Instance) Length(array *layout.Field, rows []int) int {
	n := 0
	if r := in.existing(array.Body, rows); r.rows != nil && array.Rows != nil {
		n = r.slot(array).N
	}
	if kind := array.Def.Rows.Kind; kind == schema.FixedCount || kind == schema.PlainCount && array.HasRows() && in.Present(array, rows) {
		if count := in.Count(array, rows); interp.CheckRows(count, in.template.Limits.Rows) == nil {
			n = max(n, int(count.Bits))
		}
	}
	return n
}

// checkSize refuses a number of rows before memory is taken for them.
func (in *Instance) checkSize(body *layout.Body, n int) error {
	passed := &in.template.passed[body.ID]
	if n > 0 && int64(n) <= passed.Load() {
		return nil
	}
	err := in.template.checkSize(body, n)
	if err == nil && n > 0 {
		passed.Store(int64(n))
	}
	return err
}

func (t *Template) checkSize(body *layout.Body, n int) error {
	if err := interp.CheckRows(number.Int(int64(n)), t.Limits.Rows); err != nil {
		return err
	}
	if interp.Exceeds(n, t.Encoder().RowSize(body), t.Limits.Encoded) {
		return fmt.Errorf("%d rows would make the packet %w of %d bytes", n, buffer.ErrLimit, t.Limits.Encoded)
	}
	// An array may also have the memory that the longest packet would take.
	budget := interp.NewBudget(&t.Limits, 0)
	budget.Allow(t.Limits.Encoded)
	return budget.Spend(n, len(body.Image))
}

func neverHasRows(array *layout.Field) error {
	return fmt.Errorf("%w: the array %s never has rows; the definition's warnings say why", step.ErrIndex, array.Def.Name)
}

// grow gives the array of a body at least n rows in an existing row, and updates its count.
func (in *Instance) grow(body *layout.Body, rows []int, n int) error {
	array := body.Array
	if !array.HasRows() || array.Rows != body {
		return neverHasRows(array)
	}
	if def := array.Def.Rows; def.Kind == schema.FixedCount && n > def.Fixed {
		return fmt.Errorf("%w: %s has %d rows", step.ErrIndex, array.Path(rows), def.Fixed)
	}
	var was number.Value
	if array.IsCounted() {
		was = in.Count(array, rows)
	}
	raise := array.IsCounted() && number.Compare(was, number.Int(int64(n))) < 0
	if array.IsClassicArray() && !raise {
		n = int(min(was.Bits, uint64(in.template.Limits.Rows)+1, math.MaxInt))
	}
	err := in.checkSize(array.Rows, n)
	if err == nil && raise {
		err = in.CountRows(array, rows, n)
	}
	if err != nil {
		return err
	}
	r := in.existing(array.Body, rows)
	if count := array.Count; raise && count.Field != nil && was.Bits > 0 {
		// The other classic arrays that the count has sized keep their rows too.
		for _, other := range count.Field.Counts {
			if other.IsClassicArray() && other.Body == array.Body && r.slot(other).N == int(was.Bits) {
				r.resize(other, n, n)
			}
		}
	}
	r.resize(array, n, n)
	return nil
}

// resize gives an array n rows, and keeps the values of up to keep of them.
func (r row) resize(array *layout.Field, keep, n int) {
	slot := r.slot(array)
	slot.Resize(array.Rows, min(keep, slot.N), n)
	given(r.image(array.Body), array, false)
}

// SetLength sizes an array, given it or its count. Through the count that a classic
// array names, this is the emulator's call: that array's rows are all fresh.
func (in *Instance) SetLength(f *layout.Field, rows []int, n int) error {
	array := f.NamedBy
	switch {
	case n < 0:
		return interp.CheckRows(number.Int(int64(n)), 0)
	case f.IsArray():
		return in.SetRows(f, rows, n, true)
	case array == nil && len(f.Counts) == 0:
		return fmt.Errorf("%w: the field sizes no array", step.ErrType)
	}
	fresh := array != nil && array.Rows != nil
	if fresh {
		if err := in.checkSize(array.Rows, n); err != nil {
			return err
		}
	}
	r, err := in.reach(f.Body, rows)
	if err != nil {
		return err
	}
	if !f.Type.IsNumber() {
		return wrongType(f, "a number")
	}
	count := number.Int(int64(n))
	if len(f.Counts) > 0 {
		count = countFor(f.Counts[0], n)
	}
	err = in.setCount(r, f, rows, count, number.Rounded)
	if err == nil && fresh {
		r.resize(array, 0, n)
		in.Peek().forgetRows(array.Rows, rows)
	}
	return err
}

// SetRows gives an array n rows, and keeps their values. With updateCount, it updates the count.
func (in *Instance) SetRows(array *layout.Field, rows []int, n int, updateCount bool) error {
	r, err := in.reach(array.Body, rows)
	switch def := array.Def.Rows; {
	case err != nil:
		return err
	case !array.HasRows() && n == 0:
		given(r.image(array.Body), array, false)
		return nil
	case !array.HasRows():
		return neverHasRows(array)
	case def.Kind == schema.FixedCount && n != def.Fixed:
		return fmt.Errorf("%w: the array always has %d rows, not %d", step.ErrCount, def.Fixed, n)
	}
	if err := in.checkSize(array.Rows, n); err != nil {
		return err
	}
	if !updateCount || !array.IsCounted() {
		r.resize(array, n, n)
		return nil
	}
	was := in.Count(array, rows)
	if err := in.CountRows(array, rows, n); err != nil {
		return err
	}
	r.resize(array, n, n)
	if count := array.Count.Field; count != nil && number.Compare(in.Count(array, rows), was) < 0 {
		in.dropRows(count, rows[:count.Body.Depth])
	}
	return nil
}
