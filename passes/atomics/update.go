package atomics

import (
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// A recipe computes an update by one instruction, by a comparison that keeps the old value, or by an intrinsic.
type recipe struct {
	op        ir.Opcode
	keepsOld  ir.Predicate
	intrinsic string
	// constrained stands in for it in a strictfp function, where rounding modes and exceptions can be seen.
	constrained string
}

// recipes has the operations that one step computes. The others are spelt out in compute.
var recipes = [...]recipe{
	ir.RMWAdd: {op: ir.OpAdd}, ir.RMWSub: {op: ir.OpSub},
	ir.RMWAnd: {op: ir.OpAnd}, ir.RMWOr: {op: ir.OpOr}, ir.RMWXor: {op: ir.OpXor},

	ir.RMWMax: {keepsOld: ir.IntSGT}, ir.RMWMin: {keepsOld: ir.IntSLE},
	ir.RMWUMax: {keepsOld: ir.IntUGT}, ir.RMWUMin: {keepsOld: ir.IntULE},

	ir.RMWFAdd: {op: ir.OpFAdd, constrained: "fadd"}, ir.RMWFSub: {op: ir.OpFSub, constrained: "fsub"},
	ir.RMWFMax:     {intrinsic: "llvm.maxnum", constrained: "maxnum"},
	ir.RMWFMin:     {intrinsic: "llvm.minnum", constrained: "minnum"},
	ir.RMWFMaximum: {intrinsic: "llvm.maximum"}, ir.RMWFMinimum: {intrinsic: "llvm.minimum"},
	ir.RMWUSubSat: {intrinsic: "llvm.usub.sat"},
}

// update computes what an atomicrmw stores, given what it finds.
func update(b *ir.Builder, rmw *ir.Instr, old ir.Value) ir.Value {
	if rmw.RMW == ir.RMWXchg {
		return rmw.Operand(1)
	}
	return compute(b, rmw.RMW, old, rmw.Operand(1)).Named("new")
}

// compute builds the new value from the old one and the operand, as LLVM's Language Reference defines it.
func compute(b *ir.Builder, op ir.RMWOp, old, v ir.Value) *ir.Instr {
	t := old.Type()
	r := recipes[op]
	switch {
	case r.constrained != "" && isStrict(b):
		args := []ir.Value{old, v}
		if r.op != 0 { // Only arithmetic rounds.
			args = append(args, ir.AsArg(ir.MDString("round.dynamic")))
		}
		args = append(args, ir.AsArg(ir.MDString("fpexcept.strict")))
		return callIntrinsic(b, "llvm.experimental.constrained."+r.constrained, args...)
	case r.op != 0:
		return b.Binary(r.op, old, v)
	case r.keepsOld != 0:
		return b.Select(b.Cmp(r.keepsOld, old, v), old, v)
	case r.intrinsic != "":
		return callIntrinsic(b, r.intrinsic, old, v)
	case op == ir.RMWNand: // ~(old & v)
		return b.Binary(ir.OpXor, b.Binary(ir.OpAnd, old, v), ir.Int(t, -1))
	case op == ir.RMWUSubCond: // old >= v ? old - v : old
		return b.Select(b.Cmp(ir.IntUGE, old, v), b.Binary(ir.OpSub, old, v), old)
	case op == ir.RMWUIncWrap: // old >= v ? 0 : old + 1
		more := b.Binary(ir.OpAdd, old, ir.Int(t, 1))
		return b.Select(b.Cmp(ir.IntUGE, old, v), ir.Int(t, 0), more)
	default: // udec_wrap: old == 0 || old > v ? v : old - 1
		less := b.Binary(ir.OpSub, old, ir.Int(t, 1))
		isZero := b.Cmp(ir.IntEQ, old, ir.Int(t, 0))
		isAbove := b.Cmp(ir.IntUGT, old, v)
		return b.Select(b.Binary(ir.OpOr, isZero, isAbove), v, less)
	}
}

func isStrict(b *ir.Builder) bool { return b.Func().Attrs.Fn.Has(ir.AttrStrictFP) }

// callIntrinsic calls one that is overloaded on its first argument. In a strictfp function, every call must be so too.
func callIntrinsic(b *ir.Builder, family string, args ...ir.Value) *ir.Instr {
	call := b.Call(intrinsic.Declare(b.Module(), family, args[0].Type()), args...)
	if isStrict(b) {
		call.Call.Attrs.Fn = ir.Attrs(ir.AttrStrictFP)
	}
	return call
}
