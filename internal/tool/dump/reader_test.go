package dump_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// readAll returns every packet, and at the same index its error.
func readAll(in io.Reader) (packets []dump.Packet, errs []error) {
	for r := dump.NewReader("in", in); ; {
		p, err := r.Next()
		if err == io.EOF { //nolint:errorlint // the end must not be wrapped
			return packets, errs
		}
		packets, errs = append(packets, p), append(errs, err)
	}
}

// hexOf returns the packets of a faultless dump, with a space between them.
func hexOf(t *testing.T, text string) string {
	t.Helper()
	packets, errs := readAll(strings.NewReader(text))
	require.NoError(t, errors.Join(errs...), "in:\n%s", text)
	var all []string
	for _, p := range packets {
		all = append(all, hex.EncodeToString(p.Data))
	}
	return strings.Join(all, " ")
}

func unhex(s string) []byte {
	b, err := hex.DecodeString(s)
	if err != nil {
		panic(err)
	}
	return b
}

const (
	hello   = "050048656c6c6f2a000000"
	long    = hello + "01020304050607"
	command = "003a0e000000ff2c01" + hello
	ruler   = "        0  1  2  3  4  5  6  7   8  9  A  B  C  D  E  F\n       -- -- -- -- -- -- -- --  -- -- -- -- -- -- -- --\n"

	commandRows = "0000:\t00 3A 0E 00 00 00 FF 2C 01 05 00 48 65 6C 6C 6F .:.....,...Hello\n0010\t2A 00 00 00                                     *...\n"
	pingRow     = "0000   73 2A                                             s*\n"
	fullRow     = "00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f"
)

