// Package indvars simplifies a loop by what is known of its induction variables.
//
// It decides comparisons and adds flags from their bounds (this file), makes them as wide as the addresses that they
// index (widen.go), finds the indices that stay within their arrays (subscript.go), and computes what they are at the
// exit without the loop (exit.go). It changes no edge: a branch whose condition it decides is left to simplifycfg, and
// a loop that it makes useless to loop-deletion.
package indvars

import (
	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is indvars.
var Pass = pass.Pass{
	Name:        "indvars",
	Description: "widen induction variables, decide their comparisons and compute their last values",
	Options:     []string{"widen"},
	Preserves:   analysis.ControlFlow,
	OnLoop:      run,
}

// A simplifier is the pass at work on one loop.
type simplifier struct {
	*pass.Context
	loop      *loops.Loop
	induction *induction.Analysis
	changed   bool
}

func run(c *pass.Context, loop *loops.Loop) (changed bool) {
	if !loop.IsSimplified() || loop.Header.FirstNonPhi().Op.IsPad() {
		return false
	}
	s := &simplifier{Context: c, loop: loop}
	s.analyse()
	s.step(s.mergeTwins)
	s.step(s.addFlags)
	s.step(s.decideComparisons)
	s.step(s.decideGuards)
	if c.Switch("widen", true) {
		s.step(func() bool { return s.widen(ir.OpSExt) })
		s.step(func() bool { return s.widen(ir.OpZExt) })
	}
	s.step(s.dropArrayBounds)
	s.step(s.computeExitValues)
	erased := s.eraseUseless()
	return s.changed || erased
}

func (s *simplifier) analyse() {
	s.induction = induction.New(s.loop, s.Analyses.Dominators(s.loop.Header.Func()))
}

// step runs one part of the pass, and analyses the loop again if that has changed it.
func (s *simplifier) step(part func() (changed bool)) {
	if part() {
		s.changed = true
		s.analyse()
	}
}

func (s *simplifier) placeOf(i *ir.Instr) diag.Range { return i.Range.Or(cfgedit.Place(s.loop.Header)) }

// instrs returns the instructions of the loop as they are now.
func (s *simplifier) instrs() (all []*ir.Instr) {
	for _, b := range s.loop.Blocks {
		for i := range b.Instrs() {
			all = append(all, i)
		}
	}
	return all
}

// mergeTwins keeps one of the variables that start alike and step alike.
func (s *simplifier) mergeTwins() (changed bool) {
	type course struct {
		start, step ir.Value
		op          ir.Opcode
	}
	kept := map[course]induction.Variable{}
	for phi := range s.loop.Header.Phis() {
		v, isVariable := s.induction.Variable(phi)
		if !isVariable {
			continue
		}
		key := course{start: v.Start, step: v.Step, op: v.Next.Op}
		twin, hasTwin := kept[key]
		if !hasTwin {
			kept[key] = v
			continue
		}
		s.Remarkf(s.placeOf(phi), "%s is replaced by %s: both start at %s and step by %s",
			phi, twin.Phi, v.Start, v.Step)
		twin.Next.Flags &= v.Next.Flags
		phi.ReplaceWith(twin.Phi)
		changed = true
	}
	return changed
}

// variesWithCounter returns the instructions that are computed from an induction variable by arithmetic.
func (s *simplifier) variesWithCounter() (found []*ir.Instr) {
	seen := map[*ir.Instr]bool{}
	for phi := range s.loop.Header.Phis() {
		if _, isVariable := s.induction.Variable(phi); isVariable {
			found = append(found, phi)
		}
	}
	for n := 0; n < len(found); n++ {
		for use := range found[n].Uses() {
			user := use.Instr()
			isArithmetic := user.Op.IsBinary() || user.Op.IsCast() || user.Op == ir.OpICmp
			if isArithmetic && user.Type().IsInt() && !seen[user] && !s.loop.IsInvariant(user) {
				seen[user] = true
				found = append(found, user)
			}
		}
	}
	return found
}

// addFlags writes down what the bounds of the variables prove, which is what allows widening.
func (s *simplifier) addFlags() (changed bool) {
	for _, i := range s.variesWithCounter() {
		operand := func(n int) known.Int { return s.induction.Bounds(i.Operand(n), i) }
		var proved ir.Flags
		switch i.Op {
		case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl:
			proved = known.NoWrap(i.Op, operand(0), operand(1))
		case ir.OpZExt:
			if operand(0).IsNonNegative() {
				proved = ir.NonNegative
			}
		case ir.OpSDiv, ir.OpSRem:
			if operand(0).IsNonNegative() && operand(1).IsNonNegative() {
				unsigned := known.UnsignedForm(i.Op)
				s.Remarkf(s.placeOf(i), "%s is computed by %s: no operand is negative in any iteration", i, unsigned)
				i.Op = unsigned
				changed = true
			}
		}
		if !i.Flags.Has(proved) {
			s.Remarkf(s.placeOf(i), "%s is marked %s: that holds in every iteration", i, proved&^i.Flags)
			i.Flags |= proved
			changed = true
		}
	}
	return changed
}

// decideComparisons replaces those that come out alike in every iteration. All are decided before any is replaced,
// since one may be the reason for another.
func (s *simplifier) decideComparisons() (changed bool) {
	var decided []*ir.Instr
	var outcomes []ir.Value
	for _, i := range s.variesWithCounter() {
		if i.Op != ir.OpICmp || !i.HasUses() {
			continue
		}
		if holds, isDecided := s.induction.Decides(i); isDecided {
			decided = append(decided, i)
			outcomes = append(outcomes, ir.Bool(holds))
		}
	}
	for n, cmp := range decided {
		s.Remarkf(s.placeOf(cmp), "%s is %s in every iteration, by the bounds of the loop's counter", cmp, outcomes[n])
		cmp.ReplaceWith(outcomes[n])
	}
	return len(decided) > 0
}

// decideGuards settles the branches on an invariant condition that follows from what guards the loop. An inner loop's
// own guard often does.
func (s *simplifier) decideGuards() (changed bool) {
	atEntry := known.Query{At: s.loop.Preheader().Last(), Dom: s.Analyses.Dominators(s.loop.Header.Func())}
	for _, b := range s.loop.Blocks {
		branch := b.Last()
		if !cfgedit.IsConditional(branch) {
			continue
		}
		condition := branch.Operand(0)
		if _, isConstant := condition.(ir.Constant); isConstant || !s.loop.IsInvariant(condition) {
			continue
		}
		if holds, isDecided := atEntry.Truth(condition); isDecided {
			s.Remarkf(s.placeOf(branch), "%s is %t in %s: that follows from what guards the loop", condition, holds, b)
			branch.SetOperand(0, ir.Bool(holds))
			changed = true
		}
	}
	return changed
}

// eraseUseless erases the arithmetic of the loop that nothing needs, though it may need itself, as a counter does.
func (s *simplifier) eraseUseless() (changed bool) {
	all := s.instrs()
	isNeeded := make(map[*ir.Instr]bool, len(all))
	var pending []*ir.Instr
	need := func(i *ir.Instr) {
		if !isNeeded[i] && !s.loop.IsInvariant(i) {
			isNeeded[i] = true
			pending = append(pending, i)
		}
	}
	for _, i := range all {
		if !isPure(i) || s.isUsedOutside(i) {
			need(i)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, operand := range pending[0].Operands() {
			if i, isInstr := operand.(*ir.Instr); isInstr {
				need(i)
			}
		}
	}
	var useless []ir.Value
	for _, i := range all {
		if !isNeeded[i] {
			useless = append(useless, i)
		}
	}
	erase.Unused(useless...) // first those whose debug values can be saved
	for _, v := range useless {
		if i := v.(*ir.Instr); i.Block() != nil {
			if i.Op == ir.OpPhi {
				s.Remarkf(s.placeOf(i), "%s is removed: it serves only to compute its own next value", i)
			}
			i.Erase()
		}
	}
	return len(useless) > 0
}

func isPure(i *ir.Instr) bool {
	switch i.Op {
	case ir.OpPhi, ir.OpICmp, ir.OpSelect, ir.OpGetElementPtr:
		return true
	}
	return i.Op.IsBinary() || i.Op.IsCast()
}

func (s *simplifier) isUsedOutside(i *ir.Instr) bool {
	for use := range i.Uses() {
		if s.loop.IsInvariant(use.Instr()) {
			return true
		}
	}
	return false
}
