package playground

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim"
	"github.com/heddle-ir/heddle/playground/internal/lit"
)

// A Verdict says how a test ended.
type Verdict string

// The verdicts.
const (
	Passed Verdict = "passed"
	Failed Verdict = "failed"
	// Unsupported means that nothing failed, but that the test needs something that Heddle lacks.
	Unsupported Verdict = "unsupported"
)

// A TestResult is the outcome of [Test]. The response's diagnostics have an
// error at each line that failed, and a warning at each that is unsupported.
type TestResult struct {
	Verdict Verdict `json:"verdict"`
	// Reason says why the test did not pass.
	Reason string    `json:"reason,omitempty"`
	Runs   []RunLine `json:"runs"`
	// Missing lists the files that the test asked for and the request lacks.
	// A host that has them sends the request again.
	Missing []string `json:"missing,omitempty"`
}

// A RunLine is one RUN line of a test.
type RunLine struct {
	Line    int     `json:"line"`
	Command string  `json:"command"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`
	// Passes is the first pipeline that the line runs.
	Passes string `json:"passes,omitempty"`
	// Checks counts the directives that FileCheck read.
	Checks int `json:"checks,omitempty"`
}

// A test's tools perform actions, so the table of actions cannot name it as it is initialised.
func init() { actions[Test] = beginTest }

func beginTest(b *build) task {
	if err := checkSize(b.request.Files); err != nil {
		b.fail(err)
		return nil
	}
	files := map[string]string{}
	for _, file := range b.request.Files {
		files[readable(file.Name)] = diag.Decode(string(file.Text))
	}
	first := b.request.Files[0]
	t := &litTest{settings: b.request.Execution}
	t.Test = lit.New(diag.NewFile(readable(first.Name), string(first.Text)), files, t.tools())
	return t
}

// A litTest is the task of [Test].
type litTest struct {
	*lit.Test
	// settings are the defaults for the programs that the test runs.
	settings Execution
	// steps counts those of all the programs so far.
	steps int64
}

func (t *litTest) progress() sim.Progress { return sim.Progress{Steps: t.steps} }

func (t *litTest) respond(r *Response) {
	result := t.Result()
	r.Test = &TestResult{
		Verdict: Verdict(result.Verdict),
		Reason:  readable(result.Reason),
		Runs:    convert(result.Runs, newRunLine),
		Missing: result.Missing,
	}
	r.addDiagnostics(result.Diagnostics)
}

func newRunLine(r lit.Run) RunLine {
	return RunLine{
		Line:    r.At.Position().Line,
		Command: readable(r.Command),
		Verdict: Verdict(r.Verdict),
		Reason:  readable(r.Reason),
		Passes:  readable(r.Passes),
		Checks:  r.Checks,
	}
}
