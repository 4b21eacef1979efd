package explore

import "github.com/heddle-ir/heddle/core/sim/internal/choice"

// A Trail is a path through the tree of decisions. The zero Trail is the first.
type Trail struct {
	decisions []decision
	// next is the index of the decision that the present run meets next.
	next int
	// replay gives the decisions of a path that is to be repeated.
	replay *choice.Chooser
}

// A decision is one of count alternatives.
type decision struct{ taken, count int }

// Replaying returns the path that some departures describe.
func Replaying(departures []choice.Departure) *Trail {
	return &Trail{replay: choice.New(choice.Plan{Departures: departures})}
}

// choose makes a decision, and returns its index too. One more alternative, which
// is to postpone, is taken only after a call of allow.
func (t *Trail) choose(count int) (taken, index int) {
	if t.next == len(t.decisions) {
		d := decision{count: count}
		if t.replay != nil {
			d.taken = t.replay.Choose(choice.Thread, count+1)
		}
		t.decisions = append(t.decisions, d)
	}
	t.next++
	return t.decisions[t.next-1].taken, t.next - 1
}

// allow gives a decision so many alternatives.
func (t *Trail) allow(index, count int) { t.decisions[index].count = count }

// Advance turns to the next path, and reports whether there is one.
func (t *Trail) Advance() bool {
	for t.next = 0; len(t.decisions) > 0; t.decisions = t.decisions[:len(t.decisions)-1] {
		if last := &t.decisions[len(t.decisions)-1]; last.taken+1 < last.count {
			last.taken++
			return true
		}
	}
	return false
}

// Departures returns where the path does not take the first alternative.
func (t *Trail) Departures() (departures []choice.Departure) {
	for i, d := range t.decisions {
		if d.taken > 0 {
			departures = append(departures, choice.Departure{Decision: uint64(i), Alternative: d.taken})
		}
	}
	return departures
}
