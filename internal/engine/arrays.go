package engine

// This file keeps the rows of an instance's arrays in step with their counts.
//
// A classic array follows the emulator: its rows and its count are set apart, and
// fresh rows are written when they differ. A plain array has as many rows as its
// count says, of which only those that were reached take memory. While it is absent
// its count is left alone, and is raised by settle if the array turns up again.

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// existing returns the memory of a row and its index there, or nil.
func (in *Instance) existing(body *layout.Body, rows []int) (*Rows, int) {
	r, at := &in.root, 0
	for i, row := range rows {
		if r = r.child(body.Chain[i], at); uint(row) >= uint(r.N) {
			return nil, 0
		}
		at = row
	}
	return r, at
}

// HasRow reports whether a row is in memory.
func (in *Instance) HasRow(body *layout.Body, rows []int) bool {
	r, _ := in.existing(body, rows)
	return r != nil
}

// Exists reports whether the emulator's lookup would meet a match.
func (in *Instance) Exists(m layout.Match) bool {
	body := m.Field.Body
	if m.Prototype {
		top := in.root.child(body.Chain[0], 0)
		return prototypeExists(m, top.N, top.Given)
	}
	rows := m.Rows()
	return in.HasRow(body, rows[:body.Depth])
}

// view returns a row for reading. It must be one of its array's rows.
func (in *Instance) view(body *layout.Body, rows []int) (*Rows, int, error) {
	if r, row := in.existing(body, rows); r != nil {
		return r, row, nil
	}
	for depth, row := range rows {
		array := body.Chain[depth].Array
		if n := in.Length(array, rows[:depth]); row < 0 || row >= n {
			return nil, 0, fmt.Errorf("%w: %s has %d rows", ErrIndex, array.Path(rows), n)
		}
	}
	return &in.template.blanks[body.ID], 0, nil
}

// CheckRow returns the error that a getter would give for a row.
func (in *Instance) CheckRow(body *layout.Body, rows []int) error {
	_, _, err := in.view(body, rows)
	return err
}

// reach returns a row for writing, and grows arrays to have it.
func (in *Instance) reach(body *layout.Body, rows []int) (*Rows, int, error) {
	r, at := &in.root, 0
	for depth, row := range rows {
		if r = r.child(body.Chain[depth], at); row < 0 {
			return nil, 0, fmt.Errorf("%w: row %d", ErrIndex, row)
		}
		if row >= r.N {
			if err := in.grow(body.Chain[depth], rows[:depth], min(row, in.template.Limits.Rows)+1); err != nil {
				return nil, 0, err
			}
		}
		at = row
	}
	return r, at, nil
}

// frames returns the stack of a row. Rows that are not in memory read as fresh.
func (in *Instance) frames(m *machine, body *layout.Body, rows []int, room *deepStack) stack {
	s := stack(room[:1])
	s[0].base = in.root.first()
	for depth, row := range rows {
		c := &m.bodies[body.Chain[depth].ID]
		var found run
		if row >= c.find(s.top(), &found) {
			found = c.blank
		}
		s = s.push()
		s.top().seek(&found, row)
	}
	return s
}

// Present reports whether writing would include a field, given that it includes the row.
func (in *Instance) Present(f *layout.Field, rows []int) bool {
	if len(f.Guards) == 0 && in.switches().style()&detailed == 0 {
		return true
	}
	var room deepStack
	m := in.machine()
	return m.present(f, in.frames(&m, f.Body, rows, &room))
}

// KeepsType reports whether reading would leave a field with a Type2 as its first type.
func (in *Instance) KeepsType(f *layout.Field, rows []int) bool {
	var room deepStack
	m := in.machine()
	return m.holds(f.KeepsType, in.frames(&m, f.Body, rows, &room))
}

// Count returns the rows that the definition gives a counted or fixed array.
func (in *Instance) Count(array *layout.Field, rows []int) number.Value {
	if ref := array.Count; ref != nil && ref.Field != nil && ref.Field.KeepsType == nil && ref.Field.Format.Width <= 4 {
		if r, row := in.existing(ref.Field.Body, rows[:ref.Field.Body.Depth]); r != nil {
			return ref.Field.Format.Load(r.image(ref.Field, row))
		}
	}
	var room deepStack
	m := in.machine()
	return m.count(array, in.frames(&m, array.Body, rows, &room))
}

