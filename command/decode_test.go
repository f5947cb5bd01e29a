package command

import (
	"encoding/hex"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	guildHex  = "0103004f616b"
	guildJSON = `{"struct":"GuildInfo","version":1,"fields":{"has_guild":1,"guild_name":"Oak"},"consumed":6,"left_over":""}` + "\n"
)

// succeed runs a command line, and returns its output.
func succeed(t *testing.T, stdin, line string, more ...string) string {
	t.Helper()
	r := execute(t, stdin, append(split(line), more...)...)
	require.Equal(t, exitOK, r.status, r.stderr)
	return r.stdout
}

// objects reads lines of JSON, and keeps the digits of their numbers.
func objects(t *testing.T, text string) (list []map[string]any) {
	t.Helper()
	for line := range strings.Lines(text) {
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.UseNumber()
		var object map[string]any
		require.NoError(t, decoder.Decode(&object), line)
		list = append(list, object)
	}
	return list
}

// column returns one key of each line of JSON, with - for none.
func column(t *testing.T, text, key string) string {
	t.Helper()
	var values []string
	for _, object := range objects(t, text) {
		value, _ := json.Marshal(object[key])
		values = append(values, strings.Replace(strings.Trim(string(value), `"`), "null", "-", 1))
	}
	return strings.Join(values, " ")
}

func unhex(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	require.NoError(t, err)
	return data
}

func TestDecodeTakesEachKindOfArgument(t *testing.T) {
	const decode = "decode --json --struct GuildInfo"
	raw := string(unhex(t, guildHex))
	for name, args := range map[string][]string{
		"one word":      {guildHex},
		"several words": {"01", "0300", "4F", "61", "6B"},
		"quoted":        {"0103 00 4f 61 6b"},
		"C array":       {"{0x01,0x03,0x00,", "0x4f,0x61,0x6b}"},
		"hex file":      {save(t, "a.txt", guildHex+"\r\n")},
		"raw file":      {save(t, "a.bin", raw)},
	} {
		assert.Equal(t, guildJSON, succeed(t, "", decode, args...), name)
	}
	assert.Equal(t, guildJSON, succeed(t, guildHex, decode))
	assert.Equal(t, guildJSON, succeed(t, raw, decode, "-"))
}

func TestAFirstArgumentIsNeverAnOffset(t *testing.T) {
	assert.Equal(t, "000102", column(t, succeed(t, "", "decode --json --struct GuildInfo 0000 01 02"), "left_over"))
}

func TestRawBytesThatLookLikeText(t *testing.T) {
	assert.Equal(t, `{"sequence":42}`, column(t, succeed(t, "s*", "decode --json --protocol uo"), "fields"))
	assert.Equal(t, `{"value":48}`, column(t, succeed(t, "01", "decode --json --struct OversizedValue --raw"), "fields"))
	assert.Equal(t, `{"value":1}`, column(t, succeed(t, "01", "decode --json --struct OversizedValue"), "fields"))
}

func TestAnEmptyPacket(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="Nothing" ClientVersion="1"/>`)
	assert.Equal(t, "\n", succeed(t, "{}", "encode --struct Nothing -d", definitions))
	for _, stdin := range []string{"", "\n"} {
		assert.Equal(t, "Nothing v1, 0 bytes\n", succeed(t, stdin, "decode --struct Nothing -d", definitions))
	}
	assert.Equal(t, "0", column(t, succeed(t, "x", "decode --json --struct Nothing -d", definitions, ""), "consumed"))
}

func TestTheTable(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="All" ClientVersion="1">
		<Data ElementName="zeros" Type="int8" Size="40"/>
		<Data ElementName="list" Type="int16" Size="20"/>
		<Data ElementName="tag" Type="char" Size="4"/>
		<Data ElementName="x" Type="float"/>
		<Data ElementName="tint" Type="color"/>
		<Data ElementName="text" Type="EQ2_8Bit_String"/>
	</Struct>`)
	data := strings.Repeat("00", 40) + "0100020003000400 0500000000000000" + strings.Repeat("00", 24) +
		"61620000 cdcccc3d ff8000 1d1b5b324aff" + strings.Repeat("61", 24) + strings.Repeat("42", 50)
	assert.Equal(t, `All v1, 171 bytes
0000  00 × 40                  zeros  0 × 40
0028  01 00 02 00 03 00 04 00  list   1, 2, 3, 4
0030  05 00 00 00 00 00 00 00         5, 0, 0, 0
0038  00 × 24                         0 × 12
0050  61 62 00 00              tag    "ab"
0054  cd cc cc 3d              x      0.1
0058  ff 80 00                 tint   #ff8000
005b  1d 1b 5b 32 4a ff 61 61  text   "\x1b[2J\xffaaaaaaaaaaaaaaaaaaaaaaaa"
0063  61 61 61 61 61 61 61 61
006b  … 14 more
50 bytes left over:
0079  42 42 42 42 42 42 42 42 42 42 42 42 42 42 42 42  |BBBBBBBBBBBBBBBB|
*
00a9  42 42                                            |BB|
`, succeed(t, "", "decode --struct All -d", definitions, data))
}

