// Package openmp parses OpenMP's directives in C and checks their rules. It
// hangs a [Construct] on each [ast.Directive], with every implicit decision
// made, for package emit to lower.
package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/diag"
)

// A Construct is a directive with all that it applies to.
type Construct struct {
	// Name is the directive as written, such as "parallel for".
	Name string
	// Range is the pragma's line.
	Range diag.Range
	// Leaves are the parts of a combined directive, outermost first. A simd
	// that follows another loop directive is no leaf, but sets IsSimd.
	Leaves  []*Leaf
	IsSimd  bool
	Clauses Clauses
	// Argument is the name of a critical section, or what is cancelled.
	Argument string

	// At most one of these stands in for the directive's body.
	Nest     *Nest
	Atomic   *Atomic
	Sections []ast.Stmt

	nameRange diag.Range
	// isBroken says that an error has left the clauses incomplete.
	isBroken bool
	parent   *Construct
	children []*Construct
	// locals are the variables that the body declares. Of the others, free has
	// the first use of each whose original the body needs.
	locals map[*ast.Symbol]bool
	free   []*ast.Ref
}

// A Leaf is a directive that is not combined, with its share of the clauses.
type Leaf struct {
	Kind    Kind
	Clauses Clauses
	// These hold the implicit decisions too.
	Private, FirstPrivate, LastPrivate []*ast.Symbol
	Linear                             []Item
	// Reductions are those that the leaf's code takes part in, and
	// GroupReductions those that it starts for tasks to join.
	Reductions, GroupReductions []Item
	// Binding is what a loop directive binds to: "thread", "parallel" or "teams".
	Binding       string
	IsCancellable bool
}

// A Clause is one clause. Which fields it uses depends on its name.
type Clause struct {
	Name  string
	Range diag.Range
	// Modifiers are the words before a colon, and Keyword a word that is the argument.
	Modifiers []string
	Keyword   string
	// Exprs are the arguments that are expressions, and Number is one that must be constant.
	Exprs  []ast.Expr
	Number int64
	Items  []Item
}

// Clauses are in source order.
type Clauses []*Clause

// An Item is a member of a clause's list.
type Item struct {
	// Symbol is the variable that the item starts with, if it does.
	Symbol *ast.Symbol
	Range  diag.Range
	// First is the item or, for an array section, its first element. Size is in bytes.
	First, Size ast.Expr
	// Step is that of a linear item, or a sink's offset from the counter. It is
	// signed, and in bytes for a pointer.
	Step ast.Expr
	// Reducer is that of a reduction item.
	Reducer *Reducer
}

// IsWhole reports whether the item is just the name of a variable.
func (i Item) IsWhole() bool {
	_, isRef := i.First.(*ast.Ref)
	return isRef
}

// Find returns the first clause that has one of some names, or nil.
func (cs Clauses) Find(names ...string) *Clause {
	if i := slices.IndexFunc(cs, func(c *Clause) bool { return slices.Contains(names, c.Name) }); i >= 0 {
		return cs[i]
	}
	return nil
}

// Has reports whether there is a clause with one of some names.
func (cs Clauses) Has(names ...string) bool { return cs.Find(names...) != nil }

// Expr returns the last expression in the clause of a name, or nil.
func (cs Clauses) Expr(name string) ast.Expr {
	if c := cs.Find(name); c != nil && len(c.Exprs) > 0 {
		return c.Exprs[len(c.Exprs)-1]
	}
	return nil
}

// Number returns the constant in the clause of a name, or 0.
func (cs Clauses) Number(name string) int {
	if c := cs.Find(name); c != nil {
		return int(c.Number)
	}
	return 0
}

// Keyword returns the word in the clause of a name, or "".
func (cs Clauses) Keyword(name string) string {
	if c := cs.Find(name); c != nil {
		return c.Keyword
	}
	return ""
}

// HasModifier reports whether the clause of a name has a modifier.
func (cs Clauses) HasModifier(name, modifier string) bool {
	c := cs.Find(name)
	return c != nil && slices.Contains(c.Modifiers, modifier)
}

// Items returns the items of all clauses with one of some names.
func (cs Clauses) Items(names ...string) (items []Item) {
	for _, c := range cs {
		if slices.Contains(names, c.Name) {
			items = append(items, c.Items...)
		}
	}
	return items
}

func (cs Clauses) reducedWith(modifier string) (items []Item) {
	for _, c := range cs {
		if c.Name == "reduction" && slices.Contains(c.Modifiers, modifier) {
			items = append(items, c.Items...)
		}
	}
	return items
}

// OpenToTasks returns the items of the reductions that have the task modifier.
func (c *Construct) OpenToTasks() []Item { return c.Clauses.reducedWith("task") }

func (c *Construct) outermost() *Leaf { return c.Leaves[0] }
func (c *Construct) innermost() *Leaf { return c.Leaves[len(c.Leaves)-1] }

func (c *Construct) leaf(kinds ...Kind) *Leaf {
	for _, leaf := range slices.Backward(c.Leaves) {
		if leaf.is(kinds...) {
			return leaf
		}
	}
	return nil
}

func (l *Leaf) is(kinds ...Kind) bool { return slices.Contains(kinds, l.Kind) }

// constructOf returns the construct that a node is, or nil.
func constructOf(node ast.Node) *Construct {
	if d, isDirective := node.(*ast.Directive); isDirective {
		return d.Construct.(*Construct)
	}
	return nil
}
