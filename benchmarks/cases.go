package main

import (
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

// timed is something to measure. The command and the Go benchmarks run the same ones.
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
