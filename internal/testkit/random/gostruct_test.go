package random_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// goStyle is a way to make the Go type of a definition.
type goStyle struct {
	// pointers puts each substruct that stands once behind a pointer.
	pointers bool
	// only holds the names of the fields that the type has, unless it is nil.
	only map[string]bool
}

func (s goStyle) isPointer(at random.Place) bool {
	return s.pointers && at.Kind == random.Substruct && at.Size == 0
}

// inside returns the place of the fields of a substruct. Its pointer tells for them whether they are given.
func (s goStyle) inside(at random.Place) random.Place {
	at.Optional = at.Optional && !s.isPointer(at)
	return at
}

// row makes the type of a row or a substruct.
func (s goStyle) row(fields []*random.Field, in random.Place) reflect.Type {
	var members []reflect.StructField
	for _, at := range random.Members(fields, in) {
		switch {
		case at.Element:
			return s.member(at)
		case at.Path[len(at.Path)-1].Index <= 0 && (s.only == nil || s.only[at.Key()]):
			members = append(members, reflect.StructField{Name: goName(at.Field), Type: s.member(at), Tag: reflect.StructTag(fmt.Sprintf("packet:%q", at.Key()))})
		}
	}
	return reflect.StructOf(members)
}

func goName(f *random.Field) string { return strings.ToUpper(strings.ReplaceAll(f.Key(), "#", "_")) }

func (s goStyle) member(at random.Place) (t reflect.Type) {
	switch at.Kind {
	case random.Array:
		t = reflect.SliceOf(s.row(at.Fields, at.Row(0)))
	case random.Substruct:
		t = s.row(at.Fields, s.inside(at))
	default:
		t = elementType(at.Field)
	}
	if at.Size > 1 {
		t = reflect.ArrayOf(at.Size, t)
	}
	if at.Optional && at.HasValue() && at.Kind != random.Bytes || s.isPointer(at) {
		t = reflect.PointerTo(t)
	}
	return t
}

var integers = map[random.Kind]map[int]any{
	random.Uint: {1: uint8(0), 2: uint16(0), 3: uint32(0), 4: uint32(0), 8: uint64(0)},
	random.Int:  {1: int8(0), 2: int16(0), 3: int32(0), 4: int32(0), 8: int64(0)},
}

func isSigned(f *random.Field) bool { return f.Kind == random.Int }

func elementType(f *random.Field) reflect.Type {
	switch {
	case f.Kind == random.Text:
		return reflect.TypeFor[string]()
	case f.Kind == random.Bytes:
		return reflect.TypeFor[[]byte]()
	case f.Kind == random.Color:
		return reflect.TypeFor[types.Color]()
	case f.Kind == random.Bool:
		return reflect.TypeFor[bool]()
	case f.Kind == random.Char:
		return reflect.TypeFor[byte]()
	case f.Kind == random.Float && f.Width == 4 && !f.Dual:
		return reflect.TypeFor[float32]()
	case f.Kind == random.Float:
		return reflect.TypeFor[float64]()
	case slices.ContainsFunc(f.Alternatives, isSigned):
		return reflect.TypeFor[int64]()
	case f.Alternatives != nil:
		return reflect.TypeFor[uint64]()
	}
	return reflect.TypeOf(integers[f.Kind][f.Width])
}

// hasNoGoType reports whether f is a u64 with a signed alternative.
func hasNoGoType(f *random.Field) bool {
	return f.Kind == random.Uint && f.Width == 8 && slices.ContainsFunc(f.Alternatives, isSigned)
}

// goStruct is a value of a type of a style.
type goStruct struct {
	reflect.Value
	goStyle
}

// find returns the Go field of a place. It is not valid if the type leaves it out, or if
// it is behind a nil pointer and may not be made.
func (g goStruct) find(at random.Place, allocate bool) reflect.Value {
	v := g.Value
	for _, step := range at.Path {
		if !step.Element {
			v = v.FieldByName(goName(step.Field))
		}
		if v.Kind() == reflect.Pointer && v.IsNil() && allocate {
			v.Set(reflect.New(v.Type().Elem()))
		}
		if v.Kind() == reflect.Pointer {
			v = v.Elem()
		}
		if !v.IsValid() {
			break
		}
		if step.Index >= 0 {
			v = v.Index(step.Index)
		}
	}
	return v
}

// fill stores a sample. What is not given holds its default, or is nil if it is optional.
func (g goStruct) fill(s random.Sample) {
	var unset []*random.Value
	for _, v := range s.Values {
		switch {
		case v.Derived:
		case v.Optional && !v.Given && (v.HasValue() || !v.Present):
			unset = append(unset, v)
		default:
			store(g.find(v.Place, true), v)
		}
	}
	// Behind the pointer to a substruct, an optional field may be a plain one.
	for _, v := range unset {
		if v.HasValue() && v.Kind != random.Bytes {
			store(g.find(v.Place, false), v)
		}
	}
}

func store(field reflect.Value, v *random.Value) {
	switch {
	case !field.IsValid():
	case v.Kind == random.Array:
		field.Set(reflect.MakeSlice(field.Type(), v.Data.(int), v.Data.(int)))
	case v.Kind == random.Bool:
		field.SetBool(v.Data == uint64(1))
	default:
		field.Set(reflect.ValueOf(v.Data).Convert(field.Type()))
	}
}

// get returns a value as a way does, or nil for an optional one that is absent.
func (g goStruct) get(at random.Place) any {
	switch v := g.find(at, false); {
	case !v.IsValid(), at.Optional && v.Kind() == reflect.Slice && (v.IsNil() || v.Len() == 0 && isNeverEmpty(at.Field)):
		return nil
	case at.Kind == random.Array:
		return v.Len()
	case at.Kind == random.Bool && v.Bool():
		return 1
	case at.Kind == random.Bool:
		return 0
	case at.Kind == random.Float:
		return v.Float()
	default:
		return v.Interface()
	}
}

// isNeverEmpty reports whether optional bytes or rows that were read cannot be empty.
// An empty slice then means that they are absent, as a nil one does.
func isNeverEmpty(f *random.Field) bool {
	runsToEnd := f.Until == "end" || f.Kind == random.Bytes && f.Prefix == nil && f.Codec == ""
	return f.Length > 0 || runsToEnd && f.IsTail()
}
