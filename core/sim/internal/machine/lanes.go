package machine

import (
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// The iterations of a simd loop may run in lockstep, so that a later iteration's
// access comes first if its instruction does. The machine runs them in turn, and
// looks for a pair of accesses whose order lockstep would change.

// laneWindow is the most iterations that are taken to run side by side.
const laneWindow = 1 << 10

// A laneSetting says whether this execution runs lanes side by side.
type laneSetting uint8

const (
	lanesUndecided laneSetting = iota
	lanesInTurn
	lanesTogether
)

// lanes is the state of the simd loop that a thread is in.
type lanes struct {
	// depth is that of the loop's frame. What the loop calls is not checked.
	depth              int
	safelen, iteration uint64
	// joined is set within an ordered region, which the lanes pass one by one.
	joined bool
	// latest has, for each address, the latest access by each site.
	latest map[uint64][]laneAccess
	// records counts those accesses.
	records int
}

type laneAccess struct {
	race.Access
	iteration uint64
}

func markLanes(t *Thread, in *bytecode.Instr, _ []uint64) {
	m, l := t.machine, t.lanes
	if m.lanes == lanesUndecided {
		m.lanes = lanesInTurn + laneSetting(t.Choose(choice.Lanes, 2))
	}
	switch {
	case in.B == bytecode.LanesBegin && m.lanes == lanesTogether:
		t.forgetLanes()
		t.lanes = &lanes{depth: len(t.frames), safelen: in.Imm, latest: map[uint64][]laneAccess{}}
	case l == nil || l.depth != len(t.frames):
	case in.B == bytecode.LanesEnd:
		t.forgetLanes()
		t.lanes = nil
	case in.B == bytecode.LanesNext:
		if l.iteration++; l.iteration%laneWindow == 0 {
			t.forgetLanes()
		}
	default:
		l.joined = in.B == bytecode.LanesJoin
	}
	t.refreshEpoch()
}

// forgetLanes drops the accesses of the simd loop that the thread is in, if any.
func (t *Thread) forgetLanes() {
	if l := t.lanes; l != nil {
		t.LetGo(laneRecord.Times(l.records))
		l.records = 0
		clear(l.latest)
	}
}

// checkLanes is for each access while the thread is in a simd loop.
func (t *Thread) checkLanes(address uint64, access race.Access) {
	m, l := t.machine, t.lanes
	object, _ := m.memory.Find(address)
	if l.joined || l.depth != len(t.frames) || object.Kind == memory.Stack && m.program.LanePrivate[m.program.Instr(object.Origin)] {
		return
	}
	history, own := l.latest[address], laneAccess{access, l.iteration}
	replaced := false
	for i, earlier := range history {
		distance := l.iteration - earlier.iteration
		together := distance > 0 && (l.safelen == 0 || distance < l.safelen)
		if together && earlier.Site >= access.Site && earlier.Kind.Conflicts(access.Kind) &&
			!m.Findings.IsFull() && m.isNew(access.Site, earlier.Site) {
			m.Findings.Add(m.report.LaneRace(address, earlier.Access, t.moment(access.Kind), distance))
		}
		if earlier.Site == access.Site {
			history[i], replaced = own, true
		}
	}
	if !replaced {
		t.Hold(laneRecord)
		l.records++
		l.latest[address] = append(history, own)
	}
}
