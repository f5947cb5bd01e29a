package workbench

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/define/lint"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// quickFields is how many flattened fields the linter expands in a few milliseconds.
const quickFields = 10_000

// Warnings counts the warnings about the definitions. Expanding a large set takes
// several times as long as loading it, so of such a set only the structs that were
// used are expanded, and the count is not complete.
func (b *Bench) Warnings(used map[*schema.Struct]bool) (n int, complete bool) {
	var fields int64
	for _, s := range b.set.Structs {
		fields += s.Measure.Fields
	}
	part := *b.set
	if complete = fields <= quickFields; !complete {
		part.Structs = slices.DeleteFunc(slices.Clone(part.Structs), func(s *schema.Struct) bool { return !used[s] })
	}
	for _, d := range slices.Concat(part.Diagnostics, lint.Findings(&part)) {
		if d.Severity == schema.Warning {
			n++
		}
	}
	return n, complete
}
