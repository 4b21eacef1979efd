package runner

import (
	"context"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// guestCode is a module that the WebAssembly module has had compiled, to run on its memory.
type guestCode struct {
	compiled wazero.CompiledModule
	instance api.Module
	run      api.Function
}

// guestCompiler serves the imports of wasm/compiler.go, for one instance. It numbers the modules from 1.
type guestCompiler struct {
	*compiler
	modules []guestCode
}

// guestCompilerKey finds, in the context of a call, the guestCompiler of the instance that makes it.
type guestCompilerKey struct{}

// provideCompiler adds those imports to a runtime. Each has its arguments on a stack, and leaves its result there.
func provideCompiler(ctx context.Context, runtime wazero.Runtime) error {
	const i32 = api.ValueTypeI32
	host := runtime.NewHostModuleBuilder("heddle")
	export := func(name string, params, results []api.ValueType, serve func(*guestCompiler, api.Module, []uint64)) {
		function := api.GoModuleFunc(func(ctx context.Context, caller api.Module, stack []uint64) {
			serve(ctx.Value(guestCompilerKey{}).(*guestCompiler), caller, stack)
		})
		host.NewFunctionBuilder().WithGoModuleFunction(function, params, results).Export(name)
	}
	export("compile", []api.ValueType{i32, i32}, []api.ValueType{i32}, (*guestCompiler).add)
	export("run", []api.ValueType{i32, i32}, nil, (*guestCompiler).call)
	export("forget", []api.ValueType{i32}, nil, func(g *guestCompiler, _ api.Module, stack []uint64) {
		g.forget(uint32(stack[0]))
	})
	_, err := host.Instantiate(ctx)
	return err
}

// add serves compile(address, length), which gives the new module's number, or 0.
func (g *guestCompiler) add(caller api.Module, stack []uint64) {
	module, _ := caller.Memory().Read(uint32(stack[0]), uint32(stack[1]))
	stack[0] = 0
	compiled, err := g.compile(slices.Clone(module)) // The caller will use its bytes again.
	if err != nil {
		return
	}
	instance, err := g.instantiate(compiled, caller)
	if err != nil {
		return
	}
	code := guestCode{compiled: compiled, instance: instance, run: instance.ExportedFunction("run")}
	g.modules = append(g.modules, code)
	stack[0] = uint64(len(g.modules))
}

// call serves run(number, address).
func (g *guestCompiler) call(_ api.Module, stack []uint64) {
	code := g.modules[uint32(stack[0])-1]
	if err := code.run.CallWithStack(context.Background(), stack[1:2]); err != nil {
		panic(err)
	}
}

// forget leaves the instance open, since to close it would free the memory that it shares.
func (g *guestCompiler) forget(number uint32) {
	if code := &g.modules[number-1]; code.run != nil {
		_ = code.compiled.Close(context.Background()) // It holds nothing but memory.
		*code = guestCode{instance: code.instance}
	}
}

// forgetAll is for an instance that ends.
func (g *guestCompiler) forgetAll() {
	for i, code := range g.modules {
		g.forget(uint32(i + 1))
		_ = code.instance.Close(context.Background())
	}
}
