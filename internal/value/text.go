package value

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/classic"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// SetString stores text in a string, in chars from the first on, or as raw bytes.
func (in *Instance) SetString(f *layout.Field, rows []int, element int, s string) error {
	if f.Storage != layout.InTexts {
		return in.copyText(f, rows, element, s)
	}
	if !f.Simple || !f.Location.Range.Holds(number.Uint(uint64(len(s)))) {
		if err := checkText(f, s); err != nil {
			return err
		}
	}
	r, err := in.reach(f.Body, rows)
	if err == nil {
		*r.text(f) = s
		given(r.image(f.Body), f, s != "")
	}
	return err
}

// SetBytes is SetString for bytes that the caller may change later.
func (in *Instance) SetBytes(f *layout.Field, rows []int, b []byte) error {
	if f.Storage == layout.InTexts {
		return in.SetString(f, rows, 0, string(b))
	}
	return in.copyText(f, rows, 0, interp.Alias(b))
}

// copyText stores a copy of s in chars or raw bytes.
func (in *Instance) copyText(f *layout.Field, rows []int, element int, s string) (err error) {
	switch {
	case f.Def.Enum != nil:
		v, err := schema.ParseNames(f.Def.Enum, strings.Clone(s)) // An error keeps the text.
		if err != nil {
			return err
		}
		return in.SetNumber(f, rows, element, v)
	case f.Storage == layout.InSlots && !f.IsArray():
		err = checkText(f, s)
	case f.Type != types.DataStructChar:
		err = wrongType(f, "text")
	case in.Mode() == Lenient:
		s, _, _ = strings.Cut(s[:min(len(s), f.Elements)], "\x00")
	case element > 0:
		err = fmt.Errorf("%w: text goes into chars from index 0, not %d", step.ErrIndex, element)
	default:
		err = buffer.Text{Length: uint16(f.Elements)}.Check(s)
	}
	if err != nil {
		return err
	}
	r, err := in.reach(f.Body, rows)
	if err != nil {
		return err
	}
	image, marks := r.image(f.Body), s != ""
	if f.Storage == layout.InSlots {
		r.slot(f).Data = append(r.slot(f).Data[:0], s...)
		turn(image, f, layout.Marked, false)
	} else {
		if f.Elements == 1 {
			r.elements(f)[0] = 0
		}
		n := copy(r.elements(f), s)
		marks = classic.Marks(f.Type, r.elements(f)[:n], f.Format)
	}
	given(image, f, marks)
	return nil
}

// checkText refuses text or bytes that a field cannot hold. Which of several alternatives
// has to hold them is not known until the packet is written.
func checkText(f *layout.Field, s string) error {
	if len(f.Alternatives) > 0 {
		return nil
	}
	return construct.CheckSpan(f.Def, s)
}

// String fetches a string, the text of chars, or a copy of raw bytes.
func (in *Instance) String(f *layout.Field, rows []int) (string, error) {
	switch r, err := in.readable(f.Body, rows); {
	case err != nil:
		return "", err
	case f.Storage == layout.InTexts:
		return *r.text(f), nil
	case f.Type == types.DataStructChar:
		return string(number.Chars(in.shown(r, f, rows))), nil
	case f.Storage == layout.InSlots && !f.IsArray():
		return string(r.slot(f).Data), nil
	}
	return "", wrongType(f, "text")
}

// Bytes fetches a copy of raw bytes, of a string, or of a field of one-byte elements.
func (in *Instance) Bytes(f *layout.Field, rows []int) ([]byte, error) {
	switch r, err := in.readable(f.Body, rows); {
	case err != nil:
		return nil, err
	case f.Storage == layout.InTexts:
		return []byte(*r.text(f)), nil
	case f.Storage == layout.InImage && f.Format.Width == 1:
		return slices.Clone(in.shown(r, f, rows)), nil
	case f.Storage == layout.InSlots && !f.IsArray():
		return slices.Clone(r.slot(f).Data), nil
	}
	return nil, wrongType(f, "bytes")
}
