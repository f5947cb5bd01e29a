// Command benchmarks times packetstruct beside straight-line Go, struc and dynamicpb,
// and prints the figures and the project's goals as Markdown.
//
//	go run .          # everything, in about two minutes
//	go run . -quick   # a check that it all runs
//	go run . -own     # on shapes of our own, even if the emulator's definitions are there
//
// The same loops are Go benchmarks, for profiles and benchstat:
//
//	go test -overlay "$(go run . -overlay)" -run '^$' -bench Real/chat/encode
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/loading"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/peers"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
)

// settings say what is measured, and for how long.
type settings struct {
	real   bool
	rounds int
	batch  time.Duration
}

var quickSettings = settings{rounds: 1, batch: time.Millisecond}

func main() {
	var s settings
	flag.IntVar(&s.rounds, "rounds", 15, "how many times each figure is measured")
	flag.DurationVar(&s.batch, "batch", 40*time.Millisecond, "how long one measurement takes")
	quick := flag.Bool("quick", false, "measure once and briefly, to see that everything runs")
	own := flag.Bool("own", false, "use shapes of our own, even if the emulator's definitions are there")
	overlay := flag.Bool("overlay", false, "generate the peers of the emulator's definitions, and print the file for go test -overlay")
	flag.Parse()
	if *quick {
		s = quickSettings
	}
	s.real = !*own && workload.HaveReal()

	var err error
	switch {
	case flag.NArg() > 0 || s.rounds < 1 || s.batch <= 0:
		err = errors.New("want no arguments, and -rounds and -batch above zero")
	case *overlay:
		err = printOverlay()
	case s.real && !peers.HaveReal():
		err = rerunWithOverlay()
	default:
		err = run(os.Stdout, s)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "benchmarks:", err)
		os.Exit(1)
	}
}

func printOverlay() error {
	dir, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	path, err := writeOverlay(dir)
	if err == nil {
		fmt.Println(path)
	}
	return err
}

// rerunWithOverlay builds this command again, with the peers of the emulator's
// definitions, and has that process take all the figures.
func rerunWithOverlay() error {
	dir, err := os.MkdirTemp("", "peers")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	overlay, err := writeOverlay(dir)
	if err != nil {
		return err
	}
	cmd, err := goWithOverlay("run", overlay, os.Args[1:]...)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

// setSizes are the multiples of the set of definitions that are loaded.
var setSizes = [2]int{1, 10}

func run(out io.Writer, s settings) (err error) {
	r := report{settings: s}
	// Loading comes first, while the heap is as empty as in a server that starts.
	r.loads, err = measureLoads(s)
	if err != nil {
		return err
	}
	if s.real {
		r.workloads, err = workload.Real()
	} else {
		r.workloads, err = workload.Own()
	}
	if err != nil {
		return err
	}
	packets, packetErr := packetCases(r.workloads...)
	parallel, parallelErr := parallelCases(r.workloads)
	rows, rowErr := rowCases()
	streams, size, streamErr := streamCases()
	packings, packingErr := packingCases(r.workloads)
	numbers, numberErr := numberCases()
	varints, varintErr := varintCases()
	if err := errors.Join(varintErr, numberErr, packingErr, packetErr, parallelErr, rowErr, streamErr); err != nil {
		return err
	}
	r.huffmanSize = size
	r.results, err = measure(slices.Concat(packets, parallel, rows, streams, varints, packings, numbers), s)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, r.markdown())
	return err
}

func measureLoads(s settings) (costs [2]loading.Cost, err error) {
	dir, err := os.MkdirTemp("", "definitions")
	if err != nil {
		return costs, err
	}
	defer os.RemoveAll(dir)
	for i, times := range setSizes {
		paths, err := loading.Files(dir, s.real, times)
		if err != nil {
			return costs, err
		}
		costs[i], err = loading.Measure(paths, s.rounds)
		if err != nil {
			return costs, err
		}
	}
	return costs, nil
}