func TestAFailureShowsWhatWasRead(t *testing.T) {
	const data = "02 07000000 0100 41 0500 08000000 0900 42"
	r := execute(t, "", "decode", "--struct", "ItemList", data)
	assert.Equal(t, result{exitBadInput, `ItemList v1, 17 bytes
0000  02           item_count          2
0001  07 00 00 00  items[0].item_id    7
0005  01 00 41     items[0].item_name  "A"
0008  05 00        items[0].quantity   5
000a  08 00 00 00  items[1].item_id    8
000e  09 00 42     items[1].item_name  error: truncated: need 9 bytes, have 1
3 bytes left over:
000e  09 00 42  |..B|
`, "packetstruct: ItemList v1: items[1].item_name at byte 14: truncated: need 9 bytes, have 1\n"}, r)

	r = execute(t, "", "decode", "--json", "--struct", "ItemList", data)
	assert.Equal(t, exitBadInput, r.status)
	assert.Equal(t, `{"struct":"ItemList","version":1,"fields":{"item_count":2,"items":[{"item_id":7,"item_name":"A","quantity":5},{"item_id":8}]},`+
		`"consumed":14,"left_over":"090042","error":"ItemList v1: items[1].item_name at byte 14: truncated: need 9 bytes, have 1"}`+"\n", r.stdout)
}

func TestSwitches(t *testing.T) {
	colors := save(t, "a.xml", `<Struct Name="Look" ClientVersion="1"><Data ElementName="skin" Type="color"/></Struct>`)
	for _, c := range []struct{ flags, hex, fields string }{
		{"--struct PlayerStats --flag has_advanced_stats", "010000000000003f", `{"crit_chance":0.5,"health":1}`},
		{"--struct LS_LoginReply --client 1100 --exclude server_name", "0100000002", `{"player_level":2,"session_id":1}`},
		{"--struct Look --float-colors -d " + quoted(colors), "0000803f000000000000803f", `{"skin":"#ff00ff"}`},
	} {
		assert.Equal(t, c.fields, column(t, succeed(t, c.hex, "decode --json "+c.flags), "fields"))
		assert.Equal(t, c.hex+"\n", succeed(t, c.fields, "encode "+c.flags))
	}
	r := execute(t, "01000000", "decode", "--struct", "PlayerStats", "--flag", "has_advanced_stat")
	assert.Contains(t, r.stderr, `did you mean "has_advanced_stats"`)
}

func TestDispatch(t *testing.T) {
	out := succeed(t, "", "decode --json --protocol uo --direction to_server 732a 3301 bd0007 3500ffff 7301")
	assert.Equal(t, "PingMessage - ClientVersion PingMessage", column(t, out, "struct"))
	assert.Equal(t, " 3301 ffff ", column(t, out, "left_over"))

	login := "7f000001 91 00000001" + strings.Repeat("00", 60)
	assert.Equal(t, "BareSeed GameLogin", column(t, succeed(t, login, "decode --json --protocol uo"), "struct"))

	overlay := save(t, "a.xml", `<Overlay><Struct Name="Pause" Opcode="0x33"><Data ElementName="on" Type="bool"/></Struct></Overlay>`)
	assert.Equal(t, `{"on":true}`, column(t, succeed(t, "3301", "decode --json --protocol uo -d", overlay), "fields"))
}

