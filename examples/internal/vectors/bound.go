package vectors

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/serve"
)

// Types holds a check for each generated type, by the name of its struct.
type Types map[string]func(*testing.T, Vector)

// Add enters the type T, bound to the definitions of a builder. Its check decodes a frame, and
// encodes a value that is filled from the vector's fields without the library's help.
// That value starts as the one given, which must hold no slice or pointer.
func Add[T serve.Message](all Types, sb *builder.StructBuilder, start T) {
	var reused T // It keeps the values of the vector before.
	all[reused.StructName()] = func(t *testing.T, v Vector) {
		t.Helper()
		codec, err := bind.New[T](sb, v.Struct, 0)
		require.NoError(t, err)
		want := start
		fill(t, reflect.ValueOf(&want).Elem(), v.Fields)
		written, err := codec.Append(nil, &want)
		require.NoError(t, err)
		v.check(t, written, func(data []byte) {
			n, err := codec.Decode(data, &reused)
			require.NoError(t, err)
			require.Len(t, data, n)
			same(t, v.Struct, reflect.ValueOf(want), reflect.ValueOf(reused))
			again, err := codec.Append(nil, &reused)
			require.NoError(t, err)
			require.Equal(t, written, again)
		})
	}
}

// Check runs the check of a vector's type.
func (all Types) Check(t *testing.T, v Vector) {
	t.Helper()
	require.Contains(t, all, v.Struct)
	all[v.Struct](t, v)
}

// fill sets a value from JSON whose keys are the tags of its fields.
func fill(t *testing.T, to reflect.Value, from json.RawMessage) {
	t.Helper()
	switch kind := to.Kind(); {
	case kind == reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		fill(t, to.Elem(), from)
	case to.Type() == reflect.TypeFor[[]byte]():
		var digits string
		require.NoError(t, json.Unmarshal(from, &digits))
		to.SetBytes(Unhex(t, digits))
	case kind == reflect.Slice || kind == reflect.Array:
		var elements []json.RawMessage
		require.NoError(t, json.Unmarshal(from, &elements))
		if kind == reflect.Slice {
			to.Set(reflect.MakeSlice(to.Type(), len(elements), len(elements)))
		}
		for i, element := range elements {
			fill(t, to.Index(i), element)
		}
	case kind == reflect.Struct:
		var members map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(from, &members))
		for i := range to.NumField() {
			name := to.Type().Field(i).Tag.Get("packet")
			if member, ok := members[name]; ok {
				fill(t, to.Field(i), member)
				delete(members, name)
			}
		}
		require.Empty(t, members, "%v lacks fields", to.Type())
	default:
		require.NoError(t, json.Unmarshal(from, to.Addr().Interface()))
	}
}

// same compares two values, and takes a nil slice for an empty one.
func same(t *testing.T, path string, want, got reflect.Value) {
	t.Helper()
	switch want.Kind() {
	case reflect.Pointer:
		require.Equal(t, want.IsNil(), got.IsNil(), path)
		if !want.IsNil() {
			same(t, path, want.Elem(), got.Elem())
		}
	case reflect.Slice, reflect.Array:
		require.Equal(t, want.Len(), got.Len(), path)
		for i := range want.Len() {
			same(t, path, want.Index(i), got.Index(i))
		}
	case reflect.Struct:
		for i := range want.NumField() {
			same(t, path+"."+want.Type().Field(i).Name, want.Field(i), got.Field(i))
		}
	default:
		if !want.Equal(got) {
			t.Fatalf("%s is %v, and should be %v", path, got, want)
		}
	}
}
