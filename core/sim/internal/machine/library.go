package machine

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// Report implements guest.Reporter.
func (t *Thread) Report(kind finding.Kind, message string, others ...finding.Location) {
	here := t.Where().Noted(fmt.Sprintf("reached by thread %d", t.id))
	t.machine.Findings.Add(finding.Finding{Kind: kind, Message: message, Locations: append([]finding.Location{here}, others...)})
}

// IsUnwritten implements guest.Memory.
func (t *Thread) IsUnwritten(address uint64) bool {
	at := t.locate(address, 1, race.Read)
	object, _ := t.machine.memory.Find(address)
	return !object.Defined && t.machine.memory.Shadow[at/memory.Granule] == 0
}

// Yield implements guest.Sync.
func (t *Thread) Yield() { t.machine.quantum = 0 }

// NameOf implements guest.Reporter.
func (t *Thread) NameOf(address, size uint64) string { return t.machine.report.NameOf(address, size) }
