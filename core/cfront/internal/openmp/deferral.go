package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
)

// Deferral reports whether the body may run after the code that follows the
// construct, and returns the variables whose originals it may then use.
func (c *Construct) Deferral() (shared []*ast.Symbol, isDeferred bool) {
	index := slices.IndexFunc(c.Leaves, (*Leaf).isDeferred)
	if index < 0 {
		return nil, false
	}
	leaf := c.Leaves[index]
	for _, ref := range c.free {
		if !slices.Contains(leaf.Private, ref.Symbol) && !slices.Contains(leaf.FirstPrivate, ref.Symbol) {
			shared = append(shared, ref.Symbol)
		}
	}
	return shared, true
}

// isDeferred reports whether a leaf makes tasks that it does not wait for.
func (l *Leaf) isDeferred() bool {
	switch l.Kind {
	case TaskLoop:
		return l.Clauses.Has(ClauseNoGroup)
	case Target:
		return l.Clauses.Has(ClauseNoWait)
	}
	return l.Kind == Task
}
