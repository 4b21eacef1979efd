package guest

import "github.com/heddle-ir/heddle/core/sim/internal/hb"

// A Mutex is a lock that orders its holders. A thread that locks it twice waits
// for itself.
type Mutex struct {
	Key Key
	// Name is what a deadlock's report calls it, such as "the critical section".
	Name string

	owner Thread
	clock hb.Clock
}

// Owner returns the thread that holds m, or nil.
func (m *Mutex) Owner() Thread { return m.owner }

// Lock goes on once t holds m.
func (m *Mutex) Lock(t Thread, then func()) {
	event := Event{
		Kind: Lock, Key: m.Key,
		Ready:   func() bool { return m.owner == nil },
		Explain: func() (string, []Thread) { return m.Name, []Thread{m.owner} },
	}
	t.Await(event, func() {
		m.owner = t
		t.Acquire(&m.clock)
		t.Enter(Span{Kind: Held, Label: m.Name, Key: m.Key})
		then()
	})
}

// Unlock goes on once t, which holds m, has let it go.
func (m *Mutex) Unlock(t Thread, then func()) {
	t.Await(Event{Kind: Unlock, Key: m.Key}, func() {
		m.owner = nil
		t.Release(&m.clock)
		t.Leave(Held, m.Key)
		then()
	})
}

// Done is the continuation of a function that has nothing left to do.
func Done() {}
