package machine

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// Report implements guest.Reporter.
func (t *Thread) Report(kind finding.Kind, message string, others ...finding.Location) {
	here := t.Where().Noted(fmt.Sprintf("reached by thread %d", t.id))
	t.machine.Findings.Add(finding.Finding{Kind: kind, Message: message, Locations: append([]finding.Location{here}, others...)})
}
