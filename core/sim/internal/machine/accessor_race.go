package machine

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
	"github.com/heddle-ir/heddle/core/sim/internal/system"
)

// checkRaces shows the detector an access, which is at an index of flat memory, and reports what that finds.
func (a *accessor) checkRaces(address, at, size uint64, kind race.Kind) {
	m := a.machine
	if m.streak.isOn() {
		m.streak.note(address, size, a.recorded(kind))
	}
	access := a.recorded(kind)
	conflicts := m.races.Record(at, size, access, &a.clock)
	for _, conflict := range conflicts {
		a.raced(address+conflict.Offset, kind, conflict.Earlier)
		a.meter.Charge(racyCost)
		a.countRace(access.Site, conflict.Earlier.Site)
	}
	// The report of a stale copy on a device names the last write, however old.
	if m.races.IsPastDue(len(m.threads)) && m.copies == nil {
		a.buryPast()
	}
	if m.races.Forgetful {
		m.races.Forgetful = false
		a.reporter.Note("the race detector has dropped some earlier accesses to save memory, so it may miss a race")
	}
	if a.meter.sampler.IsOpen() {
		a.meter.see(address, size, kind)
	}
	if a.lanes != nil {
		a.checkLanes(address, a.now(kind))
	}
	if m.config.Watch != nil {
		a.watchFor(address, size, access, a.sighting())
	}
}

// buryPast tells the detector what every thread knows. A thread that has yet to start will know what its parent does,
// and one that waits to follow another will know what that one does.
func (a *accessor) buryPast() {
	var known hb.Clock
	known.Set(&a.clock)
	for _, t := range a.machine.threads {
		willFollow := t.waiting && t.event.Follows && !t.event.Ready()
		if !t.ended && !willFollow {
			known.Meet(&t.clock)
		}
	}
	a.machine.races.Bury(&known)
}

// recorded describes an access that the thread makes at this point, as the detector is to remember it.
func (a *accessor) recorded(kind race.Kind) race.Access {
	access := a.now(kind)
	access.Callers &= a.callerMask
	return access
}

// manyRaces is the number of racy accesses from which an execution is worth speeding up. Until then each takes
// racyCost, so that in a small example a thread is often interrupted between a racy load and its store.
const manyRaces = 1 << 16

// countRace follows a racy access, and has the detector tolerate its like if nothing more would be said of them.
// In system code that depends on the callers.
func (a *accessor) countRace(site, earlier uint32) {
	m := a.machine
	m.racyAccesses++
	if m.racyAccesses < manyRaces || m.program.IsSystem(site) || m.program.IsSystem(earlier) {
		return
	}
	isReported := m.Findings.IsFull() || m.said.isSettled(suspicion{topic: aboutRace, site: site, earlier: earlier})
	if !isReported {
		return
	}
	m.races.Tolerate(site, earlier)
	if m.config.Tier != nil && m.program.Code[site].Op.IsAccess() {
		m.config.Tier.Tolerate(a.top().function, site)
	}
}

// A raceGist is the lines and the variable of a race. One finding stands for all races
// with the same gist, which takes far less time to tell than a finding takes to word.
type raceGist struct {
	lines  [2]diag.Position
	kind   memory.Kind
	origin uint32
}

func (m *Machine) gistOf(address uint64, s suspicion) raceGist {
	object, _ := m.memory.Find(address)
	gist := raceGist{kind: object.Kind, origin: object.Origin}
	for i, site := range [...]uint32{s.site, s.earlier} {
		gist.lines[i] = source.Locate(m.program.Instr(site)).Position
		gist.lines[i].Column = 0
	}
	return gist
}

// isThreadSafe reports whether an address is in an object such as std::cout, which threads may use at once.
func (m *Machine) isThreadSafe(address uint64) bool {
	object, _ := m.memory.Find(address)
	return object.Kind == memory.Global && system.IsThreadSafe(m.program.Statics[object.Origin].Global)
}

// raced is for a present access that nothing orders after an earlier one.
func (a *accessor) raced(address uint64, kind race.Kind, earlier race.Access) {
	m := a.machine
	blamed := m.blamed(earlier)
	s := suspicion{topic: aboutRace, site: a.userSite(), earlier: blamed.Site}
	if m.Findings.IsFull() || m.said.isSettled(s) || m.isThreadSafe(address) {
		return
	}
	gist := m.gistOf(address, s)
	// It is too late to follow the value of an earlier load. A schedule with the other order will.
	other := m.program.Instr(earlier.Site)
	if m.said.races[gist] || source.MayBeHoisted(other) && !source.IsSurelyUsed(other) {
		m.said.settle(s)
		return
	}
	f := m.report.Race(address, blamed, a.moment(kind))
	elapsed := a.clock.Elapsed
	a.follower.suspect(s, func() {
		put(&m.said.races, gist, true)
		isAdded := m.Findings.Add(f)
		if !isAdded {
			return
		}
		index := len(m.Findings.List) - 1
		m.Races = append(m.Races, Race{Finding: index, Address: address, Earlier: earlier})
		if m.trace != nil {
			m.trace.AddRace(index, f.Locations[0], elapsed)
		}
	})
}

// A sighting is when an access was made: at which of the machine's steps, and at which modelled time.
type sighting struct{ step, elapsed int64 }

func (a *accessor) sighting() sighting {
	return sighting{step: a.machine.boundary, elapsed: a.clock.Elapsed}
}

// watchFor notes the time of an access that Config.Watch asks for.
func (a *accessor) watchFor(address, size uint64, access race.Access, when sighting) {
	m := a.machine
	for i := range m.config.Watch {
		wanted := &m.config.Watch[i]
		if wanted.Earlier.Site != access.Site || wanted.Step != 0 {
			continue
		}
		// Without shortcuts, the site's next access comes here too.
		m.races.Restamp(a.id)
		if wanted.Earlier == access && wanted.Address-address < size {
			wanted.Step = when.step
			wanted.Elapsed = when.elapsed
		}
	}
}
