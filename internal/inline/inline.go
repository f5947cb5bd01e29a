// Package inline lets a fast path have one copy of its code in the source, and yet make no call.
//
// The compiler inlines only small functions. But it takes a function literal and the call of a
// parameter as small, and it inlines a literal of almost any size where that is called once. So a
// function that only hands its body to [Call] is inlined with that body. Were a compiler to
// decide otherwise, the result would be the same.
//
// A body must not call another such function. The inner literal would stay a closure, and be allocated.
package inline

// Call returns the result of body.
func Call[T any](body func() T) T { return body() }

// Try is [Call] for a body that also reports whether it applied.
func Try[T any](body func() (T, bool)) (T, bool) { return body() }
