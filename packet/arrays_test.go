//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	plainList   = `<n:u8/><rows:array ArraySize="n"><v:u8/></>`
	classicList = `<n:u8/><rows:array ArraySizeVariable="n"><v:u8/></>`
)

func TestPlainCountAndRowsNeverDisagree(t *testing.T) {
	ps := short(t, plainList)
	ps.SetArrayDataByName("v", 7, 1)
	assert.Equal(t, uint8(2), must(ps.GetUint8ByName("n")))

	ps.SetDataByName("n", 3)
	writes(t, ps, "03 000700")
	assert.Equal(t, 3, must(ps.GetArrayLengthByName("rows")))
	assert.Zero(t, must(ps.GetUint8ByName("rows[2].v")))

	ps.SetArrayLengthByName("n", 2)
	writes(t, ps, "02 0007")
	ps.SetArrayLengthByName("rows", 1)
	writes(t, ps, "01 00")
	ps.SetDataByName("n", 2)
	writes(t, ps, "02 0000")
}

func TestSharedPlainCountSizesAllItsArrays(t *testing.T) {
	ps := short(t, plainList+`<more:array ArraySize="n"><w:u16/></>`)
	ps.SetArrayDataByName("w", 1, 0)
	ps.SetArrayDataByName("v", 2, 1)
	writes(t, ps, "02 0002 01000000")
}

func TestCountOfAnAbsentArrayIsAnOrdinaryField(t *testing.T) {
	ps := short(t, `<on:u8/><n:u8/><rows:array ArraySize="n" IfSet="on"><v:u8/></>`)
	ps.SetDataByName("n", 200)
	writes(t, ps, "00 c8")

	ps.Reset()
	ps.SetArrayDataByName("v", 7, 1)
	writes(t, ps, "00 00")
	ps.SetDataByName("on", 1)
	writes(t, ps, "01 02 0007")
}

func TestRowPastTheEndGrowsToAtLeastTheCount(t *testing.T) {
	for _, data := range []string{plainList, classicList} {
		ps := short(t, data)
		ps.SetDataByName("n", 3)
		ps.SetArrayDataByName("v", 7, 0)
		writes(t, ps, "03 070000")
		ps.SetArrayDataByName("v", 8, 4)
		writes(t, ps, "05 0700000008")

		_, err := ps.GetUint8ByName("rows[5].v")
		require.ErrorIs(t, err, packet.ErrIndex, "a getter grows nothing")
		_, err = ps.GetUint8ByName("v_5")
		require.ErrorIs(t, err, packet.ErrIndex)
		writes(t, ps, "05 0700000008")
	}
}

func TestNestedRowsGrowEveryLevel(t *testing.T) {
	for _, attribute := range []string{"ArraySize", "ArraySizeVariable"} {
		ps := short(t, `<n:u8/><a:array `+attribute+`="n"><m:u8/><b:array `+attribute+`="m"><v:u8/></></>`)
		ps.SetSubArrayDataByName("v", 7, 1, 2)
		ps.SetDataByName("a[0].b[0].v", 8)
		writes(t, ps, "02 01 08 03 000007")
	}
}

func TestDefaultRowsShowNothingOfTheStoredOnes(t *testing.T) {
	ps := short(t, `<n:u8/><rows:array ArraySizeVariable="n"><a:u16/><b:u16/><c:u8 IfVariableSet="a_0"/></>`)
	ps.SetArrayLengthByName("n", 2)
	ps.SetArrayDataByName("a", 5, 0)
	ps.SetArrayAddToPacketByName("a", false, 0)
	ps.SetAddTypePacketByName("b_0", types.DataStructInt8)
	ps.SetDataByName("n", 1)
	writes(t, ps, "01 0000 0000")
	ps.SetDataByName("n", 2)
	writes(t, ps, "02 00 00 0000 0000 00")
}

func TestDefaultRowsSeeEachOther(t *testing.T) {
	ps := short(t, `<n:u8/><rows:array ArraySizeVariable="n"><m_0:u8 Size="2" DefaultByteValue="1"/><m:array ArraySizeVariable="m"><v:u8/></></>`)
	ps.SetDataByName("n", 2)
	writes(t, ps, "02 0101 00 0101")
	assert.Equal(t, 6, ps.GetTotalPacketSize())
}

func TestResetDataIsTheWeakerReset(t *testing.T) {
	ps := short(t, `<a:u8 Default="9"/><b:u8 IfVariableSet="a"/><c:u8 IfFlagSet="f"/><d:u8/>`+plainList)
	ps.SetDataByName("a", 1)
	ps.SetArrayDataByName("v", 1, 0)
	ps.AddFlag("f")
	ps.Exclude("d")
	ps.ResetData()
	writes(t, ps, "00 00 00 00")
	assert.True(t, must(ps.IsPresent("b")))
	ps.Reset()
	writes(t, ps, "09 00 00")
	assert.False(t, must(ps.IsPresent("b")))
}

func TestRowsOfAnArrayThatWritesAnothersCannotBeSet(t *testing.T) {
	ps := short(t, `<n:u8/><rows:array ArraySizeVariable="n"></><rows:array ArraySizeVariable="n"><v:u8/></>`)
	assert.ErrorIs(t, ps.SetDataByName("v_1", 5), packet.ErrIndex)
}
