package sim

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A Timing is the modelled time of an execution, in nanoseconds.
type Timing struct {
	Threads int
	Elapsed int64
	// The time of all the threads is their steps, their contention for locks and cache lines, and the rest.
	Work, Contention, Waiting int64
}

// mostTimings bounds the team sizes of one job.
const mostTimings = 32

// Scale returns a job that executes a module with teams of several sizes, and merges the findings.
func Scale(module *ir.Module, sizes []int, options Options) *Job {
	if len(sizes) == 0 || len(sizes) > mostTimings || slices.Min(sizes) < 1 || slices.Max(sizes) > guest.MaxThreads {
		return &Job{work: refusal{diag.Errorf(diag.Range{}, "scaling takes 1 to %d team sizes, each from 1 to %d", mostTimings, guest.MaxThreads)}}
	}
	return start(module, options, func(s *setup) work {
		work := &scaling{setup: s, survey: newSurvey(), sizes: sizes}
		work.begin()
		return work
	})
}

// A scaling is the work of Scale.
type scaling struct {
	*setup
	survey
	// sizes starts with that of the current execution, which is nil when all have run.
	sizes   []int
	current *execution
}

func (s *scaling) begin() {
	token := s.token
	token.Threads = uint64(s.sizes[0])
	s.current = s.execution(token)
}

func (s *scaling) step(budget int64) bool {
	if s.current == nil || !s.current.step(budget) {
		return s.current == nil
	}
	result := s.current.result()
	s.add(result)
	s.merged.Steps += result.Steps
	if s.current = nil; result.Status != StatusExited {
		s.merged.Status, s.merged.Limit = result.Status, cmp.Or(s.merged.Limit, result.Limit)
		return true
	}
	timing := Timing{Threads: s.sizes[0], Elapsed: result.Elapsed, Work: result.Steps, Contention: result.Contention}
	timing.Waiting = max(int64(timing.Threads)*timing.Elapsed-timing.Work-timing.Contention, 0)
	if s.merged.Scaling, s.sizes = append(s.merged.Scaling, timing), s.sizes[1:]; len(s.sizes) > 0 {
		s.begin()
	}
	return s.current == nil
}

func (s *scaling) progress() Progress {
	return Progress{Steps: s.stepsWith(s.current), Executions: s.merged.Executions}
}

func (s *scaling) result() Result { return s.summary(s.current) }
