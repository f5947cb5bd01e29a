package packet_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

func TestFromAnotherModule(t *testing.T) {
	const module = "git.sharkk.net/eq2go/packetstruct"
	root, dir := reference.Root(), t.TempDir()
	for _, name := range []string{"go.mod", "go.sum", "packet/packet_test.go"} {
		text := must(os.ReadFile(filepath.Join(root, name)))
		if name == "go.mod" {
			// With the same requirements, all that the build needs is in the module cache.
			text = bytes.Replace(text, []byte(module), []byte("example.com/server"), 1)
			text = fmt.Appendf(text, "\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, root)
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, filepath.Base(name)), text, 0o600))
	}
	cmd := exec.Command("go", "test", "-v", "-count=1", ".")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -mod=mod", "GOARCH=")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "--- PASS: TestQuickStart")
}
