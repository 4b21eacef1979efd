package openmpopt

import (
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

const barrier = "__kmpc_barrier"

func barrierType() *ir.Type { return ir.FuncType(ir.Void, ir.Ptr, ir.I32) }

// barrierIn returns the runtime's function, which it declares if need be.
func barrierIn(module *ir.Module) ir.Global {
	if declared := module.Lookup(barrier); declared != nil {
		return declared
	}
	declared := module.NewFunction(barrier, barrierType())
	declared.Attrs.Fn = ir.Attrs(ir.AttrConvergent, ir.AttrNoUnwind)
	return declared
}

// countCopies says how many calls stand for each barrier of the source. Inlining and threading make several.
func countCopies(c *pass.Context) map[diag.Range]int {
	copies := map[diag.Range]int{}
	for _, f := range c.Module.Funcs {
		for _, call := range callsIn(f, barrier) {
			copies[call.Range]++
		}
	}
	return copies
}

// dropBarriers removes a barrier that another follows at once, or the end of its region, which is one too.
//
// All threads must lose it alike. So one that has copies stays, since other threads may wait at those.
func dropBarriers(c *pass.Context, f *ir.Function) (changed bool) {
	for _, own := range callsIn(f, barrier) {
		if pass.State(c, countCopies)[own.Range] > 1 {
			continue
		}
		at := own.Range.Or(f.Range)
		next := nextEffect(own)
		if calleeOf(next) == barrier {
			c.Remarkf(at, "the barrier is removed: another follows, with nothing between them")
			own.Erase()
			changed = true
			continue
		}
		for effect.IsIntrinsic(next, "lifetime.end") {
			next = nextEffect(next)
		}
		if next.Op != ir.OpRet || !isOnlyForked(f) {
			continue
		}
		if lender := lenderOfLocal(f); lender != nil {
			c.Missedf(at, lender,
				"the last barrier of the region stays: a task or a thread may still use a local variable")
			continue
		}
		c.Remarkf(at, "the barrier is removed: the end of the parallel region follows, where the threads wait anyway")
		own.Erase()
		changed = true
	}
	return changed
}

// isOnlyForked reports whether a function is never anything but the whole body of a parallel region.
func isOnlyForked(f *ir.Function) bool {
	for use := range f.Uses() {
		if use.Instr() == nil || bodyOf(use.Instr()) != f || use.Index() != 1+bodyArg {
			return false
		}
	}
	return f.Linkage.IsLocal()
}

// lenderOfLocal returns an instruction by which another thread may get the address of a function's variable, or nil.
func lenderOfLocal(f *ir.Function) *ir.Instr {
	var addresses []*ir.Instr
	for i := range f.Instrs() {
		if i.Op == ir.OpAlloca {
			addresses = append(addresses, i)
		}
	}
	for len(addresses) > 0 {
		address := addresses[0]
		addresses = addresses[1:]
		for use := range address.Uses() {
			user := use.Instr()
			name := calleeOf(user)
			takesBounds := strings.HasPrefix(name, "__kmpc_for_static_init") ||
				strings.HasPrefix(name, "__kmpc_dispatch_")
			isAccess := user.Op == ir.OpLoad || user.Op == ir.OpStore && use.Index() == 1
			isHarmless := takesBounds || isAccess || effect.IsIntrinsic(user, "lifetime") || effect.IsBlockAccess(user)
			if user.Op == ir.OpGetElementPtr {
				addresses = append(addresses, user)
			} else if !isHarmless {
				return user
			}
		}
	}
	return nil
}
