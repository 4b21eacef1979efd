package playground

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim"
)

// A Graph is one explored execution.
type Graph struct {
	Events []GraphEvent `json:"events"`
	Edges  []GraphEdge  `json:"edges"`
}

// A GraphEvent is an atomic access, a fence, the use of a lock, or some output.
type GraphEvent struct {
	ID int `json:"id"`
	// Thread is -1 for the value that a location starts with.
	Thread int    `json:"thread"`
	Label  string `json:"label"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	// Note says which store a stale load saw, and which others it could have seen.
	Note string `json:"note,omitempty"`
}

// A GraphEdge relates two events by their IDs.
type GraphEdge struct {
	From int `json:"from"`
	To   int `json:"to"`
	// Kind is "po" (program order), "rf" (reads from), "co" (coherence), "sw" (synchronises with),
	// or "hb" (happens before, through a barrier or the start or the end of a thread).
	Kind string `json:"kind"`
}

func newGraph(graph *sim.Graph) *Graph {
	if graph == nil {
		return nil
	}
	return &Graph{
		Events: convert(graph.Nodes, newGraphEvent),
		Edges:  convert(graph.Edges, func(e sim.GraphEdge) GraphEdge { return GraphEdge(e) }),
	}
}

func newGraphEvent(n sim.GraphNode) GraphEvent {
	return GraphEvent{
		ID: n.ID, Thread: n.Thread, Label: readable(n.Label),
		File: readable(n.At.File), Line: n.At.Line, Note: readable(n.Note),
	}
}

// edgeStyles has Graphviz's attributes for each kind of edge.
var edgeStyles = map[string]string{
	"po": "weight=10",
	"rf": `label=rf color=darkgreen fontcolor=darkgreen constraint=false`,
	"co": `label=co color=darkorange fontcolor=darkorange constraint=false`,
	"sw": `label=sw color=blue fontcolor=blue style=dashed`,
	"hb": `label=hb color=gray40 fontcolor=gray40 style=dotted`,
}

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;")

// Dot returns the graph in Graphviz's language, under a title.
func (g *Graph) Dot(title string) string {
	var out strings.Builder
	threads := map[int][]GraphEvent{}
	for _, e := range g.Events {
		threads[e.Thread] = append(threads[e.Thread], e)
		if e.Note != "" {
			title += "\n" + e.Note
		}
	}
	fmt.Fprintf(&out, "digraph execution {\n  label=\"%s\"\n  node [shape=box]\n", dotEscapes.Replace(title))
	for _, thread := range slices.Sorted(maps.Keys(threads)) {
		name := fmt.Sprint("thread ", thread)
		if thread < 0 {
			name = "initial values"
		}
		fmt.Fprintf(&out, "  subgraph cluster%d {\n    label=%q\n", thread+1, name)
		for _, e := range threads[thread] {
			if e.Line > 0 {
				e.Label += fmt.Sprint("\nline ", e.Line)
			}
			fmt.Fprintf(&out, "    e%d [label=\"%s\"]\n", e.ID, dotEscapes.Replace(e.Label))
		}
		out.WriteString("  }\n")
	}
	for _, e := range g.Edges {
		fmt.Fprintf(&out, "  e%d -> e%d [%s]\n", e.From, e.To, edgeStyles[e.Kind])
	}
	return out.String() + "}\n"
}
