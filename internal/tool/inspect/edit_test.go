package inspect_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEdits(t *testing.T) {
	s := serve(t, `<Protocol Name="p" Opcode="u8" Length="u8"><Struct Name="S" Opcode="1" Length="variable">
		<Data ElementName="has" Type="int8"/>
		<Data ElementName="name" Type="EQ2_8BitString" IfVariableSet="has"/>
		<Data ElementName="count" Type="int8"/>
		<Data ElementName="rows" Type="Array" ArraySizeVariable="count"><Data ElementName="n" Type="sint8"/></Data>
		<Data ElementName="raw" Type="bytes" Length="1"/>
		<Data ElementName="tint" Type="color"/>
		<Data Type="pad" Length="1"/>
	</Struct></Protocol>`)
	const before = "01 0e 01 0141 02 0708 10 aabbcc 00 99"
	edit := func(input, path, value string) reply {
		request := object{"input": s.call("input", input).Input, "struct": "S"}
		for _, row := range s.call("packet", request).Rows {
			if row.Path == path {
				request["span"], request["value"] = row.Span, value
			}
		}
		return s.call("edit", request)
	}
	for _, c := range [][3]string{
		{"name", "12", "01 0f 01 023132 02 0708 10 aabbcc 00 99"},
		{"name", `{"hex":"ff"}`, "01 0e 01 01ff 02 0708 10 aabbcc 00 99"},
		{"name", "", "01 0d 01 00 02 0708 10 aabbcc 00 99"},
		{"count", "3", "01 0f 01 0141 03 070800 10 aabbcc 00 99"},
		{"count", "1", "01 0d 01 0141 01 07 10 aabbcc 00 99"},
		{"rows[1].n", " -1", "01 0e 01 0141 02 07ff 10 aabbcc 00 99"},
		{"raw", "20", "01 0e 01 0141 02 0708 20 aabbcc 00 99"},
		{"tint", "#010203", "01 0e 01 0141 02 0708 10 010203 00 99"},
	} {
		got := edit(before, c[0], c[1])
		assert.Equal(t, strings.ReplaceAll(c[2], " ", ""), got.Hex, "%v: %s", c, got.Error)
		assert.Empty(t, got.Notes)
	}
	hidden := edit(before, "has", "0")
	assert.Equal(t, "010c0002070810aabbcc0099", hidden.Hex)
	assert.Equal(t, []string{"name: its value is left out, because its condition does not hold"}, hidden.Notes)
	assert.Contains(t, edit(before, "count", "256").Error, "out of range")
}

func TestAnEditShowsItsFirstWarnings(t *testing.T) {
	s := serve(t, `<Struct Name="S" ClientVersion="1"><Data ElementName="k" Type="u8"/><Data Type="group" If="k">
		<Data ElementName="a" Type="u8"/><Data ElementName="b" Type="u8"/><Data ElementName="c" Type="u8"/><Data ElementName="d" Type="u8"/>
	</Data></Struct>`)
	got := s.call("edit", object{"input": s.call("input", "01 02030405").Input, "struct": "S", "span": 0, "value": "0"})
	assert.Equal(t, "00", got.Hex)
	const leftOut = ": its value is left out, because its condition does not hold"
	assert.Equal(t, []string{"a" + leftOut, "b" + leftOut, "c" + leftOut, "there are more warnings"}, got.Notes)
}

// typeInto returns the box that a field of struct S starts with, and the reply to other text in it.
func (s *site) typeInto(request object, path, text string) (start any, edited reply) {
	s.t.Helper()
	for _, row := range s.call("packet", request).Rows {
		if row.Path == path {
			start, row.Box["text"] = row.Box["text"], text
			request["path"], request["box"] = path, row.Box
		}
	}
	return start, s.call("edit", request)
}

