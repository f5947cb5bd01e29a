package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/test-harness/internal/lineproto"
)

const shop = `<Struct Name="Shop" ClientVersion="1" OpcodeName="OP_ClientCmdMsg" OpcodeType="OP_Shop">
  <Data ElementName="blob" Type="EQ2_Item"/>
  <Data ElementName="count" Type="int8"/>
  <Data ElementName="wares" Type="Array" ArraySizeVariable="count">
    <Data ElementName="id" Type="int8"/>
    <Data ElementName="price" Type="int16"/>
  </Data>
</Struct>`

// shopCase is a case whose body is aabb02000000000700.
func shopCase(id, op, want string) string {
	return `{"id":"` + id + `","struct":"Shop","version":1,"ops":[["item","blob","aabb"],["length","count",2],["set_array","price","u:7",1,0],` +
		op + `],"want":[` + want + "]}\n"
}

func compareCases(t *testing.T, c comparison, cases string) (status int, output string) {
	t.Helper()
	dir := t.TempDir()
	s := lineproto.Suite{Name: "shop", Cases: filepath.Join(dir, "cases.jsonl"), Definitions: []string{filepath.Join(dir, "a shop.xml")}}
	require.NoError(t, os.WriteFile(s.Cases, []byte(cases), 0o600))
	require.NoError(t, os.WriteFile(s.Definitions[0], []byte(shop), 0o600))
	var out strings.Builder
	c.out, c.stderr = &out, io.Discard
	return c.run([]lineproto.Suite{s}), out.String()
}

func needShell(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("SKIPPED: there is no sh")
	}
}

func TestMismatchShowsOffsetAndField(t *testing.T) {
	for _, tc := range []struct{ op, want, says string }{
		{`["body"]`, `"aabb02000000000701"`, "op 4, body: first difference at offset 8, in field wares[1].price"},
		{`["body"]`, `"aacc02000000000700"`, "offset 1, in field blob"},
		{`["body"]`, `"aabb0200"`, "offset 4, in field wares[0].price"},
		{`["body"]`, `"aabb0200000000070000"`, "offset 9, after the last field"},
		{`["packet",1]`, `"0cff0200aabb02000000000700"`, "offset 2, in the envelope"},
		{`["packet",1]`, `"0cff0100aabb03000000000700"`, "offset 6, in field count"},
		{`["get","int8","count",0]`, `"u:3"`, `get "count"[0]: got "u:2", want "u:3"`},
		{`["size"]`, ``, "got 1 results, want 0"},
		{`["set","cuont","u:1",0]`, ``, `did you mean "count"`},
	} {
		status, out := compareCases(t, comparison{}, shopCase("good", `["body"]`, `"aabb02000000000700"`)+shopCase("bad", tc.op, tc.want))
		assert.Equal(t, 1, status)
		assert.Contains(t, out, tc.says)
		assert.True(t, strings.HasSuffix(out, "\n1 passed, 1 failed\n"), out)
	}
}

func TestFaultyProgramFailsAndDoesNotHang(t *testing.T) {
	needShell(t)
	const first = `echo '{"id":"one","got":["1"]}'; `
	for _, tc := range []struct{ command, says, total string }{
		{first + `echo '{"id":"two","got":["1"],"more":0}'; test -f`, "", "2 passed, 0 failed"},
		{first + `echo '{"id":"two","got":["2"]}'; true`, `got "1", want "2"`, "1 passed, 1 failed"},
		{first + `echo '{"id":"two","got":["1"],"error":"no"}'; true`, "the other program failed", "1 passed, 1 failed"},
		{first + `false`, "ended its output before it answered two", "1 passed, 1 failed"},
		{`./no-such-program`, "ended its output before it answered one", "0 passed, 2 failed"},
		{`exec >&-; exec sleep 30; true`, "ended its output", "0 passed, 2 failed"},
		{`echo '{"id":"two","got":["1"]}'; true`, `answered "two" when one was due`, "0 passed, 2 failed"},
		{`echo hello; true`, "is not a result", "0 passed, 2 failed"},
		{`cat; true`, "got 1 results, want 0", "0 passed, 2 failed"},
		{`exec sleep 30; true`, "did not answer one within", "0 passed, 2 failed"},
	} {
		c := comparison{command: tc.command, timeout: time.Minute}
		if strings.Contains(tc.says, "within") {
			c.timeout = 50 * time.Millisecond
		}
		_, out := compareCases(t, c, shopCase("one", `["version"]`, `"1"`)+shopCase("two", `["version"]`, `"recordings play no part"`))
		assert.Contains(t, out, tc.says, tc.command)
		assert.True(t, strings.HasSuffix(out, "\n"+tc.total+"\n"), "%s\n%s", tc.command, out)
	}
}

func TestUsage(t *testing.T) {
	for _, args := range [][]string{{"--live"}, {"--live", ""}, {"--live", "a", "b"}, {"--what"}} {
		var stderr bytes.Buffer
		assert.Equal(t, 2, run(args, io.Discard, &stderr), args)
		assert.NotEmpty(t, stderr.String())
	}
}

func TestScriptWorksFromAnyFolder(t *testing.T) {
	needShell(t)
	dir, harness := t.TempDir(), filepath.Join(reference.Root(), "test-harness")
	out, err := exec.Command("go", "build", "-C", harness, "-buildvcs=false", "-o", dir, "./runner").CombinedOutput()
	require.NoError(t, err, "%s", out)

	// Windows cannot start a script by itself, but Git brings it an sh.
	script := exec.Command("sh", filepath.ToSlash(filepath.Join(harness, "compare.sh")), "--live", "./runner")
	script.Dir, script.Env = dir, append(os.Environ(), "PACKETSTRUCT_SHARED="+dir)
	out, err = script.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Contains(t, string(out), "SKIPPED: the corpus")
	assert.True(t, bytes.HasSuffix(out, []byte("\n405 passed, 0 failed\n")), "%s", out)
}
