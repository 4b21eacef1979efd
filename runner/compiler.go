package runner

import (
	"context"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/heddle-ir/heddle/playground"
	"github.com/heddle-ir/heddle/runner/internal/x64"
)

// A compiler turns the simulator's second tier into machine code: with package x64 for a job in this process, if
// the machine allows, and else with wazero. That runtime is made on first use, and has no cache on disk, since
// each program's code is new.
type compiler struct {
	once    sync.Once
	runtime wazero.Runtime
}

func (c *compiler) compile(module []byte) (wazero.CompiledModule, error) {
	c.once.Do(func() { c.runtime = wazero.NewRuntime(context.Background()) })
	return c.runtime.CompileModule(context.Background(), module)
}

// instantiate returns a module that works on the memory that another exports.
func (c *compiler) instantiate(compiled wazero.CompiledModule, owner api.Module) (api.Module, error) {
	ctx := experimental.WithImportResolver(context.Background(), func(string) api.Module { return owner })
	return c.runtime.InstantiateModule(ctx, compiled, nameless())
}

// nameless returns the configuration of a module that may have many instances at once.
func nameless() wazero.ModuleConfig { return wazero.NewModuleConfig().WithName("") }

func (c *compiler) close() error {
	if c.runtime == nil {
		return nil
	}
	return c.runtime.Close(context.Background())
}

// Compile implements [playground.Compiler] for jobs that run in this process.
func (c *compiler) Compile(module []byte) (playground.Code, error) {
	if x64.IsSupported() {
		return &machineCode{module: module}, nil
	}
	return c.compilePortably(module)
}

// machineCode is compiled when it is run, for the size of its memory.
type machineCode struct {
	module []byte
	code   *x64.Code
}

func (m *machineCode) Run(memory []byte) error {
	if m.code == nil || m.code.MemorySize != len(memory) {
		code, err := x64.Compile(m.module, len(memory))
		if err != nil {
			return err
		}
		m.Close()
		m.code = code
	}
	if err := m.code.Run(memory); err != nil {
		panic(err) // The code checks all that could trap.
	}
	return nil
}

func (m *machineCode) Close() {
	if m.code != nil {
		m.code.Close()
	}
}

func (c *compiler) compilePortably(module []byte) (playground.Code, error) {
	compiled, err := c.compile(module)
	return &portableCode{compiler: c, compiled: compiled}, err
}

// portableCode is wazero's. It gets a memory whose bytes are the simulator's own, and a new one when those move.
type portableCode struct {
	compiler *compiler
	compiled wazero.CompiledModule
	memory   borrowed
	// owner exports that memory, and instance is the code at work on it.
	owner, instance api.Module
	run             api.Function
	stack           [1]uint64
}

func (p *portableCode) Run(memory []byte) error {
	if p.run == nil || &memory[0] != &p.memory[0] {
		if err := p.bind(memory); err != nil {
			return err
		}
	}
	p.stack[0] = 0 // The simulator's bytes are the whole memory, and so start at address 0.
	if err := p.run.CallWithStack(context.Background(), p.stack[:]); err != nil {
		panic(err) // The code checks all that could trap.
	}
	return nil
}

// bind instantiates the code anew, on some memory.
func (p *portableCode) bind(memory borrowed) error {
	p.unbind()
	compiled, err := p.compiler.compile(memoryModule(len(memory)))
	if err != nil {
		return err
	}
	ctx := experimental.WithMemoryAllocator(context.Background(), memory)
	p.owner, err = p.compiler.runtime.InstantiateModule(ctx, compiled, nameless())
	if err != nil {
		return err
	}
	p.instance, err = p.compiler.instantiate(p.compiled, p.owner)
	if err != nil {
		return err
	}
	p.memory = memory
	p.run = p.instance.ExportedFunction("run")
	return nil
}

func (p *portableCode) unbind() {
	for _, module := range []api.Module{p.instance, p.owner} {
		if module != nil {
			_ = module.Close(context.Background()) // It holds nothing but memory.
		}
	}
	*p = portableCode{compiler: p.compiler, compiled: p.compiled}
}

func (p *portableCode) Close() {
	p.unbind()
	_ = p.compiled.Close(context.Background())
}

// memoryModule returns a module that only exports a memory of some bytes, as "mem".
func memoryModule(size int) []byte {
	const (
		header = "\x00asm\x01\x00\x00\x00"
		// Section 5, of 5 bytes, has one memory with no maximum. Its pages follow, in three bytes of LEB128.
		memorySection = "\x05\x05\x01\x00"
		// Section 7, of 7 bytes, has one export: the name "mem", for memory 0.
		exportSection = "\x07\x07\x01\x03mem\x02\x00"
		pageSize      = 1 << 16
		more          = 0x80
	)
	pages := size / pageSize
	module := []byte(header + memorySection)
	module = append(module, byte(pages)|more, byte(pages>>7)|more, byte(pages>>14))
	return append(module, exportSection...)
}

// borrowed is bytes that wazero takes for a memory of its own.
type borrowed []byte

func (b borrowed) Allocate(_, _ uint64) experimental.LinearMemory { return b }
func (b borrowed) Reallocate(size uint64) []byte                  { return b[:size] }
func (borrowed) Free()                                            {}
