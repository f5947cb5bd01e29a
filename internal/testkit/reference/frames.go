package reference

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// Frame is a vector of an embedded protocol: a recorded frame, with the values of its fields.
type Frame struct {
	ID, Struct, Direction, Hex string
	Client                     types.Version
	Fields                     json.RawMessage
	// Roundtrip says that encoding Fields gives Hex again.
	Roundtrip bool
	// DecodeOnly marks a short form, which is written in full.
	DecodeOnly bool `json:"decode_only"`
}

// Frames reads files of vectors in the repository's testdata, with names such as "uo/vectors".
func Frames(tb testing.TB, names ...string) (frames []Frame) {
	tb.Helper()
	for _, name := range names {
		frames = append(frames, Lines[Frame](tb, filepath.Join(Root(), "testdata", name+".jsonl"))...)
	}
	return frames
}

// Lines reads a file with one JSON object on each line.
func Lines[T any](tb testing.TB, path string) (all []T) {
	tb.Helper()
	data, err := os.ReadFile(path)
	require.NoError(tb, err)
	for line := range bytes.Lines(data) {
		var value T
		require.NoError(tb, json.Unmarshal(line, &value))
		all = append(all, value)
	}
	return all
}
