package playground

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

func requestOf(action Action, source string, settings Execution) Request {
	return Request{Action: action, Files: []File{{Name: "a.c", Text: Text(source)}}, Execution: settings}
}

func TestReportsOfProgressJoinToTheOutput(t *testing.T) {
	const source = `#include <stdio.h>
int main(void) {
  for (const char *byte = "é€😀\xff."; *byte; byte++) putchar(*byte), fputc('e', stderr);
}`
	for _, action := range []Action{Run, Check} {
		job := Start(requestOf(action, source, Execution{}))
		var pieces []string
		var stderr Text
		for done := false; !done; {
			done = job.Step(1)
			progress := job.Inspect()
			stderr += progress.Stderr
			if progress.Stdout != "" {
				pieces = append(pieces, string(progress.Stdout))
			}
		}
		coretest.Equal(t, "the pieces of stdout", strings.Join(pieces, "|"), "é|€|😀|\xff|.")
		coretest.Equal(t, "stderr", string(stderr), string(job.Response().Stderr))
	}
}

// owners returns the thread that a trace gives each of some iterations to, as a digit.
func owners(trace *Trace, count int) string {
	digits := []byte(strings.Repeat("-", count))
	for _, event := range trace.Events {
		c := event.Chunk
		if c == nil || event.Label == "distribute" {
			continue
		}
		for i := c.First; i < c.Base+c.Iterations; i++ {
			if i <= c.Last || c.Stride > 0 && (i-c.First)%c.Stride <= c.Last-c.First {
				digits[i] = byte('0' + event.Thread)
			}
		}
	}
	return string(digits)
}

func TestTheTraceGivesEachIterationToTheThreadThatRanIt(t *testing.T) {
	const source = `#include <omp.h>
#include <stdio.h>
int main(void) {
  char ran[24] = "";
  %s
  for (int i = 3; i < 49; i += 2) ran[(i - 3) / 2] = '0' + omp_get_thread_num();
  printf("%%s", ran);
}`
	pragmas := []string{"_Pragma(\"omp parallel\") _Pragma(\"omp single\") _Pragma(\"omp taskloop shared(ran)\")"}
	for _, clauses := range []string{
		"", "schedule(static)", "schedule(static,1)", "schedule(static,2)", "schedule(static,7)", "schedule(static,99)",
		"schedule(dynamic)", "schedule(dynamic,5)", "schedule(guided,2)", "schedule(auto)", "schedule(runtime)",
		"schedule(static,3) ordered", "simd schedule(simd:static,2)", "schedule(static,2) num_threads(1)",
	} {
		pragmas = append(pragmas, "#pragma omp parallel for "+clauses)
	}
	for _, pragma := range pragmas {
		settings := Execution{Trace: true, Env: map[string]Text{"OMP_SCHEDULE": "static,3"}}
		response := Do(requestOf(Run, fmt.Sprintf(source, pragma), settings))
		if response.Trace == nil {
			t.Fatal(response.Report())
		}
		coretest.Equal(t, pragma, owners(response.Trace, 23), string(response.Stdout))
	}
}

func TestTheTeamsOfADistributedLoopHaveItsOwnNumbers(t *testing.T) {
	const source = `int main(void) {
  #pragma omp teams distribute parallel for num_teams(2) num_threads(2) schedule(static,1)
  for (int i = 0; i < 9; i++);
}`
	response := Do(requestOf(Run, source, Execution{Trace: true}))
	if got := owners(response.Trace, 9); strings.Contains(got, "-") {
		t.Errorf("the owners are %s", got)
	}
}

func TestADeadlockIsOneFindingAndLastsInTheTrace(t *testing.T) {
	source := coretest.Read(t, "examples/deadlock.c")
	for _, action := range []Action{Check, Explore} {
		survey := Do(requestOf(action, source, Execution{}))
		if len(survey.Findings) != 1 || len(survey.Stops) != 1 || survey.Stops[0].Kind != "deadlock" {
			t.Fatalf("%s has the stops %+v, and reports:\n%s", action, survey.Stops, survey.Report())
		}
		if counted := survey.Outcomes[0].Count + survey.Stops[0].Count; counted != survey.Executions {
			t.Errorf("the rows of %s count %d of %d executions", action, counted, survey.Executions)
		}
		// With room for one event of a kind, the second lock is past the bound.
		for _, limit := range []int{0, 1} {
			settings := Execution{Trace: true, TraceLimit: limit, Replay: survey.Stops[0].Replay}
			coretest.Equal(t, "what is endless", endless(Do(requestOf(Run, source, settings)).Trace), ""+
				"thread 0: lock the lock 'lock[0]' []\nthread 0: wait the lock 'lock[1]' [1]\n"+
				"thread 1: lock the lock 'lock[1]' []\nthread 1: wait the lock 'lock[0]' [0]\n")
		}
	}
}

func endless(trace *Trace) string {
	var lines []string
	for _, e := range trace.Events {
		if e.Endless && (e.Kind == "lock" || e.Kind == "wait") {
			lines = append(lines, fmt.Sprintf("thread %d: %s %s %v\n", e.Thread, e.Kind, e.Label, e.Blockers))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func TestOnlyWhatReleasesAndAcquiresSynchronises(t *testing.T) {
	const source = `#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>
atomic_int x;
#define store(order) atomic_store_explicit(&x, 1, memory_order_##order)
#define load(order) printf("%%d", atomic_load_explicit(&x, memory_order_##order))
#define fence(order) atomic_thread_fence(memory_order_##order)
int main(void) {
  #pragma omp parallel num_threads(2)
  {
    if (omp_get_thread_num() == 0) %s;
    %s
    if (omp_get_thread_num() == 1) %s;
  }
}`
	const barrier = "#pragma omp barrier"
	for _, test := range []struct{ writer, between, reader, want string }{
		{"store(relaxed)", "", "load(relaxed)", ""},
		{"store(release)", "", "load(relaxed)", ""},
		{"store(relaxed)", barrier, "load(relaxed)", "store hb load"},
		{"store(release)", barrier, "load(relaxed)", "store hb load"},
		{"store(release)", "", "load(acquire)", "store sw load"},
		{"fence(release), store(relaxed)", "", "load(relaxed), fence(acquire)", "fence sw fence"},
		{"fence(seq_cst), store(relaxed)", "", "fence(seq_cst), load(relaxed)", ""},
	} {
		program := fmt.Sprintf(source, test.writer, test.between, test.reader)
		outcomes := Do(requestOf(Explore, program, Execution{})).Outcomes
		seesStore := outcomes[len(outcomes)-1]
		graph := Do(requestOf(Run, program, Execution{Replay: seesStore.Replay, Graph: true})).Graph
		coretest.Equal(t, fmt.Sprint(test), orders(graph), test.want)
	}
}

// orders lists the edges that order one thread before another, with the first words of their events.
func orders(graph *Graph) string {
	verbs := map[int]string{}
	for _, event := range graph.Events {
		verbs[event.ID] = strings.Fields(event.Label)[0]
	}
	var edges []string
	for _, edge := range graph.Edges {
		if edge.Kind == "sw" || edge.Kind == "hb" {
			edges = append(edges, verbs[edge.From]+" "+edge.Kind+" "+verbs[edge.To])
		}
	}
	return strings.Join(edges, ", ")
}
