package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// phases returns the statements of one block, which a whole team runs, that have the two sides or lead to them.
// For a value that is missing, the other side is where the value is set.
func (p *Problem) phases() (earlier, later *outline.Stmt) {
	if !p.isInOpenMP() {
		return nil, nil
	}
	for _, a := range p.sites(p.Sides[0].Stmt) {
		for _, b := range p.counterparts() {
			earlier, later = neighbours(a, b)
			if earlier != nil && p.isRunByAll(earlier.Parent) && p.around(earlier, (*outline.Stmt).IsRegion) != nil {
				return earlier, p.firstReader(earlier, later)
			}
		}
	}
	return nil, nil
}

// counterparts returns the statements that the first side should have been ordered with.
func (p *Problem) counterparts() (stmts []*outline.Stmt) {
	if p.Kind == race {
		return p.sites(p.Sides[1].Stmt)
	}
	for _, v := range p.Variables() {
		for _, use := range those(v.Uses, mayChange) {
			stmts = append(stmts, use.Stmt)
		}
	}
	return stmts
}

// firstReader returns the statement that a wait for an earlier one must come before. That is a later one of its block
// which has been seen to need it, unless one between them reads the same on a path that this input did not take.
func (p *Problem) firstReader(earlier, later *outline.Stmt) *outline.Stmt {
	readsTheSame := func(use *outline.Use) bool {
		isOnlyRead := use.Reads && !use.Writes && !isUpdate(use) && taskOf(use.Stmt) == taskOf(earlier)
		if !isOnlyRead || !slices.Contains(p.Variables(), use.Variable) {
			return false
		}
		isSame := func(side Side) bool { return side.Use != nil && side.Use.Range.Text() == use.Range.Text() }
		isRare := use.IsConditional || earlier.Parent.Contains(use.Stmt.Enclosing(isTest))
		isChanged := slices.ContainsFunc(earlier.UsesOf(use.Variable), mayChange)
		return slices.ContainsFunc(p.Sides, isSame) || isRare && isChanged
	}
	for _, between := range earlier.Parent.Children[earlier.Index()+1 : later.Index()] {
		if slices.ContainsFunc(between.AllUses(), readsTheSame) {
			return between
		}
	}
	return later
}

// dropNowait brings back a barrier between the two sides. In a loop, that may also be one on the way round.
func dropNowait(p *Problem) (remedies []Remedy) {
	earlier, later := p.phases()
	if earlier == nil {
		return nil
	}
	block := earlier.Parent
	between := removeNowait(block.Children[earlier.Index():later.Index()])
	if len(between.Changes) > 0 {
		remedies = append(remedies, between)
	}
	if block.Parent == nil || !block.Parent.IsLoop() {
		return remedies
	}
	round := removeNowait(slices.Concat(block.Children[:earlier.Index()], block.Children[later.Index():]))
	if len(round.Changes) == 0 {
		return remedies
	}
	remedies = append(remedies, round)
	if len(between.Changes) > 0 {
		between.Words = "remove both 'nowait', starting"
		between.Changes = slices.Concat(between.Changes, round.Changes)
		remedies = append(remedies, between)
	}
	return remedies
}

// removeNowait removes that of the last of some statements that has one.
func removeNowait(stmts []*outline.Stmt) Remedy {
	for _, s := range slices.Backward(stmts) {
		if s.Pragma != nil && s.Pragma.Clause("nowait") != nil && edit.IsWrittenOut(s.Pragma) {
			removal := edit.RemoveClause(s.Pragma.Clause("nowait"))
			return Remedy{Words: "remove 'nowait'", At: s.Range, Changes: []edit.Change{removal}, IsSure: true}
		}
	}
	return Remedy{}
}

// addBarrier makes the team finish the earlier side before it begins the later one. In a loop the next turn may need
// one too.
func addBarrier(p *Problem) []Remedy {
	earlier, later := p.phases()
	if earlier == nil || earlier.IsTask() || later.IsTask() {
		return nil
	}
	barrier := []string{"#pragma omp barrier"}
	placed := func(where string, before, after []string) Remedy {
		return Remedy{
			Words: "add '#pragma omp barrier' " + where + " the statement", At: later.Range,
			Changes: edit.Surround(later, later, before, after), IsSure: true, IsPlaced: true,
		}
	}
	remedies := []Remedy{placed("before", barrier, nil)}
	if outer := later.Parent.Parent; outer != nil && outer.IsLoop() {
		remedies = append(remedies, placed("after", nil, barrier), placed("before and after", barrier, barrier))
	}
	return remedies
}
