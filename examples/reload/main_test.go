package main

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// reports passes on each write.
type reports chan string

func (r reports) Write(p []byte) (int, error) {
	r <- string(p)
	return len(p), nil
}

func TestEditing(t *testing.T) {
	original, err := os.ReadFile("greeting.xml")
	require.NoError(t, err)
	folder, draft := t.TempDir(), filepath.Join(t.TempDir(), "draft")
	save := func(from, to string) {
		require.NoError(t, os.WriteFile(draft, bytes.Replace(original, []byte(from), []byte(to), 1), 0o600))
		require.NoError(t, os.Rename(draft, filepath.Join(folder, "greeting.xml")))
	}
	save("", "")

	ctx, stop := context.WithTimeout(t.Context(), 20*time.Second)
	defer stop()
	out := make(reports, 10)
	go func() {
		defer close(out)
		assert.NoError(t, run(ctx, folder, time.Millisecond, out))
	}()
	assert.Equal(t, "loaded: 02 68 69 07 00\n", <-out)
	save("u16", "u8")
	assert.Equal(t, "reloaded: 02 68 69 07\n", <-out)
	save("u16", "u166")
	assert.Regexp(t, `greeting.xml:4: .*u166.*\nkept: 02 68 69 07\n$`, <-out)
	save("u16", "u32")
	assert.Equal(t, "reloaded: 02 68 69 07 00 00 00\n", <-out)
	stop()
	assert.Empty(t, <-out)
}

func TestMissingFile(t *testing.T) {
	assert.ErrorIs(t, run(t.Context(), "absent.xml", time.Millisecond, nil), fs.ErrNotExist)
}