// samples has one dump in each format, and the packet that it holds.
var samples = map[string]struct {
	text string
	want dump.Packet
}{
	"collector": {
		"-- OP_ClientCmdMsg::OP_DemoCmd --\n1/2/2020 03:04:05\nSERVER -> 192.0.2.2\n" + commandRows,
		dump.Packet{Data: unhex(command), Format: dump.Collector, Direction: types.ToClient, Title: "OP_ClientCmdMsg::OP_DemoCmd", Framed: true},
	},
	"collector rows": {commandRows, dump.Packet{Data: unhex(command), Format: dump.Collector, Framed: true}},
	"no offsets": {
		"00 3A 0E 00 00 00 FF 2C 01 05 00 48 65 6C 6C 6F .:.....,...Hello\n2A 00 00 00                                     *...\n",
		dump.Packet{Data: unhex(command), Format: dump.Hex},
	},
	"console": {
		"   0: 05 00 48 65 6C 6C 6F 2A - 00 00 00 01 02 03 04 05 | ..Hello*........\n  16: 06 07                                             | ..\n",
		dump.Packet{Data: unhex(long), Format: dump.Console},
	},
	"dumpraw": {
		"[OpCode 0x012c (OP_Demo) Size=18]\n00000: 05 00 48 65 6c 6c 6f 2a - 00 00 00 01 02 03 04 05  | ..Hello*........\n" +
			"00016: 06 07                                              | ..\n",
		dump.Packet{Data: unhex(long), Format: dump.DumpRaw, Title: "OP_Demo", Opcode: 300, HasOpcode: true},
	},
	"array": {"{0x05,0x00,/*0xFF,*/0x48}\n", dump.Packet{Data: unhex("050048"), Format: dump.CArray}},
	"declared array": {
		"uchar blah[4] = {\n  0x05, 0x00, // 0x01, }\n  /* 0x02,\n  0x03, */ 0x48,\n  // 0x04,\n  /* 0x06 */\n  42\n};\n",
		dump.Packet{Data: unhex("0500482a"), Format: dump.CArray, Title: "blah"},
	},
	"runuo": {
		"Client: 192.0.2.2: Unhandled packet 0x73\n" + ruler + pingRow,
		dump.Packet{Data: unhex("732a"), Format: dump.RunUO, Direction: types.ToServer, Opcode: 0x73, HasOpcode: true},
	},
	"razor": {
		"03:04:05.0600: Razor -> Client [BLOCKED] 0x73 (Length: 2)\n" + ruler + pingRow,
		dump.Packet{Data: unhex("732a"), Format: dump.Razor, Direction: types.ToClient, Title: "Razor -> Client [BLOCKED]", Opcode: 0x73, HasOpcode: true},
	},
	"classicuo": {
		"          Ticks: 1000 | Client -> Server |  ID: 73   Length: 2\n" + ruler + "00000000  73 2A                                             s*\n",
		dump.Packet{Data: unhex("732a"), Format: dump.ClassicUO, Direction: types.ToServer, Opcode: 0x73, HasOpcode: true},
	},
	"old classicuo": {
		"Server -> Client   -   ID 73   Length: 2\n" + ruler + pingRow,
		dump.Packet{Data: unhex("732a"), Format: dump.ClassicUO, Direction: types.ToClient, Opcode: 0x73, HasOpcode: true},
	},
	"moongate": {
		"[10:00:01 INF] Outbound packet Session=3 OpCode=0x73 Name=Ping Message Length=2\n0000  73 2A                                            |s*|\n",
		dump.Packet{Data: unhex("732a"), Format: dump.Moongate, Direction: types.ToClient, Title: "Ping Message", Opcode: 0x73, HasOpcode: true},
	},
	"sphere": {
		"client->server Packet len=2 id=0x73 [2026/01/02 10:00:01]\n" + ruler + pingRow,
		dump.Packet{Data: unhex("732a"), Format: dump.Sphere, Direction: types.ToServer, Opcode: 0x73, HasOpcode: true},
	},
	"pol": {
		"Client#7: Unknown packet type 0x73, 2 bytes (IP: 192.0.2.9, Account: demo)\n" + polRows(unhex("732a")),
		dump.Packet{Data: unhex("732a"), Format: dump.POL, Direction: types.ToServer, Opcode: 0x73, HasOpcode: true},
	},
	"uox3": {
		"[SEND]Packet: 0x05--> Length: 11\n" + uox3Rows(unhex(hello)),
		dump.Packet{Data: unhex(hello), Format: dump.UOX3, Direction: types.ToClient, Opcode: 5, HasOpcode: true},
	},
	"short dumpraw": {dumpRawRows(unhex("050048")), dump.Packet{Data: unhex("050048"), Format: dump.DumpRaw}},
	"ruler":         {"Offset(h) " + fullRow + "\n\n" + pingRow, dump.Packet{Data: unhex("732a"), Format: dump.Wireshark, Line: 3}},
	"label":         {"10:00:01: >> ping sent: 73 2a\n", dump.Packet{Data: unhex("732a"), Format: dump.Hex}},
	"follow": {
		"Follow: tcp,raw\nNode 0: 192.0.2.1:50000\n732a\n",
		dump.Packet{Data: unhex("732a"), Format: dump.Follow, Direction: types.ToServer, Stream: 1, Line: 3},
	},
	"xxd": {"00000000: 0500 4865 6c6c 6f2a 0000 00              ..Hello*...\n", dump.Packet{Data: unhex(hello), Format: dump.XXD}},
	"hexdump": {
		"00000000  00 00 00 00 00 00 00 00  00 00 00 00 00 00 00 00  |................|\n*\n" +
			"00000030  05 00 48 65 6c 6c 6f 2a  00 00 00                 |..Hello*...|\n0000003b\n",
		dump.Packet{Data: append(make([]byte, 48), unhex(hello)...), Format: dump.Hexdump},
	},
	"od":        {"000000 05 00 48 65 6c 6c 6f 2a 00 00 00\n00000b\n", dump.Packet{Data: unhex(hello), Format: dump.OD}},
	"wireshark": {"0000   05 00 48 65 6c 6c 6f 2a 00 00 00                  ..Hello*...\n", dump.Packet{Data: unhex(hello), Format: dump.Wireshark}},
	"stream":    {hello + "\n", dump.Packet{Data: unhex(hello), Format: dump.Hex}},
	"plain":     {"05 00 48 65\n6c 6c 6f 2a\n00 00 00\n", dump.Packet{Data: unhex(hello), Format: dump.Hex}},
}

func TestFormats(t *testing.T) {
	for name, s := range samples {
		t.Run(name, func(t *testing.T) {
			packets, errs := readAll(iotest.OneByteReader(strings.NewReader(s.text)))
			require.NoError(t, errors.Join(errs...))
			s.want.Line = max(s.want.Line, 1)
			assert.Equal(t, []dump.Packet{s.want}, packets)
		})
	}
}

