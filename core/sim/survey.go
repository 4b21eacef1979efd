package sim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// An Outcome is one way in which a program can end.
type Outcome struct {
	Stdout   string
	ExitCode int
	// Count is the number of executions that ended so, and Replay the token of one.
	Count  int
	Replay string
	// Weak says that no interleaving of the threads ends so. Only a complete [Explore] sets it.
	Weak bool
}

// A Stop sums up the executions that one kind of finding has ended, and that so have no [Outcome].
type Stop struct {
	Kind string
	// Count is the number of executions that ended so, and Replay the token of the first.
	Count  int
	Replay string
}

// A survey merges the results of several executions. The first gives the status and the output.
type survey struct {
	merged   Result
	findings finding.Set
	// indices has the place of each outcome in the merged ones.
	indices map[ending]int
}

type ending struct {
	stdout   string
	exitCode int
}

func newSurvey() survey { return survey{merged: Result{Complete: true}, indices: map[ending]int{}} }

// add takes in an execution, and returns its outcome, if it has one.
func (s *survey) add(result Result) *Outcome {
	m := &s.merged
	m.Executions++
	if m.Executions == 1 {
		m.Status, m.StoppedBy, m.Limit, m.ExitCode = result.Status, result.StoppedBy, result.Limit, result.ExitCode
		m.Stdout, m.Stderr, m.Written = result.Stdout, result.Stderr, result.Written
		m.Replay = result.Replay
	}
	m.NeedsStdin = m.NeedsStdin || result.NeedsStdin
	s.addFindings(result)
	switch result.Status {
	case StatusExited:
		return s.count(result)
	case StatusStopped:
		s.countStop(result)
	case StatusError:
		m.Status, m.Complete = StatusError, false
	case StatusLimit:
		m.Complete = false
	}
	return nil
}

func (s *survey) addFindings(result Result) {
	for _, f := range result.Findings {
		s.findings.Add(f)
	}
	for _, d := range result.Diagnostics {
		s.say(d)
	}
}

// say adds a diagnostic, once.
func (s *survey) say(d diag.Diagnostic) {
	if !slices.ContainsFunc(s.merged.Diagnostics, func(known diag.Diagnostic) bool { return known.Message == d.Message }) {
		s.merged.Diagnostics.Add(d)
	}
}

func (s *survey) count(result Result) *Outcome {
	outcomes, key := &s.merged.Outcomes, ending{result.Stdout, result.ExitCode}
	i, known := s.indices[key]
	if !known {
		i, *outcomes = len(*outcomes), append(*outcomes, Outcome{Stdout: result.Stdout, ExitCode: result.ExitCode, Replay: result.Replay})
		s.indices[key] = i
	}
	(*outcomes)[i].Count++
	return &(*outcomes)[i]
}

func (s *survey) countStop(result Result) {
	stops := &s.merged.Stops
	i := slices.IndexFunc(*stops, func(known Stop) bool { return known.Kind == result.StoppedBy })
	if i < 0 {
		i = len(*stops)
		*stops = append(*stops, Stop{Kind: result.StoppedBy, Replay: result.Replay})
	}
	(*stops)[i].Count++
}

// summary returns what has been merged, with what an execution that is under way has shown, if there is one.
func (s *survey) summary(current *execution) Result {
	result, findings := s.merged, s.findings.Clone()
	if current != nil {
		partial := current.result()
		for _, f := range partial.Findings {
			findings.Add(f)
		}
		if result.Executions == 0 {
			result.Stdout, result.Stderr = partial.Stdout, partial.Stderr
			result.Written = partial.Written
		}
		result.Status, result.Complete, result.Steps = StatusLimit, false, result.Steps+partial.Steps
	}
	result.Findings = findings.List
	result.Outcomes = slices.Clone(result.Outcomes)
	result.Stops = slices.Clone(result.Stops)
	result.Diagnostics = slices.Clip(result.Diagnostics)
	return result
}

// stepsWith counts the steps of the merged executions, and of one that may be nil.
func (s *survey) stepsWith(current *execution) int64 {
	if current == nil {
		return s.merged.Steps
	}
	return s.merged.Steps + current.machine.Steps
}
