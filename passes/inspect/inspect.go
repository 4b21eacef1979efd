// Package inspect puts into words what the analyses know: as text for the pass print<...>, and as facts for the page to
// draw beside the IR. blocks.go has the analyses of control flow, and values.go those of single instructions.
package inspect

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A Fact is what an analysis says of a block or an instruction.
type Fact struct {
	Subject ir.Value
	Text    string
	// Related are the blocks or instructions that it speaks of.
	Related []ir.Value
	// Depth counts the loops around a block.
	Depth int
}

// A topic is one analysis.
type topic struct {
	facts func(*pass.Context, *ir.Function) []Fact
	// print is nil unless LLVM has a form for it, other than a list of facts.
	print func(*pass.Context, *ir.Function)
}

func topics() map[string]topic {
	return map[string]topic{
		"domtree":     {facts: dominatorFacts, print: printDominators},
		"domfrontier": {facts: frontierFacts},
		"loops":       {facts: loopFacts, print: printLoops},
		"trip-counts": {facts: tripCountFacts},
		"known-bits":  {facts: bitFacts},
		"alias":       {facts: aliasFacts},
		"memdep":      {facts: dependenceFacts},
	}
}

// Pass prints analyses.
var Pass = pass.Pass{
	Name:        "print",
	Description: "print an analysis: print<domtree>, or domfrontier, loops, trip-counts, known-bits, alias, memdep",
	Options:     []string{"domtree", "domfrontier", "loops", "trip-counts", "known-bits", "alias", "memdep"},
	Required:    true,
	OnFunction:  run,
}

func run(c *pass.Context, f *ir.Function) (changed bool) {
	if len(c.Options) == 0 {
		fmt.Fprintf(&c.Printed, "Nothing is printed for '%s': name an analysis, as in print<loops>\n", f.Name())
	}
	for _, name := range c.Options {
		switch own := topics()[name]; {
		case own.print != nil:
			own.print(c, f)
		case own.facts != nil:
			fmt.Fprintf(&c.Printed, "Analysis %s for function '%s':\n", name, f.Name())
			printFacts(c, own.facts(c, f))
		}
	}
	return false
}

func printFacts(c *pass.Context, facts []Fact) {
	for _, fact := range facts {
		subject := c.Speller().Value(fact.Subject)
		if i, isInstr := fact.Subject.(*ir.Instr); isInstr {
			subject = c.Speller().Instr(i)
		}
		fmt.Fprintf(&c.Printed, "  %s: %s\n", subject, fact.Text)
	}
}

// Facts returns what the analysis of a name says of a valid module. An unknown one says nothing.
func Facts(name string, module *ir.Module) (facts []Fact) {
	own, isKnown := topics()[name]
	c := &pass.Context{Module: module, Analyses: analysis.NewCache(module)}
	for _, f := range module.Funcs {
		if isKnown && !f.IsDeclaration() {
			facts = append(facts, own.facts(c, f)...)
		}
	}
	return facts
}
