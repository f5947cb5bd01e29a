//go:build unix

package repotest

import (
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestInstalledCommand runs every subcommand away from the checkout, on what is embedded.
func TestInstalledCommand(t *testing.T) {
	program := filepath.Join(Install(t), "packetstruct")
	start := func(t *testing.T, line, stdin string) *Process {
		t.Helper()
		cmd := exec.Command(program, strings.Fields(line)...)
		cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(stdin)
		p := Start(t, cmd)
		require.Zero(t, p.ExitCode(), p.Output(t))
		return p
	}
	faulty := filepath.Join(t.TempDir(), "faulty.xml")
	require.NoError(t, os.WriteFile(faulty, []byte(`<Struct Name="A" ClientVersion="1" Colour="red"/>`), 0o644))

	cases := map[string]struct{ args, stdin, want string }{
		"decode":     {"--protocol uo --direction to_server 732a", "", "42"},
		"encode":     {"--struct GuildInfo", `{"has_guild":1,"guild_name":"Oak"}`, "0103004f616b"},
		"guess":      {"0103004f616b", "", "GuildInfo"},
		"diff":       {"--struct LS_LoginReply --from 1096 --to 1193", "", "item_count"},
		"inspect":    {"--listen 127.0.0.1:0", "", "http://127.0.0.1:"},
		"list":       {"--protocol mmosg", "", "to_client"},
		"describe":   {"ItemList", "", "item_name"},
		"lint":       {faulty, "", "[unknown-attribute]"},
		"gen":        {"--protocol moongate", "", "package packets"},
		"help":       {"decode", "", "--struct"},
		"completion": {"bash", "", "complete "},
	}
	var listed []string
	for _, m := range regexp.MustCompile(`(?m)^  (\w+)  +\w`).FindAllStringSubmatch(start(t, "--help", "").Output(t), -1) {
		listed = append(listed, m[1])
	}
	require.ElementsMatch(t, listed, slices.Collect(maps.Keys(cases)), "each subcommand has a case")

	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			p := start(t, name+" "+c.args, c.stdin)
			assert.Contains(t, p.Output(t), c.want)
			if name == "inspect" {
				assert.Contains(t, get(t, "http://"+p.Address+"/"), "<html")
			}
		})
	}
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(body)
}
