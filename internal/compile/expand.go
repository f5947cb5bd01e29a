package compile

import (
	"cmp"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// site is where in the tree an element stands.
type site struct {
	group *layout.Group
	owner *schema.Struct
	// plain joins the plain conditions of the wrappers since the group began.
	plain *schema.Expr
	// inCase is the innermost case of a Switch since the group began, or nil.
	inCase *layout.Case
	// inSwitch is the innermost Switch since the group began, or nil.
	inSwitch *layout.Element
	// inArray is set inside an array of the owner itself.
	inArray bool
	// loser is the substruct through which classic arrays lose their bodies.
	loser *classic.Repetition
}

func (c *compiler) newBody(array *layout.Field) *layout.Body {
	b := &layout.Body{Array: array, ID: len(c.Bodies)}
	if array != nil {
		b.Parent, b.Depth = array.Body, array.Body.Depth+1
		b.Parent.Bodies = append(b.Parent.Bodies, b)
		b.Chain = append(slices.Clip(b.Parent.Chain), b)
		c.Depth = max(c.Depth, b.Depth)
	}
	c.Bodies = append(c.Bodies, b)
	return b
}

func (c *compiler) newGroup(parent *layout.Group, body *layout.Body, members int) *layout.Group {
	g := layout.NewGroup(parent, body, members)
	c.groups = append(c.groups, g)
	return g
}

// expand makes the nodes of the elements that a client has.
func (c *compiler) expand(defs []schema.Field, at site) []layout.Node {
	nodes, seenFrom := make([]layout.Node, 0, len(defs)), len(c.Fields)
	for i := range defs {
		def := &defs[i]
		expr, possible := settleVersion(def.If, c.client)
		if !possible {
			c.excuseAnnouncers(at.group, def)
			continue
		}
		inner := at
		if expr != nil {
			inner.plain = schema.Join(schema.And, at.plain, expr)
		}
		first, start := len(c.Fields), len(nodes)
		if def.Case == nil || def.Case.Kind == schema.Switch {
			seenFrom = first
		}
		nodes = c.expandElement(nodes, def, inner)
		if expr == nil {
			continue
		}
		// The copies of a string with a Size share their condition, so they become one node.
		if len(nodes) > start+1 || nodes[start].If != layout.Always {
			nodes = enclose(nodes, start, layout.Node{})
		}
		nodes[start].If = new(layout.Cond)
		p := pendingCond{cond: nodes[start].If, expr: expr, group: at.group, source: layout.Element{Owner: at.owner, Def: def}, first: first, end: len(c.Fields), seenFrom: seenFrom}
		if def.Case != nil && def.Case.Kind != schema.Switch {
			p.source, p.ofCase = *at.inSwitch, def
		}
		c.pending = append(c.pending, p)
	}
	return nodes
}

// expandHeader makes the fields that the header of a frame has.
func (c *compiler) expandHeader(s *schema.Struct) {
	parts := s.Framing.Header.Parts
	for i := range parts {
		if !parts[i].IsHeaderField() {
			continue
		}
		if c.Header == nil {
			c.Header = make([][]layout.Node, len(parts))
		}
		c.Header[i] = c.expand(parts[i:i+1], site{group: c.Root.Group, owner: s})
		c.Header[i][0].Field.Tested = parts[i].Role == schema.Opcode
	}
}

// enclose puts the nodes from start on into one.
func enclose(nodes []layout.Node, start int, outer layout.Node) []layout.Node {
	outer.If, outer.Nodes = cmp.Or(outer.If, layout.Always), slices.Clone(nodes[start:])
	return append(nodes[:start], outer)
}

// expandElement appends the nodes of one element, apart from its plain conditions.
func (c *compiler) expandElement(nodes []layout.Node, def *schema.Field, at site) []layout.Node {
	body, first, start := at.group.Body, len(c.Fields), len(nodes)
	parts := c.takeAnnounced(at.group, def)
	if def.Presence != nil {
		announcer := c.newField("", def.Presence, at)
		nodes = append(nodes, layout.Node{If: layout.Always, Field: announcer})
		parts = slices.Insert(parts, 0, newPart(body, announcer))
		parts[0].Adjacent = true
	}
	content := len(nodes)
	switch {
	case def.Type == types.DataStructSubstruct:
		nodes = append(nodes, c.expandSubstruct(def, at))
	case def.IsTransparent():
		nodes = append(nodes, c.expandWrapper(def, at))
	default:
		nodes = c.expandField(nodes, def, at)
	}
	for _, part := range parts {
		makeOptional(part, c.Fields[first:])
		nodes = enclose(nodes, content, layout.Node{If: &layout.Cond{Op: layout.Announced, Part: part}})
		content = start
		if m := at.group.Find(def.Name); m != nil && construct.NeedsName(def) {
			m.Announced = true
		}
	}
	if def.MayBeMissing() {
		tail := &layout.Tail{First: first, End: len(c.Fields)}
		body.Tails = append(body.Tails, tail)
		nodes = enclose(nodes, start, layout.Node{Tail: tail})
	}
	return nodes
}

// expandWrapper expands a group, a zlib block or an Include. The emulator has no such
// element, so its classic conditions are those of a gate: a field that stands in its
// place and takes no bytes.
func (c *compiler) expandWrapper(def *schema.Field, at site) layout.Node {
	id, outer := len(c.Fields), at.owner
	if def.Struct != nil {
		at.owner = def.Struct
	}
	node := layout.Node{If: layout.Always, Extent: c.newExtent(def, at, outer)}
	if def.Case != nil && def.Case.Kind == schema.Switch {
		at.inSwitch = &layout.Element{Owner: outer, Def: def}
	} else if def.Case != nil {
		at.inCase, c.hasCases = &layout.Case{Body: at.group.Body, Switch: at.inSwitch, Def: def.Case}, true
		node.Case, node.NoCase = at.inCase, def.Case.Kind == schema.NoCase
	}
	node.Nodes = c.expand(def.Content(), at)
	gate := func(def *schema.Field) *layout.Field {
		f := &layout.Field{Def: def, Owner: outer, Body: at.group.Body, Name: def.Name, ID: id}
		c.classic.Add(f)
		node = layout.Node{If: layout.Always, Field: f, Nodes: []layout.Node{node}}
		return f
	}
	if def.IsBlock() {
		// A block has bytes of its own, so it also takes the conditions of a substruct around it.
		node.Block = def
		c.gates = append(c.gates, gate(&schema.Field{Type: def.Type}))
	}
	if def.Classic != nil {
		gate(def)
	}
	return node
}

func (c *compiler) expandField(nodes []layout.Node, def *schema.Field, at site) []layout.Node {
	names := []string{def.Name}
	if def.Type.IsString() && def.Size > 1 {
		names = classic.StringNames(def.Name, def.Size)
	}
	first := len(c.Fields)
	for _, name := range names {
		nodes = append(nodes, layout.Node{If: layout.Always, Field: c.newField(name, def, at)})
	}
	fields := slices.Clip(c.Fields[first:])
	if construct.NeedsName(def) {
		c.addMember(at, fields)
	}
	if def.Announces != "" {
		c.addAnnouncer(fields[0])
	}
	if def.Type == types.DataStructArray {
		c.expandArray(fields[0], at)
	}
	return nodes
}

func (c *compiler) newField(name string, def *schema.Field, at site) *layout.Field {
	f := &c.slab[len(c.Fields)]
	*f = layout.Field{
		ID: len(c.Fields), Name: name, Def: def, Owner: at.owner, Body: at.group.Body, Group: at.group, Primary: f,
		Type: def.Type, Format: def.Format(), Storage: construct.Of(def.Type).Storage, State: layout.NoState,
	}
	switch {
	case def.IsHidden():
		f.Storage = layout.Nowhere
	case f.Storage == layout.InImage:
		f.Elements = def.Size
	case f.Storage != layout.Nowhere:
		f.Elements, f.Extent = 1, c.newExtent(def, at, at.owner)
	}
	c.classic.Add(f)
	c.Fields = append(c.Fields, f)
	c.plain, c.cases = append(c.plain, at.plain), append(c.cases, at.inCase)
	f.Body.Fields = append(f.Body.Fields, f)
	return f
}

func (c *compiler) expandArray(f *layout.Field, at site) {
	if f.IsClassicArray() && !c.classic.HasBody(f, at.loser) {
		return
	}
	f.Rows = c.newBody(f)
	group := c.newGroup(at.group, f.Rows, len(f.Def.Fields))
	f.Rows.Group, group.Member = group, f.Member
	f.Rows.Nodes = c.expand(f.Def.Fields, site{group: group, owner: at.owner, inArray: true})
}

func (c *compiler) expandSubstruct(def *schema.Field, at site) layout.Node {
	if def.Struct == nil {
		return layout.Node{If: layout.Always}
	}
	member, body := at.group.Add(def, at.inCase), at.group.Body
	source := layout.Element{Owner: at.owner, Def: def}
	nodes := make([]layout.Node, 0, def.Size)
	for i := range def.Size {
		group := c.newGroup(at.group, body, len(def.Struct.Fields))
		group.Member, group.Rep = member, i
		member.Reps = append(member.Reps, group)
		rep := &classic.Repetition{Element: source, Index: i, InArray: at.inArray}
		inner := site{group: group, owner: def.Struct, loser: at.loser}
		if rep.LosesArrays() {
			inner.loser = rep
		}
		firstField, firstGate := len(body.Fields), len(c.gates)
		nodes = append(nodes, layout.Node{If: layout.Always, Nodes: c.expand(def.Struct.Fields, inner)})
		for _, f := range body.Fields[firstField:] {
			if at.group == c.Root.Group && f.Elements > 0 && c.findings == nil {
				c.inSubstructs = append(c.inSubstructs, layout.SubstructField{Substruct: def.Name, Name: f.Name, Rep: i, Field: f})
			}
			c.classic.Copy(f, rep)
		}
		for _, gate := range c.gates[firstGate:] {
			if gate.Body == body {
				c.classic.Copy(gate, rep)
			}
		}
	}
	c.classic.ReportIgnoredConditions(source)
	return layout.Node{If: layout.Always, Nodes: nodes, Substruct: member}
}
