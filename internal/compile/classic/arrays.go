package classic

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// LinkArray ties a classic array to its rows and its count. It writes the rows of the first
// classic array of its name in the body, whose body is firstOfName.
func (r *Resolver) LinkArray(f *layout.Field, firstOfName *layout.Body) {
	if f.Rows != nil && f.Rows != firstOfName {
		r.findings.Add(f.Source(), "duplicate-array-name", "the array %s has the name of an earlier one, and writes that one's rows; rename it", f.Def.Name)
	}
	f.Rows = firstOfName
	if f.Rows != nil && f.Rows.Depth > layout.NamedDepth {
		f.Rows = nil
		r.findings.Add(f.Source(), "third-level-array", "the array %s is three deep, where it never has rows; write ArraySize for its ArraySizeVariable", f.Def.Name)
	}
	count := r.attributes[f].count
	if count == "" {
		return
	}
	if named := r.layout.FieldIn(f.Body, count); named != nil && named.NamedBy == nil {
		named.NamedBy = f
	} else if named != nil && f.Rows != nil {
		r.findings.Add(f.Source(), "shared-size-variable", "the count %s already sizes the array %s, so setting the length gives %s only default rows; write ArraySize for both",
			f.Def.Rows.Count, named.NamedBy.Def.Name, f.Def.Name)
	}
	if f.Rows == nil {
		return
	}
	switch ref := r.resolve(f.Body, sibling(count)); {
	case ref == nil:
		r.reportMissingCount(f)
	case !anyType(ref, CanCount):
		r.findings.Add(f.Source(), "count-type", "the count %s of the array %s is not an unsigned integer, so the array never has rows; write ArraySize for its ArraySizeVariable",
			f.Def.Rows.Count, f.Def.Name)
	default:
		f.Count = ref
	}
}

// anyType reports whether a target of ref can have a type that passes.
func anyType(ref *layout.Ref, passes func(types.DataType) bool) bool {
	return slices.ContainsFunc(ref.Targets(), func(f *layout.Field) bool { return passes(f.Type) || passes(f.Def.Type2) })
}
