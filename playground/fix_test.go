package playground

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fixRequest asks for cures, or for the loop on the line with the comment "parallelize" to be made parallel.
func fixRequest(name, text string) Request {
	request := Request{Action: Fix, Files: []File{{Name: name, Text: Text(text)}}}
	if before, _, isMarked := strings.Cut(text, "// parallelize"); isMarked {
		request.Parallelize = &SourceLine{File: name, Line: strings.Count(before, "\n") + 1}
	}
	return request
}

func readCase(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata/cures", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Each program has beside it its first cure and that one's diff, or why there is none. UPDATE=1 renews those.
func TestCures(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cures/*.c")
	if len(paths) == 0 {
		t.Fatal("there are no programs")
	}
	for _, path := range paths {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			request := fixRequest(name, readCase(t, name))
			request.FirstCure = true
			response := Do(request)
			got := "no cure: " + response.Obstacle + "\n"
			if len(response.Fixes) > 0 {
				got = response.Fixes[0].Message + "\n" + string(response.Fixes[0].Diff)
			}
			expected := strings.TrimSuffix(name, ".c") + ".cure"
			if os.Getenv("UPDATE") != "" {
				if err := os.WriteFile(filepath.Join("testdata/cures", expected), []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want := readCase(t, expected); got != want {
				t.Errorf("got\n%s\nwant\n%s\n%s", got, want, response.Report())
			}
		})
	}
}

func TestCuresAreRankedAndEachIsClean(t *testing.T) {
	request := fixRequest("pi.c", readCase(t, "timed_pi.c"))
	fixes := Do(request).Fixes
	if len(fixes) != 3 {
		t.Fatalf("got %+v", fixes)
	}
	for i, word := range []string{"reduction", "atomic", "critical"} {
		isSlower := i == 0 && fixes[i].Speedup > 2 || i > 0 && fixes[i].Speedup < fixes[i-1].Speedup
		if !strings.Contains(fixes[i].Message, word) || !isSlower {
			t.Errorf("cure %d is %q, at %v", i, fixes[i].Message, fixes[i].Speedup)
		}
		cured := File{Name: "pi.c", Text: fixes[i].Apply(request.Files[0])}
		if response := Do(Request{Action: Check, Files: []File{cured}}); response.ExitStatus() != 0 {
			t.Errorf("after %q:\n%s", fixes[i].Message, response.Report())
		}
	}
}

func TestNoCureRunsTasksInTurn(t *testing.T) {
	fixes := Do(fixRequest("list.c", readCase(t, "task_list.c"))).Fixes
	if len(fixes) != 1 || !strings.Contains(fixes[0].Message, "firstprivate(p)") {
		t.Errorf("got %+v", fixes)
	}
}

// Each of these edits would pass its trial, and hang on another input.
func TestNoCureCanMakeAThreadWaitForEver(t *testing.T) {
	for name, edit := range map[string]string{
		"nested_critical.c": "critical", "thread_locks_twice.c": "mutex", "lucky_single.c": "single",
	} {
		fixes := Do(fixRequest(name, readCase(t, name))).Fixes
		hangs := func(fix Cure) bool { return strings.Contains(fix.Message, edit) }
		if len(fixes) == 0 || slices.ContainsFunc(fixes, hangs) {
			t.Errorf("%s: got %+v", name, fixes)
		}
	}
}

func TestCureSaysWhatWasVerified(t *testing.T) {
	for name, want := range map[string]string{
		"silent_sum.c":      "prints what the serial program prints, and leaves the same in 'total'.",
		"last_value.c":      "leaves the same in 'square' and 'out'.",
		"timed_pi.c":        "(but for thread numbers, times and rounding)",
		"thread_counter.c":  "was not verified: there is no serial program",
		"modular_sum.c":     "as long as no term is negative",
		"thread_stack.c":    "The schedule still decides which thread comes first",
		"heap_scratch.c":    "each part of 'row' must be set anew before it is read",
		"common_divisor.c":  "as long as no number is negative",
		"modular_product.c": "as long as no product overflows",
		"rare_position.c":   "at most one iteration may write to 'at'",
		"scan_any_length.c": "the loop must have at least one iteration",
		"ring.c":            "was not verified: what it prints depends on its team",
		"lost_remainder.c":  `(it prints "4851" where the serial program prints "4950")`,
	} {
		request := fixRequest(name, readCase(t, name))
		request.FirstCure = true
		if got := Do(request).Fixes[0].Verified; !strings.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", name, got, want)
		}
	}
}

func TestCureKeepsHowTheFileWasSaved(t *testing.T) {
	clean := readCase(t, "thread_argument.c")
	cured := func(text string) string {
		request := fixRequest("a.c", text)
		return string(Do(request).Fixes[0].Apply(request.Files[0]))
	}
	want := cured(clean)
	for form, save := range map[string]func(string) string{
		"CRLF with a mark": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"Latin-1":          func(text string) string { return strings.Replace(text, "hello", "h\xe9llo", 1) },
		"UTF-16": func(text string) string {
			return littleEndianMark + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
		},
	} {
		if got := cured(save(clean)); got != save(want) {
			t.Errorf("%s: got %q", form, got)
		}
	}
}

func TestCureSearchDoesNotDependOnSlices(t *testing.T) {
	request := fixRequest("a.c", readCase(t, "last_value.c"))
	job := Start(request)
	defer job.Close()
	for !job.Step(100) {
	}
	if got, want := job.Response().JSON(), Do(request).JSON(); !slices.Equal(got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

// The helper takes every errand, and reports late, so that some reports come when their check is over.
func TestCureSearchDoesNotDependOnHelpers(t *testing.T) {
	request := fixRequest("a.c", readCase(t, "missing_for.c"))
	job, helper := Start(request), Start(request)
	defer job.Close()
	defer helper.Close()
	var report []byte
	errands := 0
	for !job.Step(math.MaxInt32) {
		job.Deliver(report)
		report = nil
		if errand := job.Delegate(); errand != nil {
			errands++
			helper.Undertake(errand)
			for !helper.Step(math.MaxInt32) {
			}
			report = helper.Report()
			if report == nil {
				t.Fatalf("the helper has failed at %s", errand)
			}
		}
	}
	if got, want := job.Response().JSON(), Do(request).JSON(); errands == 0 || !slices.Equal(got, want) {
		t.Errorf("after %d errands, got %s\nwant %s", errands, got, want)
	}
}

func TestStoppedSearchOffersOnlyWhatIsVerified(t *testing.T) {
	job := Start(fixRequest("a.c", readCase(t, "silent_sum.c")))
	defer job.Close()
	for len(job.Response().Findings) == 0 {
		job.Step(math.MaxInt32)
	}
	if r := job.Response(); r.Status != StatusLimit || len(r.Fixes) > 0 || r.Obstacle != "" {
		t.Errorf("got %s", r.JSON())
	}
}
