package interp

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// View walks the rows of a packet and evaluates expressions in them, as writing would,
// but writes nothing. It must not be copied.
type View struct {
	machine
	cursors [fullDepth]cursor
	depth   int
	// measured is how many bytes Measure has written.
	measured int64
}

// Open puts the view at the root. The program must be one that encodes.
func (v *View) Open(p *Program, m Memory) {
	v.Program, v.settings, v.depth, v.measured = p, m.Settings, 0, 0
	p.enter(&v.cursors[0], m)
}

func (v *View) stack() stack { return v.cursors[:v.depth+1] }

// Path returns the current row at each depth.
func (v *View) Path() layout.RowPath { return v.stack().path() }

// ErrorAt places an error at a field of the current row, or of one around it.
func (v *View) ErrorAt(f *layout.Field, err error) *FieldError {
	return ErrorAt(v.layout, f.Path(v.stack().rows()), err)
}

// Length returns how many rows of a body are in memory in the current row, and whether they
// were given by a caller, even if there are none.
func (v *View) Length(body *layout.Body) (n int, given bool) {
	return v.rows[body.ID].given(v.stack().top())
}

// Push goes into a row of a body. One that is not in memory reads as fresh.
func (v *View) Push(body *layout.Body, row int) { v.push(body, row, cursor{}) }

// RowsToWrite returns how many rows writing gives an array, and how many of those are stored ones.
func (v *View) RowsToWrite(array *layout.Field) (count number.Value, stored int) {
	count, standIn := v.rowsToWrite(v.Facts[array.ID].Loop, v.stack())
	if !standIn {
		stored, _ = v.Length(array.Rows)
	}
	return count, stored
}

// PushWritten goes into a row of an array as writing sees it, which may be a default row.
func (v *View) PushWritten(array *layout.Field, row int) {
	var c cursor
	if count, standIn := v.rowsToWrite(v.Facts[array.ID].Loop, v.stack()); standIn {
		c.standIn, c.count = array.Rows, int(min(count.Bits, math.MaxInt))
	}
	v.push(array.Rows, row, c)
}

func (v *View) push(body *layout.Body, row int, c cursor) {
	v.rows[body.ID].seek(&c, v.stack().top(), row)
	v.depth++
	v.cursors[v.depth] = c
}

// Pop goes back to the row around the current one.
func (v *View) Pop() { v.depth-- }

// Each visits every row of a body that is in memory within the current row, until visit returns false.
func (v *View) Each(body *layout.Body, visit func() bool) bool {
	if v.depth == body.Depth {
		return visit()
	}
	inner, more := body.Chain[v.depth], true
	n, _ := v.Length(inner)
	for row := 0; more && row < n; row++ {
		v.Push(inner, row)
		more = v.Each(body, visit)
		v.Pop()
	}
	return more
}

// Holds evaluates a condition.
func (v *View) Holds(e *step.Expr) bool { return v.holds(e, v.stack()) }

// Number evaluates an expression.
func (v *View) Number(e *step.Expr) number.Value { return v.number(e, v.stack()) }

// Find returns the field that a search finds, or nil, and the path to its row.
func (v *View) Find(search *layout.Search) (*layout.Field, layout.RowPath) {
	var room [fullDepth]cursor
	f, found := v.find(search, v.stack(), room[:0])
	if f == nil {
		return nil, layout.RowPath{}
	}
	return f, found.path()
}

// Image returns the image of the row at a body's depth. It may be written to only if that row is stored.
func (v *View) Image(body *layout.Body) []byte {
	return bytesAt(v.cursors[body.Depth].base[imageSpace], len(body.Image))
}

// Value returns the elements or the text of a primary field, for reading, and their format.
func (v *View) Value(f *layout.Field) ([]byte, number.Format) {
	at := v.locate(&step.Ref{Field: f, Format: f.Format})
	return v.ValueAt(f, &at), at.Format
}

// ValueAt is Value for a Go field that the program does not use.
func (v *View) ValueAt(f *layout.Field, at *Location) []byte {
	return at.bytes(&v.cursors[f.Body.Depth], f.Elements)
}

// IsNil reports whether a Go field is a pointer that is nil, or lies behind one.
func (v *View) IsNil(f *layout.Field, at *Location) bool {
	c := &v.cursors[f.Body.Depth]
	return at.Pointee != nil && at.isNil(c) || at.Via != nil && at.Via.isNil(c)
}

// Mirror gives a stored body as many fresh rows in the current row as its Go array has.
func (v *View) Mirror(body *layout.Body) {
	outer := v.stack().top()
	_, n := v.rows[body.ID].inGo.find(outer)
	outer.slot(body).Resize(body, 0, n)
}
