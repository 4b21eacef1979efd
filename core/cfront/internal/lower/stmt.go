package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// Stmt lowers a statement, which may be nil.
func (l *Lowerer) Stmt(stmt ast.Stmt) {
	if stmt != nil {
		l.withLives(stmt, func() { l.bareStmt(stmt) })
	}
}

// bareStmt is Stmt without the marks of a block.
func (l *Lowerer) bareStmt(stmt ast.Stmt) {
	defer l.at(l.at(stmt.Range()))
	switch s := stmt.(type) {
	case *ast.Block:
		outer := l.openScope()
		for _, inner := range s.Stmts {
			l.Stmt(inner)
		}
		l.Range = closingBrace(s)
		l.closeScope(outer)
	case *ast.Decl:
		for _, symbol := range s.Symbols {
			l.declareLocal(symbol)
		}
	case *ast.ExprStmt:
		l.Discard(s.X)
	case *ast.If:
		l.ifStmt(s)
	case *ast.While:
		l.loop("while", &s.Loop, nil)
	case *ast.Do:
		l.doStmt(s)
	case *ast.For:
		outer := l.openScope()
		l.Stmt(s.Init)
		l.loop("for", &s.Loop, s.Post)
		l.closeScope(outer)
	case *ast.Switch:
		l.switchStmt(s)
	case *ast.Case:
		l.caseStmt(s)
	case *ast.Label:
		l.enter(l.labelBlock(s))
	case *ast.Goto:
		l.gotoStmt(s)
	case *ast.Break:
		l.jump(l.breakTo)
	case *ast.Continue:
		l.jump(l.continueTo)
	case *ast.Return:
		l.returnStmt(s)
	case *ast.Directive:
		l.Directive(s)
	}
}

// closingBrace returns the last character of a statement.
func closingBrace(s ast.Stmt) diag.Range {
	r := s.Range()
	r.Start = max(r.End-1, r.Start)
	return r
}

// ifStmt lowers a whole chain of else-ifs, which share one end.
func (l *Lowerer) ifStmt(s *ast.If) {
	end := l.newBlock("if.end")
	for {
		then := l.newBlock("if.then")
		otherwise := end
		if s.Else != nil {
			otherwise = l.newBlock("if.else")
		}
		l.branch(s.Cond, then, otherwise)
		l.startStmt(then, s.Then)
		if s.Else == nil {
			break
		}
		l.Br(end)
		next, isChain := s.Else.(*ast.If)
		if !isChain {
			l.startStmt(otherwise, s.Else)
			break
		}
		s = next
		l.Range = next.At
		l.start(otherwise)
	}
	l.enter(end)
}

// startStmt starts a block with a statement, and moves the range to where that ends.
func (l *Lowerer) startStmt(b *ir.Block, s ast.Stmt) {
	l.Range = s.Range().Or(l.Range)
	l.start(b)
	l.Stmt(s)
	l.Range = closingBrace(s).Or(l.Range)
}

// loop lowers a while, or a for after its first clause:
//
//	for.cond: br cond, for.body, for.end
//	for.body: ...
//	for.inc:  post; br for.cond
//	for.end:
func (l *Lowerer) loop(keyword string, s *ast.Loop, post ast.Expr) {
	head, body, end := l.newBlock(keyword+".cond"), l.newBlock(keyword+".body"), l.newBlock(keyword+".end")
	next := head
	if post != nil {
		next = ir.NewBlock(keyword + ".inc")
	}
	l.enter(head)
	if s.Cond != nil {
		l.branch(s.Cond, body, end)
	} else {
		l.Br(body)
	}
	l.within(end, next, func() { l.startStmt(body, s.Body) })
	if post != nil {
		l.enter(next)
		l.Range = post.Range()
		l.Discard(post)
	}
	l.Br(head)
	l.start(end)
}

func (l *Lowerer) doStmt(s *ast.Do) {
	body, test, end := l.newBlock("do.body"), l.newBlock("do.cond"), l.newBlock("do.end")
	l.Br(body)
	l.within(end, test, func() { l.startStmt(body, s.Body) })
	l.enter(test)
	l.branch(s.Cond, body, end)
	l.start(end)
}

// LoopBody lowers one iteration of a loop that the caller makes. A continue goes to its end.
func (l *Lowerer) LoopBody(body ast.Stmt) {
	end := l.newBlock("for.continue")
	l.within(nil, end, func() { l.Stmt(body) })
	l.enter(end)
}
