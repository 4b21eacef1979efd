// Package cfgedit edits the control-flow graph of a function, and keeps its phis in step.
//
// shape.go asks what lies around a block, remove.go takes edges and blocks away, split.go puts
// blocks on edges, and copy.go duplicates code. simd.go reads the marks of simd loops. No edit updates an analysis.
package cfgedit

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// IsConditional reports whether i, which may be nil, is a br with a condition.
func IsConditional(i *ir.Instr) bool { return i != nil && i.Op == ir.OpBr && i.NumOperands() == 3 }

// Target returns where a conditional br goes for an outcome of its condition.
func Target(branch *ir.Instr, outcome bool) *ir.Block {
	if outcome {
		return branch.Operand(1).(*ir.Block)
	}
	return branch.Operand(2).(*ir.Block)
}

// TargetFor returns where a conditional br or a switch goes for a value.
func TargetFor(terminator *ir.Instr, value ir.ConstInt) *ir.Block {
	if terminator.Op == ir.OpBr {
		return Target(terminator, !ir.IsZero(value))
	}
	for label, target := range terminator.Cases() {
		if label == value {
			return target
		}
	}
	return terminator.Operand(1).(*ir.Block) // the default
}

// JumpTarget returns where a block goes by an unconditional branch that may be removed, or nil.
func JumpTarget(b *ir.Block) *ir.Block {
	if jump := b.Last(); jump != nil && jump.Op == ir.OpBr && jump.NumOperands() == 1 && !IsLandmark(jump) {
		return jump.Operand(0).(*ir.Block)
	}
	return nil
}

// IsLandmark reports whether an instruction tells the simulator something, such as that a simd lane ends. Such a
// branch must not be merged away, and no edge may be led past it.
func IsLandmark(i *ir.Instr) bool {
	isForSimulator := func(a ir.Attachment) bool { return strings.HasPrefix(a.Kind, "heddle.omp.") }
	return slices.ContainsFunc(i.Metadata, isForSimulator)
}

// OnlyPredecessor returns the block from which the only edge to b comes, or nil if there are more edges or none.
func OnlyPredecessor(b *ir.Block) (only *ir.Block) {
	for pred := range b.Predecessors() {
		if only != nil {
			return nil
		}
		only = pred
	}
	return only
}

// Predecessors returns the blocks that lead to b, each once.
func Predecessors(b *ir.Block) (preds []*ir.Block) {
	seen := map[*ir.Block]bool{}
	for pred := range b.Predecessors() {
		if !seen[pred] {
			seen[pred] = true
			preds = append(preds, pred)
		}
	}
	return preds
}

// UseBlock returns the block in which an instruction needs an operand. For a phi, that is the predecessor.
func UseBlock(use *ir.Use) *ir.Block {
	user := use.Instr()
	if user.Op == ir.OpPhi {
		return user.Operand(use.Index() + 1).(*ir.Block)
	}
	return user.Block()
}

// Place returns where a remark on a block goes.
func Place(b *ir.Block) diag.Range {
	return b.Range.Or(b.Last().Range).Or(b.First().Range).Or(b.Func().Range)
}

// Suffixed returns the name for something made from a value of a name. What is made from a numbered value has none.
func Suffixed(name, suffix string) string {
	if name == "" {
		return ""
	}
	return name + suffix
}

// Inherit gives an instruction some kinds of metadata of the one that it stands for.
func Inherit(heir, original *ir.Instr, kinds ...string) {
	for _, kind := range kinds {
		heir.Metadata.Set(kind, original.Metadata.Get(kind))
	}
}

// EndsInLandmark reports whether the terminator of a block is one for which [IsLandmark] holds.
func EndsInLandmark(b *ir.Block) bool { return IsLandmark(b.Last()) }

// HasEffect reports whether i does more than give a value and go on. An assumption alone is no effect.
func HasEffect(i *ir.Instr) bool {
	if effect.IsIntrinsic(i, "assume", "experimental.noalias.scope.decl") {
		return false
	}
	return effect.Access(i)&ir.WriteAccess != 0 || effect.MayThrow(i) || !effect.WillReturn(i)
}

// FirstEffect returns an instruction of some blocks that has an effect, or nil.
func FirstEffect(blocks []*ir.Block) *ir.Instr {
	for _, b := range blocks {
		for i := range b.Instrs() {
			if HasEffect(i) {
				return i
			}
		}
	}
	return nil
}
