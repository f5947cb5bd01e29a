//go:build unix

package repotest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// runCI runs stages of a copy of .ci/run, in which the go command is a shell script. The only
// other programs are the basic tools, and stand-ins for those that the tests need, less one.
func runCI(t *testing.T, stages, goScript, missing string) (output string, status int) {
	t.Helper()
	root, bin := filepath.Join(t.TempDir(), "checkout"), t.TempDir()
	script := filepath.Join(root, ".ci", "run")
	require.NoError(t, os.MkdirAll(filepath.Dir(script), 0o700))
	require.NoError(t, os.WriteFile(script, []byte(Read(t, ".ci/run")), 0o600))
	for name := range strings.FieldsSeq("awk bash cat dirname grep mktemp rm tee") {
		path, err := exec.LookPath(name)
		if err != nil {
			t.Skipf("SKIPPED: .ci/run needs %s", name)
		}
		require.NoError(t, os.Symlink(path, filepath.Join(bin, name)))
	}
	require.NoError(t, os.WriteFile(filepath.Join(bin, "go"), []byte("#!/bin/sh\n"+goScript), 0o700))
	for name := range strings.FieldsSeq("chromium xmllint xxd hexdump qemu-mips gcc") {
		if name != missing {
			require.NoError(t, os.WriteFile(filepath.Join(bin, name), nil, 0o700))
		}
	}
	if missing != "shared" {
		require.NoError(t, os.Mkdir(filepath.Join(root, "..", "shared"), 0o700))
	}
	cmd := exec.Command(filepath.Join(bin, "bash"), append([]string{script}, strings.Fields(stages)...)...)
	cmd.Env = []string{"PATH=" + bin, "TMPDIR=" + t.TempDir()}
	out, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, "%v", err)
	return string(out), cmd.ProcessState.ExitCode()
}

func TestTheVerdictOfCI(t *testing.T) {
	const (
		passes = `printf '%b\n' '--- PASS: TestA (0s)' 'ok  \tp\t1s'`
		skips  = `printf '%b\n' '--- PASS: TestA (0s)' '    --- SKIP: TestA/b (0s)' 'ok  \tp\t1s'`
		fails  = `printf '%b\n' '    a_test.go:1: the reason' '--- FAIL: TestA (0s)' 'FAIL\tp\t1s'; exit 1`
	)
	for name, c := range map[string]struct {
		stages, goScript, missing string
		status                    int
		shows, verdict            string
	}{
		"all pass":          {"tests bigendian", passes, "", 0, "ok  \tp", "PASSED: tests bigendian"},
		"a test skips":      {"tests", skips, "", 0, "SKIPPED: TestA/b in p", "INCOMPLETE"},
		"no reference data": {"tests", passes, "shared", 0, "SKIPPED: the tests on the emulator's files", "INCOMPLETE"},
		"no browser":        {"tests", passes, "chromium", 0, "SKIPPED: what needs these packages: chromium", "INCOMPLETE"},
		"no emulator":       {"bigendian", passes, "qemu-mips", 0, "SKIPPED: the tests on a big-endian target", "INCOMPLETE"},
		"a test fails":      {"tests", fails, "shared", 1, "the reason", "FAILED: tests"},
		"a target fails":    {"tests macos", `test "$GOOS $1" != "darwin build"`, "", 1, "tests: status 0", "FAILED: macos"},
		"no such stage":     {"test", passes, "", 2, "of: tidy", "usage:"},
	} {
		t.Run(name, func(t *testing.T) {
			output, status := runCI(t, c.stages, c.goScript, c.missing)
			assert.Equal(t, c.status, status, output)
			assert.Contains(t, output, c.shows)
			assert.Regexp(t, `(^|\n)`+c.verdict+`.*\n$`, output)
		})
	}
}
