// Package lint finds the faults that show only in a whole struct or a whole set.
package lint

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/report"
	"git.sharkk.net/eq2go/packetstruct/internal/schema"
)

// Diagnostics returns what the loader and the linter find in a set, by file and line.
func Diagnostics(set *catalog.Set) []schema.Diagnostic {
	all := slices.Concat(set.Diagnostics, Findings(set))
	report.Sort(all)
	return all
}

// Findings returns the linter's own warnings.
func Findings(*catalog.Set) []schema.Diagnostic { return nil }
