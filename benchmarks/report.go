package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/loading"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/stream"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/ways"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
)

// report holds the figures of one run.
type report struct {
	settings
	page
	workloads   []*workload.Workload
	results     map[key]result
	loads       [2]loading.Cost // at each of setSizes
	huffmanSize int
}

func (r *report) markdown() string {
	r.method()
	r.packets()
	r.streams()
	r.varints()
	r.packing()
	r.scaling()
	r.goals()
	return r.String()
}

func (r *report) method() {
	fmt.Fprintf(&r.page, "## Method\n\n%s, %d cores, %s/%s, %s. Each figure is the best of %d interleaved batches of %v, in one process.\n",
		processor(), runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH, runtime.Version(), r.rounds, r.batch)
	if r.real {
		r.paragraph("The EverQuest II packets and the set that is loaded are the emulator's definitions.")
	} else {
		r.paragraph("**The emulator's definitions were not used.** The EverQuest II packets and the set that is loaded are\n" +
			"shapes of our own, of the same kinds and sizes, so nothing is compared with the C++.")
	}
	r.table(2, "Workload", "Struct", "Bytes", "Fields set", "Fields read")
	for _, w := range r.workloads {
		r.row(w.Name, "`"+w.Struct+"`", grouped(len(w.Wire)), grouped(len(w.Sets)), grouped(len(w.Gets)))
	}
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Only Linux has it.
	if match := regexp.MustCompile(`(?m)^model name\s*:\s*(.+)$`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return "Unknown processor"
}

// cell returns a result, or a dash if there is none.
func (r *report) cell(k key) string {
	if got, ok := r.results[k]; ok {
		return got.String()
	}
	return "–"
}

func (r *report) packets() {
	r.paragraph("## Packets")
	r.paragraph("Nanoseconds for one packet, with allocations in brackets. Every way is first checked to give the same values,\n" +
		"and all but dynamicpb the same bytes.")
	r.table(2, "Workload", "Direction", "By name, fresh", "By name, released", "By name, reused", "Handles", "Typed fields", "Bound struct", "Bound, zero-copy", "Generated code", "Hand-written", "struc", "dynamicpb")
	for _, w := range r.workloads {
		for _, direction := range directions {
			cells := []string{w.Name, direction}
			for _, way := range []string{ways.Fresh, ways.Released, ways.Reused, ways.Handles, ways.Fields, ways.Bound, ways.ZeroCopy, ways.Generated, ways.Hand, ways.Struc, ways.Dynamicpb} {
				cells = append(cells, r.cell(key{w.Name, direction, way}))
			}
			r.row(cells...)
		}
	}
	r.paragraph(legend)
}

const legend = `- **Fresh** gets an instance, sets the fields and serializes, with any envelope; or gets one, loads and reads them.
- **Released** gets an instance too, but releases it afterwards. It appends to one buffer, with no envelope.
- **Reused**, **handles** and **typed fields** have one instance, which they reset, and one buffer. Typed fields have a
  line of code each for the spawn position, and elsewhere a loop for each type.
- **Bound struct**, **hand-written** and **struc** reuse one Go struct, which holds the fields that are set, and one buffer.
- **Generated code** is the bound struct with the output of gen --code. The other ways run the interpreter.
- **Hand-written** is straight-line Go that a separate generator writes for that one layout. It checks lengths, and
  decoding copies the input once if there are strings.
- **struc** has no conditions, and so cannot describe the item.
- **dynamicpb** makes a message, sets the same fields by name and marshals; or unmarshals and gets them by name.`

func (r *report) streams() {
	r.paragraph("## Ultima Online streams")
	r.table(1, "Framing and decoding a mixed client stream", "ns a packet", "Allocations a packet")
	for _, way := range [][2]string{{stream.Instance, "Into an instance"}, {stream.Bound, "Into bound structs"}, {stream.Handlers, "Through typed handlers, with generated code"}, {stream.Hand, "Hand-written"}} {
		got := r.results[key{clientStream, decode, way[0]}]
		r.row(way[1], figure(got.ns), fmt.Sprintf("%.2f", got.allocs))
	}
	r.table(1, "Huffman, MB/s of plain bytes", "Compress", "Decompress")
	for _, way := range [][2]string{
		{stream.Framed, "Package frame, with framing"},
		{stream.Code, "Its Huffman code alone"},
		{stream.Hand, "Hand-written, by table"},
		{stream.BitByBit, "Hand-written, bit by bit"},
	} {
		cells := []string{way[1], "–", "–"}
		for i, direction := range directions {
			if got, ok := r.results[key{huffmanStream, direction, way[0]}]; ok {
				cells[1+i] = figure(float64(r.huffmanSize) / got.ns * 1000)
			}
		}
		r.row(cells...)
	}
}

func (r *report) scaling() {
	grow := func(label string, small, large float64) {
		if small > 0 {
			r.row(label, figure(small), figure(large), figure(large/small)+"×")
		}
	}
	r.paragraph("## Loading and scaling")
	one, ten := r.loads[0], r.loads[1]
	r.table(1, "Loading", grouped(one.Definitions)+" definitions", grouped(ten.Definitions)+" definitions", "Growth")
	grow("Time, ms", one.Time.Seconds()*1000, ten.Time.Seconds()*1000)
	grow("Resident growth, MiB", mebibytes(one.Resident), mebibytes(ten.Resident))
	grow("Live heap, MiB", mebibytes(one.Live), mebibytes(ten.Live))

	r.table(1, "Ultima Online's 0x3C", grouped(rowCounts[0])+" rows", grouped(rowCounts[1])+" rows", "Growth")
	for _, way := range rowWays {
		for _, direction := range directions {
			small, large := r.results[key{withRows(rowCounts[0]), direction, way}], r.results[key{withRows(rowCounts[1]), direction, way}]
			grow(fmt.Sprintf("%s, %s, µs", way, direction), small.ns/1000, large.ns/1000)
			if small.wholeAllocs() > 0 {
				grow(fmt.Sprintf("%s, %s, KiB allocated", way, direction), small.bytes/1024, large.bytes/1024)
			}
		}
	}
}
