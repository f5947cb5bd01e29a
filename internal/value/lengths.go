package value

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file works out the fields that give the length of text, bytes or a group. That is done
// for each packet that is written, by writing the content once before.

// DeriveLengths stores every such length in the rows of a view, which must be at the root.
func DeriveLengths(v *interp.View) (fault *interp.FieldError) {
	if fault := v.StoreSizedRows(); fault != nil {
		return fault
	}
	for _, blocks := range v.Sized {
		count := blocks[0].Count
		v.Each(count.Body, func() bool {
			if err := deriveLength(v, count, blocks); err != nil {
				fault = v.ErrorAt(count, err)
			}
			return fault == nil
		})
	}
	return fault
}

// deriveLength makes a field of the current row fit the longest of its blocks. While all of them
// are absent, it is an ordinary field.
func deriveLength(v *interp.View, count *layout.Field, blocks []step.Sized) (err error) {
	image := v.Image(count.Body)
	var longest int64 // Content that is shorter than what the Length adds is filled up.
	if count.Type.IsSigned() {
		longest = math.MinInt64
	}
	// A field that also counts rows must not drop them.
	_, _ = eachArray(v, count, func(array *layout.Field, n int) (bool, error) { // It never fails.
		if v.Holds(v.Facts[array.ID].Present) {
			longest = max(longest, int64(n-array.CountAdd))
		}
		return false, nil
	})
	for _, s := range blocks {
		v.Each(s.Body, func() bool {
			wasPresent := v.Holds(s.Present)
			if !wasPresent && !v.Holds(s.Given) {
				return true
			}
			n, ok := v.Measure(s.Block)
			if !ok {
				return true // Writing reports the fault.
			}
			// Text that has been given appears with its length, if its condition tests just that.
			length := max(longest, int64(n-s.Add))
			ok, err = tryCount(image, count, number.Int(length), func() bool { return wasPresent || v.Holds(s.Present) })
			if ok {
				longest = length
			}
			return err == nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// deriveLengths brings the lengths of an instance up to date.
func (in *Instance) deriveLengths() *interp.FieldError {
	if !in.Layout().Root.HasExtents {
		return nil
	}
	var v interp.View
	v.Open(in.encoder())
	return DeriveLengths(&v)
}
