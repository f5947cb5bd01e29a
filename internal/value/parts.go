package value

import (
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
)

// This file answers for the optional parts, the tails and the cases of a row.

// Announce makes a substruct present, though none of its fields may be given a value.
func (in *Instance) Announce(m *layout.Member, rows []int) error {
	r, err := in.reach(m.Group.Body, rows)
	for part := m.Part; part != nil && err == nil; part = part.Outer {
		r.image(part.Body)[part.State] |= layout.Given
	}
	return err
}

// WasMissing reports whether the packet that was last read ended before a tolerant field.
func (in *Instance) WasMissing(f *layout.Field, rows []int) bool {
	if len(f.Body.Tails) == 0 {
		return false
	}
	r := in.existing(f.Body, rows)
	return r.rows != nil && f.WasMissing(r.image(f.Body))
}

// inCase reports whether one of the cases in which a member stands holds.
func (in *Instance) inCase(m *layout.Member, rows []int) bool {
	var v interp.View
	in.view(&v, m.Group.Body, rows[:m.Group.Body.Depth])
	for _, c := range m.Cases {
		if v.Holds(v.Cases[c]) {
			return true
		}
	}
	return false
}

// ChosenMember returns the first of a member and its rivals whose case holds, or else the member.
func (in *Instance) ChosenMember(last *layout.Member, rows []int) *layout.Member {
	chosen := last
	for m := last; m != nil && last.Rival != nil; m = m.Rival {
		if in.inCase(m, rows) {
			chosen = m
		}
	}
	return chosen
}

// Chosen returns the one of a field's rivals whose cases hold, or else the field.
func (in *Instance) Chosen(f *layout.Field, rows []int) *layout.Field {
	for _, rival := range f.Rivals {
		m := rival.Member
		for m != nil && (!m.IsRival() || in.inCase(m, rows)) {
			m = m.Group.Member
		}
		if m == nil {
			return rival
		}
	}
	return f
}
