package codegen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// cond is a condition, with its opposite.
type cond struct {
	code, opposite string
	// joint is the operator that joins the parts of code, or empty.
	joint string
	parts []cond
}

var (
	always = cond{code: "true", opposite: "false"}
	never  = always.not()
)

func truth(holds bool) cond {
	if holds {
		return always
	}
	return never
}

func (c cond) isTrue() bool  { return c.code == always.code }
func (c cond) isFalse() bool { return c.code == never.code }

var opposites = map[string]string{"&&": "||", "||": "&&", "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

func (c cond) not() cond {
	negated := cond{code: c.opposite, opposite: c.code, joint: opposites[c.joint]}
	for _, part := range c.parts {
		negated.parts = append(negated.parts, part.not())
	}
	return negated
}

// compare compares two expressions, of which neither is a float that may be NaN.
func compare(a, operator, b string) cond {
	return cond{code: a + " " + operator + " " + b, opposite: a + " " + opposites[operator] + " " + b}
}

// holds is the condition that a call or a variable is true.
func holds(format string, args ...any) cond {
	code := fmt.Sprintf(format, args...)
	return cond{code: code, opposite: "!" + code}
}

func anyOf(conds ...cond) cond {
	negated := make([]cond, len(conds))
	for i, c := range conds {
		negated[i] = c.not()
	}
	return all(negated...).not()
}

// all leaves out what is repeated, and sees what cannot hold together. Vet would object to both.
func all(conds ...cond) cond {
	var parts []cond
	for _, c := range conds {
		if c.joint != "&&" {
			c.parts = []cond{c}
		}
		for _, part := range c.parts {
			if part.isFalse() || slices.ContainsFunc(parts, part.excludes) {
				return never
			}
			if !part.isTrue() && !slices.ContainsFunc(parts, func(other cond) bool { return other.code == part.code }) {
				parts = append(parts, part)
			}
		}
	}
	if len(parts) <= 1 {
		return append(parts, always)[0]
	}
	var codes, negated []string
	for _, c := range parts {
		if c.joint != "" {
			c.code, c.opposite = "("+c.code+")", "("+c.opposite+")"
		}
		codes, negated = append(codes, c.code), append(negated, c.opposite)
	}
	return cond{strings.Join(codes, " && "), strings.Join(negated, " || "), "&&", parts}
}

var equality = regexp.MustCompile(`^(.* == )(-?\d+|"[^"]*")$`)

// excludes reports whether two conditions are opposites, or say that one value equals different constants.
func (c cond) excludes(other cond) bool {
	a, b := equality.FindStringSubmatch(c.code), equality.FindStringSubmatch(other.code)
	return c.code == other.opposite || c.joint+other.joint == "" && a != nil && b != nil && a[1] == b[1] && a[2] != b[2]
}
