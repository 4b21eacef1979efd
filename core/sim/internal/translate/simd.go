package translate

import (
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// The machine checks that the iterations of a simd loop, its lanes, could run side by side. For that it
// needs a Lanes instruction where the loop begins, turns and ends, and to know which allocas are each lane's own.

// laneMarks are the values of the metadata heddle.omp.simd, which our front end puts on branches.
var laneMarks = map[ir.Metadata]bytecode.LaneMark{
	ir.MDString("begin"):       bytecode.LanesBegin,
	ir.MDString("next"):        bytecode.LanesNext,
	ir.MDString("end"):         bytecode.LanesEnd,
	ir.MDString("ordered"):     bytecode.LanesJoin,
	ir.MDString("end ordered"): bytecode.LanesPart,
}

// findSimd notes the Lanes instructions that must come before some of the function's own.
func (f *function) findSimd() {
	f.simdMarks = map[*ir.Instr][]bytecode.Instr{}
	hasClangLoop := false
	for instr := range f.fn.Instrs() {
		switch node := instr.Metadata.Get("heddle.omp.simd"); {
		case node != nil && len(node.Operands) > 0:
			f.mark(instr, laneMarks[node.Operands[0]], lastNumber(node))
		case instr.Metadata.Get("heddle.omp.lane") != nil:
			f.LanePrivate[instr] = true
		case closesClangSimd(instr):
			hasClangLoop = true
		}
	}
	if hasClangLoop && len(f.simdMarks) == 0 {
		isLatch := func(b *ir.Block) bool { return closesClangSimd(b.Terminator()) }
		for _, loop := range loops.Find(f.fn, isLatch) {
			f.markClangLoop(loop)
		}
	}
}

func closesClangSimd(branch *ir.Instr) bool {
	_, isSimd := clangSafelen(branch)
	return isSimd
}

func (f *function) mark(before *ir.Instr, mark bytecode.LaneMark, safelen uint64) {
	f.simdMarks[before] = append(f.simdMarks[before], bytecode.Instr{Op: bytecode.Lanes, B: mark, Imm: safelen})
	f.HasSimd = true
}

// lastNumber returns a node's last operand, or 0 if that is no integer.
func lastNumber(node *ir.MDNode) uint64 {
	number, _ := ir.ValueOf(node.Operands[len(node.Operands)-1]).(ir.ConstInt)
	return number.Uint64()
}

// clangSafelen reads the hints on the back edge of a loop that clang has made
// for a simd directive and not optimised. Ordinary loops must make progress,
// and clang gives safelen as the vector width.
func clangSafelen(latch *ir.Instr) (safelen uint64, simd bool) {
	loop := latch.Metadata.Get("llvm.loop")
	if loop == nil || !latch.Func().Attrs.Fn.Has(ir.AttrOptNone) {
		return 0, false
	}
	hints := map[ir.Metadata]uint64{}
	for _, operand := range loop.Operands {
		if hint, ok := operand.(*ir.MDNode); ok && hint != loop && hint.Kind == "" && len(hint.Operands) > 0 {
			hints[hint.Operands[0]] = lastNumber(hint)
		}
	}
	_, ordinary := hints[ir.MDString("llvm.loop.mustprogress")]
	_, parallel := hints[ir.MDString("llvm.loop.parallel_accesses")]
	if !parallel {
		safelen = hints[ir.MDString("llvm.loop.vectorize.width")]
	}
	vectorize := hints[ir.MDString("llvm.loop.vectorize.enable")] == 1
	return safelen, !ordinary && vectorize && (parallel || safelen > 1)
}

// markClangLoop relies on the shape of clang's loops: the header starts by
// loading the counter, and the allocas after the counter's are the construct's own.
func (f *function) markClangLoop(loop *loops.Loop) {
	counter, ok := loop.Header.First().Address().(*ir.Instr)
	if !ok || counter.Op != ir.OpAlloca {
		return
	}
	for own := counter; own != nil && own.Op == ir.OpAlloca; own = own.Next() {
		f.LanePrivate[own] = true
	}
	safelen, _ := clangSafelen(loop.Latch.Terminator())
	for from := range loop.Header.Predecessors() {
		if loop.Contains(from) {
			f.mark(from.Terminator(), bytecode.LanesNext, 0)
		} else {
			f.mark(from.Terminator(), bytecode.LanesBegin, safelen)
		}
	}
	for _, exit := range loop.Exits() {
		f.mark(exit.To.FirstNonPhi(), bytecode.LanesEnd, 0)
	}
}
