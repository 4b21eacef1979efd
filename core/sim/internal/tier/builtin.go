package tier

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// builtin does what the library would, for arguments that set no errno and make no finding.
func (e *emitter) builtin(in *bytecode.Instr) {
	call := &e.program.Calls[in.B]
	x := call.Args
	switch in.Builtin() {
	case bytecode.Memcpy:
		e.copyBlock(x[0], x[1], x[2])
		e.emit(e.set(in.A, e.get(x[0])))
	case bytecode.Memset:
		e.fillBlock(x[0], x[1], x[2])
		e.emit(e.set(in.A, e.get(x[0])))
	case bytecode.RandR:
		e.randR(in.A, x[0])
	case bytecode.Meeting:
		e.meet(in)
	case bytecode.Strlen, bytecode.Strcmp, bytecode.Strncmp, bytecode.Memcmp, bytecode.Strcpy:
		e.text(in)
	case bytecode.Malloc, bytecode.Calloc, bytecode.Free:
		e.heap(in)
	case bytecode.Strchr:
		e.findCharacter(in.A, x[0], x[1])
	case bytecode.Erand48:
		e.erand48(in.A, x[0])
	case bytecode.Round, bytecode.RoundToLong, bytecode.RintToLong, bytecode.CopySign:
		e.inStretch(wasm.Const32(0), func() { e.exactly(in) })
	case bytecode.Abs:
		e.absolute(in.A, x[0], call.Result[0].Bits)
	case bytecode.Square:
		e.square(in.A, x[0])
	case bytecode.ThreadNumber, bytecode.TeamSize, bytecode.GlobalThreadNumber:
		index, _ := in.Builtin().Query()
		answer := e.let("answer", wasm.I32, field("i32.load", answersAt+answerBytes*uintptr(index)))
		e.stopUnless(answer)
		e.emit(e.set(in.A, wasm.Do("i64.extend_i32_u", wasm.Do("i32.sub", answer, wasm.Const32(1)))))
	default:
		t := floatType(call.Result[0].Bits)
		e.number(in, t, e.mathematics(in.Builtin(), t, x))
	}
}

// floatType returns the one that has some bits.
func floatType(width uint8) wasm.Type {
	if width == 32 {
		return wasm.F32
	}
	return wasm.F64
}

// inStretch is costing for a builtin that takes a stretch, and some more steps. Its frame must fit on the stack.
func (e *emitter) inStretch(more wasm.Code, work func()) {
	e.needRoom(e.toNextFrame(LibraryWords))
	e.costing(wasm.Do("i32.add", more, wasm.Const32(bytecode.StretchSteps)), work)
}

// roundings has the instruction for each function that is one.
var roundings = map[bytecode.Builtin]string{
	bytecode.Fabs: "abs", bytecode.Sqrt: "sqrt",
	bytecode.Floor: "floor", bytecode.Ceil: "ceil", bytecode.Trunc: "trunc", bytecode.Rint: "nearest",
}

// mathematics returns the result of a function of math.h, or a NaN if the library must be asked.
func (e *emitter) mathematics(builtin bytecode.Builtin, t wasm.Type, args []bytecode.Reg) wasm.Code {
	x := e.getAs(t, args[0])
	if name, isInstruction := roundings[builtin]; isInstruction {
		return wasm.Do(t.Op(name), x)
	}
	// Unless y wins, the result is x: also if x is a NaN, or y is, or both are zeros.
	y := e.getAs(t, args[1])
	wins := "gt"
	if builtin == bytecode.Fmin {
		wins = "lt"
	}
	return wasm.Do("select", y, x, wasm.Do(t.Op(wins), y, x))
}

// square is pow(x, 2), for a number whose square is far from overflow and underflow.
func (e *emitter) square(to, x bytecode.Reg) {
	size := e.let("f64", wasm.F64, wasm.Do("f64.abs", e.getAs(wasm.F64, x)))
	isZero := wasm.Do("f64.eq", size, wasm.ConstF64(math.Float64bits(0)))
	e.stopUnless(wasm.Do("i32.or", between(1/bytecode.LargestSquared, size, bytecode.LargestSquared), isZero))
	e.costing(wasm.Const32(bytecode.ElementarySteps), func() {
		e.emit(e.setAs(wasm.F64, to, wasm.Do("f64.mul", size, size)))
	})
}

// absolute is abs for an integer of some bits, other than the most negative.
func (e *emitter) absolute(to, x bytecode.Reg, width uint8) {
	e.stopIf(wasm.Do("i64.eq", e.get(x), wasm.Const64(1<<(width-1))))
	n := e.signed(x, 64-width)
	sign := wasm.Do("i64.shr_s", n, wasm.Const64(63))
	e.emit(e.set(to, wasm.Do("i64.sub", wasm.Do("i64.xor", n, sign), sign)))
}

// seedBytes is the size of the state of rand_r.
const seedBytes = 4

// randR is glibc's rand_r, which puts its result together from three steps of a congruential generator.
func (e *emitter) randR(to, pointer bytecode.Reg) {
	const multiplier, increment = 1103515245, 12345
	e.let("address", wasm.I64, e.get(pointer))
	e.pinned(seedBytes, race.Read, race.Write)
	state := e.let("state", wasm.I32, wasm.Access("i32.load", 0, at))
	result := e.let("drawn", wasm.I32, wasm.Const32(0))
	for _, width := range []int{11, 10, 10} {
		product := wasm.Do("i32.mul", state, wasm.Const32(multiplier))
		e.let("state", wasm.I32, wasm.Do("i32.add", product, wasm.Const32(increment)))
		piece := wasm.Do("i32.and", wasm.Do("i32.shr_u", state, wasm.Const32(16)), wasm.Const32(1<<width-1))
		e.let("drawn", wasm.I32, wasm.Do("i32.or", wasm.Do("i32.shl", result, wasm.Const32(width)), piece))
	}
	e.emit(wasm.Access("i32.store", 0, at, state), e.set(to, wasm.Do("i64.extend_i32_u", result)))
}

// stateBytes is the size of the state of erand48.
const stateBytes = 6

// erand48 takes a step of the congruential generator that POSIX lays down, and makes a fraction of the new state.
func (e *emitter) erand48(to, pointer bytecode.Reg) {
	const multiplier, increment, states = 0x5deece66d, 0xb, 1 << (8 * stateBytes)
	e.inStretch(wasm.Const32(0), func() {
		e.reach("at", pointer, wasm.Const32(stateBytes), race.Read)
		e.reach("at", pointer, wasm.Const32(stateBytes), race.Write)
		sum := wasm.Do("i64.add", scaled(loadOdd(stateBytes), multiplier), wasm.Const64(increment))
		state := e.let("state48", wasm.I64, masked(sum, states-1))
		e.storeOdd(stateBytes, state)
		fraction := doubleOf(wasm.Do("f64.convert_i64_s", state)).by(1.0 / states)
		e.emit(e.setAs(wasm.F64, to, fraction.code()))
	})
}

// threadLocal finds the running thread's counterpart of an address. It is the machine that makes the thread's copy.
func (e *emitter) threadLocal(in *bytecode.Instr) {
	own := e.let("own", wasm.I64, field("i64.load", ownCopiesAt+wordBytes*uintptr(in.Size)))
	e.stopIf(wasm.Do("i64.eqz", own))
	e.emit(e.set(in.A, wasm.Do("i64.add", own, wasm.Const64(in.Imm&offsetMask))))
}
