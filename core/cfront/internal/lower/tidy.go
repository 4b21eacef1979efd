package lower

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// tidy removes what a person would not have written: blocks that cannot be
// reached, branches that choose nothing, and values that are never used.
// What stays is the source as it was written, so it is marked [ir.Instr.Verbatim].
func (l *Lowerer) tidy(f *ir.Function) {
	if f.IsDeclaration() {
		return
	}
	reachable := cfg.Reachable(f)
	f.EraseBlocks(func(b *ir.Block) bool { return !reachable[b.ID()] })
	for _, b := range f.Blocks {
		for l.absorbSuccessor(b) {
			continue
		}
	}
	f.EraseBlocks(func(b *ir.Block) bool { return b.First() == nil })
	// Going backwards, a value that only an erased instruction used is erased too.
	for _, b := range slices.Backward(f.Blocks) {
		for i := b.Last(); i != nil; {
			previous := i.Prev()
			i.Verbatim = true
			if (isPure(i) || l.isOptional[i]) && !i.HasUses() {
				i.Erase()
			}
			i = previous
		}
	}
}

// absorbSuccessor moves to b the code of a block that only b leads to, and leaves that empty.
func (l *Lowerer) absorbSuccessor(b *ir.Block) bool {
	branch := b.Terminator()
	if branch == nil || branch.Op != ir.OpBr || branch.NumOperands() != 1 {
		return false
	}
	next := branch.Operand(0).(*ir.Block)
	if !l.mergeable[next] || next == b {
		return false
	}
	for from := range next.Predecessors() {
		if from != b {
			return false
		}
	}
	for phi := range next.Phis() {
		phi.ReplaceWith(phi.Operand(0))
	}
	branch.Erase()
	b.TakeFrom(next.First())
	return true
}

// isPure reports whether an instruction is of the kinds that lowering makes in
// case they are needed. What the user wrote stays, as it may be the fault to find.
func isPure(i *ir.Instr) bool {
	switch i.Op {
	case ir.OpGetElementPtr, ir.OpInsertValue, ir.OpExtractValue, ir.OpPhi:
		return true
	}
	return i.Op.IsCast()
}

// optional marks arithmetic that tidying may remove if its value goes unused.
func (l *Lowerer) optional(i *ir.Instr) *ir.Instr {
	l.isOptional[i] = true
	return i
}

// tidyModule drops the globals that only dead code mentioned, and puts the rest in source order.
func (l *Lowerer) tidyModule() {
	// A dropped constant may have held the last use of a string.
	for range 2 {
		l.module.Erase(func(g ir.Global) bool {
			return (g.IsDeclaration() || l.constants[g]) && !g.HasUses()
		})
	}
	// Definitions come first, then what lowering has made, and then declarations. Zero is no rank.
	ranks := map[ir.Global]int{}
	for i, symbol := range l.unit.Definitions {
		if g := l.globals[symbol]; g != nil {
			ranks[g.value] = i + 1
		}
	}
	rank := func(g ir.Global) int {
		switch {
		case ranks[g] != 0:
			return ranks[g]
		case g.IsDeclaration():
			return len(l.unit.Definitions) + 2
		}
		return len(l.unit.Definitions) + 1
	}
	slices.SortStableFunc(l.module.Funcs, func(a, b *ir.Function) int { return rank(a) - rank(b) })
	slices.SortStableFunc(l.module.Vars, func(a, b *ir.Variable) int { return rank(a) - rank(b) })
}
