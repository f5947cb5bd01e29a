package engine_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// eachLayout visits every definition that needs no reference data, and random plain ones.
func eachLayout(t *testing.T, visit func(random *rand.Rand, blank *packet.PacketStruct, label string)) {
	t.Helper()
	random := rand.New(rand.NewPCG(3, 4))
	for _, set := range []string{"features", "uo", "mmosg"} {
		for _, blank := range blanks(t, set) {
			visit(random, blank, blank.Name())
		}
	}
	for range 500 {
		xml := plainFields(random, 0) + plainFields(random, 0)
		visit(random, define(t, types.Limits{Rows: 50}, xml), xml)
	}
}

// eachRealLayout visits a part of the emulator's definitions.
func eachRealLayout(t *testing.T, visit func(random *rand.Rand, blank *packet.PacketStruct, label string)) {
	t.Helper()
	random := rand.New(rand.NewPCG(3, 4))
	for i, blank := range blanks(t, "world") {
		if i%40 == 0 || !slow && i%5 == 0 {
			visit(random, blank, blank.Name()+" v"+blank.ClientVersion().String())
		}
	}
}

// inputs returns packets with random values, and copies with a byte changed or the end cut off.
func inputs(random *rand.Rand, blank *packet.PacketStruct) (all [][]byte) {
	for range 3 {
		p := blank.Clone()
		fill(random, inner(p), inner(p).Layout().Root, nil)
		if data, err := p.Serialize(); err == nil && len(data) > 0 {
			changed := append(slices.Clone(data), make([]byte, 64)...)
			changed[random.IntN(len(data))] = []byte{0, 1, 3, 9, 0x80, 0xFF}[random.IntN(6)]
			all = append(all, data, changed, data[:random.IntN(len(data))])
		}
	}
	return all
}

// detailed returns a copy that encodes and decodes without short cuts.
func detailed(p *packet.PacketStruct) *packet.PacketStruct {
	p = p.Clone()
	l := inner(p).Layout()
	if i := slices.IndexFunc(l.Fields, func(f *layout.Field) bool { return !unreadable(f) }); i >= 0 {
		inner(p).Extras().Exclude(l, l.Fields[i], nil, false)
	}
	return p
}

func requireSameBytes(t *testing.T, p *packet.PacketStruct, label string) {
	t.Helper()
	want, wantErr := detailed(p).Serialize()
	// The short cuts run only where the buffer has room.
	for _, room := range []int{0, len(want) / 2, len(want), len(want) + 1000} {
		got, err := p.AppendTo(make([]byte, 0, room))
		require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), label)
		require.Equal(t, string(want), string(got), label)
	}
}

func TestShortCutsAgreeWithDetailedCode(t *testing.T) {
	compare := func(random *rand.Rand, blank *packet.PacketStruct, label string) {
		filled := blank.Clone()
		fill(random, inner(filled), inner(filled).Layout().Root, nil)
		requireSameBytes(t, filled, label)
		for _, data := range inputs(random, blank) {
			label := fmt.Sprintf("%s: %x", label, data)
			quick, traced := blank.Clone(), blank.Clone()
			err, wantErr := inner(quick).Decode(data, false, nil), inner(traced).Decode(data, false, new([]engine.Span))
			if require.Equal(t, wantErr == nil, err == nil, label); err != nil {
				continue
			}
			require.Equal(t, traced.Consumed(), quick.Consumed(), label)
			want, _ := traced.MarshalJSON()
			got, err := quick.MarshalJSON()
			require.NoError(t, err, label)
			require.Equal(t, string(want), string(got), label)
			requireSameBytes(t, quick, label)
		}
	}
	eachLayout(t, compare)
	t.Run("world", func(t *testing.T) { eachRealLayout(t, compare) })
}