func TestExitStatus(t *testing.T) {
	broken := save(t, "a.xml", "<Struct Name=\"A\" ClientVersion=\"1\">\n<Data ElementName=\"a\" Type=\"in8\"/></Struct>")
	_, folderErr := os.ReadFile(".") // Each system has its own words for this.
	require.Error(t, folderErr)
	for _, c := range []struct {
		line, stdin string
		status      int
		says        string
	}{
		{"", "", exitBadUsage, "Usage"},
		{"decod", "", exitBadUsage, "decode"},
		{"decode --nonsense", "", exitBadUsage, "--nonsense"},
		{"decode 00", "", exitBadUsage, "--struct"},
		{"decode --protocol ou 00", "", exitBadUsage, "moongate"},
		{"decode --client x 00", "", exitBadUsage, "--client"},
		{"decode --direction up 00", "", exitBadUsage, "to_server"},
		{"decode --protocol uo 220102", "", exitBadUsage, "--direction"},
		{"decode --protocol mmosg 00", "", exitBadUsage, "--direction"},
		{"decode --struct GuildInfo main.go lint.go", "", exitBadUsage, "one FILE"},
		{"decode --struct GuildInfo --raw 00", "", exitBadUsage, "--raw"},
		{"encode", "{}", exitBadUsage, "--struct"},
		{"encode --struct GuildInfo a b", "", exitBadUsage, "at most 1"},
		{"lint", "", exitBadUsage, "files"},
		{"guess --top -1 00", "", exitBadUsage, "--top"},
		{"decode --struct GuildInf 00", "", exitBadInput, `did you mean "GuildInfo"`},
		{"decode --struct LS_LoginReply --client 5 00", "", exitBadInput, "the oldest is 1096"},
		{"decode --struct GuildInfo --exclude guild_nam 00", "", exitBadInput, "guild_name"},
		{"decode --struct GuildInfo dump.txt", "", exitBadInput, "dump.txt: no such file, and it is not hex"},
		{"decode --struct GuildInfo 010", "", exitBadInput, "odd number"},
		{"decode --struct GuildInfo .", "", exitBadInput, folderErr.Error()},
		{"decode --struct GuildInfo", "some words\n", exitBadInput, "--raw"},
		{"decode --struct GuildInfo", "", exitBadInput, "has_guild at byte 0"},
		{"decode --struct A 00 -d " + quoted(broken), "", exitBadInput, "a.xml:2: error"},
		{"decode --struct A 00 -d missing.xml", "", exitBadInput, "missing.xml"},
		{"decode --opcodes missing.sql 00", "", exitBadInput, "missing.sql"},
		{"decode --protocol uo --direction to_server 02000102", "", exitBadInput, "at byte 3"},
		{"decode --protocol mmosg --direction to_server 00ee", "", exitBadInput, "byte 1: unknown opcode 0xEE"},
		{"encode --struct GuildInfo missing.json", "", exitBadInput, "missing.json"},
		{"encode --struct GuildInfo", "", exitBadInput, "empty"},
		{"encode --struct GuildInfo", "{\n\"has_guild\":256}", exitBadInput, "has_guild: line 2"},
		{"encode --struct GuildInfo", `{"has_gild":1}`, exitBadInput, `did you mean "has_guild"`},
	} {
		r := execute(t, c.stdin, split(c.line)...)
		assert.Equal(t, c.status, r.status, c.line)
		assert.Contains(t, r.stderr, c.says, c.line)
	}
}

