package indvars

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/erase"
)

// maxWidenDepth is the most instructions that may lie between a variable and its extension.
const maxWidenDepth = 6

// A widener does the arithmetic on induction variables in the type of an index, so that no iteration has to extend
// them. That is right where the narrow arithmetic promises not to wrap: sext(i + 1) is then sext(i) + 1.
type widener struct {
	*simplifier
	// extension is sext or zext, and noWrap the flag that lets it pass through an operation.
	extension ir.Opcode
	noWrap    ir.Flags
	to        *ir.Type
	// twins has the wide form of each value that has one, and narrow those that are in the loop, in order.
	twins  map[ir.Value]ir.Value
	narrow []*ir.Instr
}

func (s *simplifier) widen(extension ir.Opcode) (changed bool) {
	index := ir.IntType(s.Module.Layout().IndexBits(0))
	w := widener{simplifier: s, extension: extension, noWrap: ir.NoSignedWrap, to: index}
	w.twins = map[ir.Value]ir.Value{}
	if extension == ir.OpZExt {
		w.noWrap = ir.NoUnsignedWrap
	}
	for _, i := range s.variesWithCounter() {
		isExtension := i.Op == extension || i.Op == ir.OpZExt && i.Flags.Has(ir.NonNegative)
		if isExtension && i.Type() == w.to && w.canWiden(i.Operand(0), 0) {
			i.ReplaceWith(w.twin(i.Operand(0)))
		}
	}
	// Widening a comparison makes twins of invariants only, so the list stays as it is.
	for _, i := range w.narrow {
		w.widenComparisons(i)
	}
	truncations := w.widenExitPhis()
	for _, i := range w.narrow {
		truncation := truncate(w.twins[i].(*ir.Instr), i)
		i.ReplaceWith(truncation)
		truncations = append(truncations, truncation)
	}
	erase.Unused(truncations...)
	for _, truncation := range truncations {
		w.sink(truncation.(*ir.Instr))
	}
	return len(w.narrow) > 0
}

func (w *widener) canWiden(v ir.Value, depth int) bool {
	if w.loop.IsInvariant(v) || w.twins[v] != nil {
		return true
	}
	if variable, isVariable := w.induction.Variable(v); isVariable {
		return variable.Next.Flags.Has(w.noWrap)
	}
	i := v.(*ir.Instr)
	switch i.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl:
		if !i.Flags.Has(w.noWrap) {
			return false
		}
	case ir.OpOr, ir.OpAnd, ir.OpXor: // Either extension passes through what works bit by bit.
	default:
		return false
	}
	return depth < maxWidenDepth && w.canWiden(i.Operand(0), depth+1) && w.canWiden(i.Operand(1), depth+1)
}

// twin returns the wide form of a value for which canWiden holds.
func (w *widener) twin(v ir.Value) ir.Value {
	if w.twins[v] != nil {
		return w.twins[v]
	}
	if w.loop.IsInvariant(v) {
		w.twins[v] = w.extendOutside(v)
		return w.twins[v]
	}
	i := v.(*ir.Instr)
	if i.Op == ir.OpPhi {
		w.Remarkf(w.placeOf(i), "%s is widened to %s: it does not wrap, so no iteration need extend it", i, w.to)
	}
	// The twin is noted before its operands are made, since those of a phi lead back to it.
	wide := i.Clone().Named(cfgedit.Suffixed(i.Name(), ".wide"))
	wide.SetType(w.to)
	wide.Flags &= w.noWrap | ir.NoUnsignedWrap | ir.Disjoint // What wraps in neither way does not once it is wide.
	wide.Verbatim = false
	i.Block().Insert(wide, i)
	wide.Records = i.Records
	i.Records = nil
	w.twins[i] = wide
	w.narrow = append(w.narrow, i)
	for n, operand := range i.Operands() {
		if operand.Type() == i.Type() {
			wide.SetOperand(n, w.twin(operand))
		}
	}
	return wide
}

// extendOutside extends an invariant before the outermost loop in which it is one.
func (w *widener) extendOutside(v ir.Value) ir.Value {
	loop := w.loop
	for loop.Parent != nil && loop.Parent.IsInvariant(v) && loop.Parent.Preheader() != nil {
		loop = loop.Parent
	}
	jump := loop.Preheader().Last()
	builder := ir.Builder{Point: ir.Before(jump), Range: jump.Range}
	return builder.IntCast(v, w.to, w.extension == ir.OpSExt)
}

