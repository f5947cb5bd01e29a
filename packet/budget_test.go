package packet_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/heap"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const mebibyte = 1 << 20

func withLimits(tb testing.TB, limits types.Limits, data string) *packet.PacketStruct {
	tb.Helper()
	return fields(tb, expand(data), builder.WithLimits(limits))
}

// zlibBlock returns the bytes of a zlib block with a u32 prefix.
func zlibBlock(tb testing.TB, content []byte) []byte {
	tb.Helper()
	block := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(len(content))))
	z := zlib.NewWriter(block)
	require.NoError(tb, errorOf(z.Write(content)))
	require.NoError(tb, z.Close())
	return block.Bytes()
}

// repeated joins n copies of a format, each with its number.
func repeated(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestInflatedBytesDoNotRaiseTheBudget(t *testing.T) {
	const pages = `<pages:array Until="end"><n:u16/><slots:array ArraySize="n"><used:u8/><stats:u32 Size="31" If="used"/></Data></Data>`
	page := append([]byte{0xFF, 0xFF}, make([]byte, 0xFFFF)...)
	for name, c := range map[string]struct {
		data      string
		content   []byte
		rowMemory int
	}{
		"rows, by default": {pages, bytes.Repeat(page, 25), 64 * mebibyte},
		"rows":             {pages, bytes.Repeat(page, 4), mebibyte},
		"a block in a block": {
			`<Data Type="zlib" Prefix="u32">` + pages + `</Data>`, zlibBlock(t, bytes.Repeat(page, 4)), mebibyte,
		},
		"text": {`<t:text/>`, bytes.Repeat([]byte("a"), 3*mebibyte), mebibyte},
	} {
		t.Run(name, func(t *testing.T) {
			ps := withLimits(t, types.Limits{RowMemory: c.rowMemory}, `<Data Type="zlib" Prefix="u32">`+c.data+`</Data>`)
			block := zlibBlock(t, c.content)
			allocated := heap.Allocated(func() { assert.ErrorIs(t, ps.LoadPacketData(block), packet.ErrLimit) })
			// Memory that grows in steps is allocated several times over.
			assert.Less(t, allocated, int64(6*(c.rowMemory+len(c.content))))
		})
	}
}

func TestSpansThatTheInputDoesNotBoundComeOutOfTheBudget(t *testing.T) {
	const inflated = `<Data Type="zlib" Prefix="u32"><rows:array Until="end">%s</></>`
	zeros := zlibBlock(t, make([]byte, 10_000))
	for name, c := range map[string]struct {
		data  string
		input []byte
	}{
		"values":       {fmt.Sprintf(inflated, `<v:u8/>`), zeros},
		"prefixes":     {fmt.Sprintf(inflated, `<Data Type="group" Prefix="u8"><v:u8 If="remaining"/></>`), zeros},
		"ends of rows": {fmt.Sprintf(inflated, `<inner:array Until="0"><v:u8/></>`), zeros},
		"empty values": {`<n:u16/><rows:array ArraySize="n"><v:text/></>`, []byte{0x10, 0x27}},
	} {
		t.Run(name, func(t *testing.T) {
			ps := withLimits(t, types.Limits{RowMemory: 2 * mebibyte}, c.data)
			require.NoError(t, ps.LoadPacketData(c.input))
			spans, err := ps.Trace(c.input)
			assert.ErrorIs(t, err, packet.ErrLimit)
			assert.NotEmpty(t, spans)
			assert.Less(t, len(spans), 5000)
		})
	}

	ps := withLimits(t, types.Limits{RowMemory: 1}, `<rows:array Until="end"><v:u8/></>`)
	assert.Len(t, must(ps.Trace(make([]byte, 10_000))), 10_000)
}

func TestBytesThatArriveRaiseTheBudget(t *testing.T) {
	ps := withLimits(t, types.Limits{RowMemory: 1}, `<rows:array Until="end"><v:u8/><t:text Prefix="u8"/></Data>`)
	require.NoError(t, ps.LoadPacketData(bytes.Repeat([]byte{7, 2, 'h', 'i'}, 5000)))
	assert.Equal(t, 5000, must(ps.GetArrayLengthByName("rows")))
	require.NoError(t, ps.UnmarshalJSON(must(ps.MarshalJSON())))
	assert.Equal(t, 5000, must(ps.GetArrayLengthByName("rows")))
}

func TestOneJSONDocumentHasOneBudget(t *testing.T) {
	const stat = `<stat_type:int16/><value:float Type2="sint16"/><name:EQ2_8BitString/>`
	limits := types.Limits{RowMemory: 4 * mebibyte, Encoded: mebibyte}
	for _, size := range []string{"ArraySizeVariable", "ArraySize"} {
		t.Run(size, func(t *testing.T) {
			ps := withLimits(t, limits, `<n:u16/><rows:Array `+size+`="n"><m:u16/><stats:Array `+size+`="m">`+stat+`</Data></Data>`)
			document := []byte(`{"rows":[` + strings.Repeat(`{"m":65535},`, 59) + `{"m":65535}]}`)
			allocated := heap.Allocated(func() {
				_ = ps.UnmarshalJSON(document) // The error comes back from Serialize.
				assert.ErrorIs(t, errorOf(ps.Serialize()), packet.ErrLimit)
			})
			assert.Less(t, allocated, int64(8*limits.RowMemory))
		})
	}
}

func TestJSONPrintsNoRowsThatAreNotInMemory(t *testing.T) {
	ps := short(t, `<h:u16/><w:u16/><rows:array ArraySize="h"><cells:array ArraySize="w"><v:u8/></Data></Data>`)
	// The small grid comes first, so that a fault stops the test before it takes gigabytes.
	for _, side := range []uint16{300, math.MaxUint16} {
		require.Error(t, ps.LoadPacketData(binary.LittleEndian.AppendUint32(nil, uint32(side)*0x10001)))
		text, err := ps.MarshalJSON()
		require.NoError(t, err)
		require.Less(t, len(text), 20*int(side), "the outer rows are in memory, and the cells are not")
		assert.Contains(t, string(text), fmt.Sprintf(`"h":%d,"w":%d`, side, side))
	}

	ps.Reset()
	require.NoError(t, ps.SetDataByName("h", math.MaxUint16))
	_ = ps.SetDataByName("w", math.MaxUint16) // It may already be refused here.
	assert.ErrorIs(t, errorOf(ps.MarshalJSON()), packet.ErrLimit)
}

func TestReusedInstanceDropsWhatEarlierPacketsLeft(t *testing.T) {
	const arrays, rowMemory = 16, 12 * mebibyte
	ps := withLimits(t, types.Limits{RowMemory: rowMemory},
		`<k:u8/><used:u8/><n:u16/>`+repeated(arrays, `<r%[1]d:array ArraySize="n" If="k == %[1]d"><stats:u32 Size="31" If="used"/></Data>`))
	kept := heap.Kept(ps, func() {
		for k := range byte(arrays) {
			require.NoError(t, ps.LoadPacketData([]byte{k, 0, 0xFF, 0xFF}))
		}
	})
	assert.Less(t, kept, int64(4*rowMemory))
}

func TestTheGreatestLimitIsNoLimit(t *testing.T) {
	for _, limits := range []types.Limits{
		{Rows: math.MaxInt}, {EmptyRows: math.MaxInt}, {Inflated: math.MaxInt}, {Encoded: math.MaxInt}, {RowMemory: math.MaxInt},
		{RowMemory: math.MaxInt - 1, Encoded: math.MaxInt - 1},
	} {
		t.Run(fmt.Sprintf("%+v", limits), func(t *testing.T) {
			ps := withLimits(t, limits, `<n:u8/><rows:array ArraySize="n"><v:u8/></Data><Data Type="zlib"><t:text/></Data>`)
			const document = `{"n":1,"rows":[{"v":7}],"t":"hi"}`
			require.NoError(t, ps.UnmarshalJSON([]byte(document)))
			data, err := ps.AppendTo([]byte("kept"))
			require.NoError(t, err)
			require.NoError(t, ps.LoadPacketData(data[len("kept"):]))
			assert.Equal(t, document, string(must(ps.MarshalJSON())))
		})
	}
}

func TestUnknownNameCompilesNoOtherVersion(t *testing.T) {
	for name, call := range map[string]func(*packet.PacketStruct) error{
		"JSON":   func(ps *packet.PacketStruct) error { return ps.UnmarshalJSON([]byte(`{"feild_7":1}`)) },
		"setter": func(ps *packet.PacketStruct) error { return ps.SetDataByName("feild_7", 1) },
		"handle": func(ps *packet.PacketStruct) error { return errorOf(ps.Handle("feild_7")) },
	} {
		cost := func(versions int) int64 {
			ps := short(t, repeated(2000, `<field_%d:u8/>`)+repeated(versions, `<since_%[1]d:u8 If="client > %[1]d"/>`))
			return heap.Allocated(func() { assert.ErrorIs(t, call(ps), packet.ErrUnknownField, name) })
		}
		assert.Less(t, cost(62), 4*cost(2)+mebibyte, name)
	}
}

// perItem runs a job at two sizes. If its time is linear, both report about the same ns/item.
func perItem(b *testing.B, prepare func(b *testing.B, n int) func()) {
	b.Helper()
	for _, n := range []int{2500, 20000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			job := prepare(b, n)
			for b.Loop() {
				job()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
		})
	}
}

