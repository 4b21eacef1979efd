package tier

import "github.com/heddle-ir/heddle/core/sim/internal/bytecode"

// A Host compiles WebAssembly.
type Host interface {
	// Compile takes a module that imports "host" "mem", and exports "run".
	Compile(module []byte) (Code, error)
}

// Code is a compiled module.
type Code interface {
	// Run calls "run" with the address at which it can reach some memory, whose
	// length is a multiple of 64 KiB. An error means that it was not called.
	Run(memory []byte) error
	Close()
}

// A Unit is a function that has been compiled, with the module that it is in.
type Unit struct {
	*Analysis
	Code
}

// A Cache compiles the functions of a program as they get hot, for all its executions.
type Cache struct {
	*Translator
	// Eager says that every function is hot, and that its code is always worth entering.
	Eager bool

	// host is nil once the Cache is closed.
	host Host
	// units is by the index of a function.
	units []*Unit
	// heat counts the steps that the interpreter has taken in each function.
	heat    []int64
	modules []Code
}

// A function is hot when compiling it would take about as long as interpreting it has.
const heatAtLeast, heatPerSite = 2_000_000, 10_000

// NewCache returns a Cache that has compiled nothing.
func NewCache(program *bytecode.Program, host Host, eager bool) *Cache {
	return &Cache{
		Translator: NewTranslator(program),
		Eager:      eager,
		host:       host,
		units:      make([]*Unit, len(program.Functions)),
		heat:       make([]int64, len(program.Functions)),
	}
}

// IsEmpty reports whether nothing has been compiled.
func (c *Cache) IsEmpty() bool { return len(c.modules) == 0 }

// Unit returns the code of a function, or nil.
func (c *Cache) Unit(function int32) *Unit { return c.units[function] }

// Heat counts steps that the interpreter has taken in a function, and compiles it if it is now hot.
func (c *Cache) Heat(function int32, steps int64) {
	c.heat[function] += steps
	if c.host != nil && c.units[function] == nil && c.isHot(int(function)) {
		c.compile(int(function))
	}
}

func (c *Cache) isHot(function int) bool {
	heat := c.heat[function]
	if !c.Eager && heat < heatAtLeast {
		return false // It is not even worth analysing.
	}
	a := c.Analysis(function)
	return a != nil && (c.Eager || heat >= heatPerSite*int64(a.Sites()))
}

func (c *Cache) compile(function int) {
	functions := c.Reach(function)
	code, err := c.host.Compile(c.Module(functions).Binary())
	if err != nil {
		c.Refuse(err)
		return
	}
	c.modules = append(c.modules, code)
	for _, a := range functions {
		c.units[a.Index] = &Unit{Analysis: a, Code: code}
	}
}

// Tolerate says that a fault at a site of a function may now recur without harm. Code
// that stops there is dropped, and is compiled again as soon as it is needed.
func (c *Cache) Tolerate(function int32, site uint32) {
	if c.faulty[site] {
		return
	}
	c.faulty[site] = true
	if c.units[function] != nil {
		// Its callers' modules have copies of it.
		clear(c.units)
	}
}

// Refuse leaves everything to the interpreter, since the host has failed. An Eager
// cache is for tests, which must not pass without it.
func (c *Cache) Refuse(err error) {
	c.Close()
	if c.Eager {
		panic(err)
	}
}

// Close frees all the code.
func (c *Cache) Close() {
	for _, code := range c.modules {
		code.Close()
	}
	clear(c.units)
	c.host = nil
	c.modules = nil
}
