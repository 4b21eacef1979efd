package x64

import (
	"errors"
	"runtime"
)

// ErrTrap is the result of a run that has ended as WebAssembly's traps do.
var ErrTrap = errors.New("x64: the code has trapped")

// Code is a module in machine code. It serves one goroutine at a time.
type Code struct {
	// MemorySize is the length of the memory that it works on.
	MemorySize int
	// mapping has the stack, which can be written, and then the code, which cannot.
	mapping []byte
	cleanup runtime.Cleanup
}

// Compile takes a module that imports a memory and exports one function. It may be called only if [IsSupported].
func Compile(binary []byte, memorySize int) (code *Code, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	m := readModule(binary)
	if m.bodies[m.export].params != 1 {
		refuse("the export has more than one parameter")
	}
	mapping, err := mapCode(translate(&m, uint64(memorySize)))
	if err != nil {
		return nil, err
	}
	code = &Code{MemorySize: memorySize, mapping: mapping}
	code.cleanup = runtime.AddCleanup(code, unmap, mapping)
	return code, nil
}

// Run calls the export with 0, the address at which it has a memory.
func (c *Code) Run(memory []byte) error {
	_ = memory[c.MemorySize-1] // The code's own checks rest on this one.
	hasTrapped := enter(&c.mapping[stackBytes], &memory[0])
	runtime.KeepAlive(c)
	if hasTrapped {
		return ErrTrap
	}
	return nil
}

// Close frees the code, which must not be run again.
func (c *Code) Close() {
	if c.mapping != nil {
		c.cleanup.Stop()
		unmap(c.mapping)
		c.mapping = nil
	}
}
