package lower

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/ir"
)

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
	block    *ir.Block
	incoming []ir.Value
}

func (l *Lowerer) newJoin(name string) *join { return &join{block: l.newBlock(name)} }

// arrive ends the current block with a branch to a join.
func (l *Lowerer) arrive(j *join, v ir.Value) {
	if l.Br(j.block); v != nil {
		j.incoming = append(j.incoming, v, l.Block)
	}
}

// startJoin moves to a join and returns its value, or nil.
func (l *Lowerer) startJoin(j *join, name string) ir.Value {
	if l.start(j.block); len(j.incoming) == 0 {
		return nil
	}
	phi := l.Phi(j.incoming[0].Type()).Named(name)
	phi.AddOperands(j.incoming...)
	return phi
}

// branchOn ends the current block with a choice by an i1.
func (l *Lowerer) branchOn(condition ir.Value, yes, no *ir.Block) {
	switch condition {
	case ir.Bool(true):
		l.Br(yes)
	case ir.Bool(false):
		l.Br(no)
	default:
		l.CondBr(condition, yes, no)
	}
}

// branch ends the current block with a choice by a scalar. For && || and ! it needs no value.
func (l *Lowerer) branch(e ast.Expr, yes, no *ir.Block) {
	defer l.at(l.at(e.Range()))
	if !l.isGiven(e) {
		if not, isUnary := e.(*ast.Unary); isUnary && not.Op == token.Not {
			l.branch(not.X, no, yes)
			return
		}
		if chain, isBinary := e.(*ast.Binary); isBinary && chain.IsLogical() {
			l.branch(l.shortCircuit(chain, yes, no), yes, no)
			return
		}
	}
	l.branchOn(l.Condition(e), yes, no)
}

// shortCircuit branches on each operand of a chain of && or of || but the last, which it returns.
func (l *Lowerer) shortCircuit(e *ast.Binary, yes, no *ir.Block) (last ast.Expr) {
	links := l.chain(e, func(inner *ast.Binary) bool { return inner.Op == e.Op })
	last = links[0].X
	for _, link := range links {
		next := l.newBlock(logicalName(e) + ".rhs")
		if e.Op == token.AndAnd {
			l.branch(last, next, no)
		} else {
			l.branch(last, yes, next)
		}
		l.start(next)
		last = link.Y
	}
	return last
}

// chain returns e and the operations within its left operand that are like it, innermost first.
func (l *Lowerer) chain(e *ast.Binary, isLike func(*ast.Binary) bool) []*ast.Binary {
	links := []*ast.Binary{e}
	for {
		inner, isBinary := e.X.(*ast.Binary)
		if !isBinary || !isLike(inner) || l.isGiven(inner) {
			slices.Reverse(links)
			return links
		}
		links, e = append(links, inner), inner
	}
}

func logicalName(e *ast.Binary) string {
	if e.Op == token.AndAnd {
		return "and"
	}
	return "or"
}

// logical returns the value of && or || as an i1.
func (l *Lowerer) logical(e *ast.Binary) ir.Value {
	end := l.newJoin(logicalName(e) + ".end")
	last := l.Condition(l.shortCircuit(e, end.block, end.block))
	for _, from := range slices.Backward(slices.Collect(end.block.Predecessors())) {
		end.incoming = append(end.incoming, ir.Bool(e.Op == token.OrOr), from)
	}
	l.arrive(end, last)
	return l.startJoin(end, logicalName(e))
}

func (l *Lowerer) conditional(e *ast.Conditional) ir.Value {
	if e.Then != nil && isNumber(e.Then) && isNumber(e.Else) && !isNumber(e.Cond) {
		return l.Select(l.Condition(e.Cond), l.Value(e.Then), l.Value(e.Else)).Named("cond")
	}
	yes, no, end := l.newBlock("cond.true"), l.newBlock("cond.false"), l.newJoin("cond.end")
	if e.Then == nil {
		v := l.Value(e.Cond)
		l.branchOn(l.truth(v), yes, no)
		l.start(yes)
		l.arrive(end, l.Convert(v, e.Cond.Type(), e.T))
	} else {
		l.branch(e.Cond, yes, no)
		l.start(yes)
		l.arrive(end, l.Value(e.Then))
	}
	l.start(no)
	l.arrive(end, l.Value(e.Else))
	return l.startJoin(end, "cond")
}
