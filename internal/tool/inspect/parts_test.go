package inspect_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

func TestPartsOfEverQuestPackets(t *testing.T) {
	dir := filepath.Join(reference.Root(), "eq2", "wire", "testdata")
	xml, err := os.ReadFile(filepath.Join(dir, "world.xml"))
	require.NoError(t, err)
	s := serve(t, string(xml))
	s.config.Options.Opcodes, err = eq2.LoadOpcodeTable(filepath.Join(dir, "opcodes.conf"))
	require.NoError(t, err)
	s.restart()

	const sent = "\n\n-- OP_Any --\nSERVER -> 192.0.2.2\n0000:\t"
	input := s.call("input", "-- OP_LoginByNumRequestMsg --\n192.0.2.2 -> SERVER\n0000:\t01 07 00 00 00 22 02"+
		sent+"00 03 03 00 00 00 81 0a 03"+
		sent+"00 03 03 00 00 00 81 01 03"+
		sent+"00 02 0c 00 00 00 ff 10 00 02 04 00 00 00 81 05\n0010:\t7f 4d"+
		sent+"00 02 0e 00 00 00 ff 12 00 07 00 00 00 00 04 09\n0010:\t81 03 03 00\n").Input
	show := func(index int) reply { return s.call("packet", object{"input": input, "index": index}) }

	sheet := show(2)
	assert.Equal(t, "WS_CharacterSheet exact 0b"+strings.Repeat("00", 9), sheet.Struct+" "+sheet.Outcome+" "+sheet.Hex)
	assert.Equal(t, "0c", s.call("edit", object{"input": input, "index": 2, "path": "level", "value": "12"}).Hex[:2])

	create := show(3)
	assert.Equal(t, "exact 0205"+strings.Repeat("00", 210), create.Outcome+" "+create.Hex)
	assert.Equal(t, "Substruct_SpawnPositionStruct", create.Rows[2].Label)
	x := create.Rows[3]
	assert.Equal(t, []any{"parts[1].x", 1, 1, 2, ""}, []any{x.Path, x.Depth, x.Start, x.End, x.Edit})

	unknown := show(4)
	assert.Equal(t, "failed", unknown.Outcome)
	assert.Empty(t, unknown.Rows)
}
