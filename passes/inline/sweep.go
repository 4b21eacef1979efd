package inline

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A history is what the pass keeps from one caller to the next.
type history struct {
	// inlined has the functions that it has inlined so far.
	inlined map[*ir.Function]bool
	// mayBeForced says of those that cost too much whether alwaysinline would help.
	mayBeForced map[*ir.Function]bool
}

func historyOf(c *pass.Context) *history {
	return pass.State(c, func(*pass.Context) *history {
		return &history{inlined: map[*ir.Function]bool{}, mayBeForced: map[*ir.Function]bool{}}
	})
}

// retire notes that a function has been inlined. If that was its last use, its body goes at once, so that the calls in
// it no longer count among those of its callees.
func (in *inliner) retire(callee *ir.Function) {
	historyOf(in.Context).inlined[callee] = true
	isFinished := !in.isOnlyAlways && !slices.Contains(in.component, callee)
	if isFinished && callee.Linkage.IsLocal() && callee.Comdat == nil && !callee.HasUses() {
		callee.EraseBlocks(func(*ir.Block) bool { return true })
		ir.NewBuilder(ir.AtEnd(callee.NewBlock(""))).Unreachable().Range = callee.Range
		in.Analyses.FunctionChanged(callee, 0)
	}
}

// sweep erases the functions that have been inlined everywhere, and that no other module can need from this one.
func sweep(c *pass.Context) (changed bool) {
	inlined := historyOf(c).inlined
	members := map[*ir.Comdat]int{}
	for g := range c.Module.Globals() {
		members[g.Sym().Comdat]++
	}
	discardable := []ir.Linkage{ir.Private, ir.Internal, ir.LinkOnceODR, ir.AvailableExternally}
	c.Module.Erase(func(g ir.Global) bool {
		f, _ := g.(*ir.Function)
		if !inlined[f] || f.HasUses() || !slices.Contains(discardable, f.Linkage) {
			return false
		}
		if f.Comdat != nil && members[f.Comdat] > 1 {
			return false
		}
		c.Remarkf(f.Range, "%s is removed: all its calls are inlined", f)
		changed = true
		return true
	})
	return changed
}
