package vectors

import (
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

// Connection is a recorded Minecraft connection.
type Connection struct {
	ID       string
	ToServer reference.Hex `json:"to_server"`
	ToClient reference.Hex `json:"to_client"`
	// Frames holds those of both directions, in the order in which they passed.
	Frames []struct {
		Direction, State, Struct string
		Size                     int // on the wire
	}
}

// Streams returns the bytes of each direction.
func (c Connection) Streams() map[string][]byte {
	return map[string][]byte{"to_server": c.ToServer, "to_client": c.ToClient}
}

// Connections returns the recorded connections, and skips the test when they are missing.
func Connections(t *testing.T) []Connection {
	t.Helper()
	all := reference.Lines[Connection](t, reference.Path(t, "minecraft/streams.jsonl"))
	require.Len(t, all, 3)
	return all
}
