package bind_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const countXML = `<Data ElementName="n" Type="u8"/>`

func array(name, attributes, fields string) string {
	return `<Data ElementName="` + name + `" Type="array" ` + attributes + `>` + fields + `</Data>`
}

type counted struct {
	N    uint16 `packet:"n"`
	Rows []row  `packet:"v"`
}

func TestTheLengthOfASliceSetsItsCount(t *testing.T) {
	for _, attribute := range []string{`ArraySize="n"`, `ArraySizeVariable="n"`} {
		fields := countXML + array("v", attribute, rowXML)
		held := of[counted](t, fields)
		held.both(counted{2, []row{{7}, {8}}}, "02 0708")
		held.encodes(counted{9, []row{{7}}}, "01 07")
		held.encodes(counted{9, nil}, "00")
		held.refuses(counted{Rows: make([]row, 256)}, "n", packet.ErrRange)
		held.rejects("02 07", "v[1].v", 2, io.ErrUnexpectedEOF)

		of[one[[]row]](t, fields).both(one[[]row]{[]row{{7}, {8}}}, "02 0708")
	}
}

func TestAnOmittedArrayHasDefaultRows(t *testing.T) {
	type value struct {
		N    uint8 `packet:"n"`
		Last uint8 `packet:"last"`
	}
	c := of[value](t, countXML+array("v", `ArraySize="n"`, `<Data ElementName="v" Type="u8" Default="5"/>`)+`<Data ElementName="last" Type="u8"/>`)
	c.both(value{2, 9}, "02 0505 09")
}

func TestTheCountOfAnAbsentArrayIsAnOrdinaryField(t *testing.T) {
	c := of[counted](t, `<Data ElementName="n" Type="u16"/>`+array("v", `ArraySize="n" If="n != 0xFFFF"`, rowXML))
	c.both(counted{N: 0xFFFF}, "ffff")
	c.encodes(counted{0xFFFF, []row{{7}}}, "0100 07")
	c.encodes(counted{N: 3}, "0000")
}

func TestASharedCount(t *testing.T) {
	type value struct {
		A []row `packet:"a"`
		B []row `packet:"b"`
	}
	c := of[value](t, countXML+array("a", `ArraySize="n"`, rowXML)+array("b", `ArraySize="n"`, rowXML))
	c.both(value{[]row{{1}, {2}}, []row{{3}, {4}}}, "02 0102 0304")
	c.refuses(value{[]row{{1}}, []row{{3}, {4}}}, "b", packet.ErrCount)
}

func TestACountInAnOuterRow(t *testing.T) {
	type grid = one[[]one[[]row]]
	c := of[grid](t, `<Data ElementName="width" Type="u8"/>`+countXML+array("v", `ArraySize="n"`, array("v", `ArraySize="width"`, rowXML)))
	c.both(grid{[]one[[]row]{{[]row{{1}}}, {[]row{{2}}}}}, "01 02 01 02")
	c.refuses(grid{[]one[[]row]{{[]row{{1}}}, {[]row{{2}, {3}}}}}, "v[1].v", packet.ErrCount)
}

func TestArraysWithNoCount(t *testing.T) {
	rows := one[[]row]{[]row{{7}, {8}}}
	of[one[[2]row]](t, array("v", `ArraySize="2"`, rowXML)).both(one[[2]row]{[2]row{{7}, {8}}}, "0708")
	of[one[[]row]](t, array("v", `ArraySize="2"`, rowXML)).both(rows, "0708")
	of[one[[]row]](t, array("v", `ArraySize="1"`, rowXML)).refuses(rows, "v", packet.ErrCount)
	of[one[[]row]](t, array("v", `Until="end"`, rowXML)).both(rows, "0708")
	of[one[[]row]](t, array("v", `Until="0"`, rowXML)).both(rows, "0708 00")
	of[one[[]row]](t, array("v", `Until="8"`, rowXML)).refuses(rows, "v[1].v", packet.ErrRange)
}

func TestAnArrayThatNeverHasRowsIsSkipped(t *testing.T) {
	c := of[one[[]row]](t, array("v", `ArraySizeVariable="nothing"`, rowXML))
	c.encodes(one[[]row]{[]row{{7}}}, "")
	assert.Equal(t, []string{"v"}, c.Skipped())
}

func TestDecodingReusesSlicesAndLeavesNoStaleValue(t *testing.T) {
	type entry struct {
		N    uint8  `packet:"n"`
		Name string `packet:"name"`
		Data []byte `packet:"data"`
		Rows []row  `packet:"rows"`
	}
	c := of[one[[]entry]](t, countXML+array("v", `ArraySize="n"`, countXML+
		`<Data ElementName="name" Type="EQ2_8BitString" IfSet="n"/><Data ElementName="data" Type="bytes" Prefix="u8" IfSet="n"/>`+
		array("rows", `ArraySize="n"`, rowXML)))
	var v one[[]entry]
	c.decodeInto(&v, "02  02 0161 01aa 0708  01 0162 01bb 09")
	entries, data, rows := &v.V[0], &v.V[1].Data[0], &v.V[1].Rows[0]

	c.decodeInto(&v, "01  00")
	assert.Equal(t, []entry{{Data: []byte{}, Rows: []row{}}}, v.V)

	c.decodeInto(&v, "02  00  01 00 01cc 05")
	assert.Equal(t, entry{1, "", []byte{0xCC}, []row{{5}}}, v.V[1])
	assert.Same(t, entries, &v.V[0])
	assert.Same(t, data, &v.V[1].Data[0], "also in a row that was beyond the length")
	assert.Same(t, rows, &v.V[1].Rows[0])
}

func TestAHugeCountTakesNoMemory(t *testing.T) {
	xml := version("1", `<Data ElementName="n" Type="u32"/>`+array("v", `ArraySize="n"`, rowXML))
	c := bound[one[[]row]](t, load(t, xml), 1)
	c.rejects("ffffffff 00", "v", 4, packet.ErrLimit)

	var v one[[]row]
	_, err := c.Decode(unhex(t, "ffff0000 00"), &v)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	assert.Less(t, cap(v.V), 100)

	limited := bound[one[[]row]](t, load(t, xml, builder.WithLimits(types.Limits{Rows: 1})), 1)
	limited.rejects("02000000 0708", "v", 4, packet.ErrLimit)
	limited.refuses(one[[]row]{make([]row, 2)}, "v", packet.ErrLimit)
}
