// Package functionattrs infers the attributes of functions, of their results
// and of their parameters, and says what stands in the way of the others.
//
// It proves what LLVM 22's passes of the same names prove, and no more. Each
// rule returns either nothing or the [obstacle] that stopped it, so a remark
// gives the very reason for the result.
package functionattrs

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/callgraph"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

const skipNonRecursive = "skip-non-recursive-function-attrs"

// Pass is function-attrs.
var Pass = pass.Pass{
	Name:        "function-attrs",
	Description: "infer attributes of functions, results and arguments, callees first",
	Level:       pass.CGSCC,
	Options:     []string{skipNonRecursive},
	Run:         run,
}

// An inference works on one strongly connected component of the call graph at a time.
type inference struct {
	*journal
	layout *ir.Layout
	// scc holds the component's functions, less those that must be left alone.
	scc []*ir.Function
	// componentOf names each function's component by its first member.
	componentOf map[*ir.Function]*ir.Function
}

// rules are in the order in which they apply: each may use what those before it found.
var rules = []func(*inference){
	eachExact((*inference).inferReturned),
	(*inference).inferMemory,
	(*inference).inferParams,
	eachExact((*inference).inferInitializes),
	(*inference).dropConvergent,
	proving(ir.AttrNoReturn, findReturn, "no path through it reaches a ret"),
	proving(ir.AttrCold, findWarmPath, "every path through it meets a cold call"),
	eachExact((*inference).inferWillReturn),
	(*inference).inferNoUndef,
	(*inference).inferNoAlias,
	(*inference).inferNonNull,
	(*inference).inferFromBodies,
	proving(ir.AttrNoRecurse, findRecursion, "nothing that it calls can call it back"),
	(*inference).inferImplied,
}

func run(c *pass.Context) {
	in := &inference{journal: newJournal(c), layout: c.Module.Layout(), componentOf: map[*ir.Function]*ir.Function{}}
	for _, scc := range callgraph.BottomUp(c.Module) {
		isLeaf := c.Has(skipNonRecursive) && len(scc) == 1 && !mentionsItself(scc[0])
		in.enter(scc)
		switch {
		case len(in.scc) == 0:
		case isLeaf:
			in.inferParams()
		default:
			for _, rule := range rules {
				rule(in)
			}
		}
	}
	in.report(func(f *ir.Function) bool { return in.componentOf[f] != nil })
}

func (in *inference) enter(scc []*ir.Function) {
	in.scc = slices.DeleteFunc(scc, func(f *ir.Function) bool { return findExemption(f) != nil })
	for _, f := range in.scc {
		in.componentOf[f] = in.scc[0]
	}
}

// inSCC reports whether f, which may be nil, is in the current component.
func (in *inference) inSCC(f *ir.Function) bool { return in.componentOf[f] == in.scc[0] }

func mentionsItself(f *ir.Function) (found bool) {
	for i := range f.Instrs() {
		callgraph.EachGlobal(i, func(g ir.Global) { found = found || g == f })
	}
	return found
}

// findExemption returns why a function's body must not be looked at, if there is a reason.
func findExemption(f *ir.Function) *obstacle {
	for _, kind := range []ir.AttrKind{ir.AttrOptNone, ir.AttrNaked, ir.AttrPresplitCoroutine} {
		if f.Attrs.Fn.Has(kind) {
			return inHeader(f, "is %s", kind)
		}
	}
	return nil
}

// findRival returns why the body that runs may not be the one at hand. Even an
// equivalent one may have been optimised less, and so do more.
func findRival(f *ir.Function) *obstacle {
	switch {
	case f.Linkage != ir.External && !f.Linkage.IsLocal():
		return inHeader(f, "is %s, so the linker may pick another definition", f.Linkage)
	case f.Attrs.Fn.Has(ir.AttrNoBuiltin):
		return inHeader(f, "is nobuiltin, so a call may be taken for the library's function instead")
	case f.Linkage == ir.External && !f.DSOLocal && !f.ImpliesDSOLocal() && allowsInterposition(f.Module()):
		return inHeader(f, "is not dso_local, so the loader may pick another definition")
	}
	return nil
}

func allowsInterposition(m *ir.Module) bool {
	flag := ir.ValueOf(m.Flag("SemanticInterposition"))
	return flag != nil && !ir.IsZero(flag)
}

// eachExact returns a rule that looks at one function at a time, if its body is the one that runs.
func eachExact(infer func(*inference, *ir.Function)) func(*inference) {
	return func(in *inference) {
		for _, f := range in.scc {
			if findRival(f) == nil {
				infer(in, f)
			}
		}
	}
}

// proving returns the rule that gives a function an attribute unless find objects.
func proving(kind ir.AttrKind, find func(*ir.Function) *obstacle, why string) func(*inference) {
	return eachExact(func(in *inference, f *ir.Function) {
		if c := claimOn(f, kind); !c.holds() {
			in.settle(c, find(f), why)
		}
	})
}

// refuteAll fails a claim for every function of the component that it would
// apply to, since they stand or fall together and one of them has an obstacle.
func (in *inference) refuteAll(culprit claim, o *obstacle, applies func(*ir.Function) bool) {
	in.refute(culprit, o)
	for _, f := range in.scc {
		if c := claimOn(f, culprit.kind); in.explains() && c != culprit && applies(f) {
			in.refute(c, inCycleWith(culprit))
		}
	}
}
