package explore

import "github.com/heddle-ir/heddle/core/sim/internal/choice"

// A Trail is a path through the tree of decisions, which is searched depth first. A run repeats the decisions
// that the trail has, and takes the first alternative of each that it meets after those. The zero Trail is the first.
type Trail struct {
	decisions []decision
	// next is the index of the decision that the present run meets next.
	next int
	// replay gives the decisions of a path that is to be repeated. It is nil in a search.
	replay *choice.Chooser
}

// A decision has count alternatives, of which the present path has taken one.
type decision struct{ taken, count int }

// Replaying returns the path that some departures describe.
func Replaying(departures []choice.Departure) *Trail {
	return &Trail{replay: choice.New(choice.Plan{Departures: departures})}
}

func (t *Trail) isReplay() bool { return t.replay != nil }

// choose makes a decision, and returns its index too. One more alternative, which is to postpone, has the
// number count. A search takes it only after a call of allow.
func (t *Trail) choose(count int) (taken, index int) {
	index = t.next
	t.next++
	if index == len(t.decisions) {
		d := decision{count: count}
		if t.isReplay() {
			d.taken = t.replay.Choose(choice.Thread, count+1)
		}
		t.decisions = append(t.decisions, d)
	}
	return t.decisions[index].taken, index
}

// allow gives a decision so many alternatives.
func (t *Trail) allow(index, count int) { t.decisions[index].count = count }

// Advance turns to the next path, and reports whether there is one. That path takes the
// next alternative of the last decision that has any left.
func (t *Trail) Advance() bool {
	t.next = 0
	for len(t.decisions) > 0 {
		last := &t.decisions[len(t.decisions)-1]
		if last.taken+1 < last.count {
			last.taken++
			return true
		}
		t.decisions = t.decisions[:len(t.decisions)-1]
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
