package libomp

import (
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A task is an explicit task, or the implicit one of a member, which has no parent.
type task struct {
	controls
	record
	parent *task
	team   *team
	final  bool
	// share is nil unless it is a task of a taskloop.
	share *guest.Share

	// gathering and home wait for it. Its children join group, which is home
	// unless it has begun a taskgroup itself.
	gathering   *gathering
	home, group *taskgroup
	created     hb.Clock
	// unfinished counts what its completion needs: its body, and the event of a detach clause.
	unfinished int
	dependent
	placement

	// suspended is the task that its thread ran before. While the runtime is
	// calling its routine it is driven, and an untied one may ask to be called again.
	suspended     *task
	driven, again bool

	children
}

// A record is a task's kmp_task_t, which its private variables and the pointers
// to its shared ones follow. An empty task has none.
type record struct {
	address, size, sharedsOffset uint64
	routine                      uint64
	flags                        int
	// isTarget says that it is a target region, which has a thread of its own.
	isTarget bool
}

// The fields of kmp_task_t.
const (
	sharedsField     = 0
	routineField     = 8
	partField        = 16
	destructorsField = 24
)

// The flags of a task.
const (
	finalFlag       = 0x2
	destructorsFlag = 0x8
)

// children is what a task knows of those that it has created.
type children struct {
	incomplete int
	completed  hb.Clock
	ready      pool
	latest     dependences
}

var tasks = table{
	"__kmpc_omp_task_alloc":        func(m *member, _ guest.Thread, a guest.Args) { m.allocateTask(a, false) },
	"__kmpc_omp_target_task_alloc": func(m *member, _ guest.Thread, a guest.Args) { m.allocateTask(a, true) },
	"__kmpc_omp_task": func(m *member, _ guest.Thread, a guest.Args) {
		if task := m.findTask(a.Word(2)); task == m.task {
			m.resume(task)
		} else {
			m.submit(task, nil, guest.Done)
		}
	},
	"__kmpc_omp_task_with_deps": func(m *member, t guest.Thread, a guest.Args) {
		m.submit(m.findTask(a.Word(2)), readDependences(t, a, 3), guest.Done)
	},
	"__kmpc_omp_task_begin_if0": func(m *member, t guest.Thread, a guest.Args) {
		task := m.findTask(a.Word(2))
		t.Await(m.team.taskEvent(), func() {
			m.register(task, nil)
			m.begin(task)
		})
	},
	"__kmpc_omp_task_complete_if0": func(m *member, t guest.Thread, a guest.Args) {
		if m.task.parent == nil || m.task.address != a.Word(2) {
			t.Fail(finding.APIMisuse, notBegun)
		}
		m.end(m.task, guest.Done)
	},
	"__kmpc_omp_reg_task_with_affinity": nothing,

	"__kmpc_task_allow_completion_event": func(m *member, t guest.Thread, a guest.Args) {
		task, event := m.findTask(a.Word(2)), t.NewKey().Owner
		task.unfinished++
		m.library.tasks[event] = task
		t.Return(event)
	},
	"omp_fulfill_event": func(m *member, t guest.Thread, a guest.Args) {
		task := m.library.tasks[a.Word(0)]
		if task == nil {
			t.Fail(finding.APIMisuse, "the event is not that of a detached task, or it has been fulfilled already")
		}
		delete(m.library.tasks, a.Word(0))
		t.Await(task.team.taskEvent(), func() { m.finish(task) })
	},

	"__kmpc_omp_taskwait":         (*member).taskwait,
	"__kmpc_omp_taskyield":        (*member).taskyield,
	"__kmpc_omp_wait_deps":        func(m *member, t guest.Thread, a guest.Args) { m.awaitDependences(readDependences(t, a, 2)) },
	"__kmpc_omp_taskwait_deps_51": (*member).taskwaitDepend,
}

// newTask returns a child of m's task, with a record like the given one.
func (m *member) newTask(like record) *task {
	m.thread.Hold(taskCost)
	parent := m.task
	task := &task{controls: parent.controls, record: like, parent: parent, team: m.team, home: parent.group, group: parent.group, unfinished: 1}
	if task.final = parent.final || like.flags&finalFlag != 0; like.size > 0 {
		task.address = m.thread.Allocate(memory.Runtime, like.size, false)
		m.library.tasks[task.address] = task
	}
	return task
}

func (m *member) allocateTask(a guest.Args, isTarget bool) {
	t, shareds := m.thread, (a.Word(3)+7)&^7
	task := m.newTask(record{size: shareds + a.Word(4), sharedsOffset: shareds, routine: a.Word(5), flags: a.Int(2), isTarget: isTarget})
	t.Store(task.address+sharedsField, 8, task.address+shareds)
	t.Store(task.address+routineField, 8, task.routine)
	t.Store(task.address+partField, 4, 0)
	t.Return(task.address)
}

func (m *member) findTask(address uint64) *task {
	task := m.library.tasks[address]
	if task == nil {
		m.thread.Fail(finding.APIMisuse, "the task was not allocated by the runtime, or it has ended")
	}
	return task
}

// register makes a new task one of those that are waited for.
func (m *member) register(task *task, list []dependence) {
	task.gathering = m.team.nextGathering()
	task.gathering.tasks, task.gathering.busy = task.gathering.tasks+1, true
	if task.parent.incomplete++; task.home != nil {
		task.home.incomplete++
	}
	task.parent.latest.add(m.thread, task, list)
}

// submit lets a task run once its dependences are met. Like libomp, it runs it
// at once if no other thread could, or if too many are waiting.
func (m *member) submit(task *task, list []dependence, then func()) {
	const backlog = 256
	m.thread.Await(m.team.taskEvent(), func() {
		m.register(task, list)
		size := m.team.size()
		if task.blockers == 0 && (task.parent.final || !task.isTarget && (size == 1 || m.team.pool.size() >= backlog*size)) {
			m.execute(task, then)
			return
		}
		m.thread.Release(&task.created)
		if m.reserve(task); task.blockers == 0 {
			m.enqueue(task)
		}
		then()
	})
}

// execute runs a task whose dependences are met.
func (m *member) execute(task *task, then func()) {
	m.thread.Acquire(&task.created)
	m.begin(task)
	task.enter(m.thread, func() {
		if task.routine == 0 || task.team.cancelled || task.home != nil && task.home.cancelled {
			m.end(task, then)
		} else {
			m.drive(task, func() { m.end(task, then) })
		}
	})
}

func (m *member) begin(task *task) {
	task.suspended, m.task = m.task, task
	span := guest.Span{Kind: guest.Task, Label: "task"}
	if task.share != nil {
		span.Label = "taskloop"
		span.Share = *task.share
	}
	m.thread.Enter(span)
}

// drive calls a task's routine, once for each of its parts.
func (m *member) drive(task *task, then func()) {
	task.driven, task.again = true, false
	m.thread.Call(task.routine, []uint64{uint64(m.thread.ID()), task.address}, func(uint64) {
		if task.again {
			m.drive(task, then)
		} else {
			then()
		}
	})
}

// resume goes on with an untied task that has ended a part. It stays on its thread.
func (m *member) resume(task *task) {
	if task.again = true; !task.driven {
		m.drive(task, guest.Done)
	}
}

// end follows the body of a task.
func (m *member) end(task *task, then func()) {
	t := m.thread
	if task.flags&destructorsFlag != 0 {
		task.flags &^= destructorsFlag
		t.Call(t.Load(task.address+destructorsField, 8), []uint64{uint64(t.ID()), task.address}, func(uint64) { m.end(task, then) })
		return
	}
	m.task, task.suspended = task.suspended, nil
	task.latest.forget(t)
	m.discard(task)
	task.leave(t, func() {
		t.Leave(guest.Task, guest.Key{})
		t.Await(task.team.taskEvent(), func() {
			m.finish(task)
			then()
		})
	})
}

func (m *member) discard(task *task) {
	if task.address != 0 {
		m.thread.Free(memory.Runtime, task.address)
		delete(m.library.tasks, task.address)
	}
}

// finish does one of the things that complete a task. All that wait for it see what came before.
func (m *member) finish(task *task) {
	t := m.thread
	t.Release(&task.parent.completed)
	if t.Release(&task.gathering.clock); task.home != nil {
		t.Release(&task.home.completed)
	}
	for _, p := range task.within {
		t.Release(&p.completed)
	}
	if task.unfinished--; task.unfinished > 0 {
		return
	}
	task.gathering.tasks--
	if task.parent.incomplete--; task.home != nil {
		task.home.incomplete--
	}
	t.LetGo(dependenceCost.Times(len(task.within)))
	task.unblockSuccessors(m.enqueue)
	task.retire(t)
}

// isComplete reports whether an explicit task is. An implicit one never is.
func (t *task) isComplete() bool { return t.parent != nil && t.unfinished == 0 }

// retire follows the completion of a task, which is kept until its children are complete too.
func (t *task) retire(by guest.Thread) {
	for _, kept := range []*task{t, t.parent} {
		if kept.isComplete() && kept.incomplete == 0 {
			by.LetGo(taskCost)
		}
	}
	// From now on its parent only tells whom it descends from. Skipping
	// those that are complete keeps a long line of tasks from piling up.
	for t.parent.isComplete() {
		t.parent = t.parent.parent
	}
}
