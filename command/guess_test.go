package command

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

func TestGuessRanksVersions(t *testing.T) {
	out := succeed(t, "0100000001004107", "guess --json --struct LS_LoginReply --client 1193")
	assert.Equal(t, "1096 1193", column(t, out, "version"))
	assert.Equal(t, "exact failed", column(t, out, "outcome"))
	assert.Contains(t, column(t, out, "why"), "fails at item_count, byte 8")
}

func TestABlobOfTheRightSizeDoesNotWin(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="Blob" ClientVersion="1"><Data ElementName="a" Type="int8" Size="12"/></Struct>
		<Struct Name="Floats" ClientVersion="1"><Data ElementName="a" Type="float" Size="3"/></Struct>
		<Struct Name="Text" ClientVersion="1"><Data ElementName="a" Type="EQ2_16Bit_String"/></Struct>`)
	for data, want := range map[string]string{
		"0a00 48656c6c6f20796f7521":  "Text Blob Floats",
		"0000803f 0000c8c2 cdcccc3d": "Floats Blob Text",
		"0a00 0102030405060708090a":  "Blob",
	} {
		assert.Regexp(t, "^"+want, column(t, succeed(t, data, "guess --json -d", definitions), "struct"))
	}
}

func TestGuessAmongFrames(t *testing.T) {
	assert.Regexp(t, `^(MoveConfirm ResyncRequest|ResyncRequest MoveConfirm)`, column(t, succeed(t, "220102", "guess --json --protocol uo"), "struct"))
	assert.Regexp(t, `(?m)^ +\d+  SupportFeatures +0 +fits exactly$`, succeed(t, "b90001", "guess --protocol uo"))
}

func TestGuessSumsUpALog(t *testing.T) {
	assert.Equal(t, `exact  left over  failed  no struct  struct                  first misfit
    1          1       1          0  Demo v1                 line 27: fails at text, byte 0: truncated: need 5 bytes, have 2
    1          0       0          0  LoginByNumRequest v150
    1          0       0          0  Short v1
    1          0       0          0  Wide v1
    0          0       0          1  0x0201                  line 37: the opcode is not in the table
    0          0       0          1  OP_Bare                 line 32: no struct has this opcode
    0          0       0          1  Session Request         line 1: a session handshake, which holds no struct
9 packets: 4 exact, 1 with bytes left over, 1 failed, 3 with no struct
`, succeed(t, collectorLog(t), "guess"+logFlags(t)))

	lines := strings.Split(succeed(t, collectorLog(t), "guess --json"+logFlags(t)), "\n")
	assert.Contains(t, lines[8], `"better":{"struct":"Demo","version":2000,"outcome":"exact"`)
	assert.Equal(t, `{"packets":9,"exact":4,"left_over":1,"failed":1,"raw":3}`, lines[9])
}

func TestRealTraffic(t *testing.T) {
	var set string
	for _, file := range reference.Definitions(t, "world") {
		set += " -d " + quoted(file)
	}
	data, err := os.ReadFile(reference.Path(t, "eq2/captures.jsonl"))
	require.NoError(t, err)
	// One input, so that the set is loaded once.
	var dumps, want string
	for line := range strings.Lines(string(data)) {
		var c struct{ Struct, Hex string }
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		// Without text, or packed, the bytes do not tell their struct.
		if c.Struct != "WS_PlayerTrade" && c.Struct != "WS_UpdateSpellBook" {
			dumps, want = dumps+c.Hex+"\nand then this one:\n", want+c.Struct+" "
		}
	}
	assert.Equal(t, want+"-", column(t, succeed(t, dumps, "guess --json"+set), "struct"))
}
