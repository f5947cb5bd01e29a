package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/loading"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

func realWorkloads(tb testing.TB) []*workload.Workload {
	tb.Helper()
	reference.Path(tb, workload.Recordings)
	all, err := workload.Real()
	require.NoError(tb, err)
	return all
}

func ownWorkloads(tb testing.TB) []*workload.Workload {
	tb.Helper()
	all, err := workload.Own()
	require.NoError(tb, err)
	return all
}

func runCases(b *testing.B, cases []timed, err error) {
	b.Helper()
	require.NoError(b, err)
	for _, c := range cases {
		b.Run(c.String(), func(b *testing.B) {
			b.ReportAllocs()
			if err := c.loop(b.N); err != nil {
				b.Fatal(err)
			}
		})
	}
}

// BenchmarkReal has the ways that need a Go struct only when it is built with
// -overlay "$(go run . -overlay)".
func BenchmarkReal(b *testing.B) {
	cases, err := packetCases(realWorkloads(b)...)
	runCases(b, cases, err)
}

func BenchmarkOwn(b *testing.B) {
	cases, err := packetCases(ownWorkloads(b)...)
	runCases(b, cases, err)
}

func BenchmarkStream(b *testing.B) {
	cases, _, err := streamCases()
	runCases(b, cases, err)
}

func BenchmarkVarints(b *testing.B) {
	cases, err := varintCases()
	runCases(b, cases, err)
}

func BenchmarkPacking(b *testing.B) {
	cases, err := packingCases(realWorkloads(b))
	runCases(b, cases, err)
}

func BenchmarkParallel(b *testing.B) {
	cases, err := parallelCases(ownWorkloads(b))
	runCases(b, cases, err)
}

func BenchmarkNumbers(b *testing.B) {
	cases, err := numberCases()
	runCases(b, cases, err)
}

func BenchmarkRows(b *testing.B) {
	cases, err := rowCases()
	runCases(b, cases, err)
}

func BenchmarkLoad(b *testing.B) {
	for _, set := range []string{"world", "own"} {
		for _, times := range setSizes {
			b.Run(fmt.Sprintf("%s/%dx", set, times), func(b *testing.B) {
				if set == "world" {
					reference.Definitions(b, set)
				}
				paths, err := loading.Files(b.TempDir(), set == "world", times)
				require.NoError(b, err)
				b.ReportAllocs()
				for b.Loop() {
					_, err := workload.LoadFiles(paths)
					require.NoError(b, err)
				}
			})
		}
	}
}
