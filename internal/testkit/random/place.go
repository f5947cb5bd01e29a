package random

import (
	"fmt"
	"slices"
	"strings"
)

// Place is an array, or one element of a field, in one row of a packet.
type Place struct {
	*Field
	Path []Step
	// Optional says that the field, or a group or substruct around it in the same row,
	// is on the wire only once it has been given.
	Optional bool
}

// Step is one name of a path.
type Step struct {
	*Field
	Index int // The row, repetition or element, or -1 if the step has none.
}

// Key returns the name by which the field is reached whichever case holds.
func (f *Field) Key() string {
	if f.Rival > 0 {
		return fmt.Sprintf("%s#%d", f.Name, f.Rival)
	}
	return f.Name
}

// String returns a path such as rows[1].part.x.
func (p Place) String() string {
	var path strings.Builder
	for _, step := range p.Path {
		if !step.Element {
			path.WriteString("." + step.Key())
		}
		if step.Index >= 0 {
			fmt.Fprintf(&path, "[%d]", step.Index)
		}
	}
	return path.String()[1:]
}

// Enter returns the places of a field that stands in p: one for each element or
// repetition. An element that is no field adds nothing to the path.
func (p Place) Enter(f *Field) (places []Place) {
	optional := p.Optional || f.IsOptional()
	switch {
	case !f.IsField():
		return []Place{{f, p.Path, optional}}
	case f.Size == 0:
		return []Place{{f, append(slices.Clip(p.Path), Step{f, -1}), optional}}
	}
	for i := range f.Size {
		places = append(places, Place{f, append(slices.Clip(p.Path), Step{f, i}), optional})
	}
	return places
}

// Row returns the place of a row of the array p.
func (p Place) Row(row int) Place {
	path := slices.Clone(p.Path)
	path[len(path)-1].Index = row
	return Place{Field: p.Field, Path: path}
}

// Members returns the fields that share the row or substruct of the given ones, with
// groups, zlib blocks and cases opened, and one field for all alternatives.
func Members(fields []*Field, in Place) (members []Place) {
	for _, f := range fields {
		switch {
		case f.Kind >= Group:
			members = append(members, Members(f.Fields, in.Enter(f)[0])...)
		case f.IsField() && f == f.first():
			members = append(members, in.Enter(f)...)
		}
	}
	return members
}
