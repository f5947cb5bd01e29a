package fix_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/fix"
)

type place struct {
	file string
	line int
}

// slips returns the lines that have a note which can be mended.
func slips(t *testing.T, paths []string) map[place]bool {
	t.Helper()
	sb := builder.NewStructBuilder()
	for _, path := range paths {
		require.NoError(t, sb.ProcessXMLFile(path))
	}
	found := map[place]bool{}
	for _, d := range sb.Diagnostics() {
		if d.Kind == "attribute-case" || d.Kind == "padded-number" {
			found[place{d.File, d.Line}] = true
		}
	}
	return found
}

func TestTheRealFiles(t *testing.T) {
	for set, corpora := range map[string][]string{"login": {"login"}, "world": {"common", "world", "spawn", "item"}} {
		t.Run(set, func(t *testing.T) {
			t.Parallel()
			originals, folder := reference.Definitions(t, set), t.TempDir()
			var copies []string
			for _, path := range originals {
				copies = append(copies, filepath.Join(folder, filepath.Base(path)))
				require.NoError(t, os.WriteFile(copies[len(copies)-1], []byte(read(t, path)), 0o600))
			}
			noted := slips(t, copies)
			require.Equal(t, set == "world", len(noted) > 0, "only the world set has slips")
			_, err := fix.Files(copies, load)
			require.NoError(t, err)
			require.Empty(t, slips(t, copies))

			changed := map[place]bool{}
			for i, path := range copies {
				before, after := strings.Split(read(t, originals[i]), "\n"), strings.Split(read(t, path), "\n")
				require.Len(t, after, len(before))
				for n := range before {
					if before[n] != after[n] {
						changed[place{path, n + 1}] = true
						require.True(t, strings.EqualFold(strings.ReplaceAll(before[n], " ", ""), strings.ReplaceAll(after[n], " ", "")), after[n])
					}
				}
			}
			require.Equal(t, noted, changed)
			t.Logf("%d lines changed, %d vectors pass", len(changed), requireVectorsPass(t, copies, corpora))
		})
	}
}

func requireVectorsPass(t *testing.T, definitions, corpora []string) (count int) {
	t.Helper()
	var cases bytes.Buffer
	for _, name := range corpora {
		r, err := gzip.NewReader(strings.NewReader(read(t, reference.Path(t, "eq2/vectors/corpus-"+name+".jsonl.gz"))))
		require.NoError(t, err)
		_, err = io.Copy(&cases, r)
		require.NoError(t, err)
	}
	runner := exec.CommandContext(t.Context(), "go", append([]string{"run", "./test-harness/runner"}, definitions...)...)
	runner.Dir, runner.Stdin, runner.Stderr = reference.Root(), bytes.NewReader(cases.Bytes()), t.Output()
	output, err := runner.Output()
	require.NoError(t, err)

	results := json.NewDecoder(bytes.NewReader(output))
	for wants := json.NewDecoder(&cases); wants.More(); count++ {
		var c struct {
			ID, Error string
			Want, Got []string
		}
		require.NoError(t, wants.Decode(&c))
		require.NoError(t, results.Decode(&c))
		require.Empty(t, c.Error, c.ID)
		require.Equal(t, c.Want, c.Got, c.ID)
	}
	require.NotZero(t, count)
	return count
}
