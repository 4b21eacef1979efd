package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
)

// scanned returns the items of the reductions that have the inscan modifier.
func (c *Construct) scanned() []Item { return c.Clauses.reducedWith(KeyInScan) }

// checkScan checks a scan directive against the loop around it.
func (r *reader) checkScan(c, outer *Construct) {
	if outer == nil || len(outer.scanned()) == 0 {
		r.Sema.Errorf(c.nameRange,
			"'#pragma omp scan' must be in a loop with a clause such as 'reduction(inscan, +: sum)'")
		return
	}
	listed := c.Clauses.Items(ClauseInclusive, ClauseExclusive)
	for _, item := range listed {
		if find(outer.scanned(), item.Symbol) == nil {
			r.Sema.Errorf(item.Range, "'%s' is in no 'inscan' reduction of the loop", item.Range.Text())
		}
	}
	for _, item := range outer.scanned() {
		if find(listed, item.Symbol) == nil && len(listed) > 0 {
			r.Sema.Errorf(c.nameRange, "this scan must list '%s', as the loop's 'inscan' reduction does",
				item.Symbol.Name)
		}
	}
}

// splitAtScan divides the body of a loop that scans into its two phases.
func (r *reader) splitAtScan(c *Construct, nest *Nest) {
	isScan := func(inner *Construct) bool { return inner != nil && inner.outermost().is(Scan) }
	stmts := statementsOf(nest.Body)
	at := slices.IndexFunc(stmts, func(stmt ast.Stmt) bool { return isScan(constructOf(stmt)) })
	scans := slices.DeleteFunc(slices.Clone(c.children), func(inner *Construct) bool { return !isScan(inner) })
	if at < 0 || len(scans) > 1 {
		r.Sema.Errorf(c.nameRange,
			"a loop with an 'inscan' reduction needs one '#pragma omp scan' directly in its body")
		return
	}
	extent := ast.Extent{At: nest.Body.Range()}
	before := &ast.Block{Extent: extent, Stmts: stmts[:at]}
	after := &ast.Block{Extent: extent, Stmts: stmts[at+1:]}
	declaredBefore := func(s *ast.Symbol) bool {
		return slices.ContainsFunc(before.Stmts, func(stmt ast.Stmt) bool { return declares(stmt, s) })
	}
	if ref := findRef(after, declaredBefore); ref != nil {
		r.Sema.Errorf(ref.Range(), "'%s' is declared before '#pragma omp scan', so it cannot be used after it",
			ref.Symbol.Name)
	}
	nest.IsExclusiveScan = scans[0].Clauses.Has(ClauseExclusive)
	if nest.IsExclusiveScan {
		nest.ScanInput, nest.Body = after, before
	} else {
		nest.ScanInput, nest.Body = before, after
	}
}
