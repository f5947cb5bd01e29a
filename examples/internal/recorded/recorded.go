// Package recorded gives the tests of the example servers the bytes of real clients.
package recorded

import (
	"encoding/hex"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

var (
	once sync.Once
	byID = map[string]string{}
)

// Bytes returns the frames of some vectors of Ultima Online or MMOSG, joined.
func Bytes(tb testing.TB, ids ...string) (frames []byte) {
	tb.Helper()
	once.Do(func() {
		for _, f := range reference.Frames(tb, "uo/vectors", "uo/more-to-server", "mmosg/vectors") {
			byID[f.ID] = f.Hex
		}
	})
	for _, id := range ids {
		require.NotEmpty(tb, byID[id], "no vector is called %s", id)
		frame, err := hex.DecodeString(byID[id])
		require.NoError(tb, err)
		frames = append(frames, frame...)
	}
	return frames
}
