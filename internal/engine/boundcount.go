package engine

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// bindCount makes a count follow the slices that it sizes.
func (a *assembler) bindCount(count *layout.Field) {
	arrays := slices.DeleteFunc(slices.Clone(count.Counts), func(array *layout.Field) bool { return !a.bodies[array.Rows.ID].bound })
	if len(arrays) == 0 || count.Def.Constant {
		return
	}
	first := arrays[0]
	// The array is there whenever the count matters if it is always there, or if
	// nothing else looks at a count that comes and goes with it.
	together := len(first.Guards) == 0 || len(arrays) == 1 && !count.Tested && slices.EqualFunc(first.Guards, count.Guards, (*layout.Cond).Equal)
	simple := count.Elements == 1 && !count.Optional && len(count.Alternatives) == 0 && count.KeepsType == nil
	if together && simple && first.Body == count.Body && !a.is(detailed) {
		// The length of the slice can be read in place of the count.
		a.cells[count.ID] = lengthCell(goSpace, a.bodies[first.Rows.ID].offset)
		return
	}
	rows := &a.bodies[count.Body.ID]
	derived := derivedCount{field: count, arrays: arrays}
	derived.given, derived.isGiven = a.binding.cell(count)
	rows.counts = append(rows.counts, derived)
	for _, f := range append([]*layout.Field{count}, count.Alternatives...) {
		a.cells[f.ID] = instanceCell(f)
	}
	a.store(count.Body)
}

// countedSlice returns the rows whose length stands in for the count of x, if the
// length is at least as wide and the rows come later.
func (a *assembler) countedSlice(x operands) *rowCode {
	for _, array := range x.field.Counts {
		rows := &a.bodies[array.Rows.ID]
		if rows.slice != nil && !rows.shared && array.Body == x.field.Body && array.ID > x.field.ID &&
			x.cell == lengthCell(goSpace, rows.offset) && x.wire.Width <= x.cell.format.Width && !x.wire.IsFloat() {
			return rows
		}
	}
	return nil
}

// readsCountBehind reports whether a count that the Go type leaves out stands right
// before its only array on the wire, where it can be read again.
func (a *assembler) readsCountBehind(count *layout.Field) bool {
	if len(count.Counts) != 1 || count.Tested || count.Early || count.Def.Constant || len(count.Alternatives) > 0 {
		return false
	}
	array := count.Counts[0]
	return array.ID == count.ID+1 && !a.bodies[array.Rows.ID].shared && array.Body == count.Body && !hasBlock(count.Body.Steps) &&
		slices.EqualFunc(array.Guards, count.Guards, (*layout.Cond).Equal) && !slices.ContainsFunc(array.Guards, isUnstable) &&
		layout.CanCount(count.Type) && count.IsFixedSize() && count.Def.Bits == 0 && count.Bytes() == count.Type.Width() && count.Bytes() <= 4
}

func hasBlock(steps []layout.Step) bool {
	return slices.ContainsFunc(steps, func(s layout.Step) bool { return s.Block != nil || hasBlock(s.Steps) })
}

// derivedCount is a count that is worked out, in scratch memory, before its row is
// encoded: the length of the first of its slices that is present, or else its Go field.
type derivedCount struct {
	field   *layout.Field
	arrays  []*layout.Field
	given   cell
	isGiven bool
}

func (e *encoder) deriveCounts(c *rowCode, s stack) {
	for i := range c.counts {
		if d := &c.counts[i]; e.err == nil {
			if err := e.deriveCount(d, s); err != nil {
				e.err = NewFieldError(e.layout, d.field.Path(s.rows()), err)
			}
		}
	}
}

func (e *encoder) deriveCount(d *derivedCount, s stack) error {
	f, own := d.field, &e.cells[d.field.ID]
	set := func(v number.Value) error {
		bits, ok := own.format.Fit(v, number.Rounded)
		if !ok {
			return own.format.RangeError(v)
		}
		own.format.Store(own.room(s.top(), 1), bits)
		if f.State != layout.NoState {
			*s.top().state(f) = 0
			if layout.Marks(f.Type, v) {
				*s.top().state(f) = layout.Marked | layout.Given
			}
		}
		return nil
	}
	given := own.number(s.top())
	if d.isGiven {
		given = d.given.number(s.top())
		if f.Elements > 1 {
			if err := convert(own.room(s.top(), f.Elements), own.format, d.given.elements(s.top(), f.Elements), d.given.format, number.Rounded); err != nil {
				return err
			}
		}
	}
	for _, array := range d.arrays {
		at, ok := e.firstRow(array.Body, s)
		if !ok {
			continue
		}
		// The array's condition may test this very count. Rows speak for the length,
		// and without any the Go field decides whether the array is there.
		length := number.Int(int64(e.bodies[array.Rows.ID].find(at.top(), new(run))))
		trial := length
		if length.IsZero() {
			trial = given
		}
		if err := set(trial); err != nil && !length.IsZero() || e.present(array, at) {
			return set(length)
		}
	}
	return set(given)
}

// firstRow extends s to the first row of a body that lies further in.
func (e *encoder) firstRow(body *layout.Body, s stack) (stack, bool) {
	for _, inner := range body.Chain[len(s)-1:] {
		var rows run
		if e.bodies[inner.ID].find(s.top(), &rows) == 0 {
			return s, false
		}
		s = s.push()
		s.top().seek(&rows, 0)
	}
	return s, true
}
