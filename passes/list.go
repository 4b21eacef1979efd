package passes

import (
	"github.com/heddle-ir/heddle/core/edition"
	"github.com/heddle-ir/heddle/passes/adce"
	"github.com/heddle-ir/heddle/passes/atomics"
	"github.com/heddle-ir/heddle/passes/dce"
	"github.com/heddle-ir/heddle/passes/deadargelim"
	"github.com/heddle-ir/heddle/passes/droplanes"
	"github.com/heddle-ir/heddle/passes/dse"
	"github.com/heddle-ir/heddle/passes/earlycse"
	"github.com/heddle-ir/heddle/passes/functionattrs"
	"github.com/heddle-ir/heddle/passes/globaldce"
	"github.com/heddle-ir/heddle/passes/globalopt"
	"github.com/heddle-ir/heddle/passes/gvn"
	"github.com/heddle-ir/heddle/passes/indvars"
	"github.com/heddle-ir/heddle/passes/inferattrs"
	"github.com/heddle-ir/heddle/passes/inline"
	"github.com/heddle-ir/heddle/passes/inspect"
	"github.com/heddle-ir/heddle/passes/instcombine"
	"github.com/heddle-ir/heddle/passes/instsimplify"
	"github.com/heddle-ir/heddle/passes/irce"
	"github.com/heddle-ir/heddle/passes/jumpthreading"
	"github.com/heddle-ir/heddle/passes/lcssa"
	"github.com/heddle-ir/heddle/passes/licm"
	"github.com/heddle-ir/heddle/passes/loopdeletion"
	"github.com/heddle-ir/heddle/passes/loopidiom"
	"github.com/heddle-ir/heddle/passes/looploadelim"
	"github.com/heddle-ir/heddle/passes/looprotate"
	"github.com/heddle-ir/heddle/passes/loopsimplify"
	"github.com/heddle-ir/heddle/passes/loopunroll"
	"github.com/heddle-ir/heddle/passes/mem2reg"
	"github.com/heddle-ir/heddle/passes/memcpyopt"
	"github.com/heddle-ir/heddle/passes/openmpopt"
	"github.com/heddle-ir/heddle/passes/pass"
	"github.com/heddle-ir/heddle/passes/reassociate"
	"github.com/heddle-ir/heddle/passes/sccp"
	"github.com/heddle-ir/heddle/passes/simplifycfg"
	"github.com/heddle-ir/heddle/passes/spirv"
	"github.com/heddle-ir/heddle/passes/sroa"
	"github.com/heddle-ir/heddle/passes/strip"
	"github.com/heddle-ir/heddle/passes/tailcallelim"
)

// List returns every pass, in the order of the help and the page. After a change here, `UPDATE=1 go test ./passes`
// renews the menu.
func List() []pass.Pass {
	first := []pass.Pass{
		dropOptNonePass,
		mem2reg.Pass,
		dce.Pass,
		globaldce.Pass,
		inferattrs.Pass,
		functionattrs.Pass,
		functionattrs.TopDownPass,
		atomics.Lower,
		atomics.Expand,
		strip.Pass,
		verifyPass,
	}
	if edition.Starter {
		return first
	}
	return append(first,
		sroa.Pass,
		instsimplify.Pass,
		instcombine.Pass,
		reassociate.Pass,
		simplifycfg.Pass,
		jumpthreading.Pass,
		loopsimplify.Pass,
		lcssa.Pass,
		looprotate.Pass,
		indvars.Pass,
		loopidiom.Pass,
		loopdeletion.Pass,
		loopunroll.Pass,
		looploadelim.Pass,
		irce.Pass,
		droplanes.Pass,
		tailcallelim.Pass,
		licm.Pass,
		gvn.Pass,
		earlycse.Pass,
		dse.Pass,
		memcpyopt.Pass,
		adce.Pass,
		sccp.Pass,
		sccp.Interprocedural,
		inline.Pass,
		inline.Always,
		deadargelim.Pass,
		globalopt.Pass,
		openmpopt.Pass,
		inspect.Pass,
		spirv.FromOpenCL,
		spirv.FromOpenCLCPP,
	)
}
