package encode

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// A Caveat is a case that is harmless in the model, but may not be so in a real program. A proof lists its assumption
// unless the case cannot arise.
type Caveat struct {
	Assumption string
	// When builds the condition, which takes work that only a proof needs.
	When func() *term.Term
}

// Caveats returns those of a pair.
func (q *Question) Caveats() []Caveat {
	w := q.w
	caveats := []Caveat{
		{Assumption: "no other thread uses the bytes that only the target writes", When: w.inventsStore},
		{Assumption: "no object from outside can grow, as one from mmap may", When: w.mayRelyOnBounds},
		{Assumption: "no callee breaks 'noalias' on the bytes that only the target accesses", When: w.mayMeetCallee},
		{Assumption: "no pointer is made of what the target's 'ptrtoaddr' gives", When: w.mayHideProvenance},
		{Assumption: "the source loads no pointer from where it has stored an integer", When: w.source.mayLoadNumber},
	}
	if !w.DefinedInputs {
		return caveats
	}
	return append(caveats, w.caveatsOfC()...)
}

// isOnlyInTarget says that some byte from outside has an access of a sort in the target, and none in the source.
func (w *world) isOnlyInTarget(isOfSort func(a access) *term.Term) *term.Term {
	address := w.b.Var("accessed byte", w.addressBits, 0)
	object := w.b.Var("accessed object", objectBits-1, 0).Resize(objectBits)
	hits := func(a access) *term.Term {
		counts := a.when.And(isOfSort(a))
		if counts.IsZero() {
			return counts
		}
		return counts.And(a.pointer.Object.Eq(object)).And(address.Sub(a.pointer.Bits).ULess(a.size))
	}
	isShared := map[*term.Term]bool{}
	bySource, byTarget := w.b.False, w.b.False
	for _, a := range w.source.accesses {
		isShared[hits(a)] = true
		bySource = bySource.Or(hits(a))
	}
	for _, a := range w.target.accesses {
		if !isShared[hits(a)] {
			byTarget = byTarget.Or(hits(a))
		}
	}
	return byTarget.AndNot(bySource)
}

// inventsStore says that the target writes a byte from outside which the source does not, or not between the same two
// effects if those may take or release a lock. If it puts back what was there, one thread cannot tell; but it races
// with any other that uses the byte.
func (w *world) inventsStore() *term.Term {
	maySynchronise := slices.ContainsFunc(w.source.effectCalls(), func(c *call) bool {
		return c.elsewhere != ir.NoAccess && !c.attrs.Fn.Has(ir.AttrNoSync)
	})
	turn := w.b.Var("turn of the store", effectsBits, 0)
	return w.isOnlyInTarget(func(a access) *term.Term {
		isWrite := w.b.Bool(a.kind == ir.WriteAccess)
		if maySynchronise {
			return isWrite.And(a.effects.Eq(turn))
		}
		return isWrite
	})
}

// mayRelyOnBounds says that the target accesses a byte which only 'inbounds' may show to be there. The model has one
// end for an object, but for one that can grow 'inbounds' reaches beyond what may be accessed.
func (w *world) mayRelyOnBounds() *term.Term {
	if !w.source.promisesOuterBounds {
		return w.b.False
	}
	return w.isOnlyInTarget(func(access) *term.Term { return w.b.True })
}

// mayMeetCallee says that the target accesses the object of a 'noalias' parameter in a way that the source does not.
// The accesses of callees are not known, and one that gets on with the source's may clash with that.
func (w *world) mayMeetCallee() *term.Term {
	mayAccess := func(c *call) bool { return c.attrs.Fn.Memory().With(ir.InaccessibleMem, ir.NoAccess) != 0 }
	target := w.target
	mayMeet := w.b.False
	for i, attrs := range target.fn.Attrs.Params {
		if !attrs.Has(ir.AttrNoAlias) || !slices.ContainsFunc(target.calls, mayAccess) {
			continue
		}
		isBased, mustWrite := w.b.Var("is based", 1, 0), w.b.Var("must write", 1, 0)
		mayMeet = mayMeet.Or(w.isOnlyInTarget(func(a access) *term.Term {
			isInObject := a.pointer.Object.Eq(w.Arguments[i].Value[0].Object)
			hasBase := a.pointer.via.Eq(target.viaOf(i)).Eq(isBased)
			return isInObject.And(hasBase).And(mustWrite.Implies(w.b.Bool(a.kind == ir.WriteAccess)))
		}))
	}
	return mayMeet
}

// mayHideProvenance says that the target may have 'ptrtoaddr' in the place of 'ptrtoint'. The number is the same, but
// only the latter lets others make a pointer of it.
func (w *world) mayHideProvenance() *term.Term {
	has := func(s *side, op ir.Opcode) bool {
		return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Instr.Op == op })
	}
	return w.b.Bool(has(w.source, ir.OpPtrToInt) && has(w.target, ir.OpPtrToAddr))
}

// mayLoadNumber says that a pointer is loaded from where an integer was stored, as through a union, and that
// [side.restoreProvenance] may leave it without provenance. To use it would then excuse anything.
func (s *side) mayLoadNumber() *term.Term {
	mayLoad := s.b.False
	if s.storesAddress {
		return mayLoad
	}
	numbers := map[*term.Term][]*term.Term{} // It has, for each object, the addresses of the integers so far.
	for _, a := range s.typed {
		if a.isStore && a.t.Scalar().IsInt() {
			numbers[a.at.object] = append(numbers[a.at.object], a.at.address)
		}
		if a.isStore || !a.t.Scalar().IsPointer() {
			continue
		}
		for _, address := range numbers[a.at.object] {
			mayLoad = mayLoad.Or(address.Eq(a.at.address))
		}
	}
	return mayLoad
}
