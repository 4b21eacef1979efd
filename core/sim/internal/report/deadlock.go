package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A Waiter is a thread that cannot go on.
type Waiter struct {
	Moment
	// What it waits for, with its key, and the threads that would have to act.
	What     string
	Key      guest.Key
	Blockers []int
}

// Deadlock describes threads that wait for each other.
func (w Writer) Deadlock(waiters []Waiter) finding.Finding {
	byID := map[int]*Waiter{}
	for i := range waiters {
		byID[int(waiters[i].Thread)] = &waiters[i]
	}
	chain, closed := follow(&waiters[0], byID)
	f := advised(finding.Deadlock, "deadlock: "+w.narrate(chain, closed, byID), w.untangle(chain, closed, byID))
	for _, waiter := range chain {
		f.Locations = append(f.Locations, w.Place(waiter.Moment, fmt.Sprintf("thread %d waits for %s", waiter.Thread, waiter.What)))
		if holder, held := holding(waiter, byID); held != nil {
			taken := w.locate(held.Site).Noted(fmt.Sprintf("thread %d took %s here", holder.Thread, waiter.What))
			taken.Thread = int(holder.Thread)
			f.Locations = append(f.Locations, taken)
		}
	}
	// The others only queue behind those, and are listed by place.
	others := slices.DeleteFunc(slices.Clone(waiters), func(other Waiter) bool { return slices.Contains(chain, byID[int(other.Thread)]) })
	for len(others) > 0 {
		first, ids := others[0], []int(nil)
		others = slices.DeleteFunc(others, func(other Waiter) bool {
			alike := other.Site == first.Site && other.What == first.What
			if alike {
				ids = append(ids, int(other.Thread))
			}
			return alike
		})
		note := fmt.Sprintf("%s also waiting, for %s", threadsAre(ids), first.What)
		f = f.Besides(w.Place(first.Moment, note))
	}
	return f
}

// follow goes from each waiter to one that it waits for. It returns the cycle
// that this leads to, or else the last waiter.
func follow(waiter *Waiter, byID map[int]*Waiter) (chain []*Waiter, closed bool) {
	for {
		if start := slices.Index(chain, waiter); start >= 0 {
			return chain[start:], true
		}
		chain = append(chain, waiter)
		next := slices.IndexFunc(waiter.Blockers, func(id int) bool { return byID[id] != nil })
		if next < 0 {
			return chain[len(chain)-1:], false
		}
		waiter = byID[waiter.Blockers[next]]
	}
}

// holding returns the waiter that holds the lock that another wants, and its span.
func holding(waiter *Waiter, byID map[int]*Waiter) (*Waiter, *Span) {
	for _, id := range waiter.Blockers {
		if holder := byID[id]; holder != nil {
			if i := slices.IndexFunc(holder.Spans, func(s Span) bool { return s.Kind == guest.Held && s.Key == waiter.Key }); i >= 0 {
				return holder, &holder.Spans[i]
			}
		}
	}
	return nil, nil
}

// longestStory is how many waits of a cycle a message tells.
const longestStory = 4

func (w Writer) narrate(chain []*Waiter, closed bool, byID map[int]*Waiter) string {
	var waits []string
	for i, waiter := range chain[:min(len(chain), longestStory)] {
		wait := fmt.Sprintf("thread %d waits at %s for %s", waiter.Thread, w.line(waiter.Site, chain[0].Site), waiter.What)
		next := chain[(i+1)%len(chain)]
		switch _, held := holding(waiter, byID); {
		case !closed && len(waiter.Blockers) > 0:
			wait += fmt.Sprintf(", but thread %d has finished", waiter.Blockers[0])
		case !closed:
			wait += ", and no thread is left to end the wait"
		case next == waiter:
			wait += ", which it holds itself"
		case held != nil:
			wait += fmt.Sprintf(", which thread %d holds", next.Thread)
		default:
			wait += fmt.Sprintf(", which needs thread %d", next.Thread)
		}
		waits = append(waits, wait)
	}
	if len(chain) > longestStory {
		waits = append(waits, fmt.Sprintf("so on round a cycle of %d threads", len(chain)))
	}
	return strings.Join(waits, ", and ")
}

func (w Writer) untangle(chain []*Waiter, closed bool, byID map[int]*Waiter) string {
	locks := 0
	for _, waiter := range chain {
		if _, held := holding(waiter, byID); held != nil {
			locks++
		}
	}
	switch {
	case !closed || locks == 0:
		return ""
	case len(chain) == 1:
		return "leave it before entering it again, or give the inner one another name or a lock of its own"
	case locks == len(chain):
		return "take the locks in the same order in every thread"
	}
	return "release the lock before waiting for the other threads"
}

// threadsAre returns "thread 1 is" or "threads 1, 2, 3 are".
func threadsAre(ids []int) string {
	const listed = 8
	if len(ids) == 1 {
		return fmt.Sprintf("thread %d is", ids[0])
	} else if len(ids) > listed {
		return fmt.Sprintf("%d threads are", len(ids))
	}
	numbers := make([]string, len(ids))
	for i, id := range ids {
		numbers[i] = strconv.Itoa(id)
	}
	return "threads " + strings.Join(numbers, ", ") + " are"
}
