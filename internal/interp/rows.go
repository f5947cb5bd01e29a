package interp

import (
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Rows is the memory of all the rows of one array, back to back. The root is one row.
// A slot that holds raw bytes uses Data alone.
type Rows struct {
	Data  []byte // first, so that a slot can be read as a []byte
	Texts []string
	Slots []Rows
	N     int
	// Sized is set once the array has been given a size, even of no rows.
	Sized bool
	// held is, in a root, how much memory reading may have left in all of its rows.
	held int32
}

// Held returns how much memory reading may have left in a root, up to 2 GiB.
func (r *Rows) Held() int { return int(r.held) }

// Hold adds to what Held returns.
func (r *Rows) Hold(bytes int) { r.held += int32(min(bytes, math.MaxInt32-r.Held())) }

// Trim drops the arrays of a root once it holds as much as a limit. Each packet may have
// filled other rows, and their memory must not add up.
func (r *Rows) Trim(limit int) {
	if r.Held() >= min(limit, math.MaxInt32) {
		clear(r.Slots)
		r.held = 0
	}
}

// Blank returns one fresh row, which must never be written to.
func Blank(body *layout.Body) Rows {
	return Rows{Data: body.Image, Texts: make([]string, body.Texts), Slots: make([]Rows, body.Slots), N: 1}
}

func strides(body *layout.Body) [spaces]uintptr {
	return [spaces]uintptr{imageSpace: uintptr(len(body.Image)), textSpace: uintptr(body.Texts) * textSize, slotSpace: uintptr(body.Slots) * slotSize}
}

// RowBytes returns the memory that one row takes.
func RowBytes(body *layout.Body) int {
	return len(body.Image) + body.Texts*int(textSize) + body.Slots*int(slotSize)
}

// Capacity returns the memory that the rows have taken, without that of inner arrays.
func (r *Rows) Capacity() int {
	return cap(r.Data) + cap(r.Texts)*int(textSize) + cap(r.Slots)*int(slotSize)
}

// Resize keeps the first keep rows and makes fresh ones after them, up to n. It reuses
// memory, also that of inner arrays.
func (r *Rows) Resize(body *layout.Body, keep, n int) {
	keep = min(keep, n)
	r.N, r.Sized = n, true
	r.Data = extend(r.Data, n*len(body.Image))
	fresh := r.Data[keep*len(body.Image):]
	for done := copy(fresh, body.Image); done < len(fresh); {
		done += copy(fresh[done:], fresh[:done])
	}
	if body.Texts > 0 {
		r.Texts = extend(r.Texts, n*body.Texts)
		clear(r.Texts[keep*body.Texts:])
	}
	if body.Slots > 0 {
		r.Slots = extend(r.Slots, n*body.Slots)
		for i := keep * body.Slots; i < len(r.Slots); i++ {
			r.Slots[i].Empty()
		}
	}
}

// Empty makes a slot as it is in a fresh row, but keeps its memory.
func (r *Rows) Empty() {
	r.Data, r.Texts, r.Slots, r.N, r.Sized = r.Data[:0], r.Texts[:0], r.Slots[:0], 0, false
}

// extend gives s the length n, and keeps all that lies within its capacity.
func extend[T any](s []T, n int) []T {
	switch {
	case n <= cap(s):
		return s[:n]
	case cap(s) == 0:
		return make([]T, n)
	}
	return slices.Grow(s[:cap(s)], n-cap(s))[:n]
}

// rowCode is the code of one body, with the way to its rows.
type rowCode struct {
	body        *layout.Body
	first, last *op
	size        step.Size
	// flat is the size in bytes of a row that needs nothing but moves, and otherwise 0.
	flat int

	// The rows lie in Rows if stored is set, and in Go memory if inGo is. Both or neither may be.
	stored bool
	inGo   *GoArray
	stride [spaces]uintptr
	memory int // of one row
	blank  bases
}

// length returns how many rows are in memory, given the row around them.
func (r *rowCode) length(outer *cursor) int {
	if r.inGo == nil {
		return outer.slot(r.body).N
	}
	_, n := r.inGo.find(outer)
	if r.stored {
		return min(n, outer.slot(r.body).N)
	}
	return n
}

// given returns the length, and whether a caller gave the array a size, even of no rows.
func (r *rowCode) given(outer *cursor) (int, bool) {
	return r.length(outer), r.inGo != nil || outer.slot(r.body).Sized
}

// seek points c at a row. A row that is not in memory reads as a fresh one.
func (r *rowCode) seek(c, outer *cursor, row int) (inMemory int) {
	c.row = row
	if c.standIn == nil {
		inMemory = r.length(outer)
	}
	c.base = r.blank
	if row >= inMemory {
		return inMemory
	}
	if r.stored {
		c.enter(outer.slot(r.body))
	}
	if r.inGo != nil {
		c.base[goSpace], _ = r.inGo.find(outer)
	}
	c.advance(&r.stride, row)
	return inMemory
}

// resize gives the array in the row at outer n rows, of which the first keep stay as they
// are. It returns how much its Rows have grown, in bytes.
func (r *rowCode) resize(outer *cursor, keep, n int) (grown int) {
	if r.inGo != nil {
		r.inGo.resize(outer, n)
	}
	if r.stored {
		slot := outer.slot(r.body)
		before := slot.Capacity()
		slot.Resize(r.body, keep, n)
		grown = slot.Capacity() - before
	}
	return grown
}
