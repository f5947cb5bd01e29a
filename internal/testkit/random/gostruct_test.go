package random_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// goType makes a struct type with the fields that wanted accepts.
func goType(fields []*random.Field, in random.Place, wanted func(*random.Field) bool) reflect.Type {
	var members []reflect.StructField
	for _, at := range random.Members(fields, in) {
		if at.Path[len(at.Path)-1].Index > 0 || !wanted(at.Field) {
			continue
		}
		var t reflect.Type
		switch at.Kind {
		case random.Array:
			t = reflect.SliceOf(goType(at.Fields, at.Row(0), wanted))
		case random.Substruct:
			t = goType(at.Fields, at, wanted)
		default:
			t = elementType(at.Field)
		}
		if at.Size > 1 {
			t = reflect.ArrayOf(at.Size, t)
		}
		if at.Optional && at.HasValue() && at.Kind != random.Bytes {
			t = reflect.PointerTo(t)
		}
		members = append(members, reflect.StructField{Name: strings.ToUpper(at.Name), Type: t, Tag: reflect.StructTag(fmt.Sprintf("packet:%q", at.Name))})
	}
	return reflect.StructOf(members)
}

var integers = map[random.Kind]map[int]any{
	random.Uint: {1: uint8(0), 2: uint16(0), 4: uint32(0), 8: uint64(0)},
	random.Int:  {1: int8(0), 2: int16(0), 4: int32(0), 8: int64(0)},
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

// goStruct is a value of a type from goType.
type goStruct struct{ reflect.Value }

// find returns the Go field of a place. It is not valid if the type leaves it out, or if
// it is behind a nil pointer and may not be made.
func (g goStruct) find(at random.Place, allocate bool) reflect.Value {
	v := g.Value
	for _, step := range at.Path {
		v = v.FieldByName(strings.ToUpper(step.Name))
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
	for _, v := range s.Values {
		if v.Derived || v.Optional && !v.Given && (v.HasValue() || !v.Present) {
			continue
		}
		switch field := g.find(v.Place, true); {
		case !field.IsValid():
		case v.Kind == random.Array:
			field.Set(reflect.MakeSlice(field.Type(), v.Data.(int), v.Data.(int)))
		case v.Kind == random.Bool:
			field.SetBool(v.Data == uint64(1))
		default:
			field.Set(reflect.ValueOf(v.Data).Convert(field.Type()))
		}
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
	runsToEnd := f.Until == "end" || f.Kind == random.Bytes && f.Prefix == 0
	return f.Length > 0 || runsToEnd && f.IsOptional()
}
