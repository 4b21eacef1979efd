package playground

import (
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// Each file's RUN lines say what a pass must make of it.
func TestPasses(t *testing.T) {
	patterns := []string{"../passes/testdata/*.ll", "../passes/*/testdata/*.ll", "../passes/*/testdata/*.c"}
	for _, pattern := range patterns {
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
		response := Do(request)
		response.Listing.Pipeline = ""
		return string(response.JSON())
	}
	for stage := 1; stage <= 6; stage++ {
		coretest.Equal(t, "the view", view("function("+list+")", stage), view("module("+list+")", stage))
	}
}

// pipelinesToTry returns the levels, and each pass by itself after mem2reg.
// A short test deals those passes out among the programs, by their paths.
func pipelinesToTry(path string) []string {
	const hands = 5
	// Only without mem2reg does licm move the loads of variables that have no value yet.
	pipelines := []string{"default<O1>", "default<O2>", "licm"}
	for i, pass := range Passes() {
		isDealt := !testing.Short() || i%hands == len(path)%hands
		if isDealt && !strings.HasPrefix(pass.Name, "ocl") {
			pipelines = append(pipelines, "module(function(mem2reg),"+pass.Name+")")
		}
	}
	return pipelines
}

// No pass may bring a finding either, and the verifier runs after it.
func TestProgramsPrintTheSameAfterEachPass(t *testing.T) {
	patterns := []string{"../runner/cmd/heddle/testdata/openmp/*.c", "../core/cfront/testdata/programs/*.c"}
	for _, pattern := range patterns {
		coretest.EachFile(t, pattern, func(t *testing.T, path, text string) {
			t.Parallel()
			request := Request{Action: Run, Files: []File{{Name: path, Text: Text(text)}}}
			request.Env = map[string]Text{"OMP_CANCELLATION": "true"}
			want := Do(request)
			for _, pipeline := range pipelinesToTry(path) {
				if strings.Contains(pipeline, "lower-atomic") && strings.Contains(text, "omp") {
					continue
				}
				request.Passes = pipeline + ",verify"
				got := Do(request)
				coretest.Equal(t, "the output after "+pipeline, string(got.Stdout), string(want.Stdout))
				if got.ExitStatus() != 0 {
					t.Fatalf("after %s the status is %d\n%s", pipeline, got.ExitStatus(), got.Report())
				}
			}
		})
	}
}

// In IR a local has one address in all its lives, so a pass may compute it ahead of them.
func TestAHoistedAddressOutlivesItsBlock(t *testing.T) {
	const source = `int *kept;
void set(int *p) { *p = 1; }
int main(int n, char **v) {
  int sum = 0;
  for (int i = 0; i < 3; i++) {
    int a[4];
    set(&a[n]);
    kept = &a[n];
    sum += *kept;
  }
  return sum - 3;
}`
	request := Request{Action: Run, Files: []File{{Name: "a.c", Text: source}}}
	request.Passes = "mem2reg,licm"
	if response := Do(request); response.ExitStatus() != 0 {
		t.Error(response.Report())
	}
}
