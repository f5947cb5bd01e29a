package value

import (
	"cmp"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file works counts out from rows. While a plain array is absent, its count is an
// ordinary field and is left alone. The count is then unsettled, and is raised if the
// array turns up again.

// countFor returns the count that gives an array n rows.
func countFor(array *layout.Field, n int) number.Value {
	return number.Int(int64(n) - int64(array.CountAdd))
}

// tryCount stores n as a count in the image of a row. It takes that back if what the count
// sizes is absent even then, and reports whether it is present.
func tryCount(image []byte, count *layout.Field, n number.Value, isPresent func() bool) (bool, error) {
	var was [16]byte
	first, wasState := image[count.Offset:][:count.Format.Width], state(image, count)
	copy(was[:], first)
	if err := setNumber(image, count, 0, n, number.Exact); err != nil {
		return false, err
	}
	if isPresent() {
		return true, nil
	}
	copy(first, was[:])
	turn(image, count, ^wasState, false)
	return false, nil
}

// CountRows stores n in the count of an array in an existing row, unless the array
// is plain and would be absent even then.
func (in *Instance) CountRows(array *layout.Field, rows []int, n int) error {
	count, path := in.CountOf(array, rows)
	if count == nil {
		return fmt.Errorf("%w: the count of %s is in a row that does not exist", step.ErrIndex, array.Path(rows))
	}
	given(in.existing(array.Body, rows).image(array.Body), array, false)
	image := in.existing(count.Body, path[:count.Body.Depth]).image(count.Body)
	stored, err := tryCount(image, count, countFor(array, n), func() bool { return array.IsClassicArray() || in.Present(array, rows) })
	if err != nil {
		return fmt.Errorf("the count %s: %w", count.Path(path[:]), err)
	}
	if !stored {
		in.unsettle(count)
	}
	return nil
}

// DeriveCount works out a count of a Go struct in its stored rows. It is the length of the first
// of its slices that is present, where one with rows goes before an empty one. If none is present,
// it is the value of its Go field, if it has one. The view must be at the root.
func DeriveCount(v *interp.View, count *layout.Field, inGo *interp.Location) (fault *interp.FieldError) {
	v.Each(count.Body, func() bool {
		image := v.Image(count.Body)
		unfit := CopyCount(v, count, inGo)
		done, err := eachArray(v, count, func(array *layout.Field, n int) (bool, error) {
			if n == 0 {
				return false, nil
			}
			return tryCount(image, count, countFor(array, n), func() bool { return v.Holds(v.Facts[array.ID].Present) })
		})
		if !done && err == nil {
			// Without rows, the Go field decides a condition that tests this very count.
			done, err = eachArray(v, count, func(array *layout.Field, n int) (bool, error) {
				facts := &v.Facts[array.ID]
				isEmpty := n == 0 && v.Holds(facts.Present)
				if !isEmpty || v.Number(facts.Count).IsZero() {
					return isEmpty, nil
				}
				turn(image, count, layout.Marked, false) // A Go field is marked by its final value alone.
				return true, setNumber(image, count, 0, countFor(array, 0), number.Exact)
			})
		}
		if !done || count.Elements > 1 {
			err = cmp.Or(err, unfit)
		}
		if err != nil {
			fault = v.ErrorAt(count, err)
		}
		return err == nil
	})
	return fault
}

// CopyCount stores the Go field of a count in the current row.
func CopyCount(v *interp.View, count *layout.Field, inGo *interp.Location) (err error) {
	if inGo == nil || v.IsNil(count, inGo) {
		return nil
	}
	elements := v.ValueAt(count, inGo)
	for i := 0; err == nil && i < count.Elements; i++ {
		err = setNumber(v.Image(count.Body), count, i, inGo.Format.Load(elements[i*int(inGo.Format.Width):]), number.Rounded)
	}
	return err
}

// eachArray visits the arrays that a count of the current row sizes and that a caller has
// given, in all their rows, until visit is done or fails.
func eachArray(v *interp.View, count *layout.Field, visit func(array *layout.Field, n int) (bool, error)) (done bool, err error) {
	for i := 0; !done && err == nil && i < len(count.Counts); i++ {
		array := count.Counts[i]
		v.Each(array.Body, func() bool {
			if n, isGiven := v.Length(array.Rows); isGiven {
				done, err = visit(array, n)
			}
			return !done && err == nil
		})
	}
	return done, err
}

func (in *Instance) unsettle(count *layout.Field) {
	x := in.Extras()
	if x.unsettled == nil {
		x.unsettled = map[*layout.Field]bool{}
	}
	x.unsettled[count] = true
}

// Settle brings counts up to date for a caller that is about to read them.
func (in *Instance) Settle() *interp.FieldError {
	if in.extras == nil || len(in.extras.unsettled) == 0 {
		return nil
	}
	return in.settle()
}

// settle raises the counts of plain arrays that got rows while they were absent.
func (in *Instance) settle() (fault *interp.FieldError) {
	var v interp.View
	v.Open(in.encoder())
	for _, count := range in.Layout().Counts {
		if fault != nil || !in.extras.unsettled[count] {
			continue
		}
		settled := true
		raise := func(array *layout.Field, n int) (bool, error) {
			facts := &v.Facts[array.ID]
			if array.IsClassicArray() || n == 0 || number.Compare(v.Number(facts.Count), number.Int(int64(n))) >= 0 {
				return false, nil
			}
			stored, err := tryCount(v.Image(count.Body), count, countFor(array, n), func() bool { return v.Holds(facts.Present) })
			settled = settled && stored
			return err != nil, err
		}
		v.Each(count.Body, func() bool {
			if _, err := eachArray(&v, count, raise); err != nil {
				fault = v.ErrorAt(count, err)
			}
			return fault == nil
		})
		if settled {
			delete(in.extras.unsettled, count)
		}
	}
	return fault
}

// setCount stores a count that a caller gives, and drops the rows that it leaves out.
func (in *Instance) setCount(r row, count *layout.Field, rows []int, n number.Value, rule number.Rule) error {
	was := count.Format.Load(in.shown(r, count, rows))
	err := setNumber(r.image(count.Body), count, 0, n, rule)
	if err == nil && (in.Peek().unsettled[count] || number.Compare(count.Format.Load(r.elements(count)), was) < 0) {
		in.dropRows(count, rows)
	}
	return err
}

// dropRows cuts the plain arrays that a count in a row sizes down to it, where they are present.
func (in *Instance) dropRows(count *layout.Field, rows []int) {
	if count.Body.Depth == 0 {
		delete(in.Peek().unsettled, count) // All its arrays are about to be seen.
	}
	var v interp.View
	in.view(&v, count.Body, rows)
	_, _ = eachArray(&v, count, func(array *layout.Field, stored int) (bool, error) { // It never fails.
		facts := &v.Facts[array.ID]
		switch n := v.Number(facts.Count); {
		case array.IsClassicArray() || number.Compare(n, number.Int(int64(stored))) >= 0:
		case v.Holds(facts.Present) && n.Kind == number.Unsigned:
			path := v.Path()
			in.existing(array.Body, path[:array.Body.Depth]).slot(array).Resize(array.Rows, stored, int(n.Bits))
		default:
			in.unsettle(count)
		}
		return false, nil
	})
}