func TestSpellings(t *testing.T) {
	for _, text := range []string{
		"05:00:48", "05-00-48", "05,00,48", "05, 00, 48,", "0x05 0x00 0x48", "0X5, 0x0, 0x48", "0x050048", `\x05\x00\x48`, `b'\x05\x00\x48'`,
		"\"\\x05\\x00\" \\\n\"\\x48\";", "[0x05, 0x00, 0x48]", "0500 48", "05\t00\t48", "05\n00\n\n48", "`05 00 48`", "```05 00 48```",
		"0x05,0x00,/*0xFF,*/0x48", "/*0xFF,*/0x05,0x00,0x48", "05 00 # length\n# 01 02\n# the name\n48 // H", "// 01\n05 00 48",
		"[]byte{0x05, 0x00, 0x48}", "new byte[] { (byte)0x05, 0, 'H' };", "char p[] =\n{\n5, 0, 72\n};", "char peer0_0[] = { /* Packet 4 */\n0x05, 0x00, 0x48 };",
		"/* uchar a[] = {0x05,\n0x00,0x48}; */", "//uchar a[] = {0x05,\n////0x01,\n//0x00,0x48};", "uchar a[] = {0x05, /* 1\n2 */ 0x00,\n/* 3 */ 0x48};",
		"uchar a[] = {0x05, /* 1\n0x02,\n*/\n0x00, 0x48};", "uchar a[] = {0x05,\n/* 0x01 */ 0x00, /* 0x02 */\n/*\n0x03\n*/\n0x48};",
		"0x0000:  0500 48   ..H", "0000000    05  00  48\n0000003", "0000  05 00 48                                           ··H",
		"Here is the packet:\n05 00 48\nAny ideas?", "2020-01-02\n05 00 48", "$ xxd p.bin\n00000000: 0500 48     ..H\n$", "payload: 0x05 0x00 0x48",
		"-- OP_Demo --\n03:04:05\nSERVER -> 192.0.2.2:9100\n05 00 48",
		"00000000: \x1b[1;31m05\x1b[0m00 48   ..H",
	} {
		t.Run(text, func(t *testing.T) { assert.Equal(t, "050048", hexOf(t, text)) })
	}
}

func TestTextColumnIsNotData(t *testing.T) {
	pad := func(s string) string { return fmt.Sprintf("%-48s", s) }
	for text, want := range map[string]string{
		"0000:\t41 42 20 43 44 20 45 46 20 30 31 20 32 33 20 20 AB CD EF 01 23": "AB CD EF 01 23  ",
		"41 42 20 43 44 20 45 46 20 30 31 20 32 33 20 20 AB CD EF 01 23":        "AB CD EF 01 23  ",
		"0000:\t41 42 20 43 44 20 45 46 20 30 31 20 32 33 20 20 00 00 00 00 00": "AB CD EF 01 23  ", // edited
		"0000\t" + pad("41 42") + "AB":                                          "AB",
		"0000\t" + pad("41 43") + "AB":                                          "AC", // edited
		pad("41 42") + "AB":                                                     "AB",
		"00000000: 4142 4344  ABCD":                                             "ABCD",
		"0000   " + pad("7b 30 78 31 7d") + "{0x1}":                             "{0x1}",
		"0000 41 42 43 44 ABCD":                                                 "ABCD",
		"31 32 12":                                                              "12\x12",
		"000000 31 32 12":                                                       "12\x12",
		"30 30 30 30 00 00":                                                     "0000\x00\x00",
		"0000  " + fullRow + " 10":                                              "\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f\x10",
	} {
		assert.Equal(t, hex.EncodeToString([]byte(want)), hexOf(t, text), text)
	}
}

func TestFieldsAreNotOffsets(t *testing.T) {
	for _, text := range []string{
		"01000000 0100 41", "00000000 0100 41", "00000000  0100  41", "00000000 01 0200", "00000000 0100 0200", "000000 0100 41",
		"0500 48 65 6c 6c 6f", "0010 41 42", "0003  41 42 43", "01 02\n0000 41 42", "01\n000000 41", "00000000 0100 41\n00000000 0100 42",
	} {
		assert.Equal(t, strings.Join(strings.Fields(text), ""), hexOf(t, text), text)
	}
	assert.Equal(t, "00000000010041", hexOf(t, "00000000 0100 41 # id, name"))
	for _, text := range []string{"0000 01 02\n0002 03", "00000000 01 02 03\n\n00000003", "00000000  01 02 03", "0000\t01 02 03", "0000 01 02 03 ..."} {
		assert.Equal(t, "010203", hexOf(t, text), text)
	}
}

