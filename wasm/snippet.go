//go:build js && wasm

package main

import (
	"encoding/json"

	"github.com/heddle-ir/heddle/playground"
	"github.com/heddle-ir/heddle/playground/marker"
)

var _ = readSnippet // Only the host calls it.

// readSnippet answers the [marker.Block] in the buffer with its request, or with what is wrong with it.
//
//go:wasmexport readSnippet
func readSnippet() (length int32) {
	var answer struct {
		Request *playground.Request `json:"request,omitempty"`
		Fault   *marker.Error       `json:"fault,omitempty"`
	}
	var block marker.Block
	if err := json.Unmarshal(buffer, &block); err != nil {
		answer.Fault = &marker.Error{Message: err.Error()}
	} else if snippet, fault := marker.Read(block); fault != nil {
		answer.Fault = fault
	} else {
		answer.Request = &snippet.Request
	}
	buffer, _ = json.Marshal(answer) // Both always have a JSON form.
	return int32(len(buffer))
}
