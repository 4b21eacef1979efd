package sim

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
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
	jobs := map[string]*Job{"check": Check(module, Options{}), "explore": Explore(module, RC11, Options{})}
	for name, job := range jobs {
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

// crossedProgram has the shape of the classic litmus tests: each thread goes from one location
// to the other, perhaps over a fence. Orders are mostly the weakest or the strongest.
func crossedProgram(random *rand.Rand) (actions []action) {
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	strictness := random.IntN(4)
	add := func(thread int, op, location string) {
		a := action{thread: thread, op: op, location: location, order: pick(orders[op]...), value: len(actions) + 1}
		if random.IntN(4) < strictness || op == "fence" && random.IntN(2) == 0 {
			a.order = "seq_cst"
		}
		actions = append(actions, a)
	}
	ops := []string{"load", "load", "load", "load", "store", "store", "store", "store", "exchange", "cas"}
	for thread := range 2 + random.IntN(2) {
		first, second := "x", "y"
		if thread == 1 || thread == 2 && random.IntN(2) == 0 {
			first, second = second, first
		}
		add(thread, pick(ops...), first)
		if random.IntN(2) == 0 {
			add(thread, "fence", "")
		}
		add(thread, pick(ops...), second)
	}
	return actions
}

// Whatever Check's executions show, the explorer shows too, and that is held to the axioms.
func TestLibertiesKeepToRC11(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(14, 2017))
	weak, weakSeen := 0, 0
	for i := range samples(40, 200) {
		generate := crossedProgram
		if i%4 == 0 {
			generate = randomProgram
		}
		text := strings.Replace(litmusText(generate(random)), "_strong_", "_weak_", random.IntN(3))
		test, problems := litmus.Parse(diag.NewFile("random.litmus", text))
		if test == nil {
			t.Fatalf("%v in\n%s", problems, text)
		}
		allowed := map[string]Outcome{}
		for _, o := range finish(Explore(test.Module, RC11, Options{}), math.MaxInt64).Outcomes {
			allowed[o.Stdout] = o
			if o.Weak {
				weak++
			}
		}
		for _, o := range finish(Check(test.Module, Options{}), math.MaxInt64).Outcomes {
			explored, isAllowed := allowed[o.Stdout]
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

// waitingProgram has three threads that wait, signal and retry, and prints what each has seen.
func waitingProgram(random *rand.Rand) string {
	statements := []string{
		"LOCK; x = #; UNLOCK;",
		"LOCK; x = #; pthread_cond_signal(&c); UNLOCK;",
		"LOCK; x = #; pthread_cond_broadcast(&c); UNLOCK;",
		"LOCK; x = #; UNLOCK; pthread_cond_signal(&c);",
		"LOCK; x = 0; UNLOCK;",
		"LOCK; while (!x) pthread_cond_wait(&c, &m); seen[#] = x; UNLOCK;",
		"LOCK; if (!x) pthread_cond_wait(&c, &m); seen[#] = x; UNLOCK;",
		"{ int old = y; while (!atomic_compare_exchange_weak(&y, &old, #)) {} seen[#] = old; }",
		"{ int old = 0; while (!atomic_compare_exchange_weak(&y, &old, #) && !(seen[#] = y)) old = 0; }",
	}
	var bodies [3]string
	for i := range 5 {
		statement := statements[random.IntN(len(statements))]
		bodies[i%3] += strings.ReplaceAll(statement, "#", strconv.Itoa(i+1)) + "\n"
	}
	return `#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#define LOCK pthread_mutex_lock(&m)
#define UNLOCK pthread_mutex_unlock(&m)
pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t c = PTHREAD_COND_INITIALIZER;
int x, seen[6];
atomic_int y;
void *first(void *_) {` + bodies[0] + `return 0; }
void *second(void *_) {` + bodies[1] + `return 0; }
int main(void) {
  pthread_t a, b;
  pthread_create(&a, 0, first, 0), pthread_create(&b, 0, second, 0);
  ` + bodies[2] + `
  pthread_join(a, 0), pthread_join(b, 0);
  printf("%d %d %d %d %d", seen[1], seen[2], seen[3], seen[4], seen[5]);
}`
}

// The explorer drops most runs that have a spurious event, and must lose no outcome by that.
func TestExploreCoversWhatIsSpuriousInCheck(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(14, 1995))
	for range samples(10, 40) {
		source := waitingProgram(random)
		module := compileOurselves(t, "random.c", source)
		explored := finish(Explore(module, RC11, Options{}), math.MaxInt64)
		for _, o := range finish(Check(module, Options{}), math.MaxInt64).Outcomes {
			if !slices.ContainsFunc(explored.Outcomes, func(other Outcome) bool { return other.Stdout == o.Stdout }) {
				t.Fatalf("only %s gives %q in\n%s", o.Replay, o.Stdout, source)
			}
		}
	}
}

// These tokens are from the first release, whose weak compare-exchange never failed spuriously.
func TestTokensWithoutLibertiesTakeNone(t *testing.T) {
	module := compileOurselves(t, "digits.c", `#include <stdatomic.h>
#include <stdio.h>
atomic_int x;
int main(void) {
  #pragma omp parallel for num_threads(3)
  for (int i = 1; i <= 3; i++) {
    int old = x;
    while (!atomic_compare_exchange_weak(&x, &old, 10 * old + i)) {}
  }
  printf("%d", x);
}`)
	for token, want := range map[string]string{
		"h1.e1.p6992d0a4.yrc11.d4-1":           "132",
		"h1.e1.p6992d0a4.yrc11.d1-1.d7-1":      "213",
		"h1.e1.p6992d0a4.yrc11.d1-1.d4-1.d8-1": "321",
	} {
		coretest.Equal(t, "the output of "+token, run(module, Options{Replay: token}).Stdout, want)
	}
}
