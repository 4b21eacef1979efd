package sim

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/cfront"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// withBothCompilers runs a test on our IR for a C program, and on clang's with debug information.
func withBothCompilers(t *testing.T, source string, test func(*testing.T, *ir.Module)) {
	t.Helper()
	t.Run("ours", func(t *testing.T) {
		module, problems := cfront.Compile(diag.NewFile("test.c", source), cfront.Options{})
		if module == nil {
			t.Fatal(problems)
		}
		test(t, module)
	})
	t.Run("clang", func(t *testing.T) { test(t, compile(t, source, "-g")) })
}

// A stepper steps through an execution as the page does.
type stepper struct {
	*testing.T
	module *ir.Module
	Result
}

func stepThrough(t *testing.T, module *ir.Module, token string) *stepper {
	return &stepper{t, module, run(module, Options{Replay: token, Pause: &Pause{}})}
}

// advance goes to the next stop, and sees to it that the token leads there too.
func (s *stepper) advance(pause Pause) {
	s.Helper()
	if s.Status != StatusLimit {
		s.Fatalf("the execution is over: %+v", s.Result)
	}
	pause.Step, pause.Advance = s.Steps, true
	s.Result = finish(Start(s.module, Options{Replay: s.Replay, Pause: &pause}), 5)
	again := run(s.module, Options{Replay: s.Replay, Pause: &Pause{Step: s.Steps, ByAccess: pause.ByAccess}})
	again.Snapshot.Previous = s.Snapshot.Previous
	if !reflect.DeepEqual(again.Snapshot, s.Snapshot) {
		s.Fatalf("the token %s leads to %+v, want %+v", s.Replay, again.Snapshot, s.Snapshot)
	}
}

func (s *stepper) until(isThere func() bool) {
	s.Helper()
	for !isThere() {
		s.advance(Pause{})
	}
}

// access lets a thread make its next shared access, and returns what that was.
func (s *stepper) access(thread int) string {
	s.Helper()
	s.advance(Pause{Thread: &thread, ByAccess: true})
	last := s.Snapshot.Accesses[len(s.Snapshot.Accesses)-1]
	return fmt.Sprintf("%d %s", last.At.Thread, last.What)
}

// In each file, the comments have all the variables that are seen when stop is called.
func TestVariablesAreShownAsCHasThem(t *testing.T) {
	paths, _ := filepath.Glob("testdata/variables/*.c")
	if len(paths) == 0 {
		t.Fatal("there are no programs")
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		for _, comment := range regexp.MustCompile(`// (.*)`).FindAllSubmatch(source, -1) {
			want = append(want, string(comment[1]))
		}
		slices.Sort(want)
		t.Run(filepath.Base(path), func(t *testing.T) {
			withBothCompilers(t, string(source), func(t *testing.T, module *ir.Module) {
				coretest.Equal(t, "the variables", variablesAtStop(t, module), strings.Join(want, "\n"))
			})
		})
	}
}

