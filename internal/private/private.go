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

// Link is a [Part] whose state lies behind a pointer. The public value holds only an S, whose
// method Open finds the state. [Of] opens a Link as it does a Part.
type Link[T, S any, P opener[T, S]] struct{ shell S }

type opener[T, S any] interface {
	*S
	Open() *T
}

//nolint:unused // Of calls it through Holder.
func (l *Link[T, S, P]) open() *T { return P(&l.shell).Open() }

//nolint:unused // ShellOf calls it through Linked.
func (l *Link[T, S, P]) link() *S { return &l.shell }

// Linked is a pointer to a type that embeds a Link.
type Linked[S any] interface{ link() *S }

// ShellOf returns what a public value holds in place of its state.
func ShellOf[S any](linked Linked[S]) *S { return linked.link() }

// OwnShell is [ShellOf] for the package that declares the type. It always inlines.
func OwnShell[T, S any, P opener[T, S]](l *Link[T, S, P]) *S { return &l.shell }
