package layout

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Compile builds the layout that a sealed struct has for a client. It cannot fail:
// every error in a definition is found when it is loaded.
func Compile(s *schema.Struct, client types.Version) *Layout {
	c := newCompiler(s, client)
	c.resolve()
	for _, body := range c.Bodies {
		body.place()
	}
	c.addShortCuts()
	return c.Layout
}

type compiler struct {
	*Layout
	client types.Version
	slab   []Field
	groups []*Group
	// pending holds the plain conditions, which wait until all names are known.
	pending      []pendingCond
	inSubstructs []substructName
	lookalikes   map[*Body]map[string][]*Field
	flags        map[string]int

	reporting bool
	findings  []Finding
}

func newCompiler(s *schema.Struct, client types.Version) *compiler {
	n := int(s.Measure.Fields)
	return &compiler{Layout: &Layout{Struct: s, Fields: make([]*Field, 0, n)}, client: client, slab: make([]Field, n)}
}

// site is where in the tree an element stands.
type site struct {
	body  *Body
	group *Group
	owner *schema.Struct
	// plain joins the plain conditions of the wrappers since the group began.
	plain *schema.Expr
	// inArray is set inside an array of the owner itself.
	inArray bool
	// loser is the substruct element through which classic arrays lose their bodies.
	loser *element
}

// element is a Data element of the source.
type element struct {
	owner *schema.Struct
	def   *schema.Field
}

// resolve flattens the struct and settles what each name in it refers to.
func (c *compiler) resolve() {
	c.Root = c.newBody(nil)
	c.Root.Group = c.newGroup(nil, c.Root, len(c.Struct.Fields))
	c.Root.Steps = c.expand(c.Struct.Fields, site{body: c.Root, group: c.Root.Group, owner: c.Struct})
	for _, group := range c.groups {
		group.assignKeys()
	}
	c.indexNames()
	for _, body := range c.Bodies {
		c.linkArrays(body)
	}
	c.resolvePlain()
	for _, body := range c.Bodies {
		c.resolveSteps(body.Steps, nil)
	}
}

func (c *compiler) newBody(array *Field) *Body {
	b := &Body{Array: array, ID: len(c.Bodies), seesFlags: true}
	if array != nil {
		b.Parent, b.Depth, b.seesFlags = array.Body, array.Body.Depth+1, !array.IsClassicArray()
		b.Parent.Bodies = append(b.Parent.Bodies, b)
		b.Chain, c.Depth = append(slices.Clip(b.Parent.Chain), b), max(c.Depth, b.Depth)
	}
	c.Bodies = append(c.Bodies, b)
	return b
}

func (c *compiler) expand(defs []schema.Field, at site) []Step {
	steps := make([]Step, 0, len(defs))
	for i := range defs {
		def := &defs[i]
		expr, possible := settleVersion(def.If, c.client)
		if !possible {
			continue
		}
		inner := at
		if expr != nil {
			inner.plain = schema.Join(schema.And, at.plain, expr)
		}
		first, start := len(c.Fields), len(steps)
		switch {
		case def.Type == types.DataStructSubstruct:
			steps = append(steps, Step{If: Always, Steps: c.expandSubstruct(def, inner)})
		case def.IsTransparent():
			steps = append(steps, c.expandWrapper(def, inner))
		default:
			steps = c.expandField(steps, def, inner)
		}
		if expr != nil {
			// The strings of a run share their condition, so they become one step.
			if len(steps) > start+1 {
				steps = append(steps[:start], Step{If: Always, Steps: slices.Clone(steps[start:])})
			}
			cond := new(Cond)
			steps[start].If = cond
			c.pending = append(c.pending, pendingCond{cond, expr, at.group, element{at.owner, def}, first, len(c.Fields)})
		}
	}
	return steps
}

func (c *compiler) expandWrapper(def *schema.Field, at site) Step {
	start, outer := len(at.body.Fields), element{at.owner, def}
	if def.Struct != nil {
		at.owner = def.Struct
	}
	step := Step{If: Always, Steps: c.expand(def.Content(), at)}
	if def.Type == types.DataStructZlib || def.Text.Prefix > 0 {
		step.Block = def
	}
	if def.Classic != nil {
		// The emulator has no such element, so there is no quirk to keep: the
		// conditions are those of a field that stands here and takes no bytes.
		gate := &Field{Def: def, Owner: outer.owner, Body: at.body, Name: def.Name, ID: len(c.Fields), classic: *def.Classic}
		if start < len(at.body.Fields) {
			gate.ID = at.body.Fields[start].ID
		}
		step = Step{If: Always, Field: gate, Steps: []Step{step}}
	}
	return step
}

