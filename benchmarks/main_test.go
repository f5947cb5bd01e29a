package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/peers"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/ways"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

// checkWays asserts that every way exists and gives the workload's bytes and values. It also
// asserts that the check fails once those are changed.
func checkWays(t *testing.T, workloads []*workload.Workload) {
	t.Helper()
	require.Len(t, workloads, len(every))
	for _, w := range workloads {
		t.Run(w.Name, func(t *testing.T) {
			all, err := ways.Of(w)
			require.NoError(t, err)
			want := []string{ways.Fresh, ways.Released, ways.Reused, ways.Handles, ways.Fields, ways.Bound, ways.ZeroCopy, ways.Generated, ways.Hand, ways.Struc, ways.Dynamicpb}
			if w.Name == workload.Item {
				want = slices.DeleteFunc(want, func(name string) bool { return name == ways.Struc })
			}
			otherBytes, otherValue := *w, *w
			otherBytes.Wire, otherBytes.Payload = w.Wire[1:], w.Payload[1:]
			otherValue.Gets = slices.Clone(w.Gets)
			otherValue.Gets[len(w.Gets)-1].Want = "another value"
			var names []string
			for _, way := range all {
				names = append(names, way.Name)
				assert.ErrorContains(t, ways.Check(&otherValue, way), "another value", way.Name)
				if way.Name != ways.Dynamicpb && way.Name != ways.ZeroCopy {
					assert.ErrorContains(t, ways.Check(&otherBytes, way), "encoded", way.Name)
				}
			}
			assert.Equal(t, want, names)
		})
	}
}

func TestOwnWaysAgree(t *testing.T) { checkWays(t, ownWorkloads(t)) }

func TestRealWaysAgree(t *testing.T) {
	reference.Path(t, workload.Recordings)
	if peers.HaveReal() {
		checkWays(t, realWorkloads(t))
		return
	}
	overlay, err := writeOverlay(t.TempDir())
	require.NoError(t, err)
	cmd, err := goWithOverlay("test", overlay, "-count=1", "-v", "-run", "^"+t.Name()+"$")
	require.NoError(t, err)
	text, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", text)
	assert.Contains(t, string(text), "--- PASS: "+t.Name()+"/"+workload.Sheet)
}

func TestHandWrittenDecodersRefuseShortInput(t *testing.T) {
	for _, w := range ownWorkloads(t) {
		for size := 0; size < len(w.Wire); size += 1 + size/100 {
			require.Error(t, peers.Of(w).Hand(w.Wire[:size]).Decode(1), "%s cut to %d bytes", w.Name, size)
		}
	}
}

func TestReportOnOwnShapes(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out, quickSettings))
	for _, want := range []string{"shapes of our own", "| character-sheet | decode |", "Two goroutines on one codec", "Two goroutines with Release", "A loop over 40 numbers", "Live heap", "bit by bit"} {
		assert.Contains(t, out.String(), want)
	}
	for _, unwanted := range []string{"NaN", "Inf", "as fast as the C++"} {
		assert.NotContains(t, out.String(), unwanted)
	}
}

func TestGoalTable(t *testing.T) {
	r := report{results: map[key]result{
		{workload.Chat, encode, ways.Bound}: {ns: 30},
		{workload.Chat, encode, ways.Hand}:  {ns: 10},
		{workload.Chat, decode, ways.Bound}: {ns: 30.2},
		{workload.Chat, decode, ways.Hand}:  {ns: 10},
	}}
	r.goalTable(
		goal{"most", atMost(3), every, r.ratio(ways.Bound, ways.Hand)},
		goal{"least", atLeast(3), every, r.ratio(ways.Bound, ways.Hand)},
		goal{"unmeasured", atLeast(3), every, r.ratio(ways.Struc, ways.Hand)},
	)
	assert.Contains(t, r.String(), "| most | ≤ 3 | missed in 1 of 2 | 3 / **3.02** |")
	assert.Contains(t, r.String(), "| least | ≥ 3 | met | 3 / 3.02 |")
	assert.NotContains(t, r.String(), "unmeasured")
}
