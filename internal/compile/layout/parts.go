package layout

import (
	"encoding/binary"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// This file holds what a layout knows of the stretches of a row that are more than their fields.

// Part is a stretch of a row that is optional, because a test of the bytes left or an announcer
// governs it. It counts as given once it has been read, or one of its fields has been set.
type Part struct {
	Body       *Body
	Outer      *Part // in the same row, or nil
	Fields     []*Field
	Substructs []*Member
	State      int // the offset of the state byte that says that it has been read

	// Announcer is nil for a test of the bytes left. It is Adjacent if the part follows it directly.
	Announcer *Field
	Adjacent  bool
}

// Tail is a stretch of a row in which the input may end. It has the fields with IDs from First to End.
type Tail struct {
	First, End int
	// State is the offset of four bytes in the image. After a read that ended early, they hold one
	// more than the ID of the first field that was missing.
	State int
}

// Note records in an image that the fields from an ID on were missing.
func (t *Tail) Note(image []byte, id int) {
	binary.LittleEndian.PutUint32(image[t.State:], uint32(id+1))
}

// WasMissing reports whether the last read into the image of a row ended before a field.
func (f *Field) WasMissing(image []byte) bool {
	return slices.ContainsFunc(f.Body.Tails, func(t *Tail) bool {
		noted := int(binary.LittleEndian.Uint32(image[t.State:]))
		return noted > 0 && f.ID >= noted-1 && f.ID < t.End
	})
}

// Extent is the length of text, bytes or a group that a field gives.
type Extent struct {
	Body   *Body
	Guards []*Cond // as in a [Field]
	// Count is nil if the name finds no field that can give the length. Add is added to its value.
	Count *Field
	Add   int
}

// Case stands for one case of a Switch.
type Case struct {
	Body *Body
	// Switch is the same for all the cases of one Switch in the layout.
	Switch *Element
	Def    *schema.Case
}

// Framing names bytes that stand in front of a field, such as its count.
type Framing struct {
	Field  *Field
	Suffix string
}

// Path returns the path of the field with the suffix.
func (f Framing) Path(rows []int) string { return f.Field.Path(rows) + f.Suffix }

// Anchor returns the field.
func (f Framing) Anchor() *Field { return f.Field }

// Anchor returns f, so that a field names its own place as framing does.
func (f *Field) Anchor() *Field { return f }

// IsOptionalOnlyAs reports whether a field of a substruct lies in no part but that of the substruct.
func (f *Field) IsOptionalOnlyAs(substruct *Member) bool {
	return f.Optional && !slices.ContainsFunc(f.Primary.WithAlternatives(), func(f *Field) bool { return f.Part != substruct.Part })
}
