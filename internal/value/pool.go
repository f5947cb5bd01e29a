package value

import (
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file lends instances out and takes them back. Each template has a pool of its own, so
// an instance from before a reload is never lent again after it.

const (
	// shellsAtOnce is how many uses of an instance share one allocation for their shells.
	shellsAtOnce = 128
	// mostPooled is the most memory that an instance in a pool keeps for its rows and raw bytes.
	mostPooled = 256 << 10
)

// Borrow returns a P that holds a fresh instance, which may be one that was released.
func Borrow[P any, H holder[P]](t *Template, client types.Version) *P {
	var p *P
	in, _ := t.pool.Get().(*Instance)
	if in == nil {
		p, in = allocate[P](t)
	} else {
		p = nextShell[P](in)
	}
	in.borrower = private.ShellOf(H(p))
	in.borrower.hold(in, client)
	return p
}

// shells holds public values, of which those from next on have never been used.
type shells[P any] struct {
	all  [shellsAtOnce]P
	next int
}

func nextShell[P any](in *Instance) *P {
	s, _ := in.shells.(*shells[P])
	if s == nil || s.next == len(s.all) {
		s = new(shells[P])
		in.shells = s
	}
	s.next++
	return &s.all[s.next-1]
}

// Release takes the instance away from a shell that has borrowed it, and otherwise does nothing.
func (s *Shell) Release() {
	in := s.in
	if in == nil || in.borrower != s {
		return
	}
	*s, in.borrower = Shell{Serial: released}, nil
	t := in.template
	if t == nil {
		return // Fields have been added. Once compiled, they have a template from which nobody borrows.
	}
	if len(in.root.Slots) > 0 && scrub(in.root.Slots) > mostPooled {
		clear(in.root.Slots)
	}
	in.root.Hold(-in.root.Held()) // What is left is small.
	in.ClearValues()
	in.renewExtras()
	t.pool.Put(in)
}

// scrub drops the strings that slots keep alive, also in rows that are no longer in use. It
// returns the memory of the slots.
func scrub(slots []interp.Rows) (size int) {
	for i := range slots {
		r := &slots[i]
		clear(r.Texts[:cap(r.Texts)])
		size += r.Capacity() + scrub(r.Slots[:cap(r.Slots)])
	}
	return size
}