// widenComparisons makes the comparisons of a narrow value use its twin. Both extensions keep
// the unsigned order, and sext the signed one too.
func (w *widener) widenComparisons(narrow *ir.Instr) {
	var comparisons []*ir.Instr
	for use := range narrow.Uses() {
		if cmp := use.Instr(); cmp.Op == ir.OpICmp && (w.extension == ir.OpSExt || cmp.Pred < ir.IntSGT) {
			comparisons = append(comparisons, cmp)
		}
	}
	isReady := func(v ir.Value) bool { return v.Type() != w.to && (w.twins[v] != nil || w.loop.IsInvariant(v)) }
	for _, cmp := range comparisons {
		if x, y := cmp.Operand(0), cmp.Operand(1); isReady(x) && isReady(y) {
			cmp.SetOperand(0, w.twin(x))
			cmp.SetOperand(1, w.twin(y))
		}
	}
	if w.isOnlyCompared(narrow) {
		w.extendBounds(comparisons)
	}
}

// isOnlyCompared reports whether a narrow value would need no truncation but for its comparisons.
func (w *widener) isOnlyCompared(narrow *ir.Instr) bool {
	for use := range narrow.Uses() {
		if user := use.Instr(); user.Op != ir.OpICmp && w.twins[user] == nil {
			return false
		}
	}
	return true
}

// extendBounds widens the comparisons with values that change in the loop. To extend one costs what it would to
// truncate the counter, and nothing once another pass has found it to be invariant, as a loaded length often is.
func (w *widener) extendBounds(comparisons []*ir.Instr) {
	for _, cmp := range comparisons {
		if cmp.Operand(0).Type() == w.to {
			continue
		}
		builder := ir.Builder{Point: ir.Before(cmp), Range: cmp.Range}
		for n, operand := range cmp.Operands() {
			wide := w.twins[operand]
			if wide == nil {
				wide = builder.IntCast(operand, w.to, w.extension == ir.OpSExt)
			}
			cmp.SetOperand(n, wide)
		}
	}
}

// widenExitPhis makes the phis by which values leave the loop take their twins, so that they are truncated only once.
func (w *widener) widenExitPhis() (truncations []ir.Value) {
	for _, exit := range w.loop.ExitBlocks() {
		for phi := range exit.Phis() {
			if exit.FirstNonPhi().Op.IsPad() || !w.takesTwins(phi) {
				continue
			}
			builder := ir.Builder{Point: ir.Before(phi), Range: phi.Range}
			leaving := builder.Phi(w.to).Named(cfgedit.Suffixed(phi.Name(), ".wide"))
			for v, from := range phi.Incoming() {
				leaving.AddOperands(w.twin(v), from)
			}
			truncation := truncate(leaving, phi)
			phi.ReplaceWith(truncation)
			truncations = append(truncations, truncation)
		}
	}
	return truncations
}

// takesTwins reports whether a phi takes a value of the loop that has a twin, and else only constants.
func (w *widener) takesTwins(phi *ir.Instr) (takes bool) {
	for v := range phi.Incoming() {
		if _, isConstant := v.(ir.ConstInt); isConstant {
			continue
		}
		if w.twins[v] == nil {
			return false
		}
		takes = takes || !w.loop.IsInvariant(v)
	}
	return takes
}

// sink moves a truncation to its only user, if that is in a branch of the loop.
func (w *widener) sink(truncation *ir.Instr) {
	user := ir.OnlyUser(truncation)
	if user == nil || user.Op == ir.OpPhi || user.Block() == truncation.Block() || len(truncation.InMetadata()) > 0 {
		return
	}
	if w.Analyses.Loops(user.Func()).Innermost(user.Block()) == w.loop && !user.Op.IsPad() {
		user.Block().Insert(truncation, user)
	}
}

// truncate makes what stands for a narrow value, as soon after its twin as it can.
func truncate(wide, narrow *ir.Instr) *ir.Instr {
	builder := ir.Builder{Point: ir.After(wide), Range: narrow.Range}
	if wide.Op == ir.OpPhi {
		builder.Before = wide.Block().FirstNonPhi()
	}
	truncation := builder.Cast(ir.OpTrunc, wide, narrow.Type()).Named(narrow.Name())
	cfgedit.Inherit(truncation, narrow, "dbg")
	return truncation
}
