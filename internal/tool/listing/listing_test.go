package listing_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func load(t *testing.T, sources ...builder.Source) *builder.StructBuilder {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(sources...))
	return sb
}

func TestFields(t *testing.T) {
	sb := load(t, builder.Reader("a.xml", strings.NewReader(`
		<Struct Name="P" ClientVersion="1"><Data ElementName="x" Type="u8" IfVariableEquals="lost"/></Struct>
		<Struct Name="S" ClientVersion="1">
			<Data ElementName="a" Type="u8" Bits="3" Default="1"/>
			<Data Type="align"/>
			<Data ElementName="dead" Type="u32" IfVariableSet="missing"/>
			<Data ElementName="p" Substruct="P" Size="2"/>
			<Data ElementName="r" Type="array" ArraySize="3"><Data ElementName="v" Type="u16" Size="2" ByteOrder="big"/></Data>
			<Data Type="group" Prefix="u8"><Data ElementName="t" Type="text" Length="4" Encoding="ascii"/></Data>
			<Data ElementName="old" Type="u8" If="client below 2"/>
			<Data ElementName="c" Type="u8" If="a below 2 or flag(f)" IfVariableNotSet="a"/>
			<Data ElementName="o" Type="u16" OversizedValue="255"/>
		</Struct>`)))
	s, err := listing.Of(sb, "S", types.Latest)
	require.NoError(t, err)
	var lines []string
	for _, f := range s.Fields {
		lines = append(lines, strings.Join([]string{f.Offset.String(), f.Size.String(), f.Path, f.Form(), f.Condition}, "|"))
	}
	assert.Equal(t, []string{
		"0|0:3|a|int8 (3-bit, default 1)|",
		"0:3|0:5|(align)|align|",
		"|4|dead|int32|never",
		"1||p|substruct[2] (P)|",
		"1|1|p[0].x|int8|",
		"2|1|p[1].x|int8|",
		"3|12|r|array (always 3)|",
		"0|4|r[].v|int16[2] (big-endian)|",
		"15|1|(group)|int8 (bytes in the group)|",
		"16|4|t|text (ascii, length 4)|",
		"20|1|c|int8|(a < 2 or flag(f)) and not marked(a)",
		"||o|int16 (oversized from 255, marker 0xFF)|",
	}, lines)
	assert.Equal(t, []types.Version{1, 2}, s.Versions)
	assert.False(t, s.Fixed)

	text, err := json.Marshal(s.Fields[1])
	require.NoError(t, err)
	assert.JSONEq(t, `{"path":"(align)","type":"align","offset":0.375,"size":0.625}`, string(text))
	_, err = listing.Of(sb, "S", 0)
	assert.ErrorIs(t, err, builder.ErrNoDefinition)
}

func TestOffsetsAndSizesAgreeWithTheDecoder(t *testing.T) {
	for _, name := range []string{"uo", "mmosg", "world"} {
		t.Run(name, func(t *testing.T) {
			sources := []builder.Source{builder.Protocol(name)}
			if name == "world" {
				sources = nil
				for _, path := range reference.Definitions(t, name) {
					sources = append(sources, builder.File(path))
				}
			}
			sb, checked := load(t, sources...), 0
			for _, name := range sb.StructNames() {
				checked += requireAgreement(t, sb, name)
			}
			assert.Greater(t, checked, 50)
		})
	}
}

// requireAgreement traces a fresh packet, and returns how many offsets it compared.
func requireAgreement(t *testing.T, sb *builder.StructBuilder, name string) (checked int) {
	t.Helper()
	s, err := listing.Of(sb, name, types.Latest)
	require.NoError(t, err)
	ps, err := sb.GetStruct(name, types.Latest)
	require.NoError(t, err)
	data, err := ps.Serialize()
	require.NoError(t, err, name)
	require.GreaterOrEqual(t, len(data), s.Size, name)
	require.True(t, !s.Fixed || len(data) == s.Size, name)

	fields := map[string][]listing.Field{}
	for _, f := range s.Fields {
		fields[f.Path] = append(fields[f.Path], f)
	}
	spans, _ := ps.Trace(data) // An item cannot be read, but all before it can.
	for _, span := range spans {
		if same := fields[span.Path]; len(same) == 1 && same[0].Offset != nil {
			require.EqualValues(t, span.Offset, *same[0].Offset/8, "%s %s", name, span.Path)
			checked++
		}
	}
	return checked
}

func TestList(t *testing.T) {
	sb, old := load(t, builder.Protocol("uo")), types.Dotted(5, 0, 0, 0)
	assert.Equal(t, []listing.Entry{{Name: "DropItem", Versions: []types.Version{0}, Opcodes: []string{"0x08"}, Direction: "to_server"}},
		listing.List(sb, listing.Filter{Words: []string{"0X08"}, Client: &old, Direction: types.ToServer}))
	assert.Len(t, listing.List(sb, listing.Filter{Words: []string{"item", "drop"}})[0].Versions, 2)
	assert.Empty(t, listing.List(sb, listing.Filter{Words: []string{"DropItem"}, Direction: types.ToClient}))
}
