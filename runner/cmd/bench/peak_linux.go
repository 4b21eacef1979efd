package main

import (
	"os"
	"runtime/debug"
	"syscall"
)

// peakMemory returns the most resident memory of a process, in bytes.
func peakMemory(state *os.ProcessState) int64 { return state.SysUsage().(*syscall.Rusage).Maxrss << 10 }

// resetPeakMemory forgets this process's own peak, which Linux hands on to a child as its floor.
func resetPeakMemory() error {
	debug.FreeOSMemory()
	return os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}
