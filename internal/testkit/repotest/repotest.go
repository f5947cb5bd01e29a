// Package repotest checks the repository as a whole: the direction of its
// imports, its comments and examples, and the installed command. Only tests
// import it.
package repotest

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

// Files lists the files of the checkout whose names end in suffix, as
// slash-separated paths from its root. It needs no Git.
func Files(tb testing.TB, suffix string) []string {
	tb.Helper()
	var names []string
	err := fs.WalkDir(os.DirFS(reference.Root()), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && name != "." && name != ".ci" && strings.HasPrefix(d.Name(), "."):
			return fs.SkipDir
		case d.Type().IsRegular() && name != ".git" && strings.HasSuffix(name, suffix):
			names = append(names, name)
		}
		return nil
	})
	require.NoError(tb, err)
	require.NotEmpty(tb, names)
	return names
}

// Read returns the content of a file of the checkout.
func Read(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(reference.Root(), name))
	require.NoError(tb, err)
	return string(data)
}

// DependOnSources is for a test that builds a program from the checkout. The go command
// reuses a test's result until a file that the test itself opened changes, so this opens them.
func DependOnSources(tb testing.TB) {
	tb.Helper()
	for _, name := range slices.Concat(Files(tb, ".go"), Files(tb, ".xml")) {
		Read(tb, name)
	}
}

// Install runs go install on the command, and returns the new folder outside
// the checkout that holds it.
func Install(tb testing.TB) string {
	tb.Helper()
	DependOnSources(tb)
	bin := tb.TempDir()
	cmd := exec.Command("go", "install", "./cmd/packetstruct")
	cmd.Dir = reference.Root()
	cmd.Env = append(os.Environ(), "GOBIN="+bin)
	out, err := cmd.CombinedOutput()
	require.NoError(tb, err, "%s", out)
	return bin
}
