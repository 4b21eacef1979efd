package rules

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// A convergent call, such as a GPU's barrier, depends on which threads reach it together. A token from one of these
// intrinsics names that set of threads: 'entry' those that called the function, 'loop' those in one iteration, and
// 'anchor' whichever happen to be there.
const convergenceFamily = "experimental.convergence."

// convergence is what a function's convergent calls have shown so far.
type convergence struct {
	controlled, uncontrolled bool
	// lastBlock holds the latest of them.
	lastBlock *ir.Block
}

// convergent checks the use of convergence tokens, short of how their regions nest in cycles.
func (c *checker) convergent(call *ir.Instr) {
	if !callHas(call, ir.AttrConvergent) {
		return
	}
	hasToken := bundleOf(call, "convergencectrl") != nil
	state := &c.convergence
	role, makesToken := strings.CutPrefix(c.family(call), convergenceFamily)
	if makesToken {
		c.require(hasToken == (role == "loop"),
			`of the convergence intrinsics, 'loop' and no other takes a "convergencectrl" bundle`)
		c.require(role == "anchor" || state.lastBlock != call.Block(),
			"this must be the first convergent call of its block")
		c.require(role != "entry" || call.Block() == c.fn.Entry() && c.fn.Attrs.Fn.Has(ir.AttrConvergent),
			"this must be in the entry block of a 'convergent' function")
	}
	if hasToken || makesToken {
		state.controlled = true
	} else {
		state.uncontrolled = true
	}
	state.lastBlock = call.Block()
	c.require(!state.controlled || !state.uncontrolled,
		"either all convergent calls of a function take a token, or none does")
}
