package verify

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/verify/internal/rules"
)

// A FunctionCheck returns what is wrong with one function, in the order of its source.
// It changes nothing, so invalid debug information is an error like any other.
type FunctionCheck func(*ir.Function) diag.List

// Functions returns a check for the functions of a module that is otherwise valid. The check looks
// at a metadata node only once, so to call it on every function costs no more than [Module] does.
func Functions(m *ir.Module) FunctionCheck {
	check := rules.FunctionChecker(m)
	return func(f *ir.Function) diag.List {
		problems := check(f)
		problems.Sort()
		return problems
	}
}
