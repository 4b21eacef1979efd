package lifetime

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
)

// A survey finds the blocks, jumps and objects of a function, and the addresses that escape.
type survey struct {
	Plan
	planner  *Planner
	function *ast.Symbol

	objects []object
	gotos   []jump
	escapes map[*ast.Symbol]bool
	// holders has the local pointer that each initialiser is for, and loans what those are given.
	holders map[ast.Node]*ast.Symbol
	loans   []loan
	// defers says that the function has a task, which may keep any pointer.
	defers bool
}

// A loan is a use of a symbol that goes into the initial value of a local pointer.
// That lives no longer than the symbol, so the use only counts if the pointer's value is kept.
type loan struct {
	holder, symbol *ast.Symbol
	fate           fate
}

type object struct {
	symbol    *ast.Symbol
	block     *Block
	isLiteral bool
}

type jump struct {
	from  *Block
	label *ast.Label
}

// A fate is what becomes of an expression.
type fate uint8

const (
	valueKept fate = iota
	// accessed is for an object that is only read or written, and for a pointer that only serves for that.
	accessed
	addressKept
)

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
	var children []ast.Node
	for pending := []visit{{node: body, block: &Block{stmt: body}}}; len(pending) > 0; {
		last := len(pending) - 1
		v := pending[last]
		pending = pending[:last]
		s.note(&v)
		children = ast.AppendChildren(children[:0], v.node)
		for i, child := range slices.Backward(children) {
			pending = append(pending, visit{
				node: child, block: s.blockOf(child, v), choice: v.choice,
				fate: s.fateOf(child, i, v), holder: s.holderOf(child, v),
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
				s.holders[symbol.Init] = symbol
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
		s.Labels[n] = v.block
		if n.AddressTaken {
			s.land(v.block, nil)
		}
	case *ast.Goto:
		if n.Label != nil {
			s.gotos = append(s.gotos, jump{v.block, n.Label})
		}
	case *ast.Call:
		if callee := ast.SymbolOf(n.Callee); callee != nil && callee.ReturnsTwice() {
			s.land(v.block, nil)
		}
	case *ast.Directive:
		s.noteDirective(n)
	}
}

func (s *survey) noteName(symbol *ast.Symbol, v *visit) {
	if v.holder != nil {
		s.loans = append(s.loans, loan{v.holder, symbol, v.fate})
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
		s.escapes[symbol] = true
	}
	if f != accessed && symbol.Type.IsPointer() {
		s.kept[symbol] = true
	}
}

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
	b := &Block{stmt: stmt, outer: outer, depth: outer.depth + 1, repeats: outer.repeats || len(s.Labels) > 0}
	switch stmt.(type) {
	case *ast.For, *ast.While, *ast.Do:
		b.repeats = true
	}
	return b
}

// blockOf returns the innermost block of a child, which may be the child itself.
func (s *survey) blockOf(child ast.Node, parent visit) *Block {
	stmt, isStmt := child.(ast.Stmt)
	if !isStmt || !opensBlock(stmt, parent.node) {
		return parent.block
	}
	return s.newBlock(stmt, parent.block)
}

// opensBlock counts as one block a switch and its body, whose top is never reached, and a chain of else-ifs.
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

// holderOf follows an initialiser down through what only computes an address.
func (s *survey) holderOf(child ast.Node, parent visit) *ast.Symbol {
	switch parent.node.(type) {
	case *ast.AddressOf, *ast.Cast, *ast.Deref, *ast.Index, *ast.Member, *ast.Binary:
		return parent.holder
	}
	return s.holders[child]
}

// fateOf returns that of the index'th child of a node.
func (s *survey) fateOf(child ast.Node, index int, parent visit) fate {
	switch p := parent.node.(type) {
	case *ast.ExprStmt, *ast.If, *ast.For, *ast.While, *ast.Do:
		return accessed
	case *ast.IncDec:
		return fateIf(parent.fate != accessed, valueKept)
	case *ast.Assign:
		return fateIf(child == p.Y || parent.fate != accessed, valueKept)
	case *ast.AddressOf:
		return fateIf(parent.fate != accessed, addressKept)
	case *ast.Cast:
		if p.X.Type().IsArray() {
			return fateIf(parent.fate != accessed, addressKept)
		}
		return fateIf(parent.fate != accessed, valueKept)
	case *ast.Deref, *ast.Index:
		return fateIf(parent.fate == addressKept, valueKept)
	case *ast.Member, *ast.Unary:
		return fateIf(parent.fate == addressKept, addressKept)
	case *ast.Binary:
		handsOn := p.Op == token.Plus || p.Op == token.Minus || p.Op == token.Comma
		return fateIf(handsOn && parent.fate != accessed, valueKept)
	case *ast.Atomic:
		return fateIf(child != p.Pointer && (child != p.Expected || p.ExpectsValue), valueKept)
	case *ast.Call:
		return fateIf(index > 0 && s.mayKeep(p, index-1, parent.fate), valueKept)
	}
	return valueKept
}

// fateIf returns a fate if a condition holds, and otherwise accessed.
func fateIf(condition bool, f fate) fate {
	if condition {
		return f
	}
	return accessed
}

// forgetful are common library functions that keep no pointer that they are given, though they may return one.
var forgetful = strings.Fields(`printf fprintf sprintf snprintf scanf fscanf sscanf puts fputs fgets fread fwrite
	strlen strcmp strncmp strcpy strncpy strcat memcpy memmove memset memcmp atoi rand_r erand48
	time clock_gettime gettimeofday nanosleep pthread_join`)

// mayKeep reports whether the value of an argument may outlive a call, whose result has a fate.
func (s *survey) mayKeep(call *ast.Call, arg int, result fate) bool {
	callee := ast.SymbolOf(call.Callee)
	switch {
	case callee == nil || callee.Kind != ast.Function || !call.Args[arg].Type().IsPointer():
		return true
	case callee.Body == nil:
		return !slices.Contains(forgetful, callee.Name) || call.T.IsPointer() && result != accessed
	case arg >= len(callee.Params):
		return true
	}
	plan := s.planner.Plan(callee)
	return plan == nil || plan.kept[callee.Params[arg]]
}
