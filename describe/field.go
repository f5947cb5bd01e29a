package describe

import (
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Unknown stands for an offset, a size or a number of rows that depends on the values
// in a packet.
const Unknown = -1

// ListElement is the Name and the Key of the element of a list, which paths leave out.
const ListElement = "(value)"

// Field is a value, an array, a substruct, padding, or a piece of framing.
//
// A Size in the XML gives a number, a colour or equipment several Elements. It repeats
// a string or a substruct instead, and each copy is then a Field of its own.
type Field struct {
	// Name is the ElementName. Padding and framing have a name in parentheses: (pad),
	// (align), (opcode), (length), (group) for a block, (zlib), (present) for what announces
	// a field, and (constant) for a constant with no name.
	// The element of a list is named [ListElement].
	Name string
	// Key names the field in paths, in JSON and in struct tags. It differs from Name if
	// siblings share a name: the last keeps it, and those before are name#1, name#2 and
	// so on. In the cases of a Switch, the last is numbered too, and the bare name stands for the
	// one whose case holds. Padding and framing hold no value, and their Key is empty.
	Key string
	// Comment is the XML comment that stands above the element or behind its start tag.
	Comment string
	// Index says which of its Copies the field is. Most fields have one copy.
	Index, Copies int

	// The field was written on Line of File, in the definition named Struct. All three
	// are zero for framing and for a substruct, whose fields tell where they were written.
	Struct string
	File   string
	Line   int

	Type types.DataType
	// Type2 is the type that the field can switch to, or DataStructNone.
	Type2 types.DataType
	// Elements is the number of values in the field, and 0 if it holds none itself.
	Elements int
	// Bits is the width of each element of a bit field, and 0 for any other field.
	Bits  int
	Order buffer.ByteOrder
	// Enum names the values of an integer, or is nil.
	Enum *Enum
	// Codec is the name of the codec that writes and reads the field, or empty.
	Codec string
	// Text is the wire form of a string or of raw bytes.
	Text buffer.Text
	// Default is the initial value of each element of a number: a float32, a float64, an
	// int64 for a signed type, or else a uint64. It is nil for other types.
	Default any
	// Constant is set if Default is the only value that the field can have.
	Constant bool
	// Details says in words what else governs the bytes, such as "u16 prefix".
	Details []string

	// Condition says in words when the field is present in its packet or row. It is empty
	// if the field always is, and "never" if it cannot be. A substruct has no condition,
	// because each of its fields shows it.
	Condition string
	// If is the field's own If attribute, if exactly one condition governs the field
	// and the field has none of the emulator's condition attributes.
	If string
	// Cases lists the cases of a Switch in which the field or substruct stands, with no other
	// substruct or array in between. Fields that share a value have one list.
	Cases []Case
	// Optional is set if the field is present only once it is given a value: because it is read
	// while the packet has bytes left, or because something in front of it announces it.
	Optional bool
	// Announced is set for a field or a substruct that is announced by itself, and not as part
	// of a larger whole. A Go struct holds such a substruct by a pointer.
	Announced bool
	// InAnnounced is set for an Optional field that is only so because such a substruct holds it.
	InAnnounced bool

	// BitOffset counts from the start of the packet, or inside an array from the start
	// of the row. It and BitSize can be [Unknown]. The BitSize of a substruct always is.
	BitOffset, BitSize int64

	// Parent is the array or substruct that holds the field, or nil.
	Parent *Field
	// Depth is the number of arrays around the field.
	Depth int
	// Fields is the row of an array or the content of a substruct, in wire order. Padding
	// and framing at the start or end of a substruct stand beside it and not in it.
	Fields []*Field
	// Substruct names the definition that a substruct stands for.
	Substruct string

	// HasRows is set for an array, unless a quirk keeps it from ever having a row.
	HasRows bool
	// IsList is set for an array of plain values. Its row has one field with a Key, named [ListElement].
	IsList bool
	// Rows is the fixed number of rows of an array, or [Unknown].
	Rows int
	// Counts lists the arrays whose number of rows this field gives.
	Counts []*Field
	// IsLength is set for an integer that a Length names, and that writing therefore computes.
	IsLength bool
	// Shares is the earlier field that holds this field's value or rows, or nil. Fields
	// of one name whose conditions exclude each other share a value and a key. The
	// emulator's arrays of one name share their rows and their Fields.
	Shares *Field
}

// Case is one case of a Switch, as the XML spells it. The Is of a Default is empty.
type Case struct{ On, Is string }

// Path returns the path of the field, such as items[3].name, given the number of its
// row in each array around it, outermost first. A row that is not given stays open,
// as in items[].name.
func (f *Field) Path(rows ...int) string {
	name, parent := f.Key, f.Parent
	if f.Key == "" {
		// The path of padding or framing names only the arrays around it.
		name = f.Name
		for parent != nil && parent.Type != types.DataStructArray {
			parent = parent.Parent
		}
	}
	if parent != nil && name == ListElement {
		name = ""
	} else if parent != nil {
		name = "." + name
	}
	if f.Copies > 1 {
		name += "[" + strconv.Itoa(f.Index) + "]"
	}
	switch {
	case parent == nil:
		return name
	case parent.Type != types.DataStructArray:
		return parent.Path(rows...) + name
	case parent.Depth < len(rows):
		return parent.Path(rows...) + "[" + strconv.Itoa(rows[parent.Depth]) + "]" + name
	}
	return parent.Path(rows...) + "[]" + name
}
