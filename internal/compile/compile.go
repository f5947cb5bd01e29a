// Package compile turns a definition into the layout that it has for one client version.
// It flattens substructs, settles version tests, and resolves names and conditions. It
// leaves the emulator's quirks to package classic.
package compile

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Layout builds the layout that a sealed struct has for a client. It cannot fail:
// every error in a definition is found when it is loaded.
func Layout(s *schema.Struct, client types.Version) *layout.Layout {
	c := resolve(s, client, nil)
	for _, body := range c.Bodies {
		body.Place(fill)
	}
	c.AddFastPaths(c.inSubstructs)
	c.orderCounts()
	return c.Layout
}

// Findings compiles s and returns what the compiler noticed. An element that is
// expanded several times is reported each time.
func Findings(s *schema.Struct, client types.Version) layout.Findings {
	var findings layout.Findings
	resolve(s, client, &findings).reportAbsentTargets()
	return findings
}

type compiler struct {
	*layout.Layout
	client   types.Version
	classic  *classic.Resolver
	findings *layout.Findings

	slab   []layout.Field
	groups []*layout.Group
	// gates holds a stand-in field for each group or block that can have classic conditions.
	gates []*layout.Field
	// plain holds, by field ID, all plain conditions of a field within its group.
	plain []*schema.Expr
	// cases holds, by field ID, the innermost case around a field within its group, or nil.
	cases []*layout.Case
	// pending holds the plain conditions, which wait until all names are known.
	pending      []pendingCond
	inSubstructs []layout.SubstructField
	// extents holds the lengths that fields give, which also wait for the names.
	extents []pendingExtent
	// announced holds the parts whose announcers have been met, but not yet the elements that they name.
	announced map[announcement][]*layout.Part
	// excused holds the announcers whose elements only other clients have.
	excused  map[announcement]bool
	hasCases bool
}

// resolve flattens a struct and settles what each name in it refers to.
func resolve(s *schema.Struct, client types.Version, findings *layout.Findings) *compiler {
	n := int(s.Measure.Fields)
	l := layout.New(s, n)
	c := &compiler{Layout: l, client: client, classic: classic.NewResolver(l, findings), findings: findings, slab: make([]layout.Field, n)}
	c.Root = c.newBody(nil)
	c.Root.Group = c.newGroup(nil, c.Root, len(s.Fields))
	c.expandHeader(s)
	c.Root.Nodes = c.expand(s.Fields, site{group: c.Root.Group, owner: s})
	for _, group := range c.groups {
		group.AssignKeys()
	}
	c.linkRivals()
	c.reportUnannounced()
	c.IndexNames(len(c.inSubstructs))
	for _, body := range c.Bodies {
		c.linkArrays(body)
	}
	for _, e := range c.extents {
		c.linkExtent(e)
	}
	for i := range c.pending {
		p := &c.pending[i]
		*p.cond = *c.plainCond(p, p.expr, true)
	}
	for _, body := range c.Bodies {
		c.resolveNodes(body.Nodes, nil, nil)
	}
	return c
}

// resolveNodes adds the classic conditions, and tells each field its guards and its part.
func (c *compiler) resolveNodes(nodes []layout.Node, guards []*layout.Cond, around *layout.Part) {
	for i := range nodes {
		node, inner := &nodes[i], guards
		f := node.Field
		node.If = layout.Canonical(node.If)
		if f != nil {
			node.If = layout.Combine(layout.All, node.If, c.classic.Condition(f))
		}
		part := around
		if node.If != layout.Always {
			inner, part = append(slices.Clip(guards), node.If), partOf(node.If, around)
		}
		if m := node.Substruct; m != nil {
			m.Part = part
			for p := part; p != nil; p = p.Outer {
				p.Substructs = append(p.Substructs, m)
			}
		}
		if node.Extent != nil {
			node.Extent.Guards = inner
		} else if f != nil && f.Extent != nil {
			f.Extent.Guards = inner
		}
		switch {
		case f == nil:
		case f.Def.IsTransparent():
			node.Field = nil // The gate has served its purpose.
		default:
			f.Guards, f.Part = inner, part
			if f.Def.Type2 != types.DataStructNone {
				f.KeepsType = c.classic.KeepsType(f)
			}
		}
		c.resolveNodes(node.Nodes, inner, part)
	}
}

// fill writes the elements that a field starts with.
func fill(f *layout.Field, elements []byte) {
	var initial number.Value
	switch own := f.Def.Format(); {
	case f.Def.Default != nil:
		initial, _ = own.Convert(*f.Def.Default, number.Rounded) // Loading has checked that it fits.
	case len(f.Counts) > 0 && f.Counts[0].CountAdd < 0 && !f.Tested:
		initial, _ = own.Convert(number.Int(int64(-f.Counts[0].CountAdd)), number.Exact) // It stands for no rows, and is 0 if it cannot.
	case classic.TakesDefaultByte(f.Def):
		initial = number.Uint(0x0101010101010101 * uint64(f.Def.Fill) & own.Max())
	}
	for i := 0; initial.Bits != 0 && i < f.Elements; i++ {
		f.Format.Store(elements[i*int(f.Format.Width):], initial)
	}
}
