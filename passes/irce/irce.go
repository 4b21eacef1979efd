// Package irce is inductive range check elimination. A run of C checks each index into a matrix's row, or into an array
// in a struct. Where such an index moves in equal steps, one test before the loop tells that all its checks pass:
//
//	if (first >= 0 && last < length) loop without checks; else loop with checks;
//
// So every bad index is still reported, from the copy, and in the iteration that has it. This file finds the checks and
// copies the loop, and guard.go makes the test. What can be proved without a test, indvars has dropped already.
package irce

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/analysis/subscript"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/lcssa"
	"github.com/heddle-ir/heddle/passes/loopsimplify"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is irce.
var Pass = pass.Pass{
	Name:        "irce",
	Description: "test once before a loop that its indices stay within their rows, in place of a check on each",
	OnFunction:  run,
}

const (
	// maxSize is the most instructions of a loop that is copied.
	maxSize = 150
	// maxSizePerCheck keeps a loop from being copied for checks that are a small part of its work.
	maxSizePerCheck = 16
)

// A plan has the checks of a loop that need not be made if its guard is true.
type plan struct {
	loop   *loops.Loop
	checks []*ir.Instr
	guard  ir.Value
}

func run(c *pass.Context, f *ir.Function) (changed bool) {
	if !hasChecks(f) || len(candidates(c, f)) == 0 {
		return false
	}
	quiet := &pass.Context{Module: c.Module, Analyses: c.Analyses}
	for _, form := range []*pass.Pass{&loopsimplify.Pass, &lcssa.Pass} {
		if form.OnFunction(quiet, f) {
			changed = true
			c.Analyses.FunctionChanged(f, analysis.ControlFlow) // Both keep those two up to date themselves.
		}
	}
	// All plans are made first, since a copy outdates the analyses.
	var plans []plan
	for _, loop := range candidates(c, f) {
		if p := planFor(c, loop); len(p.checks) > 0 {
			plans = append(plans, p)
		}
	}
	places := map[*ir.Block]int{}
	for n, b := range f.Blocks {
		places[b] = n
	}
	for _, p := range plans {
		p.apply(c, places)
	}
	return changed || len(plans) > 0
}

// hasChecks spares most functions the search for their loops.
func hasChecks(f *ir.Function) bool {
	for i := range f.Instrs() {
		if subscript.IsChecked(i) {
			return true
		}
	}
	return false
}

// candidates returns the innermost loops that would be worth a copy, if they could lose all their checks.
func candidates(c *pass.Context, f *ir.Function) (found []*loops.Loop) {
	for _, loop := range c.Analyses.Loops(f).InnerFirst() {
		if len(loop.Children) > 0 {
			continue
		}
		checks, size := survey(loop)
		if size <= min(maxSize, len(checks)*maxSizePerCheck) {
			found = append(found, loop)
		}
	}
	return found
}

// survey returns the checked addresses of a loop, and its size. There are none if it may not be copied.
func survey(loop *loops.Loop) (checks []*ir.Instr, size int) {
	for _, b := range loop.Blocks {
		for i := range b.Instrs() {
			size++
			if !cfgedit.CanCopy(i) || i.Op.IsPad() {
				return nil, size
			}
			if subscript.IsChecked(i) {
				checks = append(checks, i)
			}
		}
	}
	return checks, size
}

// planFor puts a loop's guard before it, unless no check can be spared.
func planFor(c *pass.Context, loop *loops.Loop) plan {
	p := plan{loop: loop}
	if !loop.IsSimplified() {
		return p
	}
	checks, _ := survey(loop)
	counts := induction.New(loop, c.Analyses.Dominators(loop.Header.Func()))
	sure := slices.IndexFunc(counts.Tests, func(test induction.Test) bool { return test.IsSure })
	if sure < 0 {
		c.Missedf(cfgedit.Place(loop.Header), nil,
			"the loop at %s keeps the checks of its indices: its trip count is not known when it starts", loop.Header)
		return p
	}
	g := newGuard(loop, counts, counts.Tests[sure].Count)
	for _, check := range checks {
		if why := g.require(check); why != "" {
			c.Missedf(check.Range.Or(cfgedit.Place(loop.Header)), nil, "%s keeps the check of its index: %s %s",
				check, check.Operand(2), why)
			continue
		}
		p.checks = append(p.checks, check)
	}
	p.guard = g.finish()
	return p
}

// apply carries out a plan, given the place of each block in the function.
func (p plan) apply(c *pass.Context, places map[*ir.Block]int) {
	at := cfgedit.Place(p.loop.Header)
	if p.guard == ir.Bool(true) {
		c.Remarkf(at, "the loop at %s loses the checks of its indices: none can leave its array", p.loop.Header)
	} else {
		c.Remarkf(at, "the loop at %s loses the checks of its indices: a test before it sees that none will leave "+
			"its array, or else runs a copy that has them", p.loop.Header)
		p.keepCopy(places)
	}
	for _, check := range p.checks {
		subscript.DropLength(check)
	}
}

// keepCopy makes a copy of the loop as it is, which runs if the guard is false.
func (p plan) keepCopy(places map[*ir.Block]int) {
	header, exits := p.loop.Header, p.loop.Exits()
	fork := p.loop.Preheader()
	if cfgedit.EndsInLandmark(fork) {
		fork = cfgedit.Split(header, "", fork)
	}
	// The check of simd lanes goes by the order of the code, so the copy keeps that.
	blocks := slices.Clone(p.loop.Blocks)
	slices.SortFunc(blocks, func(a, b *ir.Block) int { return cmp.Compare(places[a], places[b]) })
	copies := cfgedit.Copies{}
	copies.Blocks(blocks, ".checked", blocks[0])
	for _, exit := range exits {
		for phi := range exit.To.Phis() {
			phi.AddOperands(copies.Of(phi.IncomingFrom(exit.From)), copies.Block(exit.From))
		}
	}
	jump := fork.Last()
	b := ir.Builder{Point: ir.Before(jump), Range: jump.Range}
	branch := b.CondBr(p.guard, header, copies.Block(header))
	branch.Records = jump.Records
	cfgedit.Inherit(branch, jump, "dbg")
	jump.Records = nil
	jump.Erase()
}
