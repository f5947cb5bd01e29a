package value

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Warnings lists what writing does without an error, though a caller may not expect it: the
// values that a false condition leaves out, and the arrays that are too long to be read.
// The view must be at the root. With zeroIsUnset, a zero does not count as a value.
func Warnings(v *interp.View, l *layout.Layout, zeroIsUnset bool) []*interp.FieldError {
	w := warner{View: v, zeroIsUnset: zeroIsUnset}
	w.row(l.Root)
	return w.found
}

type warner struct {
	*interp.View
	zeroIsUnset bool
	found       []*interp.FieldError
}

var errLeftOut = fmt.Errorf("its value is %w, because its condition does not hold", step.ErrLeftOut)

func (w *warner) row(body *layout.Body) {
	for _, f := range body.Fields {
		switch {
		case f.Member == nil || f.Primary != f || !w.Holds(w.Facts[f.ID].Included):
		case w.isPresent(f) || slices.ContainsFunc(f.Alternatives, w.isPresent):
			if f.HasRows() {
				w.array(f)
			}
		case w.hasValue(f):
			w.found = append(w.found, w.ErrorAt(f, errLeftOut))
		}
	}
}

func (w *warner) isPresent(f *layout.Field) bool { return w.Holds(w.Facts[f.ID].Present) }

func (w *warner) array(f *layout.Field) {
	total, stored := w.RowsToWrite(f)
	if most := f.Def.Rows.Max; most > 0 && number.Compare(total, number.Int(int64(most))) > 0 {
		w.found = append(w.found, w.ErrorAt(f, fmt.Errorf("%w in its MaxArraySize, so the packet cannot be read", interp.CheckRows(total, most))))
	}
	// One default row stands for all.
	for index := range int(min(total.Bits, uint64(stored)+1)) {
		w.PushWritten(f, index)
		w.row(f.Rows)
		w.Pop()
	}
}

func (w *warner) hasRows(array *layout.Field) bool {
	n, _ := w.Length(array.Rows)
	return n > 0
}

// hasValue reports whether a field differs from a fresh one. A count that follows rows
// is not the caller's value.
func (w *warner) hasValue(f *layout.Field) bool {
	switch {
	case f.IsArray():
		return f.Rows != nil && w.hasRows(f)
	case slices.ContainsFunc(f.Counts, func(array *layout.Field) bool { return array.Body == f.Body && w.hasRows(array) }):
		return false
	}
	value, format := w.Value(f)
	if f.Storage != layout.InImage || len(value) != f.Elements*int(format.Width) {
		return len(value) > 0
	}
	own := make([]byte, f.Bytes())
	differs := number.Copy(own, f.Format, value, format, number.Exact) != nil || !slices.Equal(own, f.Initial())
	return differs && (!w.zeroIsUnset || !number.AllZero(value))
}
