package sim

import (
	"runtime"
	"runtime/metrics"
)

// Go lets garbage grow as large as the live heap, which near the limit on memory
// would double what a program costs the host. So a large heap is collected sooner.
const (
	largeHeap = 320 << 20
	// mostGarbage gives way to a share of the live heap, in case most of that is not ours.
	mostGarbage  = 48 << 20
	garbageShare = 16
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
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	heap, live := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	if heap > largeHeap && heap > live+max(mostGarbage, live/garbageShare) {
		runtime.GC()
	}
}
