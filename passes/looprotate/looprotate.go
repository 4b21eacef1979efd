// Package looprotate turns a loop that tests at its top into one that tests at its bottom:
//
//	while (c) body;   becomes   if (c) do body; while (c);
//
// An iteration then takes one branch where it took two. And the body is sure to run once the
// loop is entered, so that licm may take work out of it that could trap.
package looprotate

import (
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is loop-rotate.
var Pass = pass.Pass{
	Name:        "loop-rotate",
	Description: "move the test of a loop from its top to its bottom",
	Options:     []string{"header-duplication"},
	OnLoop:      run,
}

// maxHeader is the most instructions that are copied.
const maxHeader = 16

// A rotation is the pass at work on one loop.
type rotation struct {
	*loops.Loop
	preheader, latch *ir.Block
	// body and exit are where the header's test goes. The body is the new header.
	body, exit *ir.Block
	// first has each value of the header as it is in the first iteration.
	first cfgedit.Copies
}

func run(c *pass.Context, loop *loops.Loop) (changed bool) {
	test := loop.Header.Last()
	if !cfgedit.IsConditional(test) || cfgedit.IsLandmark(test) || !loop.IsSimplified() {
		return false
	}
	r := rotation{Loop: loop, preheader: loop.Preheader(), latch: loop.OnlyLatch(), first: cfgedit.Copies{}}
	staysIf := loop.Contains(cfgedit.Target(test, true))
	r.body = cfgedit.Target(test, staysIf)
	r.exit = cfgedit.Target(test, !staysIf)
	if loop.Contains(r.exit) || cfgedit.OnlyPredecessor(r.body) == nil || !r.isWorthIt() || !r.mayCopyHeader(c) {
		return false
	}
	c.Remarkf(cfgedit.Place(loop.Header), "the loop at %s now tests at its bottom: a copy of the test guards the entry",
		loop.Header)
	r.rotate()
	return true
}

// isWorthIt reports whether the loop has no test at its bottom yet. If it has one, rotation still
// pays if it takes a phi away: one that serves only the header's exit.
func (r *rotation) isWorthIt() bool {
	isLatchExiting := false
	for next := range r.latch.Successors() {
		isLatchExiting = isLatchExiting || !r.Contains(next)
	}
	if !isLatchExiting || r.latch == r.Header {
		return !isLatchExiting
	}
	for phi := range r.Header.Phis() {
		if isUsedOnlyIn(phi, r.exit) {
			return true
		}
	}
	return false
}

func isUsedOnlyIn(i *ir.Instr, b *ir.Block) bool {
	for use := range i.Uses() {
		if use.Instr().Block() != b {
			return false
		}
	}
	return true
}

func (r *rotation) mayCopyHeader(c *pass.Context) bool {
	limit := maxHeader
	if !c.Switch("header-duplication", true) || r.Header.Func().Attrs.Fn.Has(ir.AttrMinSize) {
		limit = 0
	}
	size := 0
	for i := r.Header.FirstNonPhi(); i != nil; i = i.Next() {
		if !cfgedit.CanCopy(i) || i.Op == ir.OpAlloca || i.Op.IsPad() {
			c.Missedf(cfgedit.Place(r.Header), i, "the loop at %s is not rotated: its %s may not be copied",
				r.Header, i.Op)
			return false
		}
		size++
	}
	if size > limit {
		c.Missedf(cfgedit.Place(r.Header), nil, "the loop at %s is not rotated: its test takes %d instructions, "+
			"and at most %d are copied", r.Header, size, limit)
	}
	return size <= limit
}

func (r *rotation) rotate() {
	if cfgedit.IsLandmark(r.preheader.Last()) {
		r.preheader = cfgedit.Split(r.Header, "", r.preheader)
	}
	cfgedit.ErasePhisOfOneEdge(r.body)
	guard, folded := r.copyHeader()
	r.carryValues()
	erase.Unused(folded...) // Only now has each first value all its uses.
	cfgedit.ErasePhisOfOneEdge(r.Header)

	r.Header.Last().Metadata.Set("llvm.loop", r.latch.Last().Metadata.Get("llvm.loop"))
	r.latch.Last().Metadata.Set("llvm.loop", nil)
	r.moveLaneMark()
	if cfgedit.Absorbable(r.latch) == r.Header {
		cfgedit.Absorb(r.latch)
	}

	outcome, isKnown := guard.Operand(0).(ir.ConstInt)
	if isKnown && cfgedit.Target(guard, !ir.IsZero(outcome)) == r.body {
		cfgedit.JumpInstead(guard, r.body)
	} else {
		cfgedit.Split(r.body, cfgedit.Suffixed(r.body.Name(), ".lr.ph"), r.preheader)
	}
}

// moveLaneMark lets a lane of a simd loop end at the test, and not at a jump before it, if no access lies between.
func (r *rotation) moveLaneMark() {
	jump := r.latch.Last()
	if cfgedit.SimdEvent(jump) != "next" || jump.NumOperands() != 1 {
		return
	}
	for i := range r.Header.Instrs() {
		if effect.Access(i) != ir.NoAccess {
			return
		}
	}
	cfgedit.Inherit(r.Header.Last(), jump, cfgedit.SimdMark)
	jump.Metadata.Set(cfgedit.SimdMark, nil)
}

// copyHeader runs the header's part of the first iteration in the preheader, and returns the copy of its test.
// What is the same in every iteration moves there. It also returns the copies for which a simpler value stands.
func (r *rotation) copyHeader() (guard *ir.Instr, folded []ir.Value) {
	jump := r.preheader.Last()
	for phi := range r.Header.Phis() {
		r.first[phi] = phi.IncomingFrom(r.preheader)
	}
	for i := range r.Header.Instrs() {
		switch {
		case i.Op == ir.OpPhi:
		case r.isHoistable(i):
			r.preheader.Insert(i, jump)
		default:
			guard = r.first.Instr(i, ir.Before(jump)).Named(cfgedit.Suffixed(i.Name(), ".first"))
			if v := simplify.Instr(guard, nil); v != nil {
				r.first[i] = v
				folded = append(folded, guard)
			}
		}
	}
	guard.Records = append(guard.Records, jump.Records...)
	jump.Erase()
	cfgedit.ForgetEdge(r.Header, r.preheader)
	for phi := range r.exit.Phis() {
		phi.AddOperands(r.first.Of(phi.IncomingFrom(r.Header)), r.preheader)
	}
	return guard, folded
}

func (r *rotation) isHoistable(i *ir.Instr) bool {
	if i.Op.IsTerminator() || i.Call != nil || effect.Access(i) != ir.NoAccess {
		return false
	}
	for _, operand := range i.Operands() {
		if !r.IsInvariant(operand) {
			return false
		}
	}
	return true
}

// carryValues gives the body a phi for each value of the header that is used after it, which is now
// either the first or that from the iteration before. The loop is closed, so no other phi is needed.
func (r *rotation) carryValues() {
	carried := cfgedit.Copies{}
	var described []*ir.MDValue
	builder := ir.Builder{Point: ir.Before(r.body.First())}
	for i := range r.Header.Instrs() {
		described = append(described, i.InMetadata()...)
		carried[i] = ir.Poison(i.Type())
		var phi *ir.Instr
		for use := range i.Uses() {
			if cfgedit.UseBlock(use) == r.Header {
				continue
			}
			if phi == nil {
				phi = builder.Phi(i.Type()).Named(i.Name())
				phi.Range = i.Range
				phi.Declared = i.Declared
			}
			use.Set(phi)
		}
		if phi != nil {
			phi.AddOperands(r.first.Of(i), r.preheader, i, r.Header)
			carried[i] = phi
		}
	}
	if len(described) > 0 {
		r.carryRecords(carried, described)
	}
}

// carryRecords makes the debug records of the body speak of its phis. Those after the loop lose their values.
func (r *rotation) carryRecords(carried cfgedit.Copies, described []*ir.MDValue) {
	var atTop []*ir.DebugRecord
	for i := range r.Header.Instrs() {
		atTop = append(atTop, carried.Records(i.Records)...)
		i.Records = cfgedit.Copies{}.Records(i.Records)
	}
	for _, b := range r.Blocks[1:] {
		for i := range b.Instrs() {
			i.Records = carried.Records(i.Records)
		}
	}
	top := r.body.FirstNonPhi()
	top.Records = append(atTop, top.Records...)
	for _, md := range described {
		md.SetValue(ir.Poison(md.Value().Type()))
	}
}
