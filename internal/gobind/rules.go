package gobind

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Rules is what generated code needs at run time, for one direction.
type Rules struct {
	Limits types.Limits
	// Steps holds the steps that have a rule. The code names them by their index.
	Steps []step.Step
	// Converts is set if some text is not its own wire bytes.
	Converts bool
}

// RulesOf returns the rules of a program.
func RulesOf(p *step.Program, limits types.Limits) Rules {
	rules := Rules{Limits: limits, Steps: p.Ruled()}
	rules.Converts = slices.ContainsFunc(rules.Steps, func(s step.Step) bool {
		span, ok := s.(*step.Span)
		return ok && span.Converts()
	})
	return rules
}
