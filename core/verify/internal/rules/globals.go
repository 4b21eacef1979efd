package rules

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// targetsArch reports whether the triple names one of some architectures.
func (c *checker) targetsArch(names ...string) bool {
	arch, _, _ := strings.Cut(c.module.Triple, "-")
	return slices.Contains(names, arch)
}

// isDefinedHere reports whether the linker sees a definition.
func isDefinedHere(g ir.Global) bool {
	return !g.IsDeclaration() && g.Sym().Linkage != ir.AvailableExternally
}

// symbol checks a global of any kind, short of a function's signature and body.
func (c *checker) symbol(g ir.Global) {
	c.enterGlobal(g)
	s := g.Sym()
	c.linkage(g)
	c.visibility(g)
	if s.Align != 0 {
		c.alignment(s.Align)
	}
	if s.Comdat != nil {
		c.require(isDefinedHere(g), "'%v' is not defined here, so it cannot be in a comdat", g)
		if key := c.module.Lookup(s.Comdat.Name); key != nil && strings.HasSuffix(c.module.Triple, "-windows-msvc") {
			c.require(key.Sym().Linkage != ir.Private, "on Windows, the global that names a comdat cannot be private")
		}
	}
	for _, v := range g.Operands() {
		c.valueType(v)
	}
	switch g := g.(type) {
	case *ir.Variable:
		c.variable(g)
	case *ir.Alias:
		c.alias(g)
	case *ir.IFunc:
		c.ifunc(g)
	}
	c.globalAttachments(g)
}

// linkage checks that a global's linkage fits what it is, and whether it is defined.
func (c *checker) linkage(g ir.Global) {
	linkage := g.Sym().Linkage
	switch {
	case g.IsDeclaration():
		c.require(linkage == ir.External || linkage == ir.ExternWeak,
			"'%v' is only declared, so it cannot be '%s'", g, linkage)
	case linkage == ir.ExternWeak:
		c.fail("'%v' is defined, so it cannot be '%s'", g, linkage)
	case linkage == ir.Appending:
		c.require(is[*ir.Variable](g) && g.Sym().ValueType.Kind() == ir.ArrayKind,
			"only a global array can be '%s'", linkage)
	case linkage == ir.Common:
		v, _ := g.(*ir.Variable)
		c.require(v != nil && ir.IsZero(v.Init()) && !v.IsConstant && v.Comdat == nil,
			"only a variable that starts as zero, is not constant and is in no comdat can be '%s'", linkage)
	case linkage == ir.AvailableExternally:
		c.require(!is[*ir.IFunc](g), "an ifunc cannot be '%s'", linkage)
	}
}

// visibility checks what a global says about other shared libraries, which never see a local one.
func (c *checker) visibility(g ir.Global) {
	s := g.Sym()
	if s.Linkage.IsLocal() {
		c.require(s.Visibility == ir.DefaultVisibility, "what is '%s' cannot be '%s'", s.Linkage, s.Visibility)
		c.require(s.DLLStorage == ir.NoDLLStorage, "what is '%s' cannot be '%s'", s.Linkage, s.DLLStorage)
	}
	switch s.DLLStorage {
	case ir.DLLExport:
		c.require(s.Visibility != ir.Hidden, "what is 'dllexport' cannot be 'hidden'")
	case ir.DLLImport:
		c.require(s.Visibility == ir.DefaultVisibility, "what is 'dllimport' cannot be '%s'", s.Visibility)
		c.require(!isDefinedHere(g), "what is 'dllimport' cannot be defined here")
	}
}

func (c *checker) variable(v *ir.Variable) {
	t := v.ValueType
	c.require(canBeMember(t) && t != ir.X86AMX, "a variable cannot have type '%s'", t)
	c.require(c.traitsOf(t)&scalable == 0, "a global variable cannot hold a scalable vector")
	c.require(c.traitsOf(t)&notGlobal == 0, "'%s' cannot be in a global variable", t)
	if !v.IsDeclaration() {
		c.operandIs(v.Init(), t, "the initialiser")
		c.require(c.isSized(t), "a variable of type '%s', which has no size, can only be declared", t)
	}
	switch v.Name() {
	case "llvm.global_ctors", "llvm.global_dtors":
		if c.specialList(v) {
			c.constructorList(v)
		}
	case "llvm.used", "llvm.compiler.used":
		if c.specialList(v) {
			c.usedList(v)
		}
	}
}

// specialList checks an array that LLVM itself reads, and reports whether it is an array.
func (c *checker) specialList(v *ir.Variable) bool {
	c.require(v.IsDeclaration() || v.Linkage == ir.Appending, "'%v' must be 'appending'", v)
	c.require(!v.HasUses(), "'%v' is for LLVM alone, and cannot be used", v)
	return v.ValueType.Kind() == ir.ArrayKind
}

