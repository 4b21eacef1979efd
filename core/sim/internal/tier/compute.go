package tier

import (
	"math"
	"math/bits"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// masked clears the bits above a narrow integer, as they are in every register.
func masked(value wasm.Code, mask uint64) wasm.Code {
	switch mask {
	case math.MaxUint64:
		return value
	case math.MaxUint32:
		return wasm.Do("i64.extend_i32_u", wasm.Do("i32.wrap_i64", value)) // That needs no register for the mask.
	}
	return wasm.Do("i64.and", value, wasm.Const64(mask))
}

// operations has the instruction for each Op that is little more than one.
var operations = map[bytecode.Op]string{
	bytecode.Add: "i64.add", bytecode.Sub: "i64.sub", bytecode.Mul: "i64.mul",
	bytecode.And: "i64.and", bytecode.Or: "i64.or", bytecode.Xor: "i64.xor",
	bytecode.UDiv: "i64.div_u", bytecode.URem: "i64.rem_u", bytecode.SDiv: "i64.div_s", bytecode.SRem: "i64.rem_s",
	bytecode.Add64: "f64.add", bytecode.Sub64: "f64.sub", bytecode.Mul64: "f64.mul", bytecode.Div64: "f64.div",
	bytecode.Add32: "f32.add", bytecode.Sub32: "f32.sub", bytecode.Mul32: "f32.mul", bytecode.Div32: "f32.div",
}

// instruction mirrors the interpreter's switch. It relies on the order of the Ops.
func (e *emitter) instruction(in *bytecode.Instr) {
	switch op := in.Op; {
	case e.isHoisted[e.site]:
		e.recall(in)
	case op == bytecode.Move:
		e.move(in)
	case op == bytecode.Guard:
		e.stopIf(isAbove(e.get(in.C), in.Imm))
		e.move(in)
	case e.isNarrowAndExact(in):
		e.reckonExactly(in)
	case op <= bytecode.SExt:
		e.keepPromises(in)
		e.integer(in)
	case op <= bytecode.Truncate64:
		e.float(in)
	case op <= bytecode.Compare64:
		holds := e.comparison(op, in)
		e.emit(e.set(in.A, wasm.Do("i64.extend_i32_u", holds)))
	case op <= bytecode.IfCompare64:
		holds := e.comparison(op-bytecode.AsBranch, in)
		e.emit(wasm.If(holds, e.jump(in.A)))
	case op == bytecode.Lea:
		e.emit(e.set(in.A, e.addressOf(in)))
	case op <= bytecode.Store:
		e.access(in)
	default:
		e.control(in)
	}
}

func (e *emitter) move(in *bytecode.Instr) {
	t := e.typeOf(in.A)
	e.emit(e.setAs(t, in.A, e.getAs(t, in.B)))
}

func (e *emitter) control(in *bytecode.Instr) {
	switch in.Op {
	case bytecode.Select:
		e.selection(in)
	case bytecode.Jump:
		e.emit(e.jump(in.A))
	case bytecode.Switch:
		e.switchOn(in)
	case bytecode.Call:
		e.call(in, int(in.C))
	case bytecode.CallAddress:
		switch {
		case in.Builtin().IsForTasks():
			e.task(in)
		case in.Builtin().IsElementary():
			e.elementary(in)
		case in.Builtin() >= bytecode.ToLower:
			e.character(in)
		case in.MayCallProgram():
			e.callIndirectly(in)
		default:
			e.builtin(in)
		}
	case bytecode.Compute:
		e.costing(wasm.Const32(bytecode.ComputeSteps), func() { e.operation(in) })
	case bytecode.ThreadLocal:
		e.threadLocal(in)
	case bytecode.Atomic:
		e.tally(in)
	case bytecode.Copy:
		e.copyBlock(in.A, in.B, in.C)
	case bytecode.Fill:
		e.fillBlock(in.A, in.B, in.C)
	case bytecode.Return:
		e.leave(in)
	case bytecode.Written:
		e.stopIf(wasm.Do("i64.eqz", e.get(in.A)))
	case bytecode.Within:
		e.let("address", wasm.I64, e.addressOf(in))
		e.locate(in.Size, race.Read)
		e.move(in)
	case bytecode.Subscript:
		e.stopUnlessWaived(e.isPastEnd(in))
	case bytecode.Record:
		e.record(in)
	case bytecode.Alloca, bytecode.StackSave, bytecode.StackRestore, bytecode.Close, bytecode.Reopen, bytecode.Renew:
		e.locals(in)
	case bytecode.Lanes:
		// No code is entered while a thread's lanes are checked, and at other times only a loop's start matters.
		if in.B == bytecode.LanesBegin {
			e.stopIf(field("i32.load", marksLanesAt))
		}
	}
}

// isPastEnd tests a Subscript. A negative index is large either way, so its signed word will do if that is at hand.
func (e *emitter) isPastEnd(in *bytecode.Instr) wasm.Code {
	if spare := e.signedWords[in.B].spare; spare != 0 {
		return wasm.Do("i64.gt_u", e.signed(in.B, spare), wasm.Const64(in.Imm))
	}
	return isAbove(e.get(in.B), in.Imm)
}

func (e *emitter) selection(in *bytecode.Instr) {
	t := e.typeOf(in.A)
	ifFalse, ifTrue := e.getAs(t, in.C), e.getAs(t, in.B)
	isFalse := wasm.Do("i64.eqz", e.get(bytecode.Reg(in.Imm)))
	e.emit(e.setAs(t, in.A, wasm.Do("select", ifFalse, ifTrue, isFalse)))
}

// integer emits arithmetic in 64 bits, and masks a result that may have grown past its width.
func (e *emitter) integer(in *bytecode.Instr) {
	x, y := e.get(in.B), e.get(in.C)
	distance := masked(y, uint64(in.Size))
	var z wasm.Code
	switch in.Op {
	case bytecode.Add, bytecode.Sub, bytecode.Mul:
		z = masked(wasm.Do(operations[in.Op], x, y), in.Imm)
	case bytecode.And, bytecode.Or, bytecode.Xor:
		z = wasm.Do(operations[in.Op], x, y)
	case bytecode.Shl:
		z = masked(wasm.Do("i64.shl", x, distance), in.Imm)
	case bytecode.LShr:
		z = wasm.Do("i64.shr_u", x, distance)
	case bytecode.AShr:
		e.setSigned(in, wasm.Do("i64.shr_s", e.signed(in.B, in.Spare), distance))
		return
	case bytecode.SExt:
		e.setSigned(in, e.signed(in.B, in.Spare))
		return
	case bytecode.UDiv, bytecode.URem:
		z = e.divideUnsigned(in)
	case bytecode.SDiv, bytecode.SRem:
		e.setSigned(in, e.divideSigned(in))
		return
	}
	e.emit(e.set(in.A, z))
}

func (e *emitter) float(in *bytecode.Instr) {
	switch in.Op {
	case bytecode.IntTo64:
		e.emit(e.setAs(wasm.F64, in.A, toDouble(e.signed(in.B, in.Spare), in.Spare)))
	case bytecode.IntTo32:
		e.emit(e.setAs(wasm.F32, in.A, wasm.Do("f32.convert_i64_s", e.signed(in.B, in.Spare))))
	case bytecode.Truncate64:
		x := e.getAs(wasm.F64, in.B)
		below, above := in.Bounds()
		e.stopIf(wasm.Do("i32.eqz", between(below, x, above)))
		e.emit(e.set(in.A, masked(wasm.Do("i64.trunc_f64_s", x), in.Imm)))
	case bytecode.Sqrt64:
		e.number(in, wasm.F64, wasm.Do("f64.sqrt", e.getAs(wasm.F64, in.B)))
	case bytecode.Widen:
		e.number(in, wasm.F64, wasm.Do("f64.promote_f32", e.getAs(wasm.F32, in.B)))
	case bytecode.Narrow:
		e.number(in, wasm.F32, wasm.Do("f32.demote_f64", e.getAs(wasm.F64, in.B)))
	case bytecode.Add64, bytecode.Sub64, bytecode.Mul64, bytecode.Div64:
		e.number(in, wasm.F64, wasm.Do(operations[in.Op], e.getAs(wasm.F64, in.B), e.getAs(wasm.F64, in.C)))
	case bytecode.Add32, bytecode.Sub32, bytecode.Mul32, bytecode.Div32:
		e.number(in, wasm.F32, wasm.Do(operations[in.Op], e.getAs(wasm.F32, in.B), e.getAs(wasm.F32, in.C)))
	}
}

// toDouble converts a narrow integer by adding it to the significand of a large number, whose last bit
// is worth 1. wazero's own conversion waits for the last value in its register, which chains the turns of a loop.
func toDouble(n wasm.Code, spare uint8) wasm.Code {
	if spare < 16 {
		return wasm.Do("f64.convert_i64_s", n)
	}
	large := math.Float64bits(0x1.8p52)
	sum := wasm.Do("f64.reinterpret_i64", wasm.Do("i64.add", n, wasm.Const64(large)))
	return wasm.Do("f64.sub", sum, wasm.ConstF64(large))
}

// number assigns a result unless it is a NaN, whose bits WebAssembly leaves open and package arith does not.
func (e *emitter) number(in *bytecode.Instr, t wasm.Type, value wasm.Code) {
	if t == wasm.F64 && e.reachesArithmetic(in.A) {
		e.emit(e.setAs(t, in.A, value))
		return
	}
	result := e.local(string(t), t)
	e.emit(wasm.Set(result, value))
	e.stopUnless(wasm.Do(t.Op("ge"), wasm.Get(result), wasm.Get(result))) // That takes fewer flags than "ne".
	e.emit(e.setAs(t, in.A, wasm.Get(result)))
}

// reachesArithmetic reports whether a result goes into more arithmetic before the next restart.
// A NaN would show in that too, and stop at the same restart, so a*b + c needs only one check.
func (e *emitter) reachesArithmetic(result bytecode.Reg) bool {
	_, next := e.restart()
	for site := e.site + 1; site < next; site++ {
		in := e.instr(site)
		isArithmetic := in.Op >= bytecode.Add64 && in.Op <= bytecode.Div64
		if isArithmetic && (in.B == result || in.C == result) {
			return true
		}
		if in.A == result {
			return false
		}
	}
	return false
}

// comparisons has the instruction for each comparison of integers, less its type and its _s or _u.
var comparisons = map[bytecode.Op]string{
	bytecode.Equal: "eq", bytecode.NotEqual: "ne", bytecode.Less: "lt", bytecode.LessEqual: "le",
}

// comparison emits the check of a comparison's promise, and returns the i32 that says whether it holds.
func (e *emitter) comparison(op bytecode.Op, in *bytecode.Instr) wasm.Code {
	if op == bytecode.Compare64 {
		return relation(ir.Predicate(in.Imm), e.getAs(wasm.F64, in.B), e.getAs(wasm.F64, in.C))
	}
	x, y := e.get(in.B), e.get(in.C)
	if in.Promises.Has(bytecode.SameSign) {
		e.stopIf(hasSignBit(in, wasm.Do("i64.xor", x, y)))
	}
	name := comparisons[op]
	if op == bytecode.Equal || op == bytecode.NotEqual {
		return wasm.Do("i64."+name, x, y)
	}
	switch signBit := in.Imm; signBit {
	case 0:
		return wasm.Do("i64."+name+"_u", disguised(x), y)
	case 1 << 63:
		return wasm.Do("i64."+name+"_s", disguised(x), y)
	default:
		spare := spareOf(signBit)
		return wasm.Do("i64."+name+"_s", e.signed(in.B, spare), e.signed(in.C, spare))
	}
}

// spareOf returns by how many bits an integer is short of 64, given its mask or its sign bit.
func spareOf(mask uint64) uint8 { return uint8(bits.LeadingZeros64(mask)) }

// isAbove compares an unsigned word with a bound.
func isAbove(n wasm.Code, bound uint64) wasm.Code {
	return wasm.Do("i64.gt_u", disguised(n), wasm.Const64(bound))
}

// disguised hides where a value came from. wazero 1.12 takes the flags of "a & b" for
// those of its comparison with zero, in either order, which is right only for equality.
func disguised(value wasm.Code) wasm.Code { return wasm.Do("i64.xor", value, wasm.Const64(0)) }

// relations has the predicates of fcmp that WebAssembly has.
var relations = map[ir.Predicate]string{
	ir.FloatOEQ: "f64.eq", ir.FloatOGT: "f64.gt", ir.FloatOGE: "f64.ge", ir.FloatOLT: "f64.lt", ir.FloatOLE: "f64.le",
}

// relation is fcmp, whose predicate has a bit for each way in which it can hold: equal, greater, less
// and unordered. One that holds for NaNs is the negation of one that does not.
func relation(predicate ir.Predicate, x, y wasm.Code) wasm.Code {
	switch {
	case predicate == ir.FloatFalse:
		return wasm.Const32(0)
	case predicate&ir.FloatUNO != 0:
		return wasm.Do("i32.eqz", relation(predicate^ir.FloatTrue, x, y))
	case relations[predicate] != "":
		return wasm.Do(relations[predicate], x, y)
	}
	return wasm.Do("i32.or", relation(ir.FloatOLT, x, y), relation(predicate&^ir.FloatOLT, x, y))
}
