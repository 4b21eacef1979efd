package main

import (
	"os"
	"syscall"
)

// peakMemory returns the most resident memory of a process, in bytes. Linux
// counts what the parent held at the fork as a floor, so topics stay small.
func peakMemory(state *os.ProcessState) int64 { return state.SysUsage().(*syscall.Rusage).Maxrss << 10 }
