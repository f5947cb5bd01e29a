package main

import (
	"fmt"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/stream"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/ways"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
)

// The times of the emulator's C++, in user CPU time on one core of a shared AMD EPYC.
const (
	cppLoadMilliseconds = 346
	cppLoadMebibytes    = 93
)

var cppNanoseconds = map[string]map[string]float64{
	workload.Chat:     {encode: 6_400, decode: 5_300},
	workload.Login:    {encode: 2_200, decode: 1_900},
	workload.Position: {encode: 15_200, decode: 15_400},
	workload.Merchant: {encode: 3_330_000, decode: 2_790_000},
	workload.Sheet:    {encode: 3_650_000, decode: 2_950_000},
}

var (
	small = []string{workload.Chat, workload.Login, workload.Position, workload.Item}
	large = []string{workload.Merchant, workload.Sheet, workload.Container}
	every = slices.Concat(small, large)
)

// bound is the least or the most that a figure should be.
type bound struct {
	limit  float64
	isMost bool
}

func atLeast(limit float64) bound { return bound{limit, false} }
func atMost(limit float64) bound  { return bound{limit, true} }

func (b bound) isMet(x float64) bool { return x == b.limit || x < b.limit == b.isMost }

func (b bound) String() string {
	if b.isMost {
		return fmt.Sprint("≤ ", b.limit)
	}
	return fmt.Sprint("≥ ", b.limit)
}

// goal is a row of a table of goals.
type goal struct {
	label string
	bound
	workloads []string
	// measured returns the figure for a workload and direction, if there is one.
	measured func(workload, direction string) (float64, bool)
}

// ratio measures the time of one way over that of another.
func (r *report) ratio(way, other string) func(string, string) (float64, bool) {
	return func(workload, direction string) (float64, bool) {
		a, haveA := r.results[key{workload, direction, way}]
		b, haveB := r.results[key{workload, direction, other}]
		return a.ns / b.ns, haveA && haveB
	}
}

func (r *report) allocations(way string) func(string, string) (float64, bool) {
	return func(workload, direction string) (float64, bool) {
		got, ok := r.results[key{workload, direction, way}]
		return float64(got.wholeAllocs()), ok
	}
}

func only(wanted string, measured func(string, string) (float64, bool)) func(string, string) (float64, bool) {
	return func(workload, direction string) (float64, bool) {
		x, ok := measured(workload, direction)
		return x, ok && direction == wanted
	}
}

func (r *report) againstCPP(workload, direction string) (float64, bool) {
	cpp, ok := cppNanoseconds[workload][direction]
	return cpp / r.results[key{workload, direction, ways.Fresh}].ns, ok && r.real
}

func (r *report) goals() {
	r.paragraph("## Goals")
	r.paragraph("A pair is encode / decode, and a figure that misses its goal is bold. The figures of the C++ were recorded\n" +
		"on a shared AMD EPYC, and compare only with a run on that kind of machine.")
	r.paragraph("### By name")
	r.goalTable(
		goal{"Fresh: times as fast as dynamicpb", atLeast(8), every, r.ratio(ways.Dynamicpb, ways.Fresh)},
		goal{"Fresh, encode: times hand-written", atMost(20), []string{workload.Chat, workload.Merchant}, only(encode, r.ratio(ways.Fresh, ways.Hand))},
		goal{"Fresh, small: times as fast as the C++", atLeast(15), small, r.againstCPP},
		goal{"Fresh, large: times as fast as the C++", atLeast(100), large, r.againstCPP},
		goal{"Reused: times as fast as dynamicpb", atLeast(15), every, r.ratio(ways.Dynamicpb, ways.Reused)},
		goal{"Reused: allocations to encode", atMost(0), every, only(encode, r.allocations(ways.Reused))},
		goal{"Reused: allocations to decode", atMost(1), every, only(decode, r.allocations(ways.Reused))},
		goal{"Released: times reused", atMost(1.3), every, r.ratio(ways.Released, ways.Reused)},
		goal{"Released: allocations to encode", atMost(0), every, only(encode, r.allocations(ways.Released))},
		goal{"Released: allocations to decode", atMost(1), every, only(decode, r.allocations(ways.Released))},
		goal{"Handles: allocations to encode", atMost(0), every, only(encode, r.allocations(ways.Handles))},
		goal{"Handles: allocations to decode", atMost(1), every, only(decode, r.allocations(ways.Handles))},
		goal{"Typed fields, then encode: times hand-written", atMost(6), []string{workload.Position}, only(encode, r.ratio(ways.Fields, ways.Hand))},
		goal{"Two goroutines on one builder: times one", atLeast(1.8), every, r.ratio(onGoroutines(ways.Fresh, 1), onGoroutines(ways.Fresh, 2))},
		goal{"Two goroutines with Release: times one", atLeast(1.8), every, r.ratio(onGoroutines(ways.Released, 1), onGoroutines(ways.Released, 2))},
	)
	r.paragraph("### Bound structs")
	r.goalTable(
		goal{"Small: times hand-written", atMost(3), small, r.ratio(ways.Bound, ways.Hand)},
		goal{"Large: times hand-written", atMost(2), large, r.ratio(ways.Bound, ways.Hand)},
		goal{"Times as fast as struc", atLeast(10), every, r.ratio(ways.Struc, ways.Bound)},
		goal{"Times as fast as dynamicpb", atLeast(25), every, r.ratio(ways.Dynamicpb, ways.Bound)},
		goal{"Allocations to encode", atMost(0), every, only(encode, r.allocations(ways.Bound))},
		goal{"Allocations to decode", atMost(1), every, only(decode, r.allocations(ways.Bound))},
		goal{"Allocations to decode, zero-copy", atMost(0), every, r.allocations(ways.ZeroCopy)},
		goal{"Two goroutines on one codec: times one", atLeast(1.8), every, r.ratio(onGoroutines(ways.Bound, 1), onGoroutines(ways.Bound, 2))},
	)
	r.paragraph("### Generated code")
	r.goalTable(
		goal{"Small: times hand-written", atMost(1.3), small, r.ratio(ways.Generated, ways.Hand)},
		goal{"Large: times hand-written", atMost(1.1), large, r.ratio(ways.Generated, ways.Hand)},
		goal{"Allocations to encode", atMost(0), every, only(encode, r.allocations(ways.Generated))},
		goal{"Allocations to decode", atMost(1), every, only(decode, r.allocations(ways.Generated))},
	)
	r.paragraph("### Streams, loops, packing and loading")
	r.otherGoals()
}

