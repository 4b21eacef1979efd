package playground

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
)

// C leaves open in which order the operands of f() + g() are evaluated, but their IR has one. This file finds such
// expressions in a function as it has been lowered. Variables are still in memory then, so the instructions that lead
// to a value are just those of its expression.

const orderAsLowered = "the target's operands and arguments are evaluated in Heddle's order, though C leaves that open"

// A reach is how far the evaluation of an expression goes beyond the function's own variables.
type reach uint8

const (
	staysWithin reach = iota
	readsOutside
	mayWriteOutside
)

// dependsOnOrder reports whether a function has two operands of which one may write what the other reads or writes.
func dependsOnOrder(f *ir.Function) bool {
	reaches := map[ir.Value]reach{}
	for instr := range f.Instrs() {
		furthest := staysWithin
		for _, operand := range instr.Operands() {
			own := reaches[operand]
			clashes := min(own, furthest) >= readsOutside && max(own, furthest) == mayWriteOutside
			if clashes && instr.Op != ir.OpPhi {
				return true
			}
			furthest = max(furthest, own)
		}
		reaches[instr] = max(furthest, reachOf(instr))
	}
	return false
}

// readers are functions of the library that often stand side by side, and change nothing that the other could see.
var readers = []string{"strlen", "strcmp", "strncmp", "memcmp", "abs", "labs", "fabs", "sqrt", "pow", "sin", "cos"}

// reachOf returns that of an instruction by itself.
func reachOf(instr *ir.Instr) reach {
	switch {
	case instr.Op == ir.OpLoad && !isOwnVariable(instr.Operand(0)):
		return readsOutside
	case instr.Op != ir.OpCall || known.IntrinsicName(instr) != "":
		return staysWithin
	}
	callee := instr.CalledFunc()
	if callee != nil && (slices.Contains(readers, callee.Name()) || writesOnlyItsOwn(callee)) {
		return readsOutside
	}
	return mayWriteOutside
}

// writesOnlyItsOwn reports whether a function is defined, calls nothing, and stores only to its own variables.
func writesOnlyItsOwn(f *ir.Function) bool {
	for instr := range f.Instrs() {
		isStore := instr.Op == ir.OpStore && !isOwnVariable(instr.Operand(1))
		if isStore || instr.Op == ir.OpCall || instr.Op == ir.OpAtomicRMW || instr.Op == ir.OpCmpXchg {
			return false
		}
	}
	return !f.IsDeclaration()
}

func isOwnVariable(pointer ir.Value) bool { return ir.MadeBy(pointer, ir.OpAlloca) != nil }
