package arith

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
)

// Update returns what an atomicrmw leaves in memory that held x. The type is
// an integer or a pointer of some bits, or else a float or a double. For
// integers it is the fast path of eval.Update, to which a test holds it.
func Update(op ir.RMWOp, bits int, x, y uint64) uint64 {
	if !op.IsFloat() {
		return updates[op](x, y, bits) & Mask(bits)
	}
	if bits == 32 {
		// A double has room enough that rounding twice does no harm.
		return Narrow(Update(op, 64, Widen(x), Widen(y)))
	}
	return Result64(floatUpdates[op](math.Float64frombits(x), math.Float64frombits(y)), x, y)
}

// either returns x if a condition holds, and otherwise y.
func either[T any](first bool, x, y T) T {
	if first {
		return x
	}
	return y
}

// updates has each operation on integers, whose result its caller cuts to the width.
var updates = [...]func(x, y uint64, bits int) uint64{
	ir.RMWXchg:     func(_, y uint64, _ int) uint64 { return y },
	ir.RMWAdd:      func(x, y uint64, _ int) uint64 { return x + y },
	ir.RMWSub:      func(x, y uint64, _ int) uint64 { return x - y },
	ir.RMWAnd:      func(x, y uint64, _ int) uint64 { return x & y },
	ir.RMWNand:     func(x, y uint64, _ int) uint64 { return ^(x & y) },
	ir.RMWOr:       func(x, y uint64, _ int) uint64 { return x | y },
	ir.RMWXor:      func(x, y uint64, _ int) uint64 { return x ^ y },
	ir.RMWMax:      func(x, y uint64, bits int) uint64 { return uint64(max(Signed(x, bits), Signed(y, bits))) },
	ir.RMWMin:      func(x, y uint64, bits int) uint64 { return uint64(min(Signed(x, bits), Signed(y, bits))) },
	ir.RMWUMax:     func(x, y uint64, _ int) uint64 { return max(x, y) },
	ir.RMWUMin:     func(x, y uint64, _ int) uint64 { return min(x, y) },
	ir.RMWUIncWrap: func(x, y uint64, _ int) uint64 { return either(x >= y, 0, x+1) },
	ir.RMWUDecWrap: func(x, y uint64, _ int) uint64 { return either(x == 0 || x > y, y, x-1) },
	ir.RMWUSubCond: func(x, y uint64, _ int) uint64 { return either(x >= y, x-y, x) },
	ir.RMWUSubSat:  func(x, y uint64, _ int) uint64 { return x - min(x, y) },
}

var floatUpdates = [...]func(x, y float64) float64{
	ir.RMWFAdd:     func(x, y float64) float64 { return x + y },
	ir.RMWFSub:     func(x, y float64) float64 { return x - y },
	ir.RMWFMax:     func(x, y float64) float64 { return either(x < y || math.IsNaN(x), y, x) },
	ir.RMWFMin:     func(x, y float64) float64 { return either(x > y || math.IsNaN(x), y, x) },
	ir.RMWFMaximum: func(x, y float64) float64 { return max(x, y) },
	ir.RMWFMinimum: func(x, y float64) float64 { return min(x, y) },
}
