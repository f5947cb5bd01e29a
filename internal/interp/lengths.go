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
