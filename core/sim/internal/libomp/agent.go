package libomp

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// An agent is what the runtime knows of a thread, whichever teams it is in.
type agent struct {
	library *Library
	thread  guest.Thread
	// current is its place in its innermost team.
	current *member
	// workers are kept from one region to the next, and with them their
	// threadprivate variables. The first few are busy in regions that it has started.
	workers []*worker
	busy    int
	// copies has its threadprivate variables, by the address of the original.
	copies map[uint64]uint64
	// announced is its affinity when it last displayed that at the start of a region.
	announced string
	// unsubmitted has the tasks whose records it has given to the program, and nesting counts those that it is in.
	unsubmitted []*task
	nesting     int
}

// agent returns the record of a thread. One that is new to the runtime is the
// only member of a team of its own.
func (l *Library) agent(t guest.Thread) *agent {
	a := l.knownAgent(t)
	if a == nil {
		a = l.newAgent(t)
		a.current = newTeam(t, &l.root).add(a, l.initial)
		if l.displaysEnvironment {
			l.displaysEnvironment = false
			t.Print(guest.Stderr, []byte(l.environment()))
		}
		for _, complaint := range l.complaints {
			t.Note(complaint)
		}
	}
	return a
}

// knownAgent returns nil for a thread that is new to the runtime.
func (l *Library) knownAgent(t guest.Thread) *agent {
	if l.latest == nil || l.latest.thread != t {
		l.latest = l.agents[t]
	}
	return l.latest
}

func (l *Library) newAgent(t guest.Thread) *agent {
	l.agents[t] = &agent{library: l, thread: t}
	return l.agents[t]
}

// Forget lets the workers of a thread end, when it is about to. A worker ends after a job that does not serve again.
func (l *Library) Forget(t guest.Thread) {
	if a := l.agents[t]; a != nil {
		for _, w := range a.workers {
			w.assign(t, func() { l.Forget(w.thread) })
		}
		delete(l.agents, t)
		l.latest = nil
	}
}

// A worker is a thread that runs the regions of another.
type worker struct {
	*agent
	key guest.Key
	// job is nil while it has none to begin, and assigned orders the job after what its employer did before.
	job      func()
	assigned hb.Clock
}

// hire returns some workers that are not busy, and starts threads if there are too few. The regions of one thread
// nest, so the last to be hired are the first to be dismissed, and each place in a team keeps its thread.
func (a *agent) hire(count int) []*worker {
	a.busy += count
	for len(a.workers) < a.busy {
		w := &worker{key: a.thread.NewKey()}
		thread := a.thread.Spawn(a.library.stack, w.serve)
		w.agent = a.library.newAgent(thread)
		a.workers = append(a.workers, w)
	}
	return a.workers[a.busy-count : a.busy]
}

func (a *agent) dismiss(count int) { a.busy -= count }

func (w *worker) assign(employer guest.Thread, job func()) {
	employer.Release(&w.assigned)
	w.job = job
}

// serve waits for a job, and does it.
func (w *worker) serve(t guest.Thread) {
	hasJob := func() bool { return w.job != nil }
	t.Await(guest.Event{Kind: guest.Idle, Key: w.key, Ready: hasJob, Follows: true}, func() {
		job := w.job
		w.job = nil
		t.Acquire(&w.assigned)
		job()
	})
}
