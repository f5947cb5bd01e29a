package interp

import (
	"sync"

	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// measuring holds the room in which content is written to learn its length.
var measuring = sync.Pool{New: func() any { return new([]byte) }}

// Measure returns the length that the content of one of the Sized blocks has in the current
// row, in the block's units. It gives false if the content, or the packet, cannot be written.
func (v *View) Measure(b *step.Block) (int, bool) {
	// A byte of the packet is measured at most once for each field that gives a length.
	if v.measured/int64(2*len(v.Sized)) > int64(max(v.limits.Encoded, v.limits.Inflated)) {
		return 0, false
	}
	room := measuring.Get().(*[]byte)
	defer measuring.Put(room)
	e := encoder{machine: machine{Program: v.Program, settings: v.settings}, extent: extent{end: v.limits.Encoded}}
	*room = e.runInner((*room)[:0], v.sized[b], v.stack())
	v.measured += int64(len(*room))
	return len(*room) / b.Unit, e.err == nil
}

// leastRowCost is what a row takes from a budget for the time to measure it.
const leastRowCost = 32

// StoreSizedRows gives memory to the rows that only a count stands for, if they hold one of the
// Sized blocks. The view must be at the root.
func (v *View) StoreSizedRows() (fault *FieldError) {
	budget := NewBudget(&v.limits, 0)
	budget.Allow(v.limits.Encoded)
	for _, body := range v.layout.Bodies[1:] {
		rows, facts := &v.rows[body.ID], &v.Facts[body.Array.ID]
		if !body.HasExtents || rows.inGo != nil || facts.Loop == nil || facts.Loop.AllOrNone || facts.Loop.Exact || fault != nil {
			continue
		}
		v.Each(body.Parent, func() bool {
			count, stored := v.RowsToWrite(body.Array)
			n := int(count.Bits)
			if CheckRows(count, v.limits.Rows) != nil || n <= stored || Exceeds(n, rows.size, v.limits.Encoded) || !v.Holds(facts.Present) {
				return true // Writing reports any fault.
			}
			if err := budget.Spend(n-stored, max(rows.memory, leastRowCost)); err != nil {
				fault = v.ErrorAt(body.Array, err)
				return false
			}
			rows.resize(v.stack().top(), stored, n)
			return true
		})
	}
	return fault
}
