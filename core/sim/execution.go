package sim

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
)

// An execution is the work of running a program once.
type execution struct {
	setup   *setup
	token   choice.Token
	machine *machine.Machine
}

func (s *setup) execution(token choice.Token) *execution {
	config := s.config(token)
	config.Trace = s.options.Trace
	return &execution{setup: s, token: token, machine: machine.New(s.program, config)}
}

func (e *execution) step(budget int64) bool { return e.machine.Run(budget) }

func (e *execution) steps() int64 { return e.machine.Steps }

func (e *execution) result() Result {
	outcome := &e.machine.Outcome
	result := Result{
		Status: cmp.Or(outcome.Status, StatusLimit), Limit: string(outcome.Exceeded), ExitCode: outcome.ExitCode,
		Stdout: string(outcome.Output[guest.Stdout]), Stderr: string(outcome.Output[guest.Stderr]),
		Diagnostics: slices.Concat(e.setup.notes, outcome.Diagnostics),
		Findings:    slices.Clone(outcome.Findings.List),
		Steps:       outcome.Steps, Replay: e.token.String(),
	}
	for i := range result.Findings {
		result.Findings[i].Replay = result.Replay
	}
	return result
}
