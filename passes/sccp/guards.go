package sccp

import (
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// A guard says that a value stands in a relation to another, in the code that a branch or an assumption leads to.
type guard struct {
	pred  ir.Predicate
	other ir.Value
	// source is the branch or the assumption. For a branch, the relation holds past its edge to target.
	source *ir.Instr
	target *ir.Block
}

// mostGuards bounds those of one value, since each of its uses looks at them all.
const mostGuards = 16

// findGuards notes what the conditions of a function say of the values that they compare.
func (own *function) findGuards(f *ir.Function) {
	own.guards = make([][]guard, f.NumValueIDs())
	for i := range f.Instrs() {
		switch {
		case cfgedit.IsConditional(i):
			own.addGuards(i.Operand(0), true, guard{source: i, target: cfgedit.Target(i, true)}, 0)
			own.addGuards(i.Operand(0), false, guard{source: i, target: cfgedit.Target(i, false)}, 0)
		case effect.IsIntrinsic(i, "assume"):
			own.addGuards(i.Arg(0), true, guard{source: i}, 0)
		case i.Op == ir.OpSwitch:
			for value, target := range i.Cases() {
				own.addGuard(i.Operand(0), guard{pred: ir.IntEQ, other: value, source: i, target: target})
			}
		}
	}
}

// addGuards notes what follows from the outcome of a condition. where says in which code it has that.
func (own *function) addGuards(condition ir.Value, outcome bool, where guard, depth int) {
	const mostJunctions = 3
	where.pred = ir.IntEQ
	where.other = ir.Bool(outcome)
	own.addGuard(condition, where)
	op, x, y := known.Junction(condition)
	if op != 0 && outcome == (op == ir.OpAnd) && depth < mostJunctions {
		own.addGuards(x, outcome, where, depth+1)
		own.addGuards(y, outcome, where, depth+1)
	}
	test := ir.MadeBy(condition, ir.OpICmp)
	if test == nil {
		return
	}
	where.pred = test.Pred
	if !outcome {
		where.pred = known.Inverse(where.pred)
	}
	where.other = test.Operand(1)
	own.addGuard(test.Operand(0), where)
	where.pred = known.Swapped(where.pred)
	where.other = test.Operand(0)
	own.addGuard(test.Operand(1), where)
}

func (own *function) addGuard(v ir.Value, g guard) {
	id, isLocal := idOf(v)
	if isLocal && known.IsTracked(v.Type()) && len(own.guards[id]) < mostGuards {
		own.guards[id] = append(own.guards[id], g)
	}
}

func (own *function) guardsOf(v ir.Value) []guard {
	if id, isLocal := idOf(v); isLocal && id < len(own.guards) {
		return own.guards[id]
	}
	return nil
}

// idOf returns the place of an instruction or a parameter in its function's tables.
func idOf(v ir.Value) (id int, isLocal bool) {
	switch v := v.(type) {
	case *ir.Instr:
		return v.ID(), true
	case *ir.Param:
		return v.Index(), true
	}
	return 0, false
}

// cellAt is cellOf, less what the guards on the way to an instruction rule out.
func (s *solver) cellAt(user *ir.Instr, v ir.Value) cell {
	plain := s.cellOf(v)
	guards := s.functions[user.Func()].guardsOf(v)
	if plain.level < ranged || len(guards) == 0 {
		return plain
	}
	bits := plain.facts(v.Type())
	for _, g := range guards {
		if other := s.cellOf(g.other); other.level > undefined && s.holdsAt(g, user) {
			bits = bits.Standing(g.pred, other.facts(v.Type()))
		}
	}
	return within(v.Type(), bits)
}

func (s *solver) holdsAt(g guard, i *ir.Instr) bool {
	tree := s.analyses.Dominators(i.Func())
	if g.target != nil {
		return tree.EdgeDominates(g.source.Block(), g.target, i.Block())
	}
	const mostSteps = 32
	return tree.HasRun(g.source, i, mostSteps)
}
