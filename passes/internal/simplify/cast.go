package simplify

import (
	"math/big"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
)

// cast folds a cast of a constant, one that changes nothing, and one that takes back another.
func cast(layout *ir.Layout, i *ir.Instr) ir.Value {
	from := i.Operand(0)
	to := i.Type()
	switch from := from.(type) {
	case *ir.Instr:
		if from.Op.IsCast() && from.Operand(0).Type() == to && restores(layout, from, i.Op) {
			return from.Operand(0)
		}
	case ir.ConstInt:
		return castInteger(i.Op, from, to)
	case ir.ConstFloat:
		return castFloat(i.Op, from, to)
	case ir.ConstZero:
		if i.Op != ir.OpAddrSpaceCast && to != ir.X86AMX {
			return ir.Zero(to)
		}
	}
	if from.Type() == to {
		return from
	}
	return nil
}

// restores reports whether a cast back to the first type loses nothing. A
// pointer that has been an integer is not the same again: it has lost its provenance.
func restores(layout *ir.Layout, first *ir.Instr, back ir.Opcode) bool {
	switch first.Op {
	case ir.OpZExt, ir.OpSExt:
		return back == ir.OpTrunc
	case ir.OpFPExt:
		return back == ir.OpFPTrunc
	case ir.OpIntToPtr:
		return back == ir.OpPtrToInt && layout.BitSize(first.Operand(0).Type()) <= layout.BitSize(first.Type())
	}
	return first.Op == ir.OpBitCast && back == ir.OpBitCast
}

// castInteger folds a cast of an integer constant, or returns nil if the result might not be exact.
func castInteger(op ir.Opcode, c ir.ConstInt, to *ir.Type) ir.Value {
	n := c.Unsigned()
	if op == ir.OpSIToFP {
		n = c.Signed()
	}
	switch {
	case to.IsInt():
		return eval.Resize(op, 0, eval.Of(c), to.Bits()).Constant()
	case op == ir.OpIntToPtr, op == ir.OpBitCast && to.IsFloat() && to != ir.PPCFP128:
		return ir.ConstCast(op, c, to)
	case op == ir.OpBitCast || n.BitLen() > 53: // A longer one would be rounded twice.
		return nil
	}
	return rounded(to, float64(n.Int64()))
}

func castFloat(op ir.Opcode, c ir.ConstFloat, to *ir.Type) ir.Value {
	x, ok := number(c)
	switch {
	case !ok || to.IsVector():
		return nil
	case op == ir.OpBitCast:
		return ir.ConstCast(op, c, to)
	case to.IsFloat():
		return rounded(to, x)
	}
	return eval.FromFloat(op, big.NewFloat(x), to.Bits()).Constant()
}
