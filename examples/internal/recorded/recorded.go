// Package recorded gives the tests of the example servers the bytes of real clients.
package recorded

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// Bytes returns the frames of some of a protocol's vectors, joined. It is called
// from the folder of an example.
func Bytes(tb testing.TB, protocol string, ids ...string) (frames []byte) {
	tb.Helper()
	files, err := filepath.Glob(filepath.Join("../../testdata", protocol, "*.jsonl"))
	require.NoError(tb, err)
	byID := map[string]string{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(tb, err)
		for line := range bytes.Lines(data) {
			var v struct{ ID, Hex string }
			if slices.ContainsFunc(ids, func(id string) bool { return bytes.Contains(line, []byte(id)) }) {
				require.NoError(tb, json.Unmarshal(line, &v))
				byID[v.ID] = v.Hex
			}
		}
	}
	for _, id := range ids {
		require.NotEmpty(tb, byID[id], "no vector is called %s", id)
		frames, err = hex.AppendDecode(frames, []byte(byID[id]))
		require.NoError(tb, err)
	}
	return frames
}
