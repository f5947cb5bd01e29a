package engine

// Decoding into a used Go value must leave nothing of the old one behind. This file
// works out which parts a packet may not overwrite, and how to reset them.

import (
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// resetsFirst reports whether a Go field must have its initial value before its row
// is decoded. Any other is reset only when its condition fails.
func (a *assembler) resetsFirst(f *layout.Field) bool {
	return f.Early || f.IsDead() || len(f.Alternatives) > 0 || a.is(detailed)
}

// resetsOf lists what to reset when steps are absent.
func (a *assembler) resetsOf(steps []layout.Step) (resets []reset) {
	for i := 0; a.binding != nil && a.is(decoding) && i < len(steps); i++ {
		if f := steps[i].Field; f != nil && a.cells[f.ID].space == goSpace && !a.resetsFirst(f.Primary) {
			resets = a.appendInitialValue(resets, f)
		}
		resets = append(resets, a.resetsOf(steps[i].Steps)...)
	}
	return resets
}

func (a *assembler) appendInitialValue(resets []reset, f *layout.Field) []reset {
	c, g := a.cells[f.ID], a.binding.Fields[f]
	// A Go field with a value counts as marked, so a tested one cannot start filled.
	if c.holds != layout.InImage || c.zero != nil || !f.Type.IsNumber() || f.Tested && f.Def.Default == nil {
		return appendZero(resets, g)
	}
	initial := make([]byte, f.Elements*int(c.format.Width))
	initialValue(initial, c.format, f)
	return appendBytesReset(resets, g.Offset, initial)
}

// initialValue writes the elements that a number starts with, in the given format.
func initialValue(dst []byte, format number.Format, f *layout.Field) {
	_ = convert(dst, format, f.Body.Image[f.Offset:][:f.Bytes()], f.Format, number.Wrapped) // It cannot fail.
}

// appendZero zeroes a Go field. Slices keep their memory.
func appendZero(resets []reset, g GoField) []reset {
	t := g.Type
	switch {
	case isPlain(t):
		return appendBytesReset(resets, g.Offset, make([]byte, t.Size()))
	case t.Kind() == reflect.String || t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer:
		return append(resets, reset{offset: g.Offset, kind: t.Kind()})
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			resets = appendZero(resets, GoField{g.Offset + t.Field(i).Offset, t.Field(i).Type})
		}
	case t.Kind() == reflect.Array:
		for i := range uintptr(t.Len()) {
			resets = appendZero(resets, GoField{g.Offset + i*t.Elem().Size(), t.Elem()})
		}
	}
	return resets
}

// isPlain reports whether t is a number or an array of numbers.
func isPlain(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return isPlain(t.Elem())
	}
	_, isNumber := GoFormat(t)
	return isNumber
}

func appendBytesReset(resets []reset, offset uintptr, initial []byte) []reset {
	for width := 8; len(initial) > 0; width /= 2 {
		for ; len(initial) >= width; offset, initial = offset+uintptr(width), initial[width:] {
			resets = append(resets, reset{offset: offset, width: uint8(width), bits: buffer.LittleEndian.Uint(initial[:width])})
		}
	}
	return resets
}