func TestTheBoxHoldsValuesAsFieldsShowsThem(t *testing.T) {
	for _, c := range []struct{ field, input, start, typed, want, refusal string }{
		{field: `"EQ2_8BitString"`, input: "03496e6e", start: "Inn", typed: `"a\n"`, want: "0522615c6e22"},
		{field: `"EQ2_8BitString"`, input: "03095cff", start: `\t\\\xff`, typed: `"\n\\\xfeé`, want: "06220a5cfec3a9"},
		{field: `"EQ2_8BitString"`, input: "0109", start: `\t`, typed: `\q`, refusal: "want an escape"},
		{field: `"char" Size="4"`, input: "61626300", start: "abc", typed: "é", want: "c3a90000"},
		{field: `"char" Size="4"`, input: "61006200", start: `a\x00b`, typed: `a\x00c`, want: "61006300"},
		{field: `"char" Size="4"`, input: "61626300", start: "abc", typed: "éabc", refusal: "at most 4 bytes"},
		{field: `"bytes"`, input: "0aff", start: "0a ff", typed: "0b 0c0d", want: "0b0c0d"},
		{field: `"i8" Size="3"`, input: "0102ff", start: "1, 2, -1", typed: "+4,0x10, -007", want: "0410f9"},
		{field: `"u8" Size="3"`, input: "010203", start: "1, 2, 3", typed: "[3, 2, 1]", want: "030201"},
		{field: `"u8" Size="3"`, input: "010203", start: "1, 2, 3", typed: "1, 2", refusal: "want 3 values"},
		{field: `"u8" Size="5"`, input: "0000000000", start: "0 × 5", typed: "7, 0x01 x 2, 2×2", want: "0701010202"},
		{field: `"u8" Size="5"`, input: "0000000000", start: "0 × 5", typed: "1 × 999999999", refusal: "want 5 values"},
		{field: `"u8"`, input: "01", start: "1", typed: "", refusal: "want an integer"},
		{field: `"u8"`, input: "01", start: "1", typed: "1,000", refusal: "want 1 value"},
		{field: `"bool"`, input: "01", start: "true", typed: "false", want: "00"},
		{field: `"color" Size="2"`, input: "010203040506", start: "#010203, #040506", typed: "#ff0000, 123456", want: "ff0000123456"},
		{field: `"equipment"`, input: "0500010203040506", start: "5 #010203 #040506", typed: "6 #010203 #ffffff", want: "0600010203ffffff"},
		{field: `"f32" Size="2"`, input: "cdcccc3d0000807f", start: "0.1, +Inf", typed: ".5, +Inf", want: "0000003f0000807f"},
		{field: `"f32" Size="2"`, input: "0100a07f00000000", start: "NaN:0x7fa00001, 0", typed: "NaN:0x7fa00001, 1", want: "0100a07f0000803f"},
	} {
		s := serve(t, `<Struct Name="S" ClientVersion="1"><Data ElementName="f" Type=`+c.field+`/></Struct>`)
		start, got := s.typeInto(object{"input": s.call("input", c.input+"\n").Input, "struct": "S"}, "f", c.typed)
		assert.Equal(t, c.start, start)
		assert.Equal(t, c.want, got.Hex, "%s: %s", c.typed, got.Error)
		assert.Contains(t, got.Error, c.refusal)
	}
}

func TestAnEditKeepsTheBytesOfOtherFields(t *testing.T) {
	const (
		n     = `<Data ElementName="n" Type="u8"/>`
		text  = `<Data ElementName="n" Type="EQ2_8BitString"/>`
		wide  = `<Data ElementName="o" Type="int16" OversizedValue="255"/>`
		tint  = `<Data ElementName="tint" Type="color"/>`
		grey  = "0000003f 0000003f 0000003f"
		block = `<Data Type="zlib"><Data ElementName="t" Type="text"/></Data>`
	)
	for name, c := range map[string]struct{ fields, input, want, note string }{
		"float colours":   {fields: tint + n + tint, input: grey + "01" + grey, want: grey + "07" + grey},
		"after a string":  {fields: text + tint, input: "026162" + grey, want: "0137" + grey},
		"padding":         {fields: `<Data Type="pad" Length="1"/>` + n + `<Data Type="pad" Length="1"/>`, input: "55 01 66", want: "55 07 66"},
		"a long form":     {fields: wide + text, input: "ff0500 00", want: "ff0500 0137"},
		"an odd bool":     {fields: `<Data ElementName="b" Type="bool"/>` + n, input: "02 01", want: "02 07"},
		"after a NUL":     {fields: `<Data ElementName="t" Type="text" Length="4"/>` + n, input: "61007a7a 01", want: "61007a7a 07"},
		"spare bits":      {fields: `<Data ElementName="n" Type="u8" Bits="3"/><Data ElementName="m" Type="u8" Bits="2"/>`, input: "0d", want: "ed"},
		"a stored block":  {fields: n + block, input: "01 7801010100feff6100620062", want: "07 7801010100feff6100620062"},
		"inside a prefix": {fields: `<Data Type="group" Prefix="u8">` + wide + n + `</Data>`, input: "04 ff0500 01", want: "04 ff0500 07"},
		"a prefix that grows": {
			fields: tint + `<Data Type="group" Prefix="u8">` + wide + text + `</Data>`, input: grey + "04 ff0500 00",
			want: grey + "03 05 0137", note: "the bytes of o had to be written anew",
		},
	} {
		s := serve(t, `<Struct Name="S" ClientVersion="1">`+c.fields+`</Struct>`)
		hex := strings.NewReplacer(" ", "").Replace
		_, got := s.typeInto(object{"input": s.call("input", hex(c.input)+"\n").Input, "struct": "S", "floatColors": true}, "n", "7")
		assert.Equal(t, hex(c.want), got.Hex, "%s: %s", name, got.Error)
		assert.Equal(t, c.note, strings.Join(got.Notes, ""), name)
	}
}

func TestAnEditCountsTheRowsThatItDrops(t *testing.T) {
	for _, xml := range []string{shop, strings.Replace(shop, `"array" ArraySize=`, `"Array" ArraySizeVariable=`, 1)} {
		s := serve(t, xml)
		for count, want := range map[string]int{"1": 2, "3": 0, "4": 0} {
			_, got := s.typeInto(object{"input": s.call("input", "010000000000000003010002000300").Input}, "count", count)
			assert.Equal(t, []any{"exact", want}, []any{got.Outcome, got.Dropped})
		}
	}
}
