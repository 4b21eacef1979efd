package machine

import (
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// A sitePair is the two instructions of a finding, the lesser first.
type sitePair [2]uint32

// isNew reports whether two sites have not been in a finding together yet.
func (m *Machine) isNew(a, b uint32) bool {
	pair := sitePair{min(a, b), max(a, b)}
	if m.reported[pair] {
		return false
	} else if m.reported == nil {
		m.reported = map[sitePair]bool{}
	}
	m.reported[pair] = true
	return true
}

func (t *Thread) raced(address uint64, kind race.Kind, earlier race.Access) {
	if m := t.machine; m.isNew(t.site(), earlier.Site) {
		m.Findings.Add(m.report.Race(address, earlier, t.now(kind)))
	}
}

// readUntouched is for the load of a scalar that nothing has accessed.
func (t *Thread) readUntouched(address uint64) {
	m := t.machine
	if object, _ := m.memory.Find(address); !object.Defined && m.isNew(t.site(), m.nowhere()) && source.NeedsValue(t.Caller()) {
		m.Findings.Add(m.report.Uninitialized(t.now(race.Read), address))
	}
}

// readUnwritten is readUntouched for a variable in a register.
func (t *Thread) readUnwritten() {
	if m := t.machine; m.isNew(t.site(), m.nowhere()) && source.NeedsValue(t.Caller()) {
		m.Findings.Add(m.report.UninitializedVariable(t.now(race.Read)))
	}
}
