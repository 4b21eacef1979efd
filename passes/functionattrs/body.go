package functionattrs

import (
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
)

// A bodyRule proves an attribute that any one instruction can break. It assumes
// the attribute of calls within the component, and so proves it of all or none.
type bodyRule struct {
	kind ir.AttrKind
	// isMoot says that a function needs no proof.
	isMoot func(*ir.Function) bool
	breaks func(*ir.Instr) bool
	why    string
}

var bodyRules = []bodyRule{
	{
		kind:   ir.AttrNoUnwind,
		isMoot: having(ir.AttrNoUnwind),
		breaks: effect.MayBeSearchedPast,
		why:    "it throws nothing, and lets no exception of a callee through",
	},
	{
		kind:   ir.AttrNoFree,
		isMoot: func(f *ir.Function) bool { return f.Attrs.Fn.Has(ir.AttrNoFree) || onlyReads(f) },
		breaks: mayFree,
		why:    "it calls nothing that may free memory",
	},
	{
		kind:   ir.AttrNoSync,
		isMoot: having(ir.AttrNoSync),
		breaks: maySynchronize,
		why:    "neither it nor its callees have an ordered atomic or a volatile access",
	},
}

func having(kind ir.AttrKind) func(*ir.Function) bool {
	return func(f *ir.Function) bool { return f.Attrs.Fn.Has(kind) }
}

func mayFree(i *ir.Instr) bool { return i.Call != nil && !effect.CallIs(i, ir.AttrNoFree) }

// maySynchronize reports whether i may communicate with another thread. As in LLVM, even a monotonic atomic counts,
// and memcpy and its like do not unless they are volatile.
func maySynchronize(i *ir.Instr) bool {
	switch {
	case effect.IsVolatile(i):
		return true
	case i.Call != nil:
		return !effect.CallIs(i, ir.AttrNoSync) && !effect.IsBlockAccess(i)
	case i.Op == ir.OpFence:
		return i.SyncScope != "singlethread"
	}
	return i.Ordering > ir.Unordered
}

func (in *inference) inferFromBodies() {
	for _, rule := range bodyRules {
		needsProof := func(f *ir.Function) bool { return !rule.isMoot(f) }
		find := func(f *ir.Function) *obstacle { return in.findBreach(f, rule) }
		in.proveTogether(rule.kind, needsProof, find, rule.why)
	}
}

// findBreach returns the first instruction of f that breaks a rule, calls within the component aside.
func (in *inference) findBreach(f *ir.Function, rule bodyRule) *obstacle {
	for i := range f.Instrs() {
		switch {
		case !rule.breaks(i):
		case i.Op == ir.OpInvoke && rule.kind == ir.AttrNoUnwind:
			return at(i, "does not catch all that %s may throw", i.Callee())
		case i.Call != nil && effect.IsVolatile(i):
			return at(i, "has a volatile call of %s", i.Callee())
		case !in.inComponent(i.CalledFunc()):
			return lacking(i, rule.kind)
		}
	}
	return nil
}

// proveTogether gives an attribute to each function of the component that it
// applies to, unless find objects to any of them.
func (in *inference) proveTogether(kind ir.AttrKind, applies func(*ir.Function) bool, find finder, why string) {
	for _, f := range in.component {
		if !applies(f) {
			continue
		}
		o := findRival(f)
		if o == nil {
			o = find(f)
		}
		if o != nil {
			in.refuteAll(claimOn(f, kind), o, applies)
			return
		}
	}
	for _, f := range in.component {
		if applies(f) {
			in.settle(claimOn(f, kind), nil, why)
		}
	}
}

// dropConvergent needs no exact definition: any equivalent one could drop it too.
func (in *inference) dropConvergent() {
	isConvergent := having(ir.AttrConvergent)
	for _, f := range in.component {
		if !isConvergent(f) {
			continue
		}
		for i := range f.Instrs() {
			if effect.CallIs(i, ir.AttrConvergent) && !in.inComponent(i.CalledFunc()) {
				o := at(i, "has a convergent call of %s", i.Callee())
				in.refuteAll(claimOn(f, ir.AttrConvergent), o, isConvergent)
				return
			}
		}
	}
	for _, f := range in.component {
		if isConvergent(f) {
			f.Attrs.Fn = f.Attrs.Fn.Without(ir.AttrConvergent)
			in.confirm(claimOn(f, ir.AttrConvergent), "it calls nothing convergent")
		}
	}
}

// inferImplied adds the attributes that follow from those which a function now has.
func (in *inference) inferImplied() {
	for _, f := range in.component {
		for kind, why := range effect.Implied(f) {
			in.settle(claimOn(f, kind), nil, why)
		}
		if in.explains() && !f.Attrs.Fn.Has(ir.AttrMustProgress) {
			in.refute(claimOn(f, ir.AttrMustProgress), inHeader(f, "is not willreturn"))
		}
	}
}
