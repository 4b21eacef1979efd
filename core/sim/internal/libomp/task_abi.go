package libomp

// For "#pragma omp task" a compiler emits:
//
//	record = __kmpc_omp_task_alloc(loc, gtid, flags, size, shareds_size, routine)
//	... copy the firstprivate values, and the addresses of the shared variables, into the record ...
//	__kmpc_omp_task(loc, gtid, record)
//
// and some thread later calls routine(gtid, record). If an "if" clause is false, the task is undeferred, and the
// last line becomes:
//
//	__kmpc_omp_wait_deps(...)    if it has dependences
//	__kmpc_omp_task_begin_if0(loc, gtid, record)
//	routine(gtid, record)
//	__kmpc_omp_task_complete_if0(loc, gtid, record)

import (
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

var tasks = table{
	// (loc, gtid, flags, size, shareds_size, routine) returns the record.
	"__kmpc_omp_task_alloc":        func(m *member, _ guest.Thread, a guest.Args) { m.allocateTask(a, false) },
	"__kmpc_omp_target_task_alloc": func(m *member, _ guest.Thread, a guest.Args) { m.allocateTask(a, true) },

	// (loc, gtid, record)
	"__kmpc_omp_task":                    (*member).submitTask,
	"__kmpc_omp_task_begin_if0":          (*member).beginUndeferred,
	"__kmpc_omp_task_complete_if0":       (*member).endUndeferred,
	"__kmpc_task_allow_completion_event": (*member).detach,

	// (loc, gtid, record, dependences...)
	"__kmpc_omp_task_with_deps": (*member).submitDependent,
	// (event)
	"omp_fulfill_event": (*member).fulfill,
	// An affinity clause is only a hint.
	"__kmpc_omp_reg_task_with_affinity": nothing,
}

// A record describes the block of the program's memory that stands for a task. The block starts with a kmp_task_t:
//
//	0              shareds      the address of the last part of the block
//	8              routine
//	16             part_id      where an untied task goes on
//	24             destructors  a function like the routine, if the flags say so
//	32             priority     a hint, which is ignored
//	40             the bounds, if it is from a taskloop, and the private variables
//	sharedsOffset  the addresses of the shared variables
//
// An empty task, which only stands for some dependences, has the zero record.
type record struct {
	address, size, sharedsOffset uint64
	routine                      uint64
	flags                        int
	// isTarget says that it is a target region, which has a thread of its own.
	isTarget bool
}

// The offsets of the fields of kmp_task_t.
const (
	sharedsField     = 0
	routineField     = 8
	partField        = 16
	destructorsField = 24
)

// The bits of kmp_tasking_flags_t that matter here.
const (
	finalFlag       = 0x2
	destructorsFlag = 0x8
)

func (m *member) allocateTask(a guest.Args, isTarget bool) {
	const pointerSize = 8
	t := m.thread
	size, sharedsSize := a.Word(3), a.Word(4)
	sharedsOffset := roundUp(size, pointerSize)
	task := m.newTask(record{
		size:          sharedsOffset + sharedsSize,
		sharedsOffset: sharedsOffset,
		routine:       a.Word(5),
		flags:         a.Int(2),
		isTarget:      isTarget,
	})
	t.Store(task.address+sharedsField, 8, task.address+sharedsOffset)
	t.Store(task.address+routineField, 8, task.routine)
	t.Store(task.address+partField, 4, 0)
	t.Return(task.address)
}

// findTask returns the task whose record is at an address.
func (m *member) findTask(address uint64) *task {
	task := m.library.tasks[address]
	if task == nil {
		m.thread.Fail(finding.APIMisuse, "the task was not allocated by the runtime, or it has ended")
	}
	return task
}

// freeRecord also makes any later use of the task's private variables a finding.
func (m *member) freeRecord(task *task) {
	if task.address != 0 {
		m.thread.Free(memory.Runtime, task.address)
		delete(m.library.tasks, task.address)
	}
}

// callWithRecord calls function(gtid, record), as a task's routine and its destructors are called.
func (m *member) callWithRecord(function uint64, task *task, then func()) {
	gtid := uint64(m.thread.ID())
	m.thread.Call(function, []uint64{gtid, task.address}, func(uint64) { then() })
}

// submitTask is given a new task, or the present one if that is untied and has ended a part.
func (m *member) submitTask(_ guest.Thread, a guest.Args) {
	task := m.findTask(a.Word(2))
	if task == m.task {
		m.resume(task)
		return
	}
	m.submit(task, nil, guest.Done)
}

func (m *member) submitDependent(t guest.Thread, a guest.Args) {
	task := m.findTask(a.Word(2))
	m.submit(task, readDependences(t, a, 3), guest.Done)
}

func (m *member) beginUndeferred(t guest.Thread, a guest.Args) {
	task := m.findTask(a.Word(2))
	t.Await(m.team.taskEvent(), func() {
		m.register(task, nil)
		m.begin(task)
	})
}

func (m *member) endUndeferred(t guest.Thread, a guest.Args) {
	if !m.task.isExplicit() || m.task.address != a.Word(2) {
		t.Fail(finding.APIMisuse, notBegun)
	}
	m.end(m.task, guest.Done)
}

// detach returns the event of a detach clause. The task is not complete until some thread fulfils that.
func (m *member) detach(t guest.Thread, a guest.Args) {
	task := m.findTask(a.Word(2))
	task.unfinished++
	event := newHandle(t)
	m.library.tasks[event] = task
	t.Return(event)
}

// fulfill may be called by any thread, even one outside the task's team.
func (m *member) fulfill(t guest.Thread, a guest.Args) {
	event := a.Word(0)
	task := m.library.tasks[event]
	if task == nil {
		t.Fail(finding.APIMisuse, "the event is not that of a detached task, or it has been fulfilled already")
	}
	delete(m.library.tasks, event)
	t.Await(task.team.taskEvent(), func() { m.finish(task) })
}
