// Package hoststack keeps deep recursion within the stack of a browser's worker, which is small and cannot grow.
package hoststack

import "runtime"

// Release frees the host's stack of the frames of all its callers.
//
// In WebAssembly a call takes a frame on Go's stack, which holds its variables, and one on the host's. To switch
// goroutines, Go returns from all of the host's frames, and enters each function again only when it is returned to.
// So a recursion that yields now and then needs no more of the host's stack than it uses between two yields.
func Release() {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
}
