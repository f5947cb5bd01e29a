package command

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFixMendsAndThenLints(t *testing.T) {
	const overlay = `<Overlay><Struct Name="Mine" opcode=" 0x02"><Data Include="PingMessage"/></Struct></Overlay>`
	path := save(t, "a.xml", overlay)
	content := func() string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(data)
	}

	got := execute(t, "", "lint", "--fix", path)
	assert.Equal(t, exitBadInput, got.status)
	assert.Contains(t, got.stderr, "no file was mended")
	assert.Contains(t, got.stdout, "[bad-framing]")
	assert.Equal(t, overlay, content())

	got = execute(t, "", "lint", "--fix", "--all", "--protocol", "uo", path)
	assert.Equal(t, path+": mended 2 slips\n", got.stderr)
	assert.NotContains(t, got.stdout, "note:")
	assert.Equal(t, strings.Replace(overlay, `opcode=" `, `Opcode="`, 1), content())

	assert.Equal(t, exitBadUsage, execute(t, "", "lint", "--fix", "--protocol", "uo").status)
}
