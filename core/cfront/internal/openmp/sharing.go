package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/diag"
)

// findRef returns the first use in a node of a variable that is wanted, or nil.
func findRef(root ast.Node, wanted func(*ast.Symbol) bool) *ast.Ref {
	for node := range ast.Preorder(root) {
		if ref, isRef := node.(*ast.Ref); isRef && wanted(ref.Symbol) {
			return ref
		}
	}
	return nil
}

// findFreeVariables fills in locals and free. The constructs within have theirs already.
func (c *Construct) findFreeVariables(body ast.Stmt) {
	c.locals = map[*ast.Symbol]bool{}
	seen := map[*ast.Symbol]bool{}
	var pending []ast.Node
	if body != nil {
		pending = append(pending, body)
	}
	for len(pending) > 0 {
		last := len(pending) - 1
		node := pending[last]
		pending = pending[:last]
		switch node := node.(type) {
		case *ast.Ref:
			if s := node.Symbol; s.Kind == ast.Variable && !c.locals[s] && !seen[s] {
				seen[s], c.free = true, append(c.free, node)
			}
		case *ast.Directive:
			pending = constructOf(node).appendNeeds(pending)
		case *ast.Decl:
			pending = ast.AppendChildren(c.declare(node, pending), node)
		default:
			pending = ast.AppendChildren(pending, node)
		}
		slices.Reverse(pending[last:])
	}
}

// declare notes the variables of a declaration, and appends the lengths of its arrays.
func (c *Construct) declare(decl *ast.Decl, to []ast.Node) []ast.Node {
	for _, s := range decl.Symbols {
		c.locals[s] = s.Linkage == ast.NoLinkage
		for t := s.Type; t != nil; t = t.Elem {
			if t.Bound != nil && t.Bound.Length != nil && t.Alias == "" {
				to = append(to, t.Bound.Length.(ast.Expr))
			}
		}
	}
	return to
}

// appendNeeds appends what a construct evaluates in the code around it.
func (c *Construct) appendNeeds(to []ast.Node) []ast.Node {
	to = c.appendClauseExprs(to)
	for _, ref := range c.free {
		if !slices.Contains(c.innermost().Private, ref.Symbol) && !c.isCounter(ref.Symbol) {
			to = append(to, ref)
		}
	}
	return to
}

func (c *Construct) appendClauseExprs(to []ast.Node) []ast.Node {
	for _, clause := range c.Clauses {
		for _, e := range clause.Exprs {
			to = append(to, e)
		}
		for _, item := range clause.Items {
			if item.First != nil && clause.Name != "private" {
				to = append(to, item.First)
			}
			if item.Size != nil {
				to = append(to, item.Size)
			}
		}
	}
	return to
}

// decideSharing gives the variables that no clause names their attributes, in
// a construct and then in those within it, which depend on the outcome.
func (r *reader) decideSharing(c *Construct) {
	if !c.isBroken {
		r.checkOriginals(c)
		r.checkSinks(c)
		for _, ref := range c.free {
			if s := ref.Symbol; !s.IsThreadLocal && !c.isCounter(s) {
				r.decide(c, ref)
			}
		}
	}
	for _, inner := range c.children {
		r.decideSharing(inner)
	}
}

func (r *reader) decide(c *Construct, ref *ast.Ref) {
	s := ref.Symbol
	if c.outermost().is(Target) {
		r.decideForTarget(c, ref)
	}
	leaf := c.leaf(Parallel, Teams, Task, TaskLoop)
	if leaf == nil || c.names(s, attributeClauses...) || leaf.privatizes(s) {
		return
	}
	switch c.Clauses.Keyword("default") {
	case "none":
		r.Sema.Report(diag.Errorf(ref.Range(), "'%s' must be named in a clause such as 'shared(%[1]s)' or 'private(%[1]s)'", s.Name).
			WithNote(c.Clauses.Find("default").Range, "this asks for every variable to be named"))
	case "private":
		leaf.Private = append(leaf.Private, s)
	case "firstprivate":
		leaf.FirstPrivate = append(leaf.FirstPrivate, s)
	case "":
		if leaf.is(tasking...) && c.privatizerOf(s, slices.Index(c.Leaves, leaf)) != nil {
			leaf.FirstPrivate = append(leaf.FirstPrivate, s)
		}
	}
}

