package translate

import (
	"math/big"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// A variable is an alloca that lives in the alloca's own register.
type variable struct {
	index int
	home  reg
	// written is the register that says whether it has a value, or 0 if it has
	// one at every load.
	written reg
	// stores counts the stores seen so far, by shareRegisters.
	stores int
}

// promote moves the allocas whose address is never seen into registers.
func (f *function) promote() {
	f.variables = make([]*variable, f.fn.NumValueIDs())
	for instr := range f.fn.Entry().Instrs() {
		if instr.Op == ir.OpAlloca && f.isPromotable(instr) {
			f.variables[instr.ID()] = &variable{index: len(f.result.Variables), home: f.homes[instr.ID()]}
			f.result.Variables = append(f.result.Variables, instr)
			f.result.StackBytes += uint32(f.layout.Size(instr.ElemType))
		}
	}
	if len(f.result.Variables) > 0 {
		f.flagDoubtfulVariables()
		f.shareRegisters()
	}
}

func (f *function) isPromotable(alloca *ir.Instr) bool {
	typ := alloca.ElemType
	count, ok := alloca.Operand(0).(ir.ConstInt)
	if !ok || count.Uint64() != 1 || !typ.IsInt() && !typ.IsFloat() && !typ.IsPointer() || f.bits(typ) > 64 {
		return false
	}
	for use := range alloca.Uses() {
		user := use.Instr()
		accessed := user.Op == ir.OpLoad || user.Op == ir.OpStore && use.Index() == 1
		if accessed && user.AccessType() == typ && user.Ordering == ir.NotAtomic {
			continue
		}
		if callee := user.CalledFunc(); callee == nil || !strings.HasPrefix(callee.Name(), "llvm.lifetime.") {
			return false
		}
	}
	return true
}

// variableOf returns the variable that an instruction loads or stores, or nil.
func (f *function) variableOf(instr *ir.Instr) *variable {
	if alloca, ok := instr.Address().(*ir.Instr); ok {
		return f.variables[alloca.ID()]
	}
	return nil
}

// flagDoubtfulVariables gives a flag to each variable that some path loads
// before it stores. A set of variables is the bits of an integer.
func (f *function) flagDoubtfulVariables() {
	unwritten := make([]big.Int, f.fn.NumBlockIDs())
	for i := range f.result.Variables {
		all := &unwritten[f.fn.Entry().ID()]
		all.SetBit(all, i, 1)
	}
	queued := map[*ir.Block]bool{}
	var set, merged big.Int
	for queue := []*ir.Block{f.fn.Entry()}; len(queue) > 0; queue = queue[1:] {
		block := queue[0]
		queued[block] = false
		f.flagLoads(block, set.Set(&unwritten[block.ID()]))
		for successor := range block.Successors() {
			if before := &unwritten[successor.ID()]; merged.Or(before, &set).Cmp(before) != 0 {
				if before.Set(&merged); !queued[successor] {
					queue, queued[successor] = append(queue, successor), true
				}
			}
		}
	}
}

// flagLoads takes a set of unwritten variables from the start of a block to its end.
func (f *function) flagLoads(block *ir.Block, unwritten *big.Int) {
	for instr := range block.Instrs() {
		switch v := f.variableOf(instr); {
		case v == nil || unwritten.Bit(v.index) == 0:
		case instr.Op == ir.OpStore:
			unwritten.SetBit(unwritten, v.index, 0)
		case v.written == 0:
			v.written = f.pool
			f.pool++
		}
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
		if v := f.variableOf(instr); v != nil && instr.Op == ir.OpStore {
			v.stores++
		} else if v != nil && storesAtLoad[instr] != outlived {
			storesAtLoad[instr] = v.stores
		}
	}
	for load, stores := range storesAtLoad {
		if stores != outlived {
			f.homes[load.ID()] = f.variableOf(load).home
		}
	}
}

func (f *function) loadVariable(v *variable) {
	if v.written != 0 {
		f.emit(bytecode.Instr{Op: bytecode.Written, A: v.written})
	}
	f.move(f.home(), v.home, 1)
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
