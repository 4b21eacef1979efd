package tier

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// call enters a function of the module at its first block, as the machine might have:
//
//	br_if $stop (the callee's frame ends past Limit)
//	store the callee's live registers in its frame, which follows this one
//	fuel = call $callee(base, its frame, fuel, 1, callers with this call on top)
//	if fuel < 0: save the live registers and this site; return -1
//	rA = the first word of its frame, and so on if the result has more
//
// So a stop unwinds the host's stack into Header.Frames, where each caller is left at its call.
func (e *emitter) call(in *bytecode.Instr, function int) {
	callee := e.callable[function]
	if callee == nil {
		e.stop()
		return
	}
	site := &e.program.Calls[in.B]
	args := make([]wasm.Code, len(site.Args))
	for i, r := range site.Args {
		args[i] = e.get(r)
	}
	e.needRoomFor(callee, 0)
	e.enter(callee, 0, site, args...)
	for i := range bytecode.Reg(min(len(site.Result), mostResults)) {
		e.emit(e.set(in.A+i, wasm.Access("i64.load", e.toNextFrame(0)+wordBytes*uintptr(i), frame)))
	}
}

// mostResults is how many words the code can return. That is enough for what C returns in registers.
const mostResults = 4

// toNextFrame returns the bytes from this frame to that of a callee, with some words between the two.
func (e *emitter) toNextFrame(between uint32) uintptr {
	return wordBytes * uintptr(e.FrameWords()+between)
}

// needRoomFor stops if the frame of such a callee would end past the Limit.
func (e *emitter) needRoomFor(callee *Analysis, between uint32) {
	e.needRoom(e.toNextFrame(between) + wordBytes*uintptr(callee.FrameWords()))
}

// needRoom stops if some bytes from the start of this frame would end past the Limit.
func (e *emitter) needRoom(end uintptr) {
	newTop := wasm.Do("i32.add", wasm.Do("i32.sub", frame, base), wasm.Const32(end-framesAt))
	e.stopIf(wasm.Do("i32.gt_u", newTop, field("i32.load", limitAt)))
}

// enter calls such a callee, for which there is room.
func (e *emitter) enter(callee *Analysis, between uint32, site *bytecode.CallSite, args ...wasm.Code) {
	distance := e.toNextFrame(between)
	for _, r := range slices.Backward(callee.At(callee.Entry).Live) {
		e.emit(wasm.Access("i64.store", distance+slot(r), frame, startingValue(callee, args, r)))
	}
	calleeFrame := wasm.Do("i32.add", frame, wasm.Const32(distance))
	left := wasm.Named("call", callee.name(), base, calleeFrame, fuel, wasm.Const32(labelOf(0)), callersWith(site))
	e.emit(wasm.Set("fuel", left))
	e.emit(wasm.Rarely(wasm.Do("i32.lt_s", fuel, wasm.Const32(0)), e.suspend(e.site)))
}

// callIndirectly compares a pointer with each function that it is likely to be, and stops if it is another.
func (e *emitter) callIndirectly(in *bytecode.Instr) {
	e.emit(wasm.Named("block", "called"))
	for _, t := range e.targetsOf(e.site) {
		if e.callable[t.function] != nil {
			e.emit(wasm.Do("if", wasm.Do("i64.eq", e.get(in.C), wasm.Const64(t.address))))
			e.call(in, t.function)
			e.emit(wasm.Named("br", "called"), wasm.Do("end"))
		}
	}
	e.stop()
	e.emit(wasm.Do("end"))
}

// A target is a function that a call may lead to, by its index. Only an indirect call needs its address.
type target struct {
	function int
	address  uint64
}

// mostTargets bounds those of an indirect call.
const mostTargets = 4

// targetsOf returns those of the call at a site. For an indirect one they are the first functions whose address
// is taken, and which have just its type, so that no argument or result needs to be fitted.
func (a *Analysis) targetsOf(site uint32) (targets []target) {
	if in := a.instr(site); in.Op == bytecode.Call {
		return []target{{function: int(in.C)}}
	}
	call := a.program.Instr(site)
	if a.instr(site).Builtin() == bytecode.SubmitTask {
		return a.routineOf(call)
	}
	for index, static := range a.program.Statics {
		f, isFunction := static.Global.(*ir.Function)
		if isFunction && len(targets) < mostTargets && hasTypeOf(f, call) && isAddressTaken(f) {
			targets = append(targets, target{function: static.Function, address: memory.Address(memory.Statics, index)})
		}
	}
	return targets
}

func hasTypeOf(f *ir.Function, call *ir.Instr) bool {
	if f.IsDeclaration() || f.ValueType.IsVariadic() || f.Result() != call.Type() || len(f.Params) != call.NumArgs() {
		return false
	}
	for i, param := range f.Params {
		if param.Type() != call.Arg(i).Type() {
			return false
		}
	}
	return true
}

func isAddressTaken(f *ir.Function) bool {
	for use := range f.Uses() {
		if user := use.Instr(); user == nil || !user.Op.IsCall() || user.Callee() != ir.Value(f) {
			return true
		}
	}
	return false
}

// startingValue returns what a register of the callee holds as a call begins.
func startingValue(callee *Analysis, args []wasm.Code, r bytecode.Reg) wasm.Code {
	if value, isInPool := callee.initial(r); isInPool {
		return wasm.Const64(value)
	}
	if int(r) < len(args) {
		return args[r]
	}
	return wasm.Const64(0)
}

// callersWith is bytecode.Callers.Push.
func callersWith(call *bytecode.CallSite) wasm.Code {
	if call.Number == 0 {
		return callers
	}
	older := wasm.Do("i64.shl", callers, wasm.Const64(bytecode.CallerBits))
	newest := wasm.Const64(uint64(bytecode.Callers(0).Push(call)))
	return wasm.Do("i64.and", wasm.Do("i64.or", older, newest), field("i64.load", callerMaskAt))
}

// leave returns to compiled code. The first frame's caller is the machine's, so there it stops instead.
func (e *emitter) leave(in *bytecode.Instr) {
	isFirst := wasm.Do("i32.eq", frame, firstFrame())
	if e.isComparator && !e.isLeftOut(0) {
		e.emit(wasm.Do("if", isFirst))
		e.compareNext(in)
		e.emit(wasm.Do("end"))
	} else {
		e.stopIf(isFirst)
	}
	e.freeLocals()
	for i := range bytecode.Reg(max(in.Imm, 1)) {
		e.emit(wasm.Access("i64.store", wordBytes*uintptr(i), frame, e.get(in.B+i)))
	}
	e.emit(wasm.Do("return", fuel))
}
