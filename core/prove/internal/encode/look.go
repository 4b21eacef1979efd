package encode

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// An argument that is undef is so in all its bits here, which may well let the source give anything, or make it
// undefined. A real one may be undef in only some, as 'and undef, 1' is. A target that looks at that once just picks
// one of its values, and the proof covers each. But one that looks twice can mix what it sees into a value that the
// source cannot give, and one that needs it defined, or does not freeze it, can tell it from any one value. This file
// finds those, so that such a proof says what it rests on.

const nonePartlyUndef = "no argument is undef in only some of its bits"

// compareLooks lists an assumption if the target may be wrong for an argument that is undef in part.
func (w *world) compareLooks() {
	newTests := unlike(w.target.tests, w.source.tests)
	for _, argument := range w.Arguments {
		if argument.hasParts() && argument.mayBeUndefIn(newTests) {
			w.assume(nonePartlyUndef)
		}
	}
	if !w.DependsOnUndefArguments() {
		return
	}
	ours, theirs := w.source.outputs(), w.target.outputs()
	newOutputs := unlike(theirs, ours)
	newHazards := unlike(w.target.conditionsOfHazards(), w.source.conditionsOfHazards())
	for i, argument := range w.Arguments {
		name := undefArgumentName(i)
		looks := w.countLooks(name, theirs)
		looksTwice := looks > len(argument.Value)
		if looksTwice && looks > w.countLooks(name, ours) {
			w.assume(nonePartlyUndef)
		}
		if w.WholeUndef || !argument.hasParts() {
			continue
		}
		mayMix := looksTwice && argument.mayBeUndefIn(newOutputs)
		// These two show in the proof, unless all of it being undef makes the source undefined.
		mayThaw := looks > 0 && argument.mayBeUndefIn(w.source.frozen)
		mayTrap := argument.mayBeUndefIn(newHazards)
		if mayMix || (mayThaw || mayTrap) && argument.mayBeUndefIn(w.source.conditionsOfHazards()) {
			w.assume(nonePartlyUndef)
		}
	}
}

// noteTest records a truth value that must be defined. Its hazard does not show what is compared, since x == 1 and
// x == 2 are both undef if x is wholly so. If only its lowest bit is, the second is not.
func (s *side) noteTest(test *term.Term) {
	if test.Op == term.Not {
		test = test.Args[0]
	}
	s.tests = append(s.tests, test)
}

func (a Argument) hasParts() bool {
	return slices.ContainsFunc(a.Value, func(l Lane) bool { return l.Bits.Width > 1 })
}

// mayBeUndefIn reports whether any of some terms depends on whether the argument is undef.
func (a Argument) mayBeUndefIn(terms []*term.Term) bool {
	return slices.ContainsFunc(term.Vars(flagMark, terms...), func(flag *term.Term) bool {
		return slices.Contains(a.IsUndef, flag)
	})
}

// unlike returns those of some terms that have the shape of none among others.
func unlike(terms, others []*term.Term) []*term.Term {
	isKnown := map[uint32]bool{}
	for _, other := range others {
		isKnown[other.Shape] = true
	}
	return slices.DeleteFunc(slices.Clone(terms), func(t *term.Term) bool { return isKnown[t.Shape] })
}

func (s *side) conditionsOfHazards() (conditions []*term.Term) {
	for _, hazard := range s.Hazards {
		conditions = append(conditions, hazard.When)
	}
	return conditions
}

// outputs returns what the side returns, stores, passes on, tests or freezes, as far as that has any undef in it.
func (s *side) outputs() []*term.Term {
	var lanes Value
	for _, step := range s.Steps {
		instr := step.Instr
		callsFunction := instr.Call != nil && IntrinsicName(instr) == ""
		if instr.Type() == ir.Void || instr.Op == ir.OpFreeze || callsFunction {
			lanes = append(lanes, slices.Concat(step.Operands...)...)
		}
	}
	for _, c := range s.calls {
		lanes = append(lanes, slices.Concat(c.args...)...)
	}
	terms := bitsOf(lanes)
	for _, lane := range lanes {
		if !s.WholeUndef { // Two looks may also mix into poison.
			terms = append(terms, lane.Poison)
		}
	}
	return slices.DeleteFunc(terms, func(t *term.Term) bool { return t.Marks&undefMark == 0 })
}

// countLooks returns how many undefs of a name go into some terms. Of a choice only the arm with more of them counts.
func (w *world) countLooks(name string, outputs []*term.Term) (looks int) {
	// paths has how many ways lead from a term to such an undef, up to a bound that keeps the sums in range.
	const maxPaths = 1 << 30
	paths := map[*term.Term]int{}
	countedArgs := func(t *term.Term) []*term.Term {
		switch {
		case t.Op != term.Ite:
			return t.Args
		case paths[t.Args[1]] >= paths[t.Args[2]]:
			return t.Args[:2]
		}
		return []*term.Term{t.Args[0], t.Args[2]}
	}
	isDone := func(t *term.Term) bool {
		_, isCounted := paths[t]
		return isCounted || t.Marks&undefMark == 0
	}
	for _, output := range outputs {
		term.Walk(output, isDone, func(t *term.Term) {
			w.b.Meter.Spend(1)
			count := 0
			if t.Op == term.Var && t.Name == name {
				count = 1
			}
			for _, arg := range countedArgs(t) {
				count = min(count+paths[arg], maxPaths)
			}
			paths[t] = count
		})
	}
	isSeen := map[*term.Term]bool{}
	for pending := slices.Clone(outputs); len(pending) > 0; pending = pending[1:] {
		t := pending[0]
		if paths[t] == 0 || isSeen[t] {
			continue
		}
		isSeen[t] = true
		if t.Op == term.Var {
			looks++
		}
		pending = append(pending, countedArgs(t)...)
	}
	return looks
}
