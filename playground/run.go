package playground

import (
	"cmp"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim"
)

func beginRun(b *build) task {
	module, options := b.program()
	switch {
	case module == nil:
		return nil
	case len(b.request.Scale) > 0:
		return simulation{sim.Scale(module, b.request.Scale, options)}
	}
	return simulation{sim.Start(module, options)}
}

// program returns the module to execute and how, or nil if the response says why not.
func (b *build) program() (*ir.Module, sim.Options) {
	options := b.request.simOptions()
	if err := b.chooseTier(&options, cmp.Or(b.request.Tier, "auto")); err != nil {
		b.fail(err)
		return nil, options
	}
	return b.module(), options
}

func (e Execution) simOptions() sim.Options {
	env := make(map[string]string, len(e.Env))
	for name, value := range e.Env {
		env[name] = string(value)
	}
	return sim.Options{
		Args: convert(e.Args, func(arg Text) string { return string(arg) }), Env: env, Stdin: string(e.Stdin),
		StdinPending: e.StdinPending, Files: convert(e.DataFiles, DataFile.simFile),
		Threads: e.Threads, Cores: e.Cores, Seed: e.Seed, Replay: e.Replay, MaxSteps: e.MaxSteps, MaxMemory: e.MaxMemory,
		Trace: e.Trace, TraceLimit: e.TraceLimit, Graph: e.Graph, Pause: (*sim.Pause)(e.Pause),
	}
}

// A simulation is the task of every action that executes the program.
type simulation struct{ *sim.Job }

func (s simulation) progress() sim.Progress { return s.Progress() }

func (s simulation) respond(r *Response) {
	result := s.Result()
	if result.NeedsStdin {
		r.NeedsStdin = true
		return
	}
	if len(result.Written) > 0 {
		r.Written = convert(result.Written, newWrittenFile)
	}
	r.Status, r.ExitCode = Status(result.Status), result.ExitCode
	r.Stdout, r.Stderr = Text(result.Stdout), Text(result.Stderr)
	r.Steps, r.Replay = result.Steps, result.Replay
	r.Limit, r.Trace, r.Snapshot = result.Limit, newTrace(result), newSnapshot(result.Snapshot)
	r.Findings, r.Graph = convert(result.Findings, newFinding), newGraph(result.Graph)
	if r.Scaling = convert(result.Scaling, newTiming); r.Survey != nil {
		r.Survey = newSurvey(result)
	}
	r.addDiagnostics(result.Diagnostics)
}

func newFinding(f sim.Finding) Finding {
	return Finding{
		Kind: f.Kind, Message: readable(f.Message), Advice: readable(f.Advice),
		Replay: f.Replay, Locations: convert(f.Locations, newLocation),
	}
}

func newLocation(l sim.Location) Location {
	return Location{Place: newPlace(l.Position, l.Range), Note: readable(l.Note), Thread: l.Thread, Step: l.Step}
}
