package playground

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

func runRequest(t *testing.T, name string) Request {
	t.Helper()
	file := File{Name: name, Text: Text(coretest.Read(t, "testdata/hosts/"+name))}
	return Request{Action: Run, Files: []File{file}, Execution: Execution{MaxSteps: 100_000}}
}

func TestProgramsEndAsTheyShould(t *testing.T) {
	tests := []struct {
		name, stdout string
		status       Status
		exit         int
		report       string
	}{
		{"bytes.ll", "caf\xe9 \xff\x01\"\\<é\u2028\xed\xb2\n", StatusExited, 3, ""},
		{"endless.ll", "before the loop\n", StatusLimit, 124, "step"},
		{"fault.ll", "", StatusStopped, 66, "fault.ll:4:3: error: "},
		{"mistake.ll", "", StatusError, 1, "mistake.ll:2:11: error: "},
	}
	for _, test := range tests {
		got := Do(runRequest(t, test.name))
		if got.Status != test.status || string(got.Stdout) != test.stdout || got.ExitStatus() != test.exit ||
			!strings.Contains(got.Report(), test.report) {
			t.Errorf("%s: got %s", test.name, got.JSON())
		}
	}
}

func TestSlicingAndTakingTurnsChangeNothing(t *testing.T) {
	for _, name := range []string{"interleave.ll", "endless.ll"} {
		request := runRequest(t, name)
		slow, fast := Start(request), Start(request)
		for !slow.Step(1) {
			fast.Step(37)
			fast.Response()
		}
		want := string(Do(request).JSON())
		coretest.Equal(t, name+" in slices of 1", string(slow.Response().JSON()), want)
		fast.Step(1 << 20)
		coretest.Equal(t, name+" in slices of 37", string(fast.Response().JSON()), want)
	}
}

func TestUnfinishedJobKeepsItsOutput(t *testing.T) {
	job := Start(runRequest(t, "endless.ll"))
	if job.Step(1000) || job.Inspect().Steps == 0 {
		t.Fatalf("after one slice: %+v", job.Inspect())
	}
	if got := job.Response(); got.Status != StatusLimit || got.Stdout != "before the loop\n" {
		t.Errorf("got %s", got.JSON())
	}
	job.Close()
	if !job.Step(1) || job.Response().Report() != "error: the job is closed\n" {
		t.Errorf("a closed job gives %s", job.Response().JSON())
	}
}

func TestBadRequests(t *testing.T) {
	for request, want := range map[string]string{
		`{`:                            "malformed request: unexpected end of JSON input",
		`{"files":[{"text":1}]}`:       "malformed request: json: cannot unmarshal number",
		`{"version":2,"action":"run"}`: "the request has version 2, and this Heddle knows versions up to 1",
		`{"action":"rnu"}`:             "unknown action 'rnu'; did you mean 'run'?",
		`{"action":"run"}`:             "no input files",
		`{"action":"opt","files":[{"name":"a.py"}]}`:                  "cannot tell the language of 'a.py'",
		`{"action":"opt","files":[{"name":"a","language":"python"}]}`: "unknown language 'python'; expected one of: ",
	} {
		job := StartJSON([]byte(request))
		job.Step(1)
		if got := job.Response(); got.Status != StatusError || !strings.HasPrefix(got.Report(), "error: "+want) {
			t.Errorf("%s: got %s", request, got.JSON())
		}
	}
}

func TestInputPastTheLimitIsRefused(t *testing.T) {
	half := File{Name: "a.ll", Text: Text(strings.Repeat("\n", 32<<20+1))}
	got := Do(Request{Action: Opt, Files: []File{half, half}}).Report()
	coretest.Equal(t, "the report", got, "error: a.ll: the input is larger than the limit of 64 MiB\n")
}

// A panicking is a task that fails in its first step.
type panicking struct{ task }

func TestPanicBecomesAnInternalError(t *testing.T) {
	for name, begin := range map[Action]func(*build) task{
		"panic at once": func(*build) task { panic("boom") },
		"panic later":   func(*build) task { return panicking{} },
	} {
		actions[name] = begin
		got := Do(Request{Action: name})
		delete(actions, name)
		if got.Status != StatusError || !strings.HasPrefix(got.Report(), "error: internal error: ") {
			t.Errorf("%s: got %s", name, got.JSON())
		}
		if next := Do(runRequest(t, "interleave.ll")); len(next.Stdout) != 32 {
			t.Errorf("the request after it gives %s", next.JSON())
		}
	}
}

func TestJSONKeepsTheContract(t *testing.T) {
	var got struct {
		Status, Stdout, Stderr *string
		ExitCode               *int
		Findings               []any
		Diagnostics            []map[string]any
	}
	if err := json.Unmarshal(Do(runRequest(t, "mistake.ll")).JSON(), &got); err != nil {
		t.Fatal(err)
	}
	if got.Status == nil || got.Stdout == nil || got.Stderr == nil || got.ExitCode == nil || got.Findings == nil {
		t.Errorf("a field is missing or null: %+v", got)
	}
	for field, want := range map[string]any{"severity": "error", "file": "mistake.ll", "line": 2.0, "column": 11.0} {
		if value := got.Diagnostics[0][field]; value != want {
			t.Errorf("%s is %v, want %v", field, value, want)
		}
	}
}
