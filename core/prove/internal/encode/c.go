package encode

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// This file has what C forbids and its IR does not. It applies under [Options.DefinedInputs].

// holdToC takes in what C says of an instruction's result.
//
// An overflow is only poison in IR, which the source could return or store where the target may not branch on it. In C
// it is undefined at once, and so excuses the target. That a _Bool in memory is 0 or 1 is a fact about the inputs.
func (s *side) holdToC(instr *ir.Instr, result Value) {
	if !instr.Type().IsInt() && !instr.Type().IsPointer() {
		return
	}
	switch {
	case instr.Op == ir.OpLoad && instr.Metadata.Get("range") != nil:
		byteRead := s.fixed(result)[0].Bits
		s.excluded = s.excluded.Or(s.active().And(byteRead.Like(1).ULess(byteRead)))
	case s.isSource() && mayOverflow(instr) && !result[0].Poison.IsZero():
		s.hazard(s.fixed(result)[0].Poison, "the result is out of range")
	}
}

// mayOverflow reports whether an instruction is one whose poison stands for undefined behaviour of C.
func mayOverflow(instr *ir.Instr) bool {
	switch instr.Op {
	case ir.OpFPToSI, ir.OpFPToUI, ir.OpGetElementPtr, ir.OpCall:
		return true
	}
	return instr.Op.IsBinary()
}

// caveatsOfC returns the faults that the target may have without any trace in its IR.
func (w *world) caveatsOfC() []Caveat {
	return []Caveat{
		{Assumption: "the target has no overflow whose result it ignores", When: w.hidesOverflow},
		{Assumption: NoSignedShiftOverflows, When: w.target.shiftOverflows},
		{Assumption: "the target runs past no inner array or member", When: w.target.mayLeaveMember},
		{Assumption: "the target accesses memory only as types that C allows there", When: w.mayPunInC},
		{Assumption: "the target orders only pointers into one object", When: w.ordersStrangers},
	}
}

// ordersStrangers says that the target compares pointers into two objects with < or the like, and the source does not.
func (w *world) ordersStrangers() *term.Term {
	does := func(s *side) *term.Term {
		isFault := w.b.False
		for _, step := range s.Steps {
			instr := step.Instr
			isOrdering := instr.Op == ir.OpICmp && instr.Pred != ir.IntEQ && instr.Pred != ir.IntNE
			if isOrdering && instr.Operand(0).Type().IsPointer() {
				isFault = isFault.Or(step.When.And(step.Operands[0][0].Object.Ne(step.Operands[1][0].Object)))
			}
		}
		return isFault
	}
	return does(w.target).AndNot(does(w.source))
}

// hidesOverflow says that arithmetic gives poison in the target, and nowhere in the source.
func (w *world) hidesOverflow() *term.Term {
	inSource := w.source.overflows()
	isFault := w.b.False
	for _, when := range w.target.overflows() {
		if !slices.Contains(inSource, when) {
			isFault = isFault.Or(when)
		}
	}
	for _, when := range inSource {
		isFault = isFault.AndNot(when)
	}
	return isFault
}

// overflows returns, for each piece of arithmetic, when it makes poison of operands that are not.
func (s *side) overflows() (conditions []*term.Term) {
	for _, step := range s.Steps {
		op := step.Instr.Op
		if !op.IsBinary() && op != ir.OpFPToSI && op != ir.OpFPToUI {
			continue
		}
		for i, lane := range step.Result {
			when := step.When.And(lane.Poison)
			for _, operand := range step.Operands {
				when = when.AndNot(operand[i].Poison)
			}
			if !when.IsZero() {
				conditions = append(conditions, when)
			}
		}
	}
	return conditions
}

// NoSignedShiftOverflows is an assumption about C, whose IR is the same for a signed << as for an unsigned one.
const NoSignedShiftOverflows = "no << in the target overflows a signed number"

// ShiftsLeft reports whether a function has a shl.
func ShiftsLeft(fn *ir.Function) bool {
	for _, block := range fn.Blocks {
		for instr := range block.Instrs() {
			if instr.Op == ir.OpShl {
				return true
			}
		}
	}
	return false
}

// shiftOverflows says that a shl would overflow if its operand were signed.
func (s *side) shiftOverflows() *term.Term {
	isFault := s.b.False
	for _, step := range s.Steps {
		if step.Instr.Op != ir.OpShl {
			continue
		}
		for i, x := range step.Operands[0] {
			wraps := overflows(ir.OpShl, true, x.Bits, step.Operands[1][i].Bits)
			isFault = isFault.Or(step.When.And(wraps.Or(x.Bits.Sign())))
		}
	}
	return isFault
}

// mayLeaveMember says that an index lies outside its array, or that a pointer to a member is moved.
func (s *side) mayLeaveMember() *term.Term {
	mayLeave := s.b.False
	for _, step := range s.Steps {
		gep := step.Instr
		if gep.Op != ir.OpGetElementPtr || len(step.Operands) < 2 {
			continue
		}
		if base, ok := gep.Operand(0).(*ir.Instr); ok && base.Op == ir.OpGetElementPtr && base.ElemType.IsAggregate() {
			mayLeave = mayLeave.Or(step.When.And(step.Operands[1][0].Bits.Any()))
		}
		t := gep.ElemType
		for _, operand := range step.Operands[2:] {
			index := operand[0].Bits
			if t.Kind() == ir.StructKind {
				field, _ := index.Small()
				t = t.Fields()[field]
				continue
			}
			isOutside := s.address(t.Len()).UAtMost(index.ResizeSigned(s.addressBits))
			mayLeave = mayLeave.Or(step.When.And(isOutside))
			t = t.Elem()
		}
	}
	return mayLeave
}

// mayPunInC says that the target accesses an object as a type other than char, unless the source vouches for that type
// there. A local must just be accessed as one type at each place.
func (w *world) mayPunInC() *term.Term {
	type objectAs struct {
		id *term.Term
		t  *ir.Type
	}
	isVouchedFor := map[objectAs]bool{}
	for _, a := range w.source.typed {
		isVouchedFor[objectAs{id: a.at.object, t: a.t}] = true
	}
	stored := w.target.storedTypes()
	return w.b.Bool(slices.ContainsFunc(w.target.typed, func(a typedAccess) bool {
		isStoredAsOther := slices.ContainsFunc(stored[a.at], func(t *ir.Type) bool { return t != a.t })
		isNew := !isLocal(a.at.object).IsOnes() && !isVouchedFor[objectAs{id: a.at.object, t: a.t}]
		return a.t != ir.I8 && (isStoredAsOther || isNew)
	}))
}
