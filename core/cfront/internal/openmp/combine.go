package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
)

// assignClauses deals the clauses of a directive out to its leaves.
func (c *Construct) assignClauses() {
	for _, clause := range c.Clauses {
		for _, leaf := range c.takers(clause) {
			leaf.Clauses = append(leaf.Clauses, clause)
			leaf.addItems(clause)
		}
	}
	for _, item := range c.Clauses.Items("firstprivate") {
		for _, leaf := range c.copiers(item.Symbol) {
			leaf.FirstPrivate = append(leaf.FirstPrivate, item.Symbol)
		}
	}
	for _, item := range c.Clauses.Items("detach") {
		if task := c.innermost(); !task.privatizes(item.Symbol) {
			task.FirstPrivate = append(task.FirstPrivate, item.Symbol)
		}
	}
}

// accepting lists the leaves that can have a clause, outermost first.
func (c *Construct) accepting(clause string) []*Leaf {
	return slices.DeleteFunc(slices.Clone(c.Leaves), func(leaf *Leaf) bool {
		hasSimdPart := c.IsSimd && leaf == c.innermost() && clause != "if"
		return !leaf.Kind.accepts(clause) && (!hasSimdPart || !Simd.accepts(clause))
	})
}

// takers returns the leaves that a clause applies to.
func (c *Construct) takers(clause *Clause) []*Leaf {
	leaves := c.accepting(clause.Name)
	innermost := leaves[max(len(leaves)-1, 0):]
	switch clause.Name {
	case "private", "linear":
		return innermost
	case "nowait":
		return leaves[:1]
	case "if":
		return slices.DeleteFunc(leaves, func(leaf *Leaf) bool { return clause.Keyword != "" && clause.Keyword != string(leaf.Kind) })
	case "reduction":
		// Each team reduces what its threads have. A loop construct reduces across the teams itself.
		if teams := c.leaf(Teams); teams != nil && !innermost[0].is(Teams, Loop) {
			return []*Leaf{teams, innermost[0]}
		}
		return innermost
	}
	return leaves
}

// copiers returns the leaves on which a variable is firstprivate. The innermost
// that starts new tasks is enough, and takes scalars by value.
func (c *Construct) copiers(s *ast.Symbol) []*Leaf {
	starter := c.leaf(Parallel, Teams, Task, TaskLoop, Target)
	if starter == nil || slices.Contains(c.innermost().LastPrivate, s) {
		return c.accepting("firstprivate")[len(c.accepting("firstprivate"))-1:]
	}
	if outer := c.outermost(); outer != starter && outer.is(Target) {
		return []*Leaf{outer, starter}
	}
	return []*Leaf{starter}
}

func (l *Leaf) addItems(clause *Clause) {
	for _, item := range clause.Items {
		switch clause.Name {
		case "private":
			l.Private = append(l.Private, item.Symbol)
		case "lastprivate":
			l.LastPrivate = append(l.LastPrivate, item.Symbol)
		case "linear":
			l.Linear = append(l.Linear, item)
		case "reduction", "in_reduction", "task_reduction":
			if clause.Name != "in_reduction" && l.is(TaskLoop, TaskGroup) {
				l.GroupReductions = append(l.GroupReductions, item)
			} else {
				l.Reductions = append(l.Reductions, item)
			}
		}
	}
}

func (l *Leaf) privatizes(s *ast.Symbol) bool {
	return slices.Contains(l.Private, s) || slices.Contains(l.FirstPrivate, s) || slices.Contains(l.LastPrivate, s) ||
		find(l.Linear, s) != nil || find(l.Reductions, s) != nil || l.is(TaskLoop) && find(l.GroupReductions, s) != nil
}

// find returns the first item that starts with a variable, or nil.
func find(items []Item, s *ast.Symbol) *Item {
	if i := slices.IndexFunc(items, func(item Item) bool { return item.Symbol == s }); i >= 0 {
		return &items[i]
	}
	return nil
}
