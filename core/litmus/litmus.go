// Package litmus reads the C litmus tests of herd7, and words its report.
//
// A test becomes an ordinary program. Its locations are global variables, P0
// runs on the main thread and each other process on the pthread of its number,
// and when all have ended the program prints the final state as herd7 does.
// The explorer runs it like any other, and [Test.Report] sums up what it printed.
//
// There is no syntax tree: IR is built as the text is read. scan.go has the tokens, and parse.go the outline of a
// test, whose types and values are in value.go. statement.go, expression.go and atomic.go read the code of a process,
// and condition.go the final condition (proposition.go). harness.go then adds main, and report.go words the result.
package litmus

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Test is a litmus test.
type Test struct {
	Module *ir.Module

	name string
	// The final condition is a quantifier and a proposition. A state counts only if it passes the filter.
	quantifier          quantifier
	proposition, filter *proposition
	// shown are the places that a state lists.
	shown []place
}

// Parse reads a test. It stops at the first error.
func Parse(file *diag.File) (test *Test, problems diag.List) {
	p := newParser(file, ir.I32)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case diag.Diagnostic:
			test = nil
			problems = diag.List{p.blameStray(cause)}
		default:
			panic(cause)
		}
	}()
	// herd7's values have no types, so all have the width that the widest needs.
	p.parseTest()
	if p.needsWide {
		p = newParser(file, ir.I64)
		p.parseTest()
	}
	p.test.Module.MarkVerbatim()
	return p.test, nil
}
