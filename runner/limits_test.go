package runner

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/playground"
)

func limitedRun(path, text string, mebibytes int64) playground.Request {
	file := playground.File{Name: filepath.Base(path), Text: playground.Text(text)}
	request := playground.Request{Action: playground.Run, Files: []playground.File{file}}
	request.MaxMemory = mebibytes << 20
	request.MaxSteps = 50_000_000
	return request
}

func TestRunawaysReachTheLimitAlikeOnEveryHost(t *testing.T) {
	native := Native()
	t.Cleanup(func() { _ = native.Close() })
	coretest.EachFile(t, "cmd/bench/testdata/runaways/*.c", func(t *testing.T, path, text string) {
		t.Parallel()
		request := limitedRun(path, text, 6)
		request.Tier = "interpreter"
		want := native.Do(t.Context(), request)
		if want.Limit != "memory" {
			t.Fatalf("the limit is %q: %s", want.Limit, want.Report())
		}
		request.Tier = "compiled"
		coretest.Equal(t, "the JSON, natively", jsonOf(t, native, request), string(want.JSON()))
		if sampled(path, 6) {
			coretest.Equal(t, "the JSON under wazero", jsonOf(t, wazeroEngine(t), request), string(want.JSON()))
		}
	})
}

func TestEndlessRecursionOnManyThreadsOverflowsAStack(t *testing.T) {
	coretest.EachFile(t, "cmd/bench/testdata/runaways/*recursion.c", func(t *testing.T, path, text string) {
		response := playground.Do(limitedRun(path, text, 96))
		isOverflow := func(f playground.Finding) bool { return f.Kind == "stack-overflow" }
		if !slices.ContainsFunc(response.Findings, isOverflow) {
			t.Errorf("no stack overflows: %s", response.Report())
		}
	})
}

// Each of these makes far more than fits, but never much at a time.
func TestWhatIsGivenBackDoesNotCount(t *testing.T) {
	coretest.EachFile(t, "testdata/limits/*.c", func(t *testing.T, path, text string) {
		t.Parallel()
		if response := playground.Do(limitedRun(path, text, 1)); response.ExitStatus() != 0 {
			t.Errorf("status %d: %s", response.ExitStatus(), response.Report())
		}
	})
}
