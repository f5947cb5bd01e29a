// Package step is the small vocabulary that a layout is lowered to. A step says what
// goes on the wire and which field it belongs to, but not where the value lies in memory.
// The interpreter runs steps, and whoever needs the size of a packet asks them.
package step

import (
	"bytes"
	"math/bits"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// Step is one of the types of this file.
type Step interface{ Size() Size }

// Namer gives the path by which errors and traces name a step.
type Namer interface{ Path(rows []int) string }

// Anchored is a [Namer] that stands at a field: the field itself, or framing in front of it.
type Anchored interface{ Anchor() *layout.Field }

// Label is the name of bytes that belong to no field, such as "(opcode)".
type Label string

// Path implements [Namer].
func (l Label) Path([]int) string { return string(l) }

// Ref refers to the value of a field, in the current row or in one around it.
type Ref struct {
	// Field is nil if there is no value: writing then gives zeros, and reading drops what it read.
	Field *layout.Field
	// Format is that of the elements in an instance. A Go field has its own.
	Format number.Format
	// Default selects the field's initial value in place of its current one.
	Default bool
	// Length selects the number of rows that an array has in memory.
	Length bool
	// Substruct, in place of a Field, selects the Go pointer to a substruct.
	Substruct *layout.Member
}

// Body returns the body in whose row the value lies.
func (r *Ref) Body() *layout.Body {
	if r.Substruct != nil {
		return r.Substruct.Group.Body
	}
	return r.Field.Body
}

// Value is what the steps that carry a field have in common.
type Value struct {
	Name Namer
	Ref
}

// Numbers is what the steps that carry numbers have in common.
type Numbers struct {
	Value
	Wire  number.Format // the range of an element on the wire
	Count int           // of elements
	Only  *Constant     // nil unless the number has only one value
	// Keep makes reading keep an integer that belongs to no field, for the next step to look
	// at. It must fit the Format of the Ref.
	Keep bool
}

// Constant is a number that is always written, and that reading checks.
type Constant struct {
	Value  number.Value
	Refuse func(got number.Value) error
}

// Move carries elements that stand on the wire in the format Wire.
type Move struct{ Numbers }

// Integer carries integers whose bytes a rule gives.
type Integer struct {
	Numbers
	Rule IntegerRule
	// Foreign is set if the rule calls a user's code, of which nothing may be assumed.
	Foreign bool
}

// Bits carries integers that share bytes with their neighbours. With a Count of 0, it
// skips to the next byte boundary.
type Bits struct {
	Numbers
	Rule BitRule
}

// Span carries a string or raw bytes.
type Span struct {
	Value
	Rule     SpanRule
	Encoding buffer.Encoding // of the bytes that the rule finds
	// Charset takes the place of Encoding, unless it is nil.
	Charset Charset

	// Two kinds of span are plain moves, which the interpreter may make without calling the rule.
	// Count has a Width above 0 if the wire has a count in this format and then the value's own bytes.
	Count number.Format
	// Room is above 0 if ASCII text is its own bytes and then zeros, in that many bytes.
	Room int
}

// Converts reports whether valid text may be other than its own wire bytes.
func (s *Span) Converts() bool { return s.Encoding != buffer.Raw && s.Encoding != buffer.UTF8 }

// IsPlain reports whether a byte stands for itself in a span that has Room, and ends no text.
func IsPlain(b byte) bool { return b-1 < 0x7F }

// PlainPrefix returns how many plain bytes text starts with.
func PlainPrefix[T string | []byte](text T) (n int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; len(text)-n >= 8; n += 8 {
		b := text[n : n+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		if others := (word | (word - ones)) & tops; others != 0 {
			return n + bits.TrailingZeros64(others)/8
		}
	}
	for n < len(text) && IsPlain(text[n]) {
		n++
	}
	return n
}

// Call hands all the elements of a field to a rule, in the format of its Ref.
type Call struct {
	Value
	Rule CallRule
}

// If runs one of two lists of steps.
type If struct {
	Cond       *Expr
	Then, Else []Step
}

// Row holds the steps of the root, or of one row of an array.
type Row struct {
	Body  *layout.Body
	Steps []Step
	Size  Size
}

// Loop runs a row's steps for each row of an array.
type Loop struct {
	Array *layout.Field
	Row   *Row
	// Count gives the number of rows. If it is nil, the rows end at the Sentinel, or at a
	// [LastRow] if they are Chained, or else at the end of the input.
	Count    *Expr
	Sentinel *Sentinel
	Chained  bool
	Max      int // the most rows that reading takes, or 0
	// AllOrNone makes writing use default rows alone when the count differs from the number
	// of stored rows. Otherwise default rows only follow the stored ones.
	AllOrNone bool
	// Exact makes writing fail when they differ.
	Exact bool
}

// LastRow makes the row that is being read the last of its array.
type LastRow struct{}

// Sentinel stands in place of the row after the last.
type Sentinel struct {
	Form  buffer.Integer
	Bytes []byte // as it is written
	Value number.Value
	// Optional lets the end of the input stand for it when reading.
	Optional bool
}

// Consume returns how many bytes the sentinel takes at the front of src, or 0 if a row stands
// there. A varint may be longer than it is written.
func (s *Sentinel) Consume(src []byte) (int, error) {
	switch {
	case bytes.HasPrefix(src, s.Bytes):
		return len(s.Bytes), nil
	case len(src) < len(s.Bytes) && !s.Optional:
		return 0, &buffer.ShortError{Need: uint64(len(s.Bytes)), Have: len(src)}
	case !s.Form.Type.IsVarint():
		return 0, nil
	}
	v, n, err := s.Form.Consume(src)
	if v != s.Value.Bits {
		n = 0
	}
	return n, err
}

// Block runs steps whose bytes a rule wraps.
type Block struct {
	Name  Namer
	Rule  BlockRule
	Steps []Step
	// Length, unless it is nil, gives the size of the block, in units of Unit bytes. Writing fills
	// it up with zeros.
	Length *Expr
	Unit   int
	// Inflates is set if the content may be larger than the block that is made from it.
	Inflates bool
	// Last is set if the block ends the packet, so that bytes after its steps are left over.
	// With Exact they are an error. Otherwise reading passes over them.
	Last, Exact bool
}

// Tail reads steps up to the first that the input is too short for, which is no error. Unless
// Mark is nil, it notes the field of that step in the row's image. That step stores nothing, and
// for all later steps of the block the input ends where it began.
//
// A loop is such a step only if no byte is left for its rows or its sentinel, and its count is
// not the [Last] integer. Input that ends within a row or a block is an error.
type Tail struct {
	Steps []Step
	Mark  *layout.Tail
}

// NoCase fails, because the field of its Ref has a value that the definition does not allow.
type NoCase struct {
	Value
	Mask uint64 // of the bits that count, or 0
	// Why ends the message, after the value.
	Why string
}

// State is one bit of a state byte in a row's image.
type State struct {
	Body   *layout.Body
	Offset int
	Bit    byte
}

// Set turns a state on.
type Set struct{ State State }

// Clear gives the Go fields that hold some absent fields their initial values, and makes the
// pointers to absent substructs nil.
type Clear struct {
	Fields     []*layout.Field
	Substructs []*layout.Member
}

// Enter makes sure that the Go pointer to a substruct is not nil.
type Enter struct{ Ref }

// Gap notes, when writing, that an optional part is left out here. Writing fails if what
// follows in the block would make a reader take the part for present.
type Gap struct {
	Name Namer
	// Present is the test that the reader makes. It refers to nothing but the bytes left.
	Present *Expr
	// Marker takes its place if the reader looks for these bytes.
	Marker []byte
}
