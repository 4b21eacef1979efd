package loopidiom

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/subscript"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/erase"
)

// A sweep is an access that touches the next element of an array, or a part of that, in each iteration.
type sweep struct {
	induction.Walk
	// access is a load, a store, a memset or a memcpy. It touches some bytes, from an address on.
	access  *ir.Instr
	address ir.Value
	size    int64
}

// array returns all that a sweep may touch.
func (s sweep) array() alias.Location {
	return alias.Location{Pointer: s.Base, Size: alias.Anywhere, Access: s.access}
}

// isChecked reports whether a run checks the index of a sweep against the length of a row, which a call would not.
func (s sweep) isChecked() bool { return subscript.IsBehind(s.address) }

func (fi finder) sweepAt(at alias.Location) (s sweep, isSweep bool) {
	walk, isWalk := fi.induction.Walk(at.Pointer)
	s = sweep{Walk: walk, access: at.Access, address: at.Pointer, size: at.Size}
	return s, isWalk && 0 < s.size && s.size <= s.Stride()
}

// sweepOf reports whether a load or a store is plain, moves a scalar without padding, and sweeps.
func (fi finder) sweepOf(access *ir.Instr) (s sweep, isSweep bool) {
	t := access.AccessType()
	isScalar := t.IsInt() || t.IsFloat() || t == ir.Ptr
	if !isScalar || !effect.IsPlain(access) {
		return sweep{}, false
	}
	s, isSweep = fi.sweepAt(alias.Of(access))
	return s, isSweep && uint64(s.size)*8 == fi.Module.Layout().BitSize(t)
}

// writeOf reports whether an instruction is a store, a memset or a memcpy whose writes sweep.
func (fi finder) writeOf(i *ir.Instr) (s sweep, isSweep bool) {
	switch {
	case i.Op == ir.OpStore:
		return fi.sweepOf(i)
	case effect.IsBlockAccess(i) && !effect.IsVolatile(i) && !effect.IsIntrinsic(i, "memmove"):
		return fi.sweepAt(alias.OfArg(i, 0))
	}
	return sweep{}, false
}

// findLast returns what computes the number of the last iteration, or nil if that is not known before the loop.
func (fi finder) findLast() func(*ir.Builder) ir.Value {
	if tests := fi.induction.Tests; len(tests) > 0 {
		return func(b *ir.Builder) ir.Value { return b.IntCast(tests[0].Count.Build(b), ir.I64, false) }
	}
	// A pointer may also run up to an end. It cannot wrap on the way, or the sweeps would leave their objects.
	cmp, pred := fi.condition()
	if cmp == nil || pred != ir.IntULT && pred != ir.IntNE || !fi.loop.IsInvariant(cmp.Operand(1)) {
		return nil
	}
	walk, isWalk := fi.induction.Walk(cmp.Operand(0))
	if !isWalk || walk.Step <= 0 {
		return nil
	}
	return func(b *ir.Builder) ir.Value {
		first := b.Cast(ir.OpPtrToInt, fi.induction.BuildFirst(b, cmp.Operand(0)), ir.I64)
		end := b.Cast(ir.OpPtrToInt, cmp.Operand(1), ir.I64)
		bytes := b.Binary(ir.OpSub, end, first)
		if pred == ir.IntULT {
			roundedUp := b.Binary(ir.OpAdd, bytes, ir.Int(ir.I64, walk.Step-1))
			bytes = b.Select(b.Cmp(pred, first, end), roundedUp, ir.Int(ir.I64, 0))
		}
		return b.Binary(ir.OpUDiv, bytes, ir.Int(ir.I64, walk.Step))
	}
}

func (fi finder) replaceWrites() (changed bool) {
	var writes []sweep
	for i := range fi.loop.Header.Instrs() {
		if write, isSweep := fi.writeOf(i); isSweep {
			writes = append(writes, write)
		}
	}
	for _, write := range writes {
		if isGone(write) {
			continue
		}
		if fi.replaceFill(write, writes) || fi.replaceCopy(write) {
			changed = true
		}
	}
	return changed
}

// isGone reports whether a write has become a part of an earlier one's memset.
func isGone(write sweep) bool { return write.access.Block() == nil }

// fillOf returns the byte of which a write is made throughout, and in every iteration, or nil.
func (fi finder) fillOf(write sweep) ir.Value {
	v := write.access.Operand(0)
	if write.access.Call != nil {
		v = write.access.Arg(1)
	}
	number, isNumber := v.(ir.ConstInt)
	switch {
	case v.Type() == ir.I8 && fi.loop.IsInvariant(v):
		return v
	case write.access.Call != nil:
		return nil
	case ir.IsZero(v):
		return ir.Int(ir.I8, 0)
	case isNumber && number == ir.Int(number.Type(), -1):
		return ir.Int(ir.I8, -1)
	}
	return nil
}

