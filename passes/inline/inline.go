// Package inline replaces calls by the bodies of their callees.
//
// obstacle.go says when that cannot be done, and cost.go when it pays. Both look at the callee as it would be for one
// call, with its constant arguments folded in (preview.go). copy.go copies that body, splice.go puts it in the call's
// place, and unwind.go and debug.go see to exceptions and to debug information. sweep.go removes what is left unused.
package inline

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is inline.
var Pass = pass.Pass{
	Name:        "inline",
	Description: "replace a call by the callee's body, if that is small or is called only there",
	Options:     []string{"threshold="},
	OnComponent: runOnComponent,
	Sweep:       sweep,
}

// Always is always-inline.
var Always = pass.Pass{
	Name:        "always-inline",
	Description: "inline only the calls of alwaysinline functions",
	OnModule:    runAlways,
	Sweep:       sweep,
}

func runOnComponent(c *pass.Context, component []*ir.Function) (changed bool) {
	for _, f := range component {
		in := &inliner{Context: c, caller: f, component: component}
		changed = in.run() || changed
	}
	return changed
}

func runAlways(c *pass.Context) (changed bool) {
	for _, f := range c.Module.Funcs {
		in := &inliner{Context: c, caller: f, isOnlyAlways: true}
		changed = in.run() || changed
	}
	return changed
}

// An inliner works through the calls of one function, and those that inlining brings into it.
type inliner struct {
	*pass.Context
	caller *ir.Function
	// component has the functions that are still being worked on, if the pass goes by components.
	component    []*ir.Function
	isOnlyAlways bool
	pending      []site
	// seams are the blocks that inlining has made. Those that only continue another are merged into it at the end.
	seams []*ir.Block
	// growth counts the instructions that have been copied in.
	growth int
}

// A site is a call, and the bodies that it has come from.
type site struct {
	call   *ir.Instr
	origin *origin
}

// An origin is a function that has been inlined, and where the call of it came from. A call that leads back to one of
// its origins is recursive, and would be inlined for ever.
type origin struct {
	callee *ir.Function
	outer  *origin
}

func (o *origin) includes(f *ir.Function) bool {
	for ; o != nil; o = o.outer {
		if o.callee == f {
			return true
		}
	}
	return false
}

// run takes the last call first, so that splitting a block at each never moves the same instructions twice.
func (in *inliner) run() (changed bool) {
	in.addCalls(in.caller.Blocks, nil)
	for len(in.pending) > 0 {
		next := in.pending[len(in.pending)-1]
		in.pending = in.pending[:len(in.pending)-1]
		changed = in.consider(next) || changed
	}
	if changed {
		in.closeSeams()
	}
	return changed
}

// addCalls queues the calls of definitions in some blocks. The origin is nil for the caller's own.
func (in *inliner) addCalls(blocks []*ir.Block, from *origin) {
	for _, b := range blocks {
		for i := range b.Instrs() {
			if callee := i.CalledFunc(); callee != nil && !callee.IsDeclaration() {
				in.pending = append(in.pending, site{call: i, origin: from})
			}
		}
	}
}

// consider inlines a call, or says why not.
func (in *inliner) consider(s site) (isInlined bool) {
	call, callee := s.call, s.call.CalledFunc()
	isAlways := effect.CallIs(call, ir.AttrAlwaysInline) && !call.Call.Attrs.Fn.Has(ir.AttrNoInline)
	if in.isOnlyAlways && !isAlways {
		return false
	}
	at := call.Range.Or(in.caller.Range)
	if why := in.whyForbidden(s, isAlways); why != "" {
		in.Missedf(at, nil, "%s is not inlined into %s: %s", callee, in.caller, why)
		return false
	}
	threshold := noThreshold
	if !isAlways {
		threshold = in.threshold(call)
	}
	body := previewOf(call, threshold)
	if body.cost > body.limit() {
		const format = "%s is not inlined into %s: it costs more than the threshold of %d%s"
		in.Missedf(at, nil, format, callee, in.caller, threshold, in.adviceOnCost(call))
		return false
	}
	if blamed, why := body.obstacle(isAlways); why != "" {
		in.Missedf(at, blamed, "%s is not inlined into %s: %s", callee, in.caller, why)
		return false
	}
	in.Remarkf(at, "%s is inlined into %s: %s", callee, in.caller, body.reason(isAlways))
	copied := in.splice(body)
	in.addCalls(copied, &origin{callee: callee, outer: s.origin})
	in.retire(callee)
	return true
}

// adviceOnCost says how to inline a call that costs too much, unless something else is in its way too.
func (in *inliner) adviceOnCost(call *ir.Instr) string {
	if !in.Wants(pass.Missed) {
		return ""
	}
	callee := call.CalledFunc()
	mayBeForced := historyOf(in.Context).mayBeForced
	if _, isKnown := mayBeForced[callee]; !isKnown {
		whole := &preview{call: call, callee: callee, blocks: callee.Blocks}
		_, why := whole.obstacle(true)
		mayBeForced[callee] = why == ""
	}
	if !mayBeForced[callee] {
		return ""
	}
	return "; alwaysinline would force it"
}

// closeSeams merges each new block that only continues another into that one.
func (in *inliner) closeSeams() {
	isSeam := map[*ir.Block]bool{}
	for _, b := range in.seams {
		isSeam[b] = true
	}
	for _, b := range slices.Clone(in.caller.Blocks) {
		for b.Terminator() != nil && isSeam[cfgedit.Absorbable(b)] {
			cfgedit.Absorb(b)
		}
	}
	in.caller.EraseBlocks(func(b *ir.Block) bool { return b.First() == nil })
}
