package command

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const razorPings = `03:04:05.0600: Client -> Server 0x73 (Length: 2)
0000   73 01

03:04:05.0600: Server -> Client 0x22 (Length: 3)
0000   22 02 00

03:04:05.0600: Server -> Client 0x73 (Length: 3)
0000   73 02 99
`

func TestDecodeFilter(t *testing.T) {
	for flags, lines := range map[string]string{
		"--filter ping": "1 7", `--filter "sequence == 2"`: "4 7", "--filter opcode:0x73 --filter to_client": "7",
		"--filter struct:PingMessage": "1 7",
	} {
		assert.Equal(t, lines, column(t, succeed(t, razorPings, "decode --json --protocol uo "+flags), "line"), flags)
	}

	got := execute(t, razorPings, "decode", "--protocol", "uo", "--filter", "sequense == 2")
	assert.Equal(t, []any{exitOK, ""}, []any{got.status, got.stdout})
	assert.Contains(t, got.stderr, `no packet has a field "sequense"; did you mean "sequence"?`)
	got = execute(t, razorPings, split("decode --json --protocol uo --struct PingMessage")...)
	assert.Equal(t, "1 4 7", column(t, got.stdout, "line"), "--struct reads every entry of a log as that struct")
	assert.Equal(t, exitBadUsage, execute(t, "", "decode", "--filter", "sequence ==").status)

	got = execute(t, razorPings+"0020   00\n", "decode", "--protocol", "uo", "--filter", "MoveConfirm")
	assert.Equal(t, exitBadInput, got.status, "a fault in the input is never filtered out")
}

func TestDecodeHintsAtTheProtocolOfALog(t *testing.T) {
	assert.Contains(t, execute(t, razorPings, "decode").stderr, "give --protocol uo")
	assert.NotContains(t, execute(t, "7301\n", "decode").stderr, "--protocol uo")
}

func TestFiltersAndPartsOfEverQuestPackets(t *testing.T) {
	const create, update, sheet = "OP_EqCreateGhostCmd", "OP_EqUpdateGhostCmd", "OP_UpdateCharacterSheetMsg"
	for filter, want := range map[string]string{
		"x == 5 and index == 2": create, "spawn_index == 2": create + " " + update, "struct:position text:6": update,
		"level == 11": sheet, "opcode:0x12": update, "opcode:2/0x10": create, "opcode:3": sheet + " " + sheet, "opcode:createghost": create,
	} {
		got := execute(t, smallLog(t, "L12cu"), append(split("decode --json"+smallWorld()), "--filter", filter)...)
		assert.Equal(t, want, column(t, got.stdout, "opcode"), filter)
		assert.NotContains(t, got.stderr, "no packet", filter)
	}
	got := execute(t, smallLog(t, "Lu1"), split("decode --json --filter struct:WS_CharacterSheet"+smallWorld())...)
	assert.Equal(t, sheet, column(t, got.stdout, "opcode"))
	assert.Contains(t, got.stderr, "its create is missing", "a fault in the input is never filtered out")
}