func TestSeveralPackets(t *testing.T) {
	for _, text := range []string{
		"0000  01 02\n0000 03 04", "{0x01,0x02}, {0x03,0x04}", "uchar a[]={1,2}; uchar b[]={3,4};", "First one:\n01 02\nSecond one:\n03 04",
		"12:00:01 D Net : sending\n   0: 01 02   | ..\n12:00:02 D Net : 1234 players, port 9100\n   0: 03 04   | ..\nShutting down",
	} {
		assert.Equal(t, "0102 0304", hexOf(t, text), text)
	}
}

var faults = []struct {
	text string
	kind error
	says string
}{
	{"", dump.ErrNoDump, "in:1: no hex dump found: the input is empty"},
	{"\nhello, world", dump.ErrNoDump, `in:2: no hex dump found: "hello, world"`},
	{"caf\xe9 au lait", dump.ErrNoDump, "in:1"},
	{"05 00 4", dump.ErrSyntax, `"4" has an odd number`},
	{"05004", dump.ErrSyntax, "odd number"},
	{"05 00 4G 65", dump.ErrSyntax, `"4G" is not a hex byte`},
	{"05 zz", dump.ErrNoDump, `"05 zz" is not hex`},
	{"05 zz\n00 48", dump.ErrSyntax, "in:1"},
	{"nick: 05\nnick: 00 48 65", dump.ErrSyntax, "in:1"},
	{"05 00 48\x00", dump.ErrSyntax, "in:1"},
	{"05 00\n4G\n65", dump.ErrSyntax, "in:2"},
	{"ab cd\nzzzzzz\nef", dump.ErrSyntax, "in:2"},
	{"O5\n00 48", dump.ErrSyntax, "in:1"},
	{"050048\n65zz6c", dump.ErrSyntax, "in:2"},
	{fullRow + " 4G", dump.ErrSyntax, `"4G"`},
	{"0000 " + fullRow + "\n00l0 2A        *", dump.ErrSyntax, "in:2"},
	{"0000 " + fullRow + "\n0010 zz", dump.ErrSyntax, "in:2"},
	{"0000 " + fullRow + "\n2A 00", dump.ErrSyntax, "no readable offset"},
	{"0000 " + fullRow + "\n0020 01 02", dump.ErrMissingRows, "in:2: rows are missing: offset 0020 stands where 0010 should, so 16 bytes are lost before this line; paste the whole dump"},
	{"   0: " + fullRow + "\n  32: 01", dump.ErrMissingRows, "16 bytes are lost"},
	{"0010: 01 02", dump.ErrMissingRows, "starts at offset 0010"},
	{"00000000  " + fullRow + "\n00000016", dump.ErrMissingRows, "length of 22 bytes but the rows hold 16"},
	{"000000 " + fullRow + "\n*", dump.ErrMissingRows, "-v"},
	{" " + fullRow + "\n*\n 01", dump.ErrMissingRows, "-v"},
	{"01 02\n...\n03 04", dump.ErrMissingRows, "in:2"},
	{"0000 " + fullRow + "\n[...]", dump.ErrMissingRows, "in:2"},
	{"[OpCode 0x012c (OP_Demo) Size=18]\n00000: " + fullRow, dump.ErrMissingRows, "in:1: rows are missing: this line announces 18 bytes but 16 follow"},
	{"-- OP_Demo --\n1/2/2020 03:04:05\nSERVER -> 192.0.2.2", dump.ErrMissingRows, "no bytes follow"},
	{"char a[3] = {0x01};", dump.ErrMissingRows, "announces 3"},
	{"unsigned char a[] = {\n  0x01\n};\nunsigned int a_len = 2;", dump.ErrMissingRows, "announces 2"},
	{"{0x01,\n0x02", dump.ErrMissingRows, `no "}"`},
	{"0000 " + fullRow + "\n0010 " + fullRow + "\n0010 " + fullRow, dump.ErrMismatch, "repeated"},
	{"0000   05 00 48                                          ..He", dump.ErrMismatch, "3 bytes but its text column"},
	{"Client -> Server 0x73 (Length: 1)\n" + pingRow, dump.ErrMismatch, "announces 1"},
	{"Client -> Server 0x22 (Length: 2)\n" + pingRow, dump.ErrMismatch, "0x22"},
	{"0000000 0005 6548 6c6c 2a6f 0000 0000\n000000b", dump.ErrSwapped, "hexdump -C"},
	{"00000000: 65480005  ..He", dump.ErrSwapped, "xxd -e"},
	{"00000000: 04030201  ....", dump.ErrAmbiguous, "xxd -e"},
	{"0000000 " + fullRow + "\n*\n0000400", dump.ErrAmbiguous, "256 bytes or 400"},
	{"0000: 31 32 12", dump.ErrAmbiguous, `"12" could be bytes or the text column`},
	{"0000 73", dump.ErrAmbiguous, "offset or 2 bytes"},
	{"00000000 00 00 41", dump.ErrAmbiguous, "offset or 4 bytes"},
	{"0000 01 02\n0000 03 04", dump.ErrAmbiguous, "offset or 2 bytes"},
	{"0010 " + fullRow, dump.ErrAmbiguous, "offset or 2 bytes"},
	{"0010   01 02", dump.ErrMissingRows, "starts at offset 0010"},
	{"0010 " + fullRow + "\n0020 01", dump.ErrMissingRows, "starts at offset 0010"},
	{"b'0500'", dump.ErrAmbiguous, "hex or the bytes themselves"},
	{`"\x05Abc"`, dump.ErrAmbiguous, "languages differ"},
	{`b'\x05é'`, dump.ErrAmbiguous, "encoding"},
	{`b'\x05 \x00`, dump.ErrMissingRows, "no closing quote"},
	{`b'\x05', b'\x00'`, dump.ErrSyntax, "not a hex byte"},
	{"10:00:01 sent: 01 02 03 04 0", dump.ErrSyntax, "odd number"},
	{"0000 73 2a   s*...... ........", dump.ErrSyntax, "in:1"},
	{"Follow: tcp,ascii\n21\n....", dump.ErrSyntax, "follow it as raw or hex"},
	{"[RECV]Packet: 0x73 --> Length: 10\n 73 2a -- -- -- -- -- --  s*", dump.ErrMissingRows, "announces 10"},
	{"\x89PNG\r\n\x1a\n\x00", dump.ErrNoDump, "a PNG picture"},
	{"%PDF-1.7\n01 02", dump.ErrNoDump, "a PDF"},
	{"PK\x03\x04\x14\x00", dump.ErrNoDump, "unpacked"},
	{"0x0005, 0x6548", dump.ErrAmbiguous, "byte order"},
	{"{05, 00, 48}", dump.ErrAmbiguous, "octal"},
	{"{48, 65}", dump.ErrAmbiguous, "decimal"},
	{"{0x01, 0x100}", dump.ErrSyntax, `"0x100"`},
	{"{0x01, SIZE}", dump.ErrSyntax, `"SIZE"`},
	{"00000000  " + fullRow + "\n*\n01000010", dump.ErrTooLarge, "in:2"},
	{"00000000  " + fullRow + "\n*\nffffffff", dump.ErrTooLarge, "16 MiB"},
}

