package layout

import (
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// settleVersion answers the version tests in e. It returns what is left to test, or
// nil, and false if e cannot hold.
func settleVersion(e *schema.Expr, client types.Version) (rest *schema.Expr, possible bool) {
	switch {
	case e == nil:
		return nil, true
	case e.Subject == schema.OfClient:
		return nil, e.Holds(number.Uint(uint64(client)))
	case len(e.Args) == 0:
		return e, true
	case e.Op == schema.Not:
		if rest, possible = settleVersion(e.Args[0], client); rest == nil {
			return nil, !possible
		}
		return schema.Negate(rest), true
	}
	var args []*schema.Expr
	for _, arg := range e.Args {
		rest, possible := settleVersion(arg, client)
		if rest == nil && possible == (e.Op == schema.Or) {
			return nil, possible
		}
		args = append(args, rest)
	}
	rest = schema.Join(e.Op, args...)
	return rest, rest != nil || e.Op == schema.And
}

// pendingCond is a plain condition that governs the fields with IDs from first to end.
type pendingCond struct {
	cond       *Cond
	expr       *schema.Expr
	group      *Group
	source     element
	first, end int
}

func (c *compiler) resolvePlain() {
	for i := range c.pending {
		p := &c.pending[i]
		*p.cond = *c.plainCond(p, p.expr, true)
	}
}

func (c *compiler) plainCond(p *pendingCond, e *schema.Expr, positive bool) *Cond {
	switch {
	case e.Op == schema.Not:
		return negate(c.plainCond(p, e.Args[0], !positive))
	case len(e.Args) > 0:
		args := make([]*Cond, len(e.Args))
		for i, arg := range e.Args {
			args[i] = c.plainCond(p, arg, positive)
		}
		if e.Op == schema.And {
			return combine(All, args...)
		}
		return combine(Any, args...)
	case e.Op == schema.Flag:
		return c.flag(e.Name)
	case e.Subject == schema.OfRemaining:
		cond := &Cond{Op: Remaining, Expr: e, WhenGiven: positive}
		for _, f := range c.Fields[p.first:p.end] {
			if f.Body == p.group.Body && f.Member != nil {
				f.Optional, f.Primary.Optional = true, true
				cond.Optional = append(cond.Optional, f.Primary)
			}
		}
		return cond
	}
	ref := c.plainRef(p.group, e.Name, p.first)
	if ref == nil || ref.Field.IsArray() {
		c.reportDanglingPlain(p, e)
		return constant(e.Holds(number.Value{}) || e.Op == schema.Equal && e.Literal.Text == "")
	}
	if !canCompare(ref.Field, e) {
		c.report(p.source, "condition-type", "the condition %q compares the %v field %s with a value of another kind, so it never holds", e, ref.Field.Type, e.Name)
		return Never
	}
	return ref.test(p.first, Cond{Op: Compare, Expr: e})
}

func canCompare(f *Field, e *schema.Expr) bool {
	switch {
	case e.Op == schema.IsSet && e.Mask == 0:
		return true
	case f.Type.IsString() || f.Type == types.DataStructChar && (f.Elements > 1 || !e.Literal.IsNumber) && e.Mask == 0:
		return e.Op == schema.Equal && e.Mask == 0
	case e.Mask != 0 && f.Type.IsFloat():
		return false
	}
	return f.Type.IsNumber() && (e.Op == schema.IsSet || e.Literal.IsNumber)
}

// plainRef looks a name up in a group and then outward. Of several fields with the
// name, the last one before position id wins, or else the first.
func (c *compiler) plainRef(from *Group, name string, id int) *Ref {
	ref := func(f *Field) *Ref { return &Ref{Field: f.Primary, Up: from.Body.Depth - f.Body.Depth} }
	for g := from; g != nil; g = g.Parent {
		if f := g.nearest(name, id); f != nil {
			return ref(f)
		}
	}
	// A flattened name works too, so that a classic condition can just be respelt.
	for body := from.Body; body != nil; body = body.Parent {
		for _, flat := range [...]string{name, name + "_0"} {
			if f := c.fieldIn(body, flat); f != nil {
				return ref(f)
			}
		}
	}
	return nil
}

func (g *Group) nearest(name string, id int) *Field {
	var found *Field
	for m := g.Find(name); m != nil; m = m.earlier {
		if len(m.Fields) > 0 {
			if found = m.Fields[0]; found.ID < id {
				break
			}
		}
	}
	if head, rest, dotted := strings.Cut(name, "."); found == nil && dotted {
		if m := g.Find(head); m != nil && len(m.Reps) > 0 {
			return m.Reps[0].nearest(rest, id)
		}
	}
	return found
}

// linkArrays ties the arrays of a body to their counts.
func (c *compiler) linkArrays(body *Body) {
	firstBody := map[string]*Body{}
	for _, child := range slices.Backward(body.Bodies) {
		if child.Array.IsClassicArray() {
			firstBody[child.Array.Name] = child
		}
	}
	for _, f := range body.Fields {
		switch {
		case f.IsClassicArray():
			c.linkClassicArray(f, firstBody[f.Name])
		case f.IsCounted():
			c.linkPlainArray(f)
		}
		if f.Count == nil {
			continue
		}
		f.Count.noteRead(f.ID)
		if count := f.Count.Field; count != nil && f.Rows != nil {
			count.Counts = append(count.Counts, f)
			if count.ID > f.ID {
				c.report(f.source(), "count-after-array", "the count %s comes after the array %s, which can therefore be written but never read", f.Def.Rows.Count, f.Def.Name)
			}
		}
	}
}

func (c *compiler) linkPlainArray(f *Field) {
	switch ref := c.plainRef(f.Member.Group, f.Def.Rows.Count, f.ID); {
	case ref == nil:
		c.reportDanglingCount(f)
	case !ref.Field.Type.IsInteger() || ref.Field.Def.Type2 != types.DataStructNone:
		c.report(f.source(), "count-type", "the count %s of the array %s is not an integer, so the array never has rows", f.Def.Rows.Count, f.Def.Name)
	default:
		f.Count = ref
	}
}
