package passes

import (
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/passes/pass"
)

// The pipeline of a level follows the plan of LLVM's. First each function is tidied by itself, and facts are spread
// over the module. Then callees are simplified before they are inlined, so that their costs are the true ones. What
// that leaves unused goes last. A line that starts with '+' is only for O2.
//
// The last pass has a group to itself, so that its diff, which the page shows first, needs no copy of the module.
const levelPipeline = `
	inferattrs,
	function(simplifycfg, sroa, early-cse),
	ipsccp, globalopt,
	function(mem2reg, instcombine, simplifycfg),
+	openmp-opt,
	always-inline,
	cgscc(
		inline, function-attrs<skip-non-recursive-function-attrs>,
		function(
			sroa, early-cse<memssa>, simplifycfg, instcombine,
+			tailcallelim,
			reassociate,
			loop-mssa(licm<no-allowspeculation>, loop-rotate, licm),
			simplifycfg, instcombine,
			loop(indvars, drop-lanes, loop-idiom, loop-deletion),
+			loop(loop-unroll),
			sroa,
+			gvn,
			sccp, instcombine,
+			jump-threading,
			adce,
+			memcpyopt, dse, loop-mssa(licm, loop-deletion),
			simplifycfg<hoist-common-insts; sink-common-insts>, instcombine
		),
		function-attrs
	),
+	openmp-opt,
	deadargelim, rpo-function-attrs, globalopt, globaldce,
+	function(irce, loop-load-elim),
	function(instsimplify),
	function(simplifycfg)`

// levels gives the level that stands in for each of LLVM's.
var levels = map[string]int{"O0": 0, "O1": 1, "O2": 2, "O3": 2, "Os": 2, "Oz": 2}

// Optimises reports whether a name, such as "O2", is that of a level above O0.
func Optimises(level string) bool { return levels[level] > 0 }

// levelWord opens the name of a level's pipeline, as in default<O2>.
const levelWord = "default"

// level returns the steps of default<...>, which stands in a list of some level.
func (n *nester) level(e element, outer pass.Level) []*step {
	number, isKnown := 0, false
	if len(e.options) == 1 {
		number, isKnown = levels[e.options[0].Text()]
	}
	switch {
	case !isKnown:
		n.fail(e.name, "expected default<O0>, default<O1> or default<O2>")
	case outer != pass.Module:
		n.fail(e.name, "default<...> cannot stand inside %s(...)", outer)
	}
	var text strings.Builder
	for line := range strings.Lines(levelPipeline) {
		if own, isLater := strings.CutPrefix(line, "+"); !isLater || number == 2 {
			text.WriteString(own)
		}
	}
	p := &parser{file: diag.NewFile(levelWord, text.String())}
	if number == 0 {
		p.file = diag.NewFile(levelWord, "always-inline")
	}
	return n.list(p.whole(), pass.Module)
}
