package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

func dominatorFacts(c *pass.Context, f *ir.Function) (facts []Fact) {
	tree := c.Analyses.Dominators(f)
	for _, b := range f.Blocks[1:] {
		fact := Fact{Subject: b, Text: "cannot be reached"}
		if parent := tree.Idom(b); parent != nil {
			fact = Fact{Subject: b, Text: c.Sprintf("dominated by %s", parent), Related: []ir.Value{parent}}
		}
		facts = append(facts, fact)
	}
	return facts
}

// indent returns the spaces before a line of a tree. They stop growing, so that the text stays linear in its size.
func indent(spaces int) string { return strings.Repeat(" ", min(spaces, diag.MaxNesting)) }

// printDominators prints the tree as LLVM does, but for the numbers of its own walk.
//
//	[1] %entry
//	  [2] %loop
func printDominators(c *pass.Context, f *ir.Function) {
	tree := c.Analyses.Dominators(f)
	fmt.Fprintf(&c.Printed, "DominatorTree for function: %s\nInorder Dominator Tree:\n", f.Name())
	for _, b := range tree.Preorder() {
		level := tree.Depth(b) + 1
		c.Printed.WriteString(c.Sprintf("%s[%d] %s\n", indent(2*level), level, b))
	}
	c.Printed.WriteString(c.Sprintf("Roots: %s\n", f.Entry()))
}

func frontierFacts(c *pass.Context, f *ir.Function) (facts []Fact) {
	frontiers := c.Analyses.Dominators(f).Frontiers()
	for _, b := range f.Blocks {
		fact := Fact{Subject: b, Text: "its dominance ends at"}
		for _, end := range frontiers[b.ID()] {
			fact.Text += c.Sprintf(" %s", end)
			fact.Related = append(fact.Related, end)
		}
		if fact.Related != nil {
			facts = append(facts, fact)
		}
	}
	return facts
}

func depthOf(loop *loops.Loop) (depth int) {
	for ; loop != nil; loop = loop.Parent {
		depth++
	}
	return depth
}

// rolesOf returns the parts that a block has in a loop, in LLVM's words.
func rolesOf(b *ir.Block, loop *loops.Loop) (roles []string) {
	successors := slices.Collect(b.Successors())
	if b == loop.Header {
		roles = append(roles, "header")
	}
	if slices.Contains(successors, loop.Header) {
		roles = append(roles, "latch")
	}
	if slices.ContainsFunc(successors, func(next *ir.Block) bool { return !loop.Contains(next) }) {
		roles = append(roles, "exiting")
	}
	return roles
}

func loopFacts(c *pass.Context, f *ir.Function) (facts []Fact) {
	forest := c.Analyses.Loops(f)
	for _, b := range f.Blocks {
		loop := forest.Innermost(b)
		if loop == nil {
			continue
		}
		parts := append([]string{c.Sprintf("in the loop %s", loop.Header)}, rolesOf(b, loop)...)
		if b == loop.Header {
			parts[0] = fmt.Sprintf("a loop of depth %d", depthOf(loop))
			parts = append(parts, tripCount(c, loop))
		}
		facts = append(facts, Fact{Subject: b, Text: strings.Join(parts, ", "), Depth: depthOf(loop)})
	}
	return facts
}

func tripCountFacts(c *pass.Context, f *ir.Function) (facts []Fact) {
	forest := c.Analyses.Loops(f)
	for _, b := range f.Blocks {
		if loop := forest.HeadedBy(b); loop != nil {
			facts = append(facts, Fact{Subject: b, Text: tripCount(c, loop)})
		}
	}
	return facts
}

// tripCount says how often a loop's header runs each time that the loop is entered.
func tripCount(c *pass.Context, loop *loops.Loop) string {
	const unknown = "trip count unknown"
	solved := induction.New(loop, c.Analyses.Dominators(loop.Header.Func()))
	if solved == nil || len(solved.Tests) == 0 {
		return unknown
	}
	hasOneExit := len(loop.Exits()) == 1
	_, backEdges, isConstant := solved.Shortest()
	switch {
	case isConstant && backEdges == math.MaxUint64:
		return unknown
	case isConstant && hasOneExit:
		return fmt.Sprintf("trip count %d", backEdges+1)
	case isConstant:
		return fmt.Sprintf("trip count at most %d", backEdges+1)
	case hasOneExit: // The 1 stays outside the formula, whose arithmetic wraps.
		return "trip count 1 + " + solved.Tests[0].Count.Spell(c.Speller().Value)
	}
	return unknown
}

// printLoops prints the forest as LLVM does.
//
//	Loop at depth 1 containing: %outer<header>,%inner,%latch<latch><exiting>
func printLoops(c *pass.Context, f *ir.Function) {
	fmt.Fprintf(&c.Printed, "Loop info for function '%s':\n", f.Name())
	ranks := map[*ir.Block]int{}
	for rank, b := range cfg.ReversePostorder(f) {
		ranks[b] = rank
	}
	byRank := func(a, b *ir.Block) int { return ranks[a] - ranks[b] }
	pending := slices.Clone(c.Analyses.Loops(f).Roots)
	for len(pending) > 0 {
		loop := pending[0]
		pending = slices.Concat(loop.Children, pending[1:])
		blocks := make([]string, len(loop.Blocks))
		for i, b := range slices.SortedFunc(slices.Values(loop.Blocks), byRank) {
			blocks[i] = c.Speller().Value(b)
			for _, role := range rolesOf(b, loop) {
				blocks[i] += "<" + role + ">"
			}
		}
		depth := depthOf(loop)
		members := strings.Join(blocks, ",")
		fmt.Fprintf(&c.Printed, "%sLoop at depth %d containing: %s\n", indent(4*depth-4), depth, members)
	}
}
