package machine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
	"github.com/heddle-ir/heddle/core/sim/internal/trace"
)

// Enter implements guest.Narrator.
func (t *Thread) Enter(s guest.Span) {
	t.Hold(spanCost(s.Kind))
	t.spans = append(t.spans, report.Span{Span: s, Site: t.site()})
	t.spanEvents = append(t.spanEvents, -1)
	record := t.machine.trace
	if record == nil {
		return
	}
	event := t.record(s.Kind, s.Label, t.clock.Elapsed)
	hasShare := s.Share.Iterations > 0
	if event == nil {
		if hasShare {
			record.DroppedShares++
		}
		return
	}
	t.spanEvents[len(t.spans)-1] = len(record.Events) - 1
	if hasShare {
		event.Loop = record.Loop(s.Share.Loop)
		event.Share = s.Share
		// A task may run far from the loop that it is from.
		origin := source.Locate(s.Share.Origin)
		event.At.Position, event.At.Range = origin.Position, origin.Range
	}
}

// Leave implements guest.Narrator.
func (t *Thread) Leave(kind guest.SpanKind, key guest.Key) {
	for i, s := range slices.Backward(t.spans) {
		if s.Kind == kind && s.Key == key {
			t.LetGo(spanCost(kind))
			if index := t.spanEvents[i]; index >= 0 {
				t.machine.trace.Events[index].End = t.clock.Elapsed
			}
			t.spans = slices.Delete(t.spans, i, i+1)
			t.spanEvents = slices.Delete(t.spanEvents, i, i+1)
			return
		}
	}
}

// record adds to the trace an event from a time until now. It returns nil if
// there is no trace, or no room.
func (t *Thread) record(kind trace.Kind, label string, start int64) *trace.Event {
	m := t.machine
	if m.trace == nil || !m.trace.Admits(kind) {
		return nil
	}
	at := t.Where()
	at.Thread, at.Step = t.id, m.boundary
	m.trace.Events = append(m.trace.Events, trace.Event{Kind: kind, Label: label, At: at, Start: start, End: t.clock.Elapsed})
	return &m.trace.Events[len(m.trace.Events)-1]
}

// waited traces the time that has passed since start, at the thread's last event.
func (t *Thread) waited(start int64) {
	if t.machine.trace == nil || t.clock.Elapsed == start || t.event.Kind == guest.Idle {
		return
	}
	if event := t.record(trace.Wait, "", start); event != nil && t.event.Explain != nil {
		event.Label, _ = t.event.Explain()
	}
}

// printed traces output. What continues the last event is added to it.
func (t *Thread) printed(stream guest.Stream, offset int) {
	m := t.machine
	if m.trace == nil {
		return
	}
	limit := len(m.Output[stream])
	if n := len(m.trace.Events); n > 0 {
		last := &m.trace.Events[n-1]
		if last.Kind == trace.Output && last.At.Thread == t.id && last.Stream == stream && last.At.Position == t.Where().Position {
			last.Limit, last.End = limit, t.clock.Elapsed
			return
		}
	}
	if event := t.record(trace.Output, "", t.clock.Elapsed); event != nil {
		event.Stream, event.Offset, event.Limit = stream, offset, limit
	}
}

func (m *Machine) traceRace(index int, at finding.Location, elapsed int64) {
	if m.trace != nil {
		m.trace.AddRace(index, at, elapsed)
	}
}
