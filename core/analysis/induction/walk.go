package induction

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Walk is an address that moves by the same number of bytes in every iteration. In iteration k it is
//
//	Base + terms + offset + k·Step
type Walk struct {
	// Base is a pointer from before the loop.
	Base   ir.Value
	Step   int64
	offset int64
	terms  []term
}

// A term is a multiple of an integer from before the loop, which is read as signed.
type term struct {
	value ir.Value
	scale int64
}

// maxStep bounds steps and distances, so that sums of a few of them cannot overflow.
const maxStep = 1 << 40

// Walk reports whether an address is one. It follows both indices and pointers that are stepped.
func (a *Analysis) Walk(address ir.Value) (w Walk, isWalk bool) {
	layout := a.loop.Header.Func().Module().Layout()
	if !address.Type().IsPointer() || layout.IndexBits(address.Type().AddrSpace()) != 64 {
		return Walk{}, false
	}
	isWalk = true
	for range maxDepth {
		if phi := ir.MadeBy(address, ir.OpPhi); phi != nil && phi.Block() == a.loop.Header {
			moved, step := pointer.Split(layout, phi.IncomingFrom(a.latch))
			isWalk = isWalk && moved == phi
			w.Step += step
			address = phi.IncomingFrom(a.preheader)
		}
		gep := pointer.OperationOf(address)
		if gep.Op != ir.OpGetElementPtr || pointer.IsScalable(gep.ElemType) {
			break
		}
		pointer.EachIndex(layout, gep, func(index ir.Value, bytes uint64, isField, _ bool) {
			if isField {
				w.offset += int64(bytes)
			} else if !a.addIndex(&w, index, int64(bytes), 0) {
				isWalk = false
			}
		})
		address = gep.Operand(0)
	}
	w.Base = address
	return w, isWalk && a.loop.IsInvariant(address) && -maxStep < w.Step && w.Step < maxStep
}

// Stride returns how far a walk moves in an iteration, in either direction.
func (w Walk) Stride() int64 { return max(w.Step, -w.Step) }

// DistanceTo returns how many bytes another walk lies above this one, if that is the same in every iteration.
func (w Walk) DistanceTo(other Walk) (bytes int64, isKnown bool) {
	lacks := func(t term) bool { return !slices.Contains(other.terms, t) }
	isParallel := w.Base == other.Base && w.Step == other.Step &&
		len(w.terms) == len(other.terms) && !slices.ContainsFunc(w.terms, lacks)
	bytes = other.offset - w.offset
	return bytes, isParallel && -maxStep < bytes && bytes < maxStep
}

// addIndex adds a multiple of an integer to a walk, and reports whether that still is one.
func (a *Analysis) addIndex(w *Walk, v ir.Value, scale int64, depth int) bool {
	if !isFollowed(v.Type()) {
		return false
	}
	if constant, isConstant := v.(ir.ConstInt); isConstant {
		w.offset += scale * constant.Int64()
		return true
	}
	if variable, isVariable := a.Variable(v); isVariable {
		step, isConstant := variable.Step.(ir.ConstInt)
		if !isConstant || !cannotWrap(variable.Next) {
			return false
		}
		if variable.Next.Op == ir.OpSub {
			w.Step -= scale * step.Int64()
		} else {
			w.Step += scale * step.Int64()
		}
		return a.addIndex(w, variable.Start, scale, depth+1)
	}
	if i, isInstr := v.(*ir.Instr); isInstr && depth < maxDepth {
		if factors := a.factors(i); factors != nil {
			for n, factor := range factors {
				if !a.addIndex(w, i.Operand(n), scale*factor, depth+1) {
					return false
				}
			}
			return true
		}
	}
	w.addTerm(v, scale)
	return a.loop.IsInvariant(v)
}

func (w *Walk) addTerm(v ir.Value, scale int64) {
	if n := slices.IndexFunc(w.terms, func(t term) bool { return t.value == v }); n >= 0 {
		w.terms[n].scale += scale
		return
	}
	w.terms = append(w.terms, term{value: v, scale: scale})
}

// factors returns those by which an instruction is a sum of its first operands, or nil if it is none.
func (a *Analysis) factors(i *ir.Instr) []int64 {
	switch {
	case i.Op == ir.OpSExt, i.Op == ir.OpZExt && i.Flags.Has(ir.NonNegative), i.Op == ir.OpTrunc && a.losesNothing(i):
		return []int64{1}
	case i.Op == ir.OpAdd && cannotWrap(i), i.Op == ir.OpOr && i.Flags.Has(ir.Disjoint):
		return []int64{1, 1}
	case i.Op == ir.OpSub && cannotWrap(i):
		return []int64{1, -1}
	case i.Op != ir.OpMul && i.Op != ir.OpShl || !cannotWrap(i):
		return nil
	}
	by, isConstant := i.Operand(1).(ir.ConstInt)
	switch {
	case !isConstant:
		return nil
	case i.Op == ir.OpShl:
		return []int64{1 << by.Uint64()}
	}
	return []int64{by.Int64()}
}

// cannotWrap reports whether some arithmetic gives the same in the width of an address.
func cannotWrap(i *ir.Instr) bool { return i.Type() == ir.I64 || i.Flags.Has(ir.NoSignedWrap) }

// losesNothing reports whether a truncation keeps a signed number as it is.
func (a *Analysis) losesNothing(trunc *ir.Instr) bool {
	if trunc.Flags.Has(ir.NoSignedWrap) {
		return true
	}
	wide := trunc.Operand(0)
	return isFollowed(wide.Type()) && a.Bounds(wide, trunc).Fits(trunc.Type().Bits()).Has(ir.NoSignedWrap)
}

// BuildFirst computes the first address of a walk, at a point on the way into the loop. The instructions are copies
// of those in the loop, but not verbatim.
func (a *Analysis) BuildFirst(b *ir.Builder, v ir.Value) ir.Value {
	if a.loop.IsInvariant(v) {
		return v
	}
	i := v.(*ir.Instr)
	if i.Op == ir.OpPhi {
		return i.IncomingFrom(a.preheader)
	}
	first := i.Clone()
	first.Verbatim = false
	for n, operand := range i.Operands() {
		first.SetOperand(n, a.BuildFirst(b, operand))
	}
	return b.Insert(first)
}
