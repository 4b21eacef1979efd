package rules

import (
	"slices"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/intrinsic"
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

func newChecker(m *ir.Module) *checker {
	return &checker{
		module:     m,
		layout:     m.Layout(),
		speller:    asm.NewSpeller(m),
		constants:  map[ir.User]bool{},
		typeTraits: map[*ir.Type]traits{},
		intrinsics: map[*ir.Function]*intrinsic.Intrinsic{},
		nodes:      nodeWalk{seen: map[*ir.MDNode]struct{}{}},
		tbaa:       newTBAAMemo(),
		debug:      newDebugMemo(),
	}
}
