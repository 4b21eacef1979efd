package rule

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// A Matcher finds the rules that apply to instructions. It belongs to one goroutine, and holds its latest match.
type Matcher struct {
	// Query says what is known where the instruction stands.
	Query known.Query
	// MayBuild allows rules whose target has new instructions.
	MayBuild bool
	// Admit, if it is set, has the last word on a rule that applies, given the types that its own stand for.
	Admit func(r *Rule, types []*ir.Type) bool

	match
}

// Find returns the first rule of a set that applies to an instruction, or nil. [Matcher.Build] then gives its target.
func (m *Matcher) Find(s *Set, i *ir.Instr) *Rule {
	m.isLenient = false
	return m.search(s, i, func() bool {
		return m.obstacle().Reason == None && m.isAdmitted()
	})
}

// isAdmitted gives Admit a copy of the types. With a slice of its own array, no Matcher could live on the stack.
func (m *Matcher) isAdmitted() bool {
	return m.Admit == nil || m.Admit(m.rule, slices.Clone(m.types[:len(m.rule.Types)]))
}

// A Reason is why a rule does not apply to code that has its shape.
type Reason uint8

// The reasons.
const (
	None        Reason = iota
	Unfit              // The constants or the types are not such as the rule is about.
	LacksFlags         // An instruction does not promise what the rule needs.
	Unproved           // A precondition on values is not known to hold.
	MayBeUndef         // A value is not known to be neither undef nor poison.
	UsedOutside        // An instruction has another use, so the code would grow.
)

// A Miss is a rule that nearly applies.
type Miss struct {
	Rule   *Rule
	Reason Reason
	// Value is the one that lacks Flags, may be undef, or is used outside by User.
	Value ir.Value
	Flags ir.Flags
	User  *ir.Instr
}

// Nearest returns the first rule that would apply to an instruction but for one thing which the code could change.
func (m *Matcher) Nearest(s *Set, i *ir.Instr, isWorthTelling func(Miss) bool) (miss Miss, found bool) {
	m.isLenient = true
	r := m.search(s, i, func() bool {
		miss = m.obstacle()
		switch {
		case m.lacking == nil:
		case miss.Reason == None:
			miss = Miss{Reason: LacksFlags, Value: m.lacking, Flags: m.lackedFlags}
		default:
			return false
		}
		miss.Rule = m.rule
		return miss.Reason > Unfit && isWorthTelling(miss)
	})
	return miss, r != nil
}

// Size returns the number of instructions that the source matches.
func (r *Rule) Size() int { return r.size }

// search returns the first rule whose source matches in a way that is accepted.
func (m *Matcher) search(s *Set, i *ir.Instr, accept func() bool) *Rule {
	o := fold.OperationOf(i)
	if o.Op == ir.OpCall && o.Intrinsic == "" {
		return nil
	}
	candidates := s.endingIn(o.Op)
	if len(candidates.rules) == 0 {
		return nil
	}
	present := signatureOf(i, o)
	for n, needs := range candidates.needs {
		if needs&^present != 0 {
			continue
		}
		r := candidates.rules[n]
		if r.source.Intrinsic != o.Intrinsic || !m.isLenient && !o.Flags.Has(r.source.Flags) {
			continue
		}
		m.start(r, i)
		for more := true; more; more = m.backtrack() {
			if m.matches(r.source, i) && accept() {
				return r
			}
		}
	}
	return nil
}

// obstacle returns what keeps a rule whose source matches from being applied.
func (m *Matcher) obstacle() Miss {
	if !m.foldsConstants() {
		return Miss{Reason: Unfit}
	}
	if reason := m.conditionsFail(m.Query); reason != None {
		return Miss{Reason: reason}
	}
	made, isValid := m.plan()
	if !isValid || made > 0 && !m.MayBuild || m.sharesNaN() || m.sharesZero() {
		return Miss{Reason: Unfit}
	}
	for _, n := range m.rule.params {
		if n.mustBeDefined && n.role == variable && known.Undefined(m.values[n.id]) != nil {
			return Miss{Reason: MayBeUndef, Value: m.values[n.id]}
		}
	}
	return m.growth(made)
}
