package gobind

import (
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Plan is all that Go source for a binding is made from: its steps, and the places of its values.
type Plan struct {
	Encoder, Decoder *step.Program
	// Places holds, by field ID, the place of each primary field and array that the Go type has.
	Places []*Place
	// Pointers lists the substructs that lie behind pointers.
	Pointers []*Place
	// Idle holds, by body ID, the places that the layout has no field for, which reading zeroes.
	Idle [][]*Place
	// LengthOf holds, by the ID of a count, the array whose length is written in its place.
	LengthOf []*layout.Field
	// Derived lists the other counts that follow their rows, in the order for working them out.
	Derived []*layout.Field
}

// Place is a part of a Go row.
type Place struct {
	// Selector is Go source that follows the row, such as ".Items[2]".
	Selector string
	// Type has only as many elements as are used of a Go array, from the index From on.
	Type reflect.Type
	From int
	// NeverNil is as in an [interp.Location].
	NeverNil bool
	// Via is the pointer that the place lies behind, or nil. Such a pointer has its Substruct.
	Via       *Place
	Substruct *layout.Member
}

// complete adds the places and the derived counts to a plan.
func (m *matcher) complete(plan Plan, c *Codec, bound *interp.Binding) *Plan {
	pointers := map[*goPointer]*Place{}
	placeOf := func(g goPart) *Place {
		return &Place{Selector: g.selector, Type: g.typ, From: g.from, Via: pointers[g.via]}
	}
	for _, p := range m.pointers {
		pointers[p] = placeOf(p.goPart)
		pointers[p].Substruct, plan.Pointers = p.substruct, append(plan.Pointers, pointers[p])
	}
	plan.Places, plan.Idle = make([]*Place, len(c.layout.Fields)), make([][]*Place, len(c.layout.Bodies))
	for f, g := range m.parts {
		plan.Places[f.ID] = placeOf(g)
		plan.Places[f.ID].NeverNil = bound.Fields[f].NeverNil
	}
	for body, parts := range m.idle {
		for _, g := range parts {
			plan.Idle[body.ID] = append(plan.Idle[body.ID], placeOf(g))
		}
	}
	for _, count := range c.derived {
		if !slices.Contains(plan.Derived, count.field) {
			plan.Derived = append(plan.Derived, count.field)
		}
	}
	return &plan
}
