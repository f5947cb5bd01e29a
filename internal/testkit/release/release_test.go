package release

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/repotest"
)

const module = "git.sharkk.net/eq2go/packetstruct"

// generated names the release's files of generated types, by their package.
var generated = map[string]string{
	"uo":    "uo/packets.go",
	"mmosg": "mmosg/packets.go",
	"odd":   "internal/gen/testdata/odd.golden",
}

// mostShown bounds the differences that a failure lists.
const mostShown = 20

// fact is one line that the witness prints.
type fact struct{ Set, Struct, Client, Action, Input, Result string }

func TestWhatTheReleaseMadeGivesTheSameBytes(t *testing.T) {
	release := checkOut(t)
	repotest.DependOnSources(t)
	witness := newWitness(t, release)
	record := run(t, release, nil, witness.build(t, release), "record")
	replay := run(t, release, record, witness.build(t, reference.Root()), "replay")

	then, now := facts(t, record), facts(t, replay)
	require.Equal(t, len(then), len(now))
	differences := 0
	counts := map[string]int{}
	for i, f := range then {
		counts[f.Action]++
		counts[f.Set]++
		if now[i] == f {
			continue
		}
		differences++
		if differences <= mostShown {
			t.Errorf("%s: %s for client %s: %s %.300s\nthe release: %.600s\ntoday:       %.600s",
				f.Set, f.Struct, f.Client, f.Action, f.Input, f.Result, now[i].Result)
		}
	}
	assert.Zero(t, differences, "differences among %d facts", len(then))

	// A witness that recorded nothing would find no difference either.
	for _, name := range []string{
		"blank", "rewrite", "to JSON", "from JSON", "new Go value", "through a Go value",
		"uo", "moongate", "mmosg", "embedded uo", "embedded moongate", "embedded mmosg",
		"test-harness/features/Features.xml", "internal/gen/testdata/odd.xml",
	} {
		assert.Greater(t, counts[name], 50, name)
	}
}

// checkOut returns a folder with the files of the release, or skips the test.
func checkOut(t *testing.T) string {
	t.Helper()
	commit := strings.TrimSpace(repotest.Read(t, "scripts/release.txt"))
	if err := exec.Command("git", "-C", reference.Root(), "cat-file", "-e", commit).Run(); err != nil {
		t.Skipf("SKIPPED: this needs Git, and a clone that has commit %s: %v", commit, err)
	}
	archive := run(t, reference.Root(), nil, "git", "-c", "core.autocrlf=false", "-c", "core.eol=lf", "archive", "--format=zip", commit)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))

	// With today's requirements, all that the build needs is in the module cache.
	write(t, filepath.Join(dir, "go.mod"), repotest.Read(t, "go.mod"))
	return dir
}

// witness is the folder of a user's module, with the program and the release's generated types.
type witness string

var structNameMethod = regexp.MustCompile(`(?m)^func \((\w+)\) StructName\(`)

func newWitness(t *testing.T, release string) witness {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/witness")))
	write(t, filepath.Join(dir, "go.sum"), repotest.Read(t, "go.sum"))
	for pkg, file := range generated {
		data, err := os.ReadFile(filepath.Join(release, file))
		require.NoError(t, err)
		source := string(data)
		write(t, filepath.Join(dir, pkg, "packets.go"), source)

		calls := ""
		for _, match := range structNameMethod.FindAllStringSubmatch(source, -1) {
			initial := fmt.Sprintf("%s.%s{}", pkg, match[1])
			if strings.Contains(source, "\nfunc New"+match[1]+"()") {
				initial = fmt.Sprintf("%s.New%s()", pkg, match[1])
			}
			calls += fmt.Sprintf("register(%q, %s)\n", pkg, initial)
		}
		write(t, filepath.Join(dir, pkg+".go"), fmt.Sprintf("package main\nimport \"example.com/witness/%s\"\nfunc init() {\n%s}\n", pkg, calls))
	}
	return witness(dir)
}

// build compiles the witness against the library in a folder, and returns the program.
func (w witness) build(t *testing.T, library string) string {
	t.Helper()
	mod := strings.Replace(repotest.Read(t, "go.mod"), module, "example.com/witness", 1)
	write(t, filepath.Join(string(w), "go.mod"), mod+fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, library))
	program := filepath.Join(t.TempDir(), "witness.exe")
	// To optimize a codec for every type would take most of the test's time.
	run(t, string(w), nil, "go", "build", "-buildvcs=false", "-gcflags=-N -l -dwarf=false", "-ldflags=-w", "-o", program)
	return program
}

// run returns what a program prints.
func run(t *testing.T, dir string, stdin []byte, program string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, bytes.NewReader(stdin), &stderr
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOWORK=off")
	out, err := cmd.Output()
	require.NoError(t, err, "%s %s\n%s", program, args, &stderr)
	return out
}

func write(t *testing.T, path, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func facts(t *testing.T, lines []byte) []fact {
	t.Helper()
	var all []fact
	for line := range bytes.Lines(lines) {
		var f fact
		require.NoError(t, json.Unmarshal(line, &f))
		all = append(all, f)
	}
	return all
}
