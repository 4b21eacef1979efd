// Package instcombine rewrites instructions into fewer or plainer ones.
//
// Most of what it knows is in the folder "rules", as pairs of IR functions that docs/rules.md explains. A user's rules
// come before those (user.go). The other files have what cannot be a rule:
//
//	facts.go       flags and predicates that follow from known bits and ranges
//	demand.go      work whose bits nothing looks at
//	logic.go       comparisons that merge or turn round
//	choice.go      operations that move into selects and phis
//	phi.go         phis that are useless, and operations that move out of them
//	address.go     getelementptr, and casts of pointers
//	memory.go      loads and stores that stand close together
//	allocation.go  memory that is never read, or only a copy of a constant
//	call.go        intrinsics
//	library.go     the C library
//
// Each step takes the instruction in hand and returns a [result], which is empty if the step does not apply. What it
// builds goes before that instruction. remarks.go puts results and near misses into words.
package instcombine

import (
	"embed"
	"sync"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/internal/rule"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is instcombine. It always goes on until nothing changes, so LLVM's options are accepted and change nothing.
var Pass = pass.Pass{
	Name:        "instcombine",
	Description: "rewrite instructions into fewer or plainer ones, by rules that are proved",
	Options:     []string{"max-iterations=", "verify-fixpoint"},
	Preserves:   analysis.ControlFlow,
	OnFunction:  func(c *pass.Context, f *ir.Function) bool { return run(c, f, nil) },
}

//go:embed rules/*.ll
var ruleFiles embed.FS

var loaded struct {
	sync.Once
	*rule.Set
}

func ownRules() *rule.Set {
	loaded.Do(func() { loaded.Set = rule.Load(ruleFiles) })
	return loaded.Set
}

// A combiner is the work on one function.
type combiner struct {
	*pass.Context
	// Query and Builder are at the instruction in hand.
	known.Query
	ir.Builder
	f       *ir.Function
	layout  *ir.Layout
	eraser  *erase.Eraser
	work    simplify.Worklist
	matcher rule.Matcher
	// user is nil unless the user has rules.
	user *userRules
	// latest has the rules of the last few rewrites, and nil for one that was made by none.
	latest   [8]*rule.Rule
	rewrites int
}

// A function may take this many rewrites for each of its instructions. Rules that undo each other never end.
const rewritesEach = 100

// run meets each instruction after its operands, and again whenever something near it has changed.
func run(context *pass.Context, f *ir.Function, user *userRules) (changed bool) {
	c := &combiner{Context: context, f: f, layout: f.Module().Layout(), eraser: erase.New(f), user: user}
	defer c.eraser.Settle()
	c.Dom = context.Analyses.Dominators(f)
	c.matcher.MayBuild = true
	limit := 0
	for _, b := range cfg.ReversePostorder(f) {
		for i := range b.Instrs() {
			c.work.Add(i)
			limit += rewritesEach
		}
	}
	for i := range c.work.Drain() {
		switch {
		case c.eraser.IsDead(i):
			c.erase(i)
			changed = true
		case c.Dom.Reaches(i.Block()):
			c.visit(i)
		}
		if c.rewrites > limit {
			c.reportLoop()
			return true
		}
	}
	if c.Wants(pass.Missed) {
		c.explainMisses()
	}
	return changed || c.rewrites > 0
}

// A result is a simpler value, with its reason. If that is the instruction in hand, it was changed where it stands.
type result = simplify.Result

// because makes a result of a value, which may be nil, and its reason.
var because = simplify.Because

// visit makes one rewrite of an instruction, if any applies.
func (c *combiner) visit(i *ir.Instr) {
	c.At = i
	c.Builder = ir.Builder{Point: ir.Before(i), Range: i.Range}
	c.matcher.Query = c.Query
	var before string
	if c.Wants(pass.Done) {
		before = c.Quote(i)
	}
	previous := i.Prev()
	r := c.rewrite(i)
	if r.Value == nil {
		return
	}
	c.latest[c.rewrites%len(c.latest)] = r.Rule
	c.rewrites++
	isNew := c.queueNew(previous, i, r.Value)
	if isNew && i.Name() != "" {
		r.Value.(*ir.Instr).SetName(i.Name())
	}
	if !c.Wants(pass.Done) {
		c.replace(i, r.Value)
		return
	}
	description := c.describe(i, before, r, isNew)
	c.replace(i, r.Value)
	c.Madef(i.Range.Or(c.f.Range), "%s", description)
}

// replace puts a value in the place of an instruction, unless that is gone already or was changed where it stands.
func (c *combiner) replace(i *ir.Instr, v ir.Value) {
	if i.Block() == nil {
		return
	}
	c.queueUsers(i)
	if v == i {
		c.work.Add(i)
		return
	}
	ir.ReplaceAllUses(i, v)
	c.erase(i)
}

// queueNew queues the instructions that a rewrite has put before i, and reports whether v is among them.
func (c *combiner) queueNew(previous, i *ir.Instr, v ir.Value) (isNew bool) {
	if i.Block() == nil || previous != nil && previous.Block() == nil {
		return false
	}
	made := i.Block().First()
	if previous != nil {
		made = previous.Next()
	}
	for ; made != nil && made != i; made = made.Next() {
		c.work.Add(made)
		isNew = isNew || made == v
	}
	return isNew
}

// queueUsers queues those of i, and theirs, since most rules are two or three instructions deep.
func (c *combiner) queueUsers(i *ir.Instr) {
	for use := range i.Uses() {
		c.work.Add(use.User())
		if only := onlyUser(use.User()); only != nil {
			c.work.Add(only)
		}
	}
}

// rewrite tries each way to improve an instruction, the most far-reaching first.
func (c *combiner) rewrite(i *ir.Instr) result {
	if c.user != nil {
		if r := c.byRule(i, c.user.Set); r.Value != nil {
			return r
		}
	}
	if i.HasUses() {
		if r := simplify.Explain(i, c.Dom); r.Value != nil {
			return r
		}
	}
	for _, step := range [...]func(*combiner, *ir.Instr) result{
		(*combiner).order, (*combiner).byOpcode, (*combiner).byOwnRule, (*combiner).throughChoice,
		(*combiner).byDemand, (*combiner).byFacts,
	} {
		if r := step(c, i); r.Value != nil {
			return r
		}
	}
	return result{}
}

func (c *combiner) byOwnRule(i *ir.Instr) result { return c.byRule(i, ownRules()) }

// byRule applies the first of some rules that matches. A user's must first be proved at the types in hand.
func (c *combiner) byRule(i *ir.Instr, rules *rule.Set) result {
	c.matcher.Admit = nil
	if rules != ownRules() {
		c.matcher.Admit = c.admit
	}
	r := c.matcher.Find(rules, i)
	if r == nil {
		return result{}
	}
	return result{Value: c.matcher.Build(&c.Builder), Rule: r}
}

// byOpcode tries the step that is written for an instruction's kind.
func (c *combiner) byOpcode(i *ir.Instr) result {
	switch i.Op {
	case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpSelect:
		return c.logic(i)
	case ir.OpBr:
		return c.branch(i)
	case ir.OpICmp:
		return c.comparePointers(i)
	case ir.OpSub:
		return c.pointerDifference(i)
	case ir.OpPhi:
		return c.phi(i)
	case ir.OpGetElementPtr:
		return c.address(i)
	case ir.OpBitCast, ir.OpIntToPtr, ir.OpPtrToInt:
		return c.cast(i)
	case ir.OpAlloca:
		return c.variable(i)
	case ir.OpLoad:
		return c.load(i)
	case ir.OpStore:
		return c.store(i)
	case ir.OpCall:
		return c.call(i)
	case ir.OpExtractValue:
		return c.field(i)
	}
	return result{}
}

// erase removes an instruction that has no uses. Its operands may now be dead, or have one use left.
func (c *combiner) erase(i *ir.Instr) {
	var buffer [4]ir.Value
	operands := buffer[:0]
	for _, operand := range i.Operands() {
		operands = append(operands, operand)
	}
	c.eraser.Erase(i)
	for _, operand := range operands {
		c.lostUse(operand)
	}
}

// lostUse queues a value, which may now be dead, and its last user, for which a rule may now be worth it.
func (c *combiner) lostUse(v ir.Value) {
	c.work.Add(v)
	if only := onlyUser(v); only != nil {
		c.work.Add(only)
	}
}

// setOperand changes an instruction where it stands.
func (c *combiner) setOperand(i *ir.Instr, n int, v ir.Value) {
	old := i.Operand(n)
	i.SetOperand(n, v)
	c.lostUse(old)
}

// onlyUser is [ir.OnlyUser] for a value that goes when its last use does: an instruction.
func onlyUser(v ir.Value) *ir.Instr {
	if _, isInstr := v.(*ir.Instr); !isInstr {
		return nil
	}
	return ir.OnlyUser(v)
}

// soleUse returns the instruction that computes v if it has one use and one of some opcodes, or else nil.
func soleUse(v ir.Value, ops ...ir.Opcode) *ir.Instr {
	if onlyUser(v) == nil {
		return nil
	}
	return ir.MadeBy(v, ops...)
}

// removed erases the instruction in hand.
func (c *combiner) removed(i *ir.Instr, reason string) result {
	c.erase(i)
	return because(i, reason)
}

// beside returns a builder for what is to take the place of another instruction than the one in hand.
func (c *combiner) beside(i *ir.Instr) *ir.Builder {
	return &ir.Builder{Point: ir.Before(i), Range: i.Range}
}
