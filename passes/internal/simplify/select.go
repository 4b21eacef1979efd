package simplify

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// Select returns what a select of these operands is sure to give, judging by them alone, or nil.
func Select(condition, then, otherwise ir.Value) ir.Value {
	yes, no := ir.Bool(true), ir.Bool(false)
	switch {
	case condition == yes, ir.Identical(then, otherwise), mayStandFor(then, otherwise):
		return then
	case condition == no, ir.IsUndefined(condition), mayStandFor(otherwise, then):
		return otherwise
	case (then == yes || then == condition) && (otherwise == no || otherwise == condition):
		return condition
	}
	return nil
}

// mayStandFor reports whether v is one of the things that poison or undef may be. Poison is not one for undef.
func mayStandFor(v, vague ir.Value) bool {
	return vague == ir.Poison(v.Type()) || vague == ir.Undef(v.Type()) && known.Undefined(v) == nil
}

func (s simplifier) choice(i *ir.Instr) Result {
	condition, then, otherwise := i.Operand(0), i.Operand(1), i.Operand(2)
	if v := Select(condition, then, otherwise); v != nil {
		return Because(v, "the choice makes no difference or is made already")
	}
	switch holds, isDecided := s.Truth(condition); {
	case isDecided && holds:
		return Because(then, "the condition is known to be true")
	case isDecided:
		return Because(otherwise, "the condition is known to be false")
	}
	if op, x, y := known.Junction(i); op != 0 {
		if result := s.junction(op, x, y, true); result.Value != nil {
			return result
		}
	}
	if s.isTrial || !i.Type().Scalar().IsInt() || condition.Type().IsVector() != i.Type().IsVector() {
		return Result{}
	}
	const reason = "the other operand is the same where it is chosen"
	if s.covers(otherwise, then, condition, true) {
		return Because(otherwise, reason)
	}
	if s.covers(then, otherwise, condition, false) {
		return Because(then, reason)
	}
	return Result{}
}

// junction simplifies "x and y" or "x or y" where the outcome of one settles the other. One that is lazy is written as
// a select, and hides the poison of y when x decides; so y cannot stand for it.
func (s simplifier) junction(op ir.Opcode, x, y ir.Value, isLazy bool) Result {
	neutral := op == ir.OpAnd
	for turn := range 2 {
		switch holds, isDecided := s.Given(x, neutral).Truth(y); {
		case isDecided && holds != neutral:
			return Because(fold.Bool(x.Type(), holds), "one condition settles the other")
		case isDecided && (turn == 0 || !isLazy || known.Undefined(x) == nil):
			return Because(x, "one condition settles the other")
		}
		x, y = y, x
	}
	return Result{}
}

// covers reports whether one operand of a select may stand for the other, where a condition has an outcome.
func (s simplifier) covers(kept, dropped, condition ir.Value, outcome bool) bool {
	if _, isInstr := condition.(*ir.Instr); !isInstr {
		return false
	}
	s.Query = s.Given(condition, outcome)
	s.isTrial = true
	trial := substitution{simplifier: s}
	cmp := ir.MadeBy(condition, ir.OpICmp)
	isEquation := cmp != nil && (outcome && cmp.Pred == ir.IntEQ || !outcome && cmp.Pred == ir.IntNE)
	if !isEquation || !cmp.Operand(0).Type().Scalar().IsInt() { // Equal pointers may differ in provenance.
		return trial.equates(kept, dropped)
	}
	for n := range 2 {
		trial.from, trial.to = cmp.Operand(n), cmp.Operand(1-n)
		if !ir.IsConstant(trial.from) && isPlain(trial.to) && trial.equates(kept, dropped) {
			return true
		}
	}
	return false
}

// isPlain reports whether v is no constant that hides undef or poison.
func isPlain(v ir.Value) bool { return !ir.IsConstant(v) || known.Undefined(v) == nil }

// A substitution simplifies expressions as if one value were another. Both may be nil.
type substitution struct {
	simplifier
	from, to ir.Value
}

// maxSubstitution is how many instructions deep a substitution goes.
const maxSubstitution = 3

// equates reports whether kept may take the place of dropped. So dropped may lose poison on the way, but kept may not.
func (s substitution) equates(kept, dropped ir.Value) bool {
	simpler := s.apply(dropped, false, maxSubstitution)
	return ir.Identical(simpler, kept) || ir.Identical(simpler, s.apply(kept, true, maxSubstitution))
}

