// Package gvn is global value numbering: it finds the instructions that are sure to compute the same, and keeps one.
//
// A walk down the dominator tree numbers each instruction, and replaces it by the first with its number (this file).
// Branches and assumptions make further values equal (equality.go). A load takes its value from the stores and loads
// that it depends on (load.go, forward.go). What is redundant on all paths but one is put on that path too, and so
// becomes redundant on all: partial redundancy elimination (pre.go).
package gvn

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/memdep"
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

// Pass is gvn. Heddle has one analysis of memory, which either of memdep and memoryssa turns on.
var Pass = pass.Pass{
	Name:        "gvn",
	Description: "remove instructions and loads whose value is already there, on all paths or on all but one",
	Options:     []string{"pre", "load-pre", "split-backedge-load-pre", "memdep", "memoryssa"},
	OnFunction:  run,
}

// maxRounds bounds the walks over one function. A further one finds what a back edge or a split edge had hidden.
const maxRounds = 5

// A round is one walk over a function, whose edges stay as they are until it ends.
type round struct {
	*pass.Context
	f       *ir.Function
	dom     *cfg.DomTree
	search  memdep.Search
	eraser  *erase.Eraser
	numbers *number.Table
	// leaders has the first instruction with each number on the way to the present block, and equals what each
	// number is known to equal there.
	leaders number.Scoped[*ir.Instr]
	equals  number.Scoped[ir.Value]
	// members has all the instructions that have led a number, wherever they are.
	members map[number.Number][]*ir.Instr
	// isVisited and isDead are indexed by block. Only branches that are never taken lead to a dead block.
	isVisited, isDead []bool
	// mayStop says that an earlier instruction of the present block may throw or never return.
	mayStop bool

	// isFirst puts off the moving of arithmetic until redundancy on all paths is gone.
	isFirst bool
	// toSplit are the edges that need a block, for the next round to put an instruction in.
	toSplit []edge
	// missed has the remarks on what was left undone, which count only if this round is the last.
	missed              []func()
	changed, wantsAgain bool
}

type edge struct{ from, to *ir.Block }

func run(c *pass.Context, f *ir.Function) (changed bool) {
	changed = mergeBlocks(c, f)
	var r *round
	for n := 0; n < maxRounds && (r == nil || r.wantsAgain); n++ {
		r = newRound(c, f)
		r.isFirst = n == 0
		r.walk()
		r.eraser.Settle()
		if n+1 < maxRounds {
			r.splitEdges()
		}
		changed = changed || r.changed
	}
	for _, report := range r.missed {
		report()
	}
	return changed
}

// mergeBlocks joins each block to its only predecessor, if that goes nowhere else.
func mergeBlocks(c *pass.Context, f *ir.Function) (changed bool) {
	for _, b := range slices.Concat(cfg.ReversePostorder(f), f.Blocks) {
		for b.Last() != nil && cfgedit.Absorbable(b) != nil {
			next := cfgedit.Absorbable(b)
			c.Remarkf(cfgedit.Place(next), "%s is merged into %s, the only way to it", next, b)
			cfgedit.Absorb(b)
			changed = true
		}
	}
	if changed {
		f.EraseBlocks(func(b *ir.Block) bool { return b.Last() == nil })
		c.Analyses.FunctionChanged(f, analysis.None)
	}
	return changed
}

func newRound(c *pass.Context, f *ir.Function) *round {
	r := &round{
		Context: c, f: f, dom: c.Analyses.Dominators(f), eraser: erase.New(f), numbers: number.NewTable(f),
		members:   map[number.Number][]*ir.Instr{},
		isVisited: make([]bool, f.NumBlockIDs()), isDead: make([]bool, f.NumBlockIDs()),
	}
	r.search = memdep.Search{Alias: alias.New(f), Dom: r.dom, IsUsable: r.canForward}
	return r
}

// walk visits each block after its dominators and, back edges aside, after its predecessors.
func (r *round) walk() {
	rank := make([]int, r.f.NumBlockIDs())
	for n, b := range cfg.ReversePostorder(r.f) {
		rank[b.ID()] = n
	}
	for pending := []*ir.Block{r.f.Entry()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		r.visitBlock(b)
		children := r.dom.Children(b)
		slices.SortFunc(children, func(x, y *ir.Block) int { return cmp.Compare(rank[y.ID()], rank[x.ID()]) })
		pending = append(pending, children...)
	}
}

func (r *round) visitBlock(b *ir.Block) {
	r.leaders.Enter(r.dom.Depth(b))
	r.equals.Enter(r.dom.Depth(b))
	r.isVisited[b.ID()] = true
	r.isDead[b.ID()] = r.isNeverEntered(b)
	r.mayStop = false
	if !r.isDead[b.ID()] {
		r.learnOnEntry(b)
		for i := range b.Instrs() {
			r.visit(i)
			r.mayStop = r.mayStop || i.Block() != nil && !effect.GoesOn(i)
		}
	}
	r.updatePhisAfter(b)
	r.isolateDeadEdges(b)
}

