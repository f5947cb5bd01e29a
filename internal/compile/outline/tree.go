package outline

import (
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file puts fields into the tree as the walker meets them. The steps of a layout
// are flat within a row, so the substructs are found again through the fields' groups.

// branch is the list of fields of one group: the packet, a row, or a copy of a substruct.
type branch struct {
	parent *describe.Field // nil for the packet
	fields *[]*describe.Field
	// reached counts the members of the group that are in the list.
	reached int
}

// add appends a field to a branch, after any padding and framing that is waiting.
func (w *walker) add(b *branch, f *describe.Field) {
	w.flush(b)
	f.Parent = b.parent
	*b.fields = append(*b.fields, f)
}

// flush appends the padding and framing that is waiting to a branch.
func (w *walker) flush(b *branch) {
	for _, f := range w.waiting {
		f.Parent = b.parent
	}
	*b.fields = append(*b.fields, w.waiting...)
	w.waiting = w.waiting[:0]
}

// reach returns the branch to which the next field of a member belongs. The members
// before it that are still missing are substructs with no field, and are added first.
func (w *walker) reach(m *layout.Member, p place) *branch {
	b := w.branch(m.Group, p)
	if w.placed[m] {
		return b
	}
	for m.Group.Members[b.reached] != m {
		w.complete(m.Group.Members[b.reached], p)
	}
	w.placed[m] = true
	b.reached++
	return b
}

// branch returns the branch of a group. If it is a copy of a substruct that has none
// yet, the copy is added to the tree at the present position.
func (w *walker) branch(g *layout.Group, p place) *branch {
	if b := w.branches[g]; b != nil {
		return b
	}
	m := g.Member
	outer := w.reach(m, p)
	substruct := &describe.Field{
		Name: m.Def.Name, Key: m.Key, Index: g.Rep, Copies: len(m.Reps),
		Type: types.DataStructSubstruct, Substruct: m.Def.Struct.Name, Comment: m.Def.Comment, Announced: m.Announced, Cases: w.casesOf(m),
		BitOffset: bitsOf(*p.before), BitSize: describe.Unknown, Depth: g.Body.Depth,
	}
	w.add(outer, substruct)
	w.branches[g] = &branch{parent: substruct, fields: &substruct.Fields}
	return w.branches[g]
}

// complete adds the copies of a substruct, and of those inside it, that no field has
// brought into the tree.
func (w *walker) complete(m *layout.Member, p place) {
	for _, g := range m.Reps {
		w.branch(g, p)
		for _, inner := range g.Members {
			w.complete(inner, p)
		}
	}
}

// finish ends the branch of the packet or of a row.
func (w *walker) finish(p place) {
	w.flush(w.branches[p.body.Group])
	for _, m := range p.body.Group.Members {
		w.complete(m, p)
	}
}
