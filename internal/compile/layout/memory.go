package layout

import (
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// place gives every value of the body its offset, and builds the image of a fresh row.
func (b *Body) place() {
	size := 0
	for _, f := range b.Fields {
		switch {
		case f.Primary != f:
			f.Offset, f.Format = f.Primary.Offset, f.Primary.Format
		case f.Storage == InImage:
			f.Offset, size = size, size+f.Bytes()
		case f.Storage == InTexts:
			f.Offset, b.Texts = b.Texts, b.Texts+1
		case f.Storage == InSlots:
			f.Offset, b.Slots = b.Slots, b.Slots+1
		}
	}
	for _, child := range b.Bodies {
		child.Slot, b.Slots = b.Slots, b.Slots+1
	}
	for _, f := range b.Fields {
		if f.Rows != nil {
			f.Storage, f.Offset = InSlots, f.Rows.Slot
		}
		if f.Primary != f {
			f.State = f.Primary.State
		} else if f.marks || f.Optional || f.KeepsType != nil {
			f.State, size = size, size+1
		}
	}
	b.Image = make([]byte, size)
	for _, f := range b.Fields {
		f.prepareShortCuts()
		if f.Storage == InImage && f.Primary == f {
			f.fill(b.Image[f.Offset : f.Offset+f.Bytes()])
		}
	}
	b.MinBits = minBits(b.Steps)
}

func (f *Field) fill(cell []byte) {
	if f.Def.Default != nil {
		bits, _ := f.Format.Fit(*f.Def.Default, number.Rounded)
		for ; len(cell) > 0; cell = cell[f.Format.Width:] {
			f.Format.Store(cell, bits)
		}
	} else if takesDefaultByte(f) {
		for i := range cell {
			cell[i] = f.Def.Fill
		}
	}
}

func minBits(steps []Step) int64 {
	var bits int64
	for _, step := range steps {
		switch {
		case step.If != Always:
		case step.Field != nil:
			bits += step.Field.MinBits()
		case step.Block == nil:
			bits += minBits(step.Steps)
		case step.Block.Type != types.DataStructZlib:
			bits += 8*int64(step.Block.Text.Prefix) + minBits(step.Steps)
		}
	}
	return bits
}
