// Package scratch builds generated source in a temporary module, for tests.
package scratch

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

// Project is the path of this module. That of a [Module] lies below it, so that it may import the internal packages.
const (
	Project    = "git.sharkk.net/eq2go/packetstruct"
	ModulePath = Project + "/generated"
)

// Module is a Go module in a temporary folder, for building generated source.
type Module struct {
	t   *testing.T
	dir string
}

// NewModule skips the test if there is no go command.
func NewModule(t *testing.T) *Module {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command is not on the PATH")
	}
	sums, err := os.ReadFile(filepath.Join(reference.Root(), "go.sum"))
	require.NoError(t, err)
	mod, err := os.ReadFile(filepath.Join(reference.Root(), "go.mod"))
	require.NoError(t, err)
	m := &Module{t, t.TempDir()}
	m.Write("go.sum", string(sums))
	m.Write("go.mod", strings.Replace(string(mod), Project, ModulePath, 1)+fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", Project, reference.Root()))
	return m
}

// Write adds a file, and returns its path.
func (m *Module) Write(name, content string) string {
	m.t.Helper()
	path := filepath.Join(m.dir, name)
	require.NoError(m.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(m.t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// Go runs the go command, which must succeed, and returns what it printed.
func (m *Module) Go(input []byte, args ...string) string {
	m.t.Helper()
	var faults bytes.Buffer
	cmd := exec.CommandContext(m.t.Context(), "go", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = m.dir, bytes.NewReader(input), &faults
	cmd.Env = append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false")
	out, err := cmd.Output()
	require.NoError(m.t, err, "%.5000s", &faults)
	return string(out)
}

// TypeNames returns the names of the types of the packets in generated source.
func TypeNames(source []byte) (names []string) {
	for _, match := range regexp.MustCompile(`(?m)^func \((.*)\) StructName`).FindAllSubmatch(source, -1) {
		names = append(names, string(match[1]))
	}
	return names
}
