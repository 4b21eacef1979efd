package fold

import (
	"math"
	"testing"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
)

func TestWordsFoldAsEvalSays(t *testing.T) {
	numbers := []int64{0, 1, 2, 7, 8, 31, 32, 63, 64, -1, -2, 127, -128, math.MinInt32, math.MaxInt64, math.MinInt64}
	for _, op := range []ir.Opcode{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpLShr} {
		for _, width := range []int{1, 3, 8, 32, 64, 65} {
			o := Operation{Op: op, Type: ir.IntType(width)}
			for pair := range len(numbers) * len(numbers) {
				x, y := ir.Int(o.Type, numbers[pair/len(numbers)]), ir.Int(o.Type, numbers[pair%len(numbers)])
				want, _ := eval.Binary(op, 0, eval.Of(x), eval.Of(y))
				if got := o.Fold(x, y); got != want.Constant() {
					t.Fatalf("%s i%d %s, %s: got %v, want %v", op, width, x, y, got, want.Constant())
				}
			}
		}
	}
}
