package litmus

import (
	"fmt"
	"slices"
	"strings"
)

// A proposition is a connective and its operands. Without a connective it says that a place has a value, or the same
// value as another place.
type proposition struct {
	connective string
	operands   []*proposition
	place      place
	// value is spelled as in a state, and written is the same before it was cut to the width of the place.
	value, written string
	other          *place
}

// The connectives. A conjunction of nothing is true, and a disjunction of nothing false.
// An implication groups to the right: its last operand follows from all the others.
const (
	or      = `\/`
	and     = `/\`
	implies = "=>"
	not     = "not"
)

// connectives are those that stand between their operands, from the loosest to the tightest.
// Unlike most notations, herd7's lets an implication bind more tightly than a conjunction.
var connectives = []string{or, and, implies}

func negation(q *proposition) *proposition {
	return &proposition{connective: not, operands: []*proposition{q}}
}

// holds evaluates q in a state, which is a list such as "0:r0=1;", "[x]=2;".
func (q *proposition) holds(state []string) bool {
	holds := func(operand *proposition) bool { return operand.holds(state) }
	fails := func(operand *proposition) bool { return !operand.holds(state) }
	switch q.connective {
	case not:
		return fails(q.operands[0])
	case and:
		return !slices.ContainsFunc(q.operands, fails)
	case or:
		return slices.ContainsFunc(q.operands, holds)
	case implies:
		last := len(q.operands) - 1
		return slices.ContainsFunc(q.operands[:last], fails) || holds(q.operands[last])
	}
	if q.other != nil {
		return valueIn(state, q.place) == valueIn(state, *q.other)
	}
	return valueIn(state, q.place) == q.value
}

// valueIn returns the value that a state gives a place.
func valueIn(state []string, where place) string {
	for _, binding := range state {
		if value, found := strings.CutPrefix(binding, where.String()+"="); found {
			return strings.TrimSuffix(value, ";")
		}
	}
	return ""
}

// String returns q as herd7 prints it.
func (q *proposition) String() string {
	switch {
	case q.other != nil:
		return q.place.String() + "=" + q.other.String()
	case q.connective == "":
		return q.place.String() + "=" + q.written
	case q.connective == not:
		return "not (" + q.operands[0].String() + ")"
	case len(q.operands) == 0:
		return fmt.Sprint(q.connective == and)
	}
	parts := make([]string, len(q.operands))
	for i, operand := range q.operands {
		parts[i] = operand.String()
		if operand.isBracketedIn(q.connective) {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	return strings.Join(parts, " "+q.connective+" ")
}

// isBracketedIn says whether herd7 prints q in brackets as an operand of a connective.
// It does wherever two different ones meet, but for a conjunction in a disjunction.
func (q *proposition) isBracketedIn(outer string) bool {
	if len(q.operands) == 0 || q.connective == not || q.connective == outer {
		return false
	}
	return q.connective != and || outer != or
}
