package main

import (
	"errors"
	"slices"
	"strconv"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/stream"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/ways"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
)

const (
	encode = "encode"
	decode = "decode"
)

var directions = []string{encode, decode}

// key names a measurement.
type key struct{ workload, direction, way string }

func (k key) String() string { return k.workload + "/" + k.direction + "/" + k.way }

// timed is one case to measure. The command and the Go benchmarks run the same cases.
type timed struct {
	key
	loop func(n int) error
}

// loopOf returns a new runner's loop for a direction, or nil if the way has none.
func loopOf(way ways.Way, direction string) (func(n int) error, error) {
	r, err := way.New()
	switch {
	case direction == decode:
		return r.Decode, err
	case r.Encode == nil:
		return nil, err
	}
	return func(n int) error {
		_, err := r.Encode(n)
		return err
	}, err
}

// packetCases returns every way of every workload, in both directions.
func packetCases(workloads ...*workload.Workload) (cases []timed, err error) {
	for _, w := range workloads {
		all, err := ways.Of(w)
		if err != nil {
			return nil, err
		}
		for _, direction := range directions {
			for _, way := range all {
				loop, err := loopOf(way, direction)
				if err != nil {
					return nil, err
				}
				if loop != nil {
					cases = append(cases, timed{key{w.Name, direction, way.Name}, loop})
				}
			}
		}
	}
	return cases, nil
}

// The workloads that are not one packet.
const (
	clientStream  = "uo-client-stream"
	huffmanStream = "uo-huffman"
)

// streamCases also returns the plain size of the stream that is compressed.
func streamCases() (cases []timed, size int, err error) {
	add := func(name, direction string, all []stream.Way) {
		for _, way := range all {
			cases = append(cases, timed{key{name, direction, way.Name}, way.Loop})
		}
	}
	readers, clientErr := stream.Client()
	encoders, decoders, size, err := stream.Huffman()
	add(clientStream, decode, readers)
	add(huffmanStream, encode, encoders)
	add(huffmanStream, decode, decoders)
	return cases, size, errors.Join(clientErr, err)
}

// These cases also run on several goroutines. Fresh instances then share a builder, and bound
// structs share a codec.
var (
	sharedWorkloads = []string{workload.Chat, workload.Merchant}
	sharedWays      = []string{ways.Fresh, ways.Released, ways.Bound}
)

func onGoroutines(way string, n int) string { return way + "-on-" + strconv.Itoa(n) }

func parallelCases(workloads []*workload.Workload) (cases []timed, err error) {
	for _, w := range workloads {
		if !slices.Contains(sharedWorkloads, w.Name) {
			continue
		}
		all, err := ways.Of(w)
		if err != nil {
			return nil, err
		}
		all = slices.DeleteFunc(all, func(way ways.Way) bool { return !slices.Contains(sharedWays, way.Name) })
		for _, direction := range directions {
			for _, way := range all {
				for _, n := range []int{1, 2} {
					cases = append(cases, timed{key{w.Name, direction, onGoroutines(way.Name, n)}, spread(way, direction, n)})
				}
			}
		}
	}
	return cases, nil
}

// spread divides the turns among goroutines. Each makes its own runner, as a connection
// would, so that no two write to one cache line.
func spread(way ways.Way, direction string, goroutines int) func(n int) error {
	return func(n int) error {
		errs := make([]error, goroutines)
		var group sync.WaitGroup
		for i := range goroutines {
			group.Go(func() {
				loop, err := loopOf(way, direction)
				if err == nil {
					err = loop((n + i) / goroutines)
				}
				errs[i] = err
			})
		}
		group.Wait()
		return errors.Join(errs...)
	}
}

// These cases also run with ten times the rows. An Ultima Online frame has room for 3,276 rows
// of packet 0x3C.
var (
	rowCounts = []int{300, 3000}
	rowWays   = []string{ways.Fresh, ways.Bound}
)

func withRows(n int) string { return "uo-0x3C-" + strconv.Itoa(n) + "-rows" }

func rowCases() ([]timed, error) {
	var all []timed
	for _, n := range rowCounts {
		w, err := workload.NewContainer(n)
		if err != nil {
			return nil, err
		}
		cases, err := packetCases(w)
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			c.workload = withRows(n)
			if slices.Contains(rowWays, c.way) {
				all = append(all, c)
			}
		}
	}
	return all, nil
}
