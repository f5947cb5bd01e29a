// Package loading measures what a set of definitions costs to load and to keep.
package loading

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"time"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
)

// ownCopies of our own shapes hold about as many elements as the emulator's world set.
const ownCopies = 65

var structName = regexp.MustCompile(`(<Struct\s+Name|\sSubstruct)\s*=\s*"`)

// Files returns the files of a set at a multiple of its size: the emulator's world set
// if emulator is set, or else one made of our own shapes. It writes copies, whose
// structs have other names, into dir.
func Files(dir string, emulator bool, times int) (paths []string, err error) {
	var originals [][]byte
	if !emulator {
		xml, err := workload.OwnXML()
		if err != nil {
			return nil, err
		}
		return writeCopies(dir, [][]byte{xml}, times*ownCopies)
	}
	if times == 1 {
		return workload.WorldFiles(), nil
	}
	for _, path := range workload.WorldFiles() {
		xml, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		originals = append(originals, xml)
	}
	return writeCopies(dir, originals, times)
}

func writeCopies(dir string, originals [][]byte, copies int) (paths []string, err error) {
	for i := range copies {
		for j, xml := range originals {
			path := filepath.Join(dir, fmt.Sprintf("%d-%d.xml", i, j))
			if err := os.WriteFile(path, structName.ReplaceAll(xml, fmt.Appendf(nil, "${0}C%d_", i)), 0o600); err != nil {
				return nil, err
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// Cost is what one load takes.
type Cost struct {
	Definitions int
	Time        time.Duration
	// Resident is the growth of the process by the end of the load, garbage included.
	// It is 0 where the system does not tell. Live is the heap that the builder keeps.
	Resident, Live int64
}

// Measure loads the files several times, each into a process that has just returned its
// free memory. It gives the best time and the greatest memory.
func Measure(paths []string, rounds int) (cost Cost, err error) {
	for round := range rounds {
		debug.FreeOSMemory()
		live, resident := liveHeap(), residentSet()
		start := time.Now()
		sb, err := workload.LoadFiles(paths)
		if elapsed := time.Since(start); round == 0 || elapsed < cost.Time {
			cost.Time = elapsed
		}
		if err != nil {
			return cost, err
		}
		cost.Resident = max(cost.Resident, residentSet()-resident)
		cost.Live = max(cost.Live, liveHeap()-live)
		cost.Definitions = len(sb.Definitions())
	}
	return cost, nil
}

func liveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func residentSet() int64 {
	statm, _ := os.ReadFile("/proc/self/statm") // Only Linux has it.
	var total, resident int64
	if _, err := fmt.Fscan(bytes.NewReader(statm), &total, &resident); err != nil {
		return 0
	}
	return resident * int64(os.Getpagesize())
}
