package workbench_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// BenchmarkGuess loads the world set, and ranks all of it.
func BenchmarkGuess(b *testing.B) {
	files := reference.Definitions(b, "world")
	p := workbench.Packet{Data: []byte("\x0e\x00\x0f\x00custom channel1"), Client: types.Latest}
	b.ReportAllocs()
	for b.Loop() {
		sb := builder.NewStructBuilder()
		for _, file := range files {
			require.NoError(b, sb.ProcessXMLFile(file))
		}
		require.NotEmpty(b, workbench.New(sb, workbench.Options{Client: types.Latest}).GuessOnce(p))
	}
}

func TestGuessOnceRanksAsGuessDoes(t *testing.T) {
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("uo")))
	bench := workbench.New(sb, workbench.Options{Client: types.Latest})
	p := workbench.Packet{Data: []byte("\xbd\x00\x077.0\x00"), Client: types.Latest}
	want := bench.Guess(p)
	require.Equal(t, workbench.Exact, want[0].Outcome())
	got := bench.GuessOnce(p)
	require.Len(t, got, len(want))
	for i, fit := range got {
		require.Nil(t, fit.Values)
		require.Equal(t, []any{want[i].Definition, want[i].Score, want[i].Why, want[i].Outcome()}, []any{fit.Definition, fit.Score, fit.Why, fit.Outcome()})
	}
}
