package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/internal/reference"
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
