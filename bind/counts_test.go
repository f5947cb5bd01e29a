package bind_test

import (
	"testing"

	"git.sharkk.net/eq2go/packetstruct/packet"
)

func TestCountOfArraysThatShareTheirRows(t *testing.T) {
	const first = `<Data ElementName="n" Type="u8"/><Data ElementName="v" Type="array" ArraySizeVariable="n">` + rowXML + `</Data>`
	const second = `<Data ElementName="v" Type="array" ArraySizeVariable="m">` + rowXML + `</Data>`
	c := of[one[[]row]](t, first+`<Data ElementName="m" Type="u16"/><Data Type="pad" Length="1"/>`+second)
	c.both(one[[]row]{[]row{{7}}}, "01 07 0100 00 07")
	c.refuses(one[[]row]{make([]row, 256)}, "n", packet.ErrRange)

	of[struct{}](t, first+second).decodes("01 07", struct{}{})
}

func TestConstantCount(t *testing.T) {
	c := of[one[[]row]](t, `<Data ElementName="n" Type="u8" Value="2"/><Data ElementName="v" Type="array" ArraySize="n">`+rowXML+`</Data>`)
	c.both(one[[]row]{[]row{{7}, {8}}}, "02 07 08")
	c.refuses(one[[]row]{[]row{{7}}}, "v", packet.ErrCount)
}

func TestCountOfAnArrayThatIsNeverPresent(t *testing.T) {
	type outer struct {
		N     uint8 `packet:"n"`
		Inner []row `packet:"inner"`
	}
	c := of[one[[]outer]](t, `<Data ElementName="v" Type="array" ArraySize="3"><Data ElementName="n" Type="u8"/>`+
		`<Data ElementName="inner" Type="array" ArraySize="n" If="nothing">`+rowXML+`</Data></Data>`)
	c.both(one[[]outer]{[]outer{{N: 1}, {N: 2}, {N: 3}}}, "01 02 03")
}

func TestDecodingLeavesNoTraceInTheCodec(t *testing.T) {
	// A substruct in a row loses its array, which then has a state but no value.
	sb := load(t, `<Struct Name="Part" ClientVersion="1"><Data ElementName="num" Type="u8"/>`+
		`<Data ElementName="lost" Type="array" ArraySizeVariable="num">`+rowXML+`</Data></Struct>`+
		version("1", `<Data ElementName="v" Type="array" ArraySize="1">`+rowXML+`<Data ElementName="part" Substruct="Part" If="remaining"/></Data>`))
	c, value := bound[one[[]row]](t, sb, 1), one[[]row]{[]row{{7}}}
	c.decodes("07 00", value)
	c.encodes(value, "07")
}

func TestCountsThatDependOnEachOther(t *testing.T) {
	type lists struct {
		A []row `packet:"a"`
		B []row `packet:"b"`
		C []row `packet:"c"`
	}
	c := of[lists](t, `<Data ElementName="n" Type="u8"/><Data ElementName="m" Type="u8"/>`+
		array("a", `ArraySize="n" If="not m > 1"`, rowXML)+array("b", `ArraySize="m" If="n == 1"`, rowXML)+array("c", `ArraySize="n"`, rowXML))
	c.both(lists{B: []row{{1}, {2}}, C: []row{{3}}}, "01 02 0102 03")
}
