package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/diag"
)

var (
	worksharing = []Kind{For, Sections, Section, Single, Scope}
	tasking     = []Kind{Task, TaskLoop}
	oneAtATime  = []Kind{Critical, Ordered, Master, Masked}
)

// nestingRules lists what cannot stand directly within what.
var nestingRules = []struct {
	inner, outer []Kind
	why          string
}{
	{[]Kind{For, Sections, Single, Scope}, slices.Concat(worksharing, tasking, oneAtATime),
		"all threads of the team must reach it; give it a team of its own with 'parallel', or leave it out"},
	{[]Kind{Barrier}, slices.Concat(worksharing, tasking, oneAtATime), "not all threads of the team would reach it"},
	{[]Kind{Master, Masked}, slices.Concat(worksharing, tasking), "any thread may be running this code"},
	{[]Kind{Ordered}, []Kind{Critical, Ordered, Task}, "waiting for an earlier iteration there could deadlock"},
}

// exclusiveContents lists all that can stand directly within some constructs.
var exclusiveContents = map[Kind][]Kind{
	AtomicAccess: {},
	Simd:         {AtomicAccess, Simd, Loop, Ordered, Scan, Tile, Unroll},
	Loop:         {AtomicAccess, Simd, Loop, Parallel, Tile, Unroll},
	Teams:        {AtomicAccess, Distribute, Loop, Parallel},
}

// cancellable lists, for each argument of cancel, what the directive must stand directly within.
var cancellable = map[string][]Kind{
	"parallel": {Parallel}, "for": {For}, "sections": {Sections, Section}, "taskgroup": tasking,
}

// enclosing returns the construct around c, looking through loop transformations.
func (c *Construct) enclosing() *Construct {
	outer := c.parent
	for outer != nil && outer.innermost().is(Tile, Unroll) {
		outer = outer.parent
	}
	return outer
}

// checkNesting checks a directive against the constructs around it, and binds it to them.
func (r *reader) checkNesting(c *Construct) {
	outer := c.enclosing()
	if outer != nil {
		if why := whyNotWithin(c, outer); why != "" {
			r.nestingError(c, outer, why)
			return
		}
	}
	if c.isBroken || outer != nil && outer.isBroken {
		return
	}
	switch c.outermost().Kind {
	case Section:
		if outer == nil || !outer.innermost().is(Sections) {
			r.Sema.Errorf(c.nameRange, "'#pragma omp section' must be directly inside '#pragma omp sections'")
		}
	case Scan:
		r.checkScan(c, outer)
	case Critical:
		r.checkReentry(c)
	case Ordered:
		r.checkOrdered(c, outer)
	case Cancel, CancellationPoint:
		r.bindCancel(c, outer)
	}
	if c.innermost().is(Loop) {
		r.bindLoop(c, outer)
	}
}

func (r *reader) nestingError(c, outer *Construct, why string) {
	r.Sema.Report(diag.Errorf(c.nameRange, "'#pragma omp %s' cannot be inside this '%s' region: %s", c.Name, outer.Name, why).
		WithNote(outer.nameRange, "the '%s' region starts here", outer.Name))
}

func whyNotWithin(c, outer *Construct) string {
	inner, around := c.outermost(), outer.innermost().Kind
	if outer.IsSimd {
		around = Simd
	}
	if allowed, isExclusive := exclusiveContents[around]; isExclusive && !inner.is(allowed...) {
		if len(allowed) == 0 {
			return "no directive can"
		}
		names := make([]string, len(allowed))
		for i, kind := range allowed {
			names[i] = string(kind)
		}
		return "only " + oneOf(names) + " can"
	}
	switch {
	case inner.is(Teams) && around != Target:
		return "it can be only in a 'target' region, or in none"
	case inner.is(Distribute) && around != Teams:
		return "it must be directly in a 'teams' region"
	}
	for _, rule := range nestingRules {
		if inner.is(rule.inner...) && slices.Contains(rule.outer, around) {
			return rule.why
		}
	}
	return ""
}