func TestFaults(t *testing.T) {
	for _, tt := range faults {
		t.Run(tt.text, func(t *testing.T) {
			packets, errs := readAll(strings.NewReader(tt.text))
			require.Len(t, errs, 1)
			assert.ErrorIs(t, errs[0], tt.kind)
			assert.ErrorContains(t, errs[0], tt.says)
			assert.Nil(t, packets[0].Data)
		})
	}
}

func TestLogGoesOnAfterFault(t *testing.T) {
	log := ">>>>>>>>>> Logging started 1/2/2020 03:04:05 <<<<<<<<<<\n\n" +
		"03:04:05.0600: Client -> Server 0x73 (Length: 20)\n" + ruler + pingRow + "\n" +
		"Ticks: 1 | Client -> Server |  ID: 80   Length: 62\n[ACCOUNT CREDENTIALS HIDDEN]\n\n" +
		"03:04:05.0700: Server -> Client 0x73 (Length: 2)\n" + ruler + pingRow
	packets, errs := readAll(strings.NewReader(log))
	require.Len(t, packets, 3)
	var fault *dump.Error
	require.ErrorAs(t, errs[0], &fault)
	assert.Equal(t, 3, fault.Line)
	assert.Equal(t, types.ToServer, packets[0].Direction)
	require.NoError(t, errors.Join(errs[1:]...))
	assert.Contains(t, packets[1].Note, "credentials")
	assert.Empty(t, packets[1].Data)
	assert.Equal(t, 11, packets[2].Line)
	assert.Equal(t, unhex("732a"), packets[2].Data)
}

