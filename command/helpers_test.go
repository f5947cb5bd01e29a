package command

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// result is what one run of the command gave.
type result struct {
	status         int
	stdout, stderr string
}

func execute(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	status := Run(args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

var wordPattern = regexp.MustCompile(`"[^"]*"|\S+`)

// split cuts a command line into words at spaces outside double quotes.
func split(line string) []string {
	words := wordPattern.FindAllString(line, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, `"`)
	}
	return words
}

// quoted makes a path one word of a command line. On Windows, it often holds a space.
func quoted(path string) string { return `"` + path + `"` }

// save writes a file in a new temporary folder, and returns its path.
func save(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
