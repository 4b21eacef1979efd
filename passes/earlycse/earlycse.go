// Package earlycse removes the redundancy that one walk down the dominator tree can see.
//
// Tables say what has been computed, loaded and stored on the way to the present instruction, and forget it when the
// walk leaves a block's subtree. This file is the walk and arithmetic; memory.go has loads, stores and calls.
package earlycse

import (
	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/internal/motion"
	"github.com/heddle-ir/heddle/passes/internal/number"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is early-cse.
var Pass = pass.Pass{
	Name:        "early-cse",
	Description: "reuse what has been computed, loaded or stored on every path to an instruction",
	Options:     []string{"memssa"},
	Preserves:   analysis.ControlFlow,
	OnFunction:  run,
}

// A walk is the pass at work on one function.
type walk struct {
	*pass.Context
	f       *ir.Function
	dom     *cfg.DomTree
	eraser  *erase.Eraser
	numbers *number.Table
	// alias is asked only if usesAlias, which is the option memssa. Otherwise any write may change any memory.
	alias     alias.Analysis
	usesAlias bool
	changed   bool

	// computed has the first instruction with each number, and conditions the outcome of those that are known.
	computed   number.Scoped[*ir.Instr]
	conditions number.Scoped[bool]
	// accessed has the last load or store of each address, or the last call with each number.
	accessed number.Scoped[access]
	// frozen has, for an address, the call of llvm.invariant.start after which its content stays as it is.
	frozen number.Scoped[access]

	// era is the present one, and eras counts them.
	era  era
	eras int
	// unread is the last store of the block, if nothing since may have read it.
	unread *ir.Instr
}

func run(c *pass.Context, f *ir.Function) bool {
	w := walk{
		Context: c, f: f, dom: c.Analyses.Dominators(f), eraser: erase.New(f), numbers: number.NewTable(f),
		alias: alias.New(f), usesAlias: c.Has("memssa"),
	}
	lastEra := make([]era, f.NumBlockIDs())
	for _, b := range w.dom.Preorder() {
		depth := w.dom.Depth(b)
		w.computed.Enter(depth)
		w.conditions.Enter(depth)
		w.accessed.Enter(depth)
		w.frozen.Enter(depth)
		w.unread = nil
		if pred := cfgedit.OnlyPredecessor(b); pred != nil {
			w.era = lastEra[pred.ID()]
			w.learnFromBranch(pred.Terminator(), b)
		} else {
			w.beginEra(nil)
		}
		for i := range b.Instrs() {
			w.visit(i)
		}
		lastEra[b.ID()] = w.era
	}
	w.eraser.Settle()
	return w.changed
}

func (w *walk) learnFromBranch(branch *ir.Instr, target *ir.Block) {
	if cfgedit.IsConditional(branch) {
		w.learn(branch.Operand(0), branch.Operand(1) == target)
	}
}

func (w *walk) learn(condition ir.Value, outcome bool) {
	for _, part := range number.Implied(condition, outcome) {
		if _, isConstant := part.Condition.(ir.Constant); !isConstant {
			w.conditions.Set(w.numbers.Of(part.Condition), part.Holds)
		}
	}
}

// useConditions puts constants in place of the conditions among i's operands whose outcome is known.
func (w *walk) useConditions(i *ir.Instr) {
	for n, operand := range i.Operands() {
		if operand.Type() != ir.I1 || i.Op == ir.OpPhi {
			continue
		}
		if outcome, isKnown := w.conditions.Get(w.numbers.Of(operand)); isKnown {
			w.Remarkf(i.Range.Or(w.f.Range), "%s is %t here: every path has tested it", operand, outcome)
			i.SetOperand(n, ir.Bool(outcome))
			w.changed = true
		}
	}
}

func (w *walk) visit(i *ir.Instr) {
	if w.eraser.IsDead(i) || !i.HasUses() && number.IsRelaxed(i) {
		w.remove(i, "it has no use and no effect")
		return
	}
	if effect.IsIntrinsic(i, "assume") {
		w.learn(i.Arg(0), true)
		return
	}
	w.useConditions(i)
	if w.simplifies(i) {
		return
	}
	if number.IsPure(i) {
		w.visitPure(i)
	} else {
		w.visitEffect(i)
	}
}

// simplifies replaces the uses of an instruction that has a simpler value, and reports whether it is gone.
func (w *walk) simplifies(i *ir.Instr) (isGone bool) {
	if !i.HasUses() {
		return false
	}
	simpler := simplify.Instr(i, w.dom)
	if simpler == nil {
		return false
	}
	w.Remarkf(i.Range.Or(w.f.Range), "'%s' is always %s", w.Quote(i), simpler)
	ir.ReplaceAllUses(i, simpler)
	w.changed = true
	if !w.eraser.IsDead(i) {
		return false
	}
	w.eraser.Erase(i)
	return true
}

func (w *walk) visitPure(i *ir.Instr) {
	n := w.numbers.OfKey(w.keyOf(i))
	if outcome, isKnown := w.conditions.Get(n); isKnown {
		w.replace(i, ir.Bool(outcome), "every path has tested the same")
		return
	}
	earlier, isComputed := w.computed.Get(n)
	if !isComputed {
		w.numbers.Set(i, n)
		w.computed.Set(n, i)
		return
	}
	motion.Merge(earlier, i)
	w.replace(i, earlier, "%s has computed the same", blame.Name(w.Context, earlier))
}

// keyOf gives two getelementptrs one key if they add the same bytes, whichever types they count in.
func (w *walk) keyOf(i *ir.Instr) number.Key {
	if i.Op == ir.OpGetElementPtr {
		if bytes, isConstant := pointer.Offset(w.Module.Layout(), pointer.OperationOf(i)); isConstant {
			return w.numbers.Offset(i.Operand(0), bytes)
		}
	}
	return w.numbers.Key(i)
}

func (w *walk) replace(i *ir.Instr, v ir.Value, why string, args ...any) {
	if w.Wants(pass.Done) {
		w.Remarkf(i.Range.Or(w.f.Range), "'%s' is replaced by %s: %s", w.Quote(i), v, w.Sprintf(why, args...))
	}
	ir.ReplaceAllUses(i, v)
	w.eraser.Erase(i)
	w.changed = true
}

func (w *walk) remove(i *ir.Instr, why string, args ...any) {
	if w.Wants(pass.Done) {
		w.Remarkf(i.Range.Or(w.f.Range), "'%s' is removed: %s", w.Quote(i), w.Sprintf(why, args...))
	}
	w.eraser.Erase(i)
	w.changed = true
}
