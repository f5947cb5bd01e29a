package describe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func load(t *testing.T, xml string) *builder.StructBuilder {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.ProcessXML("a.xml", strings.NewReader(xml)))
	return sb
}

func layoutOf(t *testing.T, xml string) *describe.Layout {
	t.Helper()
	l, err := load(t, xml).Layout("S", types.Latest)
	require.NoError(t, err)
	return l
}

// tree spells fields as path@offset, with the fields inside them in braces.
func tree(t *testing.T, parent *describe.Field, fields []*describe.Field) string {
	t.Helper()
	var words []string
	for _, f := range fields {
		assert.True(t, f.Parent == parent, "the parent of %s", f.Path())
		word := fmt.Sprintf("%s@%d", f.Path(), f.BitOffset)
		if len(f.Fields) > 0 {
			word += "{" + tree(t, f, f.Fields) + "}"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestFieldsAreATreeInWireOrder(t *testing.T) {
	l := layoutOf(t, `
		<Struct Name="Empty" ClientVersion="1"/>
		<Struct Name="P" ClientVersion="1">
			<Data ElementName="x" Type="u8"/><Data Type="pad" Length="1"/><Data ElementName="y" Type="u8"/><Data Type="pad" Length="1"/>
		</Struct>
		<Struct Name="S" ClientVersion="1">
			<Data ElementName="first" Substruct="Empty"/>
			<Data ElementName="p" Substruct="P" Size="2"/>
			<Data ElementName="r" Type="array" ArraySize="2"><Data ElementName="v" Type="u8" Bits="4"/></Data>
			<Data Type="group" Prefix="u8"><Data ElementName="s" Type="EQ2_8BitString" Size="2"/></Data>
			<Data ElementName="last" Substruct="Empty"/>
		</Struct>`)
	assert.Equal(t, "first@0 p[0]@0{p[0].x@0 (pad)@8 p[0].y@16} (pad)@24 p[1]@32{p[1].x@32 (pad)@40 p[1].y@48} (pad)@56 "+
		"r@64{r[].v@0} (group)@72 s[0]@80 s[1]@-1 last@-1", tree(t, nil, l.Fields))
	assert.False(t, l.FixedSize)
}

func TestFieldsKnowEachOther(t *testing.T) {
	l := layoutOf(t, `<Struct Name="S" ClientVersion="1">
		<Data ElementName="n" Type="u8" Default="2"/>
		<Data ElementName="v" Type="i8" Default="-1" If="n"/>
		<Data ElementName="v" Type="u16" If="not n"/>
		<Data ElementName="r" Type="array" ArraySizeVariable="n"><Data ElementName="x" Type="u8"/></Data>
		<Data ElementName="r" Type="array" ArraySizeVariable="n"><Data ElementName="y" Type="u8"/></Data>
		<Data ElementName="tail" Type="f32" Value="1.5" If="remaining and flag(f)"/>
	</Struct>`)
	require.Len(t, l.Fields, 6)
	n, v, otherV, r, otherR, tail := l.Fields[0], l.Fields[1], l.Fields[2], l.Fields[3], l.Fields[4], l.Fields[5]
	assert.Equal(t, []any{uint64(2), int64(-1), float32(1.5)}, []any{n.Default, v.Default, tail.Default})
	assert.Equal(t, []string{"v", "v", "r#1", "r"}, []string{v.Key, otherV.Key, r.Key, otherR.Key})
	assert.Same(t, v, otherV.Shares)
	assert.Same(t, r, otherR.Shares)
	assert.Same(t, r.Fields[0], otherR.Fields[0])
	assert.Same(t, r, n.Counts[0])
	assert.Equal(t, "r#1[7].x", r.Fields[0].Path(7))
	assert.True(t, tail.Optional && tail.Constant)
	assert.Equal(t, "S a.xml:7", fmt.Sprintf("%s %s:%d", tail.Struct, tail.File, tail.Line))
	assert.Equal(t, []string{"f"}, l.Flags)
}

func TestBuilderAndPacketGiveOneDescriptionForEachVariant(t *testing.T) {
	sb := load(t, `
		<Struct Name="S" ClientVersion="10"><Data ElementName="a" Type="u8" If="client below 20"/></Struct>
		<Struct Name="A" ClientVersion="1"/>
		<Struct Name="S" ClientVersion="30"><Data ElementName="a" Type="u32"/></Struct>`)
	assert.Equal(t, []string{"S", "A"}, sb.StructNames())
	variants := sb.Variants("S")
	require.Len(t, variants, 3)
	for i, want := range []struct {
		client, version, from types.Version
		size                  int
	}{{19, 10, 10, 1}, {65536 + 25, 10, 20, 0}, {types.Latest, 30, 30, 4}} {
		ps, err := sb.GetStruct("S", want.client)
		require.NoError(t, err)
		l := ps.Layout()
		assert.Equal(t, []any{want.version, want.from, want.size, true}, []any{l.Version, l.From, l.MinSize, l.FixedSize})
		assert.Equal(t, variants[i], l.Variant)
		v, err := sb.Variant("S", want.client)
		require.NoError(t, err)
		assert.Equal(t, variants[i], v)
		shared, err := sb.Layout("S", want.client)
		require.NoError(t, err)
		assert.Same(t, l, shared)
	}
	_, err := sb.Layout("S", 9)
	assert.ErrorIs(t, err, builder.ErrNoDefinition)
	_, err = sb.Variant("T", 10)
	assert.ErrorIs(t, err, builder.ErrUnknownStruct)
	assert.Empty(t, sb.Variants("T"))
	assert.Nil(t, sb.LoadedProtocol())
}

func TestAPacketBuiltInCodeDescribesWhatItHasNow(t *testing.T) {
	ps := packet.NewPacketStruct()
	assert.Empty(t, ps.Layout().Fields)
	d := packet.NewDataStruct()
	d.SetName("a")
	d.SetDataType(types.DataStructInt16)
	require.NoError(t, ps.AddDataStruct(d))
	assert.Equal(t, "a@0", tree(t, nil, ps.Layout().Fields))
}