// replaceFill makes a memset of a write, and of those above it that fill the rest of each element with the same byte.
func (fi finder) replaceFill(lowest sweep, writes []sweep) bool {
	fill := fi.fillOf(lowest)
	if fill == nil {
		return false
	}
	parts := []sweep{lowest}
	covered := lowest.size
	continues := func(write sweep) bool {
		distance, isKnown := lowest.DistanceTo(write.Walk)
		return isKnown && distance == covered && !isGone(write) && fi.fillOf(write) == fill && !write.isChecked()
	}
	for covered < lowest.Stride() {
		n := slices.IndexFunc(writes, continues)
		if n < 0 {
			return false
		}
		parts = append(parts, writes[n])
		covered += writes[n].size
	}
	if covered > lowest.Stride() {
		return false
	}
	for _, part := range parts {
		if !fi.isUndisturbed(part, ir.ReadWriteAccess, "memset", parts) {
			return false
		}
	}
	fi.call("memset", parts, fill)
	return true
}

// sourceOf returns the sweep whose bytes a write copies, if there is one.
func (fi finder) sourceOf(write sweep) (from sweep, exists bool) {
	if effect.IsIntrinsic(write.access, "memcpy") {
		return fi.sweepAt(alias.OfArg(write.access, 1))
	}
	load := ir.MadeBy(write.access.Operand(0), ir.OpLoad)
	if write.access.Call != nil || load == nil || fi.loop.IsInvariant(load) {
		return sweep{}, false
	}
	return fi.sweepOf(load)
}

// replaceCopy makes a memcpy of a write, or a memmove if it copies within one array.
func (fi finder) replaceCopy(to sweep) bool {
	from, exists := fi.sourceOf(to)
	if !exists || from.Step != to.Step || to.size != to.Stride() {
		return false
	}
	function := "memcpy"
	own := []sweep{to}
	switch {
	case isShift(to, from):
		function = "memmove"
		own = append(own, from)
	case from.access == to.access && fi.alias.Alias(from.array(), to.array()).Kind != alias.No:
		fi.Missedf(to.access.Range.Or(cfgedit.Place(fi.loop.Header)), nil,
			"the loop at %s does not become one memcpy: its two arrays may overlap", fi.loop.Header)
		return false
	}
	if !fi.isUndisturbed(to, ir.ReadWriteAccess, function, own) {
		return false
	}
	if !fi.isUndisturbed(from, ir.WriteAccess, function, own) {
		return false
	}
	fi.call(function, []sweep{to}, fi.lowestAddress(from))
	return true
}

// isShift reports whether a copy reads each element of an array before it overwrites that, and for nothing else.
func isShift(to, from sweep) bool {
	ahead, isKnown := to.DistanceTo(from.Walk)
	if to.Step < 0 {
		ahead = -ahead
	}
	isOnlyCopied := from.access == to.access || ir.OnlyUser(from.access) == to.access
	return isKnown && ahead >= to.size && isOnlyCopied && !to.isChecked() && !from.isChecked()
}

// isUndisturbed reports whether nothing in the loop but its own sweeps accesses the array of one in some ways.
func (fi finder) isUndisturbed(s sweep, ways ir.Access, function string, own []sweep) bool {
	for i := range fi.loop.Header.Instrs() {
		if slices.ContainsFunc(own, func(other sweep) bool { return other.access == i }) {
			continue
		}
		if clash := fi.alias.Effect(i, s.array()) & ways; clash != 0 {
			fi.Missedf(s.access.Range.Or(cfgedit.Place(fi.loop.Header)), i, "the loop at %s does not become a %s: %s",
				fi.loop.Header, function, blame.Conflict(fi.Context, fi.alias, i, clash, s.array()))
			return false
		}
	}
	return true
}

// lowestAddress computes where the elements of a sweep begin.
func (fi finder) lowestAddress(s sweep) ir.Value {
	b := fi.builderAt(s.access.Range)
	if s.Step > 0 {
		return fi.induction.BuildFirst(b, s.address)
	}
	return fi.addressIn(b, s.address, s.Step, fi.last(b))
}

// call replaces the writes to the parts of each element, the lowest first, by a call that has some second argument.
func (fi finder) call(function string, parts []sweep, source ir.Value) {
	to := parts[0]
	fi.Remarkf(to.access.Range.Or(cfgedit.Place(fi.loop.Header)),
		"the %s becomes a %s before the loop at %s: it writes one element after another",
		to.access.Op, function, fi.loop.Header)
	b := fi.builderAt(to.access.Range)
	elements := b.Binary(ir.OpAdd, fi.last(b), ir.Int(ir.I64, 1))
	length := b.Binary(ir.OpMul, elements, ir.Int(ir.I64, to.Stride()))
	types := []*ir.Type{to.address.Type(), ir.I64}
	if source.Type().IsPointer() {
		types = slices.Insert(types, 1, source.Type())
	}
	callee := intrinsic.Declare(fi.Module, "llvm."+function, types...)
	cfgedit.Inherit(b.Call(callee, fi.lowestAddress(to), source, length, ir.Bool(false)), to.access, "dbg")
	var inputs []ir.Value
	for _, part := range parts {
		for _, operand := range part.access.Operands() {
			inputs = append(inputs, operand)
		}
		part.access.Erase()
	}
	erase.Unused(inputs...)
}