func variablesAtStop(t *testing.T, module *ir.Module) string {
	s := stepThrough(t, module, "")
	s.until(func() bool {
		frames := s.Snapshot.Threads[0].Frames
		return len(frames) > 1 && frames[0].Function == "stop"
	})
	frames := s.Snapshot.Threads[0].Frames
	var lines []string
	for _, v := range slices.Concat(frames[0].Variables, frames[1].Variables, s.Snapshot.Globals) {
		lines = append(lines, fmt.Sprintf("%s: %s = %s", v.Name, v.Type, v.Value))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

const lostUpdate = `#include <stdio.h>
int main(void) {
  struct { int calls; unsigned total; } s = {0};
#pragma omp parallel num_threads(2)
  s.total++;
  printf("%u\n", s.total);
}`

func TestAnUpdateCanBeLostOrKeptByHand(t *testing.T) {
	withBothCompilers(t, lostUpdate, func(t *testing.T, module *ir.Module) {
		for _, want := range []struct {
			order         []int
			story, output string
		}{
			{[]int{0, 1, 0, 1}, "0 read 0 from X; 1 read 0 from X; 0 wrote 1 to X; 1 wrote 1 to X", "1\n"},
			{[]int{1, 1, 0, 0}, "1 read 0 from X; 1 wrote 1 to X; 0 read 1 from X; 0 wrote 2 to X", "2\n"},
		} {
			s := &stepper{t, module, run(module, Options{Pause: &Pause{AtFork: true}})}
			var story []string
			for _, thread := range want.order {
				story = append(story, s.access(thread))
			}
			coretest.Equal(t, "the story", strings.Join(story, "; "), strings.ReplaceAll(want.story, "X", "s.total"))
			whole := run(module, Options{Replay: s.Replay})
			coretest.Equal(t, "the output", whole.Stdout, want.output)
			if len(whole.Findings) != 1 || !strings.Contains(whole.Findings[0].Message, "'s.total'") {
				t.Errorf("the findings are %v", whole.Findings)
			}
		}
	})
}

func TestAReadOfWhatIsNotSetGivesItNoValue(t *testing.T) {
	const source = `#include <stdlib.h>
int main(void) {
  int lacking, *block = malloc(8);
  int sum = lacking + block[1];
  for (;;) {}
}`
	withBothCompilers(t, source, func(t *testing.T, module *ir.Module) {
		s := run(module, Options{Pause: &Pause{Step: 500}}).Snapshot
		coretest.Equal(t, "the variable", fmt.Sprint(s.Threads[0].Frames[0].Variables[0]), "{lacking int not set}")
		coretest.Equal(t, "the access", s.Accesses[0].What, "read no value from block[1]")
	})
}

func TestFindingsUseTheNamesOfC(t *testing.T) {
	for _, c := range []struct{ global, local, name string }{
		{"struct { int calls, total; } s;", "", "s.total"},
		{"struct { int id; struct { short x, y; }; } s[2];", "", "s[1].y"},
		{"struct sum { int calls, total; };", "struct sum *p = calloc(1, 8);", "p->total"},
		{"struct list { long length; int data[]; };", "struct list *p = calloc(8, 8);", "p->data[3]"},
	} {
		const program = "#include <stdlib.h>\n%s\nint main(void) {\n%s\n#pragma omp parallel\n%s++;\n}"
		withBothCompilers(t, fmt.Sprintf(program, c.global, c.local, c.name), func(t *testing.T, module *ir.Module) {
			if got := fmt.Sprint(run(module, Options{}).Findings); !strings.Contains(got, "race on '"+c.name+"'") {
				t.Errorf("no race on %s in %s", c.name, got)
			}
		})
	}
}

const buffering = `#include <stdatomic.h>
#include <stdio.h>
#include <omp.h>
atomic_int flags[2];
int seen[2];
int main(void) {
#pragma omp parallel num_threads(2)
  {
    int me = omp_get_thread_num();
    atomic_store_explicit(&flags[me], 1, memory_order_relaxed);
    seen[me] = atomic_load_explicit(&flags[1 - me], memory_order_relaxed);
  }
  printf("%d%d", seen[0], seen[1]);
}`

// From every stop of every outcome, each thread can be given a turn, which leaves the past as it was.
func TestAnExploredExecutionCanBeSteered(t *testing.T) {
	module, _ := cfront.Compile(diag.NewFile("test.c", buffering), cfront.Options{})
	outcomes := finish(Explore(module, RC11, Options{}), 1<<30).Outcomes
	if len(outcomes) != 4 {
		t.Fatalf("the outcomes are %v", outcomes)
	}
	turns := 0
	for _, outcome := range outcomes {
		s := stepThrough(t, module, outcome.Replay)
		for ; s.Status == StatusLimit; s.advance(Pause{}) {
			for _, thread := range s.Snapshot.Threads {
				if thread.Runnable {
					turns++
					steerAndFinish(*s, thread.ID)
				}
			}
		}
		coretest.Equal(t, "the output", s.Stdout, outcome.Stdout)
	}
	if turns < 40 {
		t.Errorf("only %d turns were tried", turns)
	}
}

func steerAndFinish(s stepper, thread int) {
	before := s.Snapshot
	s.advance(Pause{Thread: &thread, ByAccess: true})
	past := run(s.module, Options{Replay: s.Replay, Pause: &Pause{Step: before.Step}}).Snapshot
	if !reflect.DeepEqual(past.Threads, before.Threads) || !reflect.DeepEqual(past.Accesses, before.Accesses) {
		s.Errorf("the token %s changes %+v to %+v", s.Replay, before, past)
	}
	wantClean(s, run(s.module, Options{Replay: s.Replay}))
}

func TestATurnLeavesThePastOfASpinningThread(t *testing.T) {
	const source = `_Atomic int turns;
int main(void) {
#pragma omp parallel num_threads(2)
  for (int i = 0; i < 20; i++) turns += turns % 3 + 1;
}`
	module, _ := cfront.Compile(diag.NewFile("test.c", source), cfront.Options{})
	for s := stepThrough(t, module, ""); s.Status == StatusLimit; s.advance(Pause{}) {
		if last := s.Snapshot.Threads[len(s.Snapshot.Threads)-1]; last.Runnable {
			steerAndFinish(*s, last.ID)
		}
	}
}

func TestAPausePastTheEndShowsTheLastSteps(t *testing.T) {
	const source = "int n; int main(void) { while (n < 9000) n++; }"
	module, _ := cfront.Compile(diag.NewFile("test.c", source), cfront.Options{})
	end := finish(Start(module, Options{Pause: &Pause{Step: 1 << 40}}), 1000)
	accesses := end.Snapshot.Accesses
	if end.Status != StatusExited || end.Steps-end.Snapshot.Previous > 1000 || len(accesses) != shownAccesses {
		t.Errorf("got %+v with %+v", end, end.Snapshot)
	}
}

func TestOneThreadIsSteppedFromTheStartToTheEnd(t *testing.T) {
	const source = `#include <unistd.h>
int main(void) {
  int sum = 0;
  for (int i = 0; i < 2; i++) sum += i;
  usleep(1000);
  return sum - 1;
}`
	withBothCompilers(t, source, func(t *testing.T, module *ir.Module) {
		var lines []int
		s, only := stepThrough(t, module, ""), 0
		for s.Status == StatusLimit {
			if main := s.Snapshot.Threads[0]; !main.Runnable {
				t.Fatalf("the thread cannot go on: %+v", main)
			} else if len(main.Frames) > 0 && main.Frames[0].At.Line > 2 {
				lines = append(lines, main.Frames[0].At.Line)
			}
			s.advance(Pause{Thread: &only})
		}
		coretest.Equal(t, "the lines", fmt.Sprint(slices.Compact(slices.Clone(lines))), "[3 4 5 6]")
		if rounds := slices.Index(lines, 5) - slices.Index(lines, 4); rounds < 2 {
			t.Errorf("the lines are %v, with no stop for each round of the loop", lines)
		}
		if turns := strings.Count(s.Replay, ".u"); turns != 1 {
			t.Errorf("the token %s has %d turns", s.Replay, turns)
		}
	})
}
