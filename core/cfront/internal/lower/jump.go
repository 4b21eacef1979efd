package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/ir"
)

// jumps is where control may go from the statement being lowered.
type jumps struct {
	breakTo, continueTo target
	// marks has the block of each label and case.
	marks map[ast.Stmt]*ir.Block
	// lastCase is the block of the latest case, which the next may share.
	lastCase *ir.Block
	// computed holds the computed gotos, which may go to any of addressed.
	computed  []*ir.Instr
	addressed []*ir.Block
}

// A target is a block, with the numbers of cleanups and of lives that are in force there.
type target struct {
	block           *ir.Block
	cleanups, lives int
}

// within lowers a body with new places for break and continue. Nil keeps the old.
func (l *Lowerer) within(breakTo, continueTo *ir.Block, body func()) {
	outerBreak, outerContinue := l.breakTo, l.continueTo
	if breakTo != nil {
		l.breakTo = target{breakTo, len(l.cleanups), len(l.lives)}
	}
	if continueTo != nil {
		l.continueTo = target{continueTo, len(l.cleanups), len(l.lives)}
	}
	body()
	l.breakTo, l.continueTo = outerBreak, outerContinue
}

func (l *Lowerer) jump(to target) {
	l.unwind(l.cleanups[min(to.cleanups, len(l.cleanups)):])
	l.endLives(to.lives)
	l.Br(to.block)
	l.startUnreachable()
}

func (l *Lowerer) labelBlock(label *ast.Label) *ir.Block {
	if l.marks[label] == nil {
		l.marks[label] = ir.NewBlock(label.Name)
		if label.AddressTaken {
			l.addressed = append(l.addressed, l.marks[label])
		}
	}
	return l.marks[label]
}

func (l *Lowerer) labelAddress(label *ast.Label) ir.Constant {
	return ir.BlockAddress(l.Func(), l.labelBlock(label))
}

func (l *Lowerer) gotoStmt(s *ast.Goto) {
	if s.Label != nil {
		l.jump(target{l.labelBlock(s.Label), s.Label.Cleanups, l.livesAt(s.Label)})
		return
	}
	l.computed = append(l.computed, l.Insert(ir.NewInstr(ir.OpIndirectBr, ir.Void, l.Value(s.Address))))
	l.startUnreachable()
}

func (l *Lowerer) finishComputedGotos() {
	for _, jump := range l.computed {
		for _, b := range l.addressed {
			jump.AddOperands(b)
		}
	}
}

// maxSpeltCases is the most values of a range that a switch lists one by one.
const maxSpeltCases = 64

func (l *Lowerer) switchStmt(s *ast.Switch) {
	t, x, end := s.X.Type(), l.Value(s.X), l.newBlock("switch.end")
	otherwise := end
	if s.Default != nil {
		otherwise = l.newBlock("default")
		l.marks[s.Default] = otherwise
	}
	var cases []ir.Value
	for _, c := range s.Cases {
		block := l.newBlock("case." + c.Low.Big(t).String())
		l.marks[c] = block
		span := constant.Binary(token.Minus, c.High, c.Low, t.Unsigned())
		if n := span.Big(t.Unsigned()); !n.IsInt64() || n.Int64() >= maxSpeltCases {
			l.testRange(x, l.scalarConstant(c.Low, t), l.scalarConstant(span, t), block)
			continue
		}
		for offset := range span.Int64() + 1 {
			cases = append(cases, l.scalarConstant(constant.Binary(token.Plus, c.Low, constant.Int(t, offset), t), t), block)
		}
	}
	l.Range = s.X.Range()
	l.Switch(x, otherwise).AddOperands(cases...)
	l.within(end, nil, func() { l.startStmt(l.newBlock("unreachable"), s.Body) })
	l.enter(end)
}

// testRange goes to a block if x is no more than span above low, and else goes on.
func (l *Lowerer) testRange(x, low, span ir.Value, then *ir.Block) {
	next := l.newBlock("switch.next")
	l.CondBr(l.Cmp(ir.IntULE, l.Binary(ir.OpSub, x, low), span).Named("inrange"), then, next)
	l.start(next)
}

func (l *Lowerer) caseStmt(s *ast.Case) {
	switch block := l.marks[s]; {
	case block == nil:
		// An empty range has none.
	case l.Block == l.lastCase && l.Block.First() == nil:
		ir.ReplaceAllUses(block, l.Block)
	default:
		l.enter(block)
		l.lastCase = block
	}
}
