package construct

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds the choice among cases. The compiler sees only groups with conditions.

// CompleteCases gives the Default of a Switch its condition, or else adds the case that refuses
// all values that are not listed. The Switch is on a line, and so is any error.
func CompleteCases(cases []schema.Field, line int) (_ []schema.Field, faultyLine int, _ error) {
	var tests []*schema.Expr
	listed := map[schema.Literal]bool{}
	for i, c := range cases {
		if c.Case.Kind == schema.DefaultCase && i < len(cases)-1 {
			return cases, c.Line, errors.New("the Default must come last")
		}
		for _, test := range testsOf(c.If) {
			value := test.Literal
			if value.IsNumber {
				value.Text = ""
			}
			tests = append(tests, test)
			switch {
			case listed[value]:
				return cases, c.Line, fmt.Errorf("the value %v is listed twice", report.Quoted(test.Literal.Text))
			case value.IsNumber != tests[0].Literal.IsNumber:
				return cases, c.Line, errors.New("its cases list both numbers and names; use one or the other")
			}
			listed[value] = true
		}
	}
	if tests == nil {
		return cases, line, errors.New("it has no Case")
	}
	if cases[len(cases)-1].Case.Kind != schema.DefaultCase {
		cases = append(cases, schema.Field{Line: line, Size: 1, Type: types.DataStructGroup, Case: &schema.Case{Kind: schema.NoCase}})
	}
	cases[len(cases)-1].If = schema.Negate(schema.Join(schema.Or, tests...))
	return cases, 0, nil
}

// testsOf returns the comparisons of a case.
func testsOf(e *schema.Expr) []*schema.Expr {
	switch {
	case e == nil:
		return nil
	case e.Op == schema.Or:
		return e.Args
	}
	return []*schema.Expr{e}
}
