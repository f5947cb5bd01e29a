package gobind

import (
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Decoding into a used Go value must leave nothing of the old one behind. This file
// works out which parts a packet may not overwrite, and how to reset them.

func (m *matcher) addResets(bound *interp.Binding) {
	bound.First, bound.Absent = map[*layout.Body][]interp.Reset{}, map[*layout.Field][]interp.Reset{}
	for _, f := range m.template.Layout.Fields {
		at := bound.Fields[f]
		if at == nil {
			continue
		}
		var resets []interp.Reset
		switch g := m.parts[f]; {
		case at.Storage == layout.InImage && at.Pointee == nil:
			resets = appendStores(nil, g, initialValue(f, at))
		case g.typ.Kind() == reflect.Slice:
			resets = []interp.Reset{{Offset: g.offset, Kind: reflect.Slice, Nil: at.NeverNil, Via: g.behind()}}
		default:
			resets = appendZero(nil, g)
		}
		if lower.ClearsFirst(f) {
			bound.First[f.Body] = append(bound.First[f.Body], resets...)
		} else {
			bound.Absent[f] = resets
		}
	}
	for body, parts := range m.idle {
		for _, g := range parts {
			bound.First[body] = appendZero(bound.First[body], g)
		}
	}
}

// appendZero zeroes a part of the Go type. Of a struct, that is only the tagged fields.
// Slices keep their memory.
func appendZero(resets []interp.Reset, g goPart) []interp.Reset {
	switch kind := g.typ.Kind(); {
	case IsFlat(g.typ):
		return appendStores(resets, g, make([]byte, g.typ.Size()))
	case kind == reflect.String || kind == reflect.Slice || kind == reflect.Pointer:
		return append(resets, interp.Reset{Offset: g.offset, Kind: kind, Via: g.behind()})
	case kind == reflect.Struct:
		for i := range g.typ.NumField() {
			sf := g.typ.Field(i)
			if text, tagged := sf.Tag.Lookup("packet"); tagged && text != "-" && sf.IsExported() || !tagged && embedsStruct(sf) {
				resets = appendZero(resets, g.field(sf))
			}
		}
	case kind == reflect.Array:
		for i := range g.typ.Len() {
			resets = appendZero(resets, g.element(i))
		}
	}
	return resets
}

// IsFlat reports whether t is a number, a colour or a piece of equipment, or an array of those.
func IsFlat(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return IsFlat(t.Elem())
	}
	_, isNumber := GoFormat(t)
	return isNumber || t.ConvertibleTo(reflect.TypeFor[types.Color]()) && !hasTags(t) || t.ConvertibleTo(reflect.TypeFor[types.Equipment]()) && !hasTags(t)
}

func appendStores(resets []interp.Reset, g goPart, value []byte) []interp.Reset {
	offset := g.offset
	for width := 8; len(value) > 0; width /= 2 {
		for ; len(value) >= width; offset, value = offset+uintptr(width), value[width:] {
			resets = append(resets, interp.Reset{Offset: offset, Word: number.UintOf(width, 0).Word(), Bits: buffer.LittleEndian.Uint(value[:width]), Via: g.behind()})
		}
	}
	return resets
}
