package sccp

import (
	"github.com/heddle-ir/heddle/core/analysis/callgraph"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// followCalls follows the arguments of the functions whose calls are all known, and the results of those that the
// linker cannot replace. Any other function may be called with anything.
func (s *solver) followCalls(functions []*ir.Function) {
	for _, f := range functions {
		own := s.functions[f]
		own.hasKnownCallers = callgraph.HasKnownCallers(f)
		for use := range f.Uses() {
			own.hasKnownCallers = own.hasKnownCallers && s.functions[use.Instr().Func()] != nil
		}
		if callgraph.IsExact(f) && f.Result() != ir.Void {
			own.result = &cell{}
		}
		if !own.hasKnownCallers {
			s.enter(f)
		}
	}
}

// followVariables follows the internal variables that are only ever loaded and stored whole.
func (s *solver) followVariables() {
	s.variables = map[*ir.Variable]*cell{}
	for _, v := range s.module.Vars {
		isFollowed := v.Linkage.IsLocal() && !v.IsConstant && !v.ExternallyInitialized && v.Section == ""
		for use := range v.Uses() {
			isFollowed = isFollowed && s.isWholeAccess(use.Instr(), v)
		}
		if isFollowed && v.HasUses() && !v.ValueType.IsAggregate() {
			s.variables[v] = new(cellOf(v.Init()))
		}
	}
}

func (s *solver) isWholeAccess(i *ir.Instr, v *ir.Variable) bool {
	if i == nil || s.functions[i.Func()] == nil || i.Op != ir.OpLoad && i.Op != ir.OpStore {
		return false
	}
	storesAddress := i.Op == ir.OpStore && i.Operand(0) == ir.Value(v)
	return effect.IsPlain(i) && i.AccessType() == v.ValueType && !storesAddress
}

// followed returns the cell of the variable that an instruction loads, or of the result that it calls for, or nil.
func (s *solver) followed(i *ir.Instr) *cell {
	if v, isVariable := i.Address().(*ir.Variable); isVariable {
		return s.variables[v]
	}
	if callee := s.functions[i.CalledFunc()]; callee != nil {
		return callee.result
	}
	return nil
}

// passOn gives a callee its arguments, the callers a result, or a variable what is stored in it.
func (s *solver) passOn(i *ir.Instr) {
	switch callee := s.functions[i.CalledFunc()]; {
	case callee != nil && callee.hasKnownCallers:
		s.passArguments(i, callee)
	case i.Op == ir.OpRet:
		result := s.functions[i.Func()].result
		if result != nil && result.rise(i.Func().Result(), s.cellOf(i.Operand(0)), usualWidenings) {
			s.scheduleUsers(i.Func())
		}
	case i.Op == ir.OpStore:
		s.passToVariable(i)
	}
}

func (s *solver) passToVariable(store *ir.Instr) {
	variable := s.followed(store)
	if variable == nil {
		return
	}
	stored := s.cellOf(store.Operand(0))
	if stored.level == constant && dependsOnThread(stored.value) {
		stored = anything // Another thread may load it.
	}
	if variable.rise(store.AccessType(), stored, usualWidenings) {
		s.scheduleUsers(store.Address())
	}
}

// dependsOnThread reports whether a constant is made of the address of a thread-local variable.
func dependsOnThread(c ir.Value) bool {
	switch c := c.(type) {
	case ir.Global:
		return c.Sym().TLS != ir.NotThreadLocal
	case ir.User:
		for _, operand := range c.Operands() {
			if dependsOnThread(operand) {
				return true
			}
		}
	}
	return false
}

func (s *solver) passArguments(call *ir.Instr, callee *function) {
	f := call.CalledFunc()
	s.reach(f.Entry())
	for n, p := range f.Params {
		given := s.cellOf(call.Arg(n))
		if effect.ArgIs(call, n, ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSwiftError) {
			given = anything // The callee gets the address of a copy.
		}
		if callee.cells[n].rise(p.Type(), given, usualWidenings) {
			s.scheduleUsers(p)
		}
	}
}

// dropConstantVariables erases the variables that always hold one value, whose loads have been replaced by it.
func (s *solver) dropConstantVariables(c *pass.Context) (changed bool) {
	s.module.Erase(func(g ir.Global) bool {
		v, _ := g.(*ir.Variable)
		own := s.variables[v]
		if own == nil || own.level != constant {
			return false
		}
		c.Remarkf(v.Range, "%s is removed: it is internal, and only ever holds %s", v, own.value)
		var accesses []*ir.Instr
		for use := range v.Uses() {
			accesses = append(accesses, use.Instr())
		}
		for _, access := range accesses {
			if access.Op == ir.OpLoad { // It is in a function that nothing calls.
				ir.ReplaceAllUses(access, own.value)
			}
			access.Erase()
		}
		changed = true
		return true
	})
	return changed
}

// allowGlobalAccess mends the memory attributes of a function and of its calls, once a constant stands for a pointer
// parameter: what it did through that argument, it now does to a global.
func allowGlobalAccess(f *ir.Function) {
	widened := func(attrs ir.AttrSet) ir.AttrSet {
		memory := attrs.Memory()
		wider := memory.With(ir.OtherMem, memory.At(ir.OtherMem)|memory.At(ir.ArgMem))
		if wider == memory {
			return attrs
		}
		return attrs.With(wider.Attr())
	}
	f.Attrs.Fn = widened(f.Attrs.Fn)
	for use := range f.Uses() {
		call := use.Instr().Call
		call.Attrs.Fn = widened(call.Attrs.Fn)
	}
}
