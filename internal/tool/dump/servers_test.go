package dump_test

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func printf(format string) func(int, string, string) string {
	return func(at int, cells, text string) string { return fmt.Sprintf(format, at, cells, text) }
}

func polRows(data []byte) string {
	return table(data, " ", func(at int, cells, text string) string {
		text += strings.Repeat(".", 16-len(text))
		return fmt.Sprintf("%04x %s  %s %s", at, strings.ToLower(cells), text[:8], text[8:])
	})
}

func uox3Rows(data []byte) string {
	rows := slices.Collect(slices.Chunk(data, 8))
	if len(data)%8 == 0 {
		rows = append(rows, nil)
	}
	var out strings.Builder
	dots := strings.NewReplacer("\x00", ".", "\n", ".", "\r", ".", "\t", ".")
	for _, row := range rows {
		cells := strings.TrimRight(fmt.Sprintf(" % x", row), " ")
		fmt.Fprintf(&out, "%s%s  %s\n", cells, strings.Repeat(" --", 8-len(row)), dots.Replace(string(row)))
	}
	return out.String() + "\n\n"
}

// servers has each server's header to the server and to the client, for an opcode and a length, and its rows.
var servers = map[string]struct {
	in, out string
	rows    func([]byte) string
}{
	"moongate": {
		"[10:00:01 INF] Inbound packet Session=3 OpCode=0x%02X Name=Move Request Length=%d", "Outbound packet Session=3 OpCode=0x%02X Name=P Length=%d",
		func(data []byte) string { return table(data, "", printf("%04X  %s |%s|")) },
	},
	"newer moongate": {
		"2026-01-02 10:00:01.123 +00:00 [INF] << packet Session=3 OpCode=0x%02X Name=P Length=%d", "[10:00:01 INF] >> packet Session=3 OpCode=0x%02X Name=P Length=%d",
		func(data []byte) string { return table(data, " ", printf("%04X  %s |%s|")) },
	},
	"sphere": {
		"client->server Packet len=%[2]d id=0x%02[1]x [2026/01/02 10:00:01]", "10:00:DEBUG:1a:server->client Packet len=%[2]d id=0x%02[1]x [2026/01/02 10:00:01]",
		func(data []byte) string { return ruler + table(data, " ", printf("%04x   %s %s")) + "\n\n" },
	},
	"pol":         {"Client -> Server: 0x%x, %d bytes", "Server -> Client: 0x%X, %d bytes", polRows},
	"pol unknown": {"Client#7: Unexpected message type 0x%X, %d bytes (IP: 192.0.2.9, Account: demo)", "Server -> Client: 0x%X, %d bytes", polRows},
	"uox3":        {"[RECV]Packet: 0x%02x --> Length: %d [10:00:01]", "[SEND]Packet: 0x%02x--> Length: %d [10:00:01]", uox3Rows},
	"arrow": {
		"10:00:01.25 Client -> Server: 0x%02X (Ping), frequ: 1, len: 0x%02X", "10:00:01.25 Server -> Client: 0x%02X (Ping), frequ: 1, len: 0x%02X",
		func(data []byte) string { return table(data, "", printf("%04X: %s->%s")) },
	},
	"any other log": {"#%d C->S, size %d", "#%d Server => Client, size %d", func(data []byte) string { return table(data, "", printf("%04X | %s| %s")) }},
}

func TestLogsOfServers(t *testing.T) {
	for name, server := range servers {
		for _, data := range payloads(8) {
			log := fmt.Sprintf(server.in+"\n", data[0], len(data)) + server.rows(data) + fmt.Sprintf(server.out+"\n", data[0], len(data)) + server.rows(data)
			for _, text := range []string{log, strings.ReplaceAll(trimLines(log), "\n", "\r\n")} {
				packets, errs := readAll(strings.NewReader(text))
				require.NoError(t, errors.Join(errs...), "%s:\n%s", name, text)
				require.Len(t, packets, 2, "%s:\n%s", name, text)
				for i, direction := range []types.Direction{types.ToServer, types.ToClient} {
					require.Equal(t, data, packets[i].Data, "%s:\n%s", name, text)
					require.Equal(t, direction, packets[i].Direction, "%s:\n%s", name, text)
				}
			}
		}
	}
}

func dumpRawRows(data []byte) string {
	rows := table(data, "- ", func(at int, cells, text string) string {
		return fmt.Sprintf(" %05d: %s- %s| %s", at, cells[:24], cells[26:], text)
	})
	if len(data)%16 == 0 {
		rows += fmt.Sprintf(" %05d: %24s- %24s| \n", len(data), "", "")
	}
	return rows
}

