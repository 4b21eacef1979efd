package fold

import "github.com/heddle-ir/heddle/core/ir"

// onWords folds the plainest operations on integers that fit a word, and returns nil for any other. Rules compute
// their constants with these at each attempt, for which core/eval's unbounded numbers are slow.
func (o Operation) onWords(operands []ir.Constant) ir.Constant {
	if len(operands) != 2 || o.Flags != 0 {
		return nil
	}
	first, isFirstNumber := operands[0].(ir.ConstInt)
	second, isSecondNumber := operands[1].(ir.ConstInt)
	if !isFirstNumber || !isSecondNumber || first.Type().Bits() > 64 {
		return nil
	}
	x, y := first.Uint64(), second.Uint64()
	isWithinWidth := y < uint64(first.Type().Bits())
	var z uint64
	switch {
	case o.Op == ir.OpAdd:
		z = x + y
	case o.Op == ir.OpSub:
		z = x - y
	case o.Op == ir.OpMul:
		z = x * y
	case o.Op == ir.OpAnd:
		z = x & y
	case o.Op == ir.OpOr:
		z = x | y
	case o.Op == ir.OpXor:
		z = x ^ y
	case o.Op == ir.OpShl && isWithinWidth:
		z = x << y
	case o.Op == ir.OpLShr && isWithinWidth:
		z = x >> y
	default:
		return nil
	}
	return ir.Int(first.Type(), int64(z))
}
