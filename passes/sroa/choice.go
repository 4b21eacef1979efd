package sroa

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/memdep"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/motion"
	"github.com/heddle-ir/heddle/passes/internal/reshape"
)

// maxEdges bounds the entries of a phi whose loads are moved to its predecessors.
const maxEdges = 64

// unfoldChoices makes the accesses through phis and selects of an alloca's address choose among values instead.
func (r *replacement) unfoldChoices(s *survey) (changed bool) {
	for _, choice := range s.choices {
		if choice.Block() == nil || choice.NumOperands() > 2*maxEdges {
			continue
		}
		if only := onlyChoice(choice); only != nil {
			ir.ReplaceAllUses(choice, only)
		}
		for _, user := range usersOf(choice) {
			if user.Block() != nil && r.unfoldUser(choice, user) {
				changed = true
			}
		}
		if !choice.HasUses() {
			for _, address := range pointer.Choices(choice) {
				r.queueOther(pointer.Base(address), s.alloca)
			}
			choice.Erase()
			changed = true
		}
	}
	r.changed = r.changed || changed
	return changed
}

// queueOther queues an alloca, unless it is the one in hand.
func (r *replacement) queueOther(v ir.Value, present *ir.Instr) {
	if v != present {
		r.queue(v)
	}
}

// onlyChoice returns the value that a phi or a select is sure to pick, or nil.
func onlyChoice(choice *ir.Instr) ir.Value {
	choices := pointer.Choices(choice)
	if condition, isConstant := choice.Operand(0).(ir.ConstInt); isConstant {
		if ir.IsZero(condition) {
			return choices[1]
		}
		return choices[0]
	}
	if len(slices.Compact(choices)) == 1 {
		return choices[0]
	}
	return nil
}

// unfoldUser repeats a user of a phi or a select for each of the choices, if that is safe.
//
//	load (select %c, %a, %b)   becomes   select %c, (load %a), (load %b)
func (r *replacement) unfoldUser(choice, user *ir.Instr) bool {
	isStep := false // a getelementptr by a constant
	if user.Op == ir.OpGetElementPtr {
		_, isStep = pointer.Offset(r.layout, pointer.OperationOf(user))
	}
	isAccess := user.Op == ir.OpLoad || user.Op == ir.OpStore && user.Operand(0) != choice
	if !isStep && (!isAccess || !effect.IsPlain(user)) {
		return false
	}
	var result ir.Value
	switch {
	case choice.Op == ir.OpPhi && r.canMoveToEdges(choice, user):
		result = r.onEdges(choice, user)
	case choice.Op == ir.OpPhi:
		return false
	case isStep || user.Op == ir.OpLoad && r.canLoad(user, choice.Operand(1)) && r.canLoad(user, choice.Operand(2)):
		b := reshape.NewBuilder(ir.Before(user), user)
		then := speculate(user, choice.Operand(1), b.Point)
		otherwise := speculate(user, choice.Operand(2), b.Point)
		result = b.Located(b.Select(choice.Operand(0), then, otherwise).Named(user.Name()))
	case r.Has("preserve-cfg") || r.branches == maxBranches:
		return false
	default:
		result = r.inBranches(choice, user)
	}
	r.Remarkf(user.Range.Or(r.f.Range), "the %s is made for each address that %s may pick", user.Op,
		blame.Name(r.Context, choice))
	user.ReplaceWith(result)
	return true
}

func (r *replacement) canLoad(load *ir.Instr, address ir.Value) bool {
	return motion.CanLoad(r.f, address, load.Type(), load.Align)
}

// repeat puts at a point a copy of a load, a store or a getelementptr with another address.
func repeat(user *ir.Instr, address ir.Value, at ir.Point) *ir.Instr {
	twin := user.Clone()
	operand := 0
	if user.Op == ir.OpStore {
		operand = 1
	}
	twin.SetOperand(operand, address)
	twin.Verbatim = false
	at.Block.Insert(twin, at.Before)
	return twin
}

