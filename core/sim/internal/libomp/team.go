package libomp

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A team is the threads of one parallel region, or the initial threads of a league.
type team struct {
	key     guest.Key
	members []*member
	// founder started the team, with the call at origin. A thread's first team has neither.
	founder *member
	origin  *ir.Instr
	// level counts the parallel regions around the team's code, and activeLevel
	// those that have several threads.
	level, activeLevel int
	group              *contentionGroup
	// seat is the place in a league of the initial thread that the team descends from, or nil.
	seat *member

	gathering *gathering
	// constructs has, by ordinal, those that some member has yet to reach.
	constructs map[int]*construct
	reduction  guest.Mutex
	broadcast  uint64
	cancelled  bool
	pool       pool
}

// The parts of a team's key. Worksharing constructs have those from constructPart on.
const (
	barrierPart = iota
	reductionPart
	taskPart
	cancelPart
	constructPart
)

func newTeam(t guest.Thread, group *contentionGroup) *team {
	team := &team{key: t.NewKey(), group: group, constructs: map[int]*construct{}}
	team.reduction = guest.Mutex{Key: team.part(reductionPart), Name: "its turn in the reduction"}
	return team
}

func (t *team) size() int { return len(t.members) }

func (t *team) part(part int) guest.Key { return guest.Key{Owner: t.key.Owner, Part: uint64(part)} }

func (t *team) add(h *host, c controls) *member {
	m := &member{host: h, team: t, index: t.size(), task: &task{controls: c}}
	t.members = append(t.members, m)
	return m
}

// threads returns those of the members that pass a test.
func (t *team) threads(test func(*member) bool) (threads []guest.Thread) {
	for _, m := range t.members {
		if test(m) {
			threads = append(threads, m.thread)
		}
	}
	return threads
}

// A member is a thread's place in a team.
type member struct {
	*host
	team  *team
	index int
	// task is the one that it is running: its implicit task, or an explicit one.
	task *task
	next request
	// reached counts its worksharing constructs, and joined is its latest gathering.
	reached  int
	joined   *gathering
	loop     *cursor
	doacross *doacross
	// chunks has the keys of the static loops that it is in, the innermost last.
	chunks []guest.Key
	// inbox has the tasks that are reserved for it.
	inbox queue
}

// A request is the clauses of the next region that a thread starts, each 0 if absent.
type request struct {
	threads, threadLimit   int
	fewestTeams, mostTeams int
}

var regions = table{
	"__kmpc_fork_call":               restoringTarget((*member).forkCall),
	"__kmpc_fork_call_if":            (*member).forkIf,
	"__kmpc_push_num_threads":        (*member).requestThreads,
	"__kmpc_push_num_threads_strict": (*member).requestThreads,
	"__kmpc_push_proc_bind":          nothing,
	"__kmpc_set_thread_limit": func(m *member, _ guest.Thread, a guest.Args) {
		if a.Int(2) > 0 {
			m.task.threadLimit = a.Int(2)
		}
	},
	"__kmpc_serialized_parallel": func(m *member, t guest.Thread, _ guest.Args) {
		m.next = request{}
		m.current = m.innerTeam(1).add(m.host, m.task.inRegion())
		t.Enter(guest.Span{Kind: guest.Region, Label: "parallel"})
	},
	"__kmpc_end_serialized_parallel": func(m *member, t guest.Thread, _ guest.Args) {
		if m.team.founder == nil {
			t.Fail(finding.APIMisuse, notBegun)
		}
		m.endRegion(func() { m.current = m.team.founder })
	},
}

const notBegun = "the thread ends a construct that it has not begun"

func (m *member) requestThreads(t guest.Thread, a guest.Args) {
	if a.Int(2) < 1 {
		t.Report(finding.APIMisuse, fmt.Sprintf("num_threads is %d, and must be at least 1", a.Int(2)))
	}
	m.next.threads = max(a.Int(2), 0)
}

func (m *member) forkCall(a guest.Args, then func()) { m.fork(a.Word(2), a.Words[3:], then) }

func (m *member) forkIf(_ guest.Thread, a guest.Args) {
	if a.Int(3) == 0 {
		m.next.threads = 1
	}
	m.fork(a.Word(2), []uint64{a.Word(4)}, guest.Done)
}

// innerTeam returns the team, as yet empty, of a parallel region that m starts.
func (m *member) innerTeam(size int) *team {
	outer, team := m.team, newTeam(m.thread, m.team.group)
	team.founder, team.origin, team.seat = m, m.thread.Caller(), outer.seat
	team.level, team.activeLevel = outer.level+1, outer.activeLevel+min(size-1, 1)
	return team
}

func (m *member) fork(region uint64, shared []uint64, then func()) {
	group := m.team.group
	size := max(min(cmp.Or(m.next.threads, m.task.threads), m.task.threadLimit-group.workers), 1)
	if m.team.activeLevel >= m.task.maxActiveLevels {
		size = 1
	}
	group.workers += size - 1
	forward := m.thread.Forward(len(shared))
	run := func(inner *member, then func()) {
		inner.runRegion("parallel", region, shared, then)
		forward(inner.thread)
	}
	m.launch(m.innerTeam(size), size, m.task.inRegion(), run, func() {
		group.workers -= size - 1
		then()
	})
}

// launch fills a team with m's thread and its workers, and has each of them run.
func (m *member) launch(team *team, size int, c controls, run func(inner *member, then func()), then func()) {
	m.next = request{}
	primary := team.add(m.host, c)
	for _, w := range m.hire(size - 1) {
		inner := team.add(w.host, c)
		w.assign(m.thread, func() { run(inner, func() { w.serve(w.thread) }) })
	}
	run(primary, func() {
		m.current, m.busy = m, m.busy-(size-1)
		then()
	})
}

// runRegion calls an outlined region, whose first arguments point to the thread's two numbers.
func (m *member) runRegion(label string, region uint64, shared []uint64, then func()) {
	t := m.thread
	m.current = m
	numbers := t.Allocate(memory.Runtime, 8, true)
	binary.LittleEndian.PutUint64(t.Raw(numbers, 8), uint64(m.index)<<32|uint64(t.ID()))
	t.Enter(guest.Span{Kind: guest.Region, Label: label})
	t.Call(region, slices.Concat([]uint64{numbers, numbers + 4}, shared), func(uint64) {
		t.Free(memory.Runtime, numbers)
		m.endRegion(then)
	})
}

func (m *member) endRegion(then func()) {
	m.awaitEnd(func() {
		m.task.latest.forget(m.thread)
		m.thread.Leave(guest.Region, guest.Key{})
		then()
	})
}
