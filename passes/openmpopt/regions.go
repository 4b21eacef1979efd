package openmpopt

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A parallel region is a call of
//
//	__kmpc_fork_call(place, count, body, shared...)
//
// in which each thread calls body(&global number, &number in the team, shared...).
const (
	fork = "__kmpc_fork_call"

	placeArg, countArg, bodyArg, firstShared = 0, 1, 2, 3
	// threadParams counts the parameters of a body before those that are shared.
	threadParams = 2
)

// bodyOf returns the function that a region runs, or nil if that is not known.
func bodyOf(region *ir.Instr) *ir.Function {
	if calleeOf(region) != fork || region.NumArgs() < firstShared {
		return nil
	}
	body, _ := region.Arg(bodyArg).(*ir.Function)
	if body == nil || !body.Linkage.IsLocal() || body.Conv != region.Call.Conv {
		return nil
	}
	passed := []*ir.Type{ir.Ptr, ir.Ptr}
	for _, shared := range region.Args()[firstShared:] {
		passed = append(passed, shared.Type())
	}
	if !slices.Equal(body.ValueType.Params(), passed) {
		return nil
	}
	return body
}

// plainRegions returns the regions of a function that have no clause on their teams. Such a clause is a call before the
// fork. If one is not in the same block as its fork, any of them may have it.
func plainRegions(c *pass.Context, f *ir.Function) (plain []*ir.Instr) {
	for _, b := range f.Blocks {
		hasClause := false
		for i := range b.Instrs() {
			switch name := calleeOf(i); {
			case strings.HasPrefix(name, "__kmpc_push_"):
				hasClause = true
			case name == fork && !hasClause && bodyOf(i) != nil:
				plain = append(plain, i)
			case name == fork && hasClause:
				c.Missedf(i.Range.Or(f.Range), nil,
					"the parallel region stays as it is: a clause, such as num_threads, sets up its team")
				hasClause = false
			}
		}
		if hasClause {
			return nil
		}
	}
	return plain
}

func improveRegions(c *pass.Context, f *ir.Function) (changed bool) {
	var left []*ir.Instr
	for _, region := range plainRegions(c, f) {
		attrs := bodyOf(region).Attrs.Fn
		if attrs.Memory().Any()&ir.WriteAccess != 0 || !attrs.Has(ir.AttrWillReturn) {
			left = append(left, region)
			continue
		}
		c.Remarkf(region.Range.Or(f.Range), "the parallel region is removed: it writes nothing, and comes to an end")
		region.Erase()
		changed = true
	}
	for len(left) > 0 {
		count := 1
		for count < len(left) && canMerge(c, left[count-1], left[count]) {
			count++
		}
		if count > 1 {
			merge(c, left[:count])
			changed = true
		}
		left = left[count:]
	}
	return changed
}

func canMerge(c *pass.Context, first, second *ir.Instr) bool {
	at := second.Range.Or(second.Func().Range)
	if between := nextEffect(first); between != second {
		why := "serial code runs between them"
		if between.Op.IsTerminator() {
			why = "it does not follow that on every path"
		}
		c.Missedf(at, between, "the parallel region is not merged with the one before: %s", why)
		return false
	}
	// A cancelled region would skip the barrier, and a thread's settings would last into the next region.
	for _, f := range c.Module.Funcs {
		isSetter := strings.HasPrefix(f.Name(), "omp_set_") && !strings.HasSuffix(f.Name(), "_lock")
		if f.HasUses() && (f.Name() == "__kmpc_cancel" || isSetter && !isOnlyCalledByMain(f)) {
			c.Missedf(at, nil, "the parallel region is not merged with the one before: that may call %s", f)
			return false
		}
	}
	return true
}

// isOnlyCalledByMain reports whether no region can call a function, since none calls main.
func isOnlyCalledByMain(callee *ir.Function) bool {
	for use := range callee.Uses() {
		if use.Instr() == nil || use.Instr().Func().Name() != "main" {
			return false
		}
	}
	return true
}

// merge makes the last of some regions run all their bodies, with a barrier between each and the next.
func merge(c *pass.Context, regions []*ir.Instr) {
	last := regions[len(regions)-1]
	f := last.Func()
	const format = "%d parallel regions become one, with barriers: nothing happens between them, so one team serves"
	c.Remarkf(last.Range.Or(f.Range), format, len(regions))
	var shared []ir.Value
	types := []*ir.Type{ir.Ptr, ir.Ptr}
	for _, region := range regions {
		for _, value := range region.Args()[firstShared:] {
			if !slices.Contains(shared, value) {
				shared = append(shared, value)
				types = append(types, value.Type())
			}
		}
	}
	merged := c.Module.NewFunction(bodyOf(last).Name()+".merged", ir.FuncType(ir.Void, types...))
	merged.Linkage = ir.Internal
	merged.Range = last.Range
	b := ir.NewBuilder(ir.AtEnd(merged.NewBlock("entry")))
	for _, region := range regions {
		b.Range = region.Range
		args := []ir.Value{merged.Params[0], merged.Params[1]}
		for _, value := range region.Args()[firstShared:] {
			args = append(args, merged.Params[threadParams+slices.Index(shared, value)])
		}
		b.Call(bodyOf(region), args...)
		if region != last {
			b.CallPointer(barrierType(), barrierIn(c.Module), region.Arg(placeArg), b.Load(ir.I32, merged.Params[0]))
			region.Erase()
		}
	}
	b.Ret(nil)
	last.RemoveOperands(1+countArg, last.NumOperands())
	last.AddOperands(ir.Int(ir.I32, int64(len(shared))), merged)
	last.AddOperands(shared...)
	last.Call.Attrs.Params = nil
}
