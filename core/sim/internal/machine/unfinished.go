package machine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/trace"
)

// This file completes a trace with what the threads were in the middle of.

// mostBlockers keeps the waits of a large team at a barrier from each naming all the others.
const mostBlockers = 8

// Trace returns the events so far, or nil unless Config.Trace is set.
func (m *Machine) Trace() *trace.Trace {
	if m.trace == nil {
		return nil
	}
	record := m.trace.Clone()
	record.Threads = len(m.threads)
	end := m.Elapsed()
	for _, t := range m.threads {
		t.traceUnfinished(record, end)
	}
	return record
}

// endSpans ends the events of a thread that has ended without leaving them.
func (t *Thread) endSpans() {
	record := t.machine.trace
	for i, index := range t.spanEvents {
		if index < 0 {
			continue
		}
		record.Events[index].End = t.clock.Elapsed
		if t.spans[i].Kind == guest.Held {
			record.Orphans[t.spans[i].Key] = index
		}
	}
}

// traceUnfinished adds the spans that t has not left, and the wait that it is in. A thread's clock stands still while
// it waits, so these last until the end of the whole execution. They are never dropped, for they explain a deadlock.
func (t *Thread) traceUnfinished(record *trace.Trace, end int64) {
	isDeadlock := t.machine.StoppedBy == finding.Deadlock
	isWaiting := !t.ended && t.waiting && t.event.Kind != guest.Idle && t.event.Explain != nil
	isBlocked := isWaiting && (isDeadlock || !t.CanRun())
	if !isDeadlock && !isBlocked {
		end = t.clock.Elapsed
	}
	for i, span := range t.spans {
		if index := t.spanEvents[i]; index >= 0 {
			record.Events[index].End = end
			record.Events[index].Endless = isDeadlock
		} else if isDeadlock && span.Kind == guest.Held {
			// When it was taken is not known any more.
			record.Events = append(record.Events, t.unfinished(span.Kind, span.Label, end))
		}
	}
	if !isBlocked {
		return
	}
	waiter := t.waiter()
	wait := t.unfinished(trace.Wait, waiter.What, end)
	wait.Blockers = waiter.Blockers[:min(len(waiter.Blockers), mostBlockers)]
	record.Events = append(record.Events, wait)
	index, isOrphan := t.machine.trace.Orphans[waiter.Key]
	if isOrphan && slices.Contains(waiter.Blockers, record.Events[index].At.Thread) {
		record.Events[index].End = end
		record.Events[index].Endless = isDeadlock
	}
}

// unfinished returns an event from the thread's present until an end.
func (t *Thread) unfinished(kind trace.Kind, label string, end int64) trace.Event {
	at := t.Where()
	at.Thread, at.Step = t.id, t.machine.Steps
	return trace.Event{
		Kind: kind, Label: label, At: at, Start: t.clock.Elapsed, End: end,
		Endless: t.machine.StoppedBy == finding.Deadlock,
	}
}
