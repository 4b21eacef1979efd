// Package rules holds the rules of LLVM 22's IR, a file for each subject.
//
// They run in three layers, so that each may rely on those before it:
//
//  1. Shapes: no operand or field is missing (shapes.go, constants.go).
//  2. Types: operands and results have the types that they must (types.go, typing.go, memory.go).
//  3. All the rest, which starts from globals.go, functions.go and body.go.
//
// Read checker.go first. A rule is a call of [checker.require] with what must hold and the message if it does
// not, so the message is the rule's documentation. A method is named for the thing that it checks. Rules about
// debug information (debug_*.go) report to a list of their own, since a module survives without it.
//
// A broken rule does not end its method, so that one run shows many problems. Where the next rule would
// crash or mislead, it stands within "if c.require(...)".
//
// No module may crash or hang the checker. So graphs that can be deep are walked with a stack, and each walk
// that could meet a cycle has a memo or a bound.
package rules

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// maxProblems bounds the output, and the time that goes into wording it.
const maxProblems = 50

// maxChain bounds the walks along chains that a malformed module could close into a cycle.
const maxChain = 256

// A checker holds the state of one run of [Check].
type checker struct {
	module  *ir.Module
	layout  *ir.Layout
	speller asm.Speller

	problems, debugProblems diag.List
	// failures counts the problems, those that are not kept too.
	failures int
	place
	body

	// These remember what is checked already, so that what is shared is checked and reported once.
	constants  map[ir.User]bool
	typeTraits map[*ir.Type]traits
	intrinsics map[*ir.Function]*intrinsic.Intrinsic
	nodes      nodeWalk
	tbaa       tbaaMemo
	debug      debugMemo
}

// A place is what is being checked: a global, maybe an instruction of it, and maybe a node. An error points at its
// range, unless the rule gives one of its own.
type place struct {
	global ir.Global
	instr  *ir.Instr
	at     diag.Range
}

func newChecker(m *ir.Module) *checker {
	return &checker{
		module:     m,
		layout:     m.Layout(),
		speller:    asm.NewSpeller(m),
		constants:  map[ir.User]bool{},
		typeTraits: map[*ir.Type]traits{},
		intrinsics: map[*ir.Function]*intrinsic.Intrinsic{},
		nodes:      nodeWalk{seen: map[*ir.MDNode]struct{}{}},
		tbaa:       newTBAAMemo(),
		debug:      newDebugMemo(),
	}
}

// Check returns the errors in a module, and apart from them those in its debug information. If a shape is wrong, it
// returns only such errors, since no other rule could safely run.
func Check(m *ir.Module) (problems, debugProblems diag.List) {
	c := newChecker(m)
	c.shapes()
	if c.failures > 0 {
		return c.problems, nil
	}
	for _, f := range m.Funcs {
		c.function(f)
	}
	for g := range m.Globals() {
		c.symbol(g)
	}
	c.aliasCycles()
	c.deoptimizeConventions()
	c.namedMetadata()
	return c.problems, c.debugProblems
}

func (c *checker) enterGlobal(g ir.Global) { c.place = place{global: g, at: g.Sym().Range} }

func (c *checker) enterInstr(i *ir.Instr) {
	c.instr = i
	c.at = i.Range.Or(c.global.Sym().Range)
}

// require reports an error at the current place unless a rule holds, which it returns.
// The arguments of the message may be values, which are spelt as they are printed.
func (c *checker) require(holds bool, format string, args ...any) bool {
	if !holds {
		c.fail(format, args...)
	}
	return holds
}

func (c *checker) fail(format string, args ...any) { c.failAt(c.at, format, args...) }

// requireOf is require for a rule about a metadata node, which is where the error points.
func (c *checker) requireOf(n *ir.MDNode, holds bool, format string, args ...any) bool {
	if !holds {
		c.failAt(n.Range, format, args...)
	}
	return holds
}

// failAt reports an error at a range, or at the current place if that range is not valid.
func (c *checker) failAt(at diag.Range, format string, args ...any) {
	c.failures++
	c.report(&c.problems, at, format, args)
}

// note adds a related place to the error that was just reported. It does nothing once the list is full, when the
// last entry only says so.
func (c *checker) note(at diag.Range, text string) {
	if last := len(c.problems) - 1; at.IsValid() && last < maxProblems && len(c.problems[last].Notes) == 0 {
		c.problems[last] = c.problems[last].WithNote(at, "%s", text)
	}
}

// report words a problem and adds it to a list, unless the list has it already or is full.
func (c *checker) report(list *diag.List, at diag.Range, format string, args []any) {
	if len(*list) >= maxProblems {
		if len(*list) == maxProblems {
			list.Add(diag.Errorf(at.Or(c.at), "stopping after %d problems", maxProblems))
		}
		return
	}
	spelt := make([]any, len(args))
	for n, arg := range args {
		if v, isValue := arg.(ir.Value); isValue {
			arg = c.speller.Value(v)
		}
		spelt[n] = arg
	}
	d := c.located(diag.Errorf(at.Or(c.at), format, spelt...))
	isRepeat := slices.ContainsFunc(*list, func(old diag.Diagnostic) bool {
		return old.Range.IsValid() && old.Range == d.Range && old.Message == d.Message
	})
	if !isRepeat {
		list.Add(d)
	}
}

// located says where a problem is if its excerpt will not show it, as when the
// module was built by a program or compiled from another language.
func (c *checker) located(d diag.Diagnostic) diag.Diagnostic {
	// A range that does not spell the opcode is no IR, but the source that the instruction was made from.
	switch {
	case c.instr != nil && d.Range == c.at && !strings.Contains(c.at.Text(), c.instr.Op.String()):
		return d.WithNote(diag.Range{}, "in %s: %s", c.speller.Value(c.global), c.speller.Instr(c.instr))
	case c.instr != nil && d.Range != c.at:
		return d.WithNote(c.at, "it is used here")
	case c.global != nil && !d.Range.IsValid():
		return d.WithNote(diag.Range{}, "in %s", c.speller.Value(c.global))
	}
	return d
}

// findsNothing runs some checks, and reports whether they found no problem.
func (c *checker) findsNothing(check func()) bool {
	before := c.failures
	check()
	return c.failures == before
}
