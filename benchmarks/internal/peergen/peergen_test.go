package peergen_test

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/peergen"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
)

var update = flag.Bool("update", false, "rewrite the peers of our own shapes")

func TestOwnPeersAreCurrent(t *testing.T) {
	own, err := workload.Own()
	require.NoError(t, err)
	for ending, write := range peergen.Files {
		want, err := write(own)
		require.NoError(t, err)
		path := "../peers/own" + ending
		if *update {
			require.NoError(t, os.WriteFile(path, want, 0o644))
		}
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, string(want), string(got), "run go generate ./...")
	}
}
