package search_test

import (
	"encoding/hex"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/search"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const definitions = `<Protocol Name="p" Opcode="u8">
<Struct Name="Point"><Data ElementName="x" Type="i8"/></Struct>
<Struct Name="Chat" Opcode="0x10" OpcodeName="OP_Say" Direction="to_server">
  <Data ElementName="serial" Type="u8"/>
  <Data ElementName="text" Type="text" Prefix="u8"/>
  <Data ElementName="hue" Type="u8" If="serial == 2"/>
</Struct>
<Struct Name="Bag" Opcode="0x20" Direction="to_client">
  <Data ElementName="n" Type="u8"/>
  <Data ElementName="items" Type="array" ArraySize="n">
    <Data ElementName="serial" Type="u8"/>
    <Data ElementName="at" Substruct="Point" Size="2"/>
  </Data>
</Struct>
<Struct Name="Look" Opcode="0x30">
  <Data ElementName="big" Type="u64"/>
  <Data ElementName="speed" Type="f32"/>
  <Data ElementName="tint" Type="color"/>
  <Data ElementName="list" Type="u8" Size="2"/>
  <Data ElementName="tag" Type="char" Size="3"/>
</Struct>
</Protocol>`

// find returns the letters of the packets that match a filter, and its advice.
func find(t *testing.T, text string) (letters, advice string) {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.FS(fstest.MapFS{"p.xml": {Data: []byte(definitions)}}, "p.xml")))
	bench := workbench.New(sb, workbench.Options{Client: types.Latest})
	filter, err := search.Parse(text)
	require.NoError(t, err, text)
	for _, sample := range []string{
		"a Chat 10 01 08 426c61636b204f78",                       // "Black Ox"
		"b Chat 10 02 03 613d62 00 99",                           // "a=b", and a byte left over
		"c Bag 20 02 0105fb 090607",                              // two rows
		"d Bag 20 ff 03",                                         // fails in the first of 255 rows
		"e Look 30 ffffffffffffffff cdcccc3d aabbcc 0b0c 454e00", // the tag is "EN"
		"f - 44 6f78",                                            // no struct
	} {
		words := strings.Fields(sample)
		p := workbench.Packet{Structs: words[1:2], Client: 7}
		p.Data, err = hex.DecodeString(strings.Join(words[2:], ""))
		require.NoError(t, err)
		if words[1] == "-" {
			p.Structs, p.Opcode, p.Note, p.Direction, p.Client = nil, "0x44", "no struct", types.ToClient, 9
		}
		if filter.Matches(bench.Decode(p)) {
			letters += words[0]
		}
	}
	return letters, filter.Advice()
}

func TestFilters(t *testing.T) {
	for filter, want := range map[string]string{
		" ": "abcdef", "chat": "ab", "struct:BA": "cd", "Struct: look": "e", "op_say": "ab", "opcode:say": "ab",
		"opcode:0x20": "cd", "opcode:32": "cd", "0x44": "f", "opcode:0x20/0x01": "", "direction:to_client": "cdf", "to_server": "ab",

		"ox": "af", "text:chat": "", `"k o"`: "a", `“k o”`: "a", `text:"black o`: "a", "ox black": "a", `"a=b"`: "b", "text:a=b": "b",
		"text:en": "e", "9": "c", "-5": "c", "0x0c": "e", "0.1": "e", "#AABBCC": "e", "18446744073709551615": "e", "text:0": "b",

		"serial == 1": "ac", "serial=0x9": "c", "serial != 1": "bcd", "serial < 2": "ac", "serial in 2, 3": "bd", "serial has 8": "c",
		"items.serial == 1": "c", "`items[1].serial` == 1": "", "`items[1].serial` == 9": "c", "at.x below 0": "c", "x == 0": "",
		"hue == 0": "b", "if:not hue": "b", "if: text": "ab", "text == 'Black Ox'": "a", "text == 'black ox'": "", "tag == 'EN'": "e",
		"list == 12": "e", "speed > 0": "e", "big > 0x7fffffffffffffff": "e", "client >= 8": "f", "flag(rare)": "",
		"struct:chat remaining > 0": "b", "serial == 1 and n == 2": "c", "serial == 2 or n == 255": "bd",
		"not (serial == 1 or serial == 2)": "cd", "direction:to_server serial == 1": "a",
	} {
		got, advice := find(t, filter)
		assert.Equal(t, want, got, filter)
		assert.Empty(t, advice, filter)
	}
}

func TestAMistypedFieldIsPointedOut(t *testing.T) {
	got, advice := find(t, "n == 2 or seriall == 1")
	assert.Equal(t, "c", got)
	assert.Equal(t, `no packet has a field "seriall"; did you mean "serial"?`, advice)
}

func TestFaultyFilters(t *testing.T) {
	for filter, want := range map[string]string{
		"serial ==": "want an integer or 'text' at the end", `text == "Ada"`: "'single' quotes", "chat serial == 1": `found "serial"`,
		"direction:up": "want to_server or to_client", "struct:": "want a value", "if:": "want a name",
	} {
		_, err := search.Parse(filter)
		assert.ErrorContains(t, err, want, filter)
	}
}
