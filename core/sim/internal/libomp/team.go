package libomp

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A team is the threads of one parallel region.
type team struct {
	key  guest.Key
	size int
	// active says that this team or one around it has several threads.
	active  bool
	threads []guest.Thread
	barrier *gathering
	// singles counts the single constructs that have been taken.
	singles int
	// loops has the dynamic loops that some member has not finished, by ordinal.
	loops     map[int]*loop
	reduction guest.Mutex
}

// The parts of a team's key. Loops have those from loopPart on.
const (
	barrierPart = iota
	singlePart
	reductionPart
	loopPart
)

func newTeam(t guest.Thread, size int, active bool) *team {
	team := &team{key: t.NewKey(), size: size, active: active || size > 1, threads: []guest.Thread{t}, loops: map[int]*loop{}}
	team.reduction = guest.Mutex{Key: team.part(reductionPart), Name: "its turn in the reduction"}
	return team
}

func (t *team) part(part int) guest.Key { return guest.Key{Owner: t.key.Owner, Part: uint64(part)} }

// A member is a thread's place in a team.
type member struct {
	library *Library
	thread  guest.Thread
	team    *team
	index   int
	// outer is the same thread's place in the team around this one.
	outer *member
	// nextSize is the size of the teams that it starts, and requested that of the next one only.
	nextSize, requested int
	// singles and loops count the constructs that it has reached.
	singles, loops int
	loop           *loop
	// workers are kept from one region to the next, and with them their threadprivate variables.
	workers []*worker
}

// A worker is a thread that runs the regions of another.
type worker struct {
	thread  guest.Thread
	key     guest.Key
	job     func()
	started hb.Clock
}

var teams = table{
	"__kmpc_fork_call":        (*member).fork,
	"__kmpc_push_num_threads": func(m *member, _ guest.Thread, a guest.Args) { m.requested = max(a.Int(2), 1) },
	"__kmpc_serialized_parallel": func(m *member, t guest.Thread, _ guest.Args) {
		m.requested = 0
		m.join(t, newTeam(t, 1, m.team.active), 0)
	},
	"__kmpc_end_serialized_parallel": func(m *member, _ guest.Thread, _ guest.Args) { m.leave() },
}

// join makes a thread a member of a team that m starts.
func (m *member) join(t guest.Thread, team *team, index int) *member {
	l := m.library
	l.members[t] = &member{library: l, thread: t, team: team, index: index, outer: l.members[t], nextSize: m.nextSize}
	return l.members[t]
}

func (m *member) leave() { m.library.members[m.thread] = m.outer }

func (m *member) fork(t guest.Thread, a guest.Args) {
	size := cmp.Or(m.requested, m.nextSize)
	if m.requested = 0; m.team.active {
		size = 1
	}
	team, region, shared := newTeam(t, size, m.team.active), a.Word(2), a.Words[3:]
	end := &gathering{team: team}
	for index := 1; index < size; index++ {
		w := m.worker(index)
		team.threads = append(team.threads, w.thread)
		t.Release(&w.started)
		w.job = func() {
			m.join(w.thread, team, index).run(region, shared, func() {
				end.arrive(w.thread)
				w.serve(w.thread)
			})
		}
	}
	m.join(t, team, 0).run(region, shared, func() { end.meet(t, "the end of the parallel region", guest.Done) })
}

// worker returns the thread that has an index in the teams that m starts.
func (m *member) worker(index int) *worker {
	if index > len(m.workers) {
		w := &worker{key: m.thread.NewKey()}
		w.thread = m.thread.Spawn(0, w.serve)
		m.workers = append(m.workers, w)
	}
	return m.workers[index-1]
}

func (w *worker) serve(t guest.Thread) {
	t.Await(guest.Event{Kind: guest.Idle, Key: w.key, Ready: func() bool { return w.job != nil }}, func() {
		job := w.job
		w.job = nil
		t.Acquire(&w.started)
		job()
	})
}

// run calls an outlined region, whose first arguments point to the thread's two numbers.
func (m *member) run(region uint64, shared []uint64, then func()) {
	t := m.thread
	numbers := t.Allocate(memory.Runtime, 8, true)
	binary.LittleEndian.PutUint64(t.Raw(numbers, 8), uint64(m.index)<<32|uint64(t.ID()))
	t.Enter(guest.Span{Kind: guest.Region, Label: "parallel"})
	t.Call(region, slices.Concat([]uint64{numbers, numbers + 4}, shared), func(uint64) {
		t.Free(memory.Runtime, numbers)
		t.Leave(guest.Region, guest.Key{})
		m.leave()
		then()
	})
}
