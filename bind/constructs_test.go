package bind_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

const itemXML = `<Struct Name="Item" ClientVersion="1">
  <Data ElementName="id" Type="varint" Default="4"/>
  <Data ElementName="tags" Type="array" Prefix="u8"><Data Type="u8"/></Data>
  <Data ElementName="label" Type="text" Prefix="u8" Presence="bool"/>
</Struct>`

type optionalItem struct {
	ID    int32   `packet:"id"`
	Tags  []byte  `packet:"tags"`
	Label *string `packet:"label"`
}

// inTurn writes each value and reads it back, into one Go value that all of them share.
func inTurn[T any](t *testing.T, fields string, digits []string, values ...T) {
	t.Helper()
	c, err := bind.New[T](load(t, itemXML+version("1", fields)), "S", 1)
	require.NoError(t, err)
	var used T
	for i := range 2 * len(values) {
		want := unhex(t, digits[i%len(values)])
		got, err := c.Append(nil, &values[i%len(values)])
		require.NoError(t, err)
		assert.Equal(t, want, got)
		n, err := c.Decode(want, &used)
		require.NoError(t, err)
		assert.Len(t, want, n)
		got, err = c.Append(make([]byte, 0, 64), &used)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestPointerToSubstruct(t *testing.T) {
	type slot struct {
		Item *optionalItem `packet:"item"`
	}
	inTurn(t, `<Data ElementName="item" Substruct="Item" Presence="bool"/>`, []string{"01 ac02 0107 0100", "01 00 00 00", "00"},
		slot{&optionalItem{300, []byte{7}, ptr("")}}, slot{&optionalItem{}}, slot{})
}

func TestListsAndComputedNumbers(t *testing.T) {
	type update struct {
		Amount *uint16   `packet:"amount"`
		Mask   []uint32  `packet:"mask"`
		Values []int64   `packet:"values"`
		Name   string    `packet:"name"`
		Rest   [][]int16 `packet:"rest"`
	}
	inTurn(t, `<Data Type="bool" Bits="1" Announces="amount"/><Data ElementName="size" Type="u8" Bits="7"/><Data ElementName="amount" Type="u16"/>
<Data ElementName="mask" Type="array" Prefix="varint"><Data Type="u32"/></Data>
<Data ElementName="values" Type="array" ArraySize="ones(mask)"><Data Type="varlong"/></Data>
<Data ElementName="name" Type="text" Length="size - 1"/><Data ElementName="n" Type="u8"/>
<Data ElementName="rest" Type="array" ArraySize="n - 1"><Data Type="array" Prefix="u8"><Data Type="i8"/></Data></Data>`,
		[]string{"83 0000 01 05000000 8001 ffffffffffffffffff01 6162 02 01ff", "01 00 01"},
		update{ptr[uint16](0), []uint32{5}, []int64{128, -1}, "ab", [][]int16{{-1}}}, update{})
}

func TestKindsOfACase(t *testing.T) {
	type entry struct {
		Kind   uint8         `packet:"kind"`
		Number int8          `packet:"value#1"`
		Item   *optionalItem `packet:"value#2"`
	}
	const fields = `<Data ElementName="kind" Type="u8"/><Switch On="kind"><Case Is="0"><Data ElementName="value" Type="i8"/></Case>
<Case Is="1"><Data ElementName="value" Substruct="Item" Presence="bool"/></Case></Switch>`
	inTurn(t, fields, []string{"01 01 05 00 00", "00 ff", "01 00"}, entry{Kind: 1, Item: &optionalItem{ID: 5}}, entry{Number: -1}, entry{Kind: 1})

	_, err := bind.New[struct {
		Value int8 `packet:"value"`
	}](load(t, itemXML+version("1", fields)), "S", 1)
	assert.ErrorContains(t, err, "bind each of value#1 to value#2")
}

func TestMissingTailLeavesNothingBehind(t *testing.T) {
	type status struct {
		A uint8  `packet:"a"`
		B uint16 `packet:"b"`
	}
	c, err := bind.New[status](load(t, version("1", `<Data Type="group" Tolerant="true"><Data ElementName="a" Type="u8"/><Data ElementName="b" Type="u16" Default="7"/></Data>`)), "S", 1)
	require.NoError(t, err)
	v := status{9, 9}
	n, err := c.Decode([]byte{1, 2}, &v)
	require.NoError(t, err)
	assert.Equal(t, status{1, 7}, v)
	assert.Equal(t, 1, n)
}

func TestConstantMaskNeedsNoGoValue(t *testing.T) {
	type masked struct {
		Mask uint8  `packet:"mask"`
		Rows []byte `packet:"rows"`
	}
	inTurn(t, `<Data ElementName="mask" Type="u8" Value="3"/><Data ElementName="rows" Type="array" ArraySize="ones(mask)"><Data Type="u8"/></Data>`,
		[]string{"03 0708"}, masked{Rows: []byte{7, 8}})
}

func TestPointersToSubstructsCountAgainstTheBudget(t *testing.T) {
	type big struct {
		Full uint8         `packet:"full"`
		Data [60000]uint64 `packet:"data"`
	}
	type list struct {
		Rows []*big `packet:"rows"`
	}
	c, err := bind.New[list](load(t, `<Struct Name="Big" ClientVersion="1"><Data ElementName="full" Type="u8"/><Data ElementName="data" Type="u64" Size="60000" If="full"/></Struct>`+
		version("1", `<Data ElementName="rows" Type="array" Until="end"><Data Substruct="Big"/></Data>`)), "S", 1)
	require.NoError(t, err)
	_, err = c.Decode(make([]byte, 1000), new(list))
	assert.ErrorIs(t, err, packet.ErrLimit)
}

func TestLengthOfTextThatIsLeftOut(t *testing.T) {
	type named struct {
		Name string `packet:"name"`
	}
	inTurn(t, `<Data ElementName="n" Type="u8"/><Data ElementName="name" Type="text" Length="n" If="flag(f)"/>`, []string{"00"}, named{"a"})
}

func TestRowsThatTheSliceLacks(t *testing.T) {
	type masked struct {
		Masks []uint8 `packet:"masks"`
		Rows  []struct {
			A uint8 `packet:"a"`
			B uint8 `packet:"b"`
		} `packet:"rows"`
	}
	c, err := bind.New[masked](load(t, version("1", `<Data ElementName="masks" Type="array" ArraySize="2" Tolerant="true"><Data Type="u8" Default="1"/></Data>
<Data ElementName="rows" Type="array" ArraySize="ones(masks)" Tolerant="true"><Data ElementName="a" Type="u8"/><Data ElementName="b" Type="u8" If="a"/></Data>`)), "S", 1)
	require.NoError(t, err)
	var v masked
	_, err = c.Decode(nil, &v)
	require.NoError(t, err)
	assert.Empty(t, c.Warnings(&v))
	_, err = c.Append(nil, &v)
	assert.ErrorIs(t, err, packet.ErrCount)
}

func TestLengthsInRowsThatTheTypeLacks(t *testing.T) {
	type counted struct {
		N uint8 `packet:"n"`
	}
	inTurn(t, `<Data ElementName="n" Type="u8"/><Data ElementName="rows" Type="array" ArraySize="n">
<Data ElementName="size" Type="u8"/><Data ElementName="name" Type="text" Length="size" Terminated="true"/></Data>`, []string{"02 0100 0100", "00"}, counted{2}, counted{})
}
