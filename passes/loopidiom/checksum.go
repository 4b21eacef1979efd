package loopidiom

import (
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// A cyclic redundancy check takes in a byte by eight rounds such as
//
//	crc = crc & 1 ? crc >> 1 ^ polynomial : crc >> 1;
//
// Each is linear over bits, and so are the eight together. They shift the other bytes along, and add what depends only
// on the byte that is shifted out. A table can hold that: crc = crc >> 8 ^ table[crc & 255].

// rounds is how many the table stands for, and the bits of its index.
const rounds = 8

// replaceChecksum looks up the only result of a loop without effects, if that is such a checksum.
func (fi finder) replaceChecksum() bool {
	if strings.HasPrefix(fi.Module.Triple, "spir") { // SPIR-V has no global variables in the default address space.
		return false
	}
	result := fi.induction.Tests[0].Leave.First()
	last, isConstant := fi.induction.Tests[0].Count.Number()
	if !isConstant || last != rounds-1 || result.Op != ir.OpPhi || result.Next().Op == ir.OpPhi {
		return false
	}
	if t := result.Type(); !t.IsInt() || !known.IsTracked(t) || t.Bits()%rounds != 0 {
		return false
	}
	for state := range fi.loop.Header.Phis() {
		if state.IncomingFrom(fi.loop.Header) != result.Operand(0) {
			continue
		}
		round := newLinearMaps(state).of(result.Operand(0))
		if round == nil {
			continue
		}
		if sum := fi.lookUp(state, round.repeated(rounds)); sum != nil {
			result.ReplaceWith(sum)
			return true
		}
	}
	return false
}

// lookUp computes what some rounds make of the start of a state, or returns nil if they do not shift it by a byte.
func (fi finder) lookUp(state *ir.Instr, all *linear) ir.Value {
	t := state.Type()
	// Either the lowest byte is shifted out, or the highest.
	shift, indexAt := ir.OpLShr, 0
	if !all.movesBits(rounds, t.Bits(), -rounds) {
		shift = ir.OpShl
		indexAt = t.Bits() - rounds
		if !all.movesBits(0, indexAt, rounds) {
			return nil
		}
	}
	fi.Remarkf(cfgedit.Place(fi.loop.Header), "the loop at %s becomes a look-up in a table: it is a checksum, and "+
		"what its %d rounds add depends on one byte", fi.loop.Header, rounds)
	entries := make([]ir.Constant, 1<<rounds)
	for index := range entries {
		entries[index] = ir.Int(t, int64(all.apply(uint64(index)<<indexAt)))
	}
	content := ir.Aggregate(ir.ArrayType(1<<rounds, t), entries...)
	table := fi.Module.NewVariable("crc.table", content.Type(), content)
	table.IsConstant = true
	table.Linkage = ir.Private
	table.UnnamedAddr = ir.GlobalUnnamedAddr

	b := fi.builderAt(cfgedit.Place(fi.loop.Header))
	start := state.IncomingFrom(fi.loop.Preheader())
	outgoing := b.IntCast(b.Binary(ir.OpLShr, start, ir.Int(t, int64(indexAt))), ir.I8, false)
	// The loop would only pass poison on, but an address must have none.
	index := b.Cast(ir.OpZExt, b.Unary(ir.OpFreeze, outgoing), ir.I64)
	entry := b.Load(t, b.GEP(t, table, index).With(ir.InBounds)).Named("crc.entry")
	// A shift by a whole byte's width would be poison, so it is made in two halves, which instcombine joins.
	half := ir.Int(t, rounds/2)
	return b.Binary(ir.OpXor, b.Binary(shift, b.Binary(shift, start, half), half), entry).Named("crc")
}
