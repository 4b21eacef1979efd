package guest

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// CheckOverlap reports a copy, by the named function, between ranges that overlap and must not.
// A copy onto itself is let pass, as LLVM lets it, since that is how compilers assign a struct to itself.
func CheckOverlap(t Thread, function string, to, from, size uint64) {
	distance := max(to, from) - min(to, from)
	if distance != 0 && distance < size {
		message := fmt.Sprintf("the source and the destination of %s overlap, which only memmove allows", function)
		t.Report(finding.UndefinedBehavior, message)
	}
}
