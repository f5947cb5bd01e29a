//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestTypedFieldsWriteAndRead(t *testing.T) {
	ps := short(t, `<a:u16/><b:i32 ByteOrder="big"/><c:f32/><d:bool/><e:u8 Size="2"/><s:text Prefix="u8"/><k:u8/>`+
		`<n:u8/><rows:array ArraySize="n"><v:u8/><ids:array Prefix="u8"><w:i16/></></>`)
	a, b, c := must(packet.FieldOf[uint16](ps, "a")), must(packet.FieldOf[int](ps, "b")), must(packet.FieldOf[float32](ps, "c"))
	d, e, s := must(packet.FieldOf[bool](ps, "d")), must(packet.FieldOf[uint8](ps, "e[1]")), must(packet.FieldOf[label](ps, "s"))
	k, n := must(packet.FieldOf[class](ps, "k")), must(packet.FieldOf[uint8](ps, "n"))
	v, w := must(packet.FieldOf[uint8](ps, "v")), must(packet.FieldOf[int16](ps, "rows[].ids[].w"))
	a.Set(ps, 0x102)
	b.Set(ps, -2)
	c.Set(ps, 1)
	d.Set(ps, true)
	e.Set(ps, 9)
	s.Set(ps, "hi")
	k.Set(ps, 3)
	v.SetAt(ps, 7, 1)
	w.SetAt(ps, -3, 1, 0)
	writes(t, ps, "0201 fffffffe 0000803f 01 0009 026869 03 02 0000 0701fdff")
	assert.Equal(t, []any{uint16(0x102), -2, float32(1), true, uint8(9), label("hi"), class(3), uint8(2), uint8(7), int16(-3)},
		[]any{a.Get(ps), b.Get(ps), c.Get(ps), d.Get(ps), e.Get(ps), s.Get(ps), k.Get(ps), n.Get(ps), v.GetAt(ps, 1), w.GetAt(ps, 1, 0)})

	require.NoError(t, ps.LoadPacketData(unhex(t, "0000 00000000 00000000 02 0000 00 00 00")))
	assert.False(t, d.Get(ps), "only 1 is true")
	assert.Zero(t, allocations(t, ps, func() {
		a.Set(ps, a.Get(ps)+1)
		b.Set(ps, b.Get(ps)+1000)
		s.Set(ps, s.Get(ps))
		w.SetAt(ps, 1000, 0, 1)
	}))
}

func suits[T packet.Scalar](t *testing.T, ps *packet.PacketStruct) string {
	t.Helper()
	var names []string
	for _, name := range strings.Fields("u8 i8 u32 i32 u64 bit flag f32 f64 text raw chars color rows") {
		if _, err := packet.FieldOf[T](ps, name); err == nil {
			names = append(names, name)
		} else {
			require.ErrorIs(t, err, packet.ErrType)
		}
	}
	return strings.Join(names, " ")
}

func TestTypeMustHoldEveryValueOfItsField(t *testing.T) {
	ps := short(t, `<u8:u8/><i8:i8/><u32:u32/><i32:i32/><u64:u64/><bit:u32 Bits="1"/><flag:bool/><f32:f32/><f64:f64/>`+
		`<text:text Prefix="u8"/><raw:bytes Prefix="u8"/><chars:char Size="4"/><color:color/><rows:array Prefix="u8"><v:u8/></>`)
	assert.Equal(t, "u8 bit flag chars", suits[uint8](t, ps))
	assert.Equal(t, "i8 bit flag", suits[int8](t, ps))
	assert.Equal(t, "u8 i8 i32 bit flag chars", suits[int32](t, ps))
	assert.Equal(t, "u8 i8 u32 i32 bit flag chars", suits[int](t, ps))
	assert.Equal(t, "u8 u32 u64 bit flag chars", suits[uint64](t, ps))
	assert.Equal(t, "bit flag", suits[bool](t, ps))
	assert.Equal(t, "f32", suits[float32](t, ps))
	assert.Equal(t, "f32 f64", suits[float64](t, ps))
	assert.Equal(t, "text raw chars", suits[string](t, ps))
	_, err := packet.FieldOf[uint8](ps, "u32")
	assert.ErrorContains(t, err, "u32: wrong type: a Go uint8 cannot hold a field of type")
	assert.NoError(t, ps.Err())
}

