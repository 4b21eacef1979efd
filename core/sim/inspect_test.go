package sim

import (
	"slices"
	"strings"
	"testing"
)

const counting = `#include <omp.h>
#include <stdio.h>
struct pair { int key; double value; } table[2] = {{1, 0.5}, {2, 1.5}};
static int twice(int n) {
  int result = 2 * n;
  return result;
}
int main(void) {
  int sum = 0, *where = &table[1].key;
#pragma omp parallel num_threads(2)
  {
    int mine = twice(omp_get_thread_num() + 1);
    sum += mine;
    printf("thread %d\n", omp_get_thread_num());
  }
  return sum > *where * 9;
}
`

func thread(s *Snapshot, id int) ThreadState {
	return s.Threads[slices.IndexFunc(s.Threads, func(t ThreadState) bool { return t.ID == id })]
}

func TestTraceChangesNothingAndLeadsToBothAccesses(t *testing.T) {
	module := compile(t, counting, "-g")
	plain, traced := run(module, Options{}), finish(Start(module, Options{Trace: true}), 3)
	if traced.Stdout != plain.Stdout || traced.Steps != plain.Steps || len(traced.Findings) != 1 {
		t.Fatalf("got %+v, want %+v", traced, plain)
	}
	counts, printed := map[string]int{}, ""
	for _, event := range traced.Trace.Events {
		counts[string(event.Kind)]++
		printed += traced.Stdout[event.Offset:event.Limit]
		if event.End < event.Start {
			t.Errorf("%+v ends before it starts", event)
		}
	}
	if counts["region"] != 2 || counts["race"] != 2 || counts["output"] != 2 || printed != plain.Stdout {
		t.Errorf("the events are %v, and print %q", counts, printed)
	}
	for _, access := range traced.Findings[0].Locations {
		paused := run(module, Options{Pause: &Pause{Step: access.Step}})
		if got := thread(paused.Snapshot, access.Thread).Frames[0].At.Position; got != access.Position {
			t.Errorf("at step %d thread %d is at %s, want %s", access.Step, access.Thread, got, access.Position)
		}
	}
}

func TestTraceIsBounded(t *testing.T) {
	const busy = `int n;
int main(void) { for (int i = 0; i < 9000; i++) __atomic_fetch_add(&n, 1, __ATOMIC_RELAXED); }`
	trace := run(compile(t, busy), Options{Trace: true}).Trace
	if len(trace.Events) != 5000 || trace.Dropped != 4000 || trace.Events[0].Label != "add relaxed" {
		t.Errorf("%d events, %d dropped, first %+v", len(trace.Events), trace.Dropped, trace.Events[0])
	}
}

func TestTheStepLimitNamesTheLoops(t *testing.T) {
	const endless = `static void work(long n) {
  for (long i = 0; i < n; i++) {}
}
int main(void) {
  for (;;) work(100000000);
}`
	result := run(compile(t, endless, "-g"), Options{MaxSteps: 10_000})
	for _, want := range []string{
		"the loop at line 5, which has no way out", "line 2, which goes on while i < n (now i = ", ", n = 100000000)",
	} {
		if got := result.Diagnostics.Error(); result.Limit != "steps" || !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}