// goType makes a Go type for a body, and binds it. Fields are left out, widened or
// put behind pointers at random.
func goType(random *rand.Rand, body *layout.Body, b *engine.Binding) reflect.Type {
	var fields []reflect.StructField
	var bound []*layout.Field
	for _, f := range body.Fields {
		if f.Primary != f || f.Member == nil || unreadable(f) || f.IsArray() && (!f.HasRows() || f.Rows.Array != f) || random.IntN(5) == 0 {
			continue
		}
		t := goFieldType(random, f, b)
		if f.Storage != layout.InSlots && (f.Optional || random.IntN(10) == 0) {
			t = reflect.PointerTo(t)
		}
		fields, bound = append(fields, reflect.StructField{Name: fmt.Sprint("F", f.ID), Type: t}), append(bound, f)
	}
	t := reflect.StructOf(fields)
	for i, f := range bound {
		b.Fields[f] = engine.GoField{Offset: t.Field(i).Offset, Type: t.Field(i).Type}
	}
	return t
}

func goFieldType(random *rand.Rand, f *layout.Field, b *engine.Binding) reflect.Type {
	var element any
	switch {
	case f.IsArray() && f.Def.Rows.Fixed > 0 && !f.Optional && random.IntN(2) == 0:
		return reflect.ArrayOf(f.Def.Rows.Fixed, goType(random, f.Rows, b))
	case f.IsArray():
		return reflect.SliceOf(goType(random, f.Rows, b))
	case f.Storage == layout.InSlots:
		return reflect.TypeFor[[]byte]()
	case f.Storage == layout.InTexts:
		return reflect.TypeFor[string]()
	case f.Type == types.DataStructColor:
		element = types.Color{}
	case f.Type == types.DataStructEquipment:
		element = types.Equipment{}
	case f.Type.IsFloat():
		element = float64(0)
	case f.Format.Kind == number.Signed:
		element = []any{1: int8(0), 2: int16(0), 4: int32(0), 8: int64(0)}[f.Format.Width]
	default:
		element = []any{1: uint8(0), 2: uint16(0), 4: uint32(0), 8: uint64(0)}[f.Format.Width]
	}
	if f.Type.IsInteger() && f.Format.Width < 8 && random.IntN(4) == 0 {
		element = int64(0)
	}
	return reflect.ArrayOf(f.Elements, reflect.TypeOf(element))
}

// flatten lists the values within v. A nil slice and an empty one give the same.
func flatten(values []any, v reflect.Value) []any {
	switch v.Kind() {
	case reflect.Pointer:
		if values = append(values, v.IsNil()); !v.IsNil() {
			values = flatten(values, v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			values = flatten(values, v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		values = append(values, v.Len())
		for i := range v.Len() {
			values = flatten(values, v.Index(i))
		}
	case reflect.Float64:
		values = append(values, fmt.Sprint(v.Float()))
	default:
		values = append(values, v.Interface())
	}
	return values
}

func TestBoundShortCutsAgreeWithDetailedCode(t *testing.T) {
	compare := func(random *rand.Rand, blank *packet.PacketStruct, label string) {
		l := inner(blank).Layout()
		if len(l.Fields) == 0 || slices.ContainsFunc(l.Fields, unreadable) {
			return
		}
		b := engine.Binding{Fields: map[*layout.Field]engine.GoField{}}
		typ := goType(random, l.Root, &b)
		quick := inner(blank).Template().Bind(&b)
		b.Switches.Exclude(l, l.Fields[0], nil, false)
		plain, used := inner(blank).Template().Bind(&b), reflect.New(typ)
		for _, data := range inputs(random, blank) {
			label, fresh := fmt.Sprintf("%s: %x: %v", label, data, typ), reflect.New(typ)
			wantN, wantErr := plain.Decode(data, fresh.UnsafePointer(), false)
			n, err := quick.Decode(data, used.UnsafePointer(), false)
			if require.Equal(t, wantErr == nil, err == nil, "%s: %v, %v", label, wantErr, err); err != nil {
				continue
			}
			require.Equal(t, wantN, n, label)
			require.Equal(t, flatten(nil, fresh), flatten(nil, used), label)
			want, wantErr := plain.Append(nil, fresh.UnsafePointer())
			for _, room := range []int{0, len(want) + 1000} {
				got, err := quick.Append(make([]byte, 0, room), used.UnsafePointer())
				require.Equal(t, wantErr == nil, err == nil, "%s: %v, %v", label, wantErr, err)
				require.Equal(t, string(want), string(got), label)
			}
		}
	}
	eachLayout(t, compare)
	t.Run("world", func(t *testing.T) { eachRealLayout(t, compare) })
}
