package sim

import (
	"runtime"
	"runtime/metrics"
)

// Go lets garbage grow as large as the live heap, which near the limit on memory
// would double what a program costs the host. So a large heap is collected sooner.
const (
	largeHeap = 320 << 20
	// The garbage may reach mostGarbage, or a share of what the collector has to scan, which bounds its time.
	mostGarbage  = 48 << 20
	garbageShare = 3
	// stepsPerVisit keeps a job that is stepped finely from looking at the heap all the time.
	stepsPerVisit = 1 << 18
)

// A janitor collects garbage between the slices of a job. It changes no result.
type janitor struct{ lastVisit int64 }

// visit is given the steps that the job has taken so far.
func (j *janitor) visit(steps int64) {
	if steps-j.lastVisit < stepsPerVisit {
		return
	}
	j.lastVisit = steps
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/heap/live:bytes"},
		{Name: "/gc/scan/heap:bytes"},
	}
	metrics.Read(samples)
	heap := samples[0].Value.Uint64()
	live := samples[1].Value.Uint64()
	scanned := samples[2].Value.Uint64()
	tolerated := max(mostGarbage, min(scanned, live)/garbageShare)
	if heap > largeHeap && heap > live+tolerated {
		runtime.GC()
	}
}
