//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"bytes"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const pooledXML = `<Struct Name="T" ClientVersion="1"><Data ElementName="a" Type="u8" Default="7"/>
	<Data ElementName="raw" Type="bytes" Prefix="u32"/>
	<Data ElementName="rows" Type="array" Prefix="u8"><Data ElementName="s" Type="text" Prefix="u8"/></Data></Struct>`

// recycled uses a packet and releases it. It returns that packet, and the next one that has its
// memory. A pool may drop what it is given, so this can take several tries.
func recycled(t *testing.T, sb *builder.StructBuilder, name string, use func(*packet.PacketStruct)) (stale, next *packet.PacketStruct) {
	t.Helper()
	for range 100 {
		stale = get(t, sb, name, 2)
		use(stale)
		in := private.Of(stale)
		stale.Release()
		next = get(t, sb, name, 3)
		if private.Of(next) == in {
			return stale, next
		}
	}
	t.Fatal("no released instance was used again")
	return nil, nil
}

func TestPacketAfterReleaseIsFresh(t *testing.T) {
	for name, call := range heroCalls {
		_, next := recycled(t, define(t, heroXML), "Hero", func(ps *packet.PacketStruct) {
			require.Error(t, ps.LoadPacketData([]byte{1, 2}))
			for _, call := range heroCalls {
				require.NoError(t, call(ps))
			}
			ps.AddFlag("f")
			ps.SetFloatColors(true)
			ps.SetSubPacket(true)
			ps.Exclude("title")
			ps.SetDataByName("nope", 1)
			ps.SetMode(packet.Lenient)
		})
		assert.Equal(t, types.Version(3), next.ClientVersion())
		assert.False(t, next.HasFlag("f") || next.IsSubPacket())
		assert.Zero(t, next.Consumed()+next.LeftOver()+len(next.Skipped()))
		fresh := get(t, define(t, heroXML), "Hero", 3)
		require.NoError(t, call(next))
		require.NoError(t, call(fresh))
		assert.Equal(t, must(fresh.Serialize()), must(next.Serialize()), name)
		assert.ErrorIs(t, next.SetDataByName("nope", 1), packet.ErrUnknownField, "the mode is the builder's")
	}
}

func TestReleasedPacketCannotReachItsSuccessor(t *testing.T) {
	sb := define(t, pooledXML)
	stale, next := recycled(t, sb, "T", func(*packet.PacketStruct) {})
	a, h := must(packet.FieldOf[uint8](next, "a")), must(next.Handle("a"))
	a.Set(next, 9)
	stale.Release()
	stale.Reset()
	stale.ClearErr()
	stale.SetMode(packet.Lenient)
	_, getErr := stale.GetUint8ByName("a")
	_, encodeErr := stale.Serialize()
	_, jsonErr := stale.MarshalJSON()
	for _, err := range []error{
		a.Set(stale, 1), stale.SetUint(h, 1), stale.SetDataByName("a", 1), stale.SetArrayDataByName("s", "x", 0),
		stale.LoadPacketData(nil), stale.UnmarshalJSON([]byte(`{"a":1}`)), getErr, encodeErr, jsonErr, stale.Err(), stale.Clone().Err(),
	} {
		require.ErrorIs(t, err, packet.ErrReleased)
	}
	stale.Release()
	assert.NotSame(t, private.Of(next), private.Of(get(t, sb, "T", 1)))
	writes(t, next, "09 00000000 00")
}

func TestReleaseLeavesOtherPacketsAlone(t *testing.T) {
	(*packet.PacketStruct)(nil).Release()
	zero := new(packet.PacketStruct)
	zero.Release()
	writes(t, zero, "")

	ps := get(t, define(t, pooledXML), "T", 1)
	clone, copied := ps.Clone(), *ps
	clone.Release()
	copied.Release()
	writes(t, clone, "07 00000000 00")
	writes(t, ps, "07 00000000 00")

	sb := define(t, `<Protocol Name="p" Opcode="u8"><Struct Name="T" Opcode="1"><Data ElementName="a" Type="u8"/></Struct></Protocol>`)
	reader := frame.NewReader(bytes.NewReader([]byte{1, 5, 1, 6}), frame.NewRegistry(sb), types.ToServer, 1)
	for _, want := range []string{"0105", "0106"} {
		read := must(reader.Next()).Packet
		read.Release()
		get(t, sb, "T", 1).SetDataByName("a", 9)
		writes(t, read, want)
	}
}

func TestReleaseDropsFieldsAddedInCode(t *testing.T) {
	sb, extra := define(t, pooledXML), packet.NewDataStruct()
	extra.SetName("extra")
	extra.SetDataType(types.DataStructInt8)
	for _, compiled := range []bool{false, true} {
		ps := get(t, sb, "T", 1)
		require.NoError(t, ps.AddDataStruct(extra))
		if compiled {
			writes(t, ps, "07 00000000 00 00")
		}
		ps.Release()
		require.ErrorIs(t, ps.Err(), packet.ErrReleased)
		writes(t, get(t, sb, "T", 1), "07 00000000 00")
	}
}

func TestReleaseKeepsNeitherStringsNorLargeMemory(t *testing.T) {
	var text weak.Pointer[byte]
	sb := define(t, pooledXML)
	_, next := recycled(t, sb, "T", func(ps *packet.PacketStruct) {
		s := strings.Repeat("x", 200)
		text = weak.Make(unsafe.StringData(s))
		require.NoError(t, ps.SetDataByName("rows[3].s", s))
		ps.Reset()
	})
	runtime.GC()
	assert.Nil(t, text.Value())
	runtime.KeepAlive(next)

	large := make([]byte, 1<<20)
	_, next = recycled(t, sb, "T", func(ps *packet.PacketStruct) { require.NoError(t, ps.SetDataByName("raw", large)) })
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.NoError(t, next.SetDataByName("raw", large))
	runtime.ReadMemStats(&after)
	assert.GreaterOrEqual(t, after.TotalAlloc-before.TotalAlloc, uint64(len(large)), "the memory had to be taken again")
}

func TestReleaseFollowsReloads(t *testing.T) {
	sb := define(t, pooledXML)
	early, late := get(t, sb, "T", 1), get(t, sb, "T", 1)
	early.Release()
	require.NoError(t, sb.Reload(builder.Reader("new.xml", strings.NewReader(strings.Replace(pooledXML, `"7"`, `"8"`, 1)))))
	late.Release()
	writes(t, get(t, sb, "T", 1), "08 00000000 00")
	writes(t, get(t, sb, "T", 1), "08 00000000 00")
}

func TestReleaseSavesTheAllocations(t *testing.T) {
	sb, out := define(t, pooledXML), make([]byte, 0, 100)
	use := func() {
		ps := must(sb.GetStruct("T", 1))
		ps.AddFlag("f")
		ps.SetArrayDataByName("s", "text", 3)
		out = must(ps.AppendTo(out[:0]))
		ps.Release()
	}
	free := 0
	for range 300 {
		if testing.AllocsPerRun(1, use) == 0 {
			free++
		}
	}
	assert.Greater(t, free, 100, "under the race detector, a pool drops a quarter of what it is given")
}

func TestReleaseOnManyGoroutines(t *testing.T) {
	sb := define(t, pooledXML)
	var group sync.WaitGroup
	for id := range uint8(4) {
		group.Go(func() {
			var stale *packet.PacketStruct
			for turn := range 500 {
				ps := must(sb.GetStruct("T", 1))
				assert.Equal(t, uint8(7), must(ps.GetUint8ByName("a")))
				ps.SetDataByName("a", id)
				stale.Release()
				if turn%100 == 0 {
					assert.NoError(t, sb.Reload(builder.Reader("same.xml", strings.NewReader(pooledXML))))
				}
				runtime.Gosched()
				assert.Equal(t, []byte{id, 0, 0, 0, 0, 0}, must(ps.Serialize()))
				ps.Release()
				stale = ps
			}
		})
	}
	group.Wait()
}
