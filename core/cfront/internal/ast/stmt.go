package ast

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/diag"
)

// A Stmt is a statement or a local declaration.
type Stmt interface {
	Node
	isStmt()
}

// Extent is the source of a statement.
type Extent struct{ At diag.Range }

// Range implements [Node].
func (e *Extent) Range() diag.Range { return e.At }

func (*Extent) isStmt() {}

// Loop is what all loops have.
type Loop struct {
	Extent
	// Cond is nil in a for loop without one.
	Cond Expr
	Body Stmt
	// FirstBreak is the first break that leaves the loop, if any does.
	FirstBreak diag.Range
}

type (
	// A Block is { Stmts }. The empty statement is an empty Block.
	Block struct {
		Extent
		Stmts []Stmt
	}

	// A Decl declares local variables or typedefs.
	Decl struct {
		Extent
		Symbols []*Symbol
	}

	// An ExprStmt evaluates X for its effects.
	ExprStmt struct {
		Extent
		X Expr
	}

	// An If may have a nil Else.
	If struct {
		Extent
		Cond       Expr
		Then, Else Stmt
	}

	// A While tests before each iteration.
	While struct{ Loop }

	// A Do tests after each iteration.
	Do struct{ Loop }

	// A For has an Init that is a *[Decl], an *[ExprStmt] or nil, and a Post that may be nil.
	For struct {
		Loop
		Init Stmt
		Post Expr
	}

	// A Switch has its Cases, and its Default if any, as statements within Body.
	Switch struct {
		Extent
		X       Expr
		Body    Stmt
		Cases   []*Case
		Default *Case
		// FirstBreak is the first break that leaves the switch, if any does.
		FirstBreak diag.Range
	}

	// A Case marks the place for the values from Low to High, or for the default.
	Case struct {
		Extent
		Low, High constant.Value
	}

	// A Label marks the place that a goto names.
	Label struct {
		Extent
		Name string
		// Cleanups counts the variables in scope that [Symbol.NeedsCleanup].
		Cleanups int
		// AddressTaken says that a computed goto may come here.
		AddressTaken bool
	}

	// A Goto has a Label, or else the Address of GNU's goto *p.
	Goto struct {
		Extent
		Label   *Label
		Address Expr
	}

	// A Break leaves the innermost loop or switch.
	Break struct{ Extent }

	// A Continue ends an iteration of the innermost loop.
	Continue struct{ Extent }

	// A Return may have a nil X.
	Return struct {
		Extent
		X Expr
	}

	// A Directive is an OpenMP pragma. Its Extent is the pragma's line.
	Directive struct {
		Extent
		// Construct is the directive with its clauses, in the form that the
		// parser's and the lowering's extensions share.
		Construct any
		// Body is the statement that it applies to, or nil.
		Body Stmt
	}
)
