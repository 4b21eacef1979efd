package litmus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Observations are what the executions of a test have shown.
type Observations struct {
	// States has the number of executions that printed each line.
	States map[string]int
	// Racy says that some execution has a data race, and Complete that there are no other executions.
	Racy, Complete bool
}

// expectations has herd7's word for what a test with each quantifier expects.
var expectations = map[quantifier]string{exists: "Allowed", notExists: "Forbidden", forall: "Required"}

// Report returns herd7's report, without the time and the hash. What only more
// executions could settle is "Unknown".
func (t *Test) Report(seen Observations) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Test %s %s\nStates %d\n", t.name, expectations[t.quantifier], len(seen.States))
	holds, fails := 0, 0
	for _, state := range slices.SortedFunc(maps.Keys(seen.States), compareStates) {
		out.WriteString(state)
		if t.proposition.holds(strings.Fields(state)) {
			holds += seen.States[state]
		} else {
			fails += seen.States[state]
		}
	}
	// Positive are the executions that are as the test expects.
	positive, negative := holds, fails
	if t.quantifier == notExists {
		positive, negative = fails, holds
	}
	verdict := t.verdict(positive, negative, seen.Complete)
	flag := ""
	if seen.Racy {
		verdict = "Undef"
		flag = "Flag *undef*\n"
	}
	fmt.Fprintf(&out, "%s\nWitnesses\nPositive: %d Negative: %d\n%s", verdict, positive, negative, flag)
	fmt.Fprintf(&out, "Condition %s (%s)\n", t.quantifier, t.proposition)
	fmt.Fprintf(&out, "Observation %s %s %d %d\n", t.name, observation(holds, fails, seen.Complete), holds, fails)
	return out.String()
}

// verdict says whether the condition holds. One execution proves an "exists", and one refutes either of the others.
func (t *Test) verdict(positive, negative int, complete bool) string {
	switch {
	case t.quantifier == exists && positive > 0:
		return "Ok"
	case t.quantifier != exists && negative > 0:
		return "No"
	case !complete:
		return "Unknown"
	case t.quantifier == exists:
		return "No"
	}
	return "Ok"
}

// observation says how often the proposition holds, whatever its quantifier.
func observation(holds, fails int, complete bool) string {
	switch {
	case holds > 0 && fails > 0:
		return "Sometimes"
	case !complete:
		return "Unknown"
	case holds > 0:
		return "Always"
	}
	return "Never"
}

// compareStates orders states by their values, as numbers.
func compareStates(a, b string) int {
	value := func(binding string) int64 {
		_, text, _ := strings.Cut(strings.TrimSuffix(binding, ";"), "=")
		n, _ := strconv.ParseInt(text, 10, 64) // The name of a location counts as 0.
		return n
	}
	return slices.CompareFunc(strings.Fields(a), strings.Fields(b), func(a, b string) int {
		return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(a, b))
	})
}
