package compile

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// linkArrays ties the arrays of a body to their counts.
func (c *compiler) linkArrays(body *layout.Body) {
	firstBody := map[string]*layout.Body{}
	for _, child := range slices.Backward(body.Bodies) {
		if child.Array.IsClassicArray() {
			firstBody[child.Array.Name] = child
		}
	}
	for _, f := range body.Fields {
		switch {
		case f.IsClassicArray():
			c.classic.LinkArray(f, firstBody[f.Name])
		case f.IsCounted():
			c.linkPlainArray(f)
		}
		if f.Count == nil {
			continue
		}
		f.Count.NoteRead(f.ID)
		if count := f.Count.Field; count != nil && f.Rows != nil {
			count.Counts = append(count.Counts, f)
			if count.ID > f.ID {
				c.findings.Add(f.Source(), "count-after-array", "the count %s comes after the array %s, which can therefore be written but never read", f.Def.Rows.Count, f.Def.Name)
			}
		}
	}
}

func (c *compiler) linkPlainArray(f *layout.Field) {
	name := f.Def.Rows.Count
	switch count := c.Nearest(f.Member.Group, name, f.ID); {
	case count == nil:
		c.findings.AddMissingCount(f, layout.Miss{DependsOnParent: true, Sought: name, Known: c.WrittenNames}, "")
	case !count.Type.IsInteger() || count.Def.Type2 != types.DataStructNone:
		c.findings.Add(f.Source(), "count-type", "the count %s of the array %s is not an integer, so the array never has rows", name, f.Def.Name)
	default:
		f.Count = &layout.Ref{Field: count}
	}
}

// orderCounts fills in [layout.Layout.Counts]. Counts that depend on each other in a
// circle have no right order, and get an arbitrary one.
func (c *compiler) orderCounts() {
	o := countOrder{c.Layout, map[*layout.Field]bool{}, map[*layout.Cond]bool{}}
	for _, f := range c.Fields {
		o.field(f)
	}
}

type countOrder struct {
	layout *layout.Layout
	fields map[*layout.Field]bool // those visited
	conds  map[*layout.Cond]bool
}

func (o *countOrder) field(f *layout.Field) {
	if len(f.Counts) == 0 || o.fields[f] {
		return
	}
	o.fields[f] = true
	for _, array := range f.Counts {
		o.tests(array.Guards)
	}
	f.Rank = len(o.layout.Counts)
	o.layout.Counts = append(o.layout.Counts, f)
}

func (o *countOrder) tests(conds []*layout.Cond) {
	for _, c := range conds {
		if o.conds[c] {
			continue
		}
		o.conds[c] = true
		o.tests(c.Args)
		if c.Ref != nil && c.Ref.Field != nil {
			o.field(c.Ref.Field)
		}
	}
}
