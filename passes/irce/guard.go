package irce

import (
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// A guard is the test before a loop, as it is being built. Nothing in it can trap.
type guard struct {
	ir.Builder
	loop      *loops.Loop
	induction *induction.Analysis
	// last is the number of the last iteration, in 64 bits.
	last ir.Value
	// conditions must all hold. There is one for each of the limits.
	conditions []ir.Value
	limits     []limit
	// settled is the last instruction of the preheader that needs no more work, or nil.
	settled *ir.Instr
	// made has what has been built, some of which may prove useless.
	made []ir.Value
}

// A limit says that an index stays within a length.
type limit struct {
	index  ir.Value
	length uint64
	// lowestTest compares the first index with the length. As unsigned, it also refuses a negative one.
	lowestTest ir.Predicate
}

func newGuard(loop *loops.Loop, counts *induction.Analysis, last *induction.Formula) *guard {
	jump := loop.Preheader().Last()
	g := &guard{loop: loop, induction: counts, settled: jump.Prev()}
	g.Builder = ir.Builder{Point: ir.Before(jump), Range: cfgedit.Place(loop.Header)}
	g.last = g.settle(g.IntCast(last.Build(&g.Builder), ir.I64, false))
	return g
}

// require adds the condition under which a check passes in every iteration, or else says why there is none.
func (g *guard) require(check *ir.Instr) (whyNot string) {
	l := limit{index: check.Operand(2), length: check.ElemType.Len(), lowestTest: ir.IntULT}
	// A narrow index that is within the length has no sign, so its extension is the same number.
	if extension := ir.MadeBy(l.index, ir.OpSExt, ir.OpZExt); extension != nil {
		l.index = extension.Operand(0)
	}
	course := g.induction.Recurrence(l.index)
	step, isSteady := stepOf(course)
	if !isSteady || l.index.Type().Bits() < 32 || l.length > math.MaxInt32 {
		return "does not move in equal steps"
	}
	// An index may start below 0 if a branch keeps those iterations from using it, as for j - 1 after j == 0.
	if step > 0 && g.induction.Bounds(l.index, check).IsNonNegative() {
		l.lowestTest = ir.IntSLT
	}
	if slices.Contains(g.limits, l) {
		return ""
	}
	condition := g.settle(g.staysWithin(l, course[0].Build(&g.Builder), step))
	if condition == ir.Bool(false) {
		return "may be outside the array"
	}
	// Poison in a part that the loop never uses must not decide the other parts.
	if known.Undefined(condition) != nil {
		condition = g.settle(g.Unary(ir.OpFreeze, condition))
	}
	g.limits = append(g.limits, l)
	g.conditions = append(g.conditions, condition)
	return ""
}

// stepOf returns the constant by which a value changes in each iteration, if there is one.
func stepOf(course induction.Recurrence) (step int64, isSteady bool) {
	if len(course) != 2 {
		return 0, len(course) == 1
	}
	bits, isConstant := course[1].Number()
	step = ir.Int(course[1].Type(), int64(bits)).Int64()
	return step, isConstant && math.MinInt32 < step && step <= math.MaxInt32
}

// staysWithin tests that the first index is within a limit, and leaves room for a step in each iteration.
func (g *guard) staysWithin(l limit, first ir.Value, step int64) ir.Value {
	startsWithin := g.Cmp(l.lowestTest, first, ir.Int(first.Type(), int64(l.length)))
	if step == 0 {
		return startsWithin
	}
	room := first
	if step > 0 {
		room = g.Binary(ir.OpSub, ir.Int(first.Type(), int64(l.length)-1), first)
	}
	steps := g.Binary(ir.OpUDiv, g.IntCast(room, ir.I64, false), ir.Int(ir.I64, max(step, -step)))
	return g.Binary(ir.OpAnd, startsWithin, g.Cmp(ir.IntULE, g.last, steps)).Named("in.range")
}

// finish returns the whole test.
func (g *guard) finish() (all ir.Value) {
	all = ir.Bool(true)
	for _, condition := range g.conditions {
		all = g.settle(g.Binary(ir.OpAnd, all, condition).Named("in.range"))
	}
	erase.Unused(slices.DeleteFunc(g.made, func(v ir.Value) bool { return v == all })...)
	return all
}

// settle folds the newest instructions, or moves them out of the outer loops in which they are invariant. It returns
// what has become of a result.
func (g *guard) settle(result ir.Value) ir.Value {
	jump := g.Before
	i := jump.Block().First()
	if g.settled != nil {
		i = g.settled.Next()
	}
	for i != jump {
		next := i.Next()
		if simpler := simplify.Instr(i, nil); simpler != nil {
			if result == i {
				result = simpler
			}
			i.ReplaceWith(simpler)
		} else {
			g.hoist(i)
			g.made = append(g.made, i)
		}
		i = next
	}
	g.settled = jump.Prev()
	return result
}

func (g *guard) hoist(i *ir.Instr) {
	for outer := g.loop.Parent; outer != nil && outer.Preheader() != nil; outer = outer.Parent {
		for _, operand := range i.Operands() {
			if !outer.IsInvariant(operand) {
				return
			}
		}
		outer.Preheader().Insert(i, outer.Preheader().Last())
	}
}
