package compile

// A field that is absent, or comes later, has its stored value when writing but its initial
// one when reading. This file finds the plain conditions and counts that can see that.

import (
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// absenceBudget bounds the work for one struct. Beyond it, nothing more is reported.
const absenceBudget = 1 << 16

type absenceCheck struct {
	*compiler
	work int
}

func (c *compiler) reportAbsentTargets() {
	a := absenceCheck{compiler: c}
	for _, p := range c.pending {
		if p.first == p.end {
			continue
		}
		f := c.Fields[p.first]
		own := slices.IndexFunc(f.Guards, func(g *layout.Cond) bool { return g == p.cond || slices.Contains(g.Args, p.cond) })
		if own >= 0 {
			a.condition(&p, f.Guards[own], knownIn(f.Body, f.Guards[:own]))
		}
	}
	for _, f := range c.Fields {
		if f.Count != nil && !f.IsClassicArray() {
			a.target(f.Source(), "count", f.Count.Field, knownIn(f.Body, f.Guards))
		}
		if f.Ones != nil {
			a.target(f.Source(), "mask", f.Ones, knownIn(f.Body, f.Guards))
		}
	}
	for _, e := range c.extents {
		if e.Count != nil {
			a.target(e.source, "Length", e.Count, knownIn(e.Body, e.Guards))
		}
	}
}

// knownIn returns what holds under some guards in a row of body.
func knownIn(body *layout.Body, guards []*layout.Cond) *layout.Cond {
	known := &layout.Cond{Op: layout.All, Args: slices.Clone(guards)}
	for _, outer := range body.Chain {
		known.Args = append(known.Args, outer.Array.Guards...)
	}
	return known
}

// condition checks each test in c, given that the other parts leave the outcome to it.
func (a *absenceCheck) condition(p *pendingCond, c, known *layout.Cond) {
	switch {
	case c.Op != layout.Compare || c.Ref.Field.Def.Constant:
	case c.Ref.Field.ID >= p.seenFrom:
		a.findings.Add(p.source, "depends-on-absent", "the condition names %s, which is read after it, so a packet may not read back as it was written; put %[1]s first", c.Ref.Field.Def.Name)
	default:
		a.target(p.source, "condition", c.Ref.Field, known)
	}
	for i, arg := range c.Args {
		a.work += len(c.Args)
		if a.work > absenceBudget {
			return
		}
		others := slices.Delete(slices.Clone(c.Args), i, i+1)
		for j := 0; c.Op == layout.Any && j < len(others); j++ {
			others[j] = layout.Negate(others[j])
		}
		a.condition(p, arg, &layout.Cond{Op: layout.All, Args: append(others, known)})
	}
}

func (a *absenceCheck) target(at layout.Element, role string, f *layout.Field, known *layout.Cond) {
	if len(f.Guards) == 0 || f.Def.Constant || a.work > absenceBudget {
		return
	}
	// Any alternative will do, so each only has to be there when the others are not.
	all := f.WithAlternatives()
	given := []*layout.Cond{known}
	for _, alternative := range all {
		given = append(given, layout.Negate(layout.Combine(layout.All, alternative.Guards...)))
	}
	for i, alternative := range all {
		if a.implies(&layout.Cond{Op: layout.All, Args: slices.Delete(slices.Clone(given), i+1, i+2)}, layout.Combine(layout.All, alternative.Guards...)) {
			return
		}
	}
	a.findings.Add(at, "depends-on-absent", "the %s names %s, which can be absent here, so a packet may not read back as it was written; repeat the condition of %[2]s", role, f.Def.Name)
}

// implies reports whether want plainly holds whenever have does.
func (a *absenceCheck) implies(have, want *layout.Cond) bool {
	a.work++
	// An optional field that is absent has not been set.
	if a.work > absenceBudget || want.Part != nil {
		return true
	}
	have, want = pushNot(have), pushNot(want)
	switch {
	case want.Op == layout.All:
		return !slices.ContainsFunc(want.Args, func(w *layout.Cond) bool { return !a.implies(have, w) })
	case have.Op == layout.Any:
		return !slices.ContainsFunc(have.Args, func(h *layout.Cond) bool { return !a.implies(h, want) })
	case want.Op == layout.Any && slices.ContainsFunc(want.Args, func(w *layout.Cond) bool { return a.implies(have, w) }):
		return true
	case have.Op == layout.All:
		return slices.ContainsFunc(have.Args, func(h *layout.Cond) bool { return a.implies(h, want) })
	}
	return want.Op != layout.Any && testImplies(have, want)
}

// pushNot moves a Not from a list of conditions to its members.
func pushNot(c *layout.Cond) *layout.Cond {
	if c.Op != layout.Not || c.Args[0].Op > layout.Any {
		return c
	}
	pushed := &layout.Cond{Op: layout.All}
	if c.Args[0].Op == layout.All {
		pushed.Op = layout.Any
	}
	for _, arg := range c.Args[0].Args {
		pushed.Args = append(pushed.Args, layout.Negate(arg))
	}
	return pushed
}

func splitNot(c *layout.Cond) (test *layout.Cond, positive bool) {
	if c.Op == layout.Not {
		return c.Args[0], false
	}
	return c, true
}

// testImplies is implies for two single tests, each perhaps under a Not.
func testImplies(have, want *layout.Cond) bool {
	h, hPositive := splitNot(have)
	w, wPositive := splitNot(want)
	if h.Op != layout.Compare || w.Op != layout.Compare {
		return have.Equal(want)
	}
	f, x, y := h.Ref.Field, *h.Expr, *w.Expr
	x.Name, y.Name = "", ""
	switch {
	case f != w.Ref.Field:
		return false
	case reflect.DeepEqual(x, y):
		return hPositive == wPositive
	case f.Storage == layout.InTexts && hPositive && x.Op == schema.Equal:
		return wPositive == (y.Op == schema.IsSet && x.Literal.Text != "" || y.Op == schema.Equal && x.Literal.Text == y.Literal.Text)
	case !f.Type.IsInteger() || f.Elements > 1:
		return false
	}
	return !slices.ContainsFunc(turningPoints(f, &x, &y), func(v number.Value) bool { return x.Holds(v) == hPositive && y.Holds(v) != wPositive })
}

// turningPoints returns the values of f around which one of two tests changes its outcome.
func turningPoints(f *layout.Field, x, y *schema.Expr) (values []number.Value) {
	for _, n := range [...]uint64{0, x.Literal.Number.Bits, y.Literal.Number.Bits} {
		for _, bits := range [...]uint64{n - 1, n, n + 1, n | x.Mask&^y.Mask, n | y.Mask&^x.Mask, n | x.Mask, n | y.Mask, n | ^x.Mask, n | ^y.Mask} {
			if f.Type.IsSigned() {
				values = append(values, number.Int(int64(bits)))
			} else {
				values = append(values, number.Uint(bits&f.Format.Max()))
			}
		}
	}
	return values
}
