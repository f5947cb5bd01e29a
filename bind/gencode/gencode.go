// Package gencode supports the code that "packetstruct gen --code" writes. Programs do not call it
// themselves: package bind finds that code and runs it.
//
// Generated code handles only packets that are sound. At any fault, and at anything too unusual for
// it, it gives up, and the interpreter does the packet from its start. So the errors and the limits are
// the interpreter's. For all but the simplest wire forms it calls the interpreter's own rules, by their
// numbers in an [Env].
//
// A function that writes gives up by returning a nil slice, and one that reads by returning a
// negative position.
package gencode

import (
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Code is the code of one layout for the type T. A generated type lists all that it has with
// the method GeneratedCode.
type Code[T any] struct {
	// Fingerprint stands for the definition and the type that the code was made from. The code is
	// used only while a loaded definition has the same one.
	Fingerprint uint64
	// Either function may be nil. Append is never given a nil slice.
	Append func(dst []byte, v *T, env *Env) []byte
	Decode func(in []byte, v *T, env *Env, zeroCopy bool) int
}

// Env holds the rules and the limits of a codec, for one direction.
type Env struct {
	rules
	// Rows is the most rows of one array.
	Rows int64
}

type rules = private.Part[gobind.Rules]

func (env *Env) limits() *types.Limits { return &private.Own(&env.rules).Limits }

func stepOf[S step.Step](env *Env, rule int) S { return private.Own(&env.rules).Steps[rule].(S) }

// Bit returns 1 for true and 0 for false.
func Bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// Choose returns a if a condition holds, and otherwise b.
func Choose(holds bool, a, b int64) int64 {
	if holds {
		return a
	}
	return b
}

// Or returns p, or a pointer to a zero value if that is nil.
func Or[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return p
}

// Fill returns a pointer, after making it if it is nil.
func Fill[T any](p **T) *T {
	if *p == nil {
		*p = new(T)
	}
	return *p
}

// Zero gives a value its zero value.
func Zero[T any](p *T) { *p = *new(T) }

// Grow returns a slice with room for n rows, which keeps all that lies within the capacity of s.
func Grow[T any](s []T, n int) []T { return slices.Grow(s[:cap(s)], n-cap(s)) }

// AnySet reports whether any of the values is not zero.
func AnySet[T comparable](values ...T) bool {
	return slices.ContainsFunc(values, func(v T) bool { return v != *new(T) })
}

// Chars returns the text that a field of chars holds.
func Chars(elements []byte) []byte { return number.Chars(elements) }

// First returns the first byte of s, or 0.
func First(s string) byte {
	if s == "" {
		return 0
	}
	return s[0]
}

// FitsFloat reports whether x is a number within the range of a float32.
func FitsFloat(x float64) bool { return x >= -math.MaxFloat32 && x <= math.MaxFloat32 }

// tally is what writing and reading both keep track of.
type tally struct {
	// A bit field goes on in the byte before bitEnd, if nothing else has come between.
	bitEnd, spareBits int
	lowFirst          bool
	emptyRows         int64
}

// Align makes the next bit field start a byte.
func (t *tally) Align() { t.spareBits = 0 }

// Spare returns how many bits of the byte before pos are unused.
func (t *tally) Spare(pos int) int {
	if t.bitEnd == pos {
		return t.spareBits
	}
	return 0
}

// startBits returns the spare bits before pos, and whether a rule can go on in them.
func (t *tally) startBits(rule step.BitRule, pos int) (spare int, ok bool) {
	spare, lowFirst := t.Spare(pos), t.lowFirst
	t.lowFirst = rule.LowFirst()
	return spare, spare == 0 || lowFirst == t.lowFirst
}

// MayBeEmpty counts n rows that may take no bytes, and reports whether all of them could.
func (t *tally) MayBeEmpty(env *Env, n int64) bool {
	t.emptyRows += n
	return t.emptyRows <= int64(env.limits().EmptyRows)
}
