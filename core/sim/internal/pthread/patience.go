package pthread

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

// A patience says how long a call may wait: some nanoseconds, or one of the constants.
type patience int64

const (
	// never is for a call that only tries.
	never   patience = 0
	forever patience = -1
	// overdue is for a time that has passed.
	overdue patience = 1
)

// A limit finds a call's patience in its arguments.
type limit func(t guest.Thread, a guest.Args) (p patience, valid bool)

func always(p patience) limit {
	return func(guest.Thread, guest.Args) (patience, bool) { return p, true }
}

// until is the limit that an argument gives as a struct timespec.
func until(index int) limit {
	return func(t guest.Thread, a guest.Args) (patience, bool) {
		wait, valid := guest.Until(t, a.Word(index))
		return max(patience(wait), overdue), valid
	}
}

// A waiting is an operation that may have to wait.
type waiting func(l *Library, t guest.Thread, a guest.Args, p patience, done reply)

// within settles how long the operation waits.
func (op waiting) within(limit limit) operation {
	return func(l *Library, t guest.Thread, a guest.Args, done reply) {
		if p, valid := limit(t, a); valid {
			op(l, t, a, p, done)
		} else {
			done(guest.EINVAL)
		}
	}
}

// failure is the error of a call whose patience has run out.
func (p patience) failure() guest.Errno {
	if p == never {
		return guest.EBUSY
	}
	return guest.ETIMEDOUT
}

// claim waits until an event is ready, as far as patience goes, and then takes what it was for.
func (p patience) claim(t guest.Thread, event guest.Event, take func(), done reply) {
	ready := event.Ready
	if p == never {
		event.Ready = nil
	} else if p != forever {
		event.Timeout = int64(p)
	}
	t.Await(event, func() {
		if !ready() {
			done(p.failure())
			return
		}
		take()
		done(0)
	})
}
