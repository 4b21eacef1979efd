package libomp

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A host is what the runtime knows of a thread, whichever teams it is in.
type host struct {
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
}

// host returns the record of a thread. One that is new to the runtime is the
// only member of a team of its own.
func (l *Library) host(t guest.Thread) *host {
	h := l.hosts[t]
	if h == nil {
		h = l.newHost(t)
		h.current = newTeam(t, &l.root).add(h, l.initial)
		for _, complaint := range l.complaints {
			t.Note(complaint)
		}
	}
	return h
}

func (l *Library) newHost(t guest.Thread) *host {
	l.hosts[t] = &host{library: l, thread: t}
	return l.hosts[t]
}

// Forget lets the workers of a thread end, when it is about to. A worker ends after a job that does not serve again.
func (l *Library) Forget(t guest.Thread) {
	if h := l.hosts[t]; h != nil {
		for _, w := range h.workers {
			w.assign(t, func() { l.Forget(w.thread) })
		}
		delete(l.hosts, t)
	}
}

// A worker is a thread that runs the regions of another.
type worker struct {
	*host
	key guest.Key
	// job is nil while it has none to begin, and assigned orders the job after what its employer did before.
	job      func()
	assigned hb.Clock
}

// hire returns some workers that are not busy, and starts threads if there are too few. The regions of one thread
// nest, so the last to be hired are the first to be dismissed, and each place in a team keeps its thread.
func (h *host) hire(count int) []*worker {
	h.busy += count
	for len(h.workers) < h.busy {
		w := &worker{key: h.thread.NewKey()}
		thread := h.thread.Spawn(h.library.stack, w.serve)
		w.host = h.library.newHost(thread)
		h.workers = append(h.workers, w)
	}
	return h.workers[h.busy-count : h.busy]
}

func (h *host) dismiss(count int) { h.busy -= count }

func (w *worker) assign(employer guest.Thread, job func()) {
	employer.Release(&w.assigned)
	w.job = job
}

// serve waits for a job, and does it.
func (w *worker) serve(t guest.Thread) {
	t.Await(guest.Event{Kind: guest.Idle, Key: w.key, Ready: func() bool { return w.job != nil }}, func() {
		job := w.job
		w.job = nil
		t.Acquire(&w.assigned)
		job()
	})
}
