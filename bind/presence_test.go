package bind_test

import (
	"io"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/types"
)

const leadXML = `<Data ElementName="a" Type="u8"/>`

// tailed is a struct with a byte and a tail.
type tailed[T any] struct {
	A uint8 `packet:"a"`
	V T     `packet:"v"`
}

// keepsTail checks that a tail is written and read with a value, and without one, also
// into a struct that held the other.
func keepsTail[T any](t *testing.T, xml string, v T, digits string) {
	t.Helper()
	c := of[tailed[T]](t, leadXML+xml)
	with, without := tailed[T]{1, v}, tailed[T]{A: 1}
	c.both(with, "01"+digits)
	c.both(without, "01")

	var used tailed[T]
	for range 2 {
		c.decodeInto(&used, "01"+digits)
		assert.Equal(t, with, used)
		c.decodeInto(&used, "01")
		assert.Equal(t, without, used)
	}
}

func TestEmptyAndPresentDiffersFromAbsent(t *testing.T) {
	optional := func(xml string) string { return `<Data Type="group" If="remaining">` + xml + `</Data>` }
	t.Run("bytes", func(t *testing.T) {
		keepsTail(t, `<Data ElementName="v" Type="bytes" Prefix="u8" If="remaining"/>`, []byte{}, "00")
	})
	t.Run("bytes in a group", func(t *testing.T) {
		keepsTail(t, optional(`<Data ElementName="v" Type="bytes" Prefix="u16"/>`), []byte{}, "0000")
	})
	t.Run("bytes that are there", func(t *testing.T) {
		keepsTail(t, `<Data ElementName="v" Type="bytes" Prefix="u8" If="remaining"/>`, []byte{5}, "01 05")
	})
	t.Run("text", func(t *testing.T) {
		keepsTail(t, `<Data ElementName="v" Type="text" Prefix="u8" If="remaining"/>`, ptr(""), "00")
	})
	t.Run("constant", func(t *testing.T) {
		keepsTail(t, `<Data ElementName="v" Type="u8" Value="7" If="remaining"/>`, ptr[uint8](7), "07")
	})
	t.Run("terminated array", func(t *testing.T) {
		keepsTail(t, array("v", `Until="0" If="remaining"`, rowXML), []row{}, "00")
	})
	t.Run("array whose count is left out", func(t *testing.T) {
		keepsTail(t, optional(countXML+array("v", `ArraySize="n"`, rowXML)), []row{}, "00")
	})
	t.Run("block with an array", func(t *testing.T) {
		keepsTail(t, `<Data Type="group" Prefix="u8" If="remaining">`+array("v", `Until="end"`, rowXML)+`</Data>`, []row{}, "00")
	})
}

func TestOptionalCountOfNoRows(t *testing.T) {
	type value struct {
		A    uint8  `packet:"a"`
		N    *uint8 `packet:"n"`
		Rows []row  `packet:"rows"`
	}
	c := of[value](t, leadXML+`<Data Type="group" If="remaining">`+countXML+array("rows", `ArraySize="n"`, rowXML)+`</Data>`)
	c.both(value{A: 7}, "07")
	c.both(value{7, ptr[uint8](0), []row{}}, "07 00")
	c.encodes(value{7, ptr[uint8](0), nil}, "07 00")
	c.encodes(value{7, nil, []row{}}, "07 00")
	c.encodes(value{7, nil, []row{{5}}}, "07 01 05")
}

func TestBoundSpareBitsAreInput(t *testing.T) {
	of[one[[]row]](t, array("v", `Until="end"`, `<Data ElementName="v" Type="u8" Bits="4"/>`)).both(one[[]row]{[]row{{1}, {2}, {3}, {4}}}, "1234")
	of[tailed[*uint8]](t, `<Data ElementName="a" Type="u8" Bits="4"/><Data ElementName="v" Type="u8" Bits="4" If="remaining"/>`).
		both(tailed[*uint8]{1, ptr[uint8](2)}, "12")
}

func TestDefaultOfAnAbsentFieldIsNoMark(t *testing.T) {
	type value struct {
		K    uint8 `packet:"k"`
		Rank uint8 `packet:"rank"`
		X    uint8 `packet:"x"`
		Y    uint8 `packet:"y"`
	}
	ranked := func(condition string) codec[value] {
		return of[value](t, `<Data ElementName="k" Type="u8"/><Data ElementName="rank" Type="u8" Default="2" If="k"/>
			<Data ElementName="x" Type="u8" `+condition+`="rank"/><Data ElementName="y" Type="u8"/>`)
	}
	c := ranked("IfVariableSet")
	n, err := c.Decode(unhex(t, "00 05 06"), new(value))
	require.NoError(t, err)
	assert.Equal(t, 2, n)
	c.both(value{Rank: 2, Y: 5}, "00 05")
	c.both(value{1, 2, 5, 6}, "01 02 05 06")
	c.both(value{K: 1, Y: 6}, "01 00 06")
	ranked("IfVariableNotSet").both(value{0, 2, 5, 6}, "00 05 06")
}

