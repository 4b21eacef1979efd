package litmus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// A place is a register of a process, or else a shared location.
type place struct {
	process int
	name    string
}

// shared is the process of a location. It sorts after all others.
const shared = 1 << 30

func (p place) isRegister() bool { return p.process != shared }

// String returns p as herd7 prints it: "0:r0" or "[x]".
func (p place) String() string {
	if p.isRegister() {
		return fmt.Sprintf("%d:%s", p.process, p.name)
	}
	return "[" + p.name + "]"
}

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(p.process, other.process), cmp.Compare(p.name, other.name))
}

// A quantifier says of which executions the proposition is meant to hold.
type quantifier string

const (
	exists    quantifier = "exists"
	notExists quantifier = "~exists"
	forall    quantifier = "forall"
)

// place = "[" location "]" | process ":" register | location
func (p *parser) parsePlace() place {
	switch {
	case p.accept("["):
		where := place{process: shared, name: p.name("a location")}
		p.expect("]")
		return where
	case p.atRegister():
		process, err := strconv.Atoi(strings.TrimPrefix(p.token, "P"))
		if err != nil {
			p.expected("the number of a process")
		}
		p.next()
		p.expect(":")
		return place{process: min(process, shared-1), name: p.name("a register")}
	}
	return place{process: shared, name: p.name("a location or a register")}
}

// atRegister says whether a register starts here, as in "0:r0" or "P0:r0".
func (p *parser) atRegister() bool {
	number := strings.TrimPrefix(p.token, "P")
	return number != "" && isDigit(number[0]) && p.peek() == ":"
}

// parseFinalPlace reads a place whose last value matters. It is shown in each state, unless only a filter names it.
func (p *parser) parseFinalPlace(shown bool) place {
	start := p.here()
	where := p.parsePlace()
	at := start.To(p.previous)
	switch {
	case p.token == "[":
		fail(p.here(), "arrays are not supported in litmus tests")
	case p.token == "(":
		fail(at, "'%s' is not supported in litmus tests in C", where.name)
	case !where.isRegister():
		p.location(where.name, at)
	case where.process >= len(p.processes):
		fail(at, "the test has no process P%d", where.process)
	default:
		p.processes[where.process].register(where.name, at)
	}
	if shown {
		p.test.shown = append(p.test.shown, where)
	}
	return where
}

// parseFinalState reads all that follows the processes. Each part may be left out:
//
//	locations [PLACE; ...]  filter PROPOSITION  CONDITION ;  with MODEL: QUANTIFIER; ...  << anything
func (p *parser) parseFinalState() {
	t := p.test
	if p.accept("locations") {
		p.parseLocations()
	}
	if p.accept("filter") {
		t.filter = p.parseProposition(0, false)
	}
	t.quantifier, t.proposition = p.parseCondition()
	p.accept(";")
	if p.accept("with") {
		p.skipExpectations()
	}
	if p.token == "<<" { // Notes for other tools run to the end of the file.
		p.token = p.rest()
		p.next()
	}
	slices.SortFunc(t.shown, place.compare)
	t.shown = slices.Compact(t.shown)
}

// parseLocations reads the places to be shown besides those of the condition. A type may follow each.
func (p *parser) parseLocations() {
	p.expect("[")
	for !p.accept("]") {
		p.parseFinalPlace(true)
		p.skipType()
		p.accept("*")
		p.accept(";")
	}
}

// parseCondition reads the final condition. A test without one has "forall true".
//
//	condition = quantifier proposition | [ "final" ] proposition | "observed" states
func (p *parser) parseCondition() (quantifier, *proposition) {
	switch {
	case p.accept("observed") || p.accept("Observed"):
		return exists, p.parseObserved()
	case p.accept("final") || p.token == "(":
		return exists, p.parseProposition(0, true)
	case slices.Contains([]string{"exists", "forall", "~", "not"}, p.token):
		quantifier := p.parseQuantifier()
		return quantifier, p.parseProposition(0, true)
	}
	return forall, &proposition{connective: and}
}

// quantifier = "forall" | [ "~" | "not" ] "exists"
func (p *parser) parseQuantifier() quantifier {
	if p.accept("forall") {
		return forall
	}
	isNegated := p.accept("~") || p.accept("not")
	p.expect("exists")
	if isNegated {
		return notExists
	}
	return exists
}

// parseObserved reads a list of states, as in "x=1; y=0; and x=0; y=1;", and returns that one of them is the case.
func (p *parser) parseObserved() *proposition {
	states := &proposition{connective: or}
	for more := true; more; more = p.accept("and") {
		state := &proposition{connective: and}
		for !slices.Contains([]string{"and", "with", ";", "<<", ""}, p.token) {
			state.operands = append(state.operands, p.parseComparison(true))
			p.expect(";")
		}
		states.operands = append(states.operands, state)
	}
	return states
}

// skipExpectations passes over what a test expects of each model, which has no part in the verdict.
func (p *parser) skipExpectations() {
	for more := true; more; more = p.accept(";") && p.atName() {
		p.name("the name of a model")
		for p.accept("-") || p.accept(".") || p.accept("/") {
			p.next()
		}
		p.expect(":")
		p.parseQuantifier()
	}
}

// parseProposition reads one whose connectives are those of the table from a level on.
func (p *parser) parseProposition(level int, shown bool) *proposition {
	if level == len(connectives) {
		return p.parseAtom(shown)
	}
	operands := []*proposition{p.parseProposition(level+1, shown)}
	for p.accept(connectives[level]) {
		operands = append(operands, p.parseProposition(level+1, shown))
	}
	if len(operands) == 1 {
		return operands[0]
	}
	return &proposition{connective: connectives[level], operands: operands}
}

// atom = "true" | "false" | ( "~" | "not" ) atom | "(" proposition ")" | comparison
func (p *parser) parseAtom(shown bool) *proposition {
	defer p.nest()()
	switch {
	case p.accept("true"):
		return &proposition{connective: and}
	case p.accept("false"):
		return &proposition{connective: or}
	case p.accept("~") || p.accept("not"):
		return negation(p.parseAtom(shown))
	case p.accept("("):
		inner := p.parseProposition(0, shown)
		p.expect(")")
		return inner
	}
	return p.parseComparison(shown)
}

// parseComparison reads that a place has a value, or has not. A name alone on the right is an address, and what a
// location holds is written "[y]" or "*y".
func (p *parser) parseComparison(shown bool) *proposition {
	equality := &proposition{place: p.parseFinalPlace(shown)}
	isNegated := p.accept("!=") || p.accept("<>")
	if !isNegated && !p.accept("==") {
		p.expect("=")
	}
	if p.accept("*") || p.token == "[" || p.atRegister() {
		other := p.parseFinalPlace(shown)
		equality.other = &other
	} else {
		equality.written = p.parseValue()
		equality.value = p.narrowed(equality.written)
	}
	if isNegated {
		return negation(equality)
	}
	return equality
}

// narrowed returns a value as a place of this test would hold it. herd7 compares only as many bits as that has,
// so to an int, 0xffffffff is -1.
func (p *parser) narrowed(value string) string {
	n, err := strconv.ParseInt(value, 10, 64)
	if err != nil || p.word == ir.I64 {
		return value
	}
	return strconv.Itoa(int(int32(n)))
}
