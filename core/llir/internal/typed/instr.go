package typed

import (
	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/heddle-ir/heddle/core/ir"
)

// instr adds what an instruction becomes to the current block, after any casts that its operands need.
func (e *exporter) instr(i *ir.Instr) {
	var made any
	switch {
	case i.Call != nil:
		made = e.call(i)
	case i.Op.IsTerminator():
		made = e.terminator(i)
	case i.Op >= ir.OpAlloca && i.Op <= ir.OpAtomicRMW:
		made = e.memory(i)
	default:
		made = e.computation(i)
	}
	if made == nil {
		return
	}
	if i.Flags != 0 {
		setFlags(made, i.Flags)
	}
	if len(i.Metadata) > 0 {
		set(made, "Metadata", e.attachments(i.Metadata))
	}
	if i.Op.IsTerminator() {
		e.block.Term = made.(llvm.Terminator)
	} else {
		e.block.Insts = append(e.block.Insts, made.(llvm.Instruction))
	}
	if i.Type() != ir.Void {
		e.values[i] = made.(value.Value)
		e.name(i, i.Name())
	}
}

// setFlags drops the flags that LLVM 14 does not have on an instruction, which are all hints.
func setFlags(made any, flags ir.Flags) {
	set(made, "OverflowFlags", overflowFlags(flags))
	set(made, "FastMathFlags", flagsOf[enum.FastMathFlag](flags&ir.Fast))
	for flag, field := range flagFields {
		if flags.Has(flag) {
			set(made, field, true)
		}
	}
}

var flagFields = map[ir.Flags]string{
	ir.Exact: "Exact", ir.InBounds: "InBounds", ir.Weak: "Weak", ir.Volatile: "Volatile",
	ir.InAlloca: "InAlloca", ir.SwiftError: "SwiftError", ir.Cleanup: "Cleanup",
}

func blank[I any]() any { return new(I) }

// blanks makes the instructions that have no operands but X and Y, or From and To.
var blanks = [...]func() any{
	ir.OpFNeg: blank[llvm.InstFNeg], ir.OpFreeze: blank[llvm.InstFreeze],

	ir.OpAdd: blank[llvm.InstAdd], ir.OpSub: blank[llvm.InstSub], ir.OpMul: blank[llvm.InstMul],
	ir.OpFAdd: blank[llvm.InstFAdd], ir.OpFSub: blank[llvm.InstFSub], ir.OpFMul: blank[llvm.InstFMul],
	ir.OpUDiv: blank[llvm.InstUDiv], ir.OpSDiv: blank[llvm.InstSDiv], ir.OpFDiv: blank[llvm.InstFDiv],
	ir.OpURem: blank[llvm.InstURem], ir.OpSRem: blank[llvm.InstSRem], ir.OpFRem: blank[llvm.InstFRem],
	ir.OpShl: blank[llvm.InstShl], ir.OpLShr: blank[llvm.InstLShr], ir.OpAShr: blank[llvm.InstAShr],
	ir.OpAnd: blank[llvm.InstAnd], ir.OpOr: blank[llvm.InstOr], ir.OpXor: blank[llvm.InstXor],

	ir.OpTrunc: blank[llvm.InstTrunc], ir.OpZExt: blank[llvm.InstZExt], ir.OpSExt: blank[llvm.InstSExt],
	ir.OpFPToUI: blank[llvm.InstFPToUI], ir.OpFPToSI: blank[llvm.InstFPToSI],
	ir.OpUIToFP: blank[llvm.InstUIToFP], ir.OpSIToFP: blank[llvm.InstSIToFP],
	ir.OpFPTrunc: blank[llvm.InstFPTrunc], ir.OpFPExt: blank[llvm.InstFPExt],
	ir.OpPtrToInt: blank[llvm.InstPtrToInt], ir.OpIntToPtr: blank[llvm.InstIntToPtr],
	ir.OpBitCast: blank[llvm.InstBitCast], ir.OpAddrSpaceCast: blank[llvm.InstAddrSpaceCast],
	// An address has the low bits of its pointer, which is what ptrtoint keeps.
	ir.OpPtrToAddr: blank[llvm.InstPtrToInt],
}

