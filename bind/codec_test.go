package bind_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const wideXML = `<Data ElementName="v" Type="u16"/>`

func TestACodecKeepsItsDefinitionAndCodecsFollowAReload(t *testing.T) {
	sb := load(t, version("1", rowXML))
	old, all := bound[one[int]](t, sb, 5), bind.NewCodecs[one[int]](sb, "S")
	current := func() codec[one[int]] {
		c, err := all.For(5)
		require.NoError(t, err)
		return codec[one[int]]{c, t}
	}
	assert.Same(t, current().Codec, current().Codec)

	require.NoError(t, sb.Load(source(version("6", wideXML))))
	assert.False(t, old.Stale(), "that version is for later clients")

	require.NoError(t, sb.Reload(source(version("1", wideXML))))
	assert.True(t, old.Stale())
	old.both(one[int]{7}, "07")
	assert.False(t, current().Stale())
	current().both(one[int]{7}, "0700")

	require.NoError(t, sb.Reload(source(version("1", `<Data ElementName="v" Type="text"/>`))))
	_, err := all.For(5)
	assert.Error(t, err)
}

func TestCodecsServeMoreClientsThanTheyCache(t *testing.T) {
	all := bind.NewCodecs[one[int]](load(t, version("0", rowXML)+version("1500", wideXML)), "S")
	for client := range types.Version(2000) {
		c, err := all.For(client)
		require.NoError(t, err)
		require.Equal(t, client/1500*1500, c.Version())
		require.Equal(t, client, c.Packet(nil).ClientVersion())
	}
}

func TestAValueIsAnEQ2Packet(t *testing.T) {
	sb := load(t, `<Struct Name="S" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_Demo">`+rowXML+`</Struct>`)
	got, err := eq2.Serialize(bound[row](t, sb, 1096).Packet(&row{7}), 0x0102)
	require.NoError(t, err)
	assert.Equal(t, eq2.Wrap([]byte{7}, "OP_Demo", 0x0102, 1096), got)
}

// inventory leaves out a count and a tested field, for which a codec needs scratch memory.
type inventory struct {
	Owner string `packet:"owner"`
	Items []struct {
		ID   int    `packet:"id"`
		Name string `packet:"name"`
	} `packet:"items"`
	Data  []byte  `packet:"data"`
	Extra *uint16 `packet:"extra"`
}

var inventoryXML = `<Data ElementName="owner" Type="EQ2_16BitString"/>` + countXML +
	array("items", `ArraySize="n"`, `<Data ElementName="id" Type="u16"/><Data ElementName="hidden" Type="bool"/>
		<Data ElementName="name" Type="EQ2_8BitString" IfNotSet="hidden"/>`) +
	`<Data ElementName="data" Type="bytes" Prefix="u8"/><Data ElementName="extra" Type="u16" If="remaining"/>`

const inventoryHex = "0300 416461 02 0100 00 03 6f616b 0200 00 03 656c6d 02 aabb 0900"

func TestOnlyZeroCopySharesTheInput(t *testing.T) {
	c, data := of[inventory](t, inventoryXML), unhex(t, inventoryHex)
	var copied, shared inventory
	_, err := c.Decode(data, &copied)
	require.NoError(t, err)
	_, err = c.DecodeZeroCopy(data, &shared)
	require.NoError(t, err)
	assert.Equal(t, copied, shared)

	kept := copied.Items[1].Name
	c.decodeInto(&copied, strings.Replace(inventoryHex, "656c6d", "617368", 1))
	assert.Equal(t, "elm", kept, "a later decode leaves earlier strings alone")

	clear(data)
	assert.Equal(t, "Ada", copied.Owner)
	assert.Equal(t, "\x00\x00\x00", shared.Owner)
	assert.Equal(t, []byte{0xAA, 0xBB}, shared.Data, "the next decode writes to a slice, so it is always a copy")
}

func TestAllocationsWhenReusing(t *testing.T) {
	if raceEnabled {
		t.Skip("the race detector makes a sync.Pool drop what it holds")
	}
	c, data := of[inventory](t, inventoryXML), unhex(t, inventoryHex)
	all := bind.NewCodecs[inventory](load(t, version("1", inventoryXML)), "S")
	var v inventory
	c.decodeInto(&v, inventoryHex)
	buf := make([]byte, 0, len(data))
	assert.Zero(t, testing.AllocsPerRun(50, func() { _, _ = c.Append(buf, &v) }))
	assert.LessOrEqual(t, testing.AllocsPerRun(50, func() { _, _ = c.Decode(data, &v) }), 1.0)
	assert.Zero(t, testing.AllocsPerRun(50, func() { _, _ = c.DecodeZeroCopy(data, &v) }))
	assert.Zero(t, testing.AllocsPerRun(50, func() { _, _ = all.For(1) }))

	numbers, rows, wire := of[counted](t, countXML+array("v", `ArraySize="n"`, rowXML)), new(counted), []byte{2, 7, 8}
	assert.Zero(t, testing.AllocsPerRun(50, func() { _, _ = numbers.Decode(wire, rows) }), "only strings need a copy")
}

func TestConcurrentUseDuringReloads(t *testing.T) {
	sb, want := load(t, version("1", inventoryXML)), unhex(t, inventoryHex)
	fixed, all := bound[inventory](t, sb, 1), bind.NewCodecs[inventory](sb, "S")
	var shared inventory
	fixed.decodeInto(&shared, inventoryHex)

	var wg sync.WaitGroup
	for client := range types.Version(4) {
		wg.Go(func() {
			var own inventory
			for range 200 {
				current, err := all.For(1 + client)
				if !assert.NoError(t, err) {
					return
				}
				for _, c := range []*bind.Codec[inventory]{fixed.Codec, current} {
					got, err := c.Append(nil, &shared)
					assert.NoError(t, err)
					assert.Equal(t, want, got)
					_, err = c.Decode(got, &own)
					assert.NoError(t, err)
					assert.Equal(t, shared, own)
				}
			}
		})
	}
	for range 20 {
		assert.NoError(t, sb.Reload(source(version("1", inventoryXML))))
	}
	wg.Wait()
}
