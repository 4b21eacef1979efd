package lifetime

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
)

// A survey finds the blocks, jumps and objects of a function, and the addresses that escape.
type survey struct {
	*Plan
	workspace
	planner  *Planner
	function *ast.Symbol

	// escapes has the objects whose addresses may be kept.
	escapes map[*ast.Symbol]bool
	// holders has the local pointer that each initialiser is for.
	holders map[ast.Node]*ast.Symbol
	// defers says that the function has a task, which may keep any pointer.
	defers bool
}

// A workspace is the lists that a survey needs only until it has decided. One serves function after function.
type workspace struct {
	objects []object
	gotos   []jump
	loans   []loan
	// pending is the stack of the walk, and children those of the node in hand.
	pending  []visit
	children []ast.Node
}

func (w *workspace) emptied() workspace {
	return workspace{
		objects:  w.objects[:0],
		gotos:    w.gotos[:0],
		loans:    w.loans[:0],
		pending:  w.pending[:0],
		children: w.children[:0],
	}
}

// A loan is a use of a symbol that goes into the initial value of a local pointer.
// That lives no longer than the symbol, so the use only counts if the pointer's value is kept.
type loan struct {
	holder, symbol *ast.Symbol
	fate           fate
}

// An object is an automatic variable of fixed size, or a compound literal.
type object struct {
	symbol    *ast.Symbol
	block     *Block
	isLiteral bool
}

// A jump is a goto.
type jump struct {
	from  *Block
	label *ast.Label
}

// A visit is a node with what surrounds it.
type visit struct {
	node ast.Node
	// block is the innermost, and choice that of the innermost switch.
	block, choice *Block
	fate          fate
	// holder is the local pointer that is all that keeps the node, or nil.
	holder *ast.Symbol
}

// walk goes in source order, and does not recurse, since chains can be long.
func (s *survey) walk() {
	body := s.function.Body
	s.pending = append(s.pending, visit{node: body, block: &Block{stmt: body}})
	for len(s.pending) > 0 {
		last := len(s.pending) - 1
		v := s.pending[last]
		s.pending = s.pending[:last]
		s.note(&v)
		s.children = ast.AppendChildren(s.children[:0], v.node)
		for i, child := range slices.Backward(s.children) {
			if _, isLiteral := child.(*ast.Literal); isLiteral {
				continue // It tells nothing.
			}
			s.pending = append(s.pending, visit{
				node:   child,
				block:  s.blockOf(child, &v),
				choice: v.choice,
				fate:   s.fateOf(child, i, &v),
				holder: s.holderOf(child, &v),
			})
		}
	}
}

// note records what a node itself tells.
func (s *survey) note(v *visit) {
	switch n := v.node.(type) {
	case *ast.Decl:
		for _, symbol := range n.Symbols {
			if symbol.IsAutomatic() && symbol.Linkage == ast.NoLinkage && !symbol.Type.IsVLA() {
				s.objects = append(s.objects, object{symbol: symbol, block: v.block})
			}
			if symbol.IsAutomatic() && symbol.Type.IsPointer() && symbol.Init != nil && symbol.Cleanup == nil {
				put(&s.holders, ast.Node(symbol.Init), symbol)
			}
		}
	case *ast.CompoundLiteral:
		if !n.Symbol.IsStatic {
			s.objects = append(s.objects, object{symbol: n.Symbol, block: v.block, isLiteral: true})
		}
		s.noteName(n.Symbol, v)
	case *ast.Ref:
		s.noteName(n.Symbol, v)
	case *ast.AddressOf:
		// Whoever gets the address of a pointer may take its value.
		if symbol := ast.SymbolOf(n.X); symbol != nil {
			s.noteUse(symbol, valueKept)
		}
	case *ast.StmtExpr:
		v.block = s.newBlock(n.Body, v.block)
	case *ast.Switch:
		v.choice = v.block
	case *ast.Case:
		s.land(v.block, v.choice)
	case *ast.Label:
		put(&s.Labels, n, v.block)
		if n.AddressTaken {
			s.land(v.block, nil)
		}
	case *ast.Goto:
		if n.Label != nil {
			s.gotos = append(s.gotos, jump{from: v.block, label: n.Label})
		}
	case *ast.Call:
		if callee := ast.SymbolOf(n.Callee); callee != nil && callee.ReturnsTwice() {
			// A longjmp comes back here from anywhere.
			s.land(v.block, nil)
		}
	case *ast.Directive:
		s.noteDirective(n)
	}
}

// noteName records a use of a symbol, or puts that off if only a local pointer gets it.
func (s *survey) noteName(symbol *ast.Symbol, v *visit) {
	if v.holder != nil {
		s.loans = append(s.loans, loan{holder: v.holder, symbol: symbol, fate: v.fate})
	} else {
		s.noteUse(symbol, v.fate)
	}
}

// settleLoans goes backwards, since a pointer can only be lent to one that is declared later.
func (s *survey) settleLoans() {
	for _, l := range slices.Backward(s.loans) {
		if s.kept[l.holder] || s.defers {
			s.noteUse(l.symbol, l.fate)
		}
	}
}

func (s *survey) noteUse(symbol *ast.Symbol, f fate) {
	if f == addressKept {
		put(&s.escapes, symbol, true)
	}
	if f != accessed && symbol.Type.IsPointer() {
		put(&s.kept, symbol, true)
	}
}

// noteDirective lets all that a task shares escape, since the task may outlast the block.
func (s *survey) noteDirective(d *ast.Directive) {
	shared, isDeferred := s.planner.Deferral(d)
	if !isDeferred {
		return
	}
	s.defers = true
	for _, symbol := range slices.Concat(shared, s.function.Params) {
		s.noteUse(symbol, addressKept)
	}
}

func (s *survey) newBlock(stmt ast.Stmt, outer *Block) *Block {
	// A goto can make a loop of whatever follows a label.
	repeats := outer.repeats || len(s.Labels) > 0
	b := &Block{stmt: stmt, outer: outer, depth: outer.depth + 1, repeats: repeats}
	switch stmt.(type) {
	case *ast.For, *ast.While, *ast.Do:
		b.repeats = true
	}
	return b
}

// blockOf returns the innermost block of a child, which may be the child itself.
func (s *survey) blockOf(child ast.Node, parent *visit) *Block {
	stmt, isStmt := child.(ast.Stmt)
	if !isStmt || !opensBlock(stmt, parent.node) {
		return parent.block
	}
	return s.newBlock(stmt, parent.block)
}

// opensBlock reports whether a statement is a block within its parent. It counts as one block
// a switch and its body, whose top is never reached, and a chain of else-ifs.
func opensBlock(stmt ast.Stmt, parent ast.Node) bool {
	switch p := parent.(type) {
	case *ast.Block:
		switch stmt.(type) {
		case *ast.Block, *ast.If, *ast.Switch, *ast.For, *ast.While, *ast.Do:
			return true
		}
		return false
	case *ast.StmtExpr:
		return false
	case *ast.Switch:
		_, isCompound := stmt.(*ast.Block)
		return !isCompound
	case *ast.For:
		return stmt != p.Init
	case *ast.If:
		_, isIf := stmt.(*ast.If)
		return !isIf || stmt != p.Else
	}
	return true
}
