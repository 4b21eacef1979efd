package libomp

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

// nextKey counts a worksharing construct that m has reached, and returns its key.
func (m *member) nextKey() guest.Key {
	m.reached++
	return m.team.part(constructPart + m.reached)
}

// share returns the state of the construct that m has just counted. The first
// member to ask makes it.
func share[S any](m *member, create func() *S) *S {
	c := m.team.constructs[m.reached]
	if c == nil {
		m.thread.Hold(constructCost)
		c = &construct{state: create(), absent: m.team.size()}
		m.team.constructs[m.reached] = c
	}
	if c.absent--; c.absent == 0 {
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

var singles = table{
	"__kmpc_master": predicate(func(m *member) bool { return m.index == 0 }),
	"__kmpc_masked": func(m *member, t guest.Thread, a guest.Args) { t.Return(arith.Bit(m.index == a.Int(2))) },
	"__kmpc_single": (*member).single,
	// These constructs hold nothing, and the compiler adds any barrier.
	"__kmpc_end_master": nothing, "__kmpc_end_masked": nothing, "__kmpc_end_single": nothing,
}

type single struct {
	// taker is the member that it is reserved for, or nil.
	taker *member
	taken bool
}

func (m *member) single(t guest.Thread, _ guest.Args) {
	event, size := guest.Event{Kind: guest.Claim, Key: m.nextKey()}, m.team.size()
	s := share(m, func() *single {
		// Under one strategy, successive singles go to different threads.
		if chosen := t.Choose(choice.Taker, size); chosen > 0 {
			return &single{taker: m.team.members[(chosen+(size-1)*(m.reached-1))%size]}
		}
		return &single{}
	})
	if event.Moot = func() bool { return s.taken }; s.taker != nil && s.taker != m {
		event = patiently(event, event.Moot)
	}
	t.Await(event, func() {
		t.Return(arith.Bit(!s.taken))
		s.taken = true
	})
}
