package value

import (
	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// setCompound stores the bytes of one colour or piece of equipment.
func (in *Instance) setCompound(f *layout.Field, t types.DataType, rows []int, element int, b []byte, mayMark bool) error {
	if f.Type != t {
		return wrongType(f, t.String())
	}
	r, err := in.reach(f.Body, rows)
	if err == nil {
		copy(r.elements(f)[element*len(b):], b)
		given(r.image(f.Body), f, mayMark && classic.Marks(t, b, f.Format))
	}
	return err
}

// compound fetches the bytes of one colour or piece of equipment. They are zeros after an error.
func (in *Instance) compound(f *layout.Field, t types.DataType, rows []int, element int) (b [8]byte, err error) {
	if f.Type != t {
		return b, wrongType(f, t.String())
	}
	r, err := in.readable(f.Body, rows)
	if err == nil {
		copy(b[:], r.elements(f)[element*t.Width():])
	}
	return b, err
}

func colorAt(b []byte) types.Color { return types.Color{Red: b[0], Green: b[1], Blue: b[2]} }

// SetColor stores a colour. Unless mayMark is set, the mark stays as it is.
func (in *Instance) SetColor(f *layout.Field, rows []int, element int, c types.Color, mayMark bool) error {
	return in.setCompound(f, types.DataStructColor, rows, element, []byte{c.Red, c.Green, c.Blue}, mayMark)
}

// Color fetches a colour.
func (in *Instance) Color(f *layout.Field, rows []int, element int) (types.Color, error) {
	b, err := in.compound(f, types.DataStructColor, rows, element)
	return colorAt(b[:]), err
}

// SetEquipment stores a piece of equipment.
func (in *Instance) SetEquipment(f *layout.Field, rows []int, element int, e types.Equipment) error {
	b := []byte{0, 0, e.Color.Red, e.Color.Green, e.Color.Blue, e.Highlight.Red, e.Highlight.Green, e.Highlight.Blue}
	f.Format.Order.PutUint(b[:2], uint64(e.Model))
	return in.setCompound(f, types.DataStructEquipment, rows, element, b, true)
}

// Equipment fetches a piece of equipment.
func (in *Instance) Equipment(f *layout.Field, rows []int, element int) (types.Equipment, error) {
	b, err := in.compound(f, types.DataStructEquipment, rows, element)
	return types.Equipment{Model: uint16(f.Format.Order.Uint(b[:2])), Color: colorAt(b[2:]), Highlight: colorAt(b[5:])}, err
}
