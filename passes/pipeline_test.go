package passes

import (
	"regexp"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/passes/pass"
)

// idleLoopPass has the name of one of LLVM's, so that opt can read the same pipelines.
var idleLoopPass = pass.Pass{Name: "no-op-loop", OnLoop: func(*pass.Context, *loops.Loop) bool { return false }}

func parse(t *testing.T, text string, custom ...pass.Pass) Pipeline {
	t.Helper()
	pipeline, problems := Parse(text, custom...)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return pipeline
}

func TestPipelinesNestAsInOpt(t *testing.T) {
	opt := coretest.Need(t, "opt-22", "llvm-22")
	options := regexp.MustCompile(`<[^>]*>`)
	for _, text := range []string{
		"dce", "dce,instsimplify", "globaldce,dce,instsimplify", "function(dce),globaldce", "module(module(dce))",
		"function-attrs,dce,mem2reg", "globaldce,function-attrs,dce", "cgscc(function(dce,mem2reg),function-attrs)",
		"function-attrs,cgscc(dce),function(dce)", "function(dce,function(dce))", "function<eager-inv>(dce)",
		"verify,dce", "dce,verify", "cgscc(verify)",
		"no-op-loop,no-op-loop", "dce,no-op-loop,no-op-loop", "globaldce,no-op-loop", "cgscc(no-op-loop)",
		"loop(no-op-loop),dce", "loop-mssa(no-op-loop,loop(no-op-loop))",
	} {
		want := coretest.Run(t, "", opt, "-disable-verify", "-disable-output", "-print-pipeline-passes", "-p", text)
		want = options.ReplaceAllString(strings.TrimSpace(want), "")
		coretest.Equal(t, text, parse(t, text, idleLoopPass).String(), want)
	}
}

func TestPipelinesThatOptRefusesRunPassByPass(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "",
		"dce ,\n dce,globaldce":           "function(dce),function(dce),globaldce",
		"mem2reg,cgscc(function-attrs)":   "function(mem2reg),cgscc(function-attrs)",
		"function-attrs,dce,globaldce":    "cgscc(function-attrs),function(dce),globaldce",
		"function(require<anything>),dce": "function(dce)",
	} {
		coretest.Equal(t, text, parse(t, text).String(), want)
	}
}

func TestFaultyPipelines(t *testing.T) {
	for text, want := range map[string]string{
		"dce,":                           "1:5: error: expected the name of a pass",
		"function()":                     "1:10: error: expected the name of a pass",
		"function(dce":                   "1:13: error: expected ')'",
		"dce dce":                        "1:5: error: expected ',' between passes",
		"mem2reg,dcee":                   "1:9: error: unknown pass 'dcee'; did you mean 'dce'?",
		"loop":                           "unknown pass 'loop'; write loop(...) around passes",
		"dce<fast>":                      "1:5: error: 'dce' takes no options",
		"dce(dce)":                       "'dce' cannot hold passes",
		"function(globaldce)":            "1:10: error: 'globaldce' is a module pass, and cannot stand inside",
		"function(function-attrs)":       "'function-attrs' is a cgscc pass, and cannot stand inside function(...)",
		"loop(dce)":                      "'dce' is a function pass, and cannot stand inside loop(...)",
		"function(cgscc(dce))":           "cgscc(...) cannot stand inside function(...)",
		"loop(loop-mssa(no-op-loop))":    "loop-mssa(...) cannot stand inside loop(...)",
		"cgscc(loop(no-op-loop))":        "loop(...) must stand inside function(...)",
		strings.Repeat("module(", 99999): "nested deeper than the limit",
		strings.Repeat("dce,", maxPasses) + "dce": "longer than the limit of 1024 passes",
	} {
		if _, problems := Parse(text, idleLoopPass); len(problems) != 1 || !strings.Contains(problems.String(), want) {
			t.Errorf("%.40s gives %.200s; want %s", text, problems, want)
		}
	}
}

func TestFaultyCustomPasses(t *testing.T) {
	for want, custom := range map[string]pass.Pass{
		"that name is taken":        {Name: "dce", OnLoop: idleLoopPass.OnLoop},
		"no pipeline could name it": {Name: "a,b", OnLoop: idleLoopPass.OnLoop},
		"needs OnModule":            {Name: "idle"},
	} {
		if _, problems := Parse("dce", custom); !strings.Contains(problems.String(), want) {
			t.Errorf("the pass %q gives %q; want %s", custom.Name, problems, want)
		}
	}
}
