package bind

import (
	"math"
	"slices"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/bind/gencode"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// hasCode is the method of a type that "packetstruct gen --code" has written.
type hasCode[T any] interface{ GeneratedCode() []gencode.Code[T] }

// leastRowMemory is the smallest budget for which generated code can tell that a packet stays within it.
const leastRowMemory = 1 << 16

// findCode returns the code that was made from the same plan, or none.
func findCode[T any](all []gencode.Code[T], plan *gobind.Plan, limits types.Limits) (g gobind.Generated) {
	fingerprint := plan.Fingerprint()
	i := slices.IndexFunc(all, func(c gencode.Code[T]) bool { return c.Fingerprint == fingerprint })
	if i < 0 || limits.RowMemory < leastRowMemory {
		return g
	}
	envOf := func(steps *step.Program) unsafe.Pointer {
		env := &gencode.Env{Rows: int64(min(limits.Rows, math.MaxInt32))}
		*private.Of(env) = gobind.RulesOf(steps, limits)
		return unsafe.Pointer(env)
	}
	g.Encoding, g.Decoding = envOf(plan.Encoder), envOf(plan.Decoder)
	g.MostBytes, g.UsualBytes = limits.Encoded, 64+int(min(plan.Encoder.Rows[0].Size.LeastBytes(), 1<<16))
	// The functions differ from these types only in what their pointers point at.
	g.Append = *(*gobind.AppendFunc)(unsafe.Pointer(&all[i].Append))
	g.Decode = *(*gobind.DecodeFunc)(unsafe.Pointer(&all[i].Decode))
	return g
}

// RunsGeneratedCode reports whether the codec writes, and whether it reads, with code from
// "packetstruct gen --code". It does so only if that was made from the definition that is loaded, and
// with no option that changes the bytes. Faulty and very unusual packets always go to the interpreter.
func (c *Codec[T]) RunsGeneratedCode() (writing, reading bool) {
	if c == nil || c.bound == nil {
		return false, false
	}
	return c.bound.Generated.Append != nil, c.bound.Generated.Decode != nil
}
