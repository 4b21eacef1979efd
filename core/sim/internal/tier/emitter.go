package tier

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// An emitter translates one function, to
//
//	func $name#index(base, frame, fuel, label, callers) i32
//
// That returns the steps that are left, with its result in the first words of its frame,
// or else -1 if it has stopped. Methods that return wasm.Code leave it to their caller to emit.
type emitter struct {
	builder
	*Analysis
	// callable has the functions of the module, by index.
	callable map[int]*Analysis
	// faulty is the Translator's.
	faulty map[uint32]bool
	// These are by site. One wavers if its accesses are likely to meet many histories, in no order.
	habits    map[uint32]habit
	wavers    map[uint32]bool
	echoes    map[uint32]echo
	isHoisted map[uint32]bool
	// origins has the same echoes, for their origins to look up.
	origins map[echo]bool

	// site is the instruction being translated, and restarts are those of its block: see block.go.
	site     uint32
	restarts []uint32
	// signedWords has those that are at hand: see signed.go.
	signedWords map[bytecode.Reg]signedWord
}

// The parameters of every function.
var (
	frame   = wasm.Get("frame")   // the address of this call's frame, within Header.Frames
	fuel    = wasm.Get("fuel")    // the steps that are left
	label   = wasm.Get("label")   // the block to enter, or 0 once it has been reached
	callers = wasm.Get("callers") // the bytecode.Callers of this call
)

// base is the parameter that has the address of the flat memory. To assign it anew with each use lets
// wazero 1.12 see, where paths have met, that it is still the value whose bounds it has checked.
var base = wasm.Named("local.tee", "base", wasm.Get("base"))

// stopped is what a function returns in place of its fuel when the machine must take over.
const stopped = -1

func newEmitter(l *linker, a *Analysis, callable map[int]*Analysis, t *Translator) *emitter {
	e := &emitter{
		builder:   l.newBuilder(a.name()),
		Analysis:  a,
		callable:  callable,
		isHoisted: map[uint32]bool{},
		faulty:    t.faulty,
	}
	e.findHabits(t.Waverings)
	if !l.isForStreaks {
		e.findEchoes()
	}
	e.moveTo(a.Entry)
	return e
}

// moveTo makes a site the one that is being translated.
func (e *emitter) moveTo(site uint32) {
	e.site = site
	e.origin = site + 1
}

func (e *emitter) function() wasm.Function {
	e.params(wasm.I32, "base", "frame", "fuel", "label")
	e.params(wasm.I64, "callers")
	e.emit(wasm.Named("loop", "dispatch"))
	e.region(0, e.blockCount(), false)
	e.emit(wasm.Do("end"), wasm.Do("unreachable"))
	return e.out
}

// typeOf returns the type of a register's local.
func (e *emitter) typeOf(r bytecode.Reg) wasm.Type {
	if e.isDouble[r] {
		return wasm.F64
	}
	return wasm.I64
}

// register returns the name of a register's local, such as r3. A constant needs none.
func (e *emitter) register(r bytecode.Reg) string { return e.local(fmt.Sprint("r", r), e.typeOf(r)) }

// getAs reads the bits of a register as a type.
func (e *emitter) getAs(t wasm.Type, r bytecode.Reg) wasm.Code {
	value, isConstant := e.constant(r)
	switch {
	case isConstant && t == wasm.F64:
		return wasm.ConstF64(value)
	case isConstant:
		return reinterpret(wasm.Const64(value), wasm.I64, t)
	}
	return reinterpret(wasm.Get(e.register(r)), e.typeOf(r), t)
}

// setAs gives a register the bits of a value of a type.
func (e *emitter) setAs(t wasm.Type, r bytecode.Reg, value wasm.Code) wasm.Code {
	return wasm.Set(e.register(r), reinterpret(value, t, e.typeOf(r)))
}

func (e *emitter) get(r bytecode.Reg) wasm.Code                  { return e.getAs(wasm.I64, r) }
func (e *emitter) set(r bytecode.Reg, value wasm.Code) wasm.Code { return e.setAs(wasm.I64, r, value) }

// reinterpret gives the bits of a value another type. A float is the low half of a word.
func reinterpret(value wasm.Code, from, to wasm.Type) wasm.Code {
	switch {
	case from == to:
		return value
	case from == wasm.F32:
		word := wasm.Do("i64.extend_i32_u", wasm.Do("i32.reinterpret_f32", value))
		return reinterpret(word, wasm.I64, to)
	case to == wasm.F32:
		word := reinterpret(value, from, wasm.I64)
		return wasm.Do("f32.reinterpret_i32", wasm.Do("i32.wrap_i64", word))
	}
	return wasm.Do(to.Op("reinterpret_"+string(from)), value)
}

// save puts some registers in the frame. One that the code never changes is there already.
// Here and in restore the last comes first, so that the host's check of its place serves for the others.
func (e *emitter) save(registers []bytecode.Reg) (code wasm.Code) {
	for _, r := range slices.Backward(e.unparked(registers)) {
		if e.isChanged[r] {
			t := e.typeOf(r)
			code = append(code, wasm.Access(t.Op("store"), slot(r), frame, e.getAs(t, r))...)
		}
	}
	return code
}

// restore takes some registers from the frame.
func (e *emitter) restore(registers []bytecode.Reg) (code wasm.Code) {
	for _, r := range slices.Backward(registers) {
		t := e.typeOf(r)
		code = append(code, e.setAs(t, r, wasm.Access(t.Op("load"), slot(r), frame))...)
	}
	return code
}