func (r *reader) checkReentry(c *Construct) {
	for outer := c.parent; outer != nil; outer = outer.parent {
		if outer.innermost().is(Critical) && outer.Argument == c.Argument {
			r.nestingError(c, outer, "they have the same name, so the thread would wait for itself")
			return
		}
	}
}

func (r *reader) checkOrdered(c, outer *Construct) {
	isDoacross := c.association() == standalone
	switch {
	case outer == nil && isDoacross:
		r.Sema.Errorf(c.nameRange, "a doacross dependence must be directly inside a loop with an 'ordered(n)' clause")
	case outer == nil:
	case outer.IsSimd && !c.Clauses.Has("simd"):
		r.nestingError(c, outer, "in a simd loop it must be 'ordered simd'")
	case outer.IsSimd && !c.Clauses.Has("threads"):
	case !outer.Clauses.Has("ordered"):
		r.nestingError(c, outer, "it needs a worksharing loop with an 'ordered' clause")
	case isDoacross && outer.Clauses.Number("ordered") == 0:
		r.nestingError(c, outer, "a doacross dependence needs the number of loops, as in 'ordered(1)'")
	case !isDoacross && outer.Clauses.Number("ordered") > 0:
		r.nestingError(c, outer, "with 'ordered(n)' it must have a 'doacross' or a 'depend' clause")
	}
}

func (r *reader) bindCancel(c, outer *Construct) {
	kinds := cancellable[c.Argument]
	if outer == nil || !outer.innermost().is(kinds...) {
		r.Sema.Errorf(c.nameRange, "'#pragma omp %s %s' must be directly inside a '%s' region", c.Name, c.Argument, kinds[0])
		return
	}
	if outer.innermost().is(Section) && outer.parent != nil {
		outer = outer.parent
	}
	if !c.outermost().is(Cancel) {
		return
	}
	target := outer.innermost()
	target.IsCancellable = true
	if clause := target.Clauses.Find("nowait", "ordered"); clause != nil {
		r.nestingError(c, outer, "a construct that is '"+clause.Name+"' cannot be cancelled")
	}
}

func (r *reader) bindLoop(c, outer *Construct) {
	loop := c.innermost()
	var around *Leaf
	if len(c.Leaves) > 1 {
		around = c.Leaves[len(c.Leaves)-2]
	} else if outer != nil {
		around = outer.innermost()
	}
	switch loop.Binding = c.Clauses.Keyword("bind"); {
	case loop.Binding == "parallel" && around != nil && around.is(slices.Concat(worksharing, tasking, oneAtATime)...):
		r.nestingError(c, outer, "with 'bind(parallel)' all threads of the team must reach it")
	case loop.Binding != "":
	case around == nil:
		r.Sema.Errorf(c.nameRange, "'#pragma omp loop' outside any other construct needs a 'bind' clause")
	case around.is(Parallel, Teams):
		loop.Binding = string(around.Kind)
	default:
		loop.Binding = "thread"
	}
}

// sections returns the parts of a sections construct, of which the first needs no directive.
func (r *reader) sections(c *Construct, body ast.Stmt) []ast.Stmt {
	block, isBlock := body.(*ast.Block)
	if !isBlock {
		r.Sema.Errorf(body.Range(), "the body of '#pragma omp %s' must be in braces", c.Name)
		return nil
	}
	for i, stmt := range block.Stmts {
		inner := constructOf(stmt)
		if _, isDecl := stmt.(*ast.Decl); isDecl {
			r.Sema.Errorf(stmt.Range(), "a declaration cannot stand between sections; put it in one, or before '#pragma omp %s'", c.Name)
		} else if i > 0 && (inner == nil || !inner.outermost().is(Section)) {
			r.Sema.Errorf(stmt.Range(), "this statement is in no section; put braces around the statements of each")
		}
	}
	return block.Stmts
}
