package textfile_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

func TestReplace(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.xml")
	for _, content := range []string{"created", "new"} {
		require.NoError(t, textfile.Replace(path, []byte(content)))
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, content, string(data))
	}
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)

	lost := filepath.Join(dir, "missing", "a.xml")
	err = textfile.Replace(lost, nil)
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "write "+lost)
	assert.NotContains(t, err.Error(), ".packetstruct-")
}