func BenchmarkSharedCountRowByRow(b *testing.B) {
	for name, c := range map[string]struct{ data, path string }{
		"siblings": {`<n:u16/><a:array ArraySize="n"><x:u8/></Data><b:array ArraySize="n"><y:u8/></Data>`, "a[].x"},
		"grid":     {`<w:u16/><h:u16/><rows:array ArraySize="h"><cells:array ArraySize="w"><v:u8/></Data></Data>`, "rows[].cells[0].v"},
	} {
		b.Run(name, func(b *testing.B) {
			perItem(b, func(b *testing.B, n int) func() {
				b.Helper()
				ps := short(b, c.data)
				return func() {
					ps.Reset()
					for row := range n {
						_ = ps.SetDataByName(c.path, 1, row)
					}
					require.NoError(b, errorOf(ps.Serialize()))
				}
			})
		})
	}
}

func BenchmarkManyFlags(b *testing.B) {
	perItem(b, func(b *testing.B, n int) func() {
		b.Helper()
		data, flags := repeated(n, `<Data ElementName="v%[1]d" Type="u8" If="flag(f%[1]d)"/>`), strings.Fields(repeated(n, "f%d "))
		return func() {
			ps := fields(b, data)
			for _, flag := range flags {
				ps.AddFlag(flag)
			}
			require.Len(b, must(ps.Serialize()), n)
		}
	})
}

// BenchmarkLenientName shows that an unknown name costs about as much as a known one.
func BenchmarkLenientName(b *testing.B) {
	ps := fields(b, expand(repeated(2000, `<field_%d:u8/>`)), builder.WithMode(packet.Lenient))
	for _, name := range []string{"field_7", "feild_7"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_ = ps.SetDataByName(name, 1)
			}
		})
	}
}
