// Package gojs runs a GOOS=js module under wazero.
//
// It stands in for Go's wasm_exec.js, as far as a module needs that to start
// and to serve //go:wasmexport calls. There is no event loop, so timers never
// fire and the module cannot be given callbacks.
package gojs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// An Instance is a running module. It is not safe for concurrent use, and must
// be closed once a call has failed: a Go runtime that has died still answers.
type Instance struct {
	module api.Module
	// ctx leads the imports back to the instance.
	ctx     context.Context
	exports map[string]api.Function
	values  valueTable
	// console is what the Go runtime wrote, which is its last words.
	console bytes.Buffer
}

type instanceKey struct{}

// Start instantiates a module and runs its main until that blocks. The runtime
// must have the imports that [Provide] adds. Every import gets the values of ctx.
func Start(ctx context.Context, runtime wazero.Runtime, compiled wazero.CompiledModule) (*Instance, error) {
	in := &Instance{exports: map[string]api.Function{}, values: newValueTable()}
	in.ctx = context.WithValue(ctx, instanceKey{}, in)
	config := wazero.NewModuleConfig().WithName("")
	module, err := runtime.InstantiateModule(withMemory(in.ctx), compiled, config)
	if err != nil {
		return nil, err
	}
	in.module = module
	// Memory below the module's data is zero, which reads as no arguments and no environment.
	const argc, argv = 0, 4096
	if _, err := in.Call("run", argc, argv); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	return in, nil
}

// Call calls an export that takes 32-bit integers, and returns its result, if it has one.
func (in *Instance) Call(name string, args ...uint32) (uint32, error) {
	export := in.exports[name]
	if export == nil {
		export = in.module.ExportedFunction(name)
		if export == nil {
			return 0, fmt.Errorf("the module does not export %q", name)
		}
		in.exports[name] = export
	}
	stack := make([]uint64, max(len(args), 1))
	for i, arg := range args {
		stack[i] = uint64(arg)
	}
	if err := export.CallWithStack(in.ctx, stack); err != nil {
		cause, _, _ := strings.Cut(in.console.String()+err.Error(), "\n")
		return 0, errors.New(cause)
	}
	return uint32(stack[0]), nil
}

// Memory returns a view of linear memory, which is valid until the next call.
func (in *Instance) Memory(address, length uint32) []byte {
	view, _ := in.module.Memory().Read(address, length)
	return view
}

// MemorySize returns the bytes of linear memory, which never shrinks.
func (in *Instance) MemorySize() uint64 {
	const pageSize = 1 << 16
	pages, _ := in.module.Memory().Grow(0)
	return uint64(pages) * pageSize
}

// Close frees the instance.
func (in *Instance) Close() error { return in.module.Close(in.ctx) }
