package instcombine

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// maxEntries is the most entries of a phi that is rewritten. More would be searched again for each that changes.
const maxEntries = 32

// throughChoice moves an operation with constants into the select or the phi that gives its other operand, where it
// folds for the choices that are constants.
func (c *combiner) throughChoice(i *ir.Instr) result {
	if !fold.OperationOf(i).IsLanewise() || i.Op == ir.OpSelect || i.Call != nil {
		return result{}
	}
	for n, operand := range i.Operands() {
		choice := soleUse(operand, ir.OpSelect, ir.OpPhi)
		switch {
		case choice == nil || i.NumOperands() == 2 && !ir.IsConstant(i.Operand(1-n)):
		case choice.Op == ir.OpSelect:
			return because(c.intoSelect(i, n, choice), "it folds for a constant that the select may choose")
		default:
			return because(c.intoPhi(i, n, choice), "it folds for the constants that the phi may give")
		}
	}
	return result{}
}

// foldedWith returns the constant that an instruction gives if an operand is some other constant, or nil.
func foldedWith(i *ir.Instr, operand int, v ir.Value) ir.Value {
	if !ir.IsConstant(v) {
		return nil
	}
	return simplify.With(i, operand, v)
}

// copyWith returns a copy of an instruction with another operand, which may run where the original would not.
func copyWith(i *ir.Instr, operand int, v ir.Value) *ir.Instr {
	clone := i.Clone()
	clone.Verbatim = false
	clone.SetOperand(operand, v)
	return clone
}

func isDivision(op ir.Opcode) bool {
	return op == ir.OpUDiv || op == ir.OpSDiv || op == ir.OpURem || op == ir.OpSRem
}

// intoSelect turns (c ? 1 : x) + 2 into c ? 3 : x + 2. A division must fold for both, or its copy might trap.
func (c *combiner) intoSelect(i *ir.Instr, operand int, choice *ir.Instr) ir.Value {
	arms := [2]ir.Value{foldedWith(i, operand, choice.Operand(1)), foldedWith(i, operand, choice.Operand(2))}
	isFolded := arms[0] != nil && arms[1] != nil
	if arms[0] == nil && arms[1] == nil || !isFolded && (isDivision(i.Op) || choice.Type().Scalar() == ir.I1) {
		return nil
	}
	for n := range arms {
		if arms[n] == nil {
			arms[n] = c.Insert(copyWith(i, operand, choice.Operand(1+n)))
		}
	}
	made := c.Select(choice.Operand(0), arms[0], arms[1])
	made.Metadata.Set("prof", choice.Metadata.Get("prof"))
	return made
}

// intoPhi allows one entry that is no constant. The copy for it must not land in a loop, or on other paths.
func (c *combiner) intoPhi(i *ir.Instr, operand int, phi *ir.Instr) ir.Value {
	if phi.NumOperands() > 2*maxEntries || phi.NumOperands() < 4 {
		return nil
	}
	var entries []ir.Value
	unfolded := -1 // the place of that entry
	for v, from := range phi.Incoming() {
		folded := foldedWith(i, operand, v)
		if folded == nil {
			isPlainEdge := from.Terminator().Op == ir.OpBr && from.Terminator().NumOperands() == 1
			isBackEdge := c.Dom.Dominates(phi.Block(), from)
			if unfolded >= 0 || !isPlainEdge || isBackEdge || isDivision(i.Op) || i.Block() != phi.Block() {
				return nil
			}
			unfolded = len(entries)
		}
		entries = append(entries, folded, from)
	}
	if unfolded >= 0 {
		last := entries[unfolded+1].(*ir.Block).Terminator()
		entries[unfolded] = c.beside(last).Insert(copyWith(i, operand, phi.Operand(unfolded)))
		c.work.Add(entries[unfolded])
	}
	made := c.beside(phi).Insert(ir.NewInstr(ir.OpPhi, i.Type(), entries...)).Named(i.Name())
	c.work.Add(made)
	return made
}
