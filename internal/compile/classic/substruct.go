package classic

import (
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// Resolver applies the classic attributes to a layout while it is being compiled.
type Resolver struct {
	layout   *layout.Layout
	findings *layout.Findings
	// attributes holds those of each field that has any, as substructs have changed them.
	attributes map[*layout.Field]attributes
	lookalikes map[*layout.Body]map[string][]*layout.Field
}

type attributes struct {
	schema.Classic
	count string // ArraySizeVariable
}

// NewResolver returns the resolver of a layout.
func NewResolver(l *layout.Layout, findings *layout.Findings) *Resolver {
	return &Resolver{l, findings, map[*layout.Field]attributes{}, map[*layout.Body]map[string][]*layout.Field{}}
}

// Add takes note of a new field.
func (r *Resolver) Add(f *layout.Field) {
	var a attributes
	if f.Def.Classic != nil {
		a.Classic = *f.Def.Classic
	}
	if f.IsClassicArray() {
		a.count = f.Def.Rows.Count
	}
	if a != (attributes{}) {
		r.attributes[f] = a
	}
}

// Repetition is one copy of a substruct.
type Repetition struct {
	layout.Element
	Index int
	// InArray is set when the element stands in an array of its own struct.
	InArray bool
}

// LosesArrays reports whether the classic arrays in the repetition have no bodies.
func (rep *Repetition) LosesArrays() bool { return rep.InArray || rep.Index < rep.Def.Size-1 }

// HasBody reports whether a classic array gets a body. The loser is the innermost
// substruct around it that loses arrays, or nil.
func (r *Resolver) HasBody(array *layout.Field, loser *Repetition) bool {
	named := array.Def.Rows.Count != ""
	if named && loser != nil {
		r.findings.Add(loser.Element, "substruct-loses-arrays", "the array %s of %s has no rows here, because the substruct is repeated or stands in an array; write ArraySize for its ArraySizeVariable",
			array.Def.Name, loser.Def.Struct.Name)
	}
	return named && loser == nil
}

// Copy changes the name, count and conditions of a field as the emulator's copy into a
// substruct does.
func (r *Resolver) Copy(f *layout.Field, rep *Repetition) {
	f.Name = layout.SubstructName(rep.Def.Name, f.Name, rep.Index, rep.InArray)
	a, has := r.attributes[f]
	if !has && rep.Def.Classic == nil {
		return
	}
	switch {
	case a.count == "" || rep.InArray:
		a.count = ""
	case len(a.count) == 1:
		a.count = ""
		r.findings.Add(rep.Element, "substruct-loses-arrays", "the array %s of %s has no rows here, because the name of its count is one letter long; write ArraySize for its ArraySizeVariable",
			f.Def.Name, rep.Def.Struct.Name)
	default:
		a.count = layout.SubstructName(rep.Def.Name, a.count, rep.Index, false)
	}
	r.reportLostConditions(f, a.Classic)

	var outer schema.Classic
	if rep.Def.Classic != nil {
		outer = *rep.Def.Classic
	}
	inner := a.Classic
	if inner.Set == "" {
		inner = outer
	}
	a.Equals, a.Set, a.NotSet = "", joinNames(inner.Set, outer.Set), joinNames(inner.NotSet, outer.NotSet)
	r.attributes[f] = a
}

func joinNames(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "," + b
}
