// Package blame puts what alias analysis found into the words of a remark.
package blame

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Name returns "the store on line 9" or "the call of @f on line 3". It costs nothing if no remark is wanted.
func Name(c *pass.Context, i *ir.Instr) string {
	if !c.Explain {
		return ""
	}
	name := "the " + i.Op.String()
	if callee := i.CalledFunc(); callee != nil {
		name = c.Sprintf("the call of %s", callee)
	} else if i.Ordering > ir.Unordered {
		name = fmt.Sprintf("the %s %s", i.Ordering, i.Op)
	}
	if !i.Range.IsValid() {
		return name
	}
	return fmt.Sprintf("%s on line %d", name, i.Range.Position().Line)
}

// Memory returns "@g" for a variable, and "*%p" for what any other pointer points to.
func Memory(c *pass.Context, address ir.Value) string {
	if !c.Explain {
		return ""
	}
	if _, isGlobal := address.(ir.Global); isGlobal || pointer.OperationOf(address).Op == ir.OpAlloca {
		return c.Sprintf("%s", address)
	}
	if object := pointer.Base(address); object != address {
		return c.Sprintf("this part of %s", Memory(c, object))
	}
	return c.Sprintf("*%s", address)
}

// Conflict says that an instruction may read or write a location, why, and what would rule that out:
// "the store on line 9 may write *%p; restrict on %p would rule that out".
func Conflict(c *pass.Context, a alias.Analysis, culprit *ir.Instr, access ir.Access, at alias.Location) string {
	return TestedConflict(c, a, culprit, access, at, func() bool { return false })
}

// TestedConflict is [Conflict], but says "would allow it" if isAllowed holds once the parameter is restrict.
func TestedConflict(
	c *pass.Context, a alias.Analysis, culprit *ir.Instr, access ir.Access, at alias.Location, isAllowed func() bool,
) string {
	if !c.Explain {
		return ""
	}
	name, memory := Name(c, culprit), Memory(c, at.Pointer)
	if alias.Orders(culprit) {
		return fmt.Sprintf("%s may let another thread %s %s", name, access, memory)
	}
	claim := fmt.Sprintf("%s may %s %s", name, access, memory)
	if culprit.Call != nil {
		return claim + aboutCall(c, a, culprit, at)
	}
	if culprit.Address() == nil {
		return claim
	}
	answer := a.Alias(alias.Of(culprit), at)
	if answer.Kind == alias.Must || answer.Kind == alias.Partial {
		return fmt.Sprintf("%s %ss %s", name, access, memory)
	}
	if answer.Kind == alias.No { // A load that is atomic itself is not moved past another atomic.
		return name + " is atomic"
	}
	switch param := toRestrict(a, alias.Of(culprit), at); {
	case param == nil:
		return fmt.Sprintf("%s, since %s", claim, answer.Reason)
	case holdsIfRestrict(param, isAllowed):
		return c.Sprintf("%s; restrict on %s would allow it", claim, param)
	default:
		return c.Sprintf("%s; restrict on %s would rule that out", claim, param)
	}
}

// holdsIfRestrict makes a test while a parameter is noalias.
func holdsIfRestrict(param *ir.Param, holds func() bool) bool {
	attrs := &param.Func().Attrs
	original := *attrs
	defer func() { *attrs = original }()
	attrs.SetParam(param.Index(), param.Attrs().WithKinds(ir.AttrNoAlias))
	return holds()
}

func aboutCall(c *pass.Context, a alias.Analysis, call *ir.Instr, at alias.Location) string {
	callee := call.CalledFunc()
	object := pointer.Object(at.Pointer)
	switch {
	case a.EffectUnasked(call, at) == ir.NoAccess:
		return " through an argument"
	case alias.IsLocal(object) && a.HasEscaped(object, call):
		return ", whose address has escaped"
	case alias.IsLocal(object) && alias.MayWait(call):
		return ", or wait for a thread that does"
	case callee != nil && callee.IsDeclaration() && effect.CallMemory(call) == ir.EffectsEverywhere(ir.ReadWriteAccess):
		return c.Sprintf(", since nothing says which memory %s touches", callee)
	}
	return ""
}

// toRestrict returns a parameter whose being restrict would tell two locations apart, or nil. It tries that out.
func toRestrict(a alias.Analysis, culprit, at alias.Location) *ir.Param {
	areApart := func() bool { return a.Alias(culprit, at).Kind == alias.No }
	for _, location := range []alias.Location{at, culprit} {
		param, isParam := pointer.Object(location.Pointer).(*ir.Param)
		if isParam && holdsIfRestrict(param, areApart) {
			return param
		}
	}
	return nil
}
