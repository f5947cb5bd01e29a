// Package layout compiles a definition for one client version. It flattens
// substructs, settles version tests, resolves names and conditions, applies the
// emulator's quirks, and gives every value its place in memory.
//
// A layout is immutable and shared by all its instances.
package layout

import (
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Layout is a compiled definition.
type Layout struct {
	Struct *schema.Struct
	Root   *Body
	Fields []*Field // of all bodies, in wire order; indexed by ID
	Bodies []*Body  // the root first; indexed by ID
	Depth  int      // of the deepest body
	Flags  []string // the flags that conditions test; indexed by Cond.Flag

	names table[Name]
	// substructs holds the repetitions of each field of each substruct of the root.
	substructs table[table[[]Cell]]
}

// Body is the root of a packet, or one row of an array. Substructs are flattened
// into the body that holds them.
type Body struct {
	// The memory of one row: a byte image, a number of strings, and a number of
	// slots for raw bytes and inner arrays. The image holds the fixed-size values as
	// the wire has them, and after those the state bytes.
	Image []byte
	Texts int
	Slots int

	ID     int
	Slot   int // which of the parent row's slots holds these rows
	Depth  int // 0 for the root
	Parent *Body
	Chain  []*Body // the bodies from depth 1 down to this one
	Array  *Field  // the array that defines this body; nil for the root

	Steps  []Step
	Fields []*Field
	Bodies []*Body
	Group  *Group
	// MinBits is the least that a row takes on the wire.
	MinBits int64

	seesFlags bool
}

// Step is a field, or a run of steps under one condition or inside one block.
type Step struct {
	If    *Cond
	Field *Field
	Steps []Step
	// Block is the group with a length prefix, or the zlib block, that wraps Steps.
	Block *schema.Field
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
	Given                // an optional field has been set or read
)

// NoState is the State of a field that needs no state byte.
const NoState = -1

// Field is one flattened field. What setters need comes first.
type Field struct {
	Cell     Cell
	Format   number.Format // of an element in the image
	Offset   int           // into the row's image, strings or slots
	Elements int           // 0 for an array
	Type     types.DataType
	Storage  Storage
	// Bare is set when storing a value is all that a setter has to do.
	Bare bool
	// Optional is set when a test of the bytes left governs the field.
	Optional bool
	State    int // the offset of the state byte in the image, or NoState

	ID     int
	Name   string // flattened, without the row suffix
	Def    *schema.Field
	Owner  *schema.Struct // the definition in which Def stands
	Body   *Body
	Member *Member // nil for padding

	// Guards lists the field's own condition and those of the steps around it.
	Guards []*Cond
	// Tested is set when a condition, or the choice of a Type2, reads the field.
	// Early is set when something may look at it before it has been read.
	Tested, Early bool
	// KeepsType holds when a field with a Type2 is read as its first type.
	KeepsType *Cond

	// Of an array: its body and its count. Without the body, or without the count
	// that its kind needs, it never has rows on the wire.
	Rows  *Body
	Count *Ref

	// Of a count: the arrays that it sizes, and the first classic array that names it.
	Counts  []*Field
	NamedBy *Field

	// Primary is the field whose value this one shares: the first of several
	// alternatives, or else the field itself.
	Primary      *Field
	Alternatives []*Field // of a primary; without itself

	marks   bool           // a classic condition tests its mark
	classic schema.Classic // as substructs have changed it
	count   string         // the name of a classic array's count, likewise
	plain   *schema.Expr   // all plain conditions within its group
}

// IsArray reports whether f is an array.
func (f *Field) IsArray() bool { return f.Type == types.DataStructArray }

// IsClassicArray reports whether f is an array that follows the emulator's rules.
func (f *Field) IsClassicArray() bool { return f.IsArray() && f.Def.Rows.Kind == schema.ClassicCount }

// IsCounted reports whether f is an array whose rows a field counts.
func (f *Field) IsCounted() bool { return f.IsArray() && f.Def.Rows.Kind <= schema.PlainCount }

// HasRows reports whether f is an array that can have rows on the wire.
func (f *Field) HasRows() bool { return f.Rows != nil && (f.Count != nil || !f.IsCounted()) }

// HasTestedMark reports whether a classic condition tests the mark of f.
func (f *Field) HasTestedMark() bool { return f.marks }

// IsDead reports whether f's conditions can never hold.
func (f *Field) IsDead() bool {
	for _, guard := range f.Guards {
		if guard == Never {
			return true
		}
	}
	return false
}

// Bytes returns the size of the field's value in the image.
func (f *Field) Bytes() int { return f.Elements * int(f.Format.Width) }

// FixedSize returns the number of bytes that the layout always takes, header
// included, and false if that depends on the values.
func (l *Layout) FixedSize() (int, bool) {
	size, fixed := fixedSize(l.Root.Steps)
	return l.Struct.Framing.Header.Size() + size, fixed
}

func fixedSize(steps []Step) (int, bool) {
	var bits int64
	fixed := addFixedBits(steps, &bits)
	return int((bits + 7) / 8), fixed
}

func addFixedBits(steps []Step, bits *int64) bool {
	for _, step := range steps {
		switch f := step.Field; {
		case step.If == Never:
		case step.If != Always || step.Block != nil && step.Block.Type == types.DataStructZlib:
			return false
		case step.Block != nil:
			size, fixed := fixedSize(step.Steps)
			if *bits = (*bits+7)&^7 + 8*int64(size+int(step.Block.Text.Prefix)); !fixed {
				return false
			}
		case f == nil:
			if !addFixedBits(step.Steps, bits) {
				return false
			}
		case !f.addFixedBits(bits):
			return false
		}
	}
	return true
}

func (f *Field) addFixedBits(bits *int64) bool {
	if f.IsArray() {
		if !f.HasRows() {
			return true
		}
		if f.Def.Rows.Kind != schema.FixedCount {
			return false
		}
		for range f.Def.Rows.Fixed {
			before := *bits
			if !addFixedBits(f.Rows.Steps, bits) || *bits > 1<<33 {
				return false
			}
			if *bits == before {
				break
			}
		}
		return true
	}
	if f.Def.Bits == 0 {
		*bits = (*bits + 7) &^ 7
	}
	*bits += f.MinBits()
	return f.IsFixedSize()
}

// IsFixedSize reports whether a field that is not an array always takes MinBits.
func (f *Field) IsFixedSize() bool {
	_, oversized := f.Def.Oversized(f.Type)
	if f.Type.Width() > 0 {
		return !oversized && f.Def.Type2 == types.DataStructNone
	}
	return f.Def.Text.Length > 0 || f.Type == types.DataStructAlign
}

// MinBits returns the least that the field takes on the wire when it is present.
func (f *Field) MinBits() int64 {
	switch {
	case f.Def.Bits > 0:
		return int64(f.Def.Bits) * int64(f.Elements)
	case f.Type.Width() == 0:
		return 8 * int64(f.Def.Text.MinSize())
	case !f.IsFixedSize():
		return 8
	}
	return 8 * int64(f.Type.Width()) * int64(f.Elements)
}
