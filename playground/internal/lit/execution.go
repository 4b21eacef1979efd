package lit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// An execution is a RUN line under way. Its commands run one after the other, each to its end.
type execution struct {
	Run
	test     *Test
	text     string
	commands []command
	call     *Call
	// piped is the last command's output.
	piped string
	// problems are those of the pipeline that ran last, which failed if Reason is set.
	problems diag.List
}

func (e *execution) refuse(format string, args ...any) {
	if e.commands = nil; e.Verdict != Unsupported {
		e.Verdict, e.Reason = Unsupported, fmt.Sprintf(format, args...)
	}
}

func (e *execution) step(budget int64) (done bool) {
	for len(e.commands) > 0 {
		if e.call == nil && !e.start(e.commands[0]) {
			continue
		}
		if e.call.Resume != nil && !e.call.Resume(budget) {
			return false
		}
		c, call := e.commands[0], e.call
		e.commands, e.call, e.Passes = e.commands[1:], nil, cmp.Or(e.Passes, call.Passes)
		e.finish(c, call)
	}
	if e.Verdict == Passed && e.Reason != "" {
		e.Verdict = Failed
	}
	return true
}

// start calls a command's tool, or skips its pipeline if "&&" or "||" says so.
func (e *execution) start(c command) (started bool) {
	if failed := e.Reason != ""; c.after == "&&" && failed || c.after == "||" && !failed {
		for e.commands = e.commands[1:]; len(e.commands) > 0 && e.commands[0].after == "|"; {
			e.commands = e.commands[1:]
		}
		return false
	}
	if c.after != "|" {
		e.piped, e.Reason, e.problems = "", "", nil
	}
	call := &Call{Name: c.args[0], Args: c.args[1:], stdin: e.piped, disk: e.test.disk, Stdout: &Stream{}, Stderr: &Stream{}}
	call.pipe, call.terminal, e.call = call.Stdout, call.Stderr, call
	for _, r := range c.redirects {
		call.redirect(r)
	}
	if call.Status == 0 {
		e.test.tool(call.Name)(call)
	} else {
		call.Broken = true
	}
	return true
}

func (e *execution) finish(c command, call *Call) {
	call.close()
	e.piped, e.Checks = call.pipe.String(), e.Checks+call.checks
	switch failed := call.Status != 0; {
	case call.unsupported != "":
		e.refuse("%s", call.unsupported)
	case e.Reason != "": // What follows a failure in a pipeline only echoes it.
	case c.negated && !failed:
		e.Reason = fmt.Sprintf("%s succeeded, and 'not' expects it to fail", call.Name)
		e.problems.Add(quoting(diag.Errorf(e.At, "%s", e.Reason), e.piped))
	case failed && (!c.negated || call.Broken):
		e.Reason = fmt.Sprintf("%s exited with status %d", call.Name, call.Status)
		e.explain(call)
	}
}

// explain gives the failure of a call its places in the test file.
func (e *execution) explain(call *Call) {
	for _, problem := range call.problems {
		if problem.Range.File == e.At.File {
			problem = problem.WithNote(diag.Range{}, "checked by the RUN line at line %d", e.At.Position().Line)
		} else {
			problem.Notes = slices.Insert(problem.Notes, 0, diag.Diagnostic{Severity: diag.Note, Range: problem.Range, Message: problem.Message})
			if !problem.Range.IsValid() {
				problem.Notes = problem.Notes[1:]
			}
			problem.Range = e.At
		}
		e.problems.Add(problem)
	}
	if e.problems == nil {
		e.problems.Add(quoting(diag.Errorf(e.At, "%s", e.Reason), call.Stderr.String()))
	}
}

// quoting adds the start of what a command wrote to a diagnostic.
func quoting(d diag.Diagnostic, output string) diag.Diagnostic {
	const maxLines, maxBytes = 24, 4096
	lines := strings.SplitN(strings.TrimRight(output[:min(len(output), maxBytes)], "\n"), "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "..."
	}
	if output == "" {
		return d
	}
	return d.WithNote(diag.Range{}, "it wrote:\n  %s", strings.Join(lines, "\n  "))
}
