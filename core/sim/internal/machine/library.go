package machine

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// Report implements guest.Reporter.
func (t *Thread) Report(kind finding.Kind, message string, others ...finding.Location) {
	here := t.Where().Noted(fmt.Sprintf("reached by thread %d", t.id))
	t.machine.Findings.Add(finding.Finding{Kind: kind, Message: message, Locations: append([]finding.Location{here}, others...)})
}

// Yield implements guest.Sync.
func (t *Thread) Yield() { t.machine.quantum = 0 }

// NameOf implements guest.Reporter.
func (t *Thread) NameOf(address, size uint64) string { return t.machine.report.NameOf(address, size) }

// Libraries returns those that the machine was given.
func (m *Machine) Libraries() []guest.Library { return m.config.Libraries }
