package openmpopt

import (
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// markSteady tells the body of each region which of the variables that it shares cannot change while it runs. It sees
// only their addresses, so it would load a bound or a pointer again after every store.
//
// Such a variable is a local of the function that forks, and this body only loads it. Nothing else can write it
// meanwhile if no region keeps its address, since the thread that owns it is in the region too.
func markSteady(c *pass.Context, f *ir.Function) (changed bool) {
	for _, region := range callsIn(f, fork) {
		body := bodyOf(region)
		if body == nil || ir.OnlyUser(body) != region || body.Attrs.Fn.Has(ir.AttrOptNone) {
			continue
		}
		for n, shared := range region.Args()[firstShared:] {
			param := body.Params[threadParams+n]
			variable := ir.MadeBy(shared, ir.OpAlloca)
			if variable == nil || !param.HasUses() || param.Attrs().Has(ir.AttrNoAlias) {
				continue
			}
			if isOnlyAccessed(param, ir.ReadAccess) && isKnownOnlyToRegions(variable, region) {
				const format = "%s of %s becomes noalias: the region only reads that variable, and nothing can write it"
				c.Remarkf(variable.Range.Or(f.Range), format, param, body)
				body.Attrs.SetParam(param.Index(), param.Attrs().WithKinds(ir.AttrNoAlias, ir.AttrReadOnly))
				changed = true
			}
		}
	}
	return changed
}

// isOnlyAccessed reports whether each use of a pointer is as the address of an access that is allowed.
func isOnlyAccessed(address *ir.Param, allowed ir.Access) bool {
	for use := range address.Uses() {
		if !isAddressOperand(use) || effect.Access(use.Instr())&^allowed != 0 {
			return false
		}
	}
	return true
}

func isAddressOperand(use *ir.Use) bool {
	i := use.Instr()
	return i.Op == ir.OpLoad || i.Op == ir.OpStore && use.Index() == 1
}

// isKnownOnlyToRegions reports whether a variable's address goes nowhere but to regions that do not keep it, and to
// one of them only once.
func isKnownOnlyToRegions(variable, once *ir.Instr) bool {
	passings := 0
	for use := range variable.Uses() {
		user := use.Instr()
		if isAddressOperand(use) || effect.IsIntrinsic(user, "lifetime") {
			continue
		}
		body := bodyOf(user)
		shared := use.Index() - 1 - firstShared // The callee is the operand before the arguments.
		if body == nil || shared < 0 || shared >= len(body.Params)-threadParams {
			return false
		}
		if !isOnlyAccessed(body.Params[threadParams+shared], ir.ReadWriteAccess) {
			return false
		}
		if user == once {
			passings++
		}
	}
	return passings == 1
}
