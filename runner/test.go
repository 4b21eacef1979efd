package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/heddle-ir/heddle/playground"
)

// DefaultTimeout is how long one test may take unless [TestOptions] says otherwise.
const DefaultTimeout = 30 * time.Second

// TestOptions adjust [Engine.Test]. The zero value gives the defaults.
type TestOptions struct {
	// Update rewrites the `output` blocks that are out of date.
	Update bool
	// Parallel is how many tests run at once; by default, one for each processor.
	Parallel int
	// Timeout bounds each test.
	Timeout time.Duration
	// OnResult is given each result as soon as those before it are known.
	OnResult func(TestResult)
}

// A TestResult is the outcome of one test: a file with RUN lines, or a snippet of a document.
type TestResult struct {
	File string
	// Line is that of a snippet's marker, and 0 for a whole file.
	Line    int
	Verdict playground.Verdict
	// Reason says in one line why the test did not pass, and Detail has its diagnostics or its diff.
	Reason, Detail string
	// Updated says that the test passes because its expectation was rewritten.
	Updated  bool
	Duration time.Duration
}

// Name returns "file" or "file:line".
func (r TestResult) Name() string {
	if r.Line == 0 {
		return r.File
	}
	return fmt.Sprintf("%s:%d", r.File, r.Line)
}

// TestResults are the results of [Engine.Test], in the order of files and lines.
type TestResults []TestResult

// Count returns how many tests ended with a verdict.
func (results TestResults) Count(verdict playground.Verdict) (count int) {
	for _, r := range results {
		if r.Verdict == verdict {
			count++
		}
	}
	return count
}

// Err returns nil if no test failed and at least one passed. Otherwise the error shows every failure.
func (results TestResults) Err() error {
	var failures []error
	for _, r := range results {
		if r.Verdict == playground.Failed {
			failures = append(failures, fmt.Errorf("%s: %s\n%s", r.Name(), r.Reason, r.Detail))
		}
	}
	switch {
	case len(results) == 0:
		return errors.New("found no test: no file has a RUN line, and no code block starts with a 'heddle:' comment")
	case results.Count(playground.Unsupported) == len(results):
		return errors.New("no test ran: all are unsupported")
	}
	return errors.Join(failures...)
}

// A testCase runs one test, and fills in the verdict.
type testCase struct {
	result TestResult
	run    func(ctx context.Context, e *Engine, result *TestResult)
}

// A testFile is the tests of one file.
type testFile struct {
	cases []testCase
	// save, if set, writes the expectations that its tests have updated.
	save func() error
}

// Test runs the tests in the given files and folders, as `heddle test` does.
// The error is about finding and updating them; [TestResults.Err] says how they went.
func (e *Engine) Test(ctx context.Context, paths []string, options TestOptions) (TestResults, error) {
	files, err := findTests(paths, options.Update)
	if err != nil {
		return nil, err
	}
	var cases []testCase
	for _, file := range files {
		cases = append(cases, file.cases...)
	}
	results := e.runAll(ctx, cases, options)
	for _, file := range files {
		if file.save != nil {
			err = errors.Join(err, file.save())
		}
	}
	return results, cmp.Or(ctx.Err(), err)
}

func (e *Engine) runAll(ctx context.Context, cases []testCase, options TestOptions) (results TestResults) {
	queue, done := make(chan int, len(cases)), make([]chan struct{}, len(cases))
	for i := range cases {
		done[i] = make(chan struct{})
		queue <- i
	}
	close(queue)
	var workers sync.WaitGroup
	defer workers.Wait()
	for range min(cmp.Or(max(options.Parallel, 0), runtime.GOMAXPROCS(0)), len(cases)) {
		workers.Go(func() {
			for i := range queue {
				e.runCase(ctx, &cases[i], cmp.Or(options.Timeout, DefaultTimeout))
				close(done[i])
			}
		})
	}
	for i := range cases {
		if <-done[i]; ctx.Err() != nil {
			break
		}
		if results = append(results, cases[i].result); options.OnResult != nil {
			options.OnResult(cases[i].result)
		}
	}
	return results
}

func (e *Engine) runCase(ctx context.Context, c *testCase, timeout time.Duration) {
	if ctx.Err() != nil {
		return
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	began := time.Now()
	c.run(limited, e, &c.result)
	if c.result.Duration = time.Since(began); limited.Err() != nil && c.result.Verdict == playground.Failed {
		c.result.Reason = fmt.Sprintf("it did not end within %v", timeout)
	}
}
