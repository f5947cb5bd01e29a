// Package survey holds the quick ways that let the command look over thousands of
// definitions without compiling them all, or without keeping what it compiles. They only
// save time and memory, so they are not part of the public API.
//
// A variant that is passed in must have come from the builder since its last load.
package survey

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/compile"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/lint"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

func find(sb *builder.StructBuilder, v describe.Variant) *catalog.Variant {
	return private.Of(sb).Current().Family(v.Name).Find(v.From)
}

// Estimate is the size of a definition, worked out without compiling it.
type Estimate struct {
	// Fields and Bytes count every field, whatever its condition, with arrays empty.
	Fields, Bytes int64
	// LeastBytes counts only numbers that are always present at their full width.
	LeastBytes int
}

// EstimateOf returns the estimate for the definition of a variant.
func EstimateOf(sb *builder.StructBuilder, v describe.Variant) Estimate {
	s := find(sb, v).Struct
	return Estimate{Fields: s.Measure.Fields, Bytes: s.Measure.Bytes, LeastBytes: leastBytes(s.Fields)}
}

func leastBytes(fields []schema.Field) (n int) {
	for i := range fields {
		switch f := &fields[i]; {
		case !construct.IsCertain(f), f.Bits > 0, f.Codec != nil, f.Lookahead != nil:
		case f.Struct != nil:
			n += f.Size * leastBytes(f.Struct.Fields)
		case f.Threshold == 0:
			n += f.Size * f.Integer().MinSize()
		}
	}
	return n
}

// maxEmptyRows keeps a wrong struct from making thousands of rows out of no bytes.
const maxEmptyRows = 256

// Trial returns a packet for trying a variant on bytes that are probably of another
// struct. Unless keep is set, the builder does not keep the compiled layout.
func Trial(sb *builder.StructBuilder, variant describe.Variant, keep bool) *packet.PacketStruct {
	set, v := private.Of(sb).Current(), find(sb, variant)
	limits := set.Options.Limits
	limits.EmptyRows = maxEmptyRows
	var compiled *layout.Layout
	if keep {
		compiled = v.Layout()
	} else {
		compiled = compile.Layout(v.Struct, v.From)
	}
	template := value.NewTemplate(compiled, set.Family(variant.Name).Layouts, set.Options.Mode, limits)
	return value.New[packet.PacketStruct](template, v.From)
}

const (
	// maxLintedFields is how many flattened fields the linter expands in a few milliseconds.
	maxLintedFields = 10_000
	// maxLintedOfOne is the most that a count of warnings expands for one definition.
	maxLintedOfOne = 100_000
)

// lintedFields returns how many fields the linter expands for a definition, over all the
// ranges of clients that it tells apart.
func lintedFields(s *schema.Struct) int64 { return s.Measure.Fields * int64(1+len(s.Breaks)) }

// Warnings counts the warnings about the definitions. Linting a large set takes several
// times as long as loading it. In such a set only the definitions of the used variants
// are linted, less any that is huge, and the count is not complete.
func Warnings(sb *builder.StructBuilder, used map[describe.Variant]bool) (n int, complete bool) {
	part := *private.Of(sb).Current()
	var fields int64
	for _, s := range part.Structs {
		fields += lintedFields(s)
	}
	complete = fields <= maxLintedFields
	if !complete {
		isUsed := map[*schema.Struct]bool{}
		for v := range used {
			isUsed[find(sb, v).Struct] = true
		}
		part.Structs = slices.DeleteFunc(slices.Clone(part.Structs), func(s *schema.Struct) bool {
			return !isUsed[s] || lintedFields(s) > maxLintedOfOne
		})
	}
	for _, d := range slices.Concat(part.Diagnostics, lint.Findings(&part)) {
		if d.Severity == schema.Warning {
			n++
		}
	}
	return n, complete
}
