// Package schema holds a definition as its author wrote it: an unflattened tree that
// does not change once it is sealed.
package schema

import (
	"golang.org/x/text/encoding"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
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
	Comment    string

	// Set by Seal.
	Measure Measure
	// Breaks lists, in order, the client versions at which a version test changes.
	Breaks []types.Version
}

// Field is one Data element.
type Field struct {
	Name    string // empty for padding, groups, includes and a constant that is no field
	Line    int
	Comment string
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

	// Case is set for the group that a Switch, or one of its cases, stands for.
	Case *Case

	// Text frames strings, text and bytes. Its Length is also the size of padding or of a group, and
	// its Prefix the length of a group, the inflated size of a zlib block or the count of an array.
	Text buffer.Text
	// LengthFrom is a Length that a field gives, in the form that [SplitCount] reads.
	LengthFrom string
	Charset    *Charset // of text in an encoding that package buffer lacks; Text is then raw
	Codec      *Codec
	Enum       *describe.Enum

	// Announces names the later element, or the array around this one, whose presence or next
	// row this integer tells. Presence is such an integer that stands directly in front.
	Announces string
	Presence  *Field
	// Lookahead is the Marker of an integer that is 1 if those bytes are there, and otherwise 0.
	Lookahead *number.Value

	// Default is the initial value of every element of a number. With Constant, it
	// is the only value.
	Default  *number.Value
	Constant bool

	Type  types.DataType
	Type2 types.DataType
	Order buffer.ByteOrder
	Bits  uint8 // the width of a bit field, or 0
	Fill  byte  // DefaultByteValue
	Role  Role

	LowBitFirst bool
	// Tolerant lets the input end early: in text, before the end of an array, or else before any field.
	Tolerant bool
	// EndsAtNUL ends text at a NUL when it is read, though none is written.
	EndsAtNUL bool
	// KeepsPrefix makes an empty zlib block write its size of 0.
	KeepsPrefix bool
	// ByClient is set for each of the copies of a substruct or an Include that serves one range of clients.
	ByClient bool

	Threshold uint32 // OversizedValue, or 0
	Marker    byte   // OversizedByte
	// Unambiguous is set for the plain spelling of an oversized integer.
	Unambiguous bool
}

// Case is a Switch, or one of its cases.
type Case struct {
	Kind CaseKind
	Text string // On or Is, as it is written
}

// CaseKind says which part of a Switch a group is.
type CaseKind uint8

// The parts of a Switch. Every case has its whole condition in its If.
const (
	Switch CaseKind = iota
	ListedCase
	DefaultCase
	NoCase // stands in for a missing Default, and is an error when it holds
)

// Codec is what a Codec attribute names. If it is not registered, it has only its name.
type Codec struct {
	Name    string
	Bytes   buffer.BytesCodec
	Integer buffer.IntegerCodec
}

// Charset is an encoding that has been registered.
type Charset struct {
	Name     string
	Encoding encoding.Encoding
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
	UntilLast                    // Until="last"
	PrefixCount                  // Prefix="u8"
	OnesCount                    // ArraySize="ones(name)"
)

// Rows describes the extent of an array.
type Rows struct {
	Kind     RowsKind
	Count    string       // the name of the count or mask; a PlainCount may also add to it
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
	if f.Lookahead != nil {
		format.Kind, format.Bits = number.Unsigned, 1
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
	return f.Type == types.DataStructZlib || f.Type == types.DataStructGroup && (f.Text.Prefix > 0 || f.Text.Length > 0 || f.LengthFrom != "" || f.Codec != nil)
}

// IsHidden reports whether f is a number on the wire that is no field, because it is constant or computed.
func (f *Field) IsHidden() bool { return f.Announces != "" || f.Name == "" && f.Constant }

// IsList reports whether f is an array of plain values.
func (f *Field) IsList() bool {
	return f.Rows != nil && len(f.Fields) > 0 && f.Fields[0].Name == describe.ListElement
}

// MayBeMissing reports whether reading takes input that ends before f, or between the fields in it.
func (f *Field) MayBeMissing() bool {
	return f.Tolerant && f.Type != types.DataStructText && (f.Rows == nil || f.Rows.Kind != UntilValue)
}

// RawCount returns the format of the count in front of a string, if that is an unsigned word,
// and it and the string's own bytes are all that is on the wire.
func (f *Field) RawCount() (number.Format, bool) {
	form := f.Text
	isRaw := form == buffer.Text{Prefix: form.Prefix, Order: form.Order} && f.Charset == nil && !f.EndsAtNUL
	return number.UintOf(int(form.Prefix), form.Order), isRaw && form.Prefix > 0 && form.Prefix <= 8
}
