// Package jsonvalue is the JSON form of one field's value. Nothing is lost in it.
package jsonvalue

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The bits of the NaNs that are written without them.
const (
	plainNaN32 = 0x7FC00000
	plainNaN64 = 0x7FF8000000000000
)

// Append appends the value of a field that is not an array, in a row that exists.
func Append(dst []byte, in *value.Instance, f *layout.Field, rows []int) []byte {
	switch {
	case f.Storage == layout.InTexts:
		s, _ := in.String(f, rows)
		return appendText(dst, s)
	case f.Storage == layout.InSlots:
		b, _ := in.Bytes(f, rows)
		return appendHex(dst, b)
	case f.Elements == 1:
		return appendElement(dst, in, f, rows, 0)
	}
	separator := byte('[')
	for i := range f.Elements {
		dst = appendElement(append(dst, separator), in, f, rows, i)
		separator = ','
	}
	return append(dst, ']')
}

func appendElement(dst []byte, in *value.Instance, f *layout.Field, rows []int, i int) []byte {
	switch f.Type {
	case types.DataStructColor:
		c, _ := in.Color(f, rows, i)
		return appendColor(dst, c)
	case types.DataStructEquipment:
		e, _ := in.Equipment(f, rows, i)
		dst = appendColor(fmt.Appendf(dst, `{"model":%d,"color":`, e.Model), e.Color)
		return append(appendColor(append(dst, `,"highlight":`...), e.Highlight), '}')
	default:
	}
	switch v, _ := in.Number(f, rows, i); {
	case f.Type == types.DataStructBool:
		return strconv.AppendBool(dst, v.Bits != 0)
	case v.IsFloat():
		return appendFloat(dst, v)
	default:
		return append(dst, v.String()...)
	}
}

// appendFloat writes a single as the double of the same value, so that a reader that
// knows only doubles gets it exactly.
func appendFloat(dst []byte, v number.Value) []byte {
	switch x := v.Float(); {
	case v == number.Value{Bits: plainNaN32, Kind: number.Float32}, v == number.Value{Bits: plainNaN64, Kind: number.Float64}:
		return append(dst, `"NaN"`...)
	case math.IsNaN(x):
		return fmt.Appendf(dst, `"NaN:%#x"`, v.Bits)
	case math.IsInf(x, 1):
		return append(dst, `"Infinity"`...)
	case math.IsInf(x, -1):
		return append(dst, `"-Infinity"`...)
	case x == 0 && math.Signbit(x):
		return append(dst, "-0.0"...)
	case x == 0 || math.Abs(x) >= 1e-6 && math.Abs(x) < 1e15:
		return strconv.AppendFloat(dst, x, 'f', -1, 64)
	default:
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
}

func appendColor(dst []byte, c types.Color) []byte {
	return fmt.Appendf(dst, `"#%02x%02x%02x"`, c.Red, c.Green, c.Blue)
}

func appendHex(dst, b []byte) []byte { return append(hex.AppendEncode(append(dst, '"'), b), '"') }

func appendText(dst []byte, s string) []byte {
	if !utf8.ValidString(s) {
		return append(appendHex(append(dst, `{"hex":`...), []byte(s)), '}')
	}
	return jsontree.AppendString(dst, s)
}
