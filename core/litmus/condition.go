package litmus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A place is a register of a process, or else a shared location.
type place struct {
	process int
	name    string
}

// shared is the process of a location. It sorts after all others.
const shared = 1 << 30

func (p place) isRegister() bool { return p.process != shared }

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

// A proposition is a connective and its operands, or else says that a place has a value.
type proposition struct {
	connective string
	operands   []*proposition
	place      place
	value      string
}

// The connectives. A conjunction of nothing is true, and a disjunction of nothing false.
const (
	implies = "=>"
	or      = `\/`
	and     = `/\`
	not     = "not"
)

// connectives are those that stand between their operands, from the loosest to the tightest.
var connectives = []string{implies, or, and}

func (p *parser) parsePlace() place {
	switch {
	case p.accept("["):
		where := place{shared, p.name("a location")}
		p.expect("]")
		return where
	case p.atNumber():
		process := int(min(p.number(), shared-1))
		p.expect(":")
		return place{process, p.name("a register")}
	}
	return place{shared, p.name("a location or a register")}
}

// parseFinalPlace reads a place whose last value matters.
func (p *parser) parseFinalPlace(shown bool) place {
	start := p.here()
	where := p.parsePlace()
	if at := start.To(p.previous); !where.isRegister() {
		p.location(where.name, at)
	} else if where.process >= len(p.processes) {
		fail(at, "the test has no process P%d", where.process)
	} else {
		p.processes[where.process].register(where.name, at)
	}
	if shown {
		p.test.shown = append(p.test.shown, where)
	}
	return where
}

func (p *parser) parseFinalState() {
	t := p.test
	if p.accept("locations") {
		for p.expect("["); !p.accept("]"); p.accept(";") {
			p.parseFinalPlace(true)
		}
	}
	if p.accept("filter") {
		t.filter = p.parseProposition(0, false)
	}
	t.quantifier, t.proposition = forall, &proposition{connective: and}
	if p.accept("~") || p.accept("not") {
		p.expect("exists")
		t.quantifier, t.proposition = notExists, p.parseProposition(0, true)
	} else if p.token == "exists" || p.token == "forall" {
		t.quantifier = quantifier(p.next())
		t.proposition = p.parseProposition(0, true)
	}
	p.accept(";")
	slices.SortFunc(t.shown, place.compare)
	t.shown = slices.Compact(t.shown)
}

// parseProposition reads one whose connectives are from a level on.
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
	where := p.parseFinalPlace(shown)
	if p.accept("!=") {
		return negation(&proposition{place: where, value: p.parseValue()})
	} else if !p.accept("==") {
		p.expect("=")
	}
	return &proposition{place: where, value: p.parseValue()}
}

func negation(q *proposition) *proposition {
	return &proposition{connective: not, operands: []*proposition{q}}
}

// holds evaluates q in a state, which is a list such as "0:r0=1;", "[x]=2;".
func (q *proposition) holds(state []string) bool {
	holds := func(operand *proposition) bool { return operand.holds(state) }
	fails := func(operand *proposition) bool { return !operand.holds(state) }
	switch last := len(q.operands) - 1; q.connective {
	case not:
		return fails(q.operands[0])
	case and:
		return !slices.ContainsFunc(q.operands, fails)
	case or:
		return slices.ContainsFunc(q.operands, holds)
	case implies:
		return slices.ContainsFunc(q.operands[:last], fails) || holds(q.operands[last])
	}
	return slices.Contains(state, q.String()+";")
}

func (q *proposition) String() string {
	switch {
	case q.connective == "":
		return q.place.String() + "=" + q.value
	case q.connective == not:
		return "not (" + q.operands[0].String() + ")"
	case len(q.operands) == 0:
		return fmt.Sprint(q.connective == and)
	}
	parts := make([]string, len(q.operands))
	for i, operand := range q.operands {
		if parts[i] = operand.String(); len(operand.operands) > 1 && slices.Index(connectives, operand.connective) < slices.Index(connectives, q.connective) {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	return strings.Join(parts, " "+q.connective+" ")
}