func TestLostFirstRowSparesThePacketBefore(t *testing.T) {
	packets, errs := readAll(strings.NewReader(samples["console"].text + "  16: 01 02    | ..\n"))
	require.Len(t, packets, 2)
	assert.Equal(t, unhex(long), packets[0].Data)
	assert.ErrorIs(t, errs[1], dump.ErrMissingRows)
}

func TestRaw(t *testing.T) {
	for _, data := range []string{"\x05\x00Hello*\x00\x00\x00", "\x73\x00", "\x73\xff", "\xff\xfe\x00\x01\x02\x03", "\x20\x000123456789abcdef0123456789abcdef", "\x00"} {
		packets, errs := readAll(strings.NewReader(data))
		require.NoError(t, errors.Join(errs...))
		assert.Equal(t, []dump.Packet{{Data: []byte(data), Line: 1, Format: dump.Raw}}, packets)
	}
	_, errs := readAll(bytes.NewReader(make([]byte, dump.MaxPacket+1)))
	assert.ErrorIs(t, errs[0], dump.ErrTooLarge)
}

func TestRawThatResemblesText(t *testing.T) {
	for _, data := range []string{
		"\xff\xfe\x34\x12\x78\x56",          // a byte order mark
		"A\x00B\x00",                        // hex digits in UTF-16
		"d\x00d\x00P\x00P\x00\xe8\x03\x10'", // 16-bit numbers that are letters
		"\xff\xff\xffName\n",
		strings.Repeat("\xff", 2000),
	} {
		packets, errs := readAll(strings.NewReader(data))
		require.NoError(t, errors.Join(errs...), "%q", data)
		assert.Equal(t, []dump.Packet{{Data: []byte(data), Line: 1, Format: dump.Raw}}, packets)
	}
}

func TestLongLines(t *testing.T) {
	const n = 100_000
	for _, text := range []string{strings.Repeat("ab", n), strings.Repeat("ab ", n), "{" + strings.Repeat("0xab,", n) + "}", "000000" + strings.Repeat(" ab", n)} {
		assert.Equal(t, strings.Repeat("ab", n), hexOf(t, text))
	}
}

func TestReadErrorIsNotAnEnd(t *testing.T) {
	broken := errors.New("broken")
	log := strings.Repeat(samples["collector"].text, 50)
	packets, errs := readAll(io.MultiReader(strings.NewReader(log), iotest.ErrReader(broken)))
	require.Len(t, packets, 50, "packets stream out before the input ends")
	require.NoError(t, errors.Join(errs[:49]...))
	assert.ErrorIs(t, errs[49], broken)
}

func FuzzReader(f *testing.F) {
	for _, s := range samples {
		f.Add(s.text)
	}
	for _, s := range faults {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := dump.NewReader("in", strings.NewReader(text))
		r.KeepLines = true
		for n := 0; ; n++ {
			p, err := r.Next()
			if errors.Is(err, io.EOF) {
				require.NotZero(t, n, "neither a packet nor a fault")
				return
			}
			require.LessOrEqual(t, n, len(text), "no progress")
			var fault *dump.Error
			if err != nil {
				require.ErrorAs(t, err, &fault)
				require.Positive(t, fault.Line)
				continue
			}
			require.LessOrEqual(t, len(p.Data), dump.MaxPacket)
			inLines := 0
			for _, l := range p.Lines {
				inLines += int(l.Size)
			}
			require.True(t, p.Format != dump.Hex || p.Lines == nil || inLines == len(p.Data), "the lines do not add up")
			dump.Unframe(p.Data, p.Direction)
			if len(p.Data) > 0 && len(p.Data) < 1000 {
				require.Equal(t, hex.EncodeToString(p.Data), hexOf(t, hex.Dump(p.Data)))
			}
		}
	})
}

func BenchmarkCollectorLog(b *testing.B) {
	log := strings.Repeat("-- OP_Demo --\n1/2/2020 03:04:05\nSERVER -> 192.0.2.2\n"+collectorRows(bytes.Repeat(unhex(command), 10), true)+"\n", 10_000)
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		readAll(strings.NewReader(log))
	}
}
