package lower

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/lifetime"
	"github.com/heddle-ir/heddle/core/ir"
)

// lifetimes is the state of the calls of llvm.lifetime.start and llvm.lifetime.end.
// A return makes none, since it ends every life anyway.
type lifetimes struct {
	plan *lifetime.Plan
	// block is the innermost open one that has marks. A directive may take a block
	// apart and never open it: then its objects go without.
	block *lifetime.Block
	// lives are those that have started and need an end, oldest first.
	lives []life
	// early has the slots that were made at the top of their blocks.
	early map[*ast.Symbol]*ir.Instr
}

// A life is that of the variable in a slot, which lasts as long as a block.
type life struct {
	slot  *ir.Instr
	block *lifetime.Block
}

// withLives lowers a statement between the marks that it has as a block, if any.
func (l *Lowerer) withLives(stmt ast.Stmt, lower func()) {
	block := l.plan.Blocks[stmt]
	if block == nil {
		lower()
		return
	}
	defer l.at(l.Range)
	outer := l.block
	older := len(l.lives)
	l.block = block
	for _, symbol := range block.Early {
		l.at(symbol.Range)
		slot := l.alignedLocal(l.Type(symbol.Type), cmp.Or(symbol.Name, literalName), l.AlignOf(symbol))
		l.early[symbol] = slot
		l.startLife(symbol, slot)
	}
	lower()
	l.Range = closingBrace(stmt)
	l.endLives(older)
	l.block = outer
	l.lives = l.lives[:older]
}

// fixedSlot returns the slot of a variable of fixed size, whose life has started.
func (l *Lowerer) fixedSlot(symbol *ast.Symbol, name string) *ir.Instr {
	if slot := l.early[symbol]; slot != nil {
		return slot
	}
	slot := l.alignedLocal(l.Type(symbol.Type), name, l.AlignOf(symbol))
	if life, isMarked := l.plan.Lives[symbol]; isMarked && life.Block == l.block {
		l.startLife(symbol, slot)
	}
	return slot
}

func (l *Lowerer) startLife(symbol *ast.Symbol, slot *ir.Instr) {
	l.callIntrinsic("llvm.lifetime.start", []*ir.Type{ir.Ptr}, slot)
	if l.plan.Lives[symbol].Ends {
		l.lives = append(l.lives, life{slot: slot, block: l.block})
	}
}

// endLives marks the end of all but the oldest few, last first.
func (l *Lowerer) endLives(kept int) {
	for _, ending := range slices.Backward(l.lives[min(kept, len(l.lives)):]) {
		l.callIntrinsic("llvm.lifetime.end", []*ir.Type{ir.Ptr}, ending.slot)
	}
}

// livesAt returns how many of the present lives go on at a label.
func (l *Lowerer) livesAt(label *ast.Label) int {
	count := len(l.lives)
	there := l.plan.Labels[label]
	for count > 0 && there != nil && !l.lives[count-1].block.Encloses(there) {
		count--
	}
	return count
}