func TestTypedFieldFollowsTheCaseThatHolds(t *testing.T) {
	ps := fields(t, `<Data ElementName="kind" Type="u8"/><Switch On="kind">
		<Case Is="1"><Data ElementName="value" Type="u16"/></Case>
		<Case Is="2"><Data ElementName="value" Type="text" Prefix="u8"/></Case></Switch>`)
	kind, n, s := must(packet.FieldOf[uint8](ps, "kind")), must(packet.FieldOf[uint16](ps, "value")), must(packet.FieldOf[string](ps, "value"))
	kind.Set(ps, 1)
	n.Set(ps, 5)
	writes(t, ps, "01 0500")
	kind.Set(ps, 2)
	s.Set(ps, "a")
	writes(t, ps, "02 0161")
	require.ErrorIs(t, n.Set(ps, 5), packet.ErrType)
	_, err := packet.FieldOf[string](ps, "value#1")
	assert.ErrorIs(t, err, packet.ErrType)
}

func TestTypedFieldOfAnotherVersionDoesNothing(t *testing.T) {
	ps := get(t, testStructs(t), "LS_LoginReply", 1096)
	want, count := must(ps.Serialize()), must(packet.FieldOf[uint8](ps, "item_count"))
	require.NoError(t, count.Set(ps, 2))
	assert.Zero(t, count.Get(ps))
	assert.Equal(t, want, must(ps.Serialize()))
	assert.Equal(t, []string{"item_count"}, ps.Skipped())
	ps.SetMode(packet.Strict)
	require.ErrorIs(t, count.Set(ps, 2), packet.ErrNotInVersion)
	_, err := packet.FieldOf[uint8](ps, "nope")
	assert.ErrorIs(t, err, packet.ErrUnknownField)
}

func TestMisusedTypedFieldWritesNothing(t *testing.T) {
	const data = `<a:u32/><n:u8/><rows:array ArraySize="n"><v:u8/></>`
	ps := short(t, data)
	a, wide, v := must(packet.FieldOf[uint32](ps, "a")), must(packet.FieldOf[uint64](ps, "a")), must(packet.FieldOf[uint8](ps, "v"))
	var zero packet.Field[uint32]
	extended := ps.Clone()
	extended.SetName("Other")
	for name, tc := range map[string]struct {
		ps   *packet.PacketStruct
		use  func(*packet.PacketStruct)
		want error
	}{
		"zero field":          {ps.Clone(), func(ps *packet.PacketStruct) { zero.Set(ps, 1) }, packet.ErrHandle},
		"zero field, get":     {ps.Clone(), func(ps *packet.PacketStruct) { assert.Zero(t, zero.Get(ps)) }, packet.ErrHandle},
		"both zero":           {new(packet.PacketStruct), func(ps *packet.PacketStruct) { zero.Set(ps, 1) }, packet.ErrHandle},
		"zero packet":         {new(packet.PacketStruct), func(ps *packet.PacketStruct) { a.Set(ps, 1) }, packet.ErrHandle},
		"another layout":      {short(t, data), func(ps *packet.PacketStruct) { a.Set(ps, 1) }, packet.ErrHandle},
		"another layout, row": {short(t, data), func(ps *packet.PacketStruct) { v.SetAt(ps, 1, 0) }, packet.ErrHandle},
		"changed in code":     {extended, func(ps *packet.PacketStruct) { a.Set(ps, 1) }, packet.ErrHandle},
		"no row":              {ps.Clone(), func(ps *packet.PacketStruct) { v.Set(ps, 1) }, packet.ErrIndex},
		"negative row":        {ps.Clone(), func(ps *packet.PacketStruct) { v.SetAt(ps, 1, -1) }, packet.ErrIndex},
		"huge row":            {ps.Clone(), func(ps *packet.PacketStruct) { v.SetAt(ps, 1, math.MaxInt) }, packet.ErrLimit},
		"missing row, get":    {ps.Clone(), func(ps *packet.PacketStruct) { assert.Zero(t, v.GetAt(ps, 0)) }, packet.ErrIndex},
		"row of the root":     {ps.Clone(), func(ps *packet.PacketStruct) { a.SetAt(ps, 1, 1) }, packet.ErrIndex},
		"too large":           {ps.Clone(), func(ps *packet.PacketStruct) { wide.Set(ps, 1<<32) }, packet.ErrRange},
	} {
		want := must(tc.ps.Clone().Serialize())
		tc.use(tc.ps)
		require.ErrorIs(t, tc.ps.Err(), tc.want, name)
		tc.ps.ClearErr()
		assert.Equal(t, want, must(tc.ps.Serialize()), name)
	}
	require.Error(t, a.Set(nil, 1))
	assert.Zero(t, a.Get(nil))
	_, err := packet.FieldOf[uint32](nil, "a")
	assert.Error(t, err)
}

func TestTypedFieldsInline(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	cmd := exec.Command("go", "build", "-gcflags=-m", "./testdata/inline")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	for _, method := range []string{"Set", "Get"} {
		assert.Regexp(t, `inline\.go:\d+:\d+: inlining call to packet\.Field\[go\.shape\.uint32\]\.`+method+`\n`, string(out))
	}
}

