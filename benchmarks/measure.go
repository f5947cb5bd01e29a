package main

import (
	"fmt"
	"math"
	"runtime"
	"time"
)

// result is the cost of one turn.
type result struct{ ns, allocs, bytes float64 }

// measure keeps the best time of each case over several rounds. Each round times a batch of
// every case, so that a slow spell of the machine affects all cases alike.
func measure(cases []timed, s settings) (map[key]result, error) {
	turns := make([]int, len(cases))
	results := map[key]result{}
	for round := range s.rounds {
		for i, c := range cases {
			var got result
			var err error
			if round == 0 {
				turns[i], err = calibrate(c, s.batch)
			}
			if err == nil {
				got, err = runBatch(c, turns[i])
			}
			if err != nil {
				return nil, fmt.Errorf("%v: %w", c.key, err)
			}
			if best, ok := results[c.key]; ok {
				got = result{min(got.ns, best.ns), min(got.allocs, best.allocs), min(got.bytes, best.bytes)}
			}
			results[c.key], turns[i] = got, turnsFor(s.batch, got)
		}
	}
	return results, nil
}

func turnsFor(batch time.Duration, r result) int { return int(math.Ceil(float64(batch) / r.ns)) }

// calibrate warms a case up, and returns how many of its turns fill a batch.
func calibrate(c timed, batch time.Duration) (int, error) {
	for n := 2; ; n *= 4 {
		got, err := runBatch(c, n)
		if err != nil || got.ns*float64(n) >= float64(batch)/8 {
			return turnsFor(batch, got), err
		}
	}
}

func runBatch(c timed, n int) (result, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	err := c.loop(n)
	elapsed := max(time.Since(start), 1)
	runtime.ReadMemStats(&after)
	turns := float64(n)
	return result{
		ns:     float64(elapsed) / turns,
		allocs: float64(after.Mallocs-before.Mallocs) / turns,
		bytes:  float64(after.TotalAlloc-before.TotalAlloc) / turns,
	}, err
}
