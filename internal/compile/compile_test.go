package compile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
)

func compile(t *testing.T, data string) *layout.Layout {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.ProcessXML("t.xml", strings.NewReader(`<Struct Name="In" ClientVersion="1"><Data ElementName="f" Type="u8"/></Struct>
<Struct Name="Out" ClientVersion="1"><Data ElementName="q" Substruct="In"/></Struct>
<Struct Name="T" ClientVersion="1">`+data+`</Struct>`)))
	p, err := sb.GetStruct("T", 1)
	require.NoError(t, err)
	return private.Of(p).Layout()
}

func TestNamesAndPaths(t *testing.T) {
	l := compile(t, `<Data ElementName="n" Type="u8"/><Data ElementName="n" Type="u8"/><Data ElementName="a.b[0]" Type="u8"/>
<Data ElementName="tag" Type="EQ2_8BitString" Size="3"/><Data ElementName="p" Substruct="Out" Size="2"/>
<Data ElementName="rows" Type="array" ArraySize="n"><Data ElementName="s" Substruct="Out"/></Data>`)
	assert.Equal(t, []string{"n", "n", "a.b[0]", "tag", "tag_1", "tag_1_2", "p_q_f_0_0", "p_q_f_0_1", "rows", "s_q_f_0"}, slices.Collect(l.Names()))
	paths := slices.Collect(l.Paths)
	require.Equal(t, []string{"n#1", "n", "a.b[0]", "tag[0]", "tag[1]", "tag[2]", "p[0].q.f", "p[1].q.f", "rows", "rows[].s.q.f"}, paths)
	for i, path := range paths {
		route, ok := l.Resolve(path)
		require.True(t, ok, path)
		assert.Same(t, l.Fields[i], route.Field, path)
	}
}

func TestSplitIndex(t *testing.T) {
	stem, row, ok := layout.SplitIndex("a_1_20")
	assert.Equal(t, []any{"a_1", 20, true}, []any{stem, row, ok})
	for _, name := range []string{"", "a", "a_", "a1", "7", "a_01", "a_-1", "a_12345678901"} {
		_, _, ok := layout.SplitIndex(name)
		assert.False(t, ok, name)
	}
}

func TestFixedSize(t *testing.T) {
	const variable = -1
	for data, want := range map[string]int64{
		``: 0,
		`<Data ElementName="r" Type="array" ArraySize="65535"><Data ElementName="s" Type="array" ArraySize="65535"><Data Include="In"/></Data></Data>`: 65535 * 65535,
		`<Data ElementName="a" Type="u16" Size="3"/><Data ElementName="s" Type="text" Length="2" Encoding="utf-16be"/>`:                                10,
		`<Data ElementName="r" Type="array" ArraySize="3"><Data ElementName="v" Type="u8" Bits="3"/></Data><Data Include="In"/>`:                       3,
		`<Data Type="group" Prefix="u16"><Data Include="In"/></Data><Data ElementName="late" Type="u8" If="client > 1"/>`:                              3,
		`<Data ElementName="a" Type="u8" IfFlagSet="f"/>`:                                                                                              variable,
		`<Data ElementName="a" Type="int16" OversizedValue="255"/>`:                                                                                    variable,
		`<Data ElementName="n" Type="u8"/><Data ElementName="r" Type="array" ArraySize="n"><Data ElementName="v" Type="color"/></Data>`:                variable,
	} {
		whole := lower.Size(compile(t, data))
		size := whole.LeastBytes()
		if whole.Varies {
			size = variable
		}
		assert.Equal(t, want, size, data)
	}
}

func TestConditionsThatQuirksDecideCostNothing(t *testing.T) {
	for condition, dead := range map[string]bool{
		`IfVariableSet="root"`: true, `IfVariableNotSet="root"`: false, `IfVariableSet="stat_type"`: true, `IfVariableSet="stat_type_%i"`: true,
		`IfVariableEquals="stat_type_%i"`: true, `IfVariableNotEquals="stat_type_%i"`: false, `IfFlagSet="f"`: true, `IfFlagNotSet="f"`: false,
	} {
		l := compile(t, `<Data ElementName="root" Type="u8"/><Data ElementName="rows" Type="array" ArraySizeVariable="root">
<Data ElementName="stat_type" Type="int16"/><Data ElementName="v" Type="u8" `+condition+`/></Data>`)
		v := l.Fields[len(l.Fields)-1]
		assert.Equal(t, dead, v.IsDead(), condition)
		assert.Equal(t, dead, len(v.Guards) > 0, condition)
	}
}
