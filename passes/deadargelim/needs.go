package deadargelim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/callgraph"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// needs says which slots are needed. A slot is a parameter, or a function for its result.
type needs struct {
	// mayChange has the functions whose types may change. All slots of any other are needed.
	mayChange map[*ir.Function]bool
	isNeeded  map[ir.Value]bool
	// feeders has, for each slot, those whose values only go on into it.
	feeders map[ir.Value][]ir.Value
}

func findNeeds(c *pass.Context) *needs {
	n := &needs{mayChange: map[*ir.Function]bool{}, isNeeded: map[ir.Value]bool{}, feeders: map[ir.Value][]ir.Value{}}
	for _, f := range c.Module.Funcs {
		n.mayChange[f] = mayChange(f)
		if !n.mayChange[f] && !f.IsDeclaration() && c.Wants(pass.Missed) {
			explainKept(c, f)
		}
	}
	var pending []ir.Value
	for _, f := range c.Module.Funcs {
		if !n.mayChange[f] {
			continue
		}
		for _, p := range f.Params {
			if n.isUsed(p, p) {
				pending = append(pending, p)
			}
		}
		if slices.ContainsFunc(callsOf(f), func(call *ir.Instr) bool { return n.isUsed(call, f) }) {
			pending = append(pending, f)
		}
	}
	for len(pending) > 0 {
		slot := pending[0]
		pending = pending[1:]
		if !n.isNeeded[slot] {
			n.isNeeded[slot] = true
			pending = append(pending, n.feeders[slot]...)
		}
	}
	return n
}

func mayChange(f *ir.Function) bool {
	return !f.IsDeclaration() && callgraph.HasKnownCallers(f) && !hasFixedType(f)
}

// explainKept says why a function that may not change keeps its first unused parameter.
func explainKept(c *pass.Context, f *ir.Function) {
	unused := slices.IndexFunc(f.Params, func(p *ir.Param) bool { return !p.HasUses() })
	if unused < 0 {
		return
	}
	var why string
	switch {
	case f.Name() == "main":
		why = "the system calls it"
	case !callgraph.IsOnlyCalled(f):
		why = "its address is taken, so not all its calls are known"
	case hasFixedType(f):
		why = "its attributes or its calls rely on its type"
	default:
		why = "another module may call it; static would allow it to go"
	}
	c.Missedf(f.Params[unused].Range.Or(f.Range), nil, "%s keeps the unused %s: %s", f, f.Params[unused], why)
}

// hasFixedType reports whether a function that is only ever called must keep its parameters and its result anyway.
func hasFixedType(f *ir.Function) bool {
	if f.Attrs.Fn.Has(ir.AttrNaked) || f.Attrs.Fn.Has(ir.AttrOptNone) || f.ValueType.IsVariadic() {
		return true
	}
	for i := range f.Instrs() {
		if isRigid(i) {
			return true
		}
	}
	isInFrame := func(attrs ir.AttrSet) bool { return attrs.Has(ir.AttrInAlloca) || attrs.Has(ir.AttrPreallocated) }
	return slices.ContainsFunc(callsOf(f), isRigid) || slices.ContainsFunc(f.Attrs.Params, isInFrame)
}

// isRigid reports whether an instruction is a call whose types must stay, as a bundle or a musttail may rely on them.
func isRigid(i *ir.Instr) bool {
	return i.Call != nil && (i.Call.Tail == ir.MustTail || len(i.Call.Bundles) > 0)
}

// isUsed reports whether something needs a value for itself. Where that only goes on into a slot, the slot that the
// value comes from is noted as a feeder.
func (n *needs) isUsed(value, slot ir.Value) bool {
	for use := range value.Uses() {
		user := use.Instr()
		var next ir.Value
		switch callee := user.CalledFunc(); {
		case user.Op == ir.OpRet && n.mayChange[user.Func()]:
			next = user.Func()
		case n.mayChange[callee] && use.Index() <= user.NumArgs():
			next = callee.Params[use.Index()-1]
		default:
			return true
		}
		n.feeders[next] = append(n.feeders[next], slot)
	}
	return false
}

func (n *needs) has(slot ir.Value) bool {
	f, _ := slot.(*ir.Function)
	if p, isParam := slot.(*ir.Param); isParam {
		f = p.Func()
	}
	return !n.mayChange[f] || n.isNeeded[slot]
}
