package compile

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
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
		case f.IsArray() && f.Def.Rows.Kind == schema.OnesCount:
			c.linkMask(f)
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

// findCount finds the field that an ArraySize or a Length names, or nil, and what it adds to that.
func (c *compiler) findCount(from *layout.Group, text string, id int) (count *layout.Field, add int, miss layout.Miss) {
	miss = layout.Miss{DependsOnParent: true, Sought: text, Known: c.WrittenNames}
	count = c.Nearest(from, text, id)
	if name, n, ok := schema.SplitCount(text); ok && count == nil {
		count, add, miss.Sought = c.Nearest(from, name, id), n, name
	}
	return count, add, miss
}

func canCount(f *layout.Field) bool { return f.Type.IsInteger() && f.Def.Type2 == types.DataStructNone }

func (c *compiler) linkPlainArray(f *layout.Field) {
	text := f.Def.Rows.Count
	switch count, add, miss := c.findCount(f.Group, text, f.ID); {
	case count == nil:
		c.findings.AddMissingCount(f, miss, schema.ArraySizeAdvice(text))
	case !canCount(count):
		c.findings.Add(f.Source(), "count-type", "the count %s of the array %s is not an integer, so the array never has rows", text, f.Def.Name)
	default:
		f.Count, f.CountAdd = &layout.Ref{Field: count}, add
	}
}

// linkMask ties an array to the integer, or the list of integers, whose set bits count its rows.
func (c *compiler) linkMask(f *layout.Field) {
	name := f.Def.Rows.Count
	mask := c.Nearest(f.Group, name, f.ID)
	word := mask
	if mask != nil && mask.Element() != nil && mask.Body == f.Body && len(mask.Element().Fields) == 1 {
		word = mask.Element().Fields[0]
	}
	switch {
	case mask == nil:
		c.findings.AddMissingCount(f, layout.Miss{DependsOnParent: true, Sought: name, Known: c.WrittenNames}, "")
	case !canCount(word):
		c.findings.Add(f.Source(), "count-type", "the mask %s of the array %s is neither an integer nor a list of them beside it, so the array never has rows", name, f.Def.Name)
	case slices.ContainsFunc(word.Alternatives, func(other *layout.Field) bool { return other.Def.Format().Bits != word.Def.Format().Bits }) && word.Format != number.Uint64:
		c.findings.Add(f.Source(), "count-type", "the mask %s has several widths and may be negative, so the array %s never has rows; make it unsigned", name, f.Def.Name)
	case mask.ID >= f.ID:
		c.findings.Add(f.Source(), "count-after-array", "the mask %s does not come before the array %s, which therefore never has rows", name, f.Def.Name)
	default:
		f.Ones, word.Tested = mask, true
		if mask.Count != nil {
			mask.Count.Field.Tested = true
		}
	}
}

// pendingExtent is a Length that names a field, for the element whose first field has an ID.
type pendingExtent struct {
	*layout.Extent
	group  *layout.Group
	source layout.Element
	id     int
}

// newExtent returns the extent of an element whose fields are about to be made, or nil if no field gives its length.
func (c *compiler) newExtent(def *schema.Field, at site, owner *schema.Struct) *layout.Extent {
	if def.LengthFrom == "" {
		return nil
	}
	e := &layout.Extent{Body: at.group.Body}
	c.extents = append(c.extents, pendingExtent{e, at.group, layout.Element{Owner: owner, Def: def}, len(c.Fields)})
	return e
}

func (c *compiler) linkExtent(e pendingExtent) {
	const effect = "so the element can be neither written nor read"
	text := e.source.Def.LengthFrom
	switch count, add, miss := c.findCount(e.group, text, e.id); {
	case count == nil:
		advice := schema.LengthAdvice(text)
		c.findings.AddMiss(e.source, miss.Unless(advice), "dangling-length", "the Length %s finds no field, %s%s", text, effect, advice)
	case !canCount(count) || count.ID >= e.id:
		c.findings.Add(e.source, "dangling-length", "the Length %s is not an integer that comes before it, %s; a Prefix needs no field", text, effect)
	default:
		e.Count, e.Add, count.Tested, count.Measures = count, add, true, true
		for body := e.Body; body != nil; body = body.Parent {
			body.HasExtents = true
		}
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
