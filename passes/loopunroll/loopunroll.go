// Package loopunroll repeats the body of a loop, to spare its tests and to let constants spread through it.
//
// This file decides how often. unroll.go does it in one of three ways: fully, so that no loop is left; in part, where
// the trip count is a constant; or with the original loop left behind for the remainder, where it is not.
package loopunroll

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is loop-unroll.
var Pass = pass.Pass{
	Name:        "loop-unroll",
	Description: "repeat the body of a loop: fully if it is short, and in part if asked",
	Options:     []string{"O1", "O2", "O3", "partial", "runtime", "threshold=", "count=", "full-unroll-max="},
	OnLoop:      run,
}

// The most instructions that a loop may grow to: by default, with O3, and where its source asks for unrolling.
const (
	defaultThreshold = 150
	thresholdO3      = 300
	askedThreshold   = 16 << 10
)

// defaultFactor is how often a loop of unknown length is repeated, if it is small enough.
const defaultFactor = 8

// overhead is the comparison and the branch, which an unrolled loop has only once.
const overhead = 2

// A request is what the options and a loop's hints ask for.
type request struct {
	// threshold bounds the size that is chosen, and fullThreshold that of a loop that is unrolled fully.
	threshold, fullThreshold int
	maxFullTrips             int
	// factor is 0 if the pass is to choose it.
	factor           int
	partial, runtime bool
	// isAsked says that the loop itself has a hint.
	isAsked bool
}

func requestFor(c *pass.Context, loop *loops.Loop) request {
	threshold := defaultThreshold
	if attrs := loop.Header.Func().Attrs.Fn; attrs.Has(ir.AttrOptSize) || attrs.Has(ir.AttrMinSize) {
		threshold = 0
	} else if c.Has("O3") {
		threshold = thresholdO3
	}
	r := request{
		threshold:    min(c.Number("threshold", threshold), askedThreshold),
		maxFullTrips: c.Number("full-unroll-max", askedThreshold),
		factor:       c.Number("count", 0),
	}
	if hint := loop.Hint("llvm.loop.unroll.count"); hint != nil && len(hint.Operands) == 2 {
		count, _ := ir.ValueOf(hint.Operands[1]).(ir.ConstInt)
		r.factor = int(min(count.Uint64(), askedThreshold))
	}
	isEnabled := r.factor > 0 || loop.Hint("llvm.loop.unroll.enable") != nil
	r.isAsked = isEnabled || loop.Hint("llvm.loop.unroll.full") != nil
	r.partial = isEnabled || c.Has("partial")
	r.runtime = (isEnabled || c.Has("runtime")) && loop.Hint("llvm.loop.unroll.runtime.disable") == nil
	r.fullThreshold = r.threshold
	if r.isAsked {
		r.fullThreshold = askedThreshold
	}
	if r.factor > 0 {
		r.maxFullTrips = r.factor
	}
	return r
}

func run(c *pass.Context, loop *loops.Loop) (changed bool) {
	r := requestFor(c, loop)
	isDisabled := loop.Hint("llvm.loop.unroll.disable") != nil || r.factor == 1 ||
		loop.Hint("llvm.loop.disable_nonforced") != nil && !r.isAsked
	if isDisabled || !loop.IsSimplified() || slices.ContainsFunc(loop.Blocks, cfgedit.EndsInLandmark) {
		return false
	}
	at := cfgedit.Place(loop.Header)
	size, obstacle := measure(loop)
	if obstacle != nil {
		c.Missedf(at, obstacle, "the loop at %s is not unrolled: its %s may not be copied", loop.Header, obstacle.Op)
		return false
	}
	counts := induction.New(loop, nil)
	test, last, isCounted := counts.Shortest()
	trips := int(min(last, askedThreshold)) + 1
	factor := r.factorFor(size, loop)
	switch {
	case isCounted && trips <= r.maxFullTrips && size*trips+overhead < r.fullThreshold:
		c.Remarkf(at, "the loop at %s is unrolled fully: it ends in iteration %d at the latest", loop.Header, trips)
		newUnroller(loop).fully(test, trips)
	case isCounted && r.partial && factor > 1:
		factor = r.fitted(factor, last)
		c.Remarkf(at, "the loop at %s is unrolled %d times, and tests its counter once", loop.Header, factor)
		newUnroller(loop).inPart(test, factor, int(last%uint64(factor)))
	case !isCounted && r.runtime && factor > 1 && canLeaveRemainder(loop, counts, factor):
		c.Remarkf(at, "the loop at %s is unrolled %d times, and stays for the last iterations", loop.Header, factor)
		newUnroller(loop).withRemainder(counts.Tests[0], factor)
	case isCounted:
		c.Missedf(at, nil, "the loop at %s is not unrolled: %d iterations of %d instructions are too many",
			loop.Header, last+1, size)
		return false
	default:
		c.Missedf(at, nil, "the loop at %s is not unrolled: its trip count is no known constant", loop.Header)
		return false
	}
	return true
}

// measure returns the size of one more copy of a loop, or an instruction of which there can be none.
func measure(loop *loops.Loop) (size int, obstacle *ir.Instr) {
	for _, b := range loop.Blocks {
		for i := range b.Instrs() {
			if !cfgedit.CanCopy(i) {
				return 0, i
			}
			if i.Op != ir.OpPhi {
				size++
			}
		}
	}
	return max(size-overhead, 1), nil
}

// factorFor returns how often a loop is to be repeated, if not fully. Unasked, only an innermost loop is.
func (r request) factorFor(size int, loop *loops.Loop) int {
	if r.factor > 0 {
		return min(r.factor, askedThreshold/size)
	}
	if !r.isAsked && len(loop.Children) > 0 {
		return 1
	}
	factor := defaultFactor
	for factor > 1 && size*factor+overhead > r.threshold {
		factor /= 2
	}
	return factor
}

// fitted lowers a factor that the pass chose to one that divides the trip count, if there is one.
func (r request) fitted(factor int, last uint64) int {
	for divisor := factor; divisor > 1 && r.factor == 0; divisor-- {
		if (last+1)%uint64(divisor) == 0 {
			return divisor
		}
	}
	return factor
}

// canLeaveRemainder reports whether a loop's one exit has a count, in a type that can hold the factor.
func canLeaveRemainder(loop *loops.Loop, counts *induction.Analysis, factor int) bool {
	if len(counts.Tests) == 0 || len(loop.Exits()) != 1 {
		return false
	}
	return factor>>counts.Tests[0].Count.Type().Bits() == 0
}
