package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/memdep"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// bitFacts has the bits and the range of each integer of which anything is known where it is computed.
func bitFacts(c *pass.Context, f *ir.Function) (facts []Fact) {
	tree := c.Analyses.Dominators(f)
	for i := range f.Instrs() {
		if !i.Type().Scalar().IsInt() || !known.IsTracked(i.Type()) || !tree.Reaches(i.Block()) {
			continue
		}
		if bits := (known.Query{At: i, Dom: tree}).Int(i); bits != known.Any(i.Type()) {
			facts = append(facts, Fact{Subject: i, Text: bits.String()})
		}
	}
	return facts
}

// mostCompared bounds the accesses of a function that are compared, since each is with every other.
const mostCompared = 400

// aliasFacts has, for each access, the other addresses that may lead to the same bytes.
func aliasFacts(c *pass.Context, f *ir.Function) (facts []Fact) {
	var accesses []*ir.Instr
	for i := range f.Instrs() {
		if i.Address() != nil {
			accesses = append(accesses, i)
		}
	}
	if len(accesses) > mostCompared {
		return []Fact{{Subject: f.Entry(), Text: c.Sprintf("more than %d accesses are not compared", mostCompared)}}
	}
	analysis := alias.New(f)
	for _, access := range accesses {
		fact := Fact{Subject: access}
		var others []string
		for _, other := range accesses {
			kind := analysis.Alias(alias.Of(access), alias.Of(other)).Kind
			if other == access || kind == alias.No {
				continue
			}
			fact.Related = append(fact.Related, other)
			words := c.Sprintf("%s %s", aliasVerbs[kind], other.Address())
			if other.Address() != access.Address() && !slices.Contains(others, words) {
				others = append(others, words)
			}
		}
		fact.Text = cmp.Or(strings.Join(others, ", "), "aliases no other address that is accessed")
		facts = append(facts, fact)
	}
	return facts
}

var aliasVerbs = [...]string{alias.May: "may alias", alias.Partial: "overlaps", alias.Must: "is the same as"}

// dependenceFacts has, for each load, what decides its value on each path to it.
func dependenceFacts(c *pass.Context, f *ir.Function) (facts []Fact) {
	tree := c.Analyses.Dominators(f)
	search := memdep.Search{
		Alias: alias.New(f), Dom: tree, IsUsable: func(*ir.Instr, memdep.Dependence) bool { return true },
	}
	for load := range f.Instrs() {
		if load.Op != ir.OpLoad || effect.Access(load) != ir.ReadAccess || !tree.Reaches(load.Block()) {
			continue
		}
		fact := Fact{Subject: load}
		var paths []string
		found, _ := search.Of(load)
		for _, d := range found {
			if d.Instr == nil {
				paths = append(paths, c.Sprintf("not known in %s", d.Block))
				continue
			}
			quoted := c.Speller().Instr(d.Instr)
			paths = append(paths, c.Sprintf("%s '%s' in %s", dependenceVerbs[d.Kind], quoted, d.Block))
			fact.Related = append(fact.Related, d.Instr)
		}
		fact.Text = cmp.Or(strings.Join(paths, "; "), "not known")
		facts = append(facts, fact)
	}
	return facts
}

var dependenceVerbs = [...]string{
	memdep.Clobber: "may be changed by", memdep.Source: "has its bytes from", memdep.Fresh: "is unwritten since",
}
