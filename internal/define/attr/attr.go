// Package attr names the XML attributes of the definition language. The loader and each
// construct declare those that they read.
package attr

import (
	"math/bits"
	"strings"
)

// Attr is an attribute of any element.
type Attr uint8

// Most is the number of attributes that a [Set] has room for.
const Most = 64

var (
	declared []struct{ name, use string }
	// byShape leaves a lookup one or two names to compare.
	byShape [256]Set
	// OfData holds the attributes that a Data element can have.
	OfData Set
)

// New declares an attribute. The use says where it has an effect, for the warning
// that it gets anywhere else. Only package variables may be initialised with it.
func New(name, use string) Attr {
	a := Attr(len(declared))
	declared = append(declared, struct{ name, use string }{name, use})
	byShape[shape(name)] |= SetOf(a)
	return a
}

// NewOfData is [New] for an attribute that a Data element can have.
func NewOfData(name, use string) Attr {
	a := New(name, use)
	OfData |= SetOf(a)
	return a
}

func (a Attr) String() string { return declared[a].name }

// Use says where the attribute has an effect.
func (a Attr) Use() string { return declared[a].use }

// Set has one bit for each attribute.
type Set uint64

// SetOf returns the set of some attributes.
func SetOf(attrs ...Attr) (s Set) {
	for _, a := range attrs {
		s |= 1 << a
	}
	return s
}

// All yields the attributes in the order of their declaration.
func (s Set) All(yield func(Attr) bool) {
	for s != 0 && yield(Attr(bits.TrailingZeros64(uint64(s)))) {
		s &= s - 1
	}
}

// Names yields the names of the attributes.
func (s Set) Names(yield func(string) bool) {
	s.All(func(a Attr) bool { return yield(a.String()) })
}

// shape hashes a name that is not empty, alike in every letter case.
func shape(name string) uint8 { return uint8(len(name)<<5) | name[0]&31 }

// Find returns the attribute of a name, in any letter case.
func (s Set) Find(name string) (Attr, bool) {
	for a := range (s & byShape[shape(name)]).All {
		if SameWord(a.String(), name) {
			return a, true
		}
	}
	return 0, false
}

// SameWord is [strings.EqualFold] for a word of the language, which is ASCII and not empty.
func SameWord(word, text string) bool {
	return len(word) == len(text) && word[0]|0x20 == text[0]|0x20 && (word == text || strings.EqualFold(word, text))
}
