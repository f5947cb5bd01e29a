package packet_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

func TestJSONKeepsADefaultApartFromTheSameValueStored(t *testing.T) {
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.ProcessXML("a.xml", strings.NewReader(`<Struct Name="A" ClientVersion="1">
		<Data ElementName="v" Type="int8" Size="2" DefaultByteValue="1"/>
		<Data ElementName="seen" Type="int8" IfVariableSet="v"/></Struct>`)))
	for input, want := range map[string][]byte{
		`{}`:          {1, 1},
		`{"v":[1,1]}`: {1, 1, 0},
		`{"v":[0]}`:   {0, 1, 0},
		`{"v":[0,0]}`: {0, 0},
	} {
		text := []byte(input)
		for range 2 {
			ps, err := sb.GetStruct("A", 1)
			require.NoError(t, err)
			require.NoError(t, ps.UnmarshalJSON(text))
			got, err := ps.Serialize()
			require.NoError(t, err)
			require.Equal(t, want, got, "%s", text)
			text, err = ps.MarshalJSON()
			require.NoError(t, err)
		}
	}
}

func TestJSONKeepsTheMarkOfAnAbsentField(t *testing.T) {
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.ProcessXML("a.xml", strings.NewReader(`<Struct Name="A" ClientVersion="1">
		<Data ElementName="c" Type="u8"/>
		<Data ElementName="v" Type="u8" Default="2" If="c"/>
		<Data ElementName="seen" Type="u8" IfVariableSet="v"/></Struct>`)))
	ps, err := sb.GetStruct("A", 1)
	require.NoError(t, err)
	require.NoError(t, ps.UnmarshalJSON([]byte(`{"v":2}`)))
	text, err := ps.MarshalJSON()
	require.NoError(t, err)
	require.JSONEq(t, `{"c":0,"v":2,"seen":0}`, string(text))
}
