package tier

import (
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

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

// A Unit is a function that is hot, with the module that it is in.
type Unit struct {
	*Analysis
	Needs  Needs
	module *module
}

// A module has some functions, and their code by the layout of the memory. That is made of constants in the
// code, since each access is quicker for it. It changes only as the memory outgrows one of a few sizes.
type module struct {
	functions []*Analysis
	variants  []variant
}

type variant struct {
	layout memory.Layout
	code   Code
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
	// So is heat.
	heat    []heat
	modules []*module
	// steps counts those of both tiers, and spent is the size of all that has been compiled.
	steps, spent int64
	// forStreaks is nil until there is a streak.
	forStreaks *Cache
}

// heat is what the interpreter has done in a function.
type heat struct {
	// steps counts all, and byPortion those of a large function since it has been hot.
	steps     int64
	byPortion map[portion]int64
	// hot has the portions that have been compiled.
	hot []portion
	// waitsUntil is the Cache's steps at which to look again, after something was found too dear.
	waitsUntil int64
}

// Compiling is paid for out of the steps that have been taken, so that even if it gains
// nothing it adds at most about a third to the time that interpreting all would take.
const (
	// A function takes hotSteps before any of it is compiled. In a large one, a portion takes hotPortionSteps more.
	hotSteps, hotPortionSteps = 2_000_000, 200_000
	// Once a program has taken longSteps it is likely to go on, and warmSteps will do for a function.
	longSteps, warmSteps = 2 * hotSteps, hotSteps / 4
	// stepsPerSize pay for one instruction of WebAssembly, but the first freeSize are free.
	stepsPerSize, freeSize = 2_500, 25_000
)

// mostSize bounds a module, since each instruction takes about a kilobyte of the host's memory while it is compiled.
const mostSize = 500_000

// NewCache returns a Cache that has compiled nothing.
func NewCache(program *bytecode.Program, host Host, eager bool) *Cache {
	return &Cache{
		Translator: NewTranslator(program),
		Eager:      eager,
		host:       host,
		units:      make([]*Unit, len(program.Functions)),
		heat:       make([]heat, len(program.Functions)),
	}
}

// IsEmpty reports whether nothing has been compiled.
func (c *Cache) IsEmpty() bool { return len(c.modules) == 0 }

// Unit returns the code of a function, or nil.
func (c *Cache) Unit(function int32) *Unit { return c.units[function] }

// Earn counts steps that either tier has taken.
func (c *Cache) Earn(steps int64) { c.steps += steps }

// Heat counts steps that the interpreter has taken about a site of a function, and compiles what is now hot there.
func (c *Cache) Heat(function int32, site uint32, steps int64) {
	h := &c.heat[function]
	h.steps += steps
	isHot := h.steps >= hotSteps || h.steps >= warmSteps && c.steps >= longSteps
	isDue := c.Eager || isHot && c.steps >= h.waitsUntil
	if !isDue || c.host == nil {
		return
	}
	if unit := c.units[function]; unit != nil && !unit.At(site).IsLeftOut {
		return
	}
	a := c.Analysis(int(function))
	if a == nil {
		h.waitsUntil = math.MaxInt64
		return
	}
	around := a.whole()
	if !c.Eager && a.Sites() > smallSites {
		around = a.portionAround(site)
		if h.warm(around, steps) < hotPortionSteps {
			return
		}
	}
	portions := append(slices.Clip(h.hot), around)
	functions, size := c.Reach(a.excerpt(portions))
	price := (c.spent + size - freeSize) * stepsPerSize
	if size > mostSize {
		price = math.MaxInt64
	}
	if c.steps < price && !c.Eager {
		// Another portion may be cheaper, so the function is not given up for long.
		h.waitsUntil = min(price, c.steps+c.steps/4)
		return
	}
	h.hot = portions
	c.spent += size
	c.add(functions)
}

// warm counts some steps for a portion, and returns how many it has had.
func (h *heat) warm(p portion, steps int64) int64 {
	if h.byPortion == nil {
		h.byPortion = map[portion]int64{}
	}
	h.byPortion[p] += steps
	return h.byPortion[p]
}

func (c *Cache) add(functions []*Analysis) {
	m := &module{functions: functions}
	c.modules = append(c.modules, m)
	needs := needsOf(functions)
	for _, a := range functions {
		c.units[a.Index] = &Unit{Analysis: a, Needs: needs, module: m}
	}
}

// Run calls a unit's module on a flat memory with a layout. It
// has that compiled if need be. An error means that nothing was called.
func (c *Cache) Run(unit *Unit, flat []byte, layout memory.Layout) error {
	m := unit.module
	for _, v := range m.variants {
		if v.layout == layout {
			return v.code.Run(flat)
		}
	}
	code, err := c.host.Compile(c.Module(m.functions, layout).Binary())
	if err != nil {
		return err
	}
	m.variants = append(m.variants, variant{layout: layout, code: code})
	return code.Run(flat)
}

// Tolerate says that a fault or a race at a site of a function may now recur without harm.
// Code that counts on stopping there is dropped, and is compiled again as soon as it is needed.
func (c *Cache) Tolerate(function int32, site uint32) {
	if c.faulty[site] {
		return
	}
	c.faulty[site] = true
	c.drop(function)
	if c.forStreaks != nil {
		c.forStreaks.drop(function)
	}
}

// drop has a function compiled again.
func (c *Cache) drop(function int32) {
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
	for _, m := range c.modules {
		for _, v := range m.variants {
			v.code.Close()
		}
	}
	if c.forStreaks != nil {
		c.forStreaks.Close()
	}
	clear(c.units)
	c.host = nil
	c.modules = nil
}