func TestRowsOfOtherPrograms(t *testing.T) {
	const columns = "00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F"
	for _, data := range payloads(8) {
		for name, text := range map[string]string{
			"dumpraw":      dumpRawRows(data),
			"pol":          polRows(data),
			"powershell":   "   Path: C:\\p.bin\n\n           " + columns + "\n\n" + table(data, "", printf("%08X   %s %-16s")),
			"powershell 7": "   Offset Bytes      Ascii\n   " + columns + "\n   ------ ----- -----\n" + table(data, "", printf("%016X %s%s")),
			"hxd":          "Offset(h) " + columns + "  Decoded text\n\n" + table(data, "", printf("%08X  %s %s")),
			"hxd decimal":  "Offset(d) 00 01 02 03 04 05 06 07 08 09 10 11 12 13 14 15\n\n" + table(data, "", printf("%08d  %s %s")),
			"winhex":       "Offset      0  1  2  3  4  5  6  7   8  9 10 11 12 13 14 15\n\n" + table(data, " ", printf("%08d   %s  %s")),
			"010 editor":   "        0  1  2  3  4  5  6  7  8  9  A  B  C  D  E  F  0123456789ABCDEF\n" + table(data, "", printf("%04Xh: %s %s")),
			"netty": "   +-----+\n   |  0  1  2  3  4  5  6  7  8  9  a  b  c  d  e  f |\n+--+-----+--+\n" +
				table(data, "", printf("|%08x| %s|%-16s|")) + "+--+-----+--+\n",
			"0x":          table(data, "", printf("0x%04x  %s %s")),
			"brackets":    table(data, "", printf("[%04x] %s [%s]")),
			"log prefix":  table(data, "", printf("10:00:01.5 D Net %04x  %s %s")),
			"lua":         table(data, "", printf("-- %04x  %s %s")),
			"basic":       table(data, "", printf("' %04x  %s %s")),
			"batch":       table(data, "", printf("REM %04x  %s %s")),
			"odd marker":  table(data, "", printf("@@ %04x  %s %s")),
			"tex and hex": table(data, "", func(_ int, cells, _ string) string { return "% " + cells + "\n%" }),
		} {
			if name == "tex and hex" && len(data) == 1 {
				continue // One byte is too little to show that % is a comment marker.
			}
			require.Equal(t, hex.EncodeToString(data), hexOf(t, text), "%s:\n%s", name, text)
			require.Equal(t, hex.EncodeToString(data), hexOf(t, trimLines(text)), "%s:\n%s", name, text)
		}
	}
}

func TestBytesThatLookLikeARulerAreData(t *testing.T) {
	want := strings.ReplaceAll(fullRow, " ", "")
	assert.Equal(t, want, hexOf(t, fullRow))
	assert.Equal(t, want+"1011", hexOf(t, fullRow+"\n10 11"))
	assert.Equal(t, want+"10", hexOf(t, "0000  "+fullRow+"\n0010  10"))
	assert.Equal(t, "01234567 732a", hexOf(t, "01 23 45 67\n\n"+pingRow))
}

func TestLabels(t *testing.T) {
	for text, want := range map[string]string{
		"10:00:01: >> ping sent: 73 2a\n10:00:01: >> ping sent: 73 2b": "732a 732b",
		"10:00:01: 73 2a\n10:00:02 73 2b":                              "732a 732b",
		"[net] body (4 bytes): 01 02 03 04\n05 06":                     "010203040506",
		"sent: 73 2a\nrecv: 73 2b":                                     "732a 732b",
		"took 1234: 56 ms\n[2020] ad hoc\n\n73 2a":                     "732a",
		"Some One: 05 00\nSome One: name: 48 65":                       "05004865",
		"10:00:01 Net 0000: 05 00\n10:00:02 Net 0000: 48 65":           "0500 4865",
		"[DEBUG] ping: 73 2a\n[DEBUG] ping: 73 2b":                     "732a 732b",
		"length: 05 00\nname: 48 65":                                   "05004865",
		"The opcode, I think: 73 2b\n\n" + pingRow:                     "732a",
		"05 00\n# before (at 10:00:01): 01 02\n-- 03 04\n48":           "050048",
		"2020-01-02 10:00:01,5 INFO data = b'A\\x01'":                  "4101",
		"-- -- OP_Demo --\n-- SERVER -> 192.0.2.2\n-- 05 00":           "0500",
	} {
		assert.Equal(t, want, hexOf(t, text), text)
	}
	packets, _ := readAll(strings.NewReader("C->S: 73 2a\n10:00:01 Server -> Client 73 2b\nsent: 73 2c"))
	require.Len(t, packets, 3)
	for i, want := range []types.Direction{types.ToServer, types.ToClient, types.Both} {
		assert.Equal(t, want, packets[i].Direction)
	}
}