// twins is two packets that get the same values, one by name and one through typed fields.
type twins struct {
	named, typed *packet.PacketStruct
	rand         *rand.Rand
	compared     int
}

// compare sets and gets a field of both twins, if T suits it.
func compare[T packet.Scalar](t *testing.T, w *twins, path string, index []int, v T, get func(string, ...int) (T, error)) {
	t.Helper()
	f, err := packet.FieldOf[T](w.typed, path)
	if err != nil {
		require.ErrorIs(t, err, packet.ErrType)
		return
	}
	w.compared++
	var got T
	if len(index) == 0 {
		err = f.Set(w.typed, v)
		w.typed.ClearErr()
		got = f.Get(w.typed)
	} else {
		err = f.SetAt(w.typed, v, index...)
		w.typed.ClearErr()
		got = f.GetAt(w.typed, index...)
	}
	wantErr := w.named.SetDataByName(path, v, index...)
	want, getErr := get(path, index...)
	if got != want || fmt.Sprint(err, w.typed.Err()) != fmt.Sprint(wantErr, getErr) {
		t.Fatalf("%s %s%v = %v(%v): got %v, %v, %v; want %v, %v, %v", w.named.Name(), path, index, reflect.TypeOf(v), v, got, err, w.typed.Err(), want, wantErr, getErr)
	}
	w.named.ClearErr()
	w.typed.ClearErr()
}

func (w *twins) compareField(t *testing.T, f *layout.Field) {
	t.Helper()
	var index []int
	for range f.Body.Depth {
		index = append(index, w.rand.IntN(3))
	}
	n, path, ps := int64(w.rand.Uint64())>>w.rand.IntN(64), f.Path(nil), w.named
	if len(f.Counts) > 0 {
		n &= 3
	}
	calls := []func(){
		func() { compare(t, w, path, index, uint8(n), ps.GetUint8ByName) },
		func() { compare(t, w, path, index, uint16(n), ps.GetUint16ByName) },
		func() { compare(t, w, path, index, uint32(n), ps.GetUint32ByName) },
		func() { compare(t, w, path, index, uint64(n), ps.GetUint64ByName) },
		func() { compare(t, w, path, index, int8(n), ps.GetInt8ByName) },
		func() { compare(t, w, path, index, int16(n), ps.GetInt16ByName) },
		func() { compare(t, w, path, index, int32(n), ps.GetInt32ByName) },
		func() { compare(t, w, path, index, n, ps.GetInt64ByName) },
		func() { compare(t, w, path, index, float32(n)/4, ps.GetFloat32ByName) },
		func() { compare(t, w, path, index, float64(n)/4, ps.GetFloat64ByName) },
		func() { compare(t, w, path, index, n&1 == 0, ps.GetBoolByName) },
		func() { compare(t, w, path, index, "abcdef"[:n&3], ps.GetStringByName) },
	}
	for _, i := range w.rand.Perm(len(calls)) {
		calls[i]()
	}
}

// compareWithNames compares some fields of a struct, and returns how many comparisons it made.
func compareWithNames(t *testing.T, sb *builder.StructBuilder, name string, client types.Version) int {
	t.Helper()
	w := twins{named: get(t, sb, name, client), typed: get(t, sb, name, client), rand: rand.New(rand.NewPCG(1, uint64(client)))}
	all := slices.Clone(private.Of(w.named).Layout().Fields)
	w.rand.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	for _, f := range all[:min(len(all), 30)] {
		if f.Member != nil {
			w.compareField(t, f)
		}
	}
	want, wantErr := w.named.Serialize()
	got, err := w.typed.Serialize()
	require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), name)
	require.Equal(t, want, got, name)
	return w.compared
}

func TestTypedFieldsAgreeWithNamesOnRandomDefinitions(t *testing.T) {
	compared := 0
	for seed := range uint64(150) {
		compared += compareWithNames(t, define(t, random.New(seed).XML(), random.Options()...), random.Name, 1)
	}
	assert.Greater(t, compared, 1000)
}

func TestTypedFieldsAgreeWithNamesOnRealDefinitions(t *testing.T) {
	for _, set := range []string{"uo", "mmosg", "world"} {
		t.Run(set, func(t *testing.T) {
			sources, step := []builder.Source{builder.Protocol(set)}, 1
			if set == "world" {
				sources, step = nil, 7
				for _, path := range reference.Definitions(t, set) {
					sources = append(sources, builder.File(path))
				}
			}
			if testing.Short() {
				step *= 5
			}
			sb, compared := builder.NewStructBuilder(), 0
			require.NoError(t, sb.Load(sources...))
			for some := range slices.Chunk(sb.Definitions(), step) {
				compared += compareWithNames(t, sb, some[0].Name, some[0].Version)
			}
			assert.Positive(t, compared)
		})
	}
}
