// Package schema holds a definition as its author wrote it: an unflattened tree that
// does not change once it is sealed.
package schema

import (
	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Struct is one version of a packet or substruct.
type Struct struct {
	Name       string
	Version    types.Version // after any wrapping to 16 bits
	OpcodeName string
	OpcodeType string
	Fields     []Field
	Framing    Framing
	File       string
	Line       int

	// Set by Seal.
	Measure Measure
	// Breaks lists, in order, the client versions at which a version test changes.
	Breaks []types.Version
}

// Field is one Data element.
type Field struct {
	Name string // empty for padding, groups and includes
	Line int
	// Size is the number of elements, strings or repetitions. It is at least 1.
	Size int

	// Struct is what a substruct or an including group stands for. It is nil when
	// a substruct's name did not resolve, and the element then adds nothing.
	Struct *Struct
	// Fields is the content of an array, a group or a zlib block.
	Fields []Field
	Rows   *Rows // of an array; never nil there

	If      *Expr    // all plain conditions, joined
	Classic *Classic // all classic conditions

	// Text frames strings, text and bytes. Its Length is also the size of padding,
	// and its Prefix the length prefix of a group or the size prefix of a zlib block.
	Text buffer.Text

	// Default is the initial value of every element of a number. With Constant, it
	// is the only value.
	Default  *number.Value
	Constant bool

	Type  types.DataType
	Type2 types.DataType
	Order buffer.ByteOrder
	Bits  uint8 // the width of a bit field, or 0
	Fill  byte  // DefaultByteValue

	Threshold uint32 // OversizedValue, or 0
	Marker    byte   // OversizedByte
	// Unambiguous is set for the plain spelling of an oversized integer.
	Unambiguous bool
}

// RowsKind says what gives an array its number of rows.
type RowsKind uint8

// The kinds of array.
const (
	ClassicCount RowsKind = iota // ArraySizeVariable, or no attribute at all
	PlainCount                   // ArraySize="name"
	FixedCount                   // ArraySize="4"
	UntilValue                   // Until="0"
	UntilEnd                     // Until="end"
)

// Rows describes the extent of an array.
type Rows struct {
	Kind     RowsKind
	Count    string       // the name of the count field
	Fixed    int          // the number of rows of a FixedCount
	Sentinel number.Value // the value, in place of a row's first field, that ends an UntilValue
	Max      int          // MaxArraySize, or 0
}

// Classic holds the emulator's six conditions as written. An empty one is absent.
type Classic struct {
	Set, NotSet, Equals, NotEquals, FlagSet, FlagNotSet string
}

// Format returns the wire format of one element of a number.
func (f *Field) Format() number.Format {
	format := number.FormatOf(f.Type, f.Order)
	if f.Bits > 0 {
		format.Bits = f.Bits
	}
	return format
}

// Oversized returns the field's oversized form when it is written as type t.
func (f *Field) Oversized(t types.DataType) (buffer.Oversized, bool) {
	return buffer.Oversized{
		Threshold:   f.Threshold,
		Width:       uint8(t.Width()),
		Marker:      f.Marker,
		Signed:      t.IsSigned(),
		Order:       f.Order,
		Unambiguous: f.Unambiguous,
	}, f.Threshold > 0 && CanBeOversized(t)
}

// CanBeOversized reports whether type t has a short form.
func CanBeOversized(t types.DataType) bool {
	return t == types.DataStructInt16 || t == types.DataStructSInt16 || t == types.DataStructInt32
}

// StringForm returns the wire form of one of the three counted string types.
func StringForm(t types.DataType, order buffer.ByteOrder) buffer.Text {
	return buffer.Text{Prefix: 1 << (t - types.DataStructString8), Order: order}
}

// Content returns the fields that stand inside f: its own, or those of its struct.
func (f *Field) Content() []Field {
	if f.Struct != nil {
		return f.Struct.Fields
	}
	return f.Fields
}

// IsTransparent reports whether f only wraps fields, which keep their own names.
func (f *Field) IsTransparent() bool {
	return f.Type == types.DataStructGroup || f.Type == types.DataStructZlib
}

// IsBlock reports whether f wraps fields in bytes of its own.
func (f *Field) IsBlock() bool {
	return f.Type == types.DataStructZlib || f.Type == types.DataStructGroup && f.Text.Prefix > 0
}

// RawCount returns the format of the count in front of a string, if the count and the
// string's own bytes are all that is on the wire.
func (f *Field) RawCount() (number.Format, bool) {
	form := f.Text
	return number.UintOf(int(form.Prefix), form.Order), form.Prefix > 0 && form == buffer.Text{Prefix: form.Prefix, Order: form.Order}
}