// CountOf returns the field that counts an array, or nil, and its rows.
func (in *Instance) CountOf(array *layout.Field, rows []int) (*layout.Field, layout.RowPath) {
	var path layout.RowPath
	if array.Count == nil {
		return nil, path
	}
	if copy(path[:], rows); array.Count.Search == nil {
		return array.Count.Field, path
	}
	var room, probe deepStack
	m := in.machine()
	f, s := m.search(array.Count.Search, in.frames(&m, array.Body, rows, &room), &probe)
	if f == nil || !f.Type.IsNumber() {
		return nil, path
	}
	for i := range s[1:] {
		path[i] = s[i+1].row
	}
	return f, path
}

// Length returns the number of rows that getters can read.
func (in *Instance) Length(array *layout.Field, rows []int) int {
	n := 0
	if r, row := in.existing(array.Body, rows); r != nil && array.Rows != nil {
		n = r.slot(array, row).N
	}
	if kind := array.Def.Rows.Kind; kind == schema.FixedCount || kind == schema.PlainCount && array.HasRows() && in.Present(array, rows) {
		if count := in.Count(array, rows); checkRows(count, in.template.Limits.Rows) == nil {
			n = max(n, int(count.Bits))
		}
	}
	return n
}

// checkSize refuses a number of rows before memory is taken for them.
func (in *Instance) checkSize(body *layout.Body, n int) error {
	limits := &in.template.Limits
	if err := checkRows(number.Int(int64(n)), limits.Rows); err != nil {
		return err
	}
	if int64(n)*body.MinBits/8 > int64(limits.Encoded) {
		return fmt.Errorf("%d rows would make the packet %w of %d bytes", n, buffer.ErrLimit, limits.Encoded)
	}
	if int64(n)*int64(len(body.Image)) > int64(limits.Encoded)+int64(limits.RowMemory) {
		return fmt.Errorf("the memory for %d rows is %w of %d bytes", n, buffer.ErrLimit, limits.RowMemory)
	}
	return nil
}

// CheckHasRows says why an array cannot be given rows, if it cannot.
func CheckHasRows(array *layout.Field) error {
	if array.HasRows() {
		return nil
	}
	return fmt.Errorf("%w: the array %s never has rows; the definition's warnings say why", ErrIndex, array.Def.Name)
}

// grow gives an array in an existing row at least n rows, and updates its count.
func (in *Instance) grow(body *layout.Body, rows []int, n int) error {
	array := body.Array
	if err := CheckHasRows(array); err != nil {
		return err
	}
	if def := array.Def.Rows; def.Kind == schema.FixedCount && n > def.Fixed {
		return fmt.Errorf("%w: %s has %d rows", ErrIndex, array.Path(rows), def.Fixed)
	}
	var was number.Value
	if array.IsCounted() {
		was = in.Count(array, rows)
	}
	raise := array.IsCounted() && number.Compare(was, number.Int(int64(n))) < 0
	if array.IsClassicArray() && !raise {
		n = int(min(was.Bits, uint64(in.template.Limits.Rows)+1))
	}
	if err := in.checkSize(body, n); err != nil {
		return err
	}
	if raise {
		if err := in.CountRows(array, rows, n); err != nil {
			return err
		}
		in.growSharers(array, rows, int(was.Bits), n)
	}
	in.Resize(array, rows, n)
	return nil
}

// growSharers keeps the rows of the other classic arrays that a count has sized.
func (in *Instance) growSharers(array *layout.Field, rows []int, was, n int) {
	if count := array.Count.Field; count != nil {
		r, row := in.existing(array.Body, rows)
		for _, other := range count.Counts {
			if other.IsClassicArray() && other.Body == array.Body && was > 0 && r.slot(other, row).N == was {
				in.Resize(other, rows, n)
			}
		}
	}
}

// Resize gives an array in an existing row n rows, and keeps the values and the count.
func (in *Instance) Resize(array *layout.Field, rows []int, n int) {
	r, row := in.existing(array.Body, rows)
	slot := r.slot(array, row)
	slot.resize(array.Rows, slot.N, n)
	r.stored(array, row, false)
}

// CountRows stores n in the count of an array in an existing row, unless the array
// is plain and would be absent even then.
func (in *Instance) CountRows(array *layout.Field, rows []int, n int) error {
	count, path := in.CountOf(array, rows)
	if count == nil {
		return fmt.Errorf("%w: the count of %s is in a row that does not exist", ErrIndex, array.Path(rows))
	}
	r, row := in.existing(count.Body, path[:count.Body.Depth])
	if own, at := in.existing(array.Body, rows); !array.IsClassicArray() {
		own.stored(array, at, false)
	}
	_, format := r.formatIn(count, row)
	was := format.Order.Uint(r.image(count, row)[:format.Width])
	if err := r.setNumber(count, row, 0, number.Int(int64(n)), number.Exact); err != nil {
		return fmt.Errorf("the count %s: %w", count.Path(path[:]), err)
	}
	if !array.IsClassicArray() && !in.Present(array, rows) {
		format.Store(r.image(count, row), was)
		in.Extras().unsettled = true
	}
	return nil
}

