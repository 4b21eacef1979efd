package x64

import (
	"math"
	"slices"
)

// prune drops the values on which no effect depends, and counts the uses of the others.
func (f *function) prune() {
	var unvisited []*value
	for _, b := range f.blocks {
		for _, v := range b.values {
			if v.op.hasEffect() {
				unvisited = append(unvisited, v)
			}
		}
	}
	for len(unvisited) > 0 {
		v := unvisited[len(unvisited)-1]
		unvisited = unvisited[:len(unvisited)-1]
		for _, arg := range v.args {
			arg.uses++
			if arg.uses == 1 && !arg.op.hasEffect() {
				unvisited = append(unvisited, arg)
			}
		}
	}
	isDead := func(v *value) bool { return v.uses == 0 && !v.op.hasEffect() }
	for _, b := range f.blocks {
		b.phis = slices.DeleteFunc(b.phis, isDead)
		b.values = slices.DeleteFunc(b.values, isDead)
	}
}

// fuse chooses the values that the instruction of their one user can compute, and takes them out of their blocks:
//
//	a comparison, for a branch or a select      cmp rbx, rsi; jb
//	a load, for arithmetic or a comparison      sub rbx, [r15 + 64]
//	a small shift, for the address of an access  mov rbx, [r15 + rsi*8 + 64]
//	a wrap, for whatever reads only 32 bits      add ebx, esi
func (f *function) fuse() {
	for _, b := range f.blocks {
		// For now, a position counts the changes of memory before a value.
		changes := 0
		for _, v := range b.values {
			v.position = changes
			if v.op.changesMemory() {
				changes++
			}
		}
		for _, v := range slices.Backward(b.values) {
			v.fuseArgs()
		}
		b.values = slices.DeleteFunc(b.values, func(v *value) bool { return v.isFused })
	}
}

// fuseArgs takes what it can. A value that is taken is computed at v's position, which limits its own loads.
func (v *value) fuseArgs() {
	take := func(arg *value) {
		arg.isFused = true
		arg.position = v.position
	}
	if v.op == opBranch || v.op == opSelect {
		take(v.args[0])
	}
	if (v.op == opLoad || v.op == opStore) && v.owns(v.args[0]) && v.args[0].isScaling() {
		take(v.args[0])
	}
	for i, arg := range v.args {
		if arg.op == opWrap && v.owns(arg) && v.readsLowHalves() {
			arg.isFused = true
			v.args[i] = arg.args[0]
		}
	}
	if len(v.args) == 2 && v.op.commutes() && !v.args[1].isConstant() && v.canLoad(v.args[0]) {
		slices.Reverse(v.args)
	}
	switch {
	case len(v.args) > 0 && v.canLoad(v.args[len(v.args)-1]):
		take(v.args[len(v.args)-1])
	case v.op == opCompare && v.canLoad(v.args[0]):
		take(v.args[0])
	}
}

// owns reports whether v is the only user of an argument, in the same block.
func (v *value) owns(arg *value) bool { return arg.uses == 1 && arg.block == v.block }

// isScaling reports whether v multiplies by 2, 4 or 8, as an address can.
func (v *value) isScaling() bool {
	if v.op != opShl || !v.args[1].isConstant() || v.args[1].number > 3 || v.args[0].isConstant() {
		return false
	}
	return v.args[0].most <= math.MaxUint32>>3
}

func (v *value) readsLowHalves() bool {
	return !v.isWide && (v.op >= opAdd && v.op <= opXor || v.op == opCompare)
}

// canLoad reports whether v's instruction can read an argument straight from memory.
func (v *value) canLoad(arg *value) bool {
	if arg.op != opLoad || !v.owns(arg) || arg.position != v.position {
		return false
	}
	if v.op == opExtend {
		return arg.size == v.size
	}
	takesMemory := v.op >= opAdd && v.op <= opXor || v.op >= opFloatAdd && v.op <= opFloatDiv || v.op.isComparison()
	return takesMemory && 8*uint64(arg.size) == v.width()
}
