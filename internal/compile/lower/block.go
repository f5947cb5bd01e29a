package lower

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file lowers blocks, and the lengths that fields give.

func (w *lowering) block(node layout.Node, in scope) step.Step {
	name := &blockName{node.Block, in.body.Group, fieldsOf(nil, node.Nodes)}
	if node.Extent != nil && node.Extent.Count == nil {
		// Its content is never assembled, so no length inside it can be measured.
		defer func(n int) { w.sizedBlocks = w.sizedBlocks[:n] }(len(w.sizedBlocks))
	}
	start := len(w.lengths)
	site := &construct.Site{Def: node.Block, Type: node.Block.Type, Value: step.Value{Name: name}, Content: w.nodes(nil, node.Nodes, in)}
	return w.sized(site, step.Sized{Extent: node.Extent, Present: in.present, Given: step.False}, w.lengths[start:])
}

// sized lowers a site, whose length a field gives unless the extent is nil. The size of its
// content depends on the lengths in needs.
func (w *lowering) sized(site *construct.Site, s step.Sized, needs []*layout.Field) step.Step {
	switch {
	case s.Extent == nil:
		return construct.Lower(site)
	case s.Count == nil:
		err := fmt.Errorf("the field %w, because no field gives its Length; the definition's warnings say why", step.ErrUnreadable)
		return &step.Call{Value: step.Value{Name: site.Value.Name}, Rule: step.Refusal{Err: err}}
	}
	site.Length = w.ofValue(s.Count, func(ref step.Ref, _ types.DataType) *step.Expr {
		return &step.Expr{Op: step.Load, Ref: ref, Add: s.Add}
	})
	s.Block = construct.Lower(site).(*step.Block)
	if !w.Decoding && !s.Count.Def.Constant && s.Present != step.False { // Such a block is never assembled.
		w.sizedBlocks = append(w.sizedBlocks, sizedBlock{s, needs})
	}
	return s.Block
}

// blockName names a block, by its first field if it has no name of its own.
type blockName struct {
	def    *schema.Field
	group  *layout.Group
	fields []*layout.Field
}

func (b *blockName) Path(rows []int) string {
	switch kind := "(" + b.def.Type.String() + ")"; {
	case b.def.Name != "":
		return b.group.Path(rows) + b.def.Name
	case len(b.fields) > 0:
		return b.fields[0].Path(rows) + kind
	default:
		return b.group.Path(rows) + kind
	}
}

// Anchor implements [step.Anchored].
func (b *blockName) Anchor() *layout.Field {
	if len(b.fields) == 0 {
		return nil
	}
	return b.fields[0]
}

// sizedBlock is a block whose length a field gives, with the lengths that its content writes or looks at.
type sizedBlock struct {
	step.Sized
	needs []*layout.Field
}

// noteLength records that the steps being made depend on a field, if that gives a length.
func (w *lowering) noteLength(f *layout.Field) {
	if f.Primary.Measures && !w.Decoding {
		w.lengths = append(w.lengths, f.Primary)
	}
}

// byCount groups blocks by the fields that give their lengths. Each group comes after those that it needs.
func byCount(blocks []sizedBlock) (groups [][]step.Sized) {
	waiting := map[*layout.Field][]sizedBlock{}
	for _, b := range blocks {
		waiting[b.Count] = append(waiting[b.Count], b)
	}
	var add func(count *layout.Field)
	add = func(count *layout.Field) {
		own := waiting[count]
		delete(waiting, count)
		var group []step.Sized
		for _, b := range own {
			for _, need := range b.needs {
				add(need)
			}
			group = append(group, b.Sized)
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	for _, b := range blocks {
		add(b.Count)
	}
	return groups
}
