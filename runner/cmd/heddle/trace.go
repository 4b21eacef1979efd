package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/playground"
)

// A chromeEvent is an entry of Chrome's trace event format, which Perfetto reads.
type chromeEvent struct {
	Name     string `json:"name"`
	Category string `json:"cat,omitempty"`
	// Phase is "X" for a slice, "i" for an instant and "M" for a name. "b" and "e" begin and end an
	// asynchronous slice, and have the same ID.
	Phase string `json:"ph"`
	ID    int    `json:"id,omitempty"`
	// Start and Duration are in microseconds.
	Start    float64        `json:"ts"`
	Duration float64        `json:"dur,omitempty"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Args     map[string]any `json:"args"`
}

// writeTrace saves a trace in Chrome's format.
func (c *console) writeTrace(path string, trace *playground.Trace) error {
	text, err := json.Marshal(map[string]any{
		"traceEvents":     chromeEvents(trace),
		"displayTimeUnit": "ns",
		"otherData":       map[string]int{"dropped": trace.Dropped},
	})
	if err != nil {
		return err
	}
	return c.write(path, string(text)+"\n")
}

func chromeEvents(trace *playground.Trace) []chromeEvent {
	events := []chromeEvent{nameEvent("process_name", 0, "Heddle (modelled time)")}
	for id, name := range trace.Threads {
		events = append(events, nameEvent("thread_name", id, name))
	}

	// Of two slices that start together, a viewer takes the first to hold the second.
	sorted := slices.Clone(trace.Events)
	slices.SortStableFunc(sorted, func(a, b playground.TraceEvent) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	crosses := findCrossing(sorted)
	for i, event := range sorted {
		if crosses[i] {
			events = append(events, asynchronousSlice(event, i+1, trace.Threads[event.Thread])...)
		} else {
			events = append(events, newChromeEvent(event))
		}
	}
	return events
}

// findCrossing marks events to take off their threads' tracks, so that the rest nest, as the format demands.
// A program need not nest them: it may take a second lock and then release the first, or hold one past the end of
// a chunk. The events are sorted by their starts, and then the longest first.
func findCrossing(events []playground.TraceEvent) []bool {
	crosses := make([]bool, len(events))
	// open has for each thread the indices of the slices that hold the present moment, outermost first.
	open := map[int][]int{}
	for i, event := range events {
		stack := open[event.Thread]
		for len(stack) > 0 {
			innermost := stack[len(stack)-1]
			hasEnded := events[innermost].End <= event.Start
			if !hasEnded && event.End <= events[innermost].End {
				break
			}
			if !hasEnded && isStructure(events[innermost]) {
				crosses[i] = true
				break
			}
			crosses[innermost] = !hasEnded
			stack = stack[:len(stack)-1]
		}
		if !crosses[i] {
			stack = append(stack, i)
		}
		open[event.Thread] = stack
	}
	return crosses
}

// isStructure says whether an event shows how the work was divided. Where two cross, such a one keeps its place.
func isStructure(e playground.TraceEvent) bool {
	return e.Kind == "region" || e.Kind == "chunk" || e.Kind == "task"
}

// asynchronousSlice returns an event in the form that may overlap others. A viewer gives it a track of its name.
func asynchronousSlice(e playground.TraceEvent, id int, thread string) []chromeEvent {
	begin := newChromeEvent(e)
	begin.Name = thread + ": " + begin.Name
	begin.Phase = "b"
	begin.ID = id
	begin.Duration = 0

	end := begin
	end.Phase = "e"
	end.Start = microseconds(e.End)
	end.Args = map[string]any{}
	return []chromeEvent{begin, end}
}

func nameEvent(kind string, thread int, name string) chromeEvent {
	return chromeEvent{Name: kind, Phase: "M", Thread: thread, Args: map[string]any{"name": name}}
}

func microseconds(nanoseconds int64) float64 { return float64(nanoseconds) / 1e3 }

func newChromeEvent(e playground.TraceEvent) chromeEvent {
	event := chromeEvent{
		Name: cmp.Or(e.Label, e.Kind), Category: e.Kind, Phase: "X", Thread: e.Thread,
		Start: microseconds(e.Start), Duration: microseconds(e.End - e.Start),
		Args: map[string]any{"source": fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column), "step": e.Step},
	}
	if e.Start == e.End {
		event.Phase = "i"
	}
	switch {
	case e.Chunk != nil:
		event.Name += " " + e.Range()
	case e.Kind == "wait" && e.Label != "":
		event.Name = "wait for " + e.Label
	case e.Kind == "race":
		event.Name = "race: " + e.Label
	case e.Stream != "":
		event.Args[e.Stream] = string(e.Text)
	}
	return event
}
