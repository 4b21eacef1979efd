// Package verify checks that a module keeps LLVM's rules. The rules themselves are in internal/rules.
package verify

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/verify/internal/rules"
)

// Module returns what is wrong with m, in the order of its source. It may be
// given any module, however malformed.
//
// As in opt, invalid debug information is no error: it is reported as
// warnings, and then all debug information is removed from m.
func Module(m *ir.Module) diag.List {
	problems, debugProblems := rules.Check(m)
	if len(problems) == 0 && len(debugProblems) > 0 {
		problems = discardDebugInfo(m, debugProblems)
	}
	problems.Sort()
	return problems
}

// discardDebugInfo turns the problems into warnings. Those in nodes that other
// metadata keeps alive stay errors.
func discardDebugInfo(m *ir.Module, problems diag.List) diag.List {
	m.StripDebugInfo()
	if _, remaining := rules.Check(m); len(remaining) > 0 {
		return remaining
	}
	for i := range problems {
		problems[i].Severity = diag.Warning
		problems[i].Message = "ignoring all debug information: " + problems[i].Message
	}
	return problems
}
