package diff_test

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/diff"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

func bench(t *testing.T, xml string) *workbench.Bench {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.ProcessXML("a.xml", strings.NewReader(xml)))
	return workbench.New(sb, workbench.Options{})
}

// data expands words such as a:u8 into fields. Any other word is XML, with _ for a space.
func data(words string) string {
	var xml strings.Builder
	for word := range strings.FieldsSeq(words) {
		if name, kind, ok := strings.Cut(word, ":"); ok {
			word = fmt.Sprintf(`<Data ElementName=%q Type=%s />`, name, kind)
		}
		xml.WriteString(strings.ReplaceAll(word, "_", " "))
	}
	return xml.String()
}

func lines(changes []diff.Change) string {
	var list []string
	for _, c := range changes {
		list = append(list, fmt.Sprintf("%s %s %s>%s", c.Kind, c.Path, c.Old, c.New))
	}
	return strings.Join(list, "; ")
}

func TestVersions(t *testing.T) {
	const array, end = "<Data_ElementName=r_Type=array_Until=end> ", " </Data>"
	var many strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&many, "f%d:u8 ", i)
	}
	for name, c := range map[string][3]string{
		"same":           {"a:u8", "a:int8", ""},
		"added in front": {"a:u8 b:u8", "n:u16 a:u8 b:u8", "added n >int16"},
		"renamed":        {"a:u8 b:u8 c:u8", "a:u8 x:u8 c:u8", "removed b int8>; added x >int8"},
		"retyped":        {"a:u8 t:text_Prefix=u8", "a:u8_Size=2 t:text_Prefix=u16", "retyped a int8>int8[2]; retyped t text (utf-8, u8 prefix)>text (utf-8, u16 prefix)"},
		"moved":          {"a:u8 b:u8 c:u8", "b:u8 c:u8 a:u16", "moved a first>after c; retyped a int8>int16"},
		"condition":      {"a:u8 b:u8", "a:u8 b:u8_If=a", "condition b always>if a"},
		"repeated names": {"u:u8 a:u8 u:u16", "u:u32 u:u8 a:u8 u:u16", "added u#1 >int32"},
		"in a row":       {array + "x:u8" + end, array + "x:u8 y:u8" + end, "added r[].y >int8"},
		"array moved":    {array + "x:u8" + end + " a:u8 b:u8 c:u8", "a:u8 b:u8 c:u8 " + array + "x:u8" + end, "moved r first>after c"},
		"substruct":      {"p:u8_Substruct=P_Size=9", "p:u8_Substruct=P_Size=20", "retyped p substruct[9] (P)>substruct[20] (P); retyped p[19].x int8>int16"},
		"very many":      {"z:u8 " + many.String(), "n:u8 " + many.String() + "z:u8", "added n >int8; moved z first>after f4999"},
	} {
		t.Run(name, func(t *testing.T) {
			set := bench(t, fmt.Sprintf(`
				<Struct Name="P" ClientVersion="1">%s</Struct><Struct Name="P" ClientVersion="2">%s</Struct>
				<Struct Name="S" ClientVersion="1">%s</Struct><Struct Name="S" ClientVersion="2">%s</Struct>`,
				data("x:u8"), data("x:u16"), data(c[0]), data(c[1]))).Builder
			older, err := listing.Of(set, "S", 1)
			require.NoError(t, err)
			newer, err := listing.Of(set, "S", 2)
			require.NoError(t, err)
			assert.Equal(t, c[2], lines(diff.Versions(older, newer)))
		})
	}
}

func TestPackets(t *testing.T) {
	b := bench(t, `<Struct Name="S" ClientVersion="0">`+data(`f:f32 v:u8_Size=2 raw:bytes_Length=1 :pad_Length=1 n:u8
		<Data_ElementName=r_Type=array_ArraySize=n> x:u8 </Data>`)+`</Struct>`)
	decode := func(text string) *workbench.Report {
		data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
		require.NoError(t, err)
		return b.Decode(workbench.Packet{Data: data, Structs: []string{"S"}})
	}
	const base = "0000c07f 0102 aa 00 01 07"
	for other, want := range map[string]string{
		base:                            "",
		"0100c07f 0102 aa 00 01 07":     `changed f "NaN">"NaN:0x7fc00001"`,
		"0000c07f 0103 bb 01 01 07":     `changed v[1] 2>3; changed raw "aa">"bb"; changed (pad) "00">"01"`,
		"0000c07f 0102 aa 00 02 0708ff": `changed n 1>2; added r[1].x >8; added (left over) >"ff"`,
		"0000c07f 0102 aa 00 01":        `removed r[0].x 7>`,
	} {
		assert.Equal(t, want, lines(diff.Packets(decode(base), decode(other), diff.Style{})), other)
	}
}
