//go:build !linux

package main

import "os"

// peakMemory is measured on Linux only, where the peers are Debian's.
func peakMemory(*os.ProcessState) int64 { return 0 }

func resetPeakMemory() error { return nil }