func (c *compiler) expandField(steps []Step, def *schema.Field, at site) []Step {
	names := []string{def.Name}
	if def.Type.IsString() && def.Size > 1 {
		names = stringRunNames(def.Name, def.Size)
	}
	first := len(c.Fields)
	for _, name := range names {
		steps = append(steps, Step{If: Always, Field: c.newField(name, def, at)})
	}
	fields := slices.Clip(c.Fields[first:])
	if def.Type != types.DataStructPad && def.Type != types.DataStructAlign {
		at.group.addFields(def, fields)
	}
	if def.Type == types.DataStructArray {
		c.expandArray(fields[0], at)
	}
	return steps
}

func (c *compiler) newField(name string, def *schema.Field, at site) *Field {
	f := &c.slab[len(c.Fields)]
	*f = Field{
		ID: len(c.Fields), Name: name, Def: def, Owner: at.owner, Body: at.body,
		Type: def.Type, Format: def.Format(), Elements: 1, State: NoState, Primary: f, plain: at.plain,
	}
	switch {
	case def.Type.Width() > 0:
		f.Storage, f.Elements = InImage, def.Size
	case def.Type.IsString():
		f.Storage = InTexts
	case def.Type == types.DataStructBytes || def.Type == types.DataStructItem:
		f.Storage = InSlots
	default:
		f.Elements = 0
	}
	if def.Classic != nil {
		f.classic = *def.Classic
	}
	c.Fields = append(c.Fields, f)
	at.body.Fields = append(at.body.Fields, f)
	return f
}

func (c *compiler) expandArray(f *Field, at site) {
	if f.IsClassicArray() && !c.classicArrayHasBody(f, at) {
		return
	}
	body := c.newBody(f)
	body.Group = c.newGroup(at.group, body, len(f.Def.Fields))
	body.Group.Member = f.Member
	f.Rows = body
	body.Steps = c.expand(f.Def.Fields, site{body: body, group: body.Group, owner: at.owner, inArray: true})
}

func (c *compiler) expandSubstruct(def *schema.Field, at site) []Step {
	if def.Struct == nil {
		return nil
	}
	member := at.group.add(def)
	outer := &element{at.owner, def}
	steps := make([]Step, 0, def.Size)
	for rep := range def.Size {
		group := c.newGroup(at.group, at.body, len(def.Struct.Fields))
		group.Member, group.Rep = member, rep
		member.Reps = append(member.Reps, group)
		inner := site{body: at.body, group: group, owner: def.Struct, loser: at.loser}
		if losesArrays(def, rep, at.inArray) {
			inner.loser = outer
		}
		start := len(at.body.Fields)
		steps = append(steps, Step{If: Always, Steps: c.expand(def.Struct.Fields, inner)})
		for _, f := range at.body.Fields[start:] {
			if at.group == c.Root.Group && f.Elements > 0 && !c.reporting {
				c.inSubstructs = append(c.inSubstructs, substructName{def.Name, f.Name, rep, f})
			}
			f.Name = substructFieldName(def.Name, f.Name, rep, at.inArray)
			c.copyIntoSubstruct(f, outer, rep, at.inArray)
		}
	}
	c.reportIgnoredConditions(outer)
	return steps
}

// resolveSteps adds the classic conditions, and tells each field its guards.
func (c *compiler) resolveSteps(steps []Step, guards []*Cond) {
	for i := range steps {
		step := &steps[i]
		step.If = simplest(step.If)
		if f := step.Field; f != nil {
			if f.classic != (schema.Classic{}) {
				step.If = combine(All, step.If, c.classicCond(f))
			}
			if f.Def.IsTransparent() {
				step.Field = nil
			}
		}
		inner := guards
		if step.If != Always {
			inner = append(slices.Clip(guards), step.If)
		}
		if f := step.Field; f != nil {
			f.Guards = inner
			if f.Def.Type2 != types.DataStructNone {
				f.KeepsType = c.keepsType(f)
			}
		}
		c.resolveSteps(step.Steps, inner)
	}
}

func (c *compiler) flag(name string) *Cond {
	i, ok := c.flags[name]
	if !ok {
		if c.flags == nil {
			c.flags = map[string]int{}
		}
		i, c.Flags = len(c.Flags), append(c.Flags, name)
		c.flags[name] = i
	}
	return &Cond{Op: HasFlag, Flag: i}
}
