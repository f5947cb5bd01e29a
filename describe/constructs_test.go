package describe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/describe"
)

// places spells each field as its path, its offset and size in bits, and its details.
func places(fields []*describe.Field) (words []string) {
	for _, f := range fields {
		word := strings.ReplaceAll(fmt.Sprintf("%s@%d+%d", f.Path(), f.BitOffset, f.BitSize), "-1", "?")
		if f.Details != nil {
			word += "[" + strings.Join(f.Details, ", ") + "]"
		}
		words = append(append(words, word), places(f.Fields)...)
	}
	return words
}

func structOf(fields string) string {
	return `<Struct Name="S" ClientVersion="1">` + fields + `</Struct>`
}

func TestOffsetsSizesAndDetails(t *testing.T) {
	const k, z = `<Data ElementName="k" Type="u8"/>`, `<Data ElementName="z" Type="u8"/>`
	for _, c := range []struct {
		xml, want string
		least     int
	}{
		{`<Data ElementName="a" Type="u24"/><Data ElementName="b" Type="varint"/>`, "a@0+24 b@24+? z@?+8", 5},
		{`<Data ElementName="a" Type="u8" Bits="3" BitOrder="low"/><Data ElementName="r" Type="array" Prefix="u16"><Data Type="u16"/></Data>`,
			"a@0+3[3-bit, low bit first] r@8+?[u16 prefix] r[]@0+16 z@?+8", 4},
		{`<Data ElementName="r" Type="array" ArraySize="2"><Data Type="i24"/></Data>`, "r@0+48[always 2] r[]@0+24 z@48+8", 7},
		{k + `<Data ElementName="s" Type="text" Length="k - 1"/>`, "k@0+8 s@8+?[utf-8, length k - 1] z@?+8", 2},
		{`<Data Type="group" Length="4"><Data ElementName="s" Type="text"/></Data>`, "(group)@0+0[length 4] s@0+?[utf-8, to the end] z@32+8", 5},
		{`<Data Type="group" Codec="c">` + k + `</Data>`, "(group)@0+?[codec c] k@?+8 z@?+8", 2},
		{`<Data ElementName="a" Type="u16" Presence="u16"/>`, "(present)@0+16[announces a] a@16+16 z@?+8", 3},
		{`<Data ElementName="m" Type="u16" Marker="0x102"/>`, "m@0+?[1 if the marker 0201 is there] z@?+8", 1},
		{`<Data Type="u16" Value="7"/>`, "(constant)@0+16[always 7] z@16+8", 3},
		{`<Data Type="group" Tolerant="true">` + k + `<Data ElementName="a" Type="u8" Tolerant="true"/></Data>`,
			"k@0+8[in a tolerant part] a@8+8[tolerant] z@16+8", 1},
		{k + `<Switch On="k"><Case Is="1"><Data ElementName="a" Type="u16"/></Case><Case Is="2"><Data ElementName="b" Type="i16"/></Case></Switch>`,
			"k@0+8 a@8+16 b@8+16 z@24+8", 2},
		{k + `<Switch On="k"><Case Is="1"><Data ElementName="a" Type="u16"/></Case><Default><Data ElementName="a" Type="f32"/></Default></Switch>`,
			"k@0+8 a#1@8+16 a#2@8+32 z@?+8", 2},
	} {
		l := layoutOf(t, structOf(c.xml+z))
		assert.Equal(t, c.want, strings.Join(places(l.Fields), " "))
		assert.Equal(t, c.least, l.MinSize, c.want)
	}
}

func TestHeaderOfSeveralOpcodes(t *testing.T) {
	l := layoutOf(t, `<Protocol Name="p" States="a, b"><Header><Data Type="u8" Value="9"/><Length Type="u16" ByteOrder="big" Counts="body" Exact="true"/><Opcode Type="u24"/></Header>
		<Struct Name="S" Opcode="7, 1-2" State="b"><Data ElementName="z" Type="u8"/></Struct></Protocol>`)
	assert.Equal(t, []string{"(constant)@0+8[always 9]", "(length)@8+16[bytes after the header, big-endian, exact]", "opcode@24+24[default 7]", "z@48+8"}, places(l.Fields))
	assert.Equal(t, []uint32{7, 1, 2}, l.Opcodes)
	assert.Equal(t, describe.Framing{OpcodeWidth: 3, LengthWidth: 2, State: "b", Opcode: 7}, l.Framing)
	assert.Equal(t, 7, l.MinSize)
}

// Anything that grew with the square of the cases would take minutes here.
func TestAHugeSwitch(t *testing.T) {
	const n = 10_000
	var cases, fields strings.Builder
	for i := range n {
		fmt.Fprintf(&cases, `<Case Is="%d"><Data ElementName="f%[1]d" Type="u8"/><Data ElementName="v" Type="u8"/></Case>`, i)
		fmt.Fprintf(&fields, `<Data ElementName="f%d" Type="u8"/>`, i)
	}
	sb := load(t, structOf(`<Data ElementName="k" Type="u16"/><Switch On="k">`+cases.String()+"<Default>"+fields.String()+"</Default></Switch>"))
	assert.Empty(t, sb.Diagnostics())
	l, err := sb.Layout("S", 1)
	require.NoError(t, err)
	last := l.Fields[3*n]
	assert.Equal(t, "k is any other value", last.Condition)
	assert.Equal(t, []describe.Case{{On: "k", Is: "9999"}, {On: "k"}}, last.Cases)
	assert.Equal(t, "k == 9999", last.Shares.Condition)
}

func TestCommentsBelongToTheirElements(t *testing.T) {
	l := layoutOf(t, `<!-- Above. -->
		<Struct Name="S" ClientVersion="1"> <!-- Behind. -->
			<!-- A heading. -->

			<Data ElementName="k" Type="u8"/>
			<!-- <Switch On="k"> -->
			<Data ElementName="a" Type="u8"/> <!-- Its own. -->
			<Switch On="k"><Case Is="1"> <!-- Of the case. -->
				<Data ElementName="b" Type="u8"/>
			</Case></Switch>
		</Struct>`)
	assert.Equal(t, []string{"Above.\nBehind.", "", "Its own.", ""}, []string{l.Comment, l.Fields[0].Comment, l.Fields[1].Comment, l.Fields[2].Comment})
}
