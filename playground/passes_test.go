package playground

import (
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// Each file's RUN lines say what a pass must make of it.
func TestPasses(t *testing.T) {
	for _, pattern := range []string{"../passes/testdata/*.ll", "../passes/*/testdata/*.ll"} {
		coretest.EachFile(t, pattern, func(t *testing.T, path, text string) {
			response := Do(Request{Action: Test, Files: []File{{Name: path, Text: Text(text)}}})
			if response.Test.Verdict != Passed {
				t.Errorf("%s: %s\n%s", response.Test.Verdict, response.Test.Reason, response.Report())
			}
		})
	}
}

// The stages within a group are made of copies, whose values a diff must still know from stage to stage.
func TestDiffsWithinAGroupAreThoseOfItsPassesInTurn(t *testing.T) {
	const source = "int f(int x) { int y = x + 0; if (1) y *= 2; x + 1; return y; }\nint g(int x) { return f(x) * 1; }"
	const list = "mem2reg,dce,instsimplify,simplifycfg"
	view := func(passes string, stage int) string {
		request := Request{Action: View, Files: []File{{Name: "a.c", Text: source}}}
		request.Pipeline = Pipeline{Passes: passes, Explain: true, PrintAfterAll: true}
		request.View = ViewOptions{Stage: stage, Diff: true}
		return string(Do(request).JSON())
	}
	for stage := 1; stage <= 6; stage++ {
		coretest.Equal(t, "the view", view("function("+list+")", stage), view("module("+list+")", stage))
	}
}

// The verifier runs after each pass too.
func TestProgramsPrintTheSameAfterEachPass(t *testing.T) {
	patterns := []string{"../runner/cmd/heddle/testdata/openmp/*.c", "../core/cfront/testdata/programs/*.c"}
	for _, pattern := range patterns {
		coretest.EachFile(t, pattern, func(t *testing.T, path, text string) {
			t.Parallel()
			request := Request{Action: Run, Files: []File{{Name: path, Text: Text(text)}}}
			request.Env = map[string]Text{"OMP_CANCELLATION": "true"}
			want, pipeline := Do(request), "verify"
			for _, pass := range Passes() {
				if strings.HasPrefix(pass.Name, "ocl") || pass.Name == "lower-atomic" && strings.Contains(text, "omp") {
					continue
				}
				pipeline += "," + pass.Name + ",verify"
				for _, list := range []string{pass.Name + ",verify", pipeline} {
					request.Passes = list
					got := Do(request)
					coretest.Equal(t, "the output after "+request.Passes, string(got.Stdout), string(want.Stdout))
					if got.ExitStatus() != 0 {
						t.Fatalf("after %s the status is %d\n%s", request.Passes, got.ExitStatus(), got.Report())
					}
				}
			}
		})
	}
}
