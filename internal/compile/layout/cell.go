package layout

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// Cell is all that a setter or getter needs to reach a bare field of the root or of one
// of its arrays. It is small, so that it can stand beside the name in a table. The zero
// Cell reaches nothing.
type Cell struct {
	// Bound is above the magnitude of every integer, or the length of every string,
	// that can be stored as it is.
	Bound  uint64
	Offset int32 // into the row's image or strings
	Stride int32 // of the rows, in the same unit
	Slot   int32 // of the root that holds the rows, if InRows
	Format number.Format

	IsNumber, IsText, InRows bool
}

// prepareShortCuts settles how much of a setter's work the field can do without.
func (f *Field) prepareShortCuts() {
	b, form := f.Body, f.Def.Text
	f.Bare = f.State == NoState && len(f.Counts) == 0 && !f.Def.Constant && len(f.Alternatives) == 0
	if !f.Bare {
		return
	}
	c := Cell{Offset: int32(f.Offset), Stride: int32(len(b.Image)), Slot: int32(b.Slot), Format: f.Format, InRows: b.Depth > 0}
	switch {
	case f.Type.IsFloat():
		c.IsNumber = true
	case f.Type.IsNumber():
		c.IsNumber, c.Bound = true, min(f.Format.Max(), math.MaxUint64-1)+1
	case f.Storage == InTexts:
		c.IsText, c.Stride = true, int32(b.Texts)
		if form.Prefix > 0 && form == (buffer.Text{Prefix: form.Prefix, Order: form.Order}) {
			c.Bound = 1 << (8 * min(form.Prefix, 4))
		}
	}
	if f.Cell = c; b.Depth > 1 {
		f.Cell = Cell{Bound: c.Bound, Format: c.Format} // It reaches nothing, but still judges values.
	}
}

// Takes reports whether the low bits of v can be stored as they are in a number.
func (c *Cell) Takes(v number.Value) bool {
	if v.Kind == number.Unsigned {
		return v.Bits < c.Bound
	}
	return v.Kind == c.Format.Kind && (v.Kind != number.Signed || ^v.Bits < c.Bound)
}
