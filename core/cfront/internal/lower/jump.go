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

// A target is where a jump goes: a block, with the numbers of cleanups and of lives that are in force there.
type target struct {
	block           *ir.Block
	cleanups, lives int
}

// fromHere returns the target for a block around which the same scopes are open as now.
func (l *Lowerer) fromHere(block *ir.Block) target {
	return target{block: block, cleanups: len(l.cleanups), lives: len(l.lives)}
}

// within lowers a body with new places for break and continue. Nil keeps the old.
func (l *Lowerer) within(breakTo, continueTo *ir.Block, body func()) {
	outerBreak, outerContinue := l.breakTo, l.continueTo
	if breakTo != nil {
		l.breakTo = l.fromHere(breakTo)
	}
	if continueTo != nil {
		l.continueTo = l.fromHere(continueTo)
	}
	body()
	l.breakTo, l.continueTo = outerBreak, outerContinue
}

// jump leaves the scopes that are not open at a target, and goes there.
func (l *Lowerer) jump(to target) {
	l.unwind(l.cleanups[min(to.cleanups, len(l.cleanups)):])
	l.endLives(to.lives)
	l.Br(to.block)
	l.startUnreachable()
}

// labelBlock returns the block of a label, which is in no function until the label is reached.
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
		l.jump(target{block: l.labelBlock(s.Label), cleanups: s.Label.Cleanups, lives: l.livesAt(s.Label)})
		return
	}
	jump := l.Insert(ir.NewInstr(ir.OpIndirectBr, ir.Void, l.Value(s.Address)))
	l.computed = append(l.computed, jump)
	l.startUnreachable()
}

// finishComputedGotos gives each indirectbr its destinations, which are known once the function is whole.
func (l *Lowerer) finishComputedGotos() {
	for _, jump := range l.computed {
		for _, b := range l.addressed {
			jump.AddOperands(b)
		}
	}
}

// maxSpeltCases is the most values of a range that a switch lists one by one.
const maxSpeltCases = 64

// switchStmt makes a block for each case first, and the body then starts them as it comes to them.
func (l *Lowerer) switchStmt(s *ast.Switch) {
	t := s.X.Type()
	x := l.Value(s.X)
	end := l.newBlock("switch.end")
	otherwise := end
	if s.Default != nil {
		otherwise = l.newBlock("default")
		l.marks[s.Default] = otherwise
	}
	var cases []ir.Value // A value, its block, and so on.
	for _, c := range s.Cases {
		block := l.newBlock("case." + c.Low.Big(t).String())
		l.marks[c] = block
		if c.High == c.Low {
			cases = append(cases, l.scalarConstant(c.Low, t), block)
			continue
		}
		// This is GNU C's "case low ... high".
		span := constant.Binary(token.Minus, c.High, c.Low, t.Unsigned())
		if n := span.Big(t.Unsigned()); !n.IsInt64() || n.Int64() >= maxSpeltCases {
			l.testRange(x, l.scalarConstant(c.Low, t), l.scalarConstant(span, t), block)
			continue
		}
		for offset := range span.Int64() + 1 {
			value := constant.Binary(token.Plus, c.Low, constant.Int(t, offset), t)
			cases = append(cases, l.scalarConstant(value, t), block)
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
	above := l.Binary(ir.OpSub, x, low)
	l.CondBr(l.Cmp(ir.IntULE, above, span).Named("inrange"), then, next)
	l.start(next)
}

// caseStmt starts the block of a case. Cases with no code between them share one.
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
