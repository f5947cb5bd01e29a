package agreement

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// style is a way in which a user's type may depart from the generated one.
type style struct {
	name string
	omit float64 // the chance that a field is left out
	wide bool    // numbers have 64 bits, arrays an element to spare, and rows are slices
}

var styles = []style{{name: "generated"}, {name: "wide", wide: true}, {name: "sparse", omit: 0.3}}

// goStruct is a struct type made at run time, with the fields that it was made from.
type goStruct struct {
	reflect.Type
	byKey map[string][]goField
	// isList is set if the type is no struct, but that of its one field.
	isList bool
}

type goField struct {
	*gen.Field
	index int
	inner *goStruct
}

func (s style) build(shape *gen.Shape, r *rand.Rand) *goStruct {
	built := &goStruct{byKey: map[string][]goField{}}
	var fields []reflect.StructField
	for _, f := range shape.Fields {
		if r.Float64() < s.omit {
			continue
		}
		field, t := goField{Field: f, index: len(fields)}, s.element(f.Type)
		if f.Type.Shape != nil {
			field.inner = s.inside(f.Type, r)
			t = field.inner.Type
		}
		built.byKey[f.Key] = append(built.byKey[f.Key], field)
		fields = append(fields, reflect.StructField{Name: f.Name, Type: s.around(f.Type, t), Tag: f.Tag()})
	}
	built.Type = reflect.StructOf(fields)
	return built
}

// inside builds the type of a substruct or a row. That of a list cannot leave its element out.
func (s style) inside(t gen.Type, r *rand.Rand) *goStruct {
	for {
		switch built := s.build(t.Shape, r); {
		case !t.IsList:
			return built
		case built.NumField() > 0:
			return &goStruct{built.Field(0).Type, built.byKey, true}
		}
	}
}

func (s style) element(t gen.Type) reflect.Type {
	if s.wide && t.Bits > 0 {
		if t.Kind == gen.Uint && t.Bits < 32 {
			t.Kind = gen.Int
		}
		t.Bits = 64
	}
	return t.Basic()
}

func (s style) around(t gen.Type, element reflect.Type) reflect.Type {
	if t.Pointer && t.Kind == gen.Text {
		element = reflect.PointerTo(element)
	}
	switch {
	case t.Kind == gen.Rows && (t.Len == 0 || s.wide):
		return reflect.SliceOf(element)
	case t.Len > 0 && s.wide && !t.Pointer:
		element = reflect.ArrayOf(t.Len+1, element)
	case t.Len > 0:
		element = reflect.ArrayOf(t.Len, element)
	}
	if t.Pointer && t.Kind != gen.Text {
		return reflect.PointerTo(element)
	}
	return element
}

// value is a piece of a Go value. It is not valid where the type leaves the piece out.
type value struct {
	reflect.Value
	of *goStruct // if it is a struct, or holds structs
}

// field returns the Go field that a key has in a version.
func (v value) field(key string, version types.Version) value {
	if !v.IsValid() {
		return value{}
	}
	covers := func(r gen.Range) bool { return version >= r.From && (r.Below == 0 || version < r.Below) }
	for _, f := range v.of.byKey[key] {
		if v.of.isList {
			return value{v.Value, f.inner}
		}
		if len(f.Ranges) == 0 || slices.ContainsFunc(f.Ranges, covers) {
			return value{v.Field(f.index), f.inner}
		}
	}
	return value{}
}

// nth returns an element, a repetition or a row. What is not a list is its own first.
func (v value) nth(i int) value {
	if v.Kind() == reflect.Array || v.Kind() == reflect.Slice && v.of != nil {
		v.Value = v.Index(i)
	}
	return v
}

// set stores a value from a source.
func set(v reflect.Value, x any) {
	if n, ok := x.(uint64); ok && v.Kind() == reflect.Bool {
		x = n == 1
	}
	v.Set(reflect.ValueOf(x).Convert(v.Type()))
}

// scribble fills every part of v with something that is not zero.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			scribble(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		scribble(v.Elem())
	case reflect.String:
		v.SetString("stale")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Float32, reflect.Float64:
		v.SetFloat(85)
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		v.SetInt(85)
	default:
		v.SetUint(85)
	}
}

// difference returns the path to the first place where two values of one type differ.
// An empty slice equals nil, and one NaN another.
func difference(a, b reflect.Value) (path string, differs bool) {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if path, differs := difference(a.Field(i), b.Field(i)); differs {
				return "." + a.Type().Field(i).Name + path, true
			}
		}
		return "", false
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if path, differs := difference(a.Index(i), b.Index(i)); differs {
				return "[" + strconv.Itoa(i) + "]" + path, true
			}
		}
		return "", a.Len() != b.Len()
	case reflect.Pointer:
		if a.IsNil() || b.IsNil() {
			return "", a.IsNil() != b.IsNil()
		}
		return difference(a.Elem(), b.Elem())
	case reflect.Float32, reflect.Float64:
		return "", cmp.Compare(a.Float(), b.Float()) != 0
	}
	return "", !a.Equal(b)
}