// eachRow calls visit for the rows of body that lie within the first depth of path.
func (in *Instance) eachRow(body *layout.Body, path *layout.RowPath, depth int, visit func(*Rows, int)) {
	r, row := in.existing(body, path[:depth])
	if depth == body.Depth {
		visit(r, row)
		return
	}
	for path[depth] = range r.child(body.Chain[depth], row).N {
		in.eachRow(body, path, depth+1, visit)
	}
}

// fitRowsToCount drops the rows of plain arrays that a new count leaves out.
func (in *Instance) fitRowsToCount(count *layout.Field, rows []int) {
	for _, array := range count.Counts {
		if array.IsClassicArray() {
			continue
		}
		var path layout.RowPath
		in.eachRow(array.Body, &path, copy(path[:], rows), func(r *Rows, row int) {
			at, slot := path[:array.Body.Depth], r.slot(array, row)
			switch n := in.Count(array, at); {
			case number.Compare(n, number.Int(int64(slot.N))) >= 0:
			case in.Present(array, at) && n.Kind == number.Unsigned:
				slot.resize(array.Rows, slot.N, int(n.Bits))
			default:
				in.Extras().unsettled = true
			}
		})
	}
}

// settle raises the counts of plain arrays that got rows while they were absent.
func (in *Instance) settle() (err error) {
	in.extras.unsettled = false
	for _, body := range in.Layout().Bodies[1:] {
		array := body.Array
		if array.Def.Rows.Kind != schema.PlainCount || array.Count == nil {
			continue
		}
		var path layout.RowPath
		in.eachRow(array.Body, &path, 0, func(r *Rows, row int) {
			at, n := path[:array.Body.Depth], r.slot(array, row).N
			if err == nil && n > 0 && number.Compare(in.Count(array, at), number.Int(int64(n))) < 0 {
				err = in.CountRows(array, at, n)
			}
		})
		if err != nil {
			in.extras.unsettled = true
			return NewFieldError(in.Layout(), array.Path(nil), err)
		}
	}
	return nil
}

// Settle brings counts up to date for a caller that is about to read them.
func (in *Instance) Settle() error {
	if in.extras == nil || !in.extras.unsettled {
		return nil
	}
	return in.settle()
}

// SetLength sizes an array, given it or its count. Through the count that a classic
// array names, this is the emulator's call: that array's rows are all fresh.
func (in *Instance) SetLength(f *layout.Field, rows []int, n int) error {
	if n < 0 {
		return checkRows(number.Int(int64(n)), 0)
	}
	if f.IsArray() {
		return in.SetRows(f, rows, n, true)
	}
	if f.NamedBy == nil && len(f.Counts) == 0 {
		return fmt.Errorf("%w: the field sizes no array", ErrType)
	}
	array := f.NamedBy
	if array != nil && array.Rows != nil {
		if err := in.checkSize(array.Rows, n); err != nil {
			return err
		}
	}
	r, row, err := in.reach(f.Body, rows)
	if err != nil {
		return err
	}
	if !f.Type.IsNumber() {
		return wrongType(f, "a number")
	}
	if err := r.setNumber(f, row, 0, number.Int(int64(n)), number.Rounded); err != nil {
		return err
	}
	in.fitRowsToCount(f, rows)
	if array != nil && array.Rows != nil {
		r.slot(array, row).resize(array.Rows, 0, n)
		in.switches().forgetRows(array.Rows, rows)
	}
	return nil
}

// SetRows gives an array n rows, keeping their values. With count, it updates the count.
func (in *Instance) SetRows(array *layout.Field, rows []int, n int, count bool) error {
	_, _, err := in.reach(array.Body, rows)
	switch def := array.Def.Rows; {
	case err != nil:
		return err
	case !array.HasRows() && n == 0:
		return nil
	case !array.HasRows():
		return CheckHasRows(array)
	case def.Kind == schema.FixedCount && n != def.Fixed:
		return fmt.Errorf("%w: the array always has %d rows, not %d", ErrCount, def.Fixed, n)
	}
	if err = in.checkSize(array.Rows, n); err == nil && count && array.IsCounted() {
		err = in.CountRows(array, rows, n)
	}
	if err != nil {
		return err
	}
	in.Resize(array, rows, n)
	if count && array.IsCounted() && array.Count.Field != nil {
		in.fitRowsToCount(array.Count.Field, rows[:array.Count.Field.Body.Depth])
	}
	return nil
}
