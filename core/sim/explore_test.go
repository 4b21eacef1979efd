package sim

import (
	"fmt"
	"maps"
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

func compileOurselves(t testing.TB, path, source string) *ir.Module {
	t.Helper()
	module, problems := cfront.Compile(diag.NewFile(path, source), cfront.Options{})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return module
}

// summarise lists what an exploration has shown, as the comments of a test do.
func summarise(result Result) string {
	lines := []string{fmt.Sprintf("executions: %d", result.Executions)}
	if !result.Complete {
		lines[0] = "incomplete"
	}
	for _, o := range result.Outcomes {
		kind := "outcome"
		if o.Weak {
			kind = "weak"
		}
		lines = append(lines, fmt.Sprintf("%s: %q", kind, o.Stdout))
	}
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s at line %d", f.Kind, f.Locations[0].Line))
	}
	return "//= " + strings.Join(lines, "\n//= ") + "\n"
}

// Each program ends in comments that say what exploring it shows. Every token gives the same again.
func TestExplore(t *testing.T) {
	coretest.EachFile(t, "testdata/explore/*.c", func(t *testing.T, path, source string) {
		t.Parallel()
		module := compileOurselves(t, path, source)
		result := finish(Explore(module, RC11, Options{MaxSteps: 2e8}), math.MaxInt64)
		coretest.Equal(t, "the exploration", summarise(result), regexp.MustCompile(`(?s)//= .*`).FindString(source))
		for _, o := range result.Outcomes {
			coretest.Equal(t, "the replayed output", run(module, Options{Replay: o.Replay}).Stdout, o.Stdout)
		}
		for _, f := range result.Findings {
			again := run(module, Options{Replay: f.Replay})
			if !slices.ContainsFunc(again.Findings, func(g Finding) bool { return g.Message == f.Message }) {
				t.Errorf("%s gives %v, and not %q", f.Replay, again.Findings, f.Message)
			}
		}
		if sliced := finish(Explore(module, RC11, Options{MaxSteps: 2e8}), 97); sliced.Steps != result.Steps {
			t.Errorf("in slices the exploration takes %d steps, and otherwise %d", sliced.Steps, result.Steps)
		}
	})
}

var orders = map[string][]string{
	"load":     {"relaxed", "acquire", "seq_cst"},
	"store":    {"relaxed", "release", "seq_cst"},
	"exchange": {"relaxed", "acquire", "release", "acq_rel", "seq_cst"},
	"cas":      {"relaxed", "acq_rel", "seq_cst"},
	"fence":    {"acquire", "release", "acq_rel", "seq_cst", "seq_cst"},
}

func randomProgram(random *rand.Rand) (actions []action) {
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	threads := 2 + random.IntN(3)
	isStrict := random.IntN(3) == 0
	for i := range 5 + random.IntN(4) {
		op := pick("load", "load", "load", "store", "store", "store", "exchange", "cas", "fence")
		a := action{thread: i % threads, op: op, location: pick("x", "y"), order: pick(orders[op]...)}
		if isStrict && random.IntN(4) > 0 {
			a.order = "seq_cst"
		}
		if a.op != "load" && a.op != "fence" {
			a.value = i + 1
		}
		actions = append(actions, a)
	}
	slices.SortStableFunc(actions, func(a, b action) int { return a.thread - b.thread })
	return actions
}

func litmusText(actions []action) string {
	statements := map[string]string{
		"load":     "int r%[1]d = atomic_load_explicit(%[2]s, memory_order_%[4]s);",
		"store":    "atomic_store_explicit(%[2]s, %[3]d, memory_order_%[4]s);",
		"exchange": "int r%[1]d = atomic_exchange_explicit(%[2]s, %[3]d, memory_order_%[4]s);",
		"cas": "atomic_compare_exchange_strong_explicit(%[2]s, zero%[1]d, %[3]d, " +
			"memory_order_%[4]s, memory_order_relaxed);",
		"fence": "atomic_thread_fence(memory_order_%[4]s);",
	}
	text, shown := "C random\n{}", ""
	for i, a := range actions {
		if i == 0 || a.thread != actions[i-1].thread {
			if i > 0 {
				text += "}"
			}
			text += fmt.Sprintf("\nP%d (atomic_int *x, atomic_int *y", a.thread)
			for j := range actions {
				text += fmt.Sprintf(", int *zero%d", j)
			}
			text += ") {\n"
		}
		text += fmt.Sprintf(statements[a.op]+"\n", i, a.location, a.value, a.order)
		if a.op == "load" || a.op == "exchange" {
			shown += fmt.Sprintf("%d:r%d; ", a.thread, i)
		}
	}
	return text + "}\nlocations [" + shown + "]\nexists (x=0 /\\ y=0)\n"
}

// The explorer finds each execution that the axioms allow, exactly once.
func TestExploreAgreesWithTheAxioms(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(11, 2017))
	for range samples(50, 150) {
		actions := randomProgram(random)
		text := litmusText(actions)
		test, problems := litmus.Parse(diag.NewFile("random.litmus", text))
		if test == nil {
			t.Fatalf("%v in\n%s", problems, text)
		}
		rc11, sc := bruteForce(actions)
		for model, want := range map[Model]map[string]int{RC11: rc11, SC: sc} {
			got := map[string]int{}
			for _, o := range finish(Explore(test.Module, model, Options{}), math.MaxInt64).Outcomes {
				got[o.Stdout] = o.Count
				if o.Weak != (sc[o.Stdout] == 0) {
					t.Fatalf("%q is weak: %v, in\n%s", o.Stdout, o.Weak, text)
				}
			}
			if !maps.Equal(got, want) {
				t.Fatalf("under %s got\n%v, want\n%v in\n%s", model, got, want, text)
			}
		}
	}
}

func TestGraphExplainsAStaleRead(t *testing.T) {
	coretest.EachFile(t, "testdata/explore/buffering_relaxed.c", func(t *testing.T, path, source string) {
		module := compileOurselves(t, path, source)
		weak := finish(Explore(module, RC11, Options{}), math.MaxInt64).Outcomes[0]
		graph := run(module, Options{Replay: weak.Replay, Graph: true}).Graph
		labels, got := map[int]string{}, ""
		for _, node := range graph.Nodes {
			labels[node.ID] = node.Label
			if node.Note != "" {
				got += node.Note + "\n"
			}
		}
		for _, edge := range graph.Edges {
			got += fmt.Sprintf("%s: %s -> %s\n", edge.Kind, labels[edge.From], labels[edge.To])
		}
		coretest.Golden(t, "testdata/explore/buffering_relaxed.graph", got)
	})
}
