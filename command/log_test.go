package command

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	logXML = `<Struct Name="LoginByNumRequest" ClientVersion="1"><Data ElementName="account" Type="int32"/><Data ElementName="version" Type="int16"/></Struct>
	<Struct Name="LoginByNumRequest" ClientVersion="150"><Data ElementName="account" Type="int32" Size="2"/><Data ElementName="version" Type="int16"/></Struct>
	<Struct Name="Demo" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_DemoCmd">
		<Data ElementName="text" Type="EQ2_16Bit_String"/><Data ElementName="n" Type="int32"/></Struct>
	<Struct Name="Demo" ClientVersion="2000" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_DemoCmd">
		<Data ElementName="text" Type="EQ2_16Bit_String"/><Data ElementName="n" Type="int32" Size="2"/></Struct>
	<Struct Name="Short" ClientVersion="1" OpcodeName="OP_Shared"><Data ElementName="a" Type="int8"/></Struct>
	<Struct Name="Wide" ClientVersion="1" OpcodeName="OP_Shared"><Data ElementName="a" Type="int32"/></Struct>`
	logSQL = "INSERT INTO `opcodes` VALUES (1,1000,1999,'OP_LoginByNumRequestMsg',1,1),(2,1000,1999,'OP_ClientCmdMsg',58,1)," +
		"(3,1000,1999,'OP_DemoCmd',300,1),(4,1000,1999,'OP_Shared',400,1),(5,1000,1999,'OP_Bare',20,1);"

	fromServer = "SERVER -> 192.0.2.2"
	fromClient = "192.0.2.2 -> SERVER"
	demoBody   = "0500 48656c6c6f 2a000000"
	demoPacket = "00 3a 0e000000 ff 2c01" + demoBody
	demoFields = `{"n":42,"text":"Hello"}`
)

// block writes a block of a collector log.
func block(t *testing.T, title, route, data string) string {
	t.Helper()
	text := fmt.Sprintf("-- %s --\n1/2/2020 03:04:05\n%s\n", title, route)
	for i, row := range slices.Collect(slices.Chunk(unhex(t, data), 16)) {
		text += fmt.Sprintf("%04X:\t%-47s %s\n", 16*i, fmt.Sprintf("% X", row), strings.Repeat(".", len(row)))
	}
	return text + "\n"
}

// logFlags returns the flags that load logXML and logSQL.
func logFlags(t *testing.T) string {
	t.Helper()
	return " -d " + quoted(save(t, "a.xml", logXML)) + " --opcodes " + quoted(save(t, "a.sql", logSQL))
}

func collectorLog(t *testing.T) string {
	t.Helper()
	return block(t, "Session Request", fromClient, "0001"+strings.Repeat("00", 12)) +
		block(t, "OP_Early", fromServer, "00 ff9001 07") +
		block(t, "OP_LoginByNumRequestMsg", fromClient, "0009 0000 01 01000000 02000000 4804") +
		block(t, "OP_WrongTitle", fromServer, "0009 0001"+demoPacket) +
		block(t, "OP_Shared", fromClient, "00 ff9001 07000000") +
		block(t, "OP_ClientCmdMsg::OP_DemoCmd", fromServer, "00 3a 07000000 ff 2c01 0500 4865") +
		block(t, "OP_Bare", fromServer, "01 14 aabb") +
		block(t, "OP_New", fromServer, "00 ff0102 cc") +
		block(t, "OP_ClientCmdMsg::OP_DemoCmd", fromServer, "00 3a 12000000 ff 2c01"+demoBody+"01000000")
}

func TestEnvelopeOfAnotherClient(t *testing.T) {
	table := save(t, "a.conf", "OP_ClientCmdMsg=0x3A\nOP_DemoCmd=0x12C\n")
	for client, data := range map[string]string{"150": demoPacket, "1096": "00 3a 0e ff 2c01" + demoBody} {
		r := execute(t, block(t, "OP_ClientCmdMsg", fromServer, data), "decode", "-d", save(t, "a.xml", logXML), "--opcodes", table, "--client", client)
		assert.Equal(t, exitBadInput, r.status)
		assert.Contains(t, r.stderr, "check the client version")
	}
}

func TestACollectorLog(t *testing.T) {
	r := execute(t, collectorLog(t), split("decode --json"+logFlags(t))...)
	assert.Equal(t, exitBadInput, r.status)
	assert.Equal(t, "packetstruct: (standard input):27: Demo v1: text at byte 0: truncated: need 5 bytes, have 2\n", r.stderr)
	assert.Equal(t, "- Short LoginByNumRequest Demo Wide Demo - - Demo", column(t, r.stdout, "struct"))
	assert.Equal(t, "1 6 11 16 22 27 32 37 42", column(t, r.stdout, "line"))
	assert.Equal(t, "1096 1096 1096 1096 1096 1096 1096 1096 1096", column(t, r.stdout, "client"))
	assert.Equal(t, `{"struct":"Demo","version":1,"fields":{"text":"Hello","n":42},"consumed":11,"left_over":"",`+
		`"direction":"to_client","line":16,"client":1096,"opcode":"OP_DemoCmd"}`, strings.Split(r.stdout, "\n")[3])

	text := execute(t, collectorLog(t), split("decode"+logFlags(t))...).stdout
	assert.Contains(t, text, "\nline 16, to_client: Demo v1, 11 bytes after 13 of framing\n")
	assert.Contains(t, text, "\nline 32, to_client: OP_Bare, 2 bytes after 2 of framing, no struct has this opcode\n0000  aa bb  |..|\n")
	assert.Contains(t, text, "\nline 37, to_client: 0x0201, 1 byte after 4 of framing, the opcode is not in the table\n")
}

