// Package libomp is the OpenMP runtime of simulated programs. It has the entry
// points of LLVM's libomp, and behaves as that does where the standard leaves a choice.
package libomp

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A Library is the OpenMP runtime of one execution.
type Library struct {
	// threads is the size of a team for which the program asks no other.
	threads   int
	members   map[guest.Thread]*member
	criticals map[uint64]*guest.Mutex
}

// A table's functions get the calling thread's place in its innermost team.
type table = guest.Table[*member]

// New returns the runtime for an execution.
func New(threads int) *Library {
	return &Library{threads: threads, members: map[guest.Thread]*member{}, criticals: map[uint64]*guest.Mutex{}}
}

// Function implements guest.Library.
func (l *Library) Function(name string) guest.Func {
	for _, functions := range []table{teams, synchronisation, loops, routines} {
		if f := functions[name]; f != nil {
			return func(t guest.Thread, args guest.Args) { f(l.member(t), t, args) }
		}
	}
	return nil
}

// Variable implements guest.Library.
func (*Library) Variable(guest.Thread, string) []byte { return nil }

// member returns a thread's place in its innermost team. A thread that is in
// none is the only member of a team of its own.
func (l *Library) member(t guest.Thread) *member {
	if l.members[t] == nil {
		l.members[t] = &member{library: l, thread: t, team: newTeam(t, 1, false), nextSize: l.threads}
	}
	return l.members[t]
}

func query(answer func(*member) int) func(*member, guest.Thread, guest.Args) {
	return func(m *member, t guest.Thread, _ guest.Args) { t.Return(uint64(answer(m))) }
}

var routines = table{
	"__kmpc_global_thread_num": query(func(m *member) int { return m.thread.ID() }),
	"omp_get_thread_num":       query(func(m *member) int { return m.index }),
	"omp_get_num_threads":      query(func(m *member) int { return m.team.size }),
	"omp_get_max_threads":      query(func(m *member) int { return m.nextSize }),
	"omp_in_parallel":          query(func(m *member) int { return int(arith.Bit(m.team.active)) }),
	"omp_set_num_threads":      func(m *member, _ guest.Thread, a guest.Args) { m.nextSize = max(a.Int(0), 1) },
	"omp_get_wtime":            func(_ *member, t guest.Thread, _ guest.Args) { t.Return(math.Float64bits(float64(t.Now()) / 1e9)) },
}
