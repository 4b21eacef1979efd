package libomp

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A wait is a task scheduling point at which a thread runs tasks until it is done.
type wait struct {
	*member
	done    func() bool
	explain func() (string, []guest.Thread)
	then    func()
	// It takes from the reserved queues only when its patience has run out.
	open, reserved []*queue
}

// work goes on with the wait.
func (w *wait) work() {
	if w.team.pool.reservations == 0 {
		w.idle()
		return
	}
	w.thread.Await(patiently(w.team.taskEvent(), w.canGoOn), func() {
		if q := firstWithTasks(w.reserved); q != nil && !w.canGoOn() {
			w.run(q)
		} else {
			w.goOn(w.idle)
		}
	})
}

// idle waits, with no limit, for there to be any task.
func (w *wait) idle() {
	event := w.team.taskEvent()
	event.Explain, event.Moot = w.explain, w.done
	event.Ready = func() bool { return w.canGoOn() || firstWithTasks(w.reserved) != nil }
	w.thread.Await(event, func() { w.goOn(w.work) })
}

func (w *wait) canGoOn() bool { return w.done() || firstWithTasks(w.open) != nil }

func (w *wait) goOn(otherwise func()) {
	if w.done() {
		w.then()
	} else if q := firstWithTasks(w.open); q != nil {
		w.run(q)
	} else {
		otherwise()
	}
}

func (w *wait) run(q *queue) { w.execute(q.take(w.thread, q == &w.task.ready.open), w.work) }

// awaitTasks runs the children of m's task, and the tasks of other pools of its
// descendants, until a condition holds. Any other task could need what the
// suspended one holds.
func (m *member) awaitTasks(what string, done func() bool, then func(), others ...*pool) {
	waiting := m.task
	w := &wait{member: m, done: done, then: then}
	for _, p := range append(others, &waiting.ready) {
		w.open, w.reserved = append(w.open, &p.open), append(w.reserved, &p.reserved)
	}
	w.explain = func() (string, []guest.Thread) {
		return what, m.team.threads(func(other *member) bool { return other.task.descendsFrom(waiting) })
	}
	w.work()
}

func (t *task) descendsFrom(ancestor *task) bool {
	for t.parent != nil && t.parent != ancestor {
		t = t.parent
	}
	return t.parent != nil
}

func (m *member) taskwait(t guest.Thread, _ guest.Args) {
	task := m.task
	m.awaitTasks("its child tasks", func() bool { return task.incomplete == 0 }, func() { t.Acquire(&task.completed) })
}

// taskyield runs a child of the present task, if one is ready.
func (m *member) taskyield(t guest.Thread, _ guest.Args) {
	t.Await(m.team.taskEvent(), func() {
		if q := firstWithTasks([]*queue{&m.task.ready.open, &m.task.ready.reserved}); q != nil {
			m.execute(q.take(t, true), guest.Done)
		}
	})
}

// taskwaitDepend is an empty task with dependences, which nowait defers.
func (m *member) taskwaitDepend(t guest.Thread, a guest.Args) {
	if list := readDependences(t, a, 2); a.Int(6) != 0 {
		m.submit(m.newTask(record{}), list, guest.Done)
	} else {
		m.awaitDependences(list)
	}
}

// awaitDependences also comes before an undeferred task, which then holds no
// lock: so it must follow all its mutexinoutset siblings.
func (m *member) awaitDependences(list []dependence) {
	for i := range list {
		if list[i].kind == dependMutex {
			list[i].kind = dependOut
		}
	}
	empty := m.newTask(record{})
	empty.awaited = true
	m.thread.Await(m.team.taskEvent(), func() {
		m.register(empty, list)
		m.awaitTasks("the tasks that it depends on", func() bool { return empty.blockers == 0 }, func() {
			empty.enter(m.thread, func() { m.finish(empty) })
		})
	})
}
