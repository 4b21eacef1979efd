package translate

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// Promotion keeps an alloca in a register, where a load or a store is at most a Move.
// Registers may be assigned many times, so unlike mem2reg it needs no phis.
//
// It loses no finding. An alloca that is only ever loaded and stored whole cannot be
// reached by another thread or a stray pointer, nor be accessed out of bounds. That leaves
// two faults, and hazard.go finds the variables that may have them:
//
//   - One that may be read before it is written gets a flag, which each store sets and
//     each load tests with a Written instruction.
//   - One that may be accessed after the end of its life stays in memory.

// A variable is a scalar alloca, or a word of a split, that lives in a register.
type variable struct {
	// index is its place in function.declared.
	index int
	home  reg
	// whole has the variables of the split that this one starts.
	whole []*variable

	// mayBeUnwritten says that some path loads it before it stores.
	mayBeUnwritten bool
	// writtenFlag is then the register that says whether it has a value.
	writtenFlag reg
	// mayBeOutlived says that some path accesses it after the end of its life.
	mayBeOutlived bool
}

// hasFlag relies on a flag never being the first register of a frame.
func (v *variable) hasFlag() bool { return v.writtenFlag != 0 }

// promote declares a variable for all that might be one, takes back
// those whose hazards need memory, and gives registers to the rest.
func (f *function) promote() {
	f.variables = make([]*variable, f.fn.NumValueIDs())
	splits := f.findSplits()
	for instr := range f.fn.Entry().Instrs() {
		if s := splits[instr]; s != nil {
			f.declareParts(instr, s)
		} else if f.isPromotable(instr) {
			f.variables[instr.ID()] = f.declareVariable()
		}
	}
	if len(f.declared) == 0 {
		return
	}
	f.findHazards()
	f.keepInMemory(splits)
	f.result.Variables = map[*ir.Instr][]bytecode.Word{}
	f.result.Written = map[*ir.Instr]reg{}
	for instr := range f.fn.Entry().Instrs() {
		v := f.variables[instr.ID()]
		if v == nil || instr.Op != ir.OpAlloca {
			continue
		}
		if v.mayBeOutlived {
			f.variables[instr.ID()] = nil
		} else {
			f.house(instr, v)
		}
	}
	f.shareRegisters()
}

func (f *function) declareVariable() *variable {
	v := &variable{index: len(f.declared)}
	f.declared = append(f.declared, v)
	return v
}

// house gives registers to the variables of an alloca, the first of which is v. A scalar
// takes the alloca's own, which has no address to hold. The stack still pays for the bytes.
func (f *function) house(alloca *ir.Instr, v *variable) {
	f.result.Variables[alloca] = f.shape(alloca.ElemType)
	f.result.StackBytes += uint32(f.layout.Size(alloca.ElemType))
	if v.whole == nil {
		v.home = f.homes[alloca.ID()]
	} else {
		for _, part := range v.whole {
			part.home = f.reserve(1)
		}
		f.homes[alloca.ID()] = v.home
	}
	if v.mayBeUnwritten {
		v.writtenFlag = f.reserve(1)
		f.result.Written[alloca] = v.writtenFlag
	}
}

// isSingleAlloca reports whether an instruction allocates just one of its type.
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
	isAddress := user.Op == ir.OpLoad || user.Op == ir.OpStore && use.Index() == 1
	return isAddress && user.Ordering == ir.NotAtomic
}

// isPromotable reports whether an alloca is one word, which is only loaded and stored as its own type.
func (f *function) isPromotable(alloca *ir.Instr) bool {
	if !isSingleAlloca(alloca) || !isScalar(alloca.ElemType) || f.bits(alloca.ElemType) > 64 {
		return false
	}
	for use := range alloca.Uses() {
		isWholeAccess := isPlainAccess(use) && use.Instr().AccessType() == alloca.ElemType
		if !isWholeAccess && !callsIntrinsic(use.Instr(), "lifetime") {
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
	v := f.variableOf(instr)
	if v == nil {
		return f.partsOf(instr)
	}
	justIt := f.declared[v.index : v.index+1]
	if instr.Op == ir.OpStore {
		return nil, justIt
	}
	return justIt, nil
}

// shareRegisters makes a variable's register the home of a load of it, which is then no
// instruction at all. That is right if the variable still holds the value at each of the
// load's uses: they are in its block, and no store comes between.
func (f *function) shareRegisters() {
	stores := make([]int, len(f.declared)) // so far, by variable
	storesAtLoad := map[*ir.Instr]int{}
	needsCopy := map[*ir.Instr]bool{}
	for instr := range f.fn.Instrs() {
		for _, operand := range instr.Operands() {
			load, v := f.asVariableLoad(operand)
			if v == nil {
				continue
			}
			isElsewhere := load.Block() != instr.Block() || instr.Op == ir.OpPhi
			if isElsewhere || storesAtLoad[load] != stores[v.index] {
				needsCopy[load] = true
			}
		}
		_, written := f.effects(instr)
		for _, v := range written {
			stores[v.index]++
		}
		if load, v := f.asVariableLoad(instr); v != nil {
			storesAtLoad[load] = stores[v.index]
		}
	}
	for load := range storesAtLoad {
		// The machine follows a missing value from the load's register, apart from the variable's.
		if v := f.variableOf(load); !needsCopy[load] && !v.mayBeUnwritten {
			f.homes[load.ID()] = v.home
		}
	}
}

// asVariableLoad returns a value as a load, with its variable. That is nil if it is no load of one.
func (f *function) asVariableLoad(value ir.Value) (*ir.Instr, *variable) {
	load, ok := value.(*ir.Instr)
	if !ok || load.Op != ir.OpLoad {
		return nil, nil
	}
	return load, f.variableOf(load)
}

func (f *function) loadVariable(v *variable) {
	f.move(f.home(), v.home, 1)
	if v.hasFlag() {
		bits := arith.Mask(f.bits(f.instr.Type()))
		f.emit(bytecode.Instr{Op: bytecode.Written, A: v.writtenFlag, B: f.home(), Imm: bits})
	}
}

func (f *function) storeVariable(v *variable, value ir.Value) {
	if producer := f.producer(value); producer != nil {
		producer.A = v.home
	} else {
		f.move(v.home, f.value(value), 1)
	}
	if v.hasFlag() {
		f.setConstant(v.writtenFlag, 1)
	}
}
