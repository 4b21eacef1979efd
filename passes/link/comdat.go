package link

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A comdatGroup is a comdat of the output with its members, aliases of them included.
type comdatGroup struct {
	comdat  *ir.Comdat
	members []ir.Global
}

func (in *input) resolveComdats(globals []ir.Global) {
	aliased := map[ir.Global]bool{}
	for _, alias := range in.source.Aliases {
		aliased[objectOf(alias)] = true
	}
	for _, g := range globals {
		comdat := in.comdat(g)
		if comdat == nil {
			continue
		}
		if _, decided := in.winners[comdat]; !decided {
			in.winners[comdat] = in.selectComdat(comdat)
		}
		if in.winners[comdat] == existingSide && g.Sym().Linkage == ir.Private && g.Sym().Comdat != nil && !aliased[g] {
			in.demoted[g] = true
		} else if isLinkOnce(g.Sym().Linkage) {
			in.lazyMembers[comdat] = append(in.lazyMembers[comdat], g)
		}
	}
}

// selectComdat decides between a source comdat and one of its name, and drops the latter if it loses.
func (in *input) selectComdat(comdat *ir.Comdat) side {
	group := in.comdats[comdat.Name]
	if group == nil {
		return sourceSide
	}
	subject, earlier := "the comdat '$"+comdat.Name+"'", group.comdat.Range
	winner, rule, agreed := in.compareComdats(comdat, group.comdat)
	switch {
	case !agreed:
		in.conflict(comdat.Range, earlier, subject, rule)
	case winner == existingSide:
		in.remark(diag.Remarkf(earlier, "%s is taken from here: %s", subject, rule).WithNote(comdat.Range, "this one is dropped"))
	case winner == sourceSide:
		in.remark(diag.Remarkf(comdat.Range, "%s is taken from here: %s", subject, rule).WithNote(earlier, "this one is dropped"))
		in.dropMembers(group)
	}
	return winner
}

func (in *input) compareComdats(ours, theirs *ir.Comdat) (winner side, rule string, agreed bool) {
	kind := ours.Kind
	mixes := func(k ir.ComdatKind) bool { return k == ir.ComdatAny || k == ir.ComdatLargest }
	switch {
	case kind != theirs.Kind && mixes(kind) && mixes(theirs.Kind):
		kind = ir.ComdatLargest
	case kind != theirs.Kind:
		return existingSide, fmt.Sprintf("selection by '%s' does not mix with '%s'", kind, theirs.Kind), false
	case kind == ir.ComdatAny:
		return existingSide, "'any' keeps the first", true
	case kind == ir.ComdatNoDeduplicate:
		return bothSides, "", true
	}
	ourKey, _ := objectOf(in.source.Lookup(ours.Name)).(*ir.Variable)
	theirKey, _ := objectOf(in.out.Lookup(ours.Name)).(*ir.Variable)
	if ourKey == nil || theirKey == nil {
		return existingSide, fmt.Sprintf("selection by '%s' needs a variable of the comdat's name on both sides", kind), false
	}
	ourSize, theirSize := in.source.Layout().Size(ourKey.ValueType), in.out.Layout().Size(theirKey.ValueType)
	sizes := fmt.Sprintf(" (%d bytes, and then %d)", theirSize, ourSize)
	switch {
	case kind == ir.ComdatExactMatch:
		return existingSide, "'exactmatch' needs equal contents, and keeps the first", ir.Identical(ourKey.Init(), theirKey.Init())
	case kind == ir.ComdatSameSize:
		return existingSide, "'samesize' needs equal sizes, and keeps the first" + sizes, ourSize == theirSize
	case ourSize > theirSize:
		winner = sourceSide
	}
	return winner, "'largest' keeps the larger, or else the first" + sizes, true
}

// dropMembers removes the definitions of a comdat that lost. Those that are still used become declarations.
func (in *input) dropMembers(group *comdatGroup) {
	for _, aliasesFirst := range []bool{true, false} {
		for _, g := range group.members {
			if _, isAlias := g.(*ir.Alias); isAlias != aliasesFirst || in.retired[g] {
				continue
			}
			switch name, s := g.Name(), g.Sym(); {
			case !g.HasUses():
				in.retire(g)
			case aliasesFirst:
				in.retire(g)
				ir.ReplaceAllUses(g, in.newDeclaration(name, s.ValueType, s))
			default:
				dropBody(g)
				s.Linkage, s.Comdat = ir.External, nil
			}
		}
	}
	group.members = nil
}

// joinComdat makes a new global of the output a member of the comdat that its source is in.
func (in *input) joinComdat(g ir.Global, comdat *ir.Comdat) {
	if comdat == nil {
		return
	}
	group := in.comdats[comdat.Name]
	if group == nil {
		group = &comdatGroup{comdat: &ir.Comdat{}}
		in.comdats[comdat.Name] = group
	}
	*group.comdat, group.members = *comdat, append(group.members, g)
	if _, isAlias := g.(*ir.Alias); !isAlias {
		g.Sym().Comdat = group.comdat
	}
}

// keepCopy keeps the content of a variable that lost within a nodeduplicate
// comdat, since other members may rely on its being there.
func (in *input) keepCopy(loser ir.Global) {
	v, ok := loser.(*ir.Variable)
	if !ok {
		in.diags.Add(diag.Errorf(loser.Sym().Range, "%s is defined twice in a 'nodeduplicate' comdat, which only a variable may be", spell(loser)))
		return
	}
	kept := ir.NewVariable("", v.ValueType, v.Init())
	copyProperties(kept, v)
	kept.Linkage, kept.Visibility, kept.DSOLocal, kept.Comdat = ir.Private, ir.DefaultVisibility, true, v.Comdat
	if v.Module() == in.out {
		in.place(kept)
		in.joinComdat(kept, v.Comdat)
		return
	}
	in.keptCopies = append(in.keptCopies, kept)
	in.want(kept)
}
