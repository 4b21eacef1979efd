package rules

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// FunctionChecker returns a [Check] for one function of a module at a time, which
// remembers from call to call the constants, types and nodes that it has seen.
func FunctionChecker(m *ir.Module) func(*ir.Function) diag.List {
	c := newChecker(m)
	return func(f *ir.Function) diag.List {
		c.problems = nil
		c.debugProblems = nil
		c.failures = 0
		c.enterGlobal(f)
		c.functionShape(f)
		if c.failures == 0 {
			c.function(f)
			c.symbol(f)
		}
		return slices.Concat(c.problems, c.debugProblems)
	}
}
