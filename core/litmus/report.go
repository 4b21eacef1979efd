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

var expectations = map[quantifier]string{exists: "Allowed", notExists: "Forbidden", forall: "Required"}

// Report returns herd7's report, without the time and the hash. What only more
// executions could settle is "Unknown".
func (t *Test) Report(seen Observations) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Test %s %s\nStates %d\n", t.name, expectations[t.quantifier], len(seen.States))
	holds, fails := 0, 0
	for _, state := range slices.SortedFunc(maps.Keys(seen.States), compareStates) {
		if out.WriteString(state); t.proposition.holds(strings.Fields(state)) {
			holds += seen.States[state]
		} else {
			fails += seen.States[state]
		}
	}
	positive, negative, flag := holds, fails, ""
	if t.quantifier == notExists {
		positive, negative = fails, holds
	}
	verdict := t.verdict(positive, negative, seen.Complete)
	if seen.Racy {
		verdict, flag = "Undef", "Flag *undef*\n"
	}
	fmt.Fprintf(&out, "%s\nWitnesses\nPositive: %d Negative: %d\n%s", verdict, positive, negative, flag)
	fmt.Fprintf(&out, "Condition %s (%s)\n", t.quantifier, t.proposition)
	fmt.Fprintf(&out, "Observation %s %s %d %d\n", t.name, observation(holds, fails, seen.Complete), holds, fails)
	return out.String()
}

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
		n, _ := strconv.ParseInt(binding[strings.Index(binding, "=")+1:len(binding)-1], 10, 64)
		return n
	}
	return slices.CompareFunc(strings.Fields(a), strings.Fields(b), func(a, b string) int {
		return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(a, b))
	})
}
