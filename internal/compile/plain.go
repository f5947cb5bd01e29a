package compile

import (
	"cmp"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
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
	cond  *layout.Cond
	expr  *schema.Expr
	group *layout.Group
	// source is the element with the condition or, if that is a case, its Switch. The case is then ofCase.
	source     layout.Element
	ofCase     *schema.Field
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
		advice := schema.ConditionAdvice(e.Name)
		c.findings.AddMiss(p.source, miss.Unless(advice), "dangling-condition", "the condition names %s, which finds no field with a value and counts as unset%s", e.Name, advice)
		return layout.Constant(e.Holds(number.Value{}) || e.Op == schema.Equal && e.Literal.Text == "")
	}
	if f.Def.Enum != nil && e.Op == schema.Equal && !e.Literal.IsNumber {
		e = c.withValueOfName(p, e, f.Def.Enum)
		if e == nil {
			return layout.Never
		}
	}
	if !canCompare(f, e) {
		c.findings.Add(p.source, "condition-type", "the condition %q compares the %v field %s with a value of another kind, so it never holds", e, f.Type, e.Name)
		return layout.Never
	}
	if p.ofCase != nil && c.findings != nil && f.Type.IsInteger() && !canEqual(f, e) {
		c.reportValue(p, layout.Miss{}, "the case %s is never chosen, because %s cannot have that value", e.Literal.Text, p.source.Def.Case.Text)
	}
	return (&layout.Ref{Field: f}).Test(p.seenFrom, layout.Cond{Op: layout.Compare, Expr: e})
}

// withValueOfName returns a comparison with the number in place of its name, or nil if there is no such name.
func (c *compiler) withValueOfName(p *pendingCond, e *schema.Expr, enum *describe.Enum) *schema.Expr {
	v := enum.Find(e.Literal.Text)
	if v == nil {
		c.reportValue(p, layout.Miss{Sought: e.Literal.Text, Known: schema.ValueNames(enum)}, "the condition %q never holds, because %s has no value of that name", e, enum.Name)
		return nil
	}
	if e.Mask == 0 && v.Mask != v.Value && v.Mask != math.MaxUint64 {
		c.findings.Add(p.source, "condition-type", `the condition %q compares all of %s, but that name is for some of its bits; write If="%[2]s has %#[3]x == %#[4]x", or On="%[2]s has %#[3]x"`, e, e.Name, v.Mask, v.Value)
	}
	named, n := *e, schema.NumberOf(v)
	named.Literal = schema.Literal{Text: n.String(), Number: n, IsNumber: true}
	return &named
}

// reportValue reports a constant in a condition. A Default only repeats those of the other cases.
func (c *compiler) reportValue(p *pendingCond, miss layout.Miss, format string, args ...any) {
	if at := cmp.Or(p.ofCase, p.source.Def); p.ofCase == nil || at.Case.Kind == schema.ListedCase {
		c.findings.AddMiss(layout.Element{Owner: p.source.Owner, Def: at}, miss, "condition-type", format, args...)
	}
}

// canEqual reports whether an integer, or an alternative to it, can have the value that a case lists.
func canEqual(f *layout.Field, e *schema.Expr) bool {
	if e.Mask != 0 {
		return e.Literal.Number.Bits&^e.Mask == 0
	}
	return slices.ContainsFunc(f.WithAlternatives(), func(f *layout.Field) bool {
		_, err := f.Def.Format().Convert(e.Literal.Number, number.Exact)
		return err == nil
	})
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
