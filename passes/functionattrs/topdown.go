package functionattrs

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/callgraph"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// TopDownPass is rpo-function-attrs.
var TopDownPass = pass.Pass{
	Name:        "rpo-function-attrs",
	Description: "infer norecurse for internal functions from their callers, callers first",
	Run:         runTopDown,
}

func runTopDown(c *pass.Context) {
	j := newJournal(c)
	for _, scc := range slices.Backward(callgraph.BottomUp(c.Module)) {
		for _, f := range scc {
			if claim := claimOn(f, ir.AttrNoRecurse); f.Linkage == ir.Internal && !claim.holds() {
				j.settle(claim, findRecursiveUse(f), "it is internal, and only norecurse functions call it")
			}
		}
	}
	if !c.Explain {
		return
	}
	r := j.newReporter()
	for _, f := range c.Module.Funcs {
		if claim := claimOn(f, ir.AttrNoRecurse); j.verdicts[claim] != (verdict{}) {
			r.claim(claim)
		}
	}
}

func findRecursiveUse(f *ir.Function) (earliest *obstacle) {
	for use := range f.Uses() {
		switch i := use.Instr(); {
		case i == nil:
			earliest = inHeader(f, "has its address taken by a constant")
		case i.Call == nil || use.Index() != 0:
			earliest = at(i, "has its address taken")
		case !i.Func().Attrs.Fn.Has(ir.AttrNoRecurse):
			earliest = at(i, "is called by %s, which is not norecurse", i.Func())
		}
	}
	return earliest
}