// decideForTarget copies scalars that are not mapped, as a device would.
func (r *reader) decideForTarget(c *Construct, ref *ast.Ref) {
	s, target := ref.Symbol, c.outermost()
	isMapped := slices.ContainsFunc(c.Clauses.Items("map", "has_device_addr"), func(item Item) bool {
		return item.Symbol == s && (item.IsWhole() || !s.Type.IsPointer())
	})
	if isMapped || r.isOnDevice(s) || c.names(s, "private", "firstprivate", "lastprivate", "linear", "reduction") {
		return
	}
	switch clause := c.defaultMapFor(s); {
	case clause == nil && s.Type.IsScalar(), clause != nil && clause.Keyword == "firstprivate":
		target.FirstPrivate = append(target.FirstPrivate, s)
	case clause != nil && clause.Keyword == "none" && !c.names(s, "map", "is_device_ptr", "shared"):
		r.Sema.Report(diag.Errorf(ref.Range(), "'%s' must be named in a clause such as 'map(%[1]s)' or 'firstprivate(%[1]s)'", s.Name).
			WithNote(clause.Range, "this asks for every variable to be named"))
	}
}

func (c *Construct) defaultMapFor(s *ast.Symbol) *Clause {
	category := "aggregate"
	if s.Type.IsPointer() {
		category = "pointer"
	} else if s.Type.IsScalar() {
		category = "scalar"
	}
	for _, clause := range c.Clauses {
		applies := len(clause.Modifiers) == 0 || clause.Modifiers[0] == category || clause.Modifiers[0] == "all"
		if clause.Name == "defaultmap" && clause.Keyword != "default" && applies {
			return clause
		}
	}
	return nil
}

func (c *Construct) names(s *ast.Symbol, clauses ...string) bool {
	return slices.ContainsFunc(c.Clauses, func(clause *Clause) bool {
		return slices.Contains(clauses, clause.Name) && find(clause.Items, s) != nil
	})
}

// ownFrame stands for the function in which a construct is orphaned.
var ownFrame = &Construct{}

// privatizerOf returns nil if the whole team shares a variable just outside a
// leaf of c. Otherwise it returns the construct in which it became private, or ownFrame.
func (c *Construct) privatizerOf(s *ast.Symbol, leafIndex int) *Construct {
	for leaves := c.Leaves[:leafIndex]; ; leaves = c.Leaves {
		for _, leaf := range slices.Backward(leaves) {
			if leaf.privatizes(s) || leaf == c.innermost() && c.isCounter(s) {
				return c
			}
			if leaf.is(Parallel, Teams, Target) {
				return nil
			}
		}
		switch c = c.parent; {
		case s.IsStatic && (c == nil || c.locals[s]):
			return nil
		case c == nil:
			return ownFrame
		case c.locals[s]:
			return c
		}
	}
}

// checkOriginals checks that a worksharing construct has one original for the
// team to reduce into or copy, and one for each thread to broadcast to.
func (r *reader) checkOriginals(c *Construct) {
	if !c.outermost().is(worksharing...) {
		return
	}
	for _, clause := range c.Clauses {
		for _, item := range clause.Items {
			s := item.Symbol
			switch owner := c.privatizerOf(s, 0); {
			case clause.Name == "copyprivate" && owner == nil && !s.IsThreadLocal:
				r.Sema.Errorf(item.Range, "'%s' is shared here, so there are no copies for 'copyprivate' to fill; make it private", s.Name)
			case owner == nil || !item.IsWhole() && s.Type.IsPointer():
			case clause.Name == "reduction" && owner == ownFrame:
				r.Sema.Errorf(item.Range, "the reduction variable '%s' must be shared, but each thread that calls this function has its own; make it static", s.Name)
			case words("reduction firstprivate lastprivate").has(clause.Name) && owner != ownFrame:
				r.Sema.Report(diag.Errorf(item.Range, "'%s' must be shared to be in this '%s' clause, but each thread has its own", s.Name, clause.Name).
					WithNote(owner.nameRange, "it is private in this '%s' region", owner.Name))
			}
		}
	}
}