func TestAlternativeThatTheTypeLeavesOutHasItsOwnDefault(t *testing.T) {
	c := of[row](t, rowXML+`<Data ElementName="x" Type="u8" Default="1" If="v == 1"/><Data ElementName="x" Type="u16" Default="500" If="v == 2"/>`)
	c.both(row{1}, "01 01")
	c.both(row{2}, "02 f401")
}

func TestCountFollowsASliceOfAnyRow(t *testing.T) {
	type line struct {
		Filled uint8 `packet:"filled"`
		Cells  []row `packet:"cells"`
	}
	c := of[one[[]line]](t, `<Data ElementName="w" Type="u8"/>`+countXML+
		array("v", `ArraySize="n"`, `<Data ElementName="filled" Type="u8"/>`+array("cells", `ArraySize="w" If="filled"`, rowXML)))
	cells := []row{{5}, {6}}
	c.encodes(one[[]line]{[]line{{0, nil}, {1, cells}}}, "02 02 00 01 0506")
	c.encodes(one[[]line]{[]line{{0, nil}, {0, nil}, {1, cells}, {1, cells}}}, "02 04 00 00 01 0506 01 0506")
}

func TestCountsFollowTheirSlicesInAnyOrder(t *testing.T) {
	type value struct {
		N uint8 `packet:"n"`
		M uint8 `packet:"m"`
		A []row `packet:"a"`
		B []row `packet:"b"`
	}
	const counts = countXML + `<Data ElementName="m" Type="u8"/>`
	for name, c := range map[string]struct {
		a, b   string
		value  value
		digits string
	}{
		"a later count is tested":        {`ArraySize="n" If="m"`, `ArraySize="m"`, value{A: []row{{5}}, B: []row{{6}, {7}}}, "01 02 05 0607"},
		"an earlier count is tested":     {`ArraySize="n"`, `ArraySize="m" If="n"`, value{A: []row{{5}}, B: []row{{6}, {7}}}, "01 02 05 0607"},
		"the tested count is derived":    {`ArraySize="n" If="m > 1"`, `ArraySize="m" If="m"`, value{A: []row{{5}}, B: []row{{6}, {7}}}, "01 02 05 0607"},
		"the count of an absent array":   {`ArraySize="n" If="not m"`, `ArraySize="m" If="m"`, value{N: 2, B: []row{{6}}}, "02 01 06"},
		"the first array is then absent": {`ArraySize="n" If="not n"`, `ArraySize="n" If="n"`, value{B: []row{{6}}}, "01 00 06"},
	} {
		t.Run(name, func(t *testing.T) {
			of[value](t, counts+array("a", c.a, rowXML)+array("b", c.b, rowXML)).encodes(c.value, c.digits)
		})
	}
}

func TestTruncatedListHasOneOffset(t *testing.T) {
	for _, order := range []string{"little", "big"} {
		list := func(element string) string {
			return `<Data ElementName="v" Type="` + element + `" Size="3" ByteOrder="` + order + `"/>`
		}
		// The bytes end inside the second element, and after it.
		for _, digits := range []string{"00000000 0000", "00000000 00000000"} {
			of[one[[3]float32]](t, list("f32")).rejects(digits, "v", 0, io.ErrUnexpectedEOF)
			of[one[[3]float64]](t, list("f32")).rejects(digits, "v", 0, io.ErrUnexpectedEOF)
			of[one[[3]uint64]](t, list("u32")).rejects(digits, "v", 0, io.ErrUnexpectedEOF)
			of[tailed[[3]float32]](t, leadXML+list("f32")).rejects("01"+digits, "v", 1, io.ErrUnexpectedEOF)
		}
	}
}

func TestDecodingChangesOnlyTaggedFields(t *testing.T) {
	type part struct {
		lock sync.Mutex
		Note string
		V    uint8 `packet:"v"`
	}
	type value struct {
		A     uint8   `packet:"a"`
		Part  part    `packet:"part"`
		Parts [3]part `packet:"parts"`
	}
	sb := load(t, `<Struct Name="P" ClientVersion="1">`+rowXML+`</Struct>`+version("1", leadXML)+
		version("2", leadXML+`<Data ElementName="part" Substruct="P" If="a"/><Data ElementName="parts" Substruct="P" Size="2" If="a"/>`))
	// The first client lacks the parts. For the second they are absent, and one is to spare.
	for _, client := range []types.Version{1, 2} {
		var v value
		parts := []*part{&v.Part, &v.Parts[0], &v.Parts[2]}
		for _, p := range parts {
			p.lock.Lock()
			p.Note, p.V = "kept", 9
		}
		bound[value](t, sb, client).decodeInto(&v, "00")
		for i, p := range parts {
			assert.Zero(t, p.V, "client %v, part %d", client, i)
			assert.Equal(t, "kept", p.Note, "client %v, part %d", client, i)
			assert.False(t, p.lock.TryLock(), "client %v, part %d", client, i)
		}
	}
}
