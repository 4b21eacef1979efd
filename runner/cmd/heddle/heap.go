package main

import "sync"

const (
	// leastFloor suits a job whose input is small.
	leastFloor = 128 << 20
	// heapPerByte is about how much a module takes for each byte of its text.
	heapPerByte = 12
)

// smallFloor is made once, however many jobs a process has: memory that is used again must be cleared, and so touched.
var smallFloor = sync.OnceValue(func() []byte { return make([]byte, leastFloor) })

// heapFloor returns memory to keep alive during a job. It keeps the collector from
// running until the heap is twice its size: most jobs build modules that stay live,
// so collecting earlier frees nothing and takes a third of the time. It is never
// touched, and so takes address space but no memory.
func heapFloor(inputBytes int) []byte {
	expected := heapPerByte * inputBytes
	var floor []byte
	if expected <= leastFloor {
		floor = smallFloor()
	} else {
		floor = make([]byte, expected)
	}
	prepareHeap(expected)
	return floor
}
