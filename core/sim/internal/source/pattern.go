package source

import (
	"cmp"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// These patterns only choose the advice of a finding, never whether there is one, so they may guess.

// reach bounds how deep the patterns look into an expression.
const reach = 8

// sameAddress reports whether two values are computed alike.
func sameAddress(a, b ir.Value, depth int) bool {
	if ir.Identical(a, b) {
		return true
	}
	x, isInstr := a.(*ir.Instr)
	y, alsoInstr := b.(*ir.Instr)
	if !isInstr || !alsoInstr || depth == 0 || x.Op != y.Op || x.NumOperands() != y.NumOperands() {
		return false
	}
	if x.Op == ir.OpAlloca || x.Op == ir.OpPhi || x.Op.IsCall() {
		return false // The same operands do not give these the same value.
	}
	for i, operand := range x.Operands() {
		if !sameAddress(operand, y.Operand(i), depth-1) {
			return false
		}
	}
	return true
}

// reductions has the operator of the clause for each operation.
var reductions = map[ir.Opcode]string{
	ir.OpAdd: "+", ir.OpFAdd: "+", ir.OpSub: "+", ir.OpFSub: "+", ir.OpMul: "*", ir.OpFMul: "*",
	ir.OpAnd: "&", ir.OpOr: "|", ir.OpXor: "^",
}

// libraryReductions is reductions for calls, by a part of the name.
var libraryReductions = []struct{ word, operator string }{{"fmuladd", "+"}, {"max", "max"}, {"min", "min"}}

// operatorOf returns the operator of the reduction that an instruction could be a step of, or "".
func operatorOf(instr *ir.Instr) string {
	operator := reductions[instr.Op]
	for _, reduction := range libraryReductions {
		if strings.Contains(calleeName(instr), reduction.word) {
			operator = reduction.operator
		}
	}
	return operator
}

// Reduction returns the operator with which a store accumulates into its
// address, as "+" for x += y or "max" for if (y > x) x = y. Otherwise it is "".
func Reduction(store *ir.Instr) string {
	if store.Op != ir.OpStore {
		return ""
	}
	if operator, found := operatorOn(store.Operand(0), store.Address(), reach); found {
		return operator
	}
	for from := range store.Block().Predecessors() {
		branch := from.Terminator()
		isConditional := branch.Op == ir.OpBr && branch.NumOperands() == 3
		if isConditional && branch.Operand(1) == ir.Value(store.Block()) {
			return extremeOf(branch.Operand(0), store.Address())
		}
	}
	return ""
}

// IsInUpdate reports whether an access is a store, or the load of the old value from which the store's is computed.
func IsInUpdate(store, access *ir.Instr) bool {
	return access == store || isOperandOf(store.Operand(0), access, reach)
}

// isOperandOf reports whether v is computed from an instruction. The depth is halved at each step, as in operatorOn.
func isOperandOf(v ir.Value, operand *ir.Instr, depth int) bool {
	instr, ok := v.(*ir.Instr)
	if !ok || instr == operand || depth == 0 {
		return instr == operand
	}
	for _, inner := range instr.Operands() {
		if isOperandOf(inner, operand, depth/2) {
			return true
		}
	}
	return false
}

// operatorOn finds the load of an address within v, and returns the one operator that joins it to the rest.
// That is "" if v is just the load, perhaps converted. The depth is halved at each step, since the search fans out.
func operatorOn(v, address ir.Value, depth int) (operator string, found bool) {
	instr, ok := v.(*ir.Instr)
	if !ok || depth == 0 {
		return "", false
	}
	if instr.Op == ir.OpLoad {
		return "", sameAddress(instr.Address(), address, reach)
	}
	own := operatorOf(instr)
	if own == "" && !instr.Op.IsCast() && instr.Op != ir.OpPhi {
		return "", false
	}
	for _, operand := range instr.Operands() {
		inner, found := operatorOn(operand, address, depth/2)
		agree := inner == "" || own == "" || inner == own
		if found && agree {
			return cmp.Or(inner, own), true
		}
	}
	return "", false
}

// extremes has, for a relation, what a store under it keeps if the old value is on its left, and if on its right.
var extremes = map[string][2]string{
	"<": {"max", "min"}, "<=": {"max", "min"},
	">": {"min", "max"}, ">=": {"min", "max"},
}

// extremeOf returns "max" or "min" if a condition compares something with the value at an address.
func extremeOf(condition, address ir.Value) string {
	test, ok := condition.(*ir.Instr)
	if !ok || test.Op != ir.OpICmp && test.Op != ir.OpFCmp {
		return ""
	}
	for side, operand := range test.Operands() {
		if operator, found := operatorOn(operand, address, 2); found && operator == "" {
			return extremes[Relation(test.Pred)][side]
		}
	}
	return ""
}

// relations are by the last two letters of a predicate's name, so that "slt", "ult" and "olt" are one.
var relations = map[string]string{"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}

// Relation returns C's operator for a predicate, or "?".
func Relation(predicate ir.Predicate) string {
	name := predicate.String()
	if operator, ok := relations[name[len(name)-2:]]; ok {
		return operator
	}
	return "?"
}

// HaveSameAddress reports whether two accesses compute their addresses alike.
func HaveSameAddress(a, b *ir.Instr) bool { return sameAddress(a.Address(), b.Address(), reach) }

// Accesses returns the loads and stores of an access's function that have the same address.
func Accesses(access *ir.Instr) (loads, stores []*ir.Instr) {
	for instr := range access.Func().Instrs() {
		switch {
		case instr.Op == ir.OpLoad && HaveSameAddress(instr, access):
			loads = append(loads, instr)
		case instr.Op == ir.OpStore && HaveSameAddress(instr, access):
			stores = append(stores, instr)
		}
	}
	return loads, stores
}

// Precede reports whether, for each of some later instructions, there is an earlier one that every path to it passes.
func Precede(tree *cfg.DomTree, earlier, later []*ir.Instr) bool {
	isEarlier := map[*ir.Instr]bool{}
	// passed has the blocks that no path leaves without having passed one.
	passed := map[*ir.Block]bool{}
	for _, instr := range earlier {
		isEarlier[instr] = true
		passed[instr.Block()] = true
	}
	for _, instr := range later {
		before := instr.Prev()
		for before != nil && !isEarlier[before] {
			before = before.Prev()
		}
		if before == nil && !isPassed(tree, tree.Idom(instr.Block()), passed) {
			return false
		}
		// What comes after it comes after an earlier one too, so no search need go past it.
		isEarlier[instr] = true
	}
	return true
}

// isPassed reports whether a block or a dominator of it is in a set. If so, it
// adds those on the way, which changes no answer and shortens the next search.
func isPassed(tree *cfg.DomTree, block *ir.Block, passed map[*ir.Block]bool) bool {
	found := block
	for found != nil && !passed[found] {
		found = tree.Idom(found)
	}
	if found == nil {
		return false
	}
	for ; block != found; block = tree.Idom(block) {
		passed[block] = true
	}
	return true
}
