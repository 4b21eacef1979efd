package report

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// A Waiter is a thread that cannot go on.
type Waiter struct {
	At race.Access
	// What it waits for, and the threads that would have to act.
	What     string
	Blockers []int
}

// Deadlock describes threads that wait for each other.
func (w Writer) Deadlock(waiters []Waiter) finding.Finding {
	f := finding.Finding{Kind: finding.Deadlock, Message: "deadlock: no thread can go on"}
	for _, waiter := range waiters {
		f.Locations = append(f.Locations, w.Place(waiter.At, fmt.Sprintf("thread %d waits for %s", waiter.At.Thread, waiter.What)))
	}
	return f
}
