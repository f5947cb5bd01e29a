// Package private lets the public packages of this module share internal state
// without showing it in their API.
//
// A public type embeds a [Part] under an unexported name. That adds no exported field
// or method, and only this package can open the part.
package private

// Part holds the internal state of a public type.
type Part[T any] struct{ state T }

//nolint:unused // Of calls it through Holder, which the linter misses for a generic type.
func (p *Part[T]) open() *T { return &p.state }

// Holder is a pointer to a type that embeds a Part.
type Holder[T any] interface{ open() *T }

// Of returns the internal state of a public value.
func Of[T any](holder Holder[T]) *T { return holder.open() }

// Own is [Of] for the package that declares the type. It always inlines.
func Own[T any](part *Part[T]) *T { return &part.state }
