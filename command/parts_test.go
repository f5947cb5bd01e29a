package command

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// logForm writes a recorded connection as the collector would.
func logForm(t *testing.T, table *eq2.OpcodeTable, c reference.Connection) (log string) {
	t.Helper()
	for i, p := range c.Packets {
		opcode, err := table.Opcode(p.Opcode, types.Version(c.Client))
		require.NoError(t, err)
		head, route := fmt.Sprintf("0009 %04x", i), fromClient
		if p.Direction == "to_client" {
			head, route = head+"00", fromServer
		}
		if opcode < 0xff {
			head += fmt.Sprintf("%02x", opcode)
		} else {
			head += fmt.Sprintf("ff%02x%02x", byte(opcode), opcode>>8)
		}
		log += block(t, strings.TrimSuffix(p.Opcode+"::"+p.Inner, "::"), route, fmt.Sprintf("%s %x", head, p.Payload))
	}
	return log
}

// TestRecordedConnections reads all the connections of a server from one log, and writes them again.
func TestRecordedConnections(t *testing.T) {
	opcodes := reference.Path(t, "eq2/wire-opcodes.conf")
	table, err := eq2.LoadOpcodeTable(opcodes)
	require.NoError(t, err)
	for _, set := range []string{"login", "world"} {
		flags, sb := " --opcodes "+quoted(opcodes), builder.NewStructBuilder()
		for _, file := range reference.Definitions(t, set) {
			flags += " -d " + quoted(file)
			require.NoError(t, sb.ProcessXMLFile(file))
		}
		var log, payloads strings.Builder
		var packets []reference.Packet
		for _, c := range reference.Connections(t) {
			if c.Defs == set {
				log.WriteString(logForm(t, table, c))
				packets = append(packets, c.Packets...)
			}
		}
		decoded := execute(t, log.String(), split("decode --json"+flags)...)
		require.Equal(t, exitOK, decoded.status, decoded.stderr)
		lines := slices.Collect(strings.Lines(decoded.stdout))
		require.Len(t, lines, len(packets))
		for i, p := range packets {
			checkLine(t, sb, p, lines[i])
			fmt.Fprintf(&payloads, "%x\n", p.Payload)
		}

		encoded := execute(t, decoded.stdout, split("encode"+flags)...)
		assert.Equal(t, exitOK, encoded.status, encoded.stderr)
		assert.NotContains(t, encoded.stderr, "warning:")
		assert.Equal(t, strings.Split(payloads.String(), "\n"), strings.Split(encoded.stdout, "\n"))

		assert.Contains(t, execute(t, log.String(), split("guess"+flags)...).stdout, fmt.Sprintf("%d packets: %[1]d exact", len(packets)))
	}
}

// checkLine checks that each part of a line has the fields of its recorded body.
func checkLine(t *testing.T, sb *builder.StructBuilder, want reference.Packet, text string) {
	t.Helper()
	var line decodedLine
	require.NoError(t, json.Unmarshal([]byte(text), &line))
	parts := line.Parts
	switch {
	case parts == nil:
		parts = []decodedLine{line}
	case want.Kind == "mail" && want.Parts[0].Cut > 0: // The host was not recorded.
		parts = parts[1:]
	}
	assert.Equal(t, []byte(want.Plain), []byte(line.Data))
	require.Len(t, parts, len(want.Parts), want.Kind)
	for i, part := range want.Parts {
		ps, err := sb.GetStruct(part.Struct, line.Client)
		require.NoError(t, err)
		require.NoError(t, wire.Part{Flags: part.Flags, Excluded: part.Exclude}.Prepare(ps))
		require.NoError(t, ps.LoadPacketData(part.Body))
		fields, err := ps.MarshalJSON()
		require.NoError(t, err)
		assert.Equal(t, part.Struct+string(fields), parts[i].Struct+string(parts[i].Fields))
	}
}

// smallWorld returns the flags for the small definitions that package wire is tested with.
func smallWorld() string {
	dir := filepath.Join(reference.Root(), "eq2", "wire", "testdata")
	return " -d " + quoted(filepath.Join(dir, "world.xml")) + " --opcodes " + quoted(filepath.Join(dir, "opcodes.conf"))
}

// smallLog returns a log of client 546, with a block for each letter.
func smallLog(t *testing.T, letters string) (log string) {
	t.Helper()
	for _, letter := range letters {
		b := map[rune][3]string{
			'L': {"OP_LoginByNumRequestMsg", fromClient, "01 07000000 2202"},
			'1': {"OP_UpdateCharacterSheetMsg", fromServer, "00 03 03000000 810a 03"},
			'2': {"OP_UpdateCharacterSheetMsg", fromServer, "00 03 03000000 8101 03"},
			'x': {"OP_UpdateCharacterSheetMsg", fromServer, "00 03 03000000 8101"},
			'i': {"OP_UpdateInventoryMsg", fromServer, "00 05 0100 02000000 8107 00"},
			'c': {"OP_ClientCmdMsg::OP_EqCreateGhostCmd", fromServer, "00 02 0c000000 ff1000 02 04000000 8105 7f4d"},
			'u': {"OP_ClientCmdMsg::OP_EqUpdateGhostCmd", fromServer, "00 02 0e000000 ff1200 07000000 00 04 02 8103 03 00"},
			'?': {"OP_ClientCmdMsg", fromServer, "00 02 04000000 ff9900 aa"},
			'w': {"OP_ClientCmdMsg::OP_WaveCmd", fromServer, "00 02 05000000 ff1600 01 bb"},
		}[letter]
		log += block(t, b[0], b[1], b[2])
	}
	return log
}

