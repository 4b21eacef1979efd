package source

import (
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// reach bounds how deep the patterns look into an expression.
const reach = 8

// sameAddress reports whether two values are computed alike.
func sameAddress(a, b ir.Value, depth int) bool {
	x, isInstr := a.(*ir.Instr)
	y, alsoInstr := b.(*ir.Instr)
	if ir.Identical(a, b) {
		return true
	} else if !isInstr || !alsoInstr || depth == 0 || x.Op != y.Op || x.NumOperands() != y.NumOperands() ||
		x.Op == ir.OpAlloca || x.Op == ir.OpPhi || x.Op.IsCall() {
		return false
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
var libraryReductions = [][2]string{{"fmuladd", "+"}, {"max", "max"}, {"min", "min"}}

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
		if branch := from.Terminator(); branch.Op == ir.OpBr && branch.NumOperands() == 3 && branch.Operand(1) == ir.Value(store.Block()) {
			return extremeOf(branch.Operand(0), store.Address())
		}
	}
	return ""
}

// IsInUpdate reports whether an access is a store, or the load of the old value from which the store's is computed.
func IsInUpdate(store, access *ir.Instr) bool {
	return access == store || isOperandOf(store.Operand(0), access, reach)
}

// isOperandOf reports whether v is computed from an instruction, in at most some steps.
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
func operatorOn(v, address ir.Value, depth int) (operator string, found bool) {
	instr, ok := v.(*ir.Instr)
	if !ok || depth == 0 {
		return "", false
	} else if instr.Op == ir.OpLoad {
		return "", sameAddress(instr.Address(), address, reach)
	}
	own := reductions[instr.Op]
	for _, pair := range libraryReductions {
		if callee := instr.CalledFunc(); callee != nil && strings.Contains(callee.Name(), pair[0]) {
			own = pair[1]
		}
	}
	if own == "" && !instr.Op.IsCast() && instr.Op != ir.OpPhi {
		return "", false
	}
	for _, operand := range instr.Operands() {
		if inner, found := operatorOn(operand, address, depth/2); found && (inner == "" || own == "" || inner == own) {
			return max(inner, own), true
		}
	}
	return "", false
}

// extremeOf returns "max" or "min" if a condition compares something with the value at an address.
func extremeOf(condition, address ir.Value) string {
	test, ok := condition.(*ir.Instr)
	if !ok || test.Op != ir.OpICmp && test.Op != ir.OpFCmp {
		return ""
	}
	for side, operand := range test.Operands() {
		if operator, found := operatorOn(operand, address, 2); found && operator == "" {
			switch Relation(test.Pred)[0] {
			case '<':
				return [...]string{"max", "min"}[side]
			case '>':
				return [...]string{"min", "max"}[side]
			}
		}
	}
	return ""
}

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
		if instr.Op == ir.OpLoad && sameAddress(instr.Address(), access.Address(), reach) {
			loads = append(loads, instr)
		} else if instr.Op == ir.OpStore && sameAddress(instr.Address(), access.Address(), reach) {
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

// isPassed reports whether a block or a dominator of it is in a set. If so, it adds those on the way.
func isPassed(tree *cfg.DomTree, block *ir.Block, passed map[*ir.Block]bool) bool {
	found := block
	for found != nil && !passed[found] {
		found = tree.Idom(found)
	}
	for ; found != nil && block != found; block = tree.Idom(block) {
		passed[block] = true
	}
	return found != nil
}

// Worksharing returns the runtime call that starts the worksharing loop in
// which an instruction stands, or nil.
func Worksharing(tree *cfg.DomTree, instr *ir.Instr) *ir.Instr {
	for block := instr.Block(); block != nil; block = tree.Idom(block) {
		if instr == nil {
			instr = block.Last()
		}
		for ; instr != nil; instr = instr.Prev() {
			switch callee := instr.CalledFunc(); {
			case callee == nil:
			case strings.Contains(callee.Name(), "_static_init_"), strings.Contains(callee.Name(), "_dispatch_init_"):
				return instr
			case strings.HasSuffix(callee.Name(), "_static_fini"), strings.HasSuffix(callee.Name(), "_dispatch_deinit"):
				return nil
			}
		}
	}
	return nil
}
