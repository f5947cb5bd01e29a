package random

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// initial returns what a field holds until it is set.
func (f *Field) initial() any {
	switch f.Kind {
	case Int:
		return int64(max(f.Default, f.least))
	case Float:
		return float64(0)
	case Text:
		return ""
	case Bytes:
		return []byte{}
	case Color:
		return types.Color{}
	}
	return max(f.Default, f.least)
}

// needsValue reports whether a field that is present must be given. Only a value brings
// in an optional part or switches a type, a row cannot start with the zero that ends its
// array, a Go field cannot say that it was never marked, and a list has no holes.
func (f *Field) needsValue() bool {
	return f.IsOptional() || f.leadsPart || f.Dual || f.leadsRow || f.marked || f.Element
}

// draw returns a value that fits a field.
func (f *Field) draw(r *rand.Rand) any {
	long := 0 // A varint in front then takes two bytes.
	if f.Prefix != nil && f.Prefix.Width > 1 && r.IntN(8) == 0 {
		long = 130
	}
	switch f.Kind {
	case Float:
		if f.Dual {
			return float64(r.IntN(600) - 300)
		}
		return float64(r.IntN(600)-300) / 4
	case Text:
		if f.choices != nil {
			return pick(r, f.choices...)
		}
		letters := []rune("wxyz")
		if f.Encoding != "" {
			letters[1] = 'я'
		}
		return string(letters[:r.IntN(1+cmp.Or(f.Length, 4))]) + strings.Repeat("v", long)
	case Bytes:
		return append([]byte{1, 0, 0xFF, 4}[:cmp.Or(f.Length, r.IntN(3))], make([]byte, long)...)
	case Color:
		return types.Color{Red: uint8(r.Uint32()), Green: 2, Blue: 3}
	case Bool:
		return r.Uint64N(2)
	case Char:
		return r.Uint64N(128)
	}
	bits := pick(r, 0, r.Uint64N(4), r.Uint64(), r.Uint64()>>r.IntN(64), 1<<64-1)
	switch {
	case f.choices != nil:
		bits = pick(r, f.choices...).(uint64)
	case f.Marker > 0:
		bits = r.Uint64N(2)
	case f.leadsRow:
		bits = 1 + r.Uint64N(3)
	case f.counts, f.first().tested, f.Enum != "":
		bits = f.least + r.Uint64N(4)
	}
	return f.integer(bits)
}

// integer returns the value that the low bits of a word stand for in a field.
func (f *Field) integer(bits uint64) any {
	unused := 64 - cmp.Or(f.Bits, 8*f.Width)
	if f.Kind == Int {
		return int64(bits<<unused) >> unused
	}
	return bits << unused >> unused
}

// The two enumerations. Each has a name, or names, for the values from 0 to 3.
const (
	numbersEnum = "Numbers"
	flagsEnum   = "Sides"
	enumsXML    = `<Enum Name="Numbers"><Value Name="zero" Is="0"/><Value Name="one" Is="1"/><Value Name="two" Is="2"/><Value Name="three" Is="3"/></Enum>
<Flags Name="Sides"><Value Name="none" Is="0" Mask="3"/><Value Name="left" Is="1"/><Value Name="right" Is="2"/></Flags>
`
)

var valueNames = map[string][]string{numbersEnum: {"zero", "one", "two", "three"}, flagsEnum: {"none", "left", "right", "left|right"}}

// Spell returns the name that the field's enumeration has for a value, or else the value.
func (f *Field) Spell(value any) any {
	if f.Enum == "" {
		return value
	}
	n, _ := bitsOf(value)
	return valueNames[f.Enum][n]
}

func bitsOf(value any) (bits uint64, negative bool) {
	if n, ok := value.(int64); ok {
		return uint64(n), n < 0
	}
	return value.(uint64), false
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
	return v.Spell(v.Data)
}

func objects(n int) []any {
	list := make([]any, n)
	for i := range list {
		list[i] = object{}
	}
	return list
}

// insert returns a node with a value at the end of a path.
func insert(node any, path []Step, value any) any {
	if len(path) == 0 {
		return value
	}
	step := path[0]
	inner := func(node any) any {
		if step.Index < 0 {
			return insert(node, path[1:], value)
		}
		list, ok := node.([]any)
		if !ok {
			list = objects(step.Size)
		}
		list[step.Index] = insert(list[step.Index], path[1:], value)
		return list
	}
	if step.Element {
		return inner(node)
	}
	members, ok := node.(object)
	if !ok {
		members = object{}
	}
	members[step.Name] = inner(members[step.Name])
	return members
}