func TestALogNeedsAClientThatTheTableHas(t *testing.T) {
	log := block(t, "OP_Any", fromServer, demoPacket)
	r := execute(t, log, split("decode"+logFlags(t))...)
	assert.Equal(t, exitBadUsage, r.status)
	assert.Contains(t, r.stderr, "--client")
	r = execute(t, log, split("decode --client 5"+logFlags(t))...)
	assert.Equal(t, exitBadInput, r.status)
	assert.Contains(t, r.stderr, "in no range")
}

func TestEachEverQuestFormat(t *testing.T) {
	named, table := " --struct Demo -d "+quoted(save(t, "a.xml", logXML)), logFlags(t)
	flat := " -d " + quoted(save(t, "a.xml", logXML)) + " --opcodes " + quoted(save(t, "a.conf", "OP_ClientCmdMsg=0x003A\nOP_DemoCmd=0x012C\n"))
	whole := block(t, "OP_ClientCmdMsg::OP_DemoCmd", fromServer, demoPacket)
	for name, c := range map[string]struct{ input, flags string }{
		"by a flat table":    {whole, flat},
		"by title":           {whole, " -d " + quoted(save(t, "a.xml", logXML))},
		"by name":            {whole, named},
		"cut to the body":    {block(t, "OP_Any", fromServer, demoBody), named},
		"CRLF":               {strings.ReplaceAll(whole, "\n", "\r\n"), table},
		"chat":               {"[12:00] <nick> " + strings.ReplaceAll(strings.TrimSpace(whole), "\n", "\n[12:00] <nick> "), table},
		"no offsets":         {demoPacket, table},
		"console":            {"   0: 05 00 48 65 6C 6C 6F 2A - 00 00 00                | ..Hello*...\n", table + " --struct Demo"},
		"DumpRaw":            {"[OpCode 0x003a (OP_ClientCmdMsg) Size=18]\n00000: 0e 00 00 00 ff 2c 01 05 - 00 48 65 6c 6c 6f 2a 00  | .....,...Hello*.\n00016: 00 00\n", table},
		"C array":            {"uchar a[] = {0x05,0x00,/*0xFF,*/0x48,0x65,0x6c,0x6c,0x6f,0x2a,0x00,0x00,0x00};\n", named},
		"Wireshark":          {"0000   05 00 48 65 6c 6c 6f 2a 00 00 00                  ..Hello*...\n", named},
		"a stray first zero": {block(t, "OP_Any", fromServer, "00"+demoPacket), table},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, demoFields, column(t, succeed(t, c.input, "decode --json --client 1096"+c.flags), "fields"))
		})
	}
}

func TestEachUltimaFormat(t *testing.T) {
	const ruler = "        0  1  2  3  4  5  6  7   8  9  A  B  C  D  E  F\n       -- -- -- -- -- -- -- --  -- -- -- -- -- -- -- --\n"
	const row = "22 01 02                                          \"..\n\n"
	for name, c := range map[string]struct{ log, structs, directions string }{
		"RunUO": {"Client: 192.0.2.2: Unhandled packet 0x22\n" + ruler + "0000   " + row, "ResyncRequest", "to_server"},
		"Razor": {
			"03:04:05.0600: Client -> Server 0x22 (Length: 3)\n" + ruler + "0000   " + row + "03:04:05.0700: Server -> Client 0x22 (Length: 3)\n0000   " + row,
			"ResyncRequest MoveConfirm", "to_server to_client",
		},
		"ClassicUO": {
			"Ticks: 1 | Client -> Server |  ID: 80   Length: 62\n[ACCOUNT CREDENTIALS HIDDEN]\n\nTicks: 2 | Server -> Client |  ID: 22   Length: 3\n" + ruler + "00000000  " + row,
			"- MoveConfirm", "to_server to_client",
		},
	} {
		out := succeed(t, c.log, "decode --json --protocol uo")
		assert.Equal(t, c.structs, column(t, out, "struct"), name)
		assert.Equal(t, c.directions, column(t, out, "direction"), name)
	}
}

func TestALogGoesOnAfterABrokenDump(t *testing.T) {
	entry := func(length int, data string) string {
		return fmt.Sprintf("03:04:05.0600: Client -> Server 0x73 (Length: %d)\n0000   %s\n\n", length, data)
	}
	r := execute(t, entry(3, "73 01")+entry(4, "73 02 73 03"), "decode", "--json", "--protocol", "uo")
	assert.Equal(t, exitBadInput, r.status)
	assert.Contains(t, r.stderr, "(standard input):1: rows are missing")
	assert.Equal(t, "- PingMessage", column(t, r.stdout, "struct"))
	assert.Equal(t, " 7303", column(t, r.stdout, "left_over"), "an entry is one packet")
}
