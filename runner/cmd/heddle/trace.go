package main

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

// A chromeEvent is an entry of Chrome's trace event format, which Perfetto reads.
type chromeEvent struct {
	Name     string `json:"name"`
	Category string `json:"cat,omitempty"`
	// Phase is "X" for a slice, "i" for an instant and "M" for a name.
	Phase string `json:"ph"`
	// Start and Duration are in microseconds.
	Start    float64        `json:"ts"`
	Duration float64        `json:"dur,omitempty"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Args     map[string]any `json:"args"`
}

// offerTrace adds the flag --trace to a command.
func (e *execution) offerTrace(command *cobra.Command) {
	command.Flags().StringVar(&e.tracePath, "trace", "", "write what each thread did to `FILE`, as Chrome trace JSON for Perfetto")
}

// writeTrace saves a trace in Chrome's format.
func (c *console) writeTrace(path string, trace *playground.Trace) error {
	events := []chromeEvent{{Name: "process_name", Phase: "M", Args: map[string]any{"name": "Heddle (modelled time)"}}}
	for id, name := range trace.Threads {
		events = append(events, chromeEvent{Name: "thread_name", Phase: "M", Thread: id, Args: map[string]any{"name": name}})
	}
	for _, event := range trace.Events {
		events = append(events, newChromeEvent(event))
	}
	text, err := json.Marshal(map[string]any{"traceEvents": events, "displayTimeUnit": "ns", "otherData": map[string]int{"dropped": trace.Dropped}})
	if err != nil {
		return err
	}
	return c.write(path, string(text)+"\n")
}

func newChromeEvent(e playground.TraceEvent) chromeEvent {
	event := chromeEvent{
		Name: cmp.Or(e.Label, e.Kind), Category: e.Kind, Phase: "X", Thread: e.Thread,
		Start: float64(e.Start) / 1e3, Duration: float64(e.End-e.Start) / 1e3,
		Args: map[string]any{"source": fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column), "step": e.Step},
	}
	if e.Start == e.End {
		event.Phase = "i"
	}
	switch {
	case e.Chunk != nil:
		event.Name = fmt.Sprintf("%s %d..%d", event.Name, e.First, e.Last)
	case e.Kind == "wait" && e.Label != "":
		event.Name = "wait for " + e.Label
	case e.Kind == "race":
		event.Name = "race: " + e.Label
	case e.Stream != "":
		event.Args[e.Stream] = string(e.Text)
	}
	return event
}
