package link

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

const flagsName = "llvm.module.flags"

// move copies the wanted definitions and all that they refer to. A global is
// added to the output when it is first referred to, which gives llvm-link's order.
func (in *input) move() {
	in.matchTypes()
	stack := slices.Clone(in.wanted)
	slices.Reverse(stack)
	for len(stack) > 0 {
		g := pop(&stack)
		wantedBefore := len(in.wanted) // Copying g may want more.
		if in.mapped[reference{global: g, inAliasee: true}] == nil {
			in.global(g)
		}
		in.copyBodies()
		stack = append(stack, in.wanted[wantedBefore:]...)
	}

	// What follows is metadata, which may name a global but is no reason to link it.
	in.sealed = true
	in.copyNamedMetadata()
	for _, g := range in.declarations {
		g.Sym().Metadata = in.attachments(g.Sym().Metadata)
	}
	in.orderVariables()
	in.finishBlockAddresses()
	in.explainOmissions()
	if in.internalize {
		in.internalizeWanted()
	}
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// matchTypes pairs struct types by the globals that both sides have.
func (in *input) matchTypes() {
	for _, g := range in.globals() {
		if other := in.out.Lookup(g.Name()); other != nil && !isIntrinsic(g) && in.existing(g) != nil {
			in.types.Match(other.Sym().ValueType, g.Sym().ValueType)
		}
	}
}

// global returns what stands for a source global in the output. It returns nil
// if nothing does and it is too late to add anything.
func (in *input) global(g ir.Global) ir.Constant {
	k := reference{global: g, inAliasee: in.inAliasee}
	if in.mapped[k] == nil {
		in.mapped[k] = in.bring(g)
	}
	return in.mapped[k]
}

// bring is [input.global] for a global that is met for the first time. Any body is copied later.
func (in *input) bring(g ir.Global) ir.Constant {
	other := in.existing(g)
	withBody := in.needs(g, other)
	// A definition that comes over is the same one to aliases and to all else.
	if twin := in.mapped[reference{global: g, inAliasee: !in.inAliasee}]; withBody && twin != nil {
		return twin
	}
	// An alias must stand for a definition, so it gets an internal copy of one that lost.
	asCopy := in.inAliasee && !withBody
	switch {
	case asCopy:
		other = nil
	case g.Sym().Linkage == ir.Appending || other != nil && other.Sym().Linkage == ir.Appending:
		return in.append(g, other)
	case other != nil && !withBody:
		return castPointer(other, g.Type())
	}
	if in.sealed {
		return nil
	}
	made := in.newGlobal(g, withBody || asCopy)
	if asCopy {
		makeLocal(made, ir.Internal)
	}
	in.claimName(made, g)
	if other != nil {
		in.replace(other, made)
	}
	if withBody || asCopy {
		in.joinComdat(made, in.comdat(g))
		in.bodies = append(in.bodies, func() { in.copyBody(made, g) })
	}
	return made
}

// claimName takes the name of a source global from any global that holds it, unless the new one is local. An
// intrinsic's name spells its types, so it is made anew in case a struct has been renamed.
func (in *input) claimName(made, source ir.Global) {
	name := source.Name()
	if family := intrinsic.Lookup(name); family != nil {
		if fullName, ok := family.FullName(made.Sym().ValueType); ok {
			name = fullName
		}
	}
	if made.Name() == name {
		return
	}
	holder := in.out.Lookup(name)
	if holder == nil {
		made.Sym().SetName(name)
		return
	}
	if made.Sym().Linkage.IsLocal() {
		in.remarkOnRenaming(made, holder)
		return
	}
	holder.Sym().SetName("")
	made.Sym().SetName(name)
	holder.Sym().SetName(name) // which now gets a suffix
	in.remarkOnRenaming(holder, made)
}

// remarkOnRenaming tells of a local that had to leave its name to another global.
func (l *linker) remarkOnRenaming(renamed, keeper ir.Global) {
	if renamed.Sym().Linkage.IsLocal() {
		remark := diag.Remarkf(renamed.Sym().Range, "the local '@%s' is renamed %s", keeper.Name(), spell(renamed))
		l.remark(remark.WithNote(keeper.Sym().Range, "this one keeps the name"))
	}
}

// replace puts a new global in the place of an existing one, which has what both can promise.
func (in *input) replace(old, made ir.Global) {
	reconcile(made, old)
	var casts []*ir.ConstExpr
	for use := range old.Uses() {
		if cast, ok := use.User().(*ir.ConstExpr); ok && cast.Op == ir.OpAddrSpaceCast {
			casts = append(casts, cast)
		}
	}
	for _, cast := range casts { // so that no cast of a cast is left
		ir.ReplaceAllUses(cast, castPointer(made, cast.Type()))
	}
	ir.ReplaceAllUses(old, castPointer(made, old.Type()))
	in.retire(old)
}

// retire frees the name and the operands of a global, which finish will erase.
func (l *linker) retire(g ir.Global) {
	l.retired[g] = true
	g.Sym().SetName("")
	dropBody(g)
}

// dropBody leaves a global with no initialiser, target or code.
func dropBody(g ir.Global) {
	for i := range g.NumOperands() {
		g.SetOperand(i, nil)
	}
	if f, ok := g.(*ir.Function); ok {
		f.EraseBlocks(func(*ir.Block) bool { return true })
		f.Metadata = nil
	}
}

// castPointer returns an address in another address space, if that differs from its own.
func castPointer(c ir.Constant, to *ir.Type) ir.Constant {
	return ir.ConstCast(ir.OpAddrSpaceCast, c, to)
}

// copyNamedMetadata appends each list to the output's of its name. Module flags wait to be merged.
func (in *input) copyNamedMetadata() {
	named := func(name string) *ir.NamedMetadata {
		if in.named[name] == nil {
			in.named[name] = &ir.NamedMetadata{Name: name}
			in.out.NamedMetadata = append(in.out.NamedMetadata, in.named[name])
		}
		return in.named[name]
	}
	for _, list := range in.source.NamedMetadata {
		if list.Name != flagsName {
			joined := named(list.Name)
			joined.Nodes = append(joined.Nodes, mapList(list.Nodes, in.node)...)
			joined.Range = joined.Range.Or(list.Range)
		}
	}
	if list := in.source.Named(flagsName); list != nil {
		named(flagsName)
		in.flags = append(in.flags, mapList(list.Nodes, in.node))
	}
}

// orderVariables ranks the variables that this input mentions after all others, in its own order.
func (in *input) orderVariables() {
	for _, v := range slices.Concat(in.source.Vars, in.keptCopies) {
		if v.Linkage == ir.Appending {
			continue
		}
		address := in.global(v)
		if cast, ok := address.(*ir.ConstExpr); ok {
			address = cast.Operand(0).(ir.Constant)
		}
		if placed, ok := address.(*ir.Variable); ok {
			in.rankLast(placed)
		}
	}
}

func (l *linker) rankLast(v *ir.Variable) {
	l.lastRank++
	l.rank[v] = l.lastRank
}

// explainOmissions says why each definition stayed behind that lost no contest.
func (in *input) explainOmissions() {
	if !in.explain {
		return
	}
	for _, g := range in.globals() {
		wasBrought := in.mapped[reference{global: g}] != nil || in.mapped[reference{global: g, inAliasee: true}] != nil
		winner, inComdat := in.winners[in.comdat(g)]
		lostItsComdat := inComdat && winner == existingSide
		if wasBrought || g.IsDeclaration() || lostItsComdat || in.existing(g) != nil {
			continue
		}
		reason := "it has " + g.Sym().Linkage.String() + " linkage"
		if in.onlyNeeded {
			reason = "only what is needed is linked"
		}
		in.remark(diag.Remarkf(g.Sym().Range, "%s is dropped: %s, and nothing linked so far uses it", spell(g), reason))
	}
}
