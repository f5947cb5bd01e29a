package compile

import (
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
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
		rest, possible = settleVersion(e.Args[0], client)
		if rest == nil {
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
	cond       *layout.Cond
	expr       *schema.Expr
	group      *layout.Group
	source     layout.Element
	first, end int
	// seenFrom is the ID from which names are looked up. For a case, it is where the Switch begins.
	seenFrom int
	part     *layout.Part // once a test of the bytes left has been met
}

// plainCond resolves e, which is part of p. It stands under an even number of Nots if positive is set.
func (c *compiler) plainCond(p *pendingCond, e *schema.Expr, positive bool) *layout.Cond {
	switch {
	case e.Op == schema.Not:
		return layout.Negate(c.plainCond(p, e.Args[0], !positive))
	case len(e.Args) > 0:
		args := make([]*layout.Cond, len(e.Args))
		for i, arg := range e.Args {
			args[i] = c.plainCond(p, arg, positive)
		}
		if e.Op == schema.And {
			return layout.Combine(layout.All, args...)
		}
		return layout.Combine(layout.Any, args...)
	case e.Op == schema.Flag:
		return &layout.Cond{Op: layout.HasFlag, Flag: e.Name}
	case e.Subject == schema.OfRemaining:
		if p.part == nil {
			p.part = newPart(p.group.Body, nil)
			makeOptional(p.part, c.Fields[p.first:p.end])
		}
		return &layout.Cond{Op: layout.Remaining, Expr: e, Part: p.part, WhenGiven: positive}
	}
	f := c.Nearest(p.group, e.Name, p.seenFrom)
	if f == nil || f.IsArray() {
		miss := layout.Miss{DependsOnParent: true, Sought: e.Name, Known: c.WrittenNames}
		c.findings.AddMiss(p.source, miss, "dangling-condition", "the condition names %s, which finds no field with a value and counts as unset", e.Name)
		return layout.Constant(e.Holds(number.Value{}) || e.Op == schema.Equal && e.Literal.Text == "")
	}
	if f.Def.Enum != nil && e.Op == schema.Equal && !e.Literal.IsNumber {
		v, err := schema.ValueNamed(f.Def.Enum, e.Literal.Text)
		if err != nil {
			c.findings.Add(p.source, "condition-type", "the condition %q never holds: %v", e, err)
			return layout.Never
		}
		named := *e
		named.Literal = schema.Literal{Text: v.String(), Number: v, IsNumber: true}
		e = &named
	}
	if !canCompare(f, e) {
		c.findings.Add(p.source, "condition-type", "the condition %q compares the %v field %s with a value of another kind, so it never holds", e, f.Type, e.Name)
		return layout.Never
	}
	return (&layout.Ref{Field: f}).Test(p.seenFrom, layout.Cond{Op: layout.Compare, Expr: e})
}

func canCompare(f *layout.Field, e *schema.Expr) bool {
	switch {
	case e.Op == schema.IsSet && e.Mask == 0:
		return true
	case f.ComparesAsText(e):
		return e.Op == schema.Equal && e.Mask == 0
	case e.Mask != 0 && f.Type.IsFloat():
		return false
	}
	return f.Type.IsNumber() && (e.Op == schema.IsSet || e.Literal.IsNumber)
}
