package value

import (
	"fmt"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// row is one row in memory. Its rows are nil if there is none.
type row struct {
	rows  *interp.Rows
	index int
}

func (r row) image(body *layout.Body) []byte { return r.rows.Data[r.index*len(body.Image):] }

func (r row) elements(f *layout.Field) []byte { return r.image(f.Body)[f.Offset:][:f.Bytes()] }

func (r row) text(f *layout.Field) *string { return &r.rows.Texts[r.index*f.Body.Texts+f.Offset] }

func (r row) slot(f *layout.Field) *interp.Rows { return &r.rows.Slots[r.index*f.Body.Slots+f.Offset] }

func (r row) child(body *layout.Body) *interp.Rows {
	return &r.rows.Slots[r.index*body.Parent.Slots+body.Slot]
}

// state returns the state byte of a field, or 0 if it keeps none.
func state(image []byte, f *layout.Field) byte {
	if f.State == layout.NoState {
		return 0
	}
	return image[f.State]
}

// turn sets or clears state bits, if the field keeps any.
func turn(image []byte, f *layout.Field, bits byte, on bool) {
	switch {
	case f.State == layout.NoState:
	case on:
		image[f.State] |= bits
	default:
		image[f.State] &^= bits
	}
}

// given notes that a field has been given a value, which may turn its mark on.
func given(image []byte, f *layout.Field, marks bool) {
	turn(image, f, layout.Given, true)
	if marks {
		turn(image, f, layout.Marked, true)
	}
}

// typeIn returns the type that a field has in a row.
func typeIn(image []byte, f *layout.Field) types.DataType {
	if state(image, f)&layout.Switched != 0 {
		return f.Def.Type2
	}
	return f.Type
}

// existing returns a row if it is in memory.
func (in *Instance) existing(body *layout.Body, rows []int) row {
	r := row{rows: &in.root}
	for depth, index := range rows {
		r = row{r.child(body.Chain[depth]), index}
		if uint(index) >= uint(r.rows.N) {
			return row{}
		}
	}
	return r
}

// HasRow reports whether a row is in memory.
func (in *Instance) HasRow(body *layout.Body, rows []int) bool {
	return in.existing(body, rows).rows != nil
}

// Exists reports whether the emulator's lookup would meet a match.
func (in *Instance) Exists(m layout.Match) bool {
	return m.Exists(layout.RowPath{}, func(body *layout.Body, path layout.RowPath) (int, bool) {
		slot := in.existing(body.Parent, path[:body.Parent.Depth]).child(body)
		return slot.N, slot.Sized
	})
}

// readable returns a row for reading. It must be one of its array's rows, in memory or not.
func (in *Instance) readable(body *layout.Body, rows []int) (row, error) {
	if r := in.existing(body, rows); r.rows != nil {
		return r, nil
	}
	for depth, index := range rows {
		array := body.Chain[depth].Array
		if n := in.Length(array, rows[:depth]); index < 0 || index >= n {
			return row{}, fmt.Errorf("%w: %s has %d rows", step.ErrIndex, array.Path(rows), n)
		}
	}
	return row{rows: &in.template.blanks[body.ID]}, nil
}

// CheckRow returns the error that a getter would give for a row.
func (in *Instance) CheckRow(body *layout.Body, rows []int) error {
	_, err := in.readable(body, rows)
	return err
}

// reach returns a row for writing, and grows arrays to have it.
func (in *Instance) reach(body *layout.Body, rows []int) (row, error) {
	r := row{rows: &in.root}
	for depth, index := range rows {
		r = row{r.child(body.Chain[depth]), index}
		if index < 0 {
			return row{}, fmt.Errorf("%w: row %d", step.ErrIndex, index)
		}
		if index >= r.rows.N {
			if err := in.grow(body.Chain[depth], rows[:depth], min(index, in.template.Limits.Rows, math.MaxInt-1)+1); err != nil {
				return row{}, err
			}
		}
	}
	return r, nil
}

func cloneRows(r *interp.Rows) interp.Rows {
	c := interp.Rows{Data: slices.Clone(r.Data), Texts: slices.Clone(r.Texts), N: r.N, Sized: r.Sized}
	c.Slots = make([]interp.Rows, len(r.Slots))
	for i := range r.Slots {
		c.Slots[i] = cloneRows(&r.Slots[i])
	}
	return c
}
