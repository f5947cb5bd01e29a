package value

import (
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// mostNominal is where the nominal size stops growing.
const mostNominal = math.MaxInt32

// NominalSize is the emulator's size of the packet, which is not its length.
func (in *Instance) NominalSize() int {
	var v interp.View
	v.Open(in.encoder())
	return int(in.nominalSize(&v, in.Layout().Root))
}

func (in *Instance) nominalSize(v *interp.View, body *layout.Body) (size int64) {
	image := v.Image(body)
	for _, f := range body.Fields {
		switch form := f.Def.Text; {
		case f.Primary != f:
		case f.Storage == layout.InImage:
			size += int64(f.Elements * classic.NominalWidth(typeIn(image, f)))
		case f.HasRows():
			size += in.nominalRows(v, f)
		case f.Storage == layout.InTexts || f.Type == types.DataStructBytes:
			text, _ := v.Value(f)
			size += int64(max(form.MinSize(), form.Count().MinSize()+len(text)))
		default:
			size += int64(form.Length)
		}
	}
	return min(size, mostNominal)
}

func (in *Instance) nominalRows(v *interp.View, array *layout.Field) (size int64) {
	total, stored := v.RowsToWrite(array)
	// Default rows are all alike, unless an inner count depends on the row's number.
	distinct := stored + 1
	if slices.ContainsFunc(array.Rows.Fields, func(f *layout.Field) bool { return f.Count != nil && f.Count.Search != nil }) {
		distinct = max(distinct, in.template.Limits.Rows)
	}
	n := int(min(total.Bits, mostNominal))
	for index := range min(n, distinct) {
		v.PushWritten(array, index)
		rowSize := in.nominalSize(v, array.Rows)
		v.Pop()
		if index == distinct-1 {
			rowSize *= int64(n - index)
		}
		size += rowSize
	}
	return min(size, mostNominal)
}
