package playground

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// noteCallees adds to each proof what it assumes of the functions that its target uses, at any remove: that one which
// is not proved is right, and whatever the proof of another assumes. A proof takes a callee to be the same on both
// sides, so by itself it would pass a caller that has only changed in what it calls. targets has the function of each
// proof, or nil.
func noteCallees(proofs []Proof, targets []*ir.Function) {
	own := slices.Clone(proofs[:len(targets)])
	isUnproved := func(p Proof) bool { return p.Verdict != Proved }
	for i, callee := range usersOf(own, targets, isUnproved) {
		assumption := "the second file's @" + callee + " is right"
		if own[i].Pass != "" {
			assumption = "what the pass has made of @" + callee + " is right"
		}
		proofs[i].Assumptions = append(slices.Clip(proofs[i].Assumptions), assumption)
	}
	var assumptions []string
	for _, proof := range own {
		assumptions = append(assumptions, proof.Assumptions...)
	}
	slices.Sort(assumptions)
	for _, assumption := range slices.Compact(assumptions) {
		restsOnIt := func(p Proof) bool { return slices.Contains(p.Assumptions, assumption) }
		for i, callee := range usersOf(own, targets, restsOnIt) {
			proofs[i].Assumptions = append(slices.Clip(proofs[i].Assumptions), "in @"+callee+", "+assumption)
		}
	}
}

// usersOf finds the proved functions that lead to one whose proof is in doubt, and are not so themselves. It returns
// the name of the nearest such callee, under the index of each one's proof.
func usersOf(proofs []Proof, targets []*ir.Function, isInDoubt func(Proof) bool) map[int]string {
	// A suspect is a function that is in doubt, or a global or a constant that leads to one, which is its cause.
	type suspect struct {
		value ir.Value
		cause string
	}
	var pending []suspect
	isSuspect := map[ir.Value]bool{}
	indexOf := map[ir.Value]int{}
	for i, target := range targets {
		switch {
		case target == nil:
		case isInDoubt(proofs[i]):
			isSuspect[target] = true
			pending = append(pending, suspect{value: target, cause: proofs[i].Function})
		case proofs[i].Verdict == Proved:
			indexOf[target] = i
		}
	}
	causes := map[int]string{}
	for ; len(pending) > 0; pending = pending[1:] {
		used := pending[0]
		for use := range used.value.Uses() {
			user := holderOf(use)
			if isSuspect[user] {
				continue
			}
			isSuspect[user] = true
			pending = append(pending, suspect{value: user, cause: used.cause})
			if i, isProved := indexOf[user]; isProved {
				causes[i] = used.cause
			}
		}
	}
	return causes
}

// holderOf returns the function, the global or the constant in which a use stands.
func holderOf(use *ir.Use) ir.Value {
	if instr := use.Instr(); instr != nil {
		return instr.Func()
	}
	return use.User()
}
