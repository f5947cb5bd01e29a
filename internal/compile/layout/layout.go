// Package layout holds a definition as it is for one client version: substructs are
// flattened, version tests are settled, names are resolved, and every value has its
// place in memory. It also finds fields by their names and paths.
//
// Package compile builds a layout. After that it never changes, and all instances share it.
package layout

import (
	"slices"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Layout is a compiled definition.
type Layout struct {
	// Serial tells the layout from every other in the program. It is never 0.
	Serial uint64
	Struct *schema.Struct
	Root   *Body
	Fields []*Field // of all bodies, in wire order; indexed by ID
	Bodies []*Body  // the root first; indexed by ID
	Depth  int      // of the deepest body
	// Counts lists the fields that count rows. Each comes after the counts that decide
	// whether its arrays are present, so they can be worked out in this order.
	Counts []*Field
	// Header holds the nodes of each part of the frame's header that is a field.
	Header [][]Node
	// HasRivals is set if the cases of a Switch give any name several kinds.
	HasRivals bool

	names table[Name]
	// substructs holds the repetitions of each field of each substruct of the root.
	substructs table[table[Series]]
}

var serials atomic.Uint64

// New returns an empty layout, with room for some fields.
func New(s *schema.Struct, fields int) *Layout {
	return &Layout{Serial: serials.Add(1), Struct: s, Fields: make([]*Field, 0, fields)}
}

// Body is the root of a packet, or one row of an array. Substructs are flattened
// into the body that holds them.
type Body struct {
	// The memory of one row is a byte image, a number of strings, and a number of
	// slots for raw bytes and inner arrays. The image holds the fixed-size values as
	// the wire has them, and after those the state bytes. Image is that of a fresh row.
	Image []byte
	Texts int
	Slots int

	ID     int
	Slot   int // which of the parent row's slots holds these rows
	Depth  int // 0 for the root
	Parent *Body
	Chain  []*Body // the bodies from depth 1 down to this one
	Array  *Field  // the array that defines this body; nil for the root

	Nodes  []Node
	Fields []*Field
	Bodies []*Body
	Group  *Group
	Parts  []*Part
	Tails  []*Tail
	// HasExtents is set if a field gives a length in these rows, or in rows inside them.
	HasExtents bool
}

// Node is a field, or a list of nodes under one condition or inside one block.
type Node struct {
	If    *Cond
	Field *Field
	Nodes []Node
	// At most one of the rest says what Nodes are. Block is a group that has bytes of its own or
	// a zlib block, and has an Extent if a field gives its length.
	Block     *schema.Field
	Extent    *Extent
	Substruct *Member
	Tail      *Tail
	Case      *Case
	// NoCase is set if it is an error for the condition to hold.
	NoCase bool
}

// Storage says where in a row a field's value is kept.
type Storage uint8

// The kinds of storage.
const (
	Nowhere Storage = iota // padding, and arrays that have no body
	InImage
	InTexts
	InSlots
)

// The bits of a state byte.
const (
	Marked   = 1 << iota // the emulator's "is set" mark
	Switched             // the field has become its Type2
	Given                // the field has been set or read
)

// NoState is the State of a field that needs no state byte.
const NoState = -1

// Field is one flattened field. What setters need comes first.
type Field struct {
	Location Location
	Format   number.Format // of an element in the image
	Offset   int           // into the row's image, strings or slots
	Elements int           // 0 for an array
	Type     types.DataType
	Storage  Storage
	// Simple is set when storing a value is all that a setter has to do.
	Simple bool
	// Optional is set when the field, or one that shares its value, lies in a [Part].
	Optional bool
	State    int // the offset of the state byte in the image, or NoState

	ID     int
	Name   string // flattened, without the row suffix
	Def    *schema.Field
	Owner  *schema.Struct // the definition in which Def stands
	Body   *Body
	Group  *Group
	Member *Member // nil for padding, and for a number that is no field

	// Part is the innermost one around the field in its row, or nil.
	Part *Part
	// Announces is the part whose presence the field tells. It is nil for one that tells of the next row.
	Announces *Part
	// Extent is set if a field gives the length of this text or these bytes. That one Measures.
	Extent   *Extent
	Measures bool
	// Rivals lists the fields that cases of a Switch have under the same path, this one included.
	Rivals []*Field

	// Guards lists the field's own condition and those of the nodes around it.
	Guards []*Cond
	// Tested is set when a condition, or the choice of a Type2, reads the field.
	// MarkTested is set when a condition reads its mark.
	// Early is set when something may look at it before it has been read.
	Tested, MarkTested, Early bool
	// KeepsType holds when a field with a Type2 is read as its first type.
	KeepsType *Cond

	// An array has a body and a count. Without the body, or without the count that
	// its kind needs, it never has rows on the wire.
	Rows  *Body
	Count *Ref
	// CountAdd is by how much the rows exceed the count. Ones is the mask or the list of masks
	// whose set bits count the rows, in place of a count.
	CountAdd int
	Ones     *Field

	// A count has the arrays that it sizes, the first classic array that names it,
	// and its index in Layout.Counts.
	Counts  []*Field
	NamedBy *Field
	Rank    int

	// Primary is the field whose value this one shares: the first of several
	// alternatives, or else the field itself.
	Primary      *Field
	Alternatives []*Field // of a primary; without itself
	// DefaultOffset is where the image holds the value that the field has until it is
	// given one. It differs from Offset for an alternative with a default of its own.
	DefaultOffset int
}

// IsArray reports whether f is an array.
func (f *Field) IsArray() bool { return f.Type == types.DataStructArray }

// Element returns the member that is the whole row of a list of plain values, or nil for any other field.
func (f *Field) Element() *Member {
	if f.Rows == nil || !f.Def.IsList() {
		return nil
	}
	return f.Rows.Group.Find(describe.ListElement)
}

// IsClassicArray reports whether f is an array that follows the emulator's rules.
func (f *Field) IsClassicArray() bool { return f.IsArray() && f.Def.Rows.Kind == schema.ClassicCount }

// IsCounted reports whether f is an array whose rows a field counts.
func (f *Field) IsCounted() bool { return f.IsArray() && f.Def.Rows.Kind <= schema.PlainCount }

// HasRows reports whether f is an array that can have rows on the wire.
func (f *Field) HasRows() bool { return f.Rows != nil && (f.Count != nil || !f.IsCounted()) }

// IsDead reports whether f's conditions can never hold.
func (f *Field) IsDead() bool { return slices.Contains(f.Guards, Never) }

// HasOwnDefault reports whether f is an alternative whose default differs from its primary's.
func (f *Field) HasOwnDefault() bool { return f.DefaultOffset != f.Offset }

// Bytes returns the size of the field's value in the image.
func (f *Field) Bytes() int { return f.Elements * int(f.Format.Width) }

// Initial returns the elements that a field in the image starts with.
func (f *Field) Initial() []byte { return f.Body.Image[f.DefaultOffset:][:f.Bytes()] }

// FormatAs returns the format that the field's elements have while it is of type t.
func (f *Field) FormatAs(t types.DataType) number.Format {
	if t == f.Type {
		return f.Format
	}
	return number.FormatOf(t, f.Def.Order)
}

// ComparesAsText reports whether a plain comparison sees the field as text.
func (f *Field) ComparesAsText(e *schema.Expr) bool {
	return f.Type.IsString() || f.Type == types.DataStructChar && (f.Elements > 1 || !e.Literal.IsNumber) && e.Mask == 0
}
