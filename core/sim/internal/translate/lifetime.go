package translate

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

func isLifeStart(instr *ir.Instr) bool { return callsIntrinsic(instr, "lifetime.start") }
func isLifeEnd(instr *ir.Instr) bool   { return callsIntrinsic(instr, "lifetime.end") }

// marked returns the alloca of a lifetime marker, or nil if it marks poison.
func marked(marker *ir.Instr) *ir.Instr {
	alloca, _ := marker.Arg(0).(*ir.Instr)
	return alloca
}

// markedVariables returns the variables in registers that a lifetime marker is for.
func (f *function) markedVariables(marker *ir.Instr) []*variable {
	switch v := f.variableAt(marker.Arg(0)); {
	case v == nil:
		return nil
	case v.whole != nil:
		return v.whole
	default:
		return []*variable{v}
	}
}

// isRenewed reports whether each life of an alloca is a new object, so that a pointer from an earlier
// one dangles. In C it is. In IR the address stays the same, and an optimiser may rely on that.
func (f *function) isRenewed(alloca *ir.Instr) bool {
	if !f.fn.Attrs.Fn.Has(ir.AttrOptNone) && !alloca.Verbatim {
		return false
	}
	for use := range alloca.Uses() {
		if isLifeEnd(use.Instr()) {
			return true
		}
	}
	return false
}

// mayBeReentered reports whether a function has a call that is marked as returning twice, as clang marks setjmp's.
func mayBeReentered(fn *ir.Function) bool {
	for instr := range fn.Instrs() {
		if instr.Op.IsCall() && instr.Call.Attrs.Fn.Has(ir.AttrReturnsTwice) {
			return true
		}
	}
	return false
}

// assignPlaces gives each renewed alloca in memory a register for its place among the thread's allocas.
func (f *function) assignPlaces() {
	f.places = map[*ir.Instr]reg{}
	for instr := range f.fn.Entry().Instrs() {
		if instr.Op == ir.OpAlloca && f.variables[instr.ID()] == nil && f.isRenewed(instr) {
			f.places[instr] = f.pool
			f.pool++
		}
	}
}

func (f *function) startLife() {
	alloca := marked(f.instr)
	if alloca == nil {
		return
	}
	if v := f.variableAt(alloca); v != nil {
		if v.written != 0 {
			f.move(v.written, f.constant(0), 1)
		}
		return
	}
	if place, isRenewed := f.places[alloca]; isRenewed {
		f.emit(bytecode.Instr{Op: bytecode.Renew, A: f.value(alloca), B: place})
		return
	}
	in := bytecode.Instr{Op: bytecode.Reopen, B: f.value(alloca)}
	if size := f.layout.Size(alloca.ElemType); isSingleAlloca(alloca) && size <= math.MaxUint8 {
		in.Size = uint8(size)
	}
	f.emit(in)
}

// endLife has nothing to do for a variable in a register, since no path uses one after its end.
// Nor does a life end where longjmp may come back into it, which clang does not provide for.
func (f *function) endLife() {
	if alloca := marked(f.instr); alloca != nil && f.variableAt(alloca) == nil && !f.isReentered {
		f.emit(bytecode.Instr{Op: bytecode.Close, B: f.value(alloca)})
	}
}
