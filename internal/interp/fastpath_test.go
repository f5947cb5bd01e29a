package interp_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type visitor func(random *rand.Rand, variant *catalog.Variant, blank *packet.PacketStruct, label string)

// visitSome visits every nth layout of a builder.
func visitSome(t *testing.T, random *rand.Rand, sb *builder.StructBuilder, nth int, label string, visit visitor) {
	t.Helper()
	for i, blank := range blanksOf(t, sb) {
		if i%nth == 0 {
			variant, err := private.Of(sb).Current().Find(blank.Name(), blank.ClientVersion())
			require.NoError(t, err)
			visit(random, variant, blank, fmt.Sprint(blank.Name(), " v", blank.ClientVersion(), label))
		}
	}
}

// eachLayout visits our own definitions, random plain ones, and a part of the emulator's.
func eachLayout(t *testing.T, visit visitor) {
	t.Helper()
	random := rand.New(rand.NewPCG(3, 4))
	for _, set := range []string{"features", "uo", "mmosg"} {
		visitSome(t, random, load(t, set), sampling(1, 4), "", visit)
	}
	for range 500 / sampling(1, 8) {
		xml := plainFields(random, 0) + plainFields(random, 0)
		sb := builder.NewStructBuilder(builder.WithLimits(types.Limits{Rows: 50}))
		require.NoError(t, sb.ProcessXML("t.xml", strings.NewReader(`<Struct Name="T" ClientVersion="1">`+xml+`</Struct>`)))
		visitSome(t, random, sb, 1, xml, visit)
	}
	t.Run("world", func(t *testing.T) { visitSome(t, random, load(t, "world"), sampling(5, 150), "", visit) })
}

// sampling returns how many cases one stands for, in a full run and in a short one.
func sampling(full, short int) int {
	if slow || testing.Short() {
		return short
	}
	return full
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

// stepwise returns a copy that encodes without fast paths.
func stepwise(p *packet.PacketStruct) *packet.PacketStruct {
	p = p.Clone()
	inner(p).Extras().Stepwise = true
	return p
}

func requireSameBytes(t *testing.T, p *packet.PacketStruct, label string) {
	t.Helper()
	want, wantErr := stepwise(p).Serialize()
	// The fast paths run only where the buffer has room.
	for _, room := range []int{0, len(want) / 2, len(want), len(want) + 1000} {
		got, err := p.AppendTo(make([]byte, 0, room))
		require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), label)
		require.Equal(t, string(want), string(got), label)
	}
}

func TestFastPathsAgreeWithTheRules(t *testing.T) {
	compare := func(random *rand.Rand, _ *catalog.Variant, blank *packet.PacketStruct, label string) {
		filled := blank.Clone()
		fill(random, inner(filled), inner(filled).Layout().Root, nil)
		requireSameBytes(t, filled, label)
		for _, data := range inputs(random, blank) {
			label := fmt.Sprintf("%s: %x", label, data)
			fast, traced := blank.Clone(), blank.Clone()
			err, wantErr := inner(fast).Decode(data, false, nil), inner(traced).Decode(data, false, new([]interp.Span))
			require.Equal(t, wantErr, err, label)
			if err != nil {
				continue
			}
			require.Equal(t, traced.Consumed(), fast.Consumed(), label)
			want, _ := traced.MarshalJSON()
			got, jsonErr := fast.MarshalJSON()
			require.NoError(t, jsonErr, label)
			require.Equal(t, string(want), string(got), label)
			requireSameBytes(t, fast, label)
		}
	}
	eachLayout(t, compare)
}

// goType makes a tagged Go type for a group. Fields are left out, widened or put behind pointers at random.
func goType(random *rand.Rand, g *layout.Group) reflect.Type {
	fields := []reflect.StructField{{Name: "Other", Type: reflect.TypeFor[byte](), Tag: `packet:"-"`}}
	for i, m := range g.Members {
		var t reflect.Type
		switch {
		case random.IntN(5) == 0:
			continue
		case len(m.Reps) > 0:
			if len(m.Reps) > 1 {
				continue // Its repetitions may differ in their arrays.
			}
			t = goType(random, m.Inner())
		case m.Fields[0].IsArray() && (!m.Fields[0].HasRows() || m.Fields[0].Rows.Array != m.Fields[0]):
			continue
		default:
			f := m.Fields[0]
			t = goFieldType(random, f)
			if f.Storage != layout.InSlots && (f.Optional || random.IntN(10) == 0) {
				t = reflect.PointerTo(t)
			}
			if len(m.Fields) > 1 {
				t = reflect.ArrayOf(len(m.Fields), t)
			}
		}
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: t, Tag: reflect.StructTag(fmt.Sprintf("packet:%q", gobind.QuoteKey(m.Key)))})
	}
	return reflect.StructOf(fields)
}

func goFieldType(random *rand.Rand, f *layout.Field) reflect.Type {
	var element any
	switch {
	case f.IsArray() && f.Def.Rows.Fixed > 0 && !f.Optional && random.IntN(2) == 0:
		return reflect.ArrayOf(f.Def.Rows.Fixed, goType(random, f.Rows.Group))
	case f.IsArray():
		return reflect.SliceOf(goType(random, f.Rows.Group))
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
		values = append(values, v.IsNil())
		if !v.IsNil() {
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

func TestBoundFastPathsAgreeWithTheRules(t *testing.T) {
	compare := func(random *rand.Rand, variant *catalog.Variant, blank *packet.PacketStruct, label string) {
		l := inner(blank).Layout()
		if len(l.Fields) == 0 || slices.ContainsFunc(l.Fields, unreadable) {
			return
		}
		typ := goType(random, l.Root.Group)
		fast, _, err := gobind.New(typ, variant, gobind.Options{})
		require.NoError(t, err, label)
		general, _, err := gobind.New(typ, variant, gobind.Options{Stepwise: true})
		require.NoError(t, err, label)
		used := reflect.New(typ)
		for _, data := range inputs(random, blank) {
			label, fresh := fmt.Sprintf("%s: %x: %v", label, data, typ), reflect.New(typ)
			wantN, wantErr := general.Decode(data, fresh.UnsafePointer(), false)
			n, err := fast.Decode(data, used.UnsafePointer(), false)
			require.Equal(t, wantErr, err, label)
			if err != nil {
				continue
			}
			require.Equal(t, wantN, n, label)
			require.Equal(t, flatten(nil, fresh), flatten(nil, used), label)
			want, wantErr := general.Append(nil, fresh.UnsafePointer())
			for _, room := range []int{0, len(want) + 1000} {
				got, err := fast.Append(make([]byte, 0, room), used.UnsafePointer())
				require.Equal(t, wantErr == nil, err == nil, "%s: %v, %v", label, wantErr, err)
				require.Equal(t, string(want), string(got), label)
			}
		}
	}
	eachLayout(t, compare)
}
