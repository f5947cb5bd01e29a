package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/command"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/vectors"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
)

const definitions = "../protocol.xml"

var tool vectors.Tool = func(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return command.Run(args, stdin, stdout, stderr, options...)
}

func TestVectors(t *testing.T) {
	vectors.Each(t, "minecraft", func(t *testing.T, v vectors.Vector) {
		t.Helper()
		v.CheckTool(t, tool, definitions)
	})
}

// Each recorded connection is given as a log, with an entry for each frame or for each piece of one.
func TestFollowsConnections(t *testing.T) {
	arrows := map[string]string{"to_server": "Client -> Server", "to_client": "Server -> Client"}
	for _, c := range vectors.Connections(t) {
		for _, piece := range []int{1, 7, minecraft.MaxLength} {
			var log strings.Builder
			var want, got []string
			streams := c.Streams()
			for _, f := range c.Frames {
				for part := range slices.Chunk(streams[f.Direction][:f.Size], piece) {
					fmt.Fprintf(&log, "%s\n0000  % x\n\n", arrows[f.Direction], part)
				}
				streams[f.Direction] = streams[f.Direction][f.Size:]
				want = append(want, f.Struct)
			}
			for line := range strings.Lines(tool.Output(t, log.String(), "decode", "-d", definitions, "--json")) {
				var v vectors.Vector
				require.NoError(t, json.Unmarshal([]byte(line), &v))
				got = append(got, v.Struct)
			}
			assert.Equal(t, want, got, "%s in pieces of %d", c.ID, piece)
		}
	}
}
