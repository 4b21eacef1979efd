package tier

import (
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// mostCalleeSize bounds the size of the callees that are compiled along with something hot.
const mostCalleeSize = 30_000

// A Translator makes modules of a program's functions. It serves all the program's executions.
type Translator struct {
	// Waverings is for race.Detector.Waverings, which every execution adds to.
	Waverings []uint32

	program *bytecode.Program
	// analyses has those of the functions so far, which are nil for any that cannot be translated.
	analyses map[int]*Analysis
	// faulty has the sites at which some execution has gone on after a fault of arithmetic, or tolerates a race.
	faulty map[uint32]bool
	// isForStreaks says that it makes the code for streaks: see streak.go.
	isForStreaks bool
}

// NewTranslator returns one that has done no work yet.
func NewTranslator(program *bytecode.Program) *Translator {
	return &Translator{
		Waverings: make([]uint32, len(program.Code)+1),
		program:   program,
		analyses:  map[int]*Analysis{},
		faulty:    map[uint32]bool{},
	}
}

// Analysis returns that of a function, or nil if it has no body or is too large.
func (t *Translator) Analysis(function int) *Analysis {
	if _, known := t.analyses[function]; !known {
		t.analyses[function] = analyse(t.program, function)
	}
	return t.analyses[function]
}

// Reach returns some code, and as many of the functions that it calls as fit in one module, the nearest first. Code
// can call only within its module. The machine makes the other calls, which matters little if the callee is large.
func (t *Translator) Reach(root *Analysis) (reached []*Analysis, size int64) {
	reached = []*Analysis{root}
	unsearched := []*Analysis{root}
	seen := map[int]bool{root.Index: true}
	consider := func(function int) {
		isTooLarge := sitesOf(t.program, function) > mostCalleeSize/leastSiteSize // even to be analysed
		if seen[function] || isTooLarge {
			return
		}
		seen[function] = true
		if callee := t.Analysis(function); callee != nil && size+callee.size() <= mostCalleeSize {
			reached = append(reached, callee)
			unsearched = append(unsearched, callee)
			size += callee.size()
		}
	}
	for len(unsearched) > 0 {
		caller := unsearched[0]
		unsearched = unsearched[1:]
		caller.eachInstr(func(site uint32, in *bytecode.Instr) {
			if in.MayCallProgram() {
				for _, target := range caller.targetsOf(site) {
					consider(target.function)
				}
			}
		})
	}
	return reached, size + root.size()
}

// Module translates some functions, for a memory with a layout.
// The Origin of an instruction is 1 more than its site.
func (t *Translator) Module(functions []*Analysis, layout memory.Layout) wasm.Module {
	callable := map[int]*Analysis{}
	for _, a := range functions {
		if !a.isLeftOut(0) {
			callable[a.Index] = a
		}
	}
	l := &linker{sites: len(t.program.Code) + 1, layout: layout, isForStreaks: t.isForStreaks}
	var module wasm.Module
	for _, a := range functions {
		module = append(module, newEmitter(l, a, callable, t).function())
	}
	module = append(module, l.entryPoint(functions))
	return append(module, l.buildHelpers()...)
}

// entryPoint returns the module's one export, which calls the function that the header names:
//
//	func $run(base)
//	  if IsStale: $shut(base)
//	  if Function == 3: return $f#3(base, &Frames, Fuel, Label, Context.Callers)
//	  ...
func (l *linker) entryPoint(functions []*Analysis) wasm.Function {
	body := wasm.If(field("i32.load", isStaleAt), wasm.Do("drop", l.callHelper("shut", base)))
	for _, a := range functions {
		isWanted := wasm.Do("i32.eq", field("i32.load", functionAt), wasm.Const32(a.Index))
		call := wasm.Named("call", a.name(),
			base, firstFrame(), field("i32.load", fuelAt), field("i32.load", labelAt), field("i64.load", callersAt))
		body = append(body, wasm.If(isWanted, wasm.Do("return", call))...)
	}
	return wasm.Function{
		Name:     "run",
		Exported: true,
		Locals:   []wasm.Local{{Name: "base", Type: wasm.I32}},
		Params:   1,
		Body:     append(body, wasm.Do("unreachable")...),
	}
}
