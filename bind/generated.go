package bind

import (
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/bind/gencode"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// generated is the code that a type brings for a layout, with what that needs at run time.
type generated[T any] struct {
	gencode.Code[T]
	encoding, decoding gencode.Env
	// A packet has at most mostBytes. A new slice for one gets room for usualBytes.
	mostBytes, usualBytes int
}

// hasCode is the method of a type that "packetstruct gen --code" has written.
type hasCode[T any] interface{ GeneratedCode() []gencode.Code[T] }

// leastRowMemory is the smallest budget for which generated code can tell that a packet stays within it.
const leastRowMemory = 1 << 16

// findCode returns the code that was made from the same plan, or none.
func findCode[T any](all []gencode.Code[T], plan *gobind.Plan, limits types.Limits) (g generated[T]) {
	fingerprint := plan.Fingerprint()
	i := slices.IndexFunc(all, func(c gencode.Code[T]) bool { return c.Fingerprint == fingerprint })
	if i < 0 || limits.RowMemory < leastRowMemory {
		return g
	}
	g.Code, g.mostBytes = all[i], limits.Encoded
	g.usualBytes = 64 + int(min(plan.Encoder.Rows[0].Size.LeastBytes(), 1<<16))
	for env, steps := range map[*gencode.Env]*step.Program{&g.encoding: plan.Encoder, &g.decoding: plan.Decoder} {
		*private.Of(env), env.Rows = gobind.RulesOf(steps, limits), int64(min(limits.Rows, math.MaxInt32))
	}
	return g
}

// RunsGeneratedCode reports whether the codec writes, and whether it reads, with code from
// "packetstruct gen --code". It does so only if that was made from the definition that is loaded, and
// with no option that changes the bytes. Faulty and very unusual packets always go to the interpreter.
func (c *Codec[T]) RunsGeneratedCode() (writing, reading bool) {
	return c != nil && c.code.Append != nil, c != nil && c.code.Decode != nil
}
