package layout

import "git.sharkk.net/eq2go/packetstruct/internal/number"

// Location is all that the fast path of a setter or getter needs to reach a simple field
// of the root or of one of its arrays. It is small, so that it can stand beside the name
// in a table. The zero Location reaches nothing.
type Location struct {
	// Range holds the numbers that can be stored as they are. For a string, it holds the lengths.
	Range  number.Range
	Offset int32 // into the row's image or strings
	Stride int32 // of the rows, in the same unit
	Slot   int32 // of the root that holds the rows, if InRows
	Format number.Format
	Word   number.Word

	IsNumber, IsText, InRows bool
}

// locate settles how much of a setter's work the field can do without.
func (f *Field) locate() {
	b := f.Body
	f.Simple = f.State == NoState && len(f.Counts) == 0 && !f.Def.Constant && len(f.Alternatives) == 0 && f.Rivals == nil
	if !f.Simple {
		return
	}
	at := Location{Offset: int32(f.Offset), Stride: int32(len(b.Image)), Slot: int32(b.Slot), Format: f.Format, InRows: b.Depth > 0}
	switch {
	case f.Type.IsNumber():
		at.IsNumber, at.Range, at.Word = true, f.Format.Range(), f.Format.Word()
	case f.Storage == InTexts:
		at.IsText, at.Stride = true, int32(b.Texts)
		if count, ok := f.Def.RawCount(); ok {
			at.Range = count.Range()
		}
	}
	if b.Depth > 1 {
		at = Location{Range: at.Range} // It reaches nothing, but still judges values.
	}
	f.Location = at
}
