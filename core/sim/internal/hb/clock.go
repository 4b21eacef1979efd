// Package hb has the vector clocks that carry the happens-before relation.
//
// Each thread counts its own time, and has a Clock of what it knows to have happened. A release
// leaves that Clock in a lock or an atomic, and an acquire joins it to the acquirer's. What thread
// t did at time n then happens before the present exactly if n <= clock.Of(t).
package hb

// A Clock stands for a set of past events: for each thread, those up to a
// time. The zero Clock is the empty set. Assignment shares storage; use Set.
type Clock struct {
	times []uint32
	// Elapsed is the modelled time of the latest of the events, in nanoseconds.
	Elapsed int64
}

// Of returns the time up to which c includes the events of a thread.
func (c *Clock) Of(thread int) uint32 {
	if thread < len(c.times) {
		return c.times[thread]
	}
	return 0
}

// Advance makes c include the events of a thread up to a time.
func (c *Clock) Advance(thread int, time uint32) {
	c.widen(thread + 1)
	c.times[thread] = max(c.times[thread], time)
}

// Join adds the events of other to c, and reports whether any is new.
func (c *Clock) Join(other *Clock) (isNews bool) {
	c.widen(len(other.times))
	for thread, time := range other.times {
		if time > c.times[thread] {
			c.times[thread] = time
			isNews = true
		}
	}
	c.Elapsed = max(c.Elapsed, other.Elapsed)
	return isNews
}

// Meet leaves c only the events that other has too.
func (c *Clock) Meet(other *Clock) {
	for thread, time := range c.times {
		c.times[thread] = min(time, other.Of(thread))
	}
}

// Set makes c a copy of other.
func (c *Clock) Set(other *Clock) {
	c.times = append(c.times[:0], other.times...)
	c.Elapsed = other.Elapsed
}

// Cleared returns the empty set, in the storage of c.
func (c *Clock) Cleared() Clock { return Clock{times: c.times[:0]} }

func (c *Clock) widen(threads int) {
	if missing := threads - len(c.times); missing > 0 {
		c.times = append(c.times, make([]uint32, missing)...)
	}
}

// IsEmpty reports whether c has never included an event.
func (c *Clock) IsEmpty() bool { return len(c.times) == 0 }

// Includes reports whether c has all the events of other.
func (c *Clock) Includes(other *Clock) bool {
	for thread, time := range other.times {
		if time > c.Of(thread) {
			return false
		}
	}
	return true
}
