package engine

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
)

// Rows is the memory of all the rows of one array, back to back. The root is one row.
// A slot that holds raw bytes uses Data alone.
type Rows struct {
	Data  []byte // first, so that a slot can be read as a []byte
	Texts []string
	Slots []Rows
	N     int
	// Given is set once the array has been sized, even to no rows.
	Given bool
}

// resize keeps the first keep rows and makes fresh ones after them, up to n. Memory
// is reused, also that of inner arrays.
func (r *Rows) resize(body *layout.Body, keep, n int) {
	keep = min(keep, n)
	r.N, r.Given = n, true
	if size := len(body.Image); size > 0 {
		r.Data = extend(r.Data, n*size)
		fresh := r.Data[keep*size:]
		for done := copy(fresh, body.Image); done < len(fresh); {
			done += copy(fresh[done:], fresh[:done])
		}
	}
	if body.Texts > 0 {
		r.Texts = extend(r.Texts, n*body.Texts)
		clear(r.Texts[keep*body.Texts:])
	}
	if body.Slots > 0 {
		r.Slots = extend(r.Slots, n*body.Slots)
		for i := keep * body.Slots; i < len(r.Slots); i++ {
			r.Slots[i].empty()
		}
	}
}

func (r *Rows) empty() {
	r.Data, r.Texts, r.Slots, r.N, r.Given = r.Data[:0], r.Texts[:0], r.Slots[:0], 0, false
}

// extend gives s the length n, keeping all that lies within its capacity.
func extend[T any](s []T, n int) []T {
	switch {
	case n <= cap(s):
		return s[:n]
	case cap(s) == 0:
		return make([]T, n)
	}
	return slices.Grow(s[:cap(s)], n-cap(s))[:n]
}

func (r *Rows) clone() Rows {
	c := Rows{Data: slices.Clone(r.Data), Texts: slices.Clone(r.Texts), N: r.N, Given: r.Given}
	if len(r.Slots) > 0 {
		c.Slots = make([]Rows, len(r.Slots))
		for i := range r.Slots {
			c.Slots[i] = r.Slots[i].clone()
		}
	}
	return c
}

// sizeHint is close to the encoded size, and seldom below it.
func (r *Rows) sizeHint() int {
	size := len(r.Data)
	for _, s := range r.Texts {
		size += 2 + len(s)
	}
	for i := range r.Slots {
		if slot := &r.Slots[i]; slot.N > 0 || len(slot.Data) > 0 {
			size += slot.sizeHint()
		}
	}
	return size
}

// image returns a row's image from the start of f on.
func (r *Rows) image(f *layout.Field, row int) []byte {
	return r.Data[row*len(f.Body.Image)+f.Offset:]
}

func (r *Rows) text(f *layout.Field, row int) *string { return &r.Texts[row*f.Body.Texts+f.Offset] }

func (r *Rows) slot(f *layout.Field, row int) *Rows { return &r.Slots[row*f.Body.Slots+f.Offset] }

func (r *Rows) child(body *layout.Body, row int) *Rows {
	return &r.Slots[row*body.Parent.Slots+body.Slot]
}

// has reports whether f has a state bit.
func (r *Rows) has(f *layout.Field, row int, bit byte) bool {
	return f.State != layout.NoState && r.Data[row*len(f.Body.Image)+f.State]&bit != 0
}

// turn sets or clears a state bit, if f keeps any.
func (r *Rows) turn(f *layout.Field, row int, bit byte, on bool) {
	if f.State == layout.NoState {
		return
	}
	if state := &r.Data[row*len(f.Body.Image)+f.State]; on {
		*state |= bit
	} else {
		*state &^= bit
	}
}
