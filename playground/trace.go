package playground

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim"
)

// A Trace is a bounded list of what the threads of a run did.
type Trace struct {
	// Threads has the name of each thread, by its number.
	Threads []string     `json:"threads"`
	Events  []TraceEvent `json:"events"`
	// Dropped counts the events for which there was no room.
	Dropped int `json:"dropped"`
}

// A TraceEvent is something that a thread did.
type TraceEvent struct {
	// Kind is "region", "chunk", "task", "wait", "lock", "atomic", "output" or "race".
	Kind   string `json:"kind"`
	Label  string `json:"label"`
	Thread int    `json:"thread"`
	// Start and End are modelled nanoseconds, on an axis on which threads overlap.
	Start int64 `json:"start"`
	End   int64 `json:"end"`
	// Step is where a [Pause] shows its start.
	Step int64 `json:"step"`
	Place

	*Chunk
	// Text is what an output added to its Stream, "stdout" or "stderr".
	Text   Text   `json:"text,omitempty"`
	Stream string `json:"stream,omitempty"`
	// Finding is the index of the finding that a race is one side of.
	Finding *int `json:"finding,omitempty"`
}

// A Chunk is the iterations from First to Last, counted from 0, of the run's Loop'th loop.
type Chunk struct {
	Loop  int    `json:"loop"`
	First uint64 `json:"first"`
	Last  uint64 `json:"last"`
}

func threadName(id int) string { return fmt.Sprintf("thread %d", id) }

func newTrace(result sim.Result) *Trace {
	if result.Trace == nil {
		return nil
	}
	trace := &Trace{Threads: make([]string, result.Trace.Threads), Dropped: result.Trace.Dropped}
	for id := range trace.Threads {
		trace.Threads[id] = threadName(id)
	}
	trace.Events = convert(result.Trace.Events, func(e sim.TraceEvent) TraceEvent {
		event := TraceEvent{
			Kind: string(e.Kind), Label: readable(e.Label), Thread: e.At.Thread,
			Start: e.Start, End: e.End, Step: e.At.Step, Place: newBarePlace(e.At),
		}
		switch event.Kind {
		case "chunk":
			event.Chunk = &Chunk{e.Loop, e.First, e.Last}
		case "output":
			event.Stream = [...]string{"stdout", "stderr"}[e.Stream]
			event.Text = Text([...]string{result.Stdout, result.Stderr}[e.Stream][e.Offset:e.Limit])
		case "race":
			event.Finding = &e.Finding
		}
		return event
	})
	return trace
}

// newBarePlace returns a place without its excerpt, for where there are many.
func newBarePlace(at sim.Location) Place {
	end := at.Range.EndPosition()
	return Place{File: readable(at.File), Line: at.Line, Column: at.Column, EndLine: end.Line, EndColumn: end.Column}
}
