// Package tier translates bytecode to WebAssembly, for the host to compile.
//
// The code does what the interpreter's inner loop does, on the same flat memory and
// shadow, and counts the same steps. Where that loop would stop, or a block has more
// steps than are left, the code saves its registers in the [Header] and returns;
// the machine goes on from there. So nothing but speed tells the two apart.
//
// A register is a local, and a call is a call. A function can be entered at any of
// its blocks: each loop starts with a dispatch on the label that is wanted, and each
// block has a landing pad that loads the registers that are live there.
package tier

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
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

// A Header starts the flat memory, and is followed by a race.Memo for each site.
// The machine and the code talk through it.
type Header struct {
	Context    race.Context
	CallerMask uint64
	// The code starts at a Label of a Function, with some steps of Fuel, and leaves those that it has not taken.
	Function, Label, Fuel uint32
	// Calls may fill Frames up to the byte Limit. The code stops in the frame at the byte Top.
	Limit, Top uint32
	// Shadow is the distance from a byte of the flat memory to its word of shadow.
	Shadow uint32
	// MarksLanes is 1 unless the Lanes instruction does nothing.
	MarksLanes uint32

	// A frame is a word that holds the site at which it has stopped, and then its registers.
	Frames  [1 << 13]uint64
	Extents memory.Extents
}

// HeaderSize returns how many bytes the header and the memos take.
func HeaderSize(sites int) int {
	return int(unsafe.Sizeof(Header{})) + sites*int(unsafe.Sizeof(race.Memo{}))
}

// A Translator serves all the executions of a program.
type Translator struct {
	program *bytecode.Program
	// analyses has those of the functions so far, which are nil for any that is too large.
	analyses map[int]*Analysis
	// faulty has the sites at which some execution has gone on after a fault of arithmetic.
	faulty map[uint32]bool
}

// NewTranslator returns one that has done no work yet.
func NewTranslator(program *bytecode.Program) *Translator {
	return &Translator{program: program, analyses: map[int]*Analysis{}, faulty: map[uint32]bool{}}
}

// Analysis returns that of a function, or nil if it cannot be translated.
func (t *Translator) Analysis(function int) *Analysis {
	if _, known := t.analyses[function]; !known {
		t.analyses[function] = analyse(t.program, function)
	}
	return t.analyses[function]
}

// Reach returns a function that can be translated, and as many that it calls as fit in one module.
func (t *Translator) Reach(function int) []*Analysis {
	const mostSites = 4000
	all, sites, seen := []*Analysis{t.Analysis(function)}, 0, map[int]bool{function: true}
	for i := 0; i < len(all) && sites < mostSites; i++ {
		for _, in := range t.program.Code[all[i].Entry:all[i].end] {
			if callee := int(in.C); in.Op == bytecode.Call && !seen[callee] && sites < mostSites && t.Analysis(callee) != nil {
				seen[callee], all = true, append(all, t.Analysis(callee))
				sites += t.Analysis(callee).Sites()
			}
		}
	}
	return all
}

// Module translates some functions. The Origin of an instruction is 1 more than its site.
func (t *Translator) Module(functions []*Analysis) wasm.Module {
	members := map[int]*Analysis{}
	for _, a := range functions {
		members[a.Index] = a
	}
	var module wasm.Module
	var choice wasm.Code
	for _, a := range functions {
		module = append(module, newEmitter(a, members, t.faulty).function())
		first := wasm.Do("i32.add", base, wasm.Const32(framesAt))
		call := wasm.Named("call", a.name(), base, first, field("i32.load", fuelAt), field("i32.load", labelAt), field("i64.load", callersAt))
		choice = append(choice, wasm.If(wasm.Do("i32.eq", field("i32.load", functionAt), wasm.Const32(a.Index)), wasm.Do("return", call))...)
	}
	return append(module, wasm.Function{
		Name: "run", Exported: true, Locals: []wasm.Local{{Name: "base", Type: wasm.I32}}, Params: 1, Body: wasm.Do("unreachable", choice),
	})
}

func (a *Analysis) name() string {
	isOdd := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),;[]{}`, r) }
	return fmt.Sprintf("%s#%d", strings.Join(strings.FieldsFunc(a.Name, isOdd), "_"), a.Index)
}

// The places of the header's fields.
const (
	epochAt      = unsafe.Offsetof(Header{}.Context) + unsafe.Offsetof(race.Context{}.Epoch)
	callersAt    = unsafe.Offsetof(Header{}.Context) + unsafe.Offsetof(race.Context{}.Callers)
	callerMaskAt = unsafe.Offsetof(Header{}.CallerMask)
	functionAt   = unsafe.Offsetof(Header{}.Function)
	labelAt      = unsafe.Offsetof(Header{}.Label)
	fuelAt       = unsafe.Offsetof(Header{}.Fuel)
	limitAt      = unsafe.Offsetof(Header{}.Limit)
	topAt        = unsafe.Offsetof(Header{}.Top)
	shadowAt     = unsafe.Offsetof(Header{}.Shadow)
	marksLanesAt = unsafe.Offsetof(Header{}.MarksLanes)
	framesAt     = unsafe.Offsetof(Header{}.Frames)
	extentsAt    = unsafe.Offsetof(Header{}.Extents)
	memosAt      = unsafe.Sizeof(Header{})
)

// base is the address of the flat memory.
var base = wasm.Get("base")

func field(load string, offset uintptr) wasm.Code { return wasm.Access(load, offset, base) }
