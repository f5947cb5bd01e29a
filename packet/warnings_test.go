package packet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/packet"
)

// warnedFields returns the path of each warning, and checks that all are of one kind.
func warnedFields(t *testing.T, ps *packet.PacketStruct, kind error) (paths []string) {
	t.Helper()
	for _, warning := range ps.Warnings() {
		assert.ErrorIs(t, warning, kind)
		paths = append(paths, warning.Field)
	}
	return paths
}

func TestValueThatIsLeftOutGivesAWarning(t *testing.T) {
	for name, c := range map[string]struct {
		data, json, digits string
		leftOut            []string
	}{
		"number":              {`<v:u8 If="k"/>`, `{"v":9}`, "00", []string{"v"}},
		"classic condition":   {`<v:int8 IfVariableSet="k"/>`, `{"v":9}`, "00", []string{"v"}},
		"list":                {`<v:u8 Size="2" If="k"/>`, `{"v":[0,9]}`, "00", []string{"v"}},
		"text and bytes":      {`<v:text Prefix="u8" If="k"/><w:bytes Prefix="u8" If="k"/>`, `{"v":"a","w":"01"}`, "00", []string{"v", "w"}},
		"zero over a default": {`<v:u8 Default="2" If="k"/>`, `{"v":0}`, "00", []string{"v"}},
		"array, not its count": {
			`<Data Type="group" If="k"><n:u8/><rows:array ArraySize="n"><v:u8/></></>`, `{"rows":[{"v":1}]}`, "00", []string{"rows"},
		},
		"in a row": {
			`<rows:array ArraySize="2"><on:u8/><v:u8 If="on"/></>`, `{"rows":[{"on":1,"v":7},{"v":8}]}`, "00 0107 00", []string{"rows[1].v"},
		},
		"in a substruct":      {`<Data ElementName="p" Substruct="Point" If="k"/>`, `{"p":{"x":1}}`, "00", []string{"p.x"}},
		"no alternative":      {`<v:u8 If="k == 1"/><v:u16 If="k == 2"/>`, `{"v":9}`, "00", []string{"v"}},
		"another alternative": {`<v:u8 If="k == 1"/><v:u16 If="k == 2"/>`, `{"k":2,"v":9}`, "02 0900", nil},
		"written":             {`<v:u8 If="k"/>`, `{"k":1,"v":9}`, "01 09", nil},
		"not given":           {`<v:u8 Default="2" If="k"/><w:text Length="2" If="k"/><x:bytes Length="2" If="k"/>`, `{}`, "00", nil},
	} {
		t.Run(name, func(t *testing.T) {
			ps := short(t, `<k:u8/>`+c.data)
			require.NoError(t, ps.UnmarshalJSON([]byte(c.json)))
			assert.Equal(t, c.leftOut, warnedFields(t, ps, packet.ErrLeftOut))
			writes(t, ps, c.digits)

			require.NoError(t, ps.LoadPacketData(unhex(t, c.digits)))
			assert.Empty(t, ps.Warnings(), "a packet that was read leaves nothing out")
		})
	}
}

func TestRowsAboveMaxArraySizeGiveAWarning(t *testing.T) {
	for _, count := range []string{"ArraySizeVariable", "ArraySize"} {
		t.Run(count, func(t *testing.T) {
			ps := short(t, `<n:u8/><rows:array `+count+`="n" MaxArraySize="2"><v:u8/></>`)
			require.NoError(t, ps.SetArrayLengthByName("rows", 2))
			assert.Empty(t, ps.Warnings())

			require.NoError(t, ps.SetArrayLengthByName("rows", 5))
			assert.Equal(t, []string{"rows"}, warnedFields(t, ps, packet.ErrLimit))
			writes(t, ps, "05 0000000000")
			assert.ErrorIs(t, ps.LoadPacketData(must(ps.Serialize())), packet.ErrLimit)
		})
	}
}

func TestLineBreakInAKeyStaysInItsMessage(t *testing.T) {
	err := short(t, `<a:u8/>`).UnmarshalJSON([]byte(`{"x\nFORGED":1}`))
	require.ErrorIs(t, err, packet.ErrUnknownField)
	assert.Contains(t, err.Error(), `x\nFORGED`)
	assert.NotContains(t, err.Error(), "\n")
}
