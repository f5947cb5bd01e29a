package gobind

import (
	"encoding/binary"
	"hash/fnv"
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// codeVersion must be raised when code that was generated earlier would no longer be right for the
// same plan: when a fault of the generator is fixed, or a call of package gencode changes its meaning.
const codeVersion = 1

// Fingerprint returns a number that is the same, on every machine, for plans that give the same code.
//
// It takes in all that the plan leads to, apart from a short list of what governs no byte. So a
// setting that is added later is covered without being named here. Zero values are left out, so
// that the fingerprints of the definitions that do not use such a setting stay as they are.
func (p *Plan) Fingerprint() uint64 {
	h := hasher{seen: map[reference]int{}}
	h.number(codeVersion)
	h.value(reflect.ValueOf(p))
	sum := fnv.New64a()
	_, _ = sum.Write(h.text) // It never fails.
	return sum.Sum64()
}

// ignoredTypes and ignoredFields hold what generated code does not depend on. Codecs, encodings
// and errors are reached at run time.
var (
	ignoredTypes = []reflect.Type{
		reflect.TypeFor[*layout.Layout](), reflect.TypeFor[layout.Location](), reflect.TypeFor[*schema.Struct](), reflect.TypeFor[*describe.Enum](),
		reflect.TypeFor[*schema.Codec](), reflect.TypeFor[*schema.Charset](), reflect.TypeFor[error](),
	}
	ignoredFields = []string{"Line", "Comment", "Simple"}
)

type hasher struct {
	text []byte
	seen map[reference]int // numbers the pointers, which form circles
}

type reference struct {
	address uintptr
	t       reflect.Type
}

func (h *hasher) number(n uint64) { h.text = binary.AppendUvarint(h.text, n) }

func (h *hasher) string(s string) {
	h.number(uint64(len(s)))
	h.text = append(h.text, s...)
}

func (h *hasher) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		h.number(uint64(v.Int()))
	case v.CanUint():
		h.number(v.Uint())
	case kind == reflect.String:
		h.string(v.String())
	case v.IsZero():
		h.number(0)
	case kind == reflect.Pointer:
		h.pointer(v)
	case v.Type() == reflect.TypeFor[reflect.Type]():
		h.goType(v.Interface().(reflect.Type))
	case kind == reflect.Interface:
		h.string(v.Elem().Type().String())
		h.value(v.Elem())
	case kind == reflect.Struct:
		h.fields(v)
	case kind == reflect.Slice || kind == reflect.Array:
		h.number(uint64(v.Len()))
		for i := range v.Len() {
			h.value(v.Index(i))
		}
	default: // A bool is true, a function only makes an error, and a map only indexes what is also listed.
		h.number(1)
	}
}

func (h *hasher) pointer(v reflect.Value) {
	key := reference{v.Pointer(), v.Type()}
	id, seen := h.seen[key]
	if !seen {
		id = len(h.seen) + 1
		h.seen[key] = id
	}
	h.number(uint64(id))
	if !seen {
		h.value(v.Elem())
	}
}

func (h *hasher) fields(v reflect.Value) {
	for i := range v.NumField() {
		value := v.Field(i)
		if value.IsZero() || slices.Contains(ignoredTypes, value.Type()) {
			continue
		}
		if name := v.Type().Field(i).Name; !slices.Contains(ignoredFields, name) {
			h.string(name)
			h.value(value)
		}
	}
	h.string("")
}

// goType takes in the shape of a type, but not its name. The fields of a struct have places of their own.
func (h *hasher) goType(t reflect.Type) {
	kind := t.Kind()
	h.string(kind.String())
	if kind == reflect.Array {
		h.number(uint64(t.Len()))
	}
	if kind == reflect.Array || kind == reflect.Slice || kind == reflect.Pointer {
		h.goType(t.Elem())
	}
}
