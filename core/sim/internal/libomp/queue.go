package libomp

import (
	"container/list"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A queue has tasks that are ready to run, the oldest first.
type queue struct{ list.List }

// A pool has the ready tasks of a team, of a taskgroup or of one parent.
type pool struct {
	open, reserved queue
	// reservations counts the tasks that a team has reserved for one of its members.
	reservations int
}

func (p *pool) size() int { return p.open.Len() + p.reserved.Len() }

// A placement says where a task waits to be taken.
type placement struct {
	// taker is the member that it is reserved for, or nil.
	taker *member
	// awaited says that its parent is waiting to run it in place.
	awaited bool
	entries []entry
}

type entry struct {
	queue   *queue
	element *list.Element
}

// taskEvent is a change to the tasks of a team.
func (t *team) taskEvent() guest.Event { return guest.Event{Kind: guest.Claim, Key: t.part(taskPart)} }

// reserve may set a task aside for the next of the other members.
func (m *member) reserve(task *task) {
	others, p := m.team.size()-1, &m.team.pool
	if others > 0 && m.thread.Choose(choice.Taker, 2) == 1 {
		task.taker = m.team.members[(m.index+1+p.reservations%others)%m.team.size()]
		p.reservations++
	}
}

// enqueue offers a task whose dependences are met to every thread that may run it.
func (m *member) enqueue(task *task) {
	if task.awaited {
		return
	} else if task.isTarget {
		m.offload(task)
		return
	}
	add := func(q *queue) { task.entries = append(task.entries, entry{q, q.PushBack(task)}) }
	pools := []*pool{&task.team.pool, &task.parent.ready}
	if task.home != nil {
		pools = append(pools, &task.home.ready)
	}
	for _, p := range pools {
		if task.taker == nil {
			add(&p.open)
		} else {
			add(&p.reserved)
		}
	}
	if task.taker != nil {
		add(&task.taker.inbox)
	}
}

// offload runs a target task on a new thread, as libomp's hidden helpers do.
func (m *member) offload(task *task) {
	l := m.library
	m.thread.Spawn(l.stack, func(t guest.Thread) { l.host(t).current.execute(task, func() { l.Forget(t) }) })
}

// take removes a task from all queues. As in libomp, a thread starts with the
// newest of its own children, and with the oldest of the tasks of others.
func (q *queue) take(t guest.Thread, newest bool) *task {
	const candidates = 32
	element, step := q.Front(), (*list.Element).Next
	if newest {
		element, step = q.Back(), (*list.Element).Prev
	}
	for range t.Choose(choice.Task, min(q.Len(), candidates)) {
		element = step(element)
	}
	task := element.Value.(*task)
	for _, e := range task.entries {
		e.queue.Remove(e.element)
	}
	task.entries = nil
	return task
}

func firstWithTasks(queues []*queue) *queue {
	for _, q := range queues {
		if q.Len() > 0 {
			return q
		}
	}
	return nil
}