// constructorList checks an array of a priority, a function to run and the global that it is for.
func (c *checker) constructorList(v *ir.Variable) {
	entry := v.ValueType.Elem()
	fields := entry.Fields()
	fits := entry.Kind() == ir.StructKind && len(fields) == 3 &&
		fields[0] == ir.I32 && fields[1] == ir.PointerType(c.layout.ProgramAddrSpace) && fields[2].IsPointer()
	c.require(fits, "the elements of '%v' must have type '{ i32, ptr, ptr }'", v)
}

// usedList checks an array of the globals that must be kept though nothing uses them.
func (c *checker) usedList(v *ir.Variable) {
	if !c.require(v.ValueType.Elem().IsPointer(), "'%v' must be an array of pointers", v) || v.IsDeclaration() {
		return
	}
	list, isListed := v.Init().(*ir.ConstAggregate)
	if !c.require(isListed, "'%v' must list globals", v) {
		return
	}
	for _, member := range list.Operands() {
		g, _ := stripCasts(member).(ir.Global)
		c.require(g != nil && g.Name() != "" && !is[*ir.IFunc](g),
			"'%v' can only list named variables, functions and aliases, not '%v'", v, member)
	}
}

// globalsIn returns the globals that a constant mentions.
func globalsIn(root ir.Value) []ir.Global {
	var globals []ir.Global
	seen := map[ir.Value]bool{}
	stack := []ir.Value{root}
	for len(stack) > 0 {
		switch v := pop(&stack).(type) {
		case ir.Global:
			globals = append(globals, v)
		case ir.User:
			for _, operand := range v.Operands() {
				if !seen[operand] {
					seen[operand] = true
					stack = append(stack, operand)
				}
			}
		}
	}
	return globals
}

// alias checks that an alias has an address that this module fixes: it is only a second name, and cannot be
// resolved by the linker.
func (c *checker) alias(a *ir.Alias) {
	target := a.Aliasee()
	c.operandIs(target, a.Type(), "what an alias stands for")
	c.require(is[ir.Global](target) || is[*ir.ConstExpr](target),
		"an alias stands for a global or an expression, not '%v'", target)
	if a.Linkage == ir.AvailableExternally {
		g, _ := target.(ir.Global)
		c.require(g != nil && g.Sym().Linkage == a.Linkage,
			"an '%s' alias must stand for a global that is so too", a.Linkage)
	}
	for _, g := range globalsIn(target) {
		c.require(isDefinedHere(g) || a.Linkage == ir.AvailableExternally,
			"an alias must stand for a definition, which '%v' is not", g)
		c.require(!is[*ir.Alias](g) || !g.Sym().Linkage.IsInterposable(),
			"an alias cannot stand for '%v', an alias that the linker may replace", g)
	}
}

// aliasCycles peels off the aliases that depend on no other; those that are left lead to a cycle. This is Kahn's
// topological sort.
func (c *checker) aliasCycles() {
	waiting := map[*ir.Alias]int{} // how many aliases each still depends on
	dependents := map[*ir.Alias][]*ir.Alias{}
	var ready []*ir.Alias
	for _, a := range c.module.Aliases {
		for _, g := range globalsIn(a.Aliasee()) {
			if other, ok := g.(*ir.Alias); ok {
				waiting[a]++
				dependents[other] = append(dependents[other], a)
			}
		}
		if waiting[a] == 0 {
			ready = append(ready, a)
		}
	}
	for len(ready) > 0 {
		for _, a := range dependents[pop(&ready)] {
			waiting[a]--
			if waiting[a] == 0 {
				ready = append(ready, a)
			}
		}
	}
	for _, a := range c.module.Aliases {
		c.enterGlobal(a)
		c.require(waiting[a] == 0, "'%v' leads to a cycle of aliases", a)
	}
}

// ifunc checks a function whose address the loader gets by calling a resolver.
func (c *checker) ifunc(f *ir.IFunc) {
	target := stripCasts(f.Resolver())
	for steps := 0; is[*ir.Alias](target) && steps < len(c.module.Aliases); steps++ {
		target = stripCasts(target.(*ir.Alias).Aliasee())
	}
	c.operandIs(f.Resolver(), f.Type(), "the resolver")
	resolver, _ := target.(*ir.Function)
	c.require(resolver != nil && isDefinedHere(resolver) && resolver.Result().IsPointer(),
		"the resolver of an ifunc must be a function that is defined here and returns a pointer")
}
