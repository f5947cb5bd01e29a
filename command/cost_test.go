package command

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// allocated runs the command, and also returns how many bytes it allocated.
func allocated(t *testing.T, stdin string, args ...string) (result, uint64) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := execute(t, stdin, args...)
	runtime.ReadMemStats(&after)
	return r, after.TotalAlloc - before.TotalAlloc
}

func TestAFailedDecodeShowsOnlyWhatWasRead(t *testing.T) {
	const counts = `<Data ElementName="h" Type="u16"/><Data ElementName="w" Type="u16"/>`
	grid := func(rows, cells string) string {
		return `<Data ElementName="rows" Type="array" ` + rows + `><Data ElementName="cells" Type="array" ` + cells +
			`><Data ElementName="v" Type="u8"/></Data></Data>`
	}
	for name, c := range map[string]struct{ fields, hex, want string }{
		"counted":   {counts + grid(`ArraySize="h"`, `ArraySize="w"`), "ffffffff", `{"h":65535,"w":65535}`},
		"fixed":     {counts + grid(`ArraySize="65535"`, `ArraySize="h"`), "ffff", `{"h":65535}`},
		"unreached": {counts + `<Data ElementName="x" Type="u8"/>` + grid(`ArraySize="h"`, `ArraySize="w"`), "ffffffff", `{"h":65535,"w":65535}`},
		"part read": {
			counts + grid(`ArraySize="1"`, `ArraySize="1"`) + `<Data ElementName="more" Type="array" ArraySize="h">` + grid(`ArraySize="h"`, `ArraySize="w"`) + `<Data ElementName="x" Type="u8"/></Data>`,
			"ffffffff07", `{"h":65535,"w":65535,"rows":[{"cells":[{"v":7}]}]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			file := save(t, "s.xml", `<Struct Name="S" ClientVersion="1">`+c.fields+`</Struct>`)
			r, bytes := allocated(t, "", "decode", "-d", file, "--struct", "S", "--json", c.hex)
			assert.Equal(t, 1, r.status)
			assert.Contains(t, r.stdout, `"fields":`+c.want+`,"consumed"`)
			assert.Less(t, bytes, uint64(32<<20))
		})
	}
}

func TestOneVersionIsCompiledWhenOneWillDo(t *testing.T) {
	var fields strings.Builder
	for version := 2; version <= 200; version++ {
		fmt.Fprintf(&fields, `<Data ElementName="f%d" Type="u8" If="client below %[1]d"/>`, version)
	}
	file := save(t, "s.xml", `<Struct Name="P" ClientVersion="1"><Data ElementName="x" Type="u8" If="flag(f)"/></Struct>
		<Struct Name="S" ClientVersion="1"><Data ElementName="p" Substruct="P" Size="2000"/>`+fields.String()+`</Struct>`)
	r, oneVersion := allocated(t, "", "describe", "-d", file, "S")
	require.Zero(t, r.status, r.stderr)
	for _, args := range [][]string{
		{"list"},
		{"gen", "--struct", "S", "--client", "200"},
		{"diff", "--struct", "S"},
		{"guess", "--client", "200", "--struct", "S", "--flag", "f", "-"},
	} {
		// An input that is no dump ends guess after it has checked its flags.
		r, bytes := allocated(t, "not a dump\n", append(args, "-d", file)...)
		assert.Equal(t, args[0] == "guess", r.status != 0, r.stderr)
		assert.Less(t, bytes, 10*oneVersion, args[0])
	}
}
