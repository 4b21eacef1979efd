package machine

import (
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

func (t *Thread) raced(address uint64, kind race.Kind, earlier race.Access) {
	m := t.machine
	pair := sitePair{t.site(), earlier.Site}
	if m.tries[pair] >= maxTries {
		return
	}
	// It is too late to follow the value of an earlier load.
	if load := m.program.Instr(earlier.Site); source.MayBeHoisted(load) && !source.IsSurelyUsed(load) {
		m.setTries(pair, maxTries)
		return
	}
	f, elapsed := m.report.Race(address, earlier, t.moment(kind)), t.clock.Elapsed
	t.suspect(pair, func() {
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
