package main

import (
	"runtime"
	"syscall"
)

// prepareHeap asks for huge pages where a large job's heap will lie. Faults on
// small ones are a fifth of its time, and Go leaves the choice to the system.
func prepareHeap(bytes int) {
	const worthwhile = 16 << 20
	if bytes >= worthwhile {
		_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // It is only advice.
		runtime.GC()
	}
}
