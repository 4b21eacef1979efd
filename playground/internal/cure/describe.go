package cure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// line returns "line 5", or "a.c:5" in a program of several files.
func (s *search) line(place diag.Position) string {
	if len(s.Files) > 1 || place.File != s.Files[0].Name && place.File != "" {
		return place.String()
	}
	return fmt.Sprintf("line %d", place.Line)
}

// describe says what to do to get an attempt. The clauses for one directive are said together.
func (s *search) describe(a *attempt) string {
	var steps []step
	for _, next := range a.steps {
		isBesideIt := func(own step) bool { return own.place == next.place && own.Words == "" }
		if i := slices.IndexFunc(steps, isBesideIt); i >= 0 && next.Words == "" {
			steps[i].Clause = withClause(steps[i].Clause, next.Clause)
		} else {
			steps = append(steps, next)
		}
	}
	var parts []string
	for _, own := range steps {
		parts = append(parts, cmp.Or(own.Words, "add "+own.Clause)+" at "+s.line(own.place))
	}
	return strings.Join(parts, "; ")
}

// withClause adds a clause to some others. Its item joins one with the same opening, such as "reduction(+:", if any.
func withClause(clauses, clause string) string {
	itemStart := max(strings.Index(clause, ":"), strings.Index(clause, "(")) + 1
	opening, item := clause[:itemStart], strings.TrimSuffix(clause[itemStart:], ")")
	start := strings.Index(" "+clauses, " "+opening)
	if start < 0 {
		return clauses + " " + clause
	}
	end := start + strings.Index(clauses[start:], ")")
	return clauses[:end] + ", " + strings.TrimSpace(item) + clauses[end:]
}

// withProvisos returns what a trial has verified, and after it what the steps of its attempt leave open.
func withProvisos(verified string, a *attempt) string {
	for _, own := range a.steps {
		if !strings.Contains(verified, own.Proviso) {
			verified += " " + own.Proviso
		}
	}
	return strings.Join(append([]string{verified}, a.provisos...), " ")
}
