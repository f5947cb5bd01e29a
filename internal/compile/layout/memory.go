package layout

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

// Place gives every value of the body its offset, and builds the image of a fresh row.
// The function fill writes the elements that a field starts with.
func (b *Body) Place(fill func(f *Field, elements []byte)) {
	for _, f := range b.Fields {
		switch {
		case f.Primary != f:
			f.Offset, f.Format = f.Primary.Offset, f.Primary.Format
		case f.Storage == InImage:
			f.Offset = b.reserve(f.Bytes())
			fill(f, b.Image[f.Offset:])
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
		f.DefaultOffset = f.Offset
		if f.Primary != f && f.Storage == InImage {
			b.placeDefault(f, fill)
		}
	}
	b.placeStates()
	b.Image = slices.Clone(b.Image) // This drops the spare capacity.
	for _, f := range b.Fields {
		f.locate()
	}
}

// reserve adds n zero bytes to the image, and returns their offset.
func (b *Body) reserve(n int) int {
	offset := len(b.Image)
	b.Image = buffer.AppendZeros(b.Image, n)
	return offset
}

// placeDefault gives an alternative room for its default, if that is not its primary's.
func (b *Body) placeDefault(f *Field, fill func(*Field, []byte)) {
	own := make([]byte, f.Bytes())
	fill(f, own)
	if !slices.Equal(own, f.Initial()) {
		f.DefaultOffset = len(b.Image)
		b.Image = append(b.Image, own...)
	}
}

func (b *Body) placeStates() {
	for _, f := range b.Fields {
		if f.Primary != f {
			f.State = f.Primary.State
		} else if f.MarkTested || f.KeepsType != nil || f.TracksGiven() {
			f.State = b.reserve(1)
		}
	}
	for _, part := range b.Parts {
		part.State = b.reserve(1)
	}
	for _, tail := range b.Tails {
		tail.State = b.reserve(4)
	}
}

// WithAlternatives returns a primary field, followed by those that share its value.
func (f *Field) WithAlternatives() []*Field { return append([]*Field{f}, f.Alternatives...) }

// TracksGiven reports whether it matters to a primary field that it has been given a value.
func (f *Field) TracksGiven() bool {
	return f.Optional || slices.ContainsFunc(f.Alternatives, (*Field).HasOwnDefault)
}