func (r *report) goalTable(goals ...goal) {
	r.table(3, append([]string{"Measure", "Goal", "Result"}, every...)...)
	for _, g := range goals {
		cells := make([]string, len(every))
		met, tried := 0, 0
		for _, name := range g.workloads {
			cell := &cells[slices.Index(every, name)]
			for _, direction := range directions {
				x, ok := g.measured(name, direction)
				if !ok {
					continue
				}
				if *cell != "" {
					*cell += " / "
				}
				*cell += g.show(x)
				tried++
				if g.isMet(x) {
					met++
				}
			}
		}
		if tried > 0 {
			r.row(append([]string{g.label, g.String(), verdict(met, tried)}, cells...)...)
		}
	}
}

// show writes a figure with as many decimals as it takes to tell it from the limit.
func (b bound) show(x float64) string {
	text := figure(x)
	switch {
	case x == float64(int(x)):
		text = grouped(int(x))
	case text == figure(b.limit):
		text = strconv.FormatFloat(x, 'f', 2, 64)
	}
	if !b.isMet(x) {
		return "**" + text + "**"
	}
	return text
}

func verdict(met, tried int) string {
	switch met {
	case tried:
		return "met"
	case 0:
		return "missed"
	}
	return fmt.Sprintf("missed in %d of %d", tried-met, tried)
}

func (r *report) otherGoals() {
	r.table(3, "Measure", "Goal", "Result", "Measured")
	row := func(label string, b bound, x float64) {
		result := "missed"
		if b.isMet(x) {
			result = "met"
		}
		r.row(label, b.String(), result, b.show(x))
	}
	ns := func(workload, way string) float64 { return r.results[key{workload, decode, way}].ns }
	hand := ns(clientStream, stream.Hand)
	row("Client stream into an instance: times hand-written", atMost(3), ns(clientStream, stream.Instance)/hand)
	row("Client stream into bound structs: times hand-written", atMost(3), ns(clientStream, stream.Bound)/hand)
	row("Client stream through typed handlers: times hand-written", atMost(1.5), ns(clientStream, stream.Handlers)/hand)
	for _, name := range varintPackets {
		for _, direction := range directions {
			ratio, _ := r.ratio(ways.Bound, ways.Hand)(name, direction)
			row("Minecraft's "+name+" in a bound struct, "+direction+": times hand-written", atMost(3), ratio)
		}
	}
	row("Huffman decoding by table: times as fast as bit by bit", atLeast(1), ns(huffmanStream, stream.BitByBit)/ns(huffmanStream, stream.Code))
	loop, _ := r.ratio(ways.Fields, ways.Hand)(numberLoop, encode)
	row(fmt.Sprintf("A loop over %d numbers through typed fields: times the same loop by hand", loopNumbers), atMost(3), loop)
	row("Packing the character sheet: copies of its bytes", atMost(25), r.copies(packing))
	row("Unpacking it: copies of its bytes", atMost(25), r.copies(unpacking))
	row("Its packed delta, with one byte changed: copies of its bytes", atMost(4), r.copies(oneChange))
	if load := r.loads[0]; r.real {
		row("Loading the world set: times as fast as the C++", atLeast(10), cppLoadMilliseconds/(load.Time.Seconds()*1000))
		if load.Resident > 0 {
			row("Loading the world set: the C++'s resident memory over ours", atLeast(5), cppLoadMebibytes/mebibytes(load.Resident))
		}
	}
}
