//go:build js && wasm

package main

import (
	"errors"
	"unsafe"

	"github.com/heddle-ir/heddle/playground"
)

// compileModule has the host instantiate a module on this one's memory. It returns a number for it, or 0.
//
//go:wasmimport heddle compile
func compileModule(bytes unsafe.Pointer, length uint32) uint32

//go:wasmimport heddle run
func runModule(number uint32, address unsafe.Pointer)

//go:wasmimport heddle forget
func forgetModule(number uint32)

// hostCompiler is the browser's engine, or wazero.
type hostCompiler struct{}

func (hostCompiler) Compile(module []byte) (playground.Code, error) {
	number := compileModule(unsafe.Pointer(&module[0]), uint32(len(module)))
	if number == 0 {
		return nil, errors.New("the host cannot compile the program")
	}
	return hostCode(number), nil
}

// A hostCode is the host's number for a module that it has compiled.
type hostCode uint32

func (c hostCode) Run(memory []byte) error {
	runModule(uint32(c), unsafe.Pointer(&memory[0]))
	return nil
}

func (c hostCode) Close() { forgetModule(uint32(c)) }
