// Package recorded gives the tests of the example servers the bytes of real clients.
package recorded

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// read returns the hex of every vector, by its protocol and id. It runs in the folder of an example.
var read = sync.OnceValues(func() (map[[2]string]string, error) {
	files, err := filepath.Glob("../../testdata/*/*.jsonl")
	if err != nil {
		return nil, err
	}
	vectors := map[[2]string]string{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(data) {
			var v struct{ ID, Hex string }
			if err := json.Unmarshal(line, &v); err != nil {
				return nil, err
			}
			vectors[[2]string{filepath.Base(filepath.Dir(file)), v.ID}] = v.Hex
		}
	}
	return vectors, nil
})

// Bytes returns the frames of some of a protocol's vectors, joined.
func Bytes(tb testing.TB, protocol string, ids ...string) (frames []byte) {
	tb.Helper()
	vectors, err := read()
	require.NoError(tb, err)
	for _, id := range ids {
		text := vectors[[2]string{protocol, id}]
		require.NotEmpty(tb, text, "no vector is called %s", id)
		frames, err = hex.AppendDecode(frames, []byte(text))
		require.NoError(tb, err)
	}
	return frames
}
