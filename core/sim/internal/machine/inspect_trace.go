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
		m.traceUnfinished(t, record, end)
	}
	return record
}

// traceUnfinished adds the spans that t has not left, and the wait that it is in. A thread's clock stands still while
// it waits, so these last until the end of the whole execution. They are never dropped, for they explain a deadlock.
func (m *Machine) traceUnfinished(t *Thread, record *trace.Trace, end int64) {
	isDeadlock := m.StoppedBy == finding.Deadlock
	isWaiting := !t.ended && t.waiting && t.event.Kind != guest.Idle && t.event.Explain != nil
	isBlocked := isWaiting && (isDeadlock || !t.CanRun())
	if !isDeadlock && !isBlocked {
		end = t.clock.Elapsed
	}
	prolong := func(index int) {
		record.Events[index].End = end
		record.Events[index].Endless = isDeadlock
	}
	for i, span := range t.spans {
		if index := t.spanEvents[i]; index != untraced {
			prolong(index)
		} else if isDeadlock && span.Kind == guest.Held {
			// When it was taken is not known any more.
			record.Events = append(record.Events, m.unfinished(t, span.Kind, span.Label, end))
		}
	}
	if !isBlocked {
		return
	}
	waiter := t.waiter()
	wait := m.unfinished(t, trace.Wait, waiter.What, end)
	wait.Blockers = waiter.Blockers[:min(len(waiter.Blockers), mostBlockers)]
	record.Events = append(record.Events, wait)
	// A thread that has ended with the lock in hand holds it for as long as others wait.
	index, isOrphan := m.trace.Orphans[waiter.Key]
	if isOrphan && slices.Contains(waiter.Blockers, record.Events[index].At.Thread) {
		prolong(index)
	}
}

// unfinished returns an event from a thread's present until an end.
func (m *Machine) unfinished(t *Thread, kind trace.Kind, label string, end int64) trace.Event {
	at := t.Where()
	at.Thread = t.id
	at.Step = m.Steps
	return trace.Event{
		Kind: kind, Label: label, At: at, Start: t.clock.Elapsed, End: end,
		Endless: m.StoppedBy == finding.Deadlock,
	}
}

// traceFault marks the end of the execution in the thread that has run into it. No one thread has, in a deadlock.
func (m *Machine) traceFault(kind finding.Kind) {
	if t := m.current; t != nil && !t.ended && kind != finding.Deadlock {
		t.record(trace.Fault, kind, t.clock.Elapsed)
	}
}
