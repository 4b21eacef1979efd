package translate

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// A variable is a scalar alloca, or a word of a split, that lives in a register.
type variable struct {
	index int
	home  reg
	// whole has the variables of the split that this one starts.
	whole []*variable
	// isDoubtful says that some path loads it before it stores. Then the register written says whether it has a value.
	isDoubtful bool
	written    reg
	// isOutlived says that some path accesses it after the end of its life. Then it stays in memory.
	isOutlived bool
	// stores counts the stores seen so far, by shareRegisters.
	stores int
}

// promote moves the allocas whose address is never seen into registers.
func (f *function) promote() {
	f.variables = make([]*variable, f.fn.NumValueIDs())
	splits := f.findSplits()
	for instr := range f.fn.Entry().Instrs() {
		if s := splits[instr]; s != nil {
			f.declareParts(instr, s)
		} else if f.isPromotable(instr) {
			f.variables[instr.ID()] = f.declare()
		}
	}
	if len(f.declared) == 0 {
		return
	}
	f.findDoubtfulVariables()
	f.keepInMemory(splits)
	f.result.Variables = map[*ir.Instr][]bytecode.Word{}
	f.result.Written = map[*ir.Instr]reg{}
	for instr := range f.fn.Entry().Instrs() {
		switch v := f.variables[instr.ID()]; {
		case v == nil || instr.Op != ir.OpAlloca:
		case v.isOutlived:
			f.variables[instr.ID()] = nil
		default:
			f.house(instr)
		}
	}
	f.shareRegisters()
}

func (f *function) declare() *variable {
	f.declared = append(f.declared, &variable{index: len(f.declared)})
	return f.declared[len(f.declared)-1]
}

// house gives registers to the variables of an alloca.
func (f *function) house(alloca *ir.Instr) {
	v := f.variables[alloca.ID()]
	f.result.Variables[alloca] = f.shape(alloca.ElemType)
	f.result.StackBytes += uint32(f.layout.Size(alloca.ElemType))
	for _, part := range v.whole {
		part.home = f.pool
		f.pool++
	}
	if v.whole != nil {
		f.homes[alloca.ID()] = v.home
	}
	v.home = f.homes[alloca.ID()]
	if v.isDoubtful {
		v.written = f.pool
		f.result.Written[alloca] = v.written
		f.pool++
	}
}

func isSingleAlloca(instr *ir.Instr) bool {
	if instr.Op != ir.OpAlloca {
		return false
	}
	count, ok := instr.Operand(0).(ir.ConstInt)
	return ok && count.Uint64() == 1
}

func isScalar(typ *ir.Type) bool { return typ.IsInt() || typ.IsFloat() || typ.IsPointer() }

// isPlainAccess reports whether a use is the address of a load or a store that is not atomic.
func isPlainAccess(use *ir.Use) bool {
	user := use.Instr()
	return (user.Op == ir.OpLoad || user.Op == ir.OpStore && use.Index() == 1) && user.Ordering == ir.NotAtomic
}

func (f *function) isPromotable(alloca *ir.Instr) bool {
	if !isSingleAlloca(alloca) || !isScalar(alloca.ElemType) || f.bits(alloca.ElemType) > 64 {
		return false
	}
	for use := range alloca.Uses() {
		if (!isPlainAccess(use) || use.Instr().AccessType() != alloca.ElemType) && !callsIntrinsic(use.Instr(), "lifetime") {
			return false
		}
	}
	return true
}

// variableAt returns the variable that a pointer stands for, or nil.
func (f *function) variableAt(pointer ir.Value) *variable {
	if instr, ok := pointer.(*ir.Instr); ok {
		return f.variables[instr.ID()]
	}
	return nil
}

// variableOf returns the variable that an instruction loads or stores, or nil.
func (f *function) variableOf(instr *ir.Instr) *variable { return f.variableAt(instr.Address()) }

// effects returns the variables that an instruction reads, and those that it writes.
func (f *function) effects(instr *ir.Instr) (read, written []*variable) {
	switch v := f.variableOf(instr); {
	case v == nil:
		return f.partsOf(instr)
	case instr.Op == ir.OpStore:
		return nil, f.declared[v.index:][:1]
	default:
		return f.declared[v.index:][:1], nil
	}
}

// shareRegisters lets a load of a variable be no instruction at all, if the
// variable still holds the value at each of its uses.
func (f *function) shareRegisters() {
	const outlived = -1
	storesAtLoad := map[*ir.Instr]int{}
	for instr := range f.fn.Instrs() {
		for _, v := range instr.Operands() {
			load, ok := v.(*ir.Instr)
			if ok && load.Op == ir.OpLoad && f.variableOf(load) != nil &&
				(load.Block() != instr.Block() || instr.Op == ir.OpPhi || storesAtLoad[load] != f.variableOf(load).stores) {
				storesAtLoad[load] = outlived
			}
		}
		_, written := f.effects(instr)
		for _, v := range written {
			v.stores++
		}
		if v := f.variableOf(instr); v != nil && instr.Op == ir.OpLoad && storesAtLoad[instr] != outlived {
			storesAtLoad[instr] = v.stores
		}
	}
	for load, stores := range storesAtLoad {
		// What is loaded from a doubtful variable may have to be followed by itself.
		if stores != outlived && !f.variableOf(load).isDoubtful {
			f.homes[load.ID()] = f.variableOf(load).home
		}
	}
}

func (f *function) loadVariable(v *variable) {
	f.move(f.home(), v.home, 1)
	if v.written != 0 {
		f.emit(bytecode.Instr{Op: bytecode.Written, A: v.written, B: f.home(), Imm: arith.Mask(f.bits(f.instr.Type()))})
	}
}

func (f *function) storeVariable(v *variable, value ir.Value) {
	if producer := f.producer(value); producer != nil {
		producer.A = v.home
	} else {
		f.move(v.home, f.value(value), 1)
	}
	if v.written != 0 {
		f.move(v.written, f.constant(1), 1)
	}
}