// levels returns the level of each sheet in the output of decode --json, "!" for a line with an error, and "." for any other.
func levels(t *testing.T, out string) string {
	t.Helper()
	var words []string
	for text := range strings.Lines(out) {
		var line struct {
			Error string
			Parts []struct{ Fields struct{ Level int } }
		}
		require.NoError(t, json.Unmarshal([]byte(text), &line))
		switch {
		case line.Error != "":
			assert.Empty(t, line.Parts)
			assert.Contains(t, text, `"fields":{}`)
			words = append(words, "!")
		case len(line.Parts) > 0 && line.Parts[0].Fields.Level > 0:
			words = append(words, fmt.Sprint(line.Parts[0].Fields.Level))
		default:
			words = append(words, ".")
		}
	}
	return strings.Join(words, " ")
}

func TestStatesAlongALog(t *testing.T) {
	const gap = "-- OP_UpdateCharacterSheetMsg --\nSERVER -> 192.0.2.2\n0000:\t00 03 03 00 00 00 81 01 03 00 00 00 00 00 00 00 ................\n0020:\t00 00\n\n"
	for name, c := range map[string]struct{ log, flags, want, message string }{
		"sound":              {smallLog(t, "L12cu"), "", ". 10 11 . .", ""},
		"two connections":    {smallLog(t, "L12L1"), "", ". 10 11 . 10", ""},
		"after a failure":    {smallLog(t, "L1x2i"), "", ". 10 ! ! .", "follows a packet that failed"},
		"after missing rows": {smallLog(t, "L1") + gap + smallLog(t, "2i"), "", ". 10 ! ! .", "earlier packets are missing"},
		"no create":          {smallLog(t, "Lu"), "", ". !", ":6: OP_EqUpdateGhostCmd: Substruct_SpawnPositionStruct of spawn 2 at byte 6"},
		"no login":           {smallLog(t, "2icu"), " --client 546", "! ! . .", "--from-start"},
		"from the start":     {smallLog(t, "12"), " --client 546 --from-start", "10 11", ""},
		"before the login":   {smallLog(t, "2L1"), " --client 546", "! . 10", "earlier packets are missing"},
		"no client":          {smallLog(t, "1"), "", "!", "give --client"},
		"one struct":         {smallLog(t, "L1c2"), " --filter struct:WS_CharacterSheet", "10 11", ""},
		"a given struct":     {smallLog(t, "12"), " --client 546 --from-start --struct WS_CharacterSheet", "10 11", ""},
	} {
		r := execute(t, c.log, split("decode --json"+smallWorld()+c.flags)...)
		assert.Equal(t, c.want, levels(t, r.stdout), name)
		assert.Contains(t, r.stderr, c.message, name)
		assert.Equal(t, c.message != "", r.status == exitBadInput, name)
	}
	assert.Contains(t, succeed(t, smallLog(t, "L1x2cuw"), "guess"+smallWorld()), "7 packets: 4 exact, 1 with bytes left over, 2 failed, 0 with no struct")
}

func TestACompressionFlagIsNoLoginOpcode(t *testing.T) {
	// With no title to tell the direction, each also reads as opcode 1 and a request: with bytes left over, and exactly.
	for _, data := range []string{"01 99 04000000 01 8105 02", "01 03 01000000 0a"} {
		log := block(t, "OP_Unknown", fromClient, "01 07000000 2202") + block(t, "OP_Unknown", fromServer, data)
		log = strings.ReplaceAll(log, "SERVER", "192.0.2.1")
		assert.Equal(t, "546 546", column(t, execute(t, log, split("decode --json"+smallWorld())...).stdout, "client"), data)
	}
}

func TestPartsInTheTable(t *testing.T) {
	out := succeed(t, smallLog(t, "L12cu"), "decode"+smallWorld())
	assert.Contains(t, out, "line 11, to_client: WS_CharacterSheet v1, 10 bytes, from 7 bytes on the wire\n0000  0b ")
	assert.Contains(t, out, "OP_EqUpdateGhostCmd, 11 bytes after 9 of framing, time 7\npart: Substruct_SpawnPositionStruct v1, 10 bytes, spawn_index 2\n0000  06 ")

	defs, _, _ := strings.Cut(smallWorld(), " --opcodes")
	assert.Contains(t, succeed(t, smallLog(t, "1"), "decode --client 546"+defs), "it is packed")
}

func TestAFilterLooksIntoParts(t *testing.T) {
	out := succeed(t, smallLog(t, "L1cu"), `decode --json --filter "x == 6"`+smallWorld())
	assert.Equal(t, "OP_EqUpdateGhostCmd", column(t, out, "opcode"))
}

