package interp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// plainFields makes random plain definitions, whose few names often collide.
func plainFields(random *rand.Rand, depth int) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	name := func() string { return pick("a", "b", "c", "d", "e") }
	var xml strings.Builder
	for range 1 + random.IntN(4) {
		var attributes, content string
		switch kind := random.IntN(10); {
		case kind < 2 && depth < 3:
			attributes, content = `Type="array" ArraySize="`+pick(name(), name(), name(), "2")+`"`, plainFields(random, depth+1)
		case kind < 3 && depth < 3:
			attributes, content = `Type="array" Until="0"`, field("id", "u8")+plainFields(random, depth+1)
		case kind < 4 && depth < 3:
			attributes, content = pick(`Type="group"`, `Type="group" Prefix="u8"`, `Type="group" ByteOrder="big"`), plainFields(random, depth+1)
		case kind < 5 && depth < 3 && random.IntN(2) == 0:
			// What runs to the end stands last in a group with a length.
			tail := pick(field("rest", "bytes"), array("rest", `Until="end"`, octet), `<Data ElementName="rest" Type="u8" If="remaining"/>`,
				`<Data Type="zlib">`+plainFields(random, depth+1)+`</Data>`)
			attributes, content = `Type="group" Prefix="u8"`, plainFields(random, depth+1)+tail
		default:
			attributes = "Type=" + pick(`"u8"`, `"u8"`, `"u8"`, `"i8"`, `"u16"`, `"u16" ByteOrder="big"`, `"u8" Bits="3"`, `"i8" Bits="2"`, `"bool"`, `"f32"`, `"u8" Size="2"`,
				`"u8" Default="1"`, `"u8" Value="1"`, `"text" Prefix="u8"`, `"text" Terminated="true"`, `"bytes" Prefix="u8"`, `"char" Size="2"`, `"color"`, `"int16" Size="3" OversizedByte="2"`)
		}
		if random.IntN(3) == 0 {
			attributes += ` If="` + pick("", "not ") + name() + pick("", " == 1", " > 1", " has 2") + `"`
		}
		fmt.Fprintf(&xml, `<Data ElementName="%s" %s>%s</Data>`, name(), attributes, content)
	}
	return xml.String()
}

// steersWhileAbsent reports whether a value that is not written can govern other fields.
func steersWhileAbsent(l *layout.Layout) bool {
	return slices.ContainsFunc(l.Fields, func(f *layout.Field) bool {
		return len(f.Guards) > 0 && (f.Primary.Tested || len(f.Primary.Counts) > 0)
	})
}

func TestRandomPlainDefinitionsKeepTheirPackets(t *testing.T) {
	packets, definitions := 0, 2000/sampling(1, 5)
	for seed := range uint64(definitions) {
		random := rand.New(rand.NewPCG(seed, 0))
		xml := plainFields(random, 0) + plainFields(random, 0)
		blank := define(t, types.Limits{Rows: 50}, xml)
		written := blank.Clone()
		fill(random, inner(written), inner(written).Layout().Root, nil)
		if data, err := written.Serialize(); err == nil && mirrors(inner(blank).Layout()) && !steersWhileAbsent(inner(blank).Layout()) {
			require.True(t, checkDecode(t, blank, data, xml), "%s: %x", xml, data)
			require.NoError(t, written.LoadPacketData(data))
			again, err := written.Serialize()
			require.NoError(t, err)
			require.Equal(t, data, again, xml)
		}
		for range 5 {
			data := make([]byte, 40)
			for i := range data {
				data[i] = []byte{0, 0, 1, 1, 1, 2, 3, 0x41}[random.IntN(8)]
			}
			if checkDecode(t, blank, data, xml) {
				packets++
			}
		}
	}
	require.Greater(t, packets, definitions/2)
}
