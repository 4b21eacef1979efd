// Package tailcallelim turns a function that ends by calling itself into a loop.
//
// It first marks the calls that cannot reach the caller's frame (mark.go). A recursive one among them becomes a jump to
// the top (loop.go) if nothing remains to be done after it, or only an operation that can be regrouped:
//
//	return n * f(n - 1);   becomes   product *= n; n -= 1; goto top;
package tailcallelim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/motion"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is tailcallelim.
var Pass = pass.Pass{
	Name:        "tailcallelim",
	Description: "turn tail recursion into a loop, and mark tail calls",
	OnFunction:  run,
}

// A site is a recursive call that can become a jump.
type site struct {
	call *ir.Instr
	// accumulate, if it is not nil, combines the call's result with another value, and the function returns that.
	accumulate *ir.Instr
}

func run(c *pass.Context, f *ir.Function) (changed bool) {
	if disabled, _ := f.Attrs.Fn.Lookup("disable-tail-calls"); disabled == "true" || f.ValueType.IsVariadic() {
		return false
	}
	for i := range f.Instrs() {
		if effect.CallIs(i, ir.AttrReturnsTwice) {
			return false
		}
	}
	fr := frameOf(f)
	changed = fr.markTailCalls(c, f)
	keptFrame := whyFrameIsKept(f)
	var sites []site
	var accumulate *ir.Instr
	for _, b := range f.Blocks {
		s, isSite := findSite(c, fr, b)
		// There is one accumulator, so all sites must combine in the same way.
		if !isSite || s.accumulate != nil && accumulate != nil && s.accumulate.Op != accumulate.Op {
			continue
		}
		at := s.call.Range.Or(f.Range)
		if keptFrame != "" {
			c.Missedf(at, nil, "the call of %s stays: %s", f, keptFrame)
			continue
		}
		if s.accumulate == nil {
			c.Remarkf(at, "the call of %s becomes a jump to its top: nothing is left to do after it", f)
		} else {
			accumulate = s.accumulate
			c.Remarkf(at, "the call of %s becomes a jump to its top: the %s after it is regrouped into an accumulator",
				f, accumulate.Op)
		}
		sites = append(sites, s)
	}
	if len(sites) > 0 {
		makeLoop(f, sites, accumulate)
	}
	return changed || len(sites) > 0
}

// whyFrameIsKept says why one frame cannot serve all the calls of a function, or returns "".
func whyFrameIsKept(f *ir.Function) string {
	for i := range f.Instrs() {
		if i.Op == ir.OpAlloca && !isStatic(i) {
			return "each call takes an amount of the stack that is not known"
		}
		if i.Call != nil && i.Call.Tail == ir.MustTail {
			return "the function has a musttail call"
		}
	}
	inMemory := []ir.AttrKind{ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSwiftError}
	for _, p := range f.Params {
		if slices.ContainsFunc(inMemory, p.Attrs().Has) {
			return "an argument is passed in memory"
		}
	}
	return ""
}

func isStatic(alloca *ir.Instr) bool {
	_, isConstant := alloca.Operand(0).(ir.ConstInt)
	return isConstant && alloca.Block() == alloca.Func().Entry()
}

// returned reports whether the function returns at the end of a block, there or in a block that
// does nothing else, and what. The value is nil if there is none.
func returned(b *ir.Block) (v ir.Value, returns bool) {
	ret := b.Last()
	if next := cfgedit.JumpTarget(b); next != nil {
		ret = next.FirstNonPhi()
	}
	if ret.Op != ir.OpRet || ret.NumOperands() == 0 {
		return nil, ret.Op == ir.OpRet
	}
	if phi, isInstr := ret.Operand(0).(*ir.Instr); isInstr && phi.Block() == ret.Block() && ret.Block() != b {
		return phi.IncomingFrom(b), true
	}
	return ret.Operand(0), true
}

func findSite(c *pass.Context, fr frame, b *ir.Block) (s site, isSite bool) {
	f := b.Func()
	result, returns := returned(b)
	call := b.Last()
	for returns && call != nil && call.CalledFunc() != f {
		call = call.Prev()
	}
	if !returns || call == nil || call.Call.Conv != f.Conv || call.Call.Tail == ir.NoTail {
		return site{}, false
	}
	stays := func(cause *ir.Instr, why string) (site, bool) {
		c.Missedf(call.Range.Or(f.Range), cause, "the call of %s stays: %s %s", f, blame.Name(c, cause), why)
		return site{}, false
	}
	if call.Call.Tail != ir.Tail {
		if fr.reaches[call] == nil {
			return site{}, false
		}
		return stays(fr.reaches[call], "may give it the address of a local variable")
	}
	s.call = call
	for i := call.Next(); i != b.Last(); i = i.Next() {
		switch {
		case i == result && isAccumulation(i, call):
			s.accumulate = i
		case !canPrecede(i, s):
			return stays(i, "must come after it")
		}
	}
	if result != nil && result != call && s.accumulate == nil && !alwaysReturns(f, result) {
		return stays(b.Last(), "does not return its result")
	}
	return s, true
}

// isAccumulation reports whether i combines the result of a call with another value, in any order and grouping.
func isAccumulation(i, call *ir.Instr) bool {
	return identityOf(i) != nil && (i.Operand(0) == call) != (i.Operand(1) == call)
}

// identityOf returns what an associative and commutative operation leaves any value unchanged with, or else nil.
func identityOf(i *ir.Instr) ir.Value {
	mayRegroup := i.Type().IsFloat() && i.Flags.Has(ir.Reassoc|ir.NoSignedZeros)
	switch {
	case i.Op == ir.OpAdd, i.Op == ir.OpOr, i.Op == ir.OpXor, i.Op == ir.OpFAdd && mayRegroup:
		return ir.Zero(i.Type())
	case i.Op == ir.OpMul && i.Type().IsInt():
		return ir.Int(i.Type(), 1)
	case i.Op == ir.OpAnd && i.Type().IsInt():
		return ir.Int(i.Type(), -1)
	case i.Op == ir.OpFMul && mayRegroup:
		return ir.FloatOf(i.Type(), 1)
	}
	return nil
}

// canPrecede reports whether an instruction after a site's call may run before it instead.
func canPrecede(i *ir.Instr, s site) bool {
	for _, operand := range i.Operands() {
		if operand == s.call || operand == s.accumulate {
			return false
		}
	}
	if effect.IsIntrinsic(i, "lifetime.end") {
		return true // The call cannot reach the variable.
	}
	if i.Op == ir.OpLoad {
		isUnchanged := effect.IsPlain(i) && effect.Access(s.call)&ir.WriteAccess == 0
		return isUnchanged && (effect.GoesOn(s.call) || motion.CanSpeculate(i))
	}
	return motion.CanSpeculate(i) && effect.Access(i) == ir.NoAccess
}

// alwaysReturns reports whether a function returns nothing but one constant, which is then the result of its calls too.
func alwaysReturns(f *ir.Function, v ir.Value) bool {
	if _, isConstant := v.(ir.Constant); !isConstant {
		return false
	}
	return !slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
		return b.Last().Op == ir.OpRet && !ir.Identical(b.Last().Operand(0), v)
	})
}
