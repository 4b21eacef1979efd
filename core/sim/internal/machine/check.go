package machine

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// A sitePair is the instruction that meets a finding, and the earlier one in it, if any.
type sitePair [2]uint32

// isNew reports whether two sites may still make a finding, which they then no longer may.
func (m *Machine) isNew(site, earlier uint32) bool {
	isNew := m.tries[sitePair{site, earlier}] < maxTries
	m.setTries(sitePair{site, earlier}, maxTries)
	return isNew
}

func (m *Machine) setTries(pair sitePair, tries int) {
	if m.tries == nil {
		m.tries = map[sitePair]int{}
	}
	m.tries[pair] = tries
}

// A Race is what it takes to find again the earlier access of a data race.
type Race struct {
	// Finding is an index into the findings.
	Finding int
	Address uint64
	Earlier race.Access
	// Step and Elapsed say when the earlier access was made, once Config.Watch has found it.
	Step, Elapsed int64
}

// A raceGist is the lines and the variable of a race. One finding stands for all races
// with the same gist, which takes far less time to tell than a finding takes to word.
type raceGist struct {
	lines  [2]diag.Position
	kind   memory.Kind
	origin uint32
}

func (m *Machine) gistOf(address uint64, pair sitePair) raceGist {
	object, _ := m.memory.Find(address)
	gist := raceGist{kind: object.Kind, origin: object.Origin}
	for i, site := range pair {
		gist.lines[i] = source.Locate(m.program.Instr(site)).Position
		gist.lines[i].Column = 0
	}
	return gist
}

// isNewRead is isNew for a read of what has no value.
func (t *Thread) isNewRead() bool {
	m := t.machine
	return !m.Findings.IsFull() && m.isNew(t.site(), m.nowhere())
}

func (t *Thread) raced(address uint64, kind race.Kind, earlier race.Access) {
	m := t.machine
	pair := sitePair{t.site(), earlier.Site}
	if m.Findings.IsFull() || m.tries[pair] >= maxTries {
		return
	}
	gist := m.gistOf(address, pair)
	if m.gists[gist] {
		m.setTries(pair, maxTries)
		return
	}
	// It is too late to follow the value of an earlier load.
	if load := m.program.Instr(earlier.Site); source.MayBeHoisted(load) && !source.IsSurelyUsed(load) {
		m.setTries(pair, maxTries)
		return
	}
	f, elapsed := m.report.Race(address, earlier, t.moment(kind)), t.clock.Elapsed
	t.suspect(pair, func() {
		if m.gists == nil {
			m.gists = map[raceGist]bool{}
		}
		m.gists[gist] = true
		if m.Findings.Add(f) {
			m.Races = append(m.Races, Race{Finding: len(m.Findings.List) - 1, Address: address, Earlier: earlier})
			m.traceRace(len(m.Findings.List)-1, f.Locations[0], elapsed)
		}
	})
}

// watch notes the time of an access that Config.Watch asks for.
func (t *Thread) watch(address, size uint64, access race.Access) {
	m := t.machine
	for i := range m.config.Watch {
		wanted := &m.config.Watch[i]
		if wanted.Earlier.Site != access.Site || wanted.Step != 0 {
			continue
		}
		m.races.Memos[access.Site] = race.Memo{}
		if wanted.Earlier == access && wanted.Address-address < size {
			wanted.Step, wanted.Elapsed = m.boundary, t.clock.Elapsed
		}
	}
}
