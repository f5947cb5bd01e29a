package schema

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// Exclusive reports whether a and b provably never hold together. Fields of one name
// under such conditions are alternatives, not duplicates. A nil condition always holds.
func Exclusive(a, b *Expr) bool {
	return a != nil && b != nil && exclusive(a, true, b, true)
}

// exclusive reports whether a cannot come out as wantA while b comes out as wantB.
func exclusive(a *Expr, wantA bool, b *Expr, wantB bool) bool {
	for a.Op == Not {
		a, wantA = a.Args[0], !wantA
	}
	for b.Op == Not {
		b, wantB = b.Args[0], !wantB
	}
	// A choice is taken apart first: each of its cases may clash with another part of b.
	isChoice := func(e *Expr, want bool) bool { return len(e.Args) > 0 && (e.Op == Or) == want }
	switch {
	case isChoice(a, wantA):
		return !slices.ContainsFunc(a.Args, func(arg *Expr) bool { return !exclusive(arg, wantA, b, wantB) })
	case isChoice(b, wantB), len(a.Args) == 0 && len(b.Args) > 0:
		return exclusive(b, wantB, a, wantA)
	case len(a.Args) > 0:
		return slices.ContainsFunc(a.Args, func(arg *Expr) bool { return exclusive(arg, wantA, b, wantB) })
	}
	return testsClash(a, wantA, b, wantB)
}

func testsClash(a *Expr, wantA bool, b *Expr, wantB bool) bool {
	switch {
	case a.Subject != b.Subject || a.Name != b.Name || a.Mask != b.Mask || (a.Op == Flag) != (b.Op == Flag):
		return false
	case a.Op == b.Op && a.Literal == b.Literal:
		return wantA != wantB
	case a.Subject == OfRemaining:
		return false // It changes from one field to the next.
	case a.Op != IsSet && !a.Literal.IsNumber || b.Op != IsSet && !b.Literal.IsNumber:
		return a.Op == Equal && b.Op == Equal && wantA && wantB && a.Literal.Text != b.Literal.Text
	}
	// Each test changes only at its literal, so the values around both stand for all.
	x, y := *a, *b
	x.Mask, y.Mask = 0, 0
	for _, edge := range [...]uint64{a.Literal.Number.Bits, b.Literal.Number.Bits} {
		for _, bits := range [...]uint64{edge - 1, edge, edge + 1} {
			for _, v := range [...]number.Value{number.Uint(bits), number.Int(int64(bits))} {
				if x.Holds(v) == wantA && y.Holds(v) == wantB {
					return false
				}
			}
		}
	}
	return true
}
