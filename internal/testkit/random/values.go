package random

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// initial returns what a field holds until it is set.
func (f *Field) initial() any {
	switch f.Kind {
	case Int:
		return int64(f.Default)
	case Float:
		return float64(0)
	case Text:
		return ""
	case Bytes:
		return []byte{}
	case Color:
		return types.Color{}
	}
	return f.Default
}

// needsValue reports whether a field that is present must be given. Only a value brings
// in an optional part or switches a type, a row cannot start with the zero that ends its
// array, and a Go field cannot say that it was never marked.
func (f *Field) needsValue() bool {
	return f.IsOptional() || f.leadsPart || f.Dual || f.leadsRow || f.marked
}

// draw returns a value that fits a field.
func (f *Field) draw(r *rand.Rand) any {
	switch f.Kind {
	case Float:
		if f.Dual {
			return float64(r.IntN(600) - 300)
		}
		return float64(r.IntN(600)-300) / 4
	case Text:
		return "wxyz"[:r.IntN(1+cmp.Or(f.Length, 4))]
	case Bytes:
		return []byte{1, 0, 0xFF, 4}[:cmp.Or(f.Length, r.IntN(3))]
	case Color:
		return types.Color{Red: uint8(r.Uint32()), Green: 2, Blue: 3}
	case Bool:
		return r.Uint64N(2)
	case Char:
		return r.Uint64N(128)
	}
	bits := pick(r, 0, r.Uint64N(4), r.Uint64(), r.Uint64(), 1<<64-1)
	switch {
	case f.selects:
		bits = 5 + r.Uint64N(3)
	case f.leadsRow:
		bits = 1 + r.Uint64N(3)
	case f.counts, f.first().tested:
		bits = r.Uint64N(4)
	}
	unused := 64 - cmp.Or(f.Bits, 8*f.Width)
	if f.Kind == Int {
		return int64(bits<<unused) >> unused
	}
	return bits << unused >> unused
}

type object = map[string]any

// JSON returns a document with the values that are given.
func (s Sample) JSON() []byte {
	root := object{}
	for _, v := range s.Values {
		if v.Given {
			insert(root, v.Path, v.json())
		}
	}
	text, _ := json.Marshal(root) // It holds nothing that JSON lacks.
	return text
}

func (v *Value) json() any {
	switch x := v.Data.(type) {
	case int:
		return objects(x)
	case []byte:
		return hex.EncodeToString(x)
	case types.Color:
		return fmt.Sprintf("#%02x%02x%02x", x.Red, x.Green, x.Blue)
	case uint64:
		if v.Kind == Bool {
			return x == 1
		}
	}
	return v.Data
}

func objects(n int) []any {
	list := make([]any, n)
	for i := range list {
		list[i] = object{}
	}
	return list
}

func insert(into object, path []Step, value any) {
	step, isLast := path[0], len(path) == 1
	switch {
	case into[step.Name] != nil:
	case step.Index < 0:
		into[step.Name] = object{}
	default:
		into[step.Name] = objects(step.Size)
	}
	switch {
	case isLast && step.Index < 0:
		into[step.Name] = value
	case isLast:
		into[step.Name].([]any)[step.Index] = value
	case step.Index < 0:
		insert(into[step.Name].(object), path[1:], value)
	default:
		insert(into[step.Name].([]any)[step.Index].(object), path[1:], value)
	}
}
