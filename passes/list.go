// Package passes lists Heddle's passes, and runs pipelines of them that are
// written in the syntax of LLVM's -passes.
package passes

import (
	"github.com/heddle-ir/heddle/passes/functionattrs"
	"github.com/heddle-ir/heddle/passes/mem2reg"
	"github.com/heddle-ir/heddle/passes/pass"
	"github.com/heddle-ir/heddle/passes/spirv"
	"github.com/heddle-ir/heddle/passes/strip"
)

// List returns every pass, in the order of the help, the page and the docs.
func List() []pass.Pass {
	return []pass.Pass{
		mem2reg.Pass,
		functionattrs.Pass,
		functionattrs.TopDownPass,
		strip.Pass,
		spirv.FromOpenCL,
		spirv.FromOpenCLCPP,
	}
}
