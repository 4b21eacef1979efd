package libomp

// All members of a team must reach the same worksharing constructs in the same order. So the n'th construct of one
// member is the n'th of every other, and that number is all that identifies it. With nowait, one member can be any
// number of constructs ahead.

import (
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A construct is one instance of a worksharing construct.
type construct struct {
	// state is what the team shares of it, which depends on its kind.
	state any
	// absent counts the members that have not reached it.
	absent int
}

// nextConstruct counts a worksharing construct that m has reached, and returns its key.
func (m *member) nextConstruct() guest.Key {
	m.reached++
	return m.team.part(constructPart + m.reached)
}

// share returns the state of the construct that m has just counted. The first member to ask creates it, and the
// team forgets it once the last has asked.
func share[S any](m *member, create func() *S) *S {
	c := m.team.constructs[m.reached]
	if c == nil {
		m.thread.Hold(constructCost)
		c = &construct{state: create(), absent: m.team.size()}
		m.team.constructs[m.reached] = c
	}
	c.absent--
	if c.absent == 0 {
		m.thread.LetGo(constructCost)
		delete(m.team.constructs, m.reached)
	}
	state, same := c.state.(*S)
	if !same {
		m.thread.Fail(finding.BarrierMismatch, skippedConstruct)
	}
	return state
}

// patience is for how many nanoseconds a thread leaves work to another that the
// chooser prefers.
const patience = 100_000_000

// patiently makes an event wait for a while, unless or until a condition holds.
func patiently(event guest.Event, ready func() bool) guest.Event {
	event.Ready = ready
	event.Timeout = patience
	event.Courteous = true
	return event
}

// The thread to which one of these returns 1 runs the body, and then calls the matching end.
var singles = table{
	// (loc, gtid), and for masked the number of the thread
	"__kmpc_master": predicate(func(m *member) bool { return m.index == 0 }),
	"__kmpc_masked": func(m *member, t guest.Thread, a guest.Args) { t.Return(arith.Bit(m.index == a.Int(2))) },
	"__kmpc_single": (*member).single,

	// These constructs hold nothing, and the compiler adds any barrier.
	"__kmpc_end_master": nothing,
	"__kmpc_end_masked": nothing,
	"__kmpc_end_single": nothing,
}

// A single is taken by the first member to claim it.
type single struct {
	// taker is the member that it is reserved for, or nil.
	taker *member
	taken bool
}

// newSingle lets the chooser reserve a single for some member.
func (m *member) newSingle() *single {
	size := m.team.size()
	chosen := m.thread.Choose(choice.Taker, size)
	if chosen == 0 {
		return &single{}
	}
	// Each earlier construct moves the choice back by one member. So successive singles go to different threads,
	// even under a strategy that always chooses the same.
	earlier := m.reached - 1
	return &single{taker: m.team.members[(chosen+(size-1)*earlier)%size]}
}

func (m *member) single(t guest.Thread, _ guest.Args) {
	key := m.nextConstruct()
	s := share(m, m.newSingle)
	isTaken := func() bool { return s.taken }
	event := guest.Event{Kind: guest.Claim, Key: key, Moot: isTaken}
	if s.taker != nil && s.taker != m {
		event = patiently(event, isTaken)
	}
	t.Await(event, func() {
		t.Return(arith.Bit(!s.taken))
		s.taken = true
	})
}
