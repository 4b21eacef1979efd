package simplifycfg

import (
	"math"
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// branchWeights returns how often an instruction's profile says that each edge is taken, or nil.
func branchWeights(i *ir.Instr) (weights []uint64) {
	profile := i.Metadata.Get("prof")
	if profile == nil || profile.Operands[0] != ir.MDString("branch_weights") {
		return nil
	}
	for _, md := range profile.Operands[1:] {
		if weight, isNumber := ir.ValueOf(md).(ir.ConstInt); isNumber {
			weights = append(weights, weight.Uint64())
		}
	}
	return weights
}

// isRare reports whether a branch has an outcome at most once in a hundred
// times. A processor predicts such a branch, so it costs nothing.
func isRare(branch *ir.Instr, outcome bool) bool {
	weights := branchWeights(branch)
	if len(weights) != 2 || branch.Metadata.Get("unpredictable") != nil {
		return false
	}
	own, other := weights[0], weights[1]
	if !outcome {
		own, other = other, own
	}
	return other > 0 && own <= other/99
}

// profileAsCall returns the profile of the call that an invoke becomes: how
// often it ran in all. That is nil if the number is too large for a weight.
func profileAsCall(invoke *ir.Instr) *ir.MDNode {
	profile, weights := invoke.Metadata.Get("prof"), branchWeights(invoke)
	// A value profile is !{"VP", kind, total, value, count, ...}.
	if profile != nil && profile.Operands[0] == ir.MDString("VP") && len(profile.Operands) > 3 {
		count, _ := ir.ValueOf(profile.Operands[2]).(ir.ConstInt)
		weights = []uint64{count.Uint64()}
	}
	if weights == nil {
		return profile
	}
	var total uint64
	for _, weight := range weights {
		total += weight
	}
	if total > math.MaxUint32 {
		return nil
	}
	return ir.Tuple(ir.MDString("branch_weights"), ir.NewMDValue(ir.Int(ir.I32, int64(total))))
}

// setWeights gives a terminator a profile, scaled down to the 32 bits that a weight has. With none, it has no profile.
func setWeights(terminator *ir.Instr, weights ...uint64) {
	if len(weights) == 0 {
		return
	}
	excess := max(bits.Len64(slices.Max(weights))-32, 0)
	profile := ir.Tuple(ir.MDString("branch_weights"))
	for _, weight := range weights {
		profile.Operands = append(profile.Operands, ir.NewMDValue(ir.Int(ir.I32, int64(weight>>excess))))
	}
	terminator.Metadata.Set("prof", profile)
}

// combinedWeights returns the profile of the branch that two become, or nil unless both have one.
func combinedWeights(first, second *ir.Instr) []uint64 {
	outer, weights := branchWeights(first), branchWeights(second)
	if len(outer) != 2 || len(weights) != 2 {
		return nil
	}
	shared, outcome := sharedTarget(first, second)
	if !outcome {
		slices.Reverse(outer)
	}
	if slices.Max(outer) > math.MaxInt32 { // Halved, their products cannot overflow.
		outer = []uint64{outer[0] / 2, outer[1] / 2}
	}
	direct := outer[0] * (weights[0] + weights[1])
	for n := range weights {
		weights[n] *= outer[1]
		if second.Operand(n+1) == shared {
			weights[n] += min(direct, math.MaxUint64-weights[n])
		}
	}
	return weights
}