// apply returns what v simplifies to, or else v. With isExact, that is no more defined than v is.
func (s substitution) apply(v ir.Value, isExact bool, depth int) ir.Value {
	if v == s.from {
		return s.to
	}
	i, _ := v.(*ir.Instr)
	if i == nil || depth == 0 || !i.Type().Scalar().IsInt() || !fold.OperationOf(i).IsLanewise() {
		return v
	}
	trial := i.Clone()
	defer trial.Erase()
	if s.from != nil {
		for n, operand := range i.Operands() {
			trial.SetOperand(n, s.apply(operand, isExact, depth-1))
		}
	}
	simpler := s.instr(trial).Value
	if simpler == nil || simpler == trial || !isPlain(simpler) || isExact && !s.losesNoPoison(trial, simpler) {
		return v
	}
	return simpler
}

// losesNoPoison reports whether an instruction is poison only if what it simplifies to is.
func (s substitution) losesNoPoison(i *ir.Instr, simpler ir.Value) bool {
	o := fold.OperationOf(i)
	constants := make([]ir.Constant, 0, o.To-o.From)
	for n := o.From; n < o.To; n++ {
		operand := i.Operand(n)
		// What the condition has compared is not poison.
		if operand != simpler && operand != s.to && known.Undefined(operand) != nil {
			return false
		}
		if c, isConstant := operand.(ir.Constant); isConstant {
			constants = append(constants, c)
		}
	}
	switch {
	case !known.CanCreatePoison(i):
		return true
	case i.Call != nil && (!i.Call.Attrs.Result.Equal(ir.Attrs()) || i.Metadata.Get("range") != nil):
		return false
	case len(constants) == cap(constants):
		return ir.Identical(o.Fold(constants...), simpler)
	}
	return i.Op.IsBinary() && ir.IsZero(i.Operand(1)) // No flag can be broken by that.
}

// overChoices simplifies an operation on a select or a phi, if that gives the same for each of its choices.
func (s simplifier) overChoices(i *ir.Instr, o fold.Operation) Result {
	if s.isTrial || !o.Op.IsBinary() && o.Op != ir.OpICmp && o.Op != ir.OpFCmp || i.Op == ir.OpCall {
		return Result{}
	}
	s.isTrial = true
	for n := range 2 {
		choice := ir.MadeBy(i.Operand(n), ir.OpSelect, ir.OpPhi)
		if choice == nil || choice.Op == ir.OpPhi && !ir.IsConstant(i.Operand(1-n)) {
			continue
		}
		if v := s.overChoice(i, n, choice); v != nil {
			return Because(v, "each value that its operand can have leads to that")
		}
	}
	return Result{}
}

func (s simplifier) overChoice(i *ir.Instr, operand int, choice *ir.Instr) ir.Value {
	if choice.Op == ir.OpPhi {
		for v := range choice.Incoming() {
			if !ir.IsConstant(v) {
				return nil
			}
		}
		var common ir.Value
		for v := range choice.Incoming() {
			result := s.with(i, operand, v)
			if result == nil || common != nil && !ir.Identical(common, result) {
				return nil
			}
			common = result
		}
		return common
	}
	then := s.with(i, operand, choice.Operand(1))
	if then == nil {
		return nil
	}
	switch otherwise := s.with(i, operand, choice.Operand(2)); {
	case otherwise == nil:
	case ir.Identical(then, otherwise):
		return then
	case then == ir.Bool(true) && otherwise == ir.Bool(false):
		return choice.Operand(0)
	case then == choice.Operand(1) && otherwise == choice.Operand(2) && choice.Flags == 0:
		return choice
	}
	return nil
}

// with returns what an instruction would simplify to with another operand, or nil.
func (s simplifier) with(i *ir.Instr, operand int, v ir.Value) ir.Value {
	trial := i.Clone()
	defer trial.Erase()
	trial.SetOperand(operand, v)
	return s.instr(trial).Value
}

// With returns what an instruction would simplify to with another operand, or nil. It knows nothing of the place.
func With(i *ir.Instr, operand int, v ir.Value) ir.Value {
	s := simplifier{f: i.Func(), layout: i.Func().Module().Layout(), isTrial: true}
	return s.with(i, operand, v)
}