func TestWarningsTakeOneLine(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="A" ClientVersion="1"><Data ElementName="a" Type="int8" Sise="1" Colour="2"/></Struct>`)
	const want = "packetstruct: the definitions have 2 warnings; see 'packetstruct lint'\n"
	assert.Equal(t, result{exitOK, "07\n", want}, execute(t, `{"a":7}`, "encode", "--struct", "A", "-d", definitions))
	assert.Equal(t, want, execute(t, "07", "decode", "--struct", "A", "-d", definitions).stderr)
}

func TestNothingSteersTheTerminal(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="A&#x9b;" ClientVersion="1" OpcodeName="OP_A"><Data ElementName="a&#x202e;" Type="EQ2_8Bit_String" Sise="1"/></Struct>`)
	log := "-- OP_A --\nSERVER -> 192.0.2.1\n0000:\t00 05 04 1B 07 C2 9B\n\n-- OP_\u009b2J --\nSERVER -> 192.0.2.1\n0000:\t00 05 04\n"
	for _, line := range []string{"decode", "decode --json", "guess", "guess --json", "lint", "lint --json"} {
		r := execute(t, log, append(strings.Fields(line), "-d", definitions)...)
		assert.NotEmpty(t, r.stdout, line)
		assert.False(t, strings.ContainsAny(r.stdout+r.stderr, "\x1b\x07\u009b\u202e"), "%s: %q", line, r)
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestAClosedPipeEndsQuietly(t *testing.T) {
	var stderr strings.Builder
	log := strings.NewReader(strings.Repeat("03:04:05.0600: Client -> Server 0x73 (Length: 2)\n0000   73 2A\n\n", 5000))
	assert.Equal(t, exitOK, Run([]string{"decode", "--protocol", "uo"}, log, closedPipe{}, &stderr))
	assert.Empty(t, stderr.String())
	assert.Positive(t, log.Len(), "the rest is not read")
}

func TestColourIsForTerminals(t *testing.T) {
	assert.Equal(t, "a", painterFor(io.Discard).paint(red, "a"))
	assert.Equal(t, "\x1b[31ma\x1b[0m", painter(true).paint(red, "a"))
}

func TestDumpsOfTheRealTools(t *testing.T) {
	data := append(unhex(t, "01 5000"), strings.Repeat("a", 64)+"00 11 22 33 cafe!"...)
	want := succeed(t, hex.EncodeToString(data), "decode --json --struct GuildInfo")
	file := save(t, "packet.bin", string(data))
	for _, tool := range []string{"xxd", "xxd -p", "xxd -i", "xxd -u -g1", "hexdump -C", "od -Ax -tx1", "od -Ax -tx1z -v", "hexdump"} {
		t.Run(tool, func(t *testing.T) {
			words := strings.Fields(tool)
			if _, err := exec.LookPath(words[0]); err != nil {
				t.Skip(err)
			}
			text, err := exec.Command(words[0], append(words[1:], file)...).Output()
			require.NoError(t, err)
			r := execute(t, string(text), "decode", "--json", "--struct", "GuildInfo")
			if tool == "hexdump" {
				assert.Equal(t, exitBadInput, r.status)
				assert.Contains(t, r.stderr, "swapped")
			} else {
				assert.Equal(t, result{stdout: want}, r)
			}
		})
	}
}

func TestVectors(t *testing.T) {
	for protocol, count := range map[string]int{"uo": 339, "mmosg": 148} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			data, err := os.ReadFile(filepath.Join("../testdata", protocol, "vectors.jsonl"))
			require.NoError(t, err)
			require.Equal(t, count, strings.Count(string(data), "\n"))
			for line := range strings.Lines(string(data)) {
				checkVector(t, protocol, line)
			}
		})
	}
}

func checkVector(t *testing.T, protocol, line string) {
	t.Helper()
	var v struct {
		ID, Struct, Direction, Client, Hex string
		Fields                             json.RawMessage
		Roundtrip                          bool
	}
	require.NoError(t, json.Unmarshal([]byte(line), &v))
	flags := " --protocol " + protocol + " --direction " + v.Direction
	if v.Client != "" {
		flags += " --client " + v.Client
	}
	named := execute(t, v.Hex, strings.Fields("decode --json --struct "+v.Struct+flags)...)
	require.Equal(t, result{stdout: named.stdout}, named, v.ID)
	var got struct{ Fields json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(named.stdout), &got))
	assert.JSONEq(t, string(v.Fields), string(got.Fields), v.ID)
	if v.Struct != "BareSeed" && v.Struct != "TimeSyncResponseMoongate" { // these are chosen by name only
		assert.Equal(t, named.stdout, succeed(t, v.Hex, "decode --json"+flags), v.ID)
	}
	encoded := succeed(t, string(v.Fields), "encode --struct "+v.Struct+flags)
	if v.Roundtrip {
		assert.Equal(t, v.Hex+"\n", encoded, v.ID)
	} else {
		assert.Equal(t, column(t, named.stdout, "fields"), column(t, succeed(t, encoded, "decode --json"+flags), "fields"), v.ID)
	}
}

func TestFieldsThatAreTooManyToListAreSaidToBe(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="S" ClientVersion="1"><Data Type="zlib" Prefix="u32">
		<Data ElementName="rows" Type="array" ArraySize="65535">
			<Data ElementName="a" Type="u8"/><Data ElementName="b" Type="u8"/><Data ElementName="c" Type="u8"/>
		</Data></Data></Struct>`)
	data := succeed(t, "{}", "encode --struct S -d", definitions)
	listing := succeed(t, data, "decode --struct S -d", definitions)
	assert.Contains(t, listing[len(listing)-100:], "too many to list")

	r := execute(t, "", "diff", "--struct", "S", "-d", definitions, save(t, "a.hex", data), save(t, "b.hex", data))
	assert.Equal(t, exitBadInput, r.status)
	assert.Contains(t, r.stderr, "too many fields to compare")
}
