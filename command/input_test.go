package command

import (
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture/capturetest"
)

func TestASkippedLineOfAnOpcodeTableIsNamed(t *testing.T) {
	table := save(t, "o.conf", "OP_A=0x1\nOP_B=2")
	for _, args := range [][]string{{"decode", "0001"}, {"gen"}} {
		assert.Contains(t, execute(t, "", append(args, "--opcodes", table)...).stderr, `o.conf:2: "OP_B=2" is skipped`)
	}
}

func TestAPacketWithNoDirectionDoesNotEndALog(t *testing.T) {
	r := execute(t, "0000   22 01 02\n0000   73 2a\n", split(decodeShard)...)
	assert.Equal(t, exitBadInput, r.status)
	assert.Equal(t, "- PingMessage", column(t, r.stdout, "struct"))
	assert.Regexp(t, `:1: .*--direction`, r.stderr)
	assert.Equal(t, exitBadUsage, execute(t, "22 01 02", split(decodeShard)...).status)
}

func TestASeedInALog(t *testing.T) {
	const log = "[RECV]Packet: 0x02 --> Length: 4\n 02 01 05 00 -- -- -- --  ....\n\n"
	assert.Equal(t, "BareSeed -", column(t, succeed(t, log+"[RECV]Packet: 0x91 --> Length: 65\n", decodeShard), "struct"))
	assert.Equal(t, "MoveRequest", column(t, execute(t, log, split(decodeShard)...).stdout, "struct"))
}

func TestAFollowedStreamIsReadLikeACapture(t *testing.T) {
	const banner = "Follow: tcp,raw\nNode 0: 192.0.2.1:50000\nNode 1: 192.0.2.9:2593\n"
	reply := compressed(t, "732a", "220102")
	game := fmt.Sprintf("%s00000007\n%x\n\t%x\n73\n\t%x\n01\n=======\n", banner, unhex(t, gameLogin), reply[:1], reply[1:])
	out := succeed(t, game+banner+"7302\n", decodeShard)
	assert.Equal(t, "BareSeed GameLogin PingMessage MoveConfirm PingMessage PingMessage", column(t, out, "struct"))
	assert.Equal(t, "4 5 8 8 9 14", column(t, out, "line"))

	for _, cut := range []string{"7301\n02\n", "7301\n02010\n7302\n"} {
		r := execute(t, banner+cut, split(decodeShard)...)
		assert.Equal(t, exitBadInput, r.status)
		assert.Equal(t, 1, strings.Count(r.stdout, "PingMessage"))
		assert.Contains(t, r.stderr, "(standard input):5: ")
	}
}

func zipped(t *testing.T, content string) string {
	t.Helper()
	var file strings.Builder
	w := gzip.NewWriter(&file)
	_, err := w.Write([]byte(content))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return file.String()
}

func TestGzip(t *testing.T) {
	pcap := string(visit(t, "7f000001", (*capturetest.Capture).Dial).Pcap())
	for _, input := range []string{pcap, "0000   73 2a   s*\n0000   73 2b   s+", "\x73\x00"} {
		assert.Equal(t, succeed(t, input, decodeShard), succeed(t, zipped(t, input), decodeShard))
	}
	whole := zipped(t, "73 2a")
	for input, message := range map[string]string{
		whole[:len(whole)-5]: "damaged gzip file",
		zipped(t, whole):     "compressed archive",
		strings.Repeat(zipped(t, strings.Repeat("prose\n", 1<<18)), 100): "holds more than 64 MiB",
	} {
		r := execute(t, input, split(decodeShard)...)
		assert.Equal(t, result{exitBadInput, "", r.stderr}, r)
		assert.Contains(t, r.stderr, message)
	}
	assert.Contains(t, execute(t, whole, "decode", "--raw", "--struct", "ItemList").stdout, "1f")
}

func TestAPictureIsNamedUnlessItIsRaw(t *testing.T) {
	const picture = "\x89PNG\r\n\x1a\n\x00\x00"
	assert.Regexp(t, `a PNG picture.*--raw`, execute(t, picture, "decode", "--struct", "GuildInfo").stderr)
	assert.Contains(t, execute(t, picture, "decode", "--raw", "--struct", "GuildInfo").stdout, "has_guild")
}

func TestWildcards(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("v[1]", 0o700))
	for name, content := range map[string]string{
		"v[1]/a.xml":  `<Struct Name="A" ClientVersion="1"><Data ElementName="a" Type="u8"/></Struct>`,
		"v[1]/b.xml":  `<Struct Name="B" ClientVersion="1"><Data ElementName="b" Substruct="A"/></Struct>`,
		"v[1]/.c.xml": "<broken", "v[1]/D.XML": "", "one.hex": "07",
	} {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
	assert.Equal(t, []string{filepath.Join("v[1]", "D.XML")}, matches("v*/d.x?l", true))
	require.NoError(t, os.Remove("v[1]/D.XML"))
	succeed(t, "", "lint v[1]/*.xml")
	assert.Equal(t, "B", column(t, succeed(t, "", "decode --json -d */?.xml --struct B *.hex"), "struct"))
	r := execute(t, "", "lint", "*.none")
	assert.Equal(t, exitBadInput, r.status)
	assert.Contains(t, r.stdout, "*.none")
}

func TestVersion(t *testing.T) {
	assert.Regexp(t, `^packetstruct version \S+, go.*, `+runtime.GOOS+"/"+runtime.GOARCH+"\n$", succeed(t, "", "--version"))
}
