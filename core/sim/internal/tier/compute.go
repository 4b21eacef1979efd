package tier

import (
	"fmt"
	"math"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

func (e *emitter) typeOf(r bytecode.Reg) wasm.Type {
	if e.floats[r] {
		return wasm.F64
	}
	return wasm.I64
}

func (e *emitter) register(r bytecode.Reg) string { return e.local(fmt.Sprint("r", r), e.typeOf(r)) }

// reinterpret gives the bits of a value another type. A float is the low half of a word.
func reinterpret(value wasm.Code, from, to wasm.Type) wasm.Code {
	switch {
	case from == to:
		return value
	case from == wasm.F32:
		return reinterpret(wasm.Do("i64.extend_i32_u", wasm.Do("i32.reinterpret_f32", value)), wasm.I64, to)
	case to == wasm.F32:
		return wasm.Do("f32.reinterpret_i32", wasm.Do("i32.wrap_i64", reinterpret(value, from, wasm.I64)))
	}
	return wasm.Do(fmt.Sprintf("%s.reinterpret_%s", to, from), value)
}

func (e *emitter) getAs(t wasm.Type, r bytecode.Reg) wasm.Code {
	switch value, isConstant := e.constant(r); {
	case isConstant && t == wasm.F64:
		return wasm.ConstF64(value)
	case isConstant:
		return reinterpret(wasm.Const64(value), wasm.I64, t)
	}
	return reinterpret(wasm.Get(e.register(r)), e.typeOf(r), t)
}

func (e *emitter) setAs(t wasm.Type, r bytecode.Reg, value wasm.Code) wasm.Code {
	return wasm.Set(e.register(r), reinterpret(value, t, e.typeOf(r)))
}

func (e *emitter) get(r bytecode.Reg) wasm.Code                  { return e.getAs(wasm.I64, r) }
func (e *emitter) set(r bytecode.Reg, value wasm.Code) wasm.Code { return e.setAs(wasm.I64, r, value) }

// signed reads a register that is some bits short of 64.
func (e *emitter) signed(r bytecode.Reg, spare uint8) wasm.Code {
	switch value, isConstant := e.constant(r); {
	case isConstant:
		return wasm.Const64(uint64(int64(value<<spare) >> spare))
	case spare == 0:
		return e.get(r)
	case spare == 32:
		return wasm.Do("i64.extend32_s", e.get(r))
	}
	return wasm.Do("i64.shr_s", wasm.Do("i64.shl", e.get(r), wasm.Const64(uint64(spare))), wasm.Const64(uint64(spare)))
}

func masked(value wasm.Code, mask uint64) wasm.Code {
	if mask == math.MaxUint64 {
		return value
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

// instruction mirrors the interpreter's switch.
func (e *emitter) instruction(in *bytecode.Instr) {
	switch op := in.Op; {
	case op == bytecode.Move:
		e.move(in)
	case op == bytecode.Guard:
		e.stopIf(wasm.Do("i64.gt_u", disguised(e.get(in.C)), wasm.Const64(in.Imm)))
		e.move(in)
	case op <= bytecode.SExt:
		e.keepPromises(in)
		e.emit(e.set(in.A, e.integer(in)))
	case op <= bytecode.Truncate64:
		e.float(in)
	case op <= bytecode.Compare64:
		e.emit(e.set(in.A, wasm.Do("i64.extend_i32_u", e.comparison(op, in))))
	case op <= bytecode.IfCompare64:
		e.emit(wasm.If(e.comparison(op-bytecode.AsBranch, in), e.jump(in.A)))
	case op == bytecode.Lea:
		e.emit(e.set(in.A, e.address(in)))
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
		t := e.typeOf(in.A)
		e.emit(e.setAs(t, in.A, wasm.Do("select", e.getAs(t, in.C), e.getAs(t, in.B), wasm.Do("i64.eqz", e.get(bytecode.Reg(in.Imm))))))
	case bytecode.Jump:
		e.emit(e.jump(in.A))
	case bytecode.Call:
		e.call(in)
	case bytecode.Return:
		e.leave(in)
	case bytecode.Written:
		e.stopIf(wasm.Do("i64.eqz", e.get(in.A)))
	case bytecode.Within:
		e.locate(in, false)
		e.move(in)
	case bytecode.Subscript:
		e.stopUnlessWaived(wasm.Do("i64.gt_u", disguised(e.get(in.B)), wasm.Const64(in.Imm)))
	case bytecode.Reopen:
		e.reopen(in)
	case bytecode.Lanes:
		e.stopIf(field("i32.load", marksLanesAt))
	case bytecode.Switch:
		table := &e.program.Switches[in.C]
		e.choose(e.get(in.B), table.Values, table.Targets, table.Targets[len(table.Values)])
	}
}

func (e *emitter) integer(in *bytecode.Instr) wasm.Code {
	if in.Op == bytecode.SExt {
		return masked(e.signed(in.B, in.Spare), in.Imm)
	}
	x, y := e.get(in.B), e.get(in.C)
	distance := masked(y, uint64(in.Size))
	switch in.Op {
	case bytecode.And, bytecode.Or, bytecode.Xor:
		return wasm.Do(operations[in.Op], x, y)
	case bytecode.Shl:
		return masked(wasm.Do("i64.shl", x, distance), in.Imm)
	case bytecode.LShr:
		return wasm.Do("i64.shr_u", x, distance)
	case bytecode.AShr:
		return masked(wasm.Do("i64.shr_s", e.signed(in.B, in.Spare), distance), in.Imm)
	case bytecode.UDiv, bytecode.URem:
		e.stopIf(wasm.Do("i64.eqz", y))
		e.keepExact(in, "i64.rem_u", x, y)
		return wasm.Do(operations[in.Op], x, y)
	case bytecode.SDiv, bytecode.SRem:
		// The divisors that may be at fault are 0 and -1.
		x, y = e.signed(in.B, in.Spare), e.signed(in.C, in.Spare)
		e.stopIf(wasm.Do("i64.le_u", wasm.Do("i64.add", y, wasm.Const64(1)), wasm.Const64(1)))
		e.keepExact(in, "i64.rem_s", x, y)
	}
	return masked(wasm.Do(operations[in.Op], x, y), in.Imm)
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
	default:
		t := wasm.Type(operations[in.Op][:3])
		e.number(in, t, wasm.Do(operations[in.Op], e.getAs(t, in.B), e.getAs(t, in.C)))
	}
}

// toDouble converts a narrow integer by adding it to the significand of a large number. wazero's
// own conversion waits for the last value in its register, which chains the turns of a loop.
func toDouble(n wasm.Code, spare uint8) wasm.Code {
	if spare < 16 {
		return wasm.Do("f64.convert_i64_s", n)
	}
	large := math.Float64bits(0x1.8p52)
	return wasm.Do("f64.sub", wasm.Do("f64.reinterpret_i64", wasm.Do("i64.add", n, wasm.Const64(large))), wasm.ConstF64(large))
}

// number assigns a result unless it is a NaN, whose bits WebAssembly leaves open.
func (e *emitter) number(in *bytecode.Instr, t wasm.Type, value wasm.Code) {
	if t == wasm.F64 && e.reachesArithmetic(in.A) {
		e.emit(e.setAs(t, in.A, value))
		return
	}
	result := e.local(string(t), t)
	e.emit(wasm.Set(result, value))
	e.stopIf(wasm.Do(string(t)+".ne", wasm.Get(result), wasm.Get(result)))
	e.emit(e.setAs(t, in.A, wasm.Get(result)))
}

func (e *emitter) comparison(op bytecode.Op, in *bytecode.Instr) wasm.Code {
	if op == bytecode.Compare64 {
		return relation(ir.Predicate(in.Imm), e.getAs(wasm.F64, in.B), e.getAs(wasm.F64, in.C))
	}
	name := map[bytecode.Op]string{bytecode.Equal: "eq", bytecode.NotEqual: "ne", bytecode.Less: "lt_", bytecode.LessEqual: "le_"}[op]
	x, y := e.get(in.B), e.get(in.C)
	if in.Promises.Has(bytecode.SameSign) {
		e.stopIf(hasSignBit(in, wasm.Do("i64.xor", x, y)))
	}
	switch {
	case op <= bytecode.NotEqual:
		return wasm.Do("i64."+name, x, y)
	case in.Imm == 1<<31:
		return wasm.Do("i32."+name+"s", wasm.Do("i32.wrap_i64", x), wasm.Do("i32.wrap_i64", y))
	case in.Imm == 1<<63:
		return wasm.Do("i64."+name+"s", disguised(x), y)
	case in.Imm == 0:
		return wasm.Do("i64."+name+"u", disguised(x), y)
	}
	return wasm.Do("i64."+name+"u", wasm.Do("i64.xor", x, wasm.Const64(in.Imm)), wasm.Do("i64.xor", y, wasm.Const64(in.Imm)))
}

// disguised hides where a value came from. wazero 1.12 takes the flags of "a & b" for
// those of its comparison with zero, in either order, which is right only for equality.
func disguised(value wasm.Code) wasm.Code { return wasm.Do("i64.xor", value, wasm.Const64(0)) }

var relations = map[ir.Predicate]string{ir.FloatOEQ: "f64.eq", ir.FloatOGT: "f64.gt", ir.FloatOGE: "f64.ge", ir.FloatOLT: "f64.lt", ir.FloatOLE: "f64.le"}

// relation is fcmp, whose predicate has a bit for each way in which it can hold.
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
