//go:build unix

package doctest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/repotest"
)

// nested is set for the commands of a page, one of which might run this test.
const nested = "PACKETSTRUCT_DOCTEST"

func TestCommands(t *testing.T) {
	if os.Getenv(nested) != "" {
		t.Skip("started by a command of the manual")
	}
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the commands of the manual need bash")
	}
	env := append(os.Environ(), nested+"=1", "GOBIN="+t.TempDir(),
		"PATH="+repotest.Install(t)+string(os.PathListSeparator)+os.Getenv("PATH"),
		// A page's new module needs only what this one has already fetched and verified.
		"GONOSUMDB=*")

	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		console := newShell(t, scratchFolder(t), env)
		for _, b := range p.blocks {
			if b.file != "" {
				name := filepath.Join(console.dir, b.file)
				require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
				require.NoError(t, os.WriteFile(name, []byte(b.text()), 0o644))
			} else if b.lang == "console" || b.lang == "sh" {
				all, err := steps(b)
				require.NoError(t, err)
				if b.lang == "console" {
					console.runAll(t, b.where, all)
					continue
				}
				runFromRoot(t, b.where, all, env)
			}
		}
		for _, m := range inlineRun.FindAllStringSubmatch(strings.Join(p.prose, "\n"), -1) {
			runFromRoot(t, p.name, []step{{command: m[1]}}, env)
		}
	})
}

var inlineRun = regexp.MustCompile("`(go run \\./examples/\\w+)`")

// runFromRoot runs the commands that .ci/run does not, whatever they print.
func runFromRoot(t *testing.T, where string, all []step, env []string) {
	t.Helper()
	ci := repotest.Read(t, ".ci/run")
	all = slices.DeleteFunc(all, func(s step) bool { return runs(ci, s.command) })
	for i, s := range all {
		require.NotContains(t, s.command, "bench", "%s: too slow for a test; give .ci/run its quick form", where)
		all[i].want = []string{"..."}
	}
	newShell(t, reference.Root(), env).runAll(t, where, all)
}

// runs reports whether the command is .ci/run itself, or stands in that script outside
// its comments, perhaps with more arguments.
func runs(script, command string) bool {
	line := regexp.MustCompile(`(?m)^(?:[^#\n]*[\s(])?` + regexp.QuoteMeta(command) + `(?:[\s)]|$)`)
	return strings.Contains(command, ".ci/run") || line.MatchString(script)
}

// scratchFolder returns an empty folder that stands beside the checkout and the reference data.
func scratchFolder(t *testing.T) string {
	t.Helper()
	parent := t.TempDir()
	require.NoError(t, os.Symlink(reference.Root(), filepath.Join(parent, "packetstruct")))
	if shared, ok := reference.Find("."); ok {
		require.NoError(t, os.Symlink(shared, filepath.Join(parent, "shared")))
	}
	dir := filepath.Join(parent, "scratch")
	require.NoError(t, os.Mkdir(dir, 0o755))
	return dir
}

// shell gives each command a bash of its own, so that a server can stay behind,
// and carries the folder, the variables and the last status over.
type shell struct {
	dir    string
	env    []string
	status int
}

func newShell(t *testing.T, dir string, env []string) *shell {
	t.Helper()
	state := filepath.Join(t.TempDir(), "state")
	require.NoError(t, os.WriteFile(state, nil, 0o644))
	return &shell{dir: dir, env: append(slices.Clip(env), "DOCTEST_STATE="+state, "DOCTEST_ROOT="+reference.Root())}
}

const prelude = `set -a; . "$DOCTEST_STATE"; trap '{ export -p; printf "cd %%q\n" "$PWD"; } >"$DOCTEST_STATE"' EXIT; (exit %d); %s`

func (sh *shell) runAll(t *testing.T, where string, all []step) {
	t.Helper()
	for _, s := range all {
		if strings.Contains(s.command, "../shared") {
			reference.Path(t, "eq2/definitions")
		}
		command := strings.ReplaceAll(strings.TrimSuffix(s.command, " &"), "go run ./", `go -C "$DOCTEST_ROOT" run ./`)
		cmd := exec.Command("bash", "-c", fmt.Sprintf(prelude, sh.status, command))
		cmd.Dir, cmd.Env = sh.dir, sh.env
		p := repotest.Start(t, cmd)
		defer p.Stop()
		// A server may have more to say after its first line.
		for try := 0; p.Address != "" && try < 50 && !shows(s.want, p.Output(t)); try++ {
			time.Sleep(100 * time.Millisecond)
		}
		got := p.Output(t)
		if strings.Contains(got, "address already in use") {
			t.Skipf("%s: another program has the port: %s", where, got)
		}
		sh.status = p.ExitCode()
		// A page that means a command to fail shows what it says.
		showsFailure := slices.ContainsFunc(s.want, func(line string) bool { return line != "..." && line != "" })
		if !shows(s.want, got) || sh.status != 0 && !showsFailure {
			t.Fatalf("%s: $ %s\nexit status %d\n--- the page shows\n%s\n--- the command prints\n%s",
				where, s.command, sh.status, strings.Join(s.want, "\n"), got)
		}
	}
}

func TestShellKeepsItsState(t *testing.T) {
	newShell(t, t.TempDir(), os.Environ()).runAll(t, "test", []step{
		{"mkdir a && cd a && X='1 2'", nil},
		{"echo no >&2; exit 3", []string{"no"}},
		{`echo $? "$X" "${PWD##*/}"`, []string{"3 1 2 a"}},
		{"echo listening on 127.0.0.1:1; sleep 600", []string{"listening on 127.0.0.1:1"}},
	})
}

func TestRuns(t *testing.T) {
	const script = "# go vet ./...\nstage tests go test ./... -short\n"
	require.True(t, runs(script, "go test ./..."))
	require.True(t, runs(script, ".ci/run lint"))
	require.False(t, runs(script, "go test ./"))
	require.False(t, runs(script, "go vet ./..."))
}
