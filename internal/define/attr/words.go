package attr

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Word is one value of an attribute that takes a few.
type Word[T any] struct {
	Name  string
	Value T
}

// Words lists the values of such an attribute.
type Words[T any] []Word[T]

// The values that attributes of several elements take.
var (
	ByteOrders = Words[buffer.ByteOrder]{{"little", buffer.LittleEndian}, {"big", buffer.BigEndian}}
	BitOrders  = Words[bool]{{"high", false}, {"low", true}}
	Integers   = append(Words[types.DataType]{
		{"u8", types.DataStructInt8}, {"u16", types.DataStructInt16}, {"u32", types.DataStructInt32}, {"u64", types.DataStructInt64},
		{"i8", types.DataStructSInt8}, {"i16", types.DataStructSInt16}, {"i32", types.DataStructSInt32}, {"i64", types.DataStructSInt64},
	}, Named(types.DataStructInt24, types.DataStructSInt24, types.DataStructVarint, types.DataStructVarlong,
		types.DataStructUVarint, types.DataStructUVarlong, types.DataStructZigzag, types.DataStructZigzagLong)...)
	CountUnits = Words[bool]{{"bytes", false}, {"units", true}}
	Truths     = Words[bool]{{"true", true}, {"false", false}}
	Encodings  = Named(buffer.Raw, buffer.ASCII, buffer.Latin1, buffer.Windows1252, buffer.UTF8, buffer.UTF16BE, buffer.UTF16LE)
)

// Named lists values under the names that they print as.
func Named[T fmt.Stringer](values ...T) (w Words[T]) {
	for _, v := range values {
		w = append(w, Word[T]{v.String(), v})
	}
	return w
}

// Find returns the value of a word, in any letter case.
func (w Words[T]) Find(name string) (value T, ok bool) {
	i := slices.IndexFunc(w, func(w Word[T]) bool { return SameWord(w.Name, name) })
	if i < 0 {
		return value, false
	}
	return w[i].Value, true
}

// FindLoosely is Find for a word with or without its dash.
func (w Words[T]) FindLoosely(name string) (value T, ok bool) {
	name = strings.ReplaceAll(name, "-", "")
	for _, word := range w {
		if strings.EqualFold(strings.ReplaceAll(word.Name, "-", ""), name) {
			return word.Value, true
		}
	}
	return value, false
}

// NameOf returns the first word of a value, or "".
func NameOf[T comparable](w Words[T], value T) string {
	if i := slices.IndexFunc(w, func(w Word[T]) bool { return w.Value == value }); i >= 0 {
		return w[i].Name
	}
	return ""
}

// Names returns the words.
func (w Words[T]) Names() (names []string) {
	for _, word := range w {
		names = append(names, word.Name)
	}
	return names
}

// Reader gives the attributes of the start tag that is being loaded. Reading an attribute
// marks it as used, and the loader warns of all others.
type Reader interface {
	Has(Attr) bool
	// Value returns a value, or "". Numeral does the same for a value that holds a number.
	Value(Attr) string
	Numeral(Attr) string
	// Integer reads a whole number. It gives false if the attribute is absent or refused.
	Integer(a Attr, least, most uint64) (uint64, bool)
	// Type reads the name of a type.
	Type(Attr) types.DataType
	// Encoding reads the name of an encoding, or gives the default. One that is registered is raw, with a charset.
	Encoding(Attr) (buffer.Encoding, *schema.Charset)
	// Codec and Enum read a name. They give nil if the attribute is absent.
	Codec(Attr) *schema.Codec
	Enum(Attr) *describe.Enum

	// Ignore warns that an attribute has no effect.
	Ignore(a Attr, why string)
	// Warn and Refuse report a warning and an error about the element.
	Warn(kind, format string, args ...any)
	Refuse(kind, format string, args ...any)
	// RefuseWord reports that a value is none of the known ones.
	RefuseWord(a Attr, known []string)
}

// OneOf reads one of a few words, in any letter case and with or without its dash.
// It gives fallback if the attribute is absent or refused.
func OneOf[T any](r Reader, a Attr, choices Words[T], fallback T) T {
	if !r.Has(a) {
		return fallback
	}
	if value, ok := choices.FindLoosely(r.Value(a)); ok {
		return value
	}
	r.RefuseWord(a, choices.Names())
	return fallback
}
