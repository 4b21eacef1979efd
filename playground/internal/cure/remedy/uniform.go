package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/core/diag"
)

// A barrier, also that of a single, must be met by all the threads of a team, and equally often. A trial may see that
// by luck: in for (i = id; i < n; i += threads) it does if n is a multiple of the team. So this file reads from the
// text where the number of the thread decides the way.

// isRunByAll reports whether all the threads of a team may run a block together. In a function without a region that
// depends on the callers.
func (p *Problem) isRunByAll(block *outline.Stmt) bool {
	if block.Is("parallel") {
		return block.Pragma.Name == "parallel"
	}
	outer := block.Enclosing(func(s *outline.Stmt) bool { return s.Pragma != nil })
	isForSome := block.Enclosing(p.testsThread) != nil
	return block.Kind == outline.Block && !isForSome && (outer == nil || outer.Pragma.Name == "parallel")
}

// An expression is a part of a statement's own text.
type expression struct {
	stmt *outline.Stmt
	at   diag.Range
}

// testsThread reports whether a statement has a condition that is computed from the number of the thread.
func (p *Problem) testsThread(s *outline.Stmt) bool {
	pending := []expression{{stmt: s, at: s.Condition}}
	for i := 0; i < len(pending); i++ {
		e := pending[i]
		asks := func(call *outline.Call) bool {
			return call.Name == "omp_get_thread_num" && outline.Covers(e.at, call.Range)
		}
		if slices.ContainsFunc(e.stmt.Calls, asks) {
			return true
		}
		for _, use := range e.stmt.UsesIn(e.at) {
			for _, origin := range p.originsOf(use) {
				pending = appendNew(pending, origin)
			}
		}
	}
	return false
}

// originsOf returns the values that a use may read from a variable of the thread's own. What is shared has none here,
// since all threads read the same from it.
func (p *Problem) originsOf(use *outline.Use) (origins []expression) {
	v := use.Variable
	region := use.Stmt.Enclosing((*outline.Stmt).IsRegion)
	isOwn := v.IsThreadLocal || region == nil && !v.IsStatic || region != nil && isThreadsOwn(v, region)
	if !isOwn {
		return nil
	}
	// One variable may count several loops, of which each sets it anew.
	counts := func(s *outline.Stmt) bool { return s.Counting != nil && s.Counting.Counter == v }
	loop := use.Stmt.Enclosing(counts)
	if counts(use.Stmt) {
		loop = use.Stmt
	}
	for _, store := range those(v.Uses, writes) {
		if loop == nil || loop.Contains(store.Stmt) {
			origins = append(origins, expression{stmt: store.Stmt, at: store.Stored.Range})
		}
	}
	if v.Declaration != nil && (loop == nil || loop == v.Declaration) {
		origins = append(origins, expression{stmt: v.Declaration, at: v.Initial.Range})
	}
	f := use.Stmt.Function
	position := slices.Index(f.Params, v)
	for _, call := range p.Program.CallsOf(f.Name) {
		if loop == nil && position >= 0 && position < len(call.Args) {
			origins = append(origins, expression{stmt: call.Stmt, at: call.Args[position].Range})
		}
	}
	return origins
}
