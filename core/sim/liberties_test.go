package sim

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/cfront"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/litmus"
)

// A file in testdata/liberties is a prelude, and then programs that each start with
// "//- NAME = KIND: PATTERN". Check finds that kind of bug and no other, in words that match.
// So does Explore, in any words, unless the kind is followed by ", too long".
var exerciseHeading = regexp.MustCompile(`(?m)^//- (.*) = ([a-z-]+)(, too long)?(?:: ?(.*))?$`)

type exercise struct {
	module     *ir.Module
	kind       string
	words      *regexp.Regexp
	explorable bool
}

func eachExercise(t *testing.T, test func(*testing.T, exercise)) {
	t.Helper()
	coretest.EachFile(t, "testdata/liberties/*.c", func(t *testing.T, path, source string) {
		parts := exerciseHeading.Split(source, -1)
		for i, heading := range exerciseHeading.FindAllStringSubmatch(source, -1) {
			t.Run(heading[1], func(t *testing.T) {
				t.Parallel()
				module, problems := cfront.Compile(diag.NewFile(path, parts[0]+parts[i+1]), cfront.Options{})
				if problems.HasErrors() {
					t.Fatal(problems)
				}
				test(t, exercise{module, heading[2], regexp.MustCompile(heading[4]), heading[3] == ""})
			})
		}
	})
}

// judge checks the kinds of a result's findings, and that each token gives its finding again.
func (e exercise) judge(t *testing.T, result Result) {
	t.Helper()
	if e.kind == "nothing" && !result.Complete {
		t.Errorf("not complete: %s", result.Diagnostics)
	}
	if e.kind != "nothing" && !slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Kind == e.kind }) {
		t.Errorf("no %s in %d executions", e.kind, result.Executions)
	}
	for _, f := range result.Findings {
		if f.Kind != e.kind {
			t.Errorf("unexpected %s", describe(f))
		}
		again := run(e.module, Options{Replay: f.Replay})
		if !slices.ContainsFunc(again.Findings, func(other Finding) bool { return describe(other) == describe(f) }) {
			t.Errorf("the token %s does not reproduce %s", f.Replay, describe(f))
		}
	}
}

func TestCheckTakesLiberties(t *testing.T) {
	eachExercise(t, func(t *testing.T, e exercise) {
		result := finish(Check(e.module, Options{}), 100_000)
		e.judge(t, result)
		var said []string
		for _, f := range result.Findings {
			said = append(said, describe(f))
		}
		if !e.words.MatchString(strings.Join(said, "\n")) {
			t.Errorf("nothing like %s in %q", e.words, said)
		}
		if plain := run(e.module, Options{}); plain.Replay != result.Replay || strings.Contains(plain.Replay, ".l") {
			t.Errorf("check starts with %s, and run is %s", result.Replay, plain.Replay)
		}
	})
}

func TestExploreTakesLiberties(t *testing.T) {
	eachExercise(t, func(t *testing.T, e exercise) {
		if e.explorable {
			e.judge(t, finish(Explore(e.module, RC11, Options{}), math.MaxInt64))
		}
	})
}

// The loop reads stale values too, and that has no part in the bug.
const staleAfterSpinning = `#include <assert.h>
#include <omp.h>
#include <stdatomic.h>
atomic_int data, flag;
int main(void) {
  #pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    atomic_store_explicit(&data, 9, memory_order_relaxed);
    atomic_store_explicit(&flag, 1, memory_order_relaxed);
  } else {
    while (!atomic_load_explicit(&flag, memory_order_relaxed)) {}
    int seen = atomic_load_explicit(&data, memory_order_relaxed);
    assert(seen == 9);
  }
}`

func TestAFindingTellsOnlyTheStaleReadThatMattered(t *testing.T) {
	module := compileOurselves(t, "stale.c", staleAfterSpinning)
	const want = " (after a stale read at line 12)"
	for name, job := range map[string]*Job{"check": Check(module, Options{}), "explore": Explore(module, RC11, Options{})} {
		findings := finish(job, 1000).Findings
		if len(findings) != 1 || !strings.HasSuffix(findings[0].Message, want) {
			t.Fatalf("%s finds %v", name, findings)
		}
		var lines []int
		for _, at := range findings[0].Locations {
			lines = append(lines, at.Line)
		}
		if !slices.Equal(lines, []int{13, 12, 8}) {
			t.Errorf("%s finds %s", name, describe(findings[0]))
		}
	}
}

// longerProgram is like randomProgram, with more actions and locations, and with weak compare-exchanges.
func longerProgram(random *rand.Rand) string {
	actions := slices.Concat(randomProgram(random), randomProgram(random)[:random.IntN(4)])
	for i := range actions {
		if actions[i].value != 0 {
			actions[i].value = i + 1
		}
	}
	slices.SortStableFunc(actions, func(a, b action) int { return a.thread - b.thread })
	return strings.Replace(litmusText(actions), "_strong_", "_weak_", random.IntN(3))
}

// Whatever Check's executions show, the explorer shows too, and that is held to the axioms.
func TestLibertiesKeepToRC11(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(14, 2017))
	weak, weakSeen := 0, 0
	for range 120 {
		text := longerProgram(random)
		test, problems := litmus.Parse(diag.NewFile("random.litmus", text))
		if test == nil {
			t.Fatalf("%v in\n%s", problems, text)
		}
		unseen := map[string]Outcome{}
		for _, o := range finish(Explore(test.Module, RC11, Options{}), math.MaxInt64).Outcomes {
			unseen[o.Stdout] = o
			if o.Weak {
				weak++
			}
		}
		for _, o := range finish(Check(test.Module, Options{}), math.MaxInt64).Outcomes {
			explored, isAllowed := unseen[o.Stdout]
			if !isAllowed {
				t.Fatalf("%s gives %q, which RC11 forbids, in\n%s", o.Replay, o.Stdout, text)
			}
			if explored.Weak {
				weakSeen++
			}
		}
	}
	t.Logf("check shows %d of %d weak outcomes", weakSeen, weak)
	if weakSeen < weak/4 || weak == 0 {
		t.Errorf("check shows only %d of %d weak outcomes", weakSeen, weak)
	}
}
