package link

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// internalizeWanted makes the definitions that came from this input internal,
// except those that something outside the module may need.
func (in *input) internalizeWanted() {
	eligible := in.findInternalizable()
	staysVisible := func(g ir.Global) bool { return !in.retired[g] && !g.Sym().Linkage.IsLocal() && !eligible[g] }
	for _, source := range in.wanted {
		g := in.out.Lookup(source.Name())
		if !eligible[g] {
			continue
		}
		if object := objectOf(g); object != nil && object.Sym().Comdat != nil {
			group := in.comdats[object.Sym().Comdat.Name]
			if slices.ContainsFunc(group.members, staysVisible) {
				continue
			}
			// The group must no longer be replaced by another module's.
			group.comdat.Kind = ir.ComdatNoDeduplicate
			if len(group.members) == 1 {
				g.Sym().Comdat = nil
			}
		}
		makeLocal(g, ir.Internal)
		in.remark(diag.Remarkf(g.Sym().Range, "%s is made internal", spell(g)))
	}
}

// findInternalizable returns the globals from this input that could be internal, were it not for their comdats.
func (in *input) findInternalizable() map[ir.Global]bool {
	eligible := map[ir.Global]bool{}
	for _, source := range in.wanted {
		if g := in.out.Lookup(source.Name()); g != nil && canInternalize(g) {
			eligible[g] = true
		}
	}
	used, _ := in.out.Lookup("llvm.used").(*ir.Variable)
	for _, part := range in.appended[used] {
		for _, address := range elements(part.Init()) {
			g, _ := address.(ir.Global)
			delete(eligible, g)
		}
	}
	return eligible
}

// canInternalize spares what the loader, the code generator or another library finds by name.
func canInternalize(g ir.Global) bool {
	s := g.Sym()
	if v, ok := g.(*ir.Variable); ok && v.ExternallyInitialized {
		return false
	}
	if _, isIFunc := g.(*ir.IFunc); isIFunc {
		return false
	}
	isReserved := strings.HasPrefix(s.Name(), intrinsic.Prefix) || strings.HasPrefix(s.Name(), "__stack_chk_")
	return !isReserved && !lacksDefinition(g) && !s.Linkage.IsLocal() && s.DLLStorage != ir.DLLExport
}
