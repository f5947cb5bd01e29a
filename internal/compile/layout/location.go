package layout

import "git.sharkk.net/eq2go/packetstruct/internal/number"

// Location is all that the fast path of a setter or getter needs to reach a field of the root, of one of its
// arrays or of an array in those. It is small, so that it can stand beside the name
// in a table. The zero Location reaches nothing.
type Location struct {
	// Field lets the general way do without a second look-up. It is nil if the name has to choose among rivals.
	Field *Field
	// Range holds the numbers that can be stored as they are. For a string, it holds the lengths.
	Range  number.Range
	Offset int32 // into the row's image or strings
	Stride int32 // of the rows, in the same unit
	// Slot is that of the root which holds the outermost rows. Each of those rows has Slots slots,
	// of which Inner holds the rows of a nested field.
	Slot, Slots, Inner int32
	Format             number.Format
	Word               number.Word
	Depth              uint8

	// These say what the fast paths may do. A field that is not simple can at most be loaded.
	StoresNumber, StoresText, LoadsNumber, LoadsText bool
}

// In returns the offset of the value in a row.
func (at *Location) In(row int) int { return row*int(at.Stride) + int(at.Offset) }

// locate settles how much of the work of a setter and a getter the field can do without.
func (f *Field) locate() {
	b := f.Body
	isAlone := len(f.Alternatives) == 0 && f.Primary == f && f.Rivals == nil
	f.Simple = f.State == NoState && len(f.Counts) == 0 && !f.Def.Constant && len(f.Alternatives) == 0 && f.Rivals == nil
	at := Location{Offset: int32(f.Offset), Stride: int32(len(b.Image)), Format: f.Format, Depth: uint8(b.Depth)}
	isNear := b.Depth <= NamedDepth
	switch {
	case f.Type.IsNumber():
		at.Range, at.Word = f.Format.Range(), f.Format.Word()
		at.LoadsNumber = isNear && isAlone && f.KeepsType == nil && len(f.Counts) == 0
		at.StoresNumber = at.LoadsNumber && f.Simple
	case f.Storage == InTexts:
		at.Stride = int32(b.Texts)
		if count, ok := f.Def.RawCount(); ok {
			at.Range = count.Range()
		}
		at.LoadsText = isNear && isAlone
		at.StoresText = at.LoadsText && f.Simple
	}
	if f.Rivals == nil {
		at.Field = f
	}
	if b.Depth > 0 {
		at.Slot, at.Slots, at.Inner = int32(b.Chain[0].Slot), int32(b.Chain[0].Slots), int32(b.Slot)
	}
	f.Location = at
}

// Series is the fields of the root whose names differ only in a suffix that counts from 0, as in
// the repetitions of a substruct. It ends before the first that is unlike the others, or not evenly spaced.
type Series struct {
	// Location reaches each of them as a row. It has no Field.
	Location Location
	Fields   []*Field
}

// extend adds the field with a suffix, if that goes on with the series.
func (s *Series) extend(suffix int, f *Field) {
	if suffix != len(s.Fields) || f.Rivals != nil {
		return
	}
	at, want := f.Location, s.Location
	at.Field = nil
	if suffix == 0 {
		want = at
	}
	if suffix == 1 {
		want.Stride = at.Offset - want.Offset
	}
	isSpaced := int(at.Offset) == want.In(suffix)
	at.Offset, at.Stride = want.Offset, want.Stride
	if isSpaced && at == want {
		s.Location, s.Fields = want, append(s.Fields, f)
	}
}