func TestStrings(t *testing.T) {
	for text, want := range map[string]string{
		`b'\x01 \x00'`: "\x01 \x00", `b' \x01, :-#//a '`: " \x01, :-#//a ", `b"it's\n\t\\\0\101"`: "it's\n\t\\\x00A", `b'Hello'`: "Hello",
		`bytearray(b's*')`: "s*", `b'\x01ab' b'cd' # two`: "\x01abcd", `char p[] = "\x05 Hi" "\x00";`: "\x05 Hi\x00", `' \x01'`: " \x01",
		"(b'\\x01 '\n b' \\x02')": "\x01  \x02", `Received b'\x01'`: "\x01",
	} {
		assert.Equal(t, hex.EncodeToString([]byte(want)), hexOf(t, text), text)
	}
}

func TestFollowedStreams(t *testing.T) {
	const (
		banner = "========\nFollow: tcp,%s\nFilter: tcp.stream eq 0\nNode 0: 192.0.2.1:%d\nNode 1: 192.0.2.2:%d\n%s========\n"
		rows   = "00000000  " + fullRow + "  ................\n\t00000000  73 2a   s*\n00000010  73 2b   s+\n00000012  73 2c   s,\n\t00000002  73 2d   s-\n"
	)
	full := strings.ReplaceAll(fullRow, " ", "")
	raw := fmt.Sprintf(banner, "raw", 50000, 2593, "0000\n7301\n\t7302\n")
	for text, want := range map[string]string{
		raw + raw + "7303":   "1>0000 1>7301 1<7302 2>0000 2>7301 2<7302 0 7303",
		changes["IRC"](raw):  "1>0000 1>7301 1<7302",
		prefix("    ")(raw):  "1>0000 1>7301 1<7302",
		pingRow + "\n" + raw: "0 732a 1>0000 1>7301 1<7302",
		fmt.Sprintf(banner, "raw", 2593, 50000, "7301\n\t7302\n"): "1<7301 1>7302",
		fmt.Sprintf(banner, "hex", 50000, 2593, rows):             "1>" + full + " 1<732a 1>732b 1>732c 1<732d",
		strings.ReplaceAll(rows, "\t", "    "):                    "1>" + full + " 1<732a 1>732b 1>732c 1<732d",
		"    00000000  73 2a   s*\n00000000  73 2b   s+\n":        "1<732a 1>732b",
	} {
		packets, errs := readAll(strings.NewReader(text))
		require.NoError(t, errors.Join(errs...), text)
		var got []string
		for _, p := range packets {
			got = append(got, fmt.Sprintf("%d%s%x", p.Stream, map[types.Direction]string{types.Both: " ", types.ToServer: ">", types.ToClient: "<"}[p.Direction], p.Data))
		}
		assert.Equal(t, want, strings.Join(got, " "), text)
	}
	_, errs := readAll(strings.NewReader("    00000000  01 02   ..\n00000002  73 2b   s+"))
	assert.ErrorIs(t, errors.Join(errs...), dump.ErrMissingRows)
}

func TestSeedInALog(t *testing.T) {
	entry := func(way, data string) string {
		return fmt.Sprintf("Ticks: 1 | %s |  ID: %s   Length: %d\n%s\n\n", way, data[:2], len(data)/2, hex.Dump(unhex(data)))
	}
	const up, login = "Client -> Server", "Ticks: 1 | Client -> Server |  ID: 91   Length: 65\n[ACCOUNT CREDENTIALS HIDDEN]\n\n"
	packets, errs := readAll(strings.NewReader(entry(up, "73017302") + login + entry(up, "02010500") + entry("Server -> Client", "8c7f0000010a211b345678") + entry(up, "1b345678")))
	require.NoError(t, errors.Join(errs...))
	require.Len(t, packets, 5)
	for i, want := range []bool{true, false, false, false, true} {
		assert.Equal(t, want, packets[i].Opening, i)
	}
}

func TestNetworkHeadersAreRefused(t *testing.T) {
	const (
		tcp  = "9c400a21 00000033 0000003e 5018ffff 00000000 732a"
		v4   = "4500002a 00014000 4006b6c9 c0000201 c0000202" + tcp
		macs = "020000000001 020000000002"
	)
	v6 := "60000000 0016 06 40" + strings.Repeat("01", 32) + tcp
	for _, text := range []string{v4, v6, "02000000" + v4, macs + "0800" + v4 + "00000000", macs + "86dd" + v6, macs + "81000007 0800" + v4, "0800" + strings.Repeat("00", 18) + v4} {
		data := unhex(strings.ReplaceAll(text, " ", ""))
		for _, form := range []string{hex.Dump(data), hex.EncodeToString(data)} {
			_, errs := readAll(strings.NewReader(form))
			assert.ErrorIs(t, errors.Join(errs...), dump.ErrNetwork, text)
		}
		assert.NotEmpty(t, hexOf(t, hex.Dump(append(data, make([]byte, 30)...))), "the length does not fit")
	}
}