func (r *round) visit(i *ir.Instr) {
	if i.Op != ir.OpPhi {
		r.useEquals(i)
	}
	if i.Type() != ir.Void && !i.Op.IsTerminator() && r.simplifies(i) {
		return
	}
	switch {
	case i.Op == ir.OpLoad:
		r.visitLoad(i)
	case i.Op == ir.OpPhi:
		r.visitPhi(i)
	case effect.IsIntrinsic(i, "assume"):
		r.visitAssume(i)
	case number.IsPure(i):
		r.visitPure(i)
	case i.Type() != ir.Void && effect.Access(i) == ir.ReadAccess && number.IsRepeatable(i):
		r.visitReader(i)
	}
}

// simplifies replaces an instruction that has a simpler value and no effect.
func (r *round) simplifies(i *ir.Instr) bool {
	if effect.Access(i)&ir.WriteAccess != 0 || !effect.GoesOn(i) {
		return false
	}
	simpler := simplify.Instr(i, r.dom)
	if simpler != nil {
		r.replace(i, simpler, "that is what it always gives")
	}
	return simpler != nil
}

func (r *round) visitPhi(phi *ir.Instr) {
	n := r.numbers.OfKey(r.numbers.PhiKey(phi))
	if !r.reuse(phi, n) {
		r.lead(phi, n)
	}
}

func (r *round) visitPure(i *ir.Instr) {
	n := r.numbers.OfKey(r.numbers.Key(i))
	if equal, isKnown := r.equals.Get(n); isKnown {
		r.replace(i, equal, "every path has tested that")
		return
	}
	if !r.reuse(i, n) && !r.completeArithmetic(i, n) {
		r.lead(i, n)
	}
}

// visitReader handles a call that only reads memory.
func (r *round) visitReader(call *ir.Instr) {
	n := r.numbers.OfKey(r.numbers.Key(call))
	earlier, isCalled := r.leaders.Get(n)
	disturbs := func(i *ir.Instr) bool { return r.search.Alias.Disturbs(i, call) }
	if !isCalled || !r.usesMemory() || !memdep.NoneBetween(earlier, call, disturbs) || !r.reuse(call, n) {
		r.leaders.Set(n, call) // It keeps a number of its own, since another like it may give something else.
	}
}

func (r *round) usesMemory() bool { return r.Switch("memdep", true) || r.Has("memoryssa") }

// reuse replaces an instruction by the leader of its number, if there is one.
func (r *round) reuse(i *ir.Instr, n number.Number) bool {
	leader, isLed := r.leaders.Get(n)
	if isLed {
		motion.Merge(leader, i)
		r.replace(i, leader, "%s has computed the same", blame.Name(r.Context, leader))
	}
	return isLed
}

func (r *round) lead(i *ir.Instr, n number.Number) {
	r.numbers.Set(i, n)
	r.leaders.Set(n, i)
	r.members[n] = append(r.members[n], i)
}

func (r *round) replace(i *ir.Instr, v ir.Value, why string, args ...any) {
	if r.Wants(pass.Done) {
		r.Remarkf(i.Range.Or(r.f.Range), "'%s' is replaced by %s: %s", r.Quote(i), r.spell(v), r.Sprintf(why, args...))
	}
	r.noteChangeFor(i)
	ir.ReplaceAllUses(i, v)
	r.eraser.Erase(i)
}

// spell names a value for a remark. A new instruction has no number yet.
func (r *round) spell(v ir.Value) string {
	if i := ir.MadeBy(v, ir.OpPhi); i != nil {
		return r.Sprintf("a phi in %s", i.Block())
	}
	return r.Sprintf("%s", v)
}

// noteChangeFor asks for another round if the walk has passed a user of an instruction that is about to go.
func (r *round) noteChangeFor(i *ir.Instr) {
	r.changed = true
	for use := range i.Uses() {
		user := use.Instr()
		r.wantsAgain = r.wantsAgain || user.Op == ir.OpPhi && r.isVisited[user.Block().ID()]
	}
	for _, operand := range i.Operands() {
		r.wantsAgain = r.wantsAgain || pointer.OperationOf(operand).Op == ir.OpLoad // It may be left unused.
	}
	// A store through it, later in a loop, may now be seen to miss an earlier load.
	r.wantsAgain = r.wantsAgain || i.Type().IsPointer() && len(r.f.Blocks) > 1
}

func (r *round) splitEdges() {
	done := map[edge]bool{}
	for _, e := range r.toSplit {
		if !done[e] {
			done[e] = true
			r.Remarkf(cfgedit.Place(e.to), "the edge from %s to %s gets a block of its own", e.from, e.to)
			cfgedit.Split(e.to, cfgedit.Suffixed(e.from.Name(), "."+e.to.Name()+"_crit_edge"), e.from)
		}
	}
	if len(done) > 0 {
		r.Analyses.FunctionChanged(r.f, analysis.None)
		r.changed = true
		r.wantsAgain = true
	}
}
