package gojs

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// A frame is the Go stack of a call to an import: its arguments and then its
// results, in slots of eight bytes. A string takes two slots and a slice three.
type frame struct {
	*Instance
	sp uint32
}

var epoch = time.Now()

// imports has those of the functions of Go's wasm_exec.js that the module calls outside a browser.
var imports = map[string]func(frame){
	"runtime.wasmExit":             exit,
	"runtime.wasmWrite":            func(f frame) { f.console.Write(f.bytes(1)) },
	"runtime.nanotime1":            func(f frame) { f.set(0, uint64(time.Since(epoch))+1) }, // Go refuses a zero.
	"runtime.walltime":             wallTime,
	"runtime.getRandomData":        func(f frame) { _, _ = rand.Read(f.bytes(0)) },
	"runtime.scheduleTimeoutEvent": func(f frame) { f.set(1, 0) },
	"runtime.clearTimeoutEvent":    func(frame) {},
	"runtime.resetMemoryDataView":  func(frame) {},

	"syscall/js.finalizeRef": func(frame) {}, // Values are made only as the module starts.
	"syscall/js.stringVal":   func(f frame) { f.setValue(2, string(f.bytes(0))) },
	"syscall/js.valueGet":    func(f frame) { f.setValue(3, property(f.value(0), string(f.bytes(1)))) },
	"syscall/js.valueCall":   callMethod,
	"syscall/js.valueInvoke": func(f frame) { f.call(f.value(0), 1) },
}

// Provide adds to a runtime the host functions that a module imports. Those
// that only browser code reaches fail by name when they are called.
func Provide(ctx context.Context, runtime wazero.Runtime, compiled wazero.CompiledModule) error {
	host := runtime.NewHostModuleBuilder("gojs")
	for _, imported := range compiled.ImportedFunctions() {
		module, name, _ := imported.Import()
		if module != "gojs" {
			continue
		}
		serve := imports[name]
		if serve == nil {
			serve = func(frame) { panic(fmt.Errorf("%s needs a browser", name)) }
		}
		function := api.GoFunc(func(ctx context.Context, stack []uint64) {
			serve(frame{Instance: ctx.Value(instanceKey{}).(*Instance), sp: uint32(stack[0])})
		})
		host.NewFunctionBuilder().WithGoFunction(function, []api.ValueType{api.ValueTypeI32}, nil).Export(name)
	}
	_, err := host.Instantiate(ctx)
	return err
}

func exit(f frame) { panic(fmt.Errorf("the module exited with status %d", int32(f.get(0)))) }

func wallTime(f frame) {
	now := time.Now()
	f.set(0, uint64(now.Unix()))
	f.set(1, uint64(now.Nanosecond()))
}

func callMethod(f frame) { f.call(property(f.value(0), string(f.bytes(1))), 3) }

// call applies a function to the slice of values at a slot. The slots after
// that slice get the result, and whether the call returned rather than threw.
func (f frame) call(callee any, slot uint32) {
	refs := f.Memory(uint32(f.get(slot)), 8*uint32(f.get(slot+1)))
	args := make([]any, len(refs)/8)
	for i := range args {
		args[i] = f.values.load(binary.LittleEndian.Uint64(refs[8*i:]))
	}
	f.setValue(slot+3, callee.(function)(args))
	f.set(slot+4, 1)
}

// slot returns the bytes of a slot. The return address lies before the first.
func (f frame) slot(n uint32) []byte { return f.Memory(f.sp+8+8*n, 8) }

func (f frame) get(slot uint32) uint64       { return binary.LittleEndian.Uint64(f.slot(slot)) }
func (f frame) set(slot uint32, bits uint64) { binary.LittleEndian.PutUint64(f.slot(slot), bits) }
func (f frame) value(slot uint32) any        { return f.values.load(f.get(slot)) }
func (f frame) setValue(slot uint32, v any)  { f.set(slot, f.values.store(v)) }

// bytes returns the contents of the string or slice at a slot.
func (f frame) bytes(slot uint32) []byte { return f.Memory(uint32(f.get(slot)), uint32(f.get(slot+1))) }