// computation converts an instruction that neither calls, ends a block nor touches memory.
func (e *exporter) computation(i *ir.Instr) any {
	t := e.typ(i.Type())
	if i.Op == ir.OpPhi {
		return &llvm.InstPhi{Typ: t}
	}
	x := e.operands(i, 0, i.NumOperands())
	indices := convert(i.Indices, func(index uint32) uint64 { return uint64(index) })
	switch i.Op {
	case ir.OpICmp:
		return &llvm.InstICmp{Pred: spelt[enum.IPred](i.Pred.String()), X: x[0], Y: x[1], Typ: t}
	case ir.OpFCmp:
		return &llvm.InstFCmp{Pred: spelt[enum.FPred](i.Pred.String()), X: x[0], Y: x[1], Typ: t}
	case ir.OpSelect:
		return &llvm.InstSelect{Cond: x[0], ValueTrue: x[1], ValueFalse: x[2], Typ: t}
	case ir.OpVAArg:
		return llvm.NewVAArg(x[0], t)
	case ir.OpExtractElement:
		return &llvm.InstExtractElement{X: x[0], Index: x[1], Typ: t}
	case ir.OpInsertElement:
		return &llvm.InstInsertElement{X: x[0], Elem: x[1], Index: x[2], Typ: t.(*types.VectorType)}
	case ir.OpShuffleVector:
		return &llvm.InstShuffleVector{X: x[0], Y: x[1], Mask: x[2], Typ: t.(*types.VectorType)}
	case ir.OpExtractValue:
		return &llvm.InstExtractValue{X: x[0], Indices: indices, Typ: t}
	case ir.OpInsertValue:
		return &llvm.InstInsertValue{X: x[0], Elem: x[1], Indices: indices, Typ: t}
	case ir.OpLandingPad:
		return llvm.NewLandingPad(t, convert(x, clause)...)
	case ir.OpCatchPad, ir.OpCleanupPad:
		return e.funcletPad(i, x)
	}
	made := blanks[i.Op]()
	set(made, "X", x[0])
	set(made, "Y", x[len(x)-1])
	set(made, "From", x[0])
	set(made, "To", t)
	set(made, "Typ", t)
	return made
}

func clause(x value.Value) *llvm.Clause {
	if types.IsArray(x.Type()) {
		return llvm.NewClause(enum.ClauseTypeFilter, x)
	}
	return llvm.NewClause(enum.ClauseTypeCatch, x)
}

// funcletPad undoes the casts of its arguments, since nothing may stand before a pad.
func (e *exporter) funcletPad(i *ir.Instr, x []value.Value) any {
	for n, operand := range i.Operands() {
		if _, isCast := x[n].(*llvm.InstBitCast); isCast && x[n] != e.values[operand] {
			x[n] = e.values[operand]
			e.block.Insts = e.block.Insts[:len(e.block.Insts)-1]
		}
	}
	if i.Op == ir.OpCatchPad {
		return &llvm.InstCatchPad{CatchSwitch: x[0], Args: x[1:]}
	}
	return &llvm.InstCleanupPad{ParentPad: x[0], Args: x[1:]}
}

func (e *exporter) terminator(i *ir.Instr) llvm.Terminator {
	count := i.NumOperands()
	// An operand that is left out is nil.
	x := append(e.operands(i, 0, count), nil)
	switch i.Op {
	case ir.OpRet:
		return &llvm.TermRet{X: x[0]}
	case ir.OpBr:
		if count == 1 {
			return &llvm.TermBr{Target: x[0]}
		}
		return &llvm.TermCondBr{Cond: x[0], TargetTrue: x[1], TargetFalse: x[2]}
	case ir.OpSwitch:
		made := &llvm.TermSwitch{X: x[0], TargetDefault: x[1]}
		for n := 2; n < count; n += 2 {
			made.Cases = append(made.Cases, &llvm.Case{X: x[n], Target: x[n+1]})
		}
		return made
	case ir.OpIndirectBr:
		return &llvm.TermIndirectBr{Addr: x[0], ValidTargets: x[1:count]}
	case ir.OpResume:
		return &llvm.TermResume{X: x[0]}
	case ir.OpCatchSwitch:
		if i.Flags.Has(ir.UnwindsHere) {
			count--
		}
		return &llvm.TermCatchSwitch{ParentPad: x[0], Handlers: x[1:count], DefaultUnwindTarget: x[count]}
	case ir.OpCatchRet:
		return &llvm.TermCatchRet{CatchPad: x[0], Target: x[1]}
	case ir.OpCleanupRet:
		return &llvm.TermCleanupRet{CleanupPad: x[0], UnwindTarget: x[1]}
	}
	return llvm.NewUnreachable()
}
