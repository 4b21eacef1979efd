package induction

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Formula computes an integer from values that are there before the loop. Its arithmetic wraps, and never traps.
// Constants are folded as it is made.
type Formula struct {
	typ *ir.Type
	// value is set for a leaf. Any other formula is an instruction in all but its place.
	value    ir.Value
	op       ir.Opcode
	pred     ir.Predicate
	operands []*Formula
}

func leaf(v ir.Value) *Formula { return &Formula{typ: v.Type(), value: v} }

// FormulaOf returns the formula that is just an integer.
func FormulaOf(v ir.Value) *Formula { return leaf(v) }

func number(t *ir.Type, n uint64) *Formula { return leaf(ir.Int(t, int64(n))) }

// Number returns the formula's value if that is a constant.
func (f *Formula) Number() (n uint64, isConstant bool) {
	c, isConstant := f.value.(ir.ConstInt)
	return c.Uint64(), isConstant
}

func (f *Formula) is(want uint64) bool {
	n, isConstant := f.Number()
	return isConstant && n == want
}

func operation(op ir.Opcode, t *ir.Type, operands ...*Formula) *Formula {
	return &Formula{typ: t, op: op, operands: operands}
}

// plus keeps the constant of a sum last and outermost, where the next one finds it.
func (f *Formula) plus(g *Formula) *Formula {
	x, m := f.split()
	y, n := g.split()
	switch {
	case x == nil && y == nil:
		return number(f.typ, m+n)
	case x == nil:
		x = y
	case y != nil:
		x = operation(ir.OpAdd, f.typ, x, y)
	}
	constant := number(f.typ, m+n)
	if constant.is(0) {
		return x
	}
	return operation(ir.OpAdd, f.typ, x, constant)
}

// split returns the constant of a sum, and the rest, which is nil if there is none.
func (f *Formula) split() (rest *Formula, constant uint64) {
	if n, isConstant := f.Number(); isConstant {
		return nil, n
	}
	if f.op == ir.OpAdd {
		if n, isConstant := f.operands[1].Number(); isConstant {
			return f.operands[0], n
		}
	}
	return f, 0
}

func (f *Formula) plusNumber(n int64) *Formula { return f.plus(leaf(ir.Int(f.typ, n))) }

func (f *Formula) minus(g *Formula) *Formula {
	x, m := f.split()
	y, n := g.split()
	switch {
	case y == nil:
		return f.plus(number(f.typ, -n))
	case x == nil:
		return operation(ir.OpSub, f.typ, number(f.typ, m-n), y)
	}
	return operation(ir.OpSub, f.typ, x, y).plus(number(f.typ, m-n))
}

func (f *Formula) times(g *Formula) *Formula {
	m, isFirstConstant := f.Number()
	n, isSecondConstant := g.Number()
	switch {
	case isFirstConstant && isSecondConstant:
		return number(f.typ, m*n)
	case f.is(0), g.is(1):
		return f
	case g.is(0), f.is(1):
		return g
	}
	return operation(ir.OpMul, f.typ, f, g)
}

// over divides as unsigned, by a number that is not zero.
func (f *Formula) over(divisor uint64) *Formula {
	if n, isConstant := f.Number(); isConstant {
		return number(f.typ, n/divisor)
	}
	if divisor == 1 {
		return f
	}
	if isTooLarge := divisor>>f.typ.Bits() != 0; isTooLarge {
		return number(f.typ, 0)
	}
	return operation(ir.OpUDiv, f.typ, f, number(f.typ, divisor))
}

// odd sets the lowest bit.
func (f *Formula) odd() *Formula {
	if n, isConstant := f.Number(); isConstant {
		return number(f.typ, n|1)
	}
	return operation(ir.OpOr, f.typ, f, number(f.typ, 1))
}

// resized truncates, or extends with zeros.
func (f *Formula) resized(to *ir.Type) *Formula {
	n, isConstant := f.Number()
	switch {
	case to == f.typ:
		return f
	case isConstant:
		return number(to, n)
	case to.Bits() < f.typ.Bits():
		return operation(ir.OpTrunc, to, f)
	}
	return operation(ir.OpZExt, to, f)
}

// frozen returns a formula that is never poison, and otherwise the same.
func (f *Formula) frozen() *Formula {
	if f.value != nil && known.Undefined(f.value) == nil {
		return f
	}
	return operation(ir.OpFreeze, f.typ, f)
}

// onlyIf returns a formula that is f if a comparison holds, and else zero.
func (f *Formula) onlyIf(pred ir.Predicate, x, y *Formula) *Formula {
	test := operation(ir.OpICmp, ir.I1, x, y)
	test.pred = pred
	return operation(ir.OpSelect, f.typ, test, f, number(f.typ, 0))
}

// Size returns how many instructions [Formula.Build] makes.
func (f *Formula) Size() int { return f.size(map[*Formula]bool{}) }

func (f *Formula) size(seen map[*Formula]bool) int {
	if f.value != nil || seen[f] {
		return 0
	}
	seen[f] = true
	size := 1
	for _, operand := range f.operands {
		size += operand.size(seen)
	}
	return size
}

// Build computes the formula at a point that the preheader leads to.
func (f *Formula) Build(b *ir.Builder) ir.Value { return f.build(b, map[*Formula]ir.Value{}) }

func (f *Formula) build(b *ir.Builder, built map[*Formula]ir.Value) ir.Value {
	if f.value != nil {
		return f.value
	}
	if built[f] == nil {
		var operands []ir.Value
		for _, operand := range f.operands {
			operands = append(operands, operand.build(b, built))
		}
		i := ir.NewInstr(f.op, f.typ, operands...)
		i.Pred = f.pred
		built[f] = b.Insert(i)
	}
	return built[f]
}

// Type returns the type of the formula's value.
func (f *Formula) Type() *ir.Type { return f.typ }
