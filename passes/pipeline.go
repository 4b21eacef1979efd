package passes

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A Pipeline is passes in the order in which they run, each over the whole module.
type Pipeline []Step

// A Step is one pass of a pipeline, with its options.
type Step struct {
	pass    pass.Pass
	options []string
}

// Name returns the name of the step's pass.
func (s Step) Name() string { return s.pass.Name }

// Run runs the step's pass on a valid module. With explain, it also returns remarks.
func (s Step) Run(module *ir.Module, explain bool) diag.List {
	context := pass.Context{Module: module, Options: s.options, Explain: explain}
	s.pass.Run(&context)
	return context.Diagnostics
}
