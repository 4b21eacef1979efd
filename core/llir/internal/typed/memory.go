package typed

import (
	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/heddle-ir/heddle/core/ir"
)

func ordering(o ir.Ordering) enum.AtomicOrdering { return spelt[enum.AtomicOrdering](o.String()) }

// memory converts an instruction that allocates, addresses, accesses or orders memory.
func (e *exporter) memory(i *ir.Instr) llvm.Instruction {
	switch i.Op {
	case ir.OpAlloca:
		elem := e.typ(i.ElemType)
		made := &llvm.InstAlloca{ElemType: elem, Typ: pointerTo(elem, i.Type()), Align: llvm.Align(i.Align)}
		made.AddrSpace = made.Typ.AddrSpace
		if i.Operand(0) != ir.Int(ir.I32, 1) {
			made.NElems = e.value(i.Operand(0))
		}
		return made
	case ir.OpGetElementPtr:
		base, result := e.gepTypes(i, i.ElemType)
		return &llvm.InstGetElementPtr{
			ElemType: e.typ(i.ElemType),
			Src:      e.valueAs(i.Operand(0), base),
			Indices:  e.operands(i, 1, i.NumOperands()),
			Typ:      result,
		}
	case ir.OpFence:
		return &llvm.InstFence{Ordering: ordering(i.Ordering), SyncScope: i.SyncScope}
	}
	t := e.typ(i.AccessType())
	isAtomic := i.Ordering != ir.NotAtomic
	e.require(!isAtomic || !i.AccessType().IsVector(), "an atomic access to a vector")
	switch i.Op {
	case ir.OpLoad:
		return &llvm.InstLoad{
			ElemType: t, Src: e.address(i, t), Align: llvm.Align(i.Align),
			Atomic: isAtomic, SyncScope: i.SyncScope, Ordering: ordering(i.Ordering),
		}
	case ir.OpStore:
		return &llvm.InstStore{
			Src: e.value(i.Operand(0)), Dst: e.address(i, t), Align: llvm.Align(i.Align),
			Atomic: isAtomic, SyncScope: i.SyncScope, Ordering: ordering(i.Ordering),
		}
	}
	e.require(i.Align >= e.source.Layout().StoreSize(i.AccessType()), "a misaligned '%s'", i.Op)
	if i.Op == ir.OpAtomicRMW {
		return e.atomicRMW(i, t)
	}
	address := e.address(i, t)
	expected, desired := e.value(i.Operand(1)), e.value(i.Operand(2))
	made := llvm.NewCmpXchg(address, expected, desired, ordering(i.Ordering), ordering(i.FailureOrdering))
	made.Typ = e.typ(i.Type()).(*types.StructType)
	made.SyncScope = i.SyncScope
	return made
}

// address returns the address of an access as a pointer to what is accessed.
func (e *exporter) address(i *ir.Instr, accessed types.Type) value.Value {
	return e.valueAs(i.Address(), pointerTo(accessed, i.Address().Type()))
}

// atomicRMW exchanges a pointer as an integer, as LLVM 14 had to.
func (e *exporter) atomicRMW(i *ir.Instr, t types.Type) llvm.Instruction {
	op, known := lookup[enum.AtomicOp](i.RMW.String())
	e.require(known, "'atomicrmw %s'", i.RMW)
	made := &llvm.InstAtomicRMW{
		Op: op, X: e.value(i.Operand(1)), Typ: t,
		Ordering: ordering(i.Ordering), SyncScope: i.SyncScope,
	}
	if !i.Type().IsPointer() {
		made.Dst = e.address(i, t)
		return made
	}
	made.Typ = types.NewInt(e.source.Layout().BitSize(i.Type()))
	made.Dst = e.address(i, made.Typ)
	made.X = e.block.NewPtrToInt(made.X, made.Typ)
	made.Volatile = i.Flags.Has(ir.Volatile)
	e.block.Insts = append(e.block.Insts, made)
	return llvm.NewIntToPtr(made, t)
}
