package translate

import (
	"github.com/heddle-ir/heddle/core/analysis/subscript"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// Fusion needs a value to be used once, by the very next instruction, which an optimiser does not keep to.
// So in optimised code an instruction may be folded instead: it has no code of its own, and each of its
// users does its work in passing, from its operands.
//
//	a zext, into anything                        registers are zero-extended already
//	a sext, into getelementptrs                  a Lea reads its index as signed
//	a getelementptr, into loads and stores       an access computes its address
//	a comparison, into a branch                  IfLess x, y
//	an && or || that is a select, into a branch  a branch for each side

// fold finds the instructions of a block that need no code. It goes backwards, so it knows of their users.
func (f *function) fold(block *ir.Block) {
	for instr := block.Terminator(); instr != nil; instr = instr.Prev() {
		// What would be refused is left to be refused in its place.
		f.attempt(func() { f.isFolded[instr.ID()] = f.canMove(instr) && f.canFold(instr) })
	}
}

// canMove reports whether an instruction is one word, and would find the same operands later.
// The load of a variable may be no more than the variable's register, which a store changes.
func (f *function) canMove(instr *ir.Instr) bool {
	for _, operand := range instr.Operands() {
		if _, v := f.asVariableLoad(operand); v != nil {
			return false
		}
	}
	return isScalar(instr.Type()) && f.wordsOrNone(instr.Type()) == 1
}

func (f *function) canFold(instr *ir.Instr) bool {
	switch instr.Op {
	case ir.OpZExt, ir.OpSExt:
		if isPlainZExt(instr) {
			_, hasHome := f.homeOf(instr.Operand(0))
			return hasHome
		}
		return f.bits(instr.Type()) == 64 && allUses(instr, f.isSignedIndex)
	case ir.OpGetElementPtr:
		return f.isOneLea(instr) && allUses(instr, isPlainAccess)
	case ir.OpICmp:
		return f.words(instr.Operand(0).Type()) == 1 && f.onlyDecides(instr)
	case ir.OpFCmp:
		return instr.Operand(0).Type() == ir.Double && instr.Flags == 0 && f.onlyDecides(instr)
	case ir.OpSelect:
		_, isLogical := asLogical(instr)
		return isLogical && f.onlyDecides(instr)
	}
	return false
}

// folded returns a value as an instruction if that is folded, and else nil.
func (f *function) folded(v ir.Value) *ir.Instr {
	if instr, ok := v.(*ir.Instr); ok && f.isFolded[instr.ID()] {
		return instr
	}
	return nil
}

// allUses reports whether the uses of an instruction are all in its block, and of some kind.
func allUses(instr *ir.Instr, isOfKind func(*ir.Use) bool) bool {
	for use := range instr.Uses() {
		if use.Instr().Block() != instr.Block() || !isOfKind(use) {
			return false
		}
	}
	return true
}

func isPlainZExt(instr *ir.Instr) bool { return instr.Op == ir.OpZExt && instr.Flags == 0 }

// isSignedIndex reports whether a use of an extension is an index that may be read as signed. That goes for
// a 'zext nneg' in a verbatim getelementptr too: it was the source's sext, and needs no more checks than that had.
func (f *function) isSignedIndex(use *ir.Use) bool {
	gep := use.Instr()
	if gep.Op != ir.OpGetElementPtr || !f.isOneLea(gep) {
		return false
	}
	return gep.Verbatim || gep.Operand(use.Index()).(*ir.Instr).Op == ir.OpSExt
}

// isOneLea reports whether a getelementptr is a single Lea, with no check before or after it.
func (f *function) isOneLea(gep *ir.Instr) bool {
	if gep.Type().IsVector() || f.variableAt(gep) != nil || subscript.IsChecked(gep) || needsWithin(gep) {
		return false
	}
	offset, terms := f.offsets(gep, gep.ElemType)
	return isNear(offset) && (len(terms) == 0 || len(terms) == 1 && isNear(terms[0].scale))
}

// onlyDecides reports whether a condition has no use but to decide the branch of its block.
func (f *function) onlyDecides(condition *ir.Instr) bool {
	const deepest = 16 // This bounds the recursion of branchIf.
	for range deepest {
		user := ir.OnlyUser(condition)
		switch {
		case user == nil || user.Block() != condition.Block():
			return false
		case user.Op != ir.OpSelect || !f.isFolded[user.ID()]:
			return user.Op == ir.OpBr
		}
		condition = user
	}
	return false
}

// A logical is "first && second" or "first || second".
type logical struct {
	first, second ir.Value
	// decisive is the value with which the first side settles the result: false for &&, and true for ||.
	decisive bool
}

// asLogical reads a select as one. An 'and' or an 'or' will not do: its poison comes from
// either side, and either may be the one that has no value.
func asLogical(choice *ir.Instr) (logical, bool) {
	condition, ifTrue, ifFalse := choice.Operand(0), choice.Operand(1), choice.Operand(2)
	if choice.Type() != ir.I1 {
		return logical{}, false
	}
	if fixed, ok := ifTrue.(ir.ConstInt); ok && fixed.Uint64() == 1 {
		return logical{first: condition, second: ifFalse, decisive: true}, true
	}
	return logical{first: condition, second: ifTrue}, ir.IsZero(ifFalse)
}

// onlyLea returns the Lea of a getelementptr that has just one, without emitting it.
func (f *function) onlyLea(gep *ir.Instr) bytecode.Instr {
	offset, terms := f.offsets(gep, gep.ElemType)
	lea := f.at(f.value(gep.Operand(0)), 0)
	for _, t := range terms {
		index := f.narrowIndex(t.index)
		lea = indexed(lea.B, f.value(index), min(f.bits(index.Type()), 64), int32(t.scale))
	}
	lea.Imm = bytecode.Displacement(lea.Scale(), int32(offset))
	return lea
}

// narrowIndex returns an index without the sign extension that is folded into its getelementptr, if any.
func (f *function) narrowIndex(index ir.Value) ir.Value {
	if extension := f.folded(index); extension != nil && !isPlainZExt(extension) {
		return extension.Operand(0)
	}
	return index
}

// reads returns the instructions whose registers must hold their values when another runs.
func (f *function) reads(instr *ir.Instr) (read []*ir.Instr) {
	var work []ir.Value
	for _, operand := range instr.Operands() {
		work = append(work, operand)
	}
	if address := instr.Address(); address != nil {
		base, _ := source.Base(address) // A finding counts elements from it.
		work = append(work, base)
	}
	return f.unfold(work...)
}

// unfold returns the instructions among some values, with its operands in place of each that is folded.
func (f *function) unfold(work ...ir.Value) (leaves []*ir.Instr) {
	for i := 0; i < len(work); i++ {
		if folded := f.folded(work[i]); folded != nil {
			for _, operand := range folded.Operands() {
				work = append(work, operand)
			}
		} else if leaf, ok := work[i].(*ir.Instr); ok {
			leaves = append(leaves, leaf)
		}
	}
	return leaves
}