func TestEncodeWritesPayloads(t *testing.T) {
	lines := succeed(t, smallLog(t, "L12cu?w"), "decode --json"+smallWorld())
	assert.Equal(t, []string{
		"070000002202", "03000000810a03", "03000000810103", "0c000000ff1000020400000081057f4d",
		"0e000000ff120007000000000402810303" + "00", "04000000ff9900aa", "05000000ff160001bb",
	}, strings.Fields(succeed(t, lines, "encode"+smallWorld())))

	// A change to one sheet changes the delta of the next.
	edited := strings.Fields(succeed(t, strings.ReplaceAll(lines, `"level":10`, `"level":11`), "encode"+smallWorld()))
	assert.Equal(t, []string{"03000000810b03", "010000000a"}, edited[1:3])

	r := execute(t, strings.Replace(lines, `"level":10`, `"level":11`, 1), split("encode"+smallWorld())...)
	assert.Contains(t, r.stderr, ":2: warning: its own fields differ from those of its first part")

	r = execute(t, strings.Replace(lines, `"x":6`, `"x":600`, 1), split("encode"+smallWorld())...)
	assert.Equal(t, exitBadInput, r.status)
	assert.Contains(t, r.stderr, "x: line 5")

	r = execute(t, strings.Replace(lines, `"time":7`, `"time":-7`, 1), split("encode"+smallWorld())...)
	assert.Contains(t, r.stderr, `line 5: "time" cannot hold this number -7`)

	defs, _, _ := strings.Cut(smallWorld(), " --opcodes")
	assert.Contains(t, execute(t, lines, split("encode"+defs)...).stderr, "line 4: this packet is made of parts; give --opcodes")

	assert.Equal(t, "03000000810a03\n", succeed(t, `{"level":10}`, "encode --struct WS_CharacterSheet --client 546"+smallWorld()))
	assert.Equal(t, exitBadUsage, execute(t, `{}`, split("encode --struct Demo"+logFlags(t))...).status)
}

func TestKeepStates(t *testing.T) {
	log := smallLog(t, "Lcc")
	assert.Contains(t, strings.Split(succeed(t, log, "decode --json"+smallWorld()), "\n")[2], `"x":5`)
	lines := succeed(t, log, "decode --json --keep-states"+smallWorld())
	assert.Contains(t, strings.Split(lines, "\n")[2], `"x":0`)
	payloads := strings.Fields(succeed(t, lines, "encode --keep-states"+smallWorld()))
	assert.Equal(t, payloads[1], payloads[2])
}

func TestListShowsNumbers(t *testing.T) {
	assert.Contains(t, succeed(t, "", "list --client 1096 demo"+logFlags(t)), "58 (0x003A), inner 300 (0x012C)")
	assert.Contains(t, succeed(t, "", "list --json --client 1096 demo"+logFlags(t)), `"opcode_number":58,"inner_opcode_number":300`)
	assert.Equal(t, exitBadUsage, execute(t, "", split("list"+logFlags(t))...).status)
	assert.Equal(t, exitBadInput, execute(t, "", split("list --client 5"+logFlags(t))...).status)
}

func TestStructsThatFitAlikeAreAllNamed(t *testing.T) {
	flags := " --opcodes " + quoted(save(t, "a.conf", "OP_Look=0x0010\n")) + " -d " + quoted(save(t, "a.xml", `
		<Struct Name="Sword" ClientVersion="1" OpcodeName="OP_Look"><Data ElementName="damage" Type="int16"/></Struct>
		<Struct Name="Bow" ClientVersion="1" OpcodeName="OP_Look"><Data ElementName="range" Type="int16"/></Struct>
		<Struct Name="Dart" ClientVersion="1" OpcodeName="OP_Look"><Data ElementName="range" Type="int8"/></Struct>`))
	assert.Contains(t, succeed(t, "00 10 05 00", "decode"+flags), "Bow v1, 2 bytes after 2 of framing, or else Sword\n")
	assert.Contains(t, succeed(t, "00 10 05 00", "decode --json"+flags), `"ties":["Sword"]`)
}

func TestFieldsAfterASkippedItemGetAWarning(t *testing.T) {
	defs := " -d " + quoted(save(t, "a.xml", `
		<Struct Name="First" ClientVersion="1"><Data ElementName="it" Type="EQ2_Item"/><Data ElementName="n" Type="int8"/></Struct>
		<Struct Name="Last" ClientVersion="1"><Data ElementName="n" Type="int8"/><Data ElementName="it" Type="EQ2_Item"/></Struct>`))
	assert.Contains(t, execute(t, "aabb09", split("decode --exclude it --struct First"+defs)...).stderr, "it at byte 0 is an item that was skipped")
	assert.Empty(t, execute(t, "09aabb", split("decode --exclude it --struct Last"+defs)...).stderr)
	assert.Empty(t, execute(t, "09aabb", split("decode --exclude it --exclude n --struct First"+defs)...).stderr)
}
