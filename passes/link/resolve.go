package link

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A side is who wins: what the output has, the input, or, for a comdat, both.
type side uint8

const (
	existingSide side = iota
	sourceSide
	bothSides
)

// resolve decides which definitions must come over whether or not anything uses them.
func (in *input) resolve() {
	globals := in.globals()
	in.resolveComdats(globals)
	var losers []ir.Global
	for _, g := range globals {
		if loser := in.resolveGlobal(g); loser != nil {
			losers = append(losers, loser)
		}
	}
	for _, loser := range losers {
		in.keepCopy(loser)
	}
	for i := 0; i < len(in.wanted); i++ { //nolint:intrange // The list grows meanwhile.
		in.wantComdatOf(in.wanted[i])
	}
}

// want makes a source definition come over.
func (in *input) want(g ir.Global) {
	if !in.isWanted[g] {
		in.isWanted[g] = true
		in.wanted = append(in.wanted, g)
	}
}

// wantComdatOf wants the linkonce members of a global's comdat, which would not come unless they were used.
func (in *input) wantComdatOf(g ir.Global) {
	comdat := in.comdat(g)
	for _, member := range in.lazyMembers[comdat] {
		if other := in.existing(member); other == nil || in.prevails(member, other) {
			in.want(member)
		}
	}
	delete(in.lazyMembers, comdat)
}

// resolveGlobal wants a source definition if it must come over. It returns the
// definition that lost, if its comdat says that it must be kept even so.
func (in *input) resolveGlobal(g ir.Global) (loser ir.Global) {
	other := in.existing(g)
	linkage := in.linkage(g)
	isNeeded := other != nil && other.IsDeclaration()
	if in.onlyNeeded && linkage != ir.Appending && !isNeeded {
		return nil
	}
	if other != nil && linkage != ir.Appending {
		reconcile(other, g)
	}
	onlyIfUsed := linkage.IsLocal() || isLinkOnce(linkage) || linkage == ir.AvailableExternally
	if g.IsDeclaration() || other == nil && onlyIfUsed && !in.override {
		return nil
	}
	winner, inComdat := in.winners[in.comdat(g)]
	if inComdat && winner == existingSide {
		return nil
	}
	loser = g
	if other == nil || in.prevails(g, other) {
		in.want(g)
		loser = other
	}
	if winner != bothSides {
		return nil
	}
	return loser
}

// reconcile gives an existing global the properties that both it and a source global can promise.
func reconcile(existing, source ir.Global) {
	kept, other := existing.Sym(), source.Sym()
	v, isVariable := existing.(*ir.Variable)
	w, alsoVariable := source.(*ir.Variable)
	if isVariable && alsoVariable && v.IsDeclaration() && w.IsDeclaration() {
		v.IsConstant = v.IsConstant && w.IsConstant
	}
	if kept.Linkage == ir.Common && other.Linkage == ir.Common {
		kept.Align = max(kept.Align, other.Align)
	}
	if other.Visibility == ir.Hidden || kept.Visibility == ir.DefaultVisibility {
		kept.Visibility = other.Visibility
	}
	kept.UnnamedAddr = min(kept.UnnamedAddr, other.UnnamedAddr)
	kept.DSOLocal = kept.DSOLocal || kept.ImpliesDSOLocal()
}

// prevails reports whether a source definition replaces an existing global. It also reports the conflict if neither
// may give way, and otherwise remarks on the choice.
func (in *input) prevails(g, other ir.Global) bool {
	wins, rule := in.contest(g, other)
	here, there := g.Sym().Range, other.Sym().Range
	switch {
	// Two definitions at one place in the source can only have come from an #include.
	case rule == "" && here.Position() == there.Position() && here.IsValid():
		const message = "%s is defined in a header that more than one file includes, so it is defined " +
			"more than once; make it static, or only declare it here and define it in one file"
		in.diags.Add(diag.Errorf(here, message, spell(g)))
	case rule == "":
		in.conflict(here, there, "the definition of "+spell(g),
			"a symbol may have only one definition that is not weak, linkonce or common")
	case !in.explain || other.IsDeclaration() || g.Sym().Linkage == ir.Appending:
	case wins:
		in.remarkOnChoice(here, there, "this definition of %s wins: %s", spell(g), rule)
	default:
		in.remarkOnChoice(there, here, "this definition of %s wins: %s", spell(g), rule)
	}
	return wins
}

// contest returns whether a source definition wins and by which rule, or no rule if they conflict.
func (in *input) contest(g, other ir.Global) (wins bool, rule string) {
	ours, theirs := in.linkage(g), other.Sym().Linkage
	ourStrength, theirStrength := strength(ours), strength(theirs)
	switch {
	case in.override:
		return true, "its file overrides the others"
	case ours == ir.Appending || theirs == ir.Appending:
		return true, "appending variables are joined"
	case other.IsDeclaration():
		return true, "a definition replaces a declaration"
	case ourStrength > theirStrength:
		return true, ours.String() + " linkage beats " + theirs.String()
	case ourStrength < theirStrength:
		return false, theirs.String() + " linkage beats " + ours.String()
	case ours == ir.Common:
		layout := in.out.Layout()
		isLarger := layout.Size(g.Sym().ValueType) > layout.Size(other.Sym().ValueType)
		return isLarger, "of two common variables the larger is kept, or else the first"
	case ours == ir.External:
		return false, ""
	}
	return false, "of two definitions with " + theirs.String() + " linkage or its like, the first is kept"
}

// strength ranks definitions: a stronger one replaces a weaker.
func strength(l ir.Linkage) int {
	switch {
	case l == ir.AvailableExternally:
		return 0
	case isLinkOnce(l):
		return 1
	case isWeak(l):
		return 2
	case l == ir.Common:
		return 3
	}
	return 4
}

// needs reports whether the definition of a source global comes over, now that something refers to it, and if so
// wants it. Once the input is sealed, it is too late for that.
func (in *input) needs(g, other ir.Global) bool {
	linkage := in.linkage(g)
	switch {
	case in.isWanted[g] || linkage.IsLocal():
		return true
	case other != nil && !lacksDefinition(other), g.IsDeclaration(), in.sealed:
		return false
	case !isLinkOnce(linkage) && linkage != ir.AvailableExternally && !in.onlyNeeded:
		return false
	}
	in.want(g)
	in.wantComdatOf(g)
	return true
}
