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
	eligible := map[ir.Global]bool{}
	for _, source := range in.wanted {
		if g := in.out.Lookup(source.Name()); g != nil && canInternalize(g) {
			eligible[g] = true
		}
	}
	if used, ok := in.out.Lookup("llvm.used").(*ir.Variable); ok {
		for _, part := range in.appended[used] {
			for _, address := range elements(part.Init()) {
				g, _ := address.(ir.Global)
				delete(eligible, g)
			}
		}
	}
	staysVisible := func(g ir.Global) bool { return !in.retired[g] && !g.Sym().Linkage.IsLocal() && !eligible[g] }
	for _, source := range in.wanted {
		g := in.out.Lookup(source.Name())
		if !eligible[g] {
			continue
		}
		s := g.Sym()
		if object := objectOf(g); object != nil && object.Sym().Comdat != nil {
			group := in.comdats[object.Sym().Comdat.Name]
			if slices.ContainsFunc(group.members, staysVisible) {
				continue
			}
			// The group must no longer be replaced by another module's.
			if group.comdat.Kind = ir.ComdatNoDeduplicate; len(group.members) == 1 {
				s.Comdat = nil
			}
		}
		s.Linkage, s.Visibility, s.DSOLocal = ir.Internal, ir.DefaultVisibility, true
		in.remark(diag.Remarkf(s.Range, "%s is made internal", spell(g)))
	}
}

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
