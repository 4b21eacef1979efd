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

// label makes an event that has just been added a node of the drawing, if it is of a kind that is drawn.
func (w *Walk) label(t *machine.Thread, e *event) {
	if len(w.labels) >= mostNodes {
		return
	}
	l := label{at: t.Where()}
	switch {
	case e.isAtomic():
		address := e.access.Address
		l.name = cmp.Or(t.NameOf(address, uint64(e.access.Size)), fmt.Sprintf("%#x", address))
		l.earliest = e.earliestVisible()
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

// earliestVisible returns the oldest store that an access could see, before it was itself the last to be added.
func (e *event) earliestVisible() *event {
	own := e.place.byThread[e.thread]
	e.place.byThread[e.thread] = without(own, e)
	earliest := e.visible()[0]
	e.place.byThread[e.thread] = own
	return earliest
}

func (w *Walk) isDrawn(e *event) bool {
	_, hasLabel := w.labels[e]
	return hasLabel
}

// Draw returns the graph of the run so far, or nil if it has kept no labels.
func (w *Walk) Draw() *Drawing {
	if w.labels == nil {
		return nil
	}
	d := &Drawing{}
	link := func(kind string, from, to *event) {
		if w.isDrawn(from) {
			d.Edges = append(d.Edges, Edge{From: from.id, To: to.id, Kind: kind})
		}
	}
	drawn := filter(w.events, w.isDrawn)
	latestOfThread := map[int]*event{}
	for i, e := range drawn {
		node := Node{ID: e.id, Thread: e.thread, Label: w.text(e), At: w.labels[e].at, Note: w.note(e)}
		d.Nodes = append(d.Nodes, node)
		if e.reads() {
			link("rf", e.from, e)
		}
		if e.isAtomic() && e.writes && e.rank > 0 {
			link("co", e.place.order[e.rank-1], e)
		}
		if e.thread == nobody {
			continue
		}
		link("po", latestOfThread[e.thread], e)
		for _, source := range justBefore(e, drawn[:i]) {
			if source.thread != e.thread {
				link(orderBetween(source, e), source, e)
			}
		}
		latestOfThread[e.thread] = e
	}
	return d
}

// justBefore returns those of some earlier events that happen before e, other than by way of one another.
func justBefore(e *event, earlier []*event) (sources []*event) {
	for _, source := range slices.Backward(earlier) {
		if source.happensBefore(e) && !slices.ContainsFunc(sources, source.happensBefore) {
			sources = append(sources, source)
		}
	}
	return sources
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
		e = slices.Concat(e.place.byThread...)[0] // It has no instruction, so any access of the location serves.
	}
	return report.AtomicValue(e.site, e.access.Size, value)
}

// verbs begin the text of the events that are no accesses.
var verbs = map[guest.EventKind]string{guest.Lock: "take", guest.Unlock: "leave", guest.Output: "print"}

// text returns the words on a node, as in "load x = 1, acquire".
func (w *Walk) text(e *event) string {
	name := w.labels[e].name
	order := guest.OrderName(e.order)
	switch {
	case e.thread == nobody:
		return fmt.Sprintf("%s = %s", name, e.spell(e.value))
	case e.isFence():
		return "fence " + order
	case !e.isAtomic():
		return strings.TrimSpace(verbs[e.Kind] + " " + name)
	case !e.reads():
		return fmt.Sprintf("store %s = %s, %s", name, e.spell(e.value), order)
	case e.isSpurious:
		return fmt.Sprintf("load %s = %s, %s (fails spuriously)", name, e.spell(e.from.value), order)
	case !e.writes:
		return fmt.Sprintf("load %s = %s, %s", name, e.spell(e.from.value), order)
	}
	return fmt.Sprintf("update %s = %s → %s, %s", name, e.spell(e.from.value), e.spell(e.value), order)
}

// note explains a load that could have read a later store. For any other event it is "".
func (w *Walk) note(e *event) string {
	if !e.reads() || e.writes {
		return ""
	}
	visible := e.place.order[w.labels[e].earliest.rank:]
	others := filter(visible, func(store *event) bool { return store != e.from && !e.isCauseOf(store) })
	if len(others) == 0 || last(others).rank < e.from.rank {
		return ""
	}
	describe := func(store *event) string {
		value := e.spell(store.value)
		if store.thread == nobody {
			return value + " (the initial value)"
		}
		return fmt.Sprintf("%s (stored by thread %d at line %d)", value, store.thread, w.labels[store].at.Line)
	}
	var alternatives []string
	for _, store := range others {
		alternatives = append(alternatives, describe(store))
	}
	return fmt.Sprintf("thread %d reads %s = %s; it could also have seen %s",
		e.thread, w.labels[e].name, describe(e.from), strings.Join(alternatives, " or "))
}
