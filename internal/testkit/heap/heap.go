// Package heap measures memory for tests. Its figures are those of the whole process,
// so a test that uses them must not run in parallel with others.
package heap

import "runtime"

// Allocated returns how many bytes a call allocates.
func Allocated(call func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// Kept returns by how many bytes a call grows the memory that is in use, while owner lives.
func Kept(owner any, call func()) int64 {
	before := inUse()
	call()
	after := inUse()
	runtime.KeepAlive(owner)
	return after - before
}

func inUse() int64 {
	// A sync.Pool holds its content for one collection more.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
