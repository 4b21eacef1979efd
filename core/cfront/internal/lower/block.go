package lower

import "github.com/heddle-ir/heddle/core/ir"

// newBlock returns a block that is in no function yet, and that tidying may merge away.
func (l *Lowerer) newBlock(name string) *ir.Block {
	b := ir.NewBlock(name)
	l.mergeable[b] = true
	return b
}

// start adds a block to the function and moves to it, after a terminator.
func (l *Lowerer) start(b *ir.Block) {
	b.Range = l.Range
	l.Func().AppendBlock(b)
	l.Point = ir.AtEnd(b)
}

// enter falls through to a block, and starts it.
func (l *Lowerer) enter(b *ir.Block) {
	l.Br(b)
	l.start(b)
}

// startUnreachable gives a place to whatever follows a jump.
func (l *Lowerer) startUnreachable() { l.start(l.newBlock("unreachable")) }

// A join is a block in which paths meet, each with a value or all without.
type join struct {
	block *ir.Block
	// incoming are the operands of its phi so far: a value, the block that it comes from, and so on.
	incoming []ir.Value
}

func (l *Lowerer) newJoin(name string) *join { return &join{block: l.newBlock(name)} }

// arrive ends the current block with a branch to a join.
func (l *Lowerer) arrive(j *join, v ir.Value) {
	l.Br(j.block)
	if v != nil {
		j.incoming = append(j.incoming, v, l.Block)
	}
}

// startJoin moves to a join and returns its value, or nil.
func (l *Lowerer) startJoin(j *join, name string) ir.Value {
	l.start(j.block)
	if len(j.incoming) == 0 {
		return nil
	}
	phi := l.Phi(j.incoming[0].Type()).Named(name)
	phi.AddOperands(j.incoming...)
	return phi
}