// speculate is [repeat] for a copy that may run where the user would not have.
func speculate(user *ir.Instr, address ir.Value, at ir.Point) *ir.Instr {
	twin := repeat(user, address, at)
	motion.Speculated(twin)
	return twin
}

// canMoveToEdges reports whether a user of a phi may run at the end of each predecessor instead.
func (r *replacement) canMoveToEdges(phi, user *ir.Instr) bool {
	isBarrier := func(i *ir.Instr) bool { return effect.Access(i)&ir.WriteAccess != 0 || !effect.GoesOn(i) }
	comesFirst := user.Block() == phi.Block() && memdep.NoneBetween(phi, user, isBarrier)
	if user.Op == ir.OpStore || user.Op == ir.OpLoad && !comesFirst {
		return false
	}
	for address, pred := range phi.Incoming() {
		end := pred.Terminator()
		base, _ := pointer.Split(r.layout, address)
		origin, isComputed := base.(*ir.Instr)
		isFixed := !isComputed || origin.Op == ir.OpAlloca
		switch {
		case end.Op != ir.OpBr && end.Op != ir.OpSwitch:
			return false
		case user.Op == ir.OpLoad && end.NumOperands() > 1 && !r.canLoad(user, address):
			return false
		case user.Op == ir.OpGetElementPtr && !isFixed:
			return false // A pointer that steps through an array would be unfolded for ever.
		}
	}
	return true
}

// onEdges repeats a user of a phi at the end of each predecessor, and returns a phi of the results.
func (r *replacement) onEdges(phi, user *ir.Instr) ir.Value {
	b := reshape.NewBuilder(ir.Before(phi), user)
	joined := b.Phi(user.Type()).Named(user.Name())
	for address, pred := range phi.Incoming() {
		value := joined.IncomingFrom(pred)
		if value == nil {
			value = speculate(user, address, ir.Before(pred.Terminator()))
		}
		joined.AddOperands(value, pred)
	}
	return joined
}

// inBranches branches on the condition of a select, and repeats a load or a store on both sides.
func (r *replacement) inBranches(choice, user *ir.Instr) ir.Value {
	r.branches++
	head := user.Block()
	if head == r.f.Entry() {
		r.moveAllocasBefore(user)
	}
	tail := head.Split(user, "")
	b := reshape.NewBuilder(ir.AtEnd(head), user)
	condition := choice.Operand(0)
	if known.Undefined(condition) != nil {
		condition = b.Located(b.Unary(ir.OpFreeze, condition)) // One may select on undef, but not branch on it.
	}
	branch := b.Located(b.CondBr(condition, tail, tail))
	var entries []ir.Value
	// A select has its two values, and a br its two targets, as operands 1 and 2.
	for n := 1; n <= 2; n++ {
		address := choice.Operand(n)
		if user.Op == ir.OpLoad && r.canLoad(user, address) {
			entries = append(entries, speculate(user, address, ir.Before(branch)), head)
			continue
		}
		side := ir.NewBlock("")
		r.f.InsertBlock(slices.Index(r.f.Blocks, tail), side)
		branch.SetOperand(n, side)
		b.Point = ir.AtEnd(side)
		entries = append(entries, repeat(user, address, b.Point), side)
		b.Located(b.Br(tail))
	}
	r.Analyses.FunctionChanged(r.f, analysis.None)
	if user.Op == ir.OpStore {
		return ir.Poison(ir.Void)
	}
	b.Point = ir.Before(user)
	joined := b.Phi(user.Type()).Named(user.Name())
	joined.AddOperands(entries...)
	return joined
}

// moveAllocasBefore keeps in the entry block the allocas that come after an instruction at which it is to be split.
func (r *replacement) moveAllocasBefore(first *ir.Instr) {
	for i := first; i != nil; {
		next := i.Next()
		if i.Op == ir.OpAlloca && r.sizeOf(i) > 0 {
			first.Block().Insert(i, first)
		}
		i = next
	}
}
