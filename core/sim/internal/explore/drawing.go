package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// A Drawing is an execution graph, for a person to read.
type Drawing struct {
	Nodes []Node
	Edges []Edge
}

// A Node is an atomic access, a fence, the use of a lock, or some output.
type Node struct {
	// Thread is -1 for a value that no atomic store wrote.
	ID, Thread int
	Label      string
	At         finding.Location
	// Note says, for a load that passes over a later store, what else it could have read.
	Note string
}

// An Edge is program order, reads-from, coherence or synchronises-with: "po", "rf", "co" or "sw".
// It is "hb" if something that is no node orders two threads, such as a barrier or the start of a thread.
type Edge struct {
	From, To int
	Kind     string
}

// mostNodes bounds a drawing.
const mostNodes = 2000

// A label is what only the machine can say of an event.
type label struct {
	name string
	at   finding.Location
	// earliest is the oldest store that coherence let it read.
	earliest *event
}

// KeepLabels makes the walk keep what [Walk.Draw] needs.
func (w *Walk) KeepLabels() { w.labels = map[*event]label{} }

func (w *Walk) label(t *machine.Thread, e *event) {
	l := label{at: t.Where()}
	switch {
	case len(w.labels) >= mostNodes:
		return
	case e.isAtomic():
		l.name = cmp.Or(t.NameOf(e.access.Address, uint64(e.access.Size)), fmt.Sprintf("%#x", e.access.Address))
		own := &e.place.byThread[e.thread]
		*own = (*own)[:len(*own)-1]
		l.earliest, *own = e.visible()[0], append(*own, e)
		for _, store := range e.place.order {
			if store.thread == nobody {
				w.labels[store] = label{name: l.name}
			}
		}
	case e.Kind == guest.Lock && e.Explain != nil:
		l.name, _ = e.Explain()
	case e.Kind == guest.Unlock:
		l.name = w.labels[e.from].name
	case e.Kind != guest.Output && !e.isFence():
		return
	}
	w.labels[e] = l
}

// Draw returns the graph of the run so far, or nil if it has kept no labels.
func (w *Walk) Draw() *Drawing {
	if w.labels == nil {
		return nil
	}
	d, shown := &Drawing{}, filter(w.events, func(e *event) bool { _, ok := w.labels[e]; return ok })
	link := func(kind string, from, to *event) {
		if _, ok := w.labels[from]; ok {
			d.Edges = append(d.Edges, Edge{from.id, to.id, kind})
		}
	}
	latest := map[int]*event{}
	for i, e := range shown {
		d.Nodes = append(d.Nodes, Node{ID: e.id, Thread: e.thread, Label: w.text(e), At: w.labels[e].at, Note: w.note(e)})
		if e.reads() {
			link("rf", e.from, e)
		}
		if e.isAtomic() && e.writes && e.rank > 0 {
			link("co", e.place.order[e.rank-1], e)
		}
		if e.thread == nobody {
			continue
		}
		link("po", latest[e.thread], e)
		// The latest events that happen before it, other than by way of one another.
		var sources []*event
		for _, earlier := range slices.Backward(shown[:i]) {
			if earlier.happensBefore(e) && !slices.ContainsFunc(sources, earlier.happensBefore) {
				sources = append(sources, earlier)
			}
		}
		for _, source := range filter(sources, func(source *event) bool { return source.thread != e.thread }) {
			link(orderBetween(source, e), source, e)
		}
		latest[e.thread] = e
	}
	return d
}

// orderBetween returns the kind of the edge from an event to one of another thread that it happens before. They
// synchronise only if the one releases and the other, by acquiring, learns of it.
func orderBetween(source, e *event) string {
	releases := source.order.Releases() || source.Kind == guest.Unlock
	wasKnown := source.time() <= e.arrival.Of(source.thread)
	if releases && !wasKnown {
		return "sw"
	}
	return "hb"
}

// spell returns a value as the type of an access has it.
func (e *event) spell(value uint64) string {
	if e.thread == nobody {
		e = slices.Concat(e.place.byThread...)[0]
	}
	return report.AtomicValue(e.site, e.access.Size, value)
}

func (w *Walk) text(e *event) string {
	name, order := w.labels[e].name, guest.OrderName(e.order)
	switch {
	case e.thread == nobody:
		return fmt.Sprintf("%s = %s", name, e.spell(e.value))
	case e.isFence():
		return "fence " + order
	case !e.isAtomic():
		return strings.TrimSpace(map[guest.EventKind]string{guest.Lock: "take ", guest.Unlock: "leave ", guest.Output: "print"}[e.Kind] + name)
	case !e.reads():
		return fmt.Sprintf("store %s = %s, %s", name, e.spell(e.value), order)
	case e.isSpurious:
		return fmt.Sprintf("load %s = %s, %s (fails spuriously)", name, e.spell(e.from.value), order)
	case !e.writes:
		return fmt.Sprintf("load %s = %s, %s", name, e.spell(e.from.value), order)
	}
	return fmt.Sprintf("update %s = %s → %s, %s", name, e.spell(e.from.value), e.spell(e.value), order)
}

// note explains a load that could have read a later store.
func (w *Walk) note(e *event) string {
	if !e.reads() || e.writes {
		return ""
	}
	describe := func(store *event) string {
		if store.thread == nobody {
			return e.spell(store.value) + " (the initial value)"
		}
		return fmt.Sprintf("%s (stored by thread %d at line %d)", e.spell(store.value), store.thread, w.labels[store].at.Line)
	}
	var others []string
	isStale := false
	for _, store := range e.place.order[w.labels[e].earliest.rank:] {
		if store != e.from && !e.isCauseOf(store) {
			others, isStale = append(others, describe(store)), isStale || store.rank > e.from.rank
		}
	}
	if !isStale {
		return ""
	}
	return fmt.Sprintf("thread %d reads %s = %s; it could also have seen %s", e.thread, w.labels[e].name, describe(e.from), strings.Join(others, " or "))
}
