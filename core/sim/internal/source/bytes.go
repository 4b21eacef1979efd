package source

import "github.com/heddle-ir/heddle/core/ir"

// C lets a program copy any object as characters, padding and all, and fill memory a bit at a time.
// Neither uses a value, so what such a load lacks is followed to where it is used.

// isByteCopy reports whether a load is a step of a hand-written memcpy or swap:
// it takes a byte from memory, or from a variable that holds only such bytes, and just stores it.
func isByteCopy(load *ir.Instr) bool {
	if load.Type() != ir.I8 || load.Ordering != ir.NotAtomic {
		return false
	}
	for use := range load.Uses() {
		if use.Instr().Op != ir.OpStore {
			return false
		}
	}
	return !isScalarLocal(load.Address()) || holdsLoadedValues(load.Address())
}

func isScalarLocal(address ir.Value) bool {
	alloca, ok := address.(*ir.Instr)
	return ok && alloca.Op == ir.OpAlloca && !alloca.ElemType.IsAggregate()
}

// holdsLoadedValues reports whether a local is assigned, and only with what is loaded.
func holdsLoadedValues(local ir.Value) bool {
	isAssigned := false
	for use := range local.Uses() {
		store := use.Instr()
		if store.Op != ir.OpStore {
			continue
		}
		value, ok := store.Operand(0).(*ir.Instr)
		if !ok || value.Op != ir.OpLoad {
			return false
		}
		isAssigned = true
	}
	return isAssigned
}

// isBitUpdate reports whether a load only serves to set or clear bits of an element in memory, as in 'set[i] |= bit'.
func isBitUpdate(load *ir.Instr) bool {
	return !isScalarLocal(load.Address()) && isMaskedInto(load, load.Address())
}

// isMaskedInto reports whether a value goes nowhere but through masks and changes of width to an address.
func isMaskedInto(value *ir.Instr, address ir.Value) bool {
	for {
		user := soleUser(value)
		if user == nil {
			return false
		}
		switch user.Op {
		case ir.OpAnd, ir.OpOr, ir.OpZExt, ir.OpSExt, ir.OpTrunc:
			value = user
		default:
			return user.Op == ir.OpStore && user.Address() == address
		}
	}
}

// soleUser returns the instruction that has the only use of a value, or nil.
func soleUser(value *ir.Instr) *ir.Instr {
	var user *ir.Instr
	for use := range value.Uses() {
		if user != nil {
			return nil
		}
		user = use.Instr()
	}
	return user
}
