//go:build js && wasm

// Command wasm is the WebAssembly module that browsers and wazero both load.
//
// A host talks to it through one buffer in linear memory. To send bytes it
// calls reserve and writes at the address returned. An export that answers
// returns a length, and the answer lies at the address that reply returns.
// None of the exports may block: the host would get no answer.
package main

import (
	"encoding/json"
	"runtime"
	"unsafe"

	"github.com/heddle-ir/heddle/core/edition"
	"github.com/heddle-ir/heddle/playground"
)

var (
	// buffer has what the host has sent, or the last answer.
	buffer []byte
	// jobs are those that the host has not closed, by their numbers.
	jobs    = map[int32]*playground.Job{}
	lastJob int32
	// heapFloor puts off collection, which would otherwise run for every keystroke and double its time.
	heapFloor = make([]byte, 24<<20)
)

// Only the host calls the exports, which the check for unused code cannot see.
var _ = []any{reserve, reply, start, step, inspect, respond, closeJob, collect, offerStore}

// main only keeps the Go runtime alive for the exports.
func main() {
	defer runtime.KeepAlive(&heapFloor)
	select {}
}

// reserve makes the buffer anew, and returns its address.
//
//go:wasmexport reserve
func reserve(size int32) unsafe.Pointer {
	buffer = make([]byte, size)
	return reply()
}

// reply returns the address of the last answer.
//
//go:wasmexport reply
func reply() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(buffer)) }

// start begins a job for the request in the buffer, and returns its number.
//
//go:wasmexport start
func start() int32 {
	lastJob++
	jobs[lastJob] = playground.StartJSON(buffer)
	jobs[lastJob].UseCompiler(hostCompiler{})
	buffer = nil // A large request is not kept twice.
	return lastJob
}

// The ways in which a slice ends.
const (
	goesOn = iota
	ended
	needsWhole // Only the starter says this. The host closes the job, and starts it again in the whole module.
)

// step runs a slice of a job, and says how that ended.
//
//go:wasmexport step
func step(job, budget int32) int32 {
	done := jobs[job].Step(int64(budget))
	switch {
	case edition.TakeLack():
		return needsWhole
	case done:
		return ended
	}
	return goesOn
}

// inspect answers with a job's [playground.Progress].
//
//go:wasmexport inspect
func inspect(job int32) (length int32) {
	buffer, _ = json.Marshal(jobs[job].Inspect()) // Counts and texts always have a JSON form.
	return int32(len(buffer))
}

// respond answers with a job's [playground.Response].
//
//go:wasmexport respond
func respond(job int32) (length int32) {
	buffer = jobs[job].Response().JSON()
	return int32(len(buffer))
}

//go:wasmexport close
func closeJob(job int32) {
	jobs[job].Close()
	delete(jobs, job)
}

// collect frees what closed jobs have left. A host calls it when it has no work, so that the next job need not.
//
//go:wasmexport collect
func collect() {
	buffer = nil
	runtime.GC()
}
