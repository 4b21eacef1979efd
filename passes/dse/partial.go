package dse

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/memdep"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/reshape"
)

// A part is the bytes from start up to end, counted from the start of a write, that a later one overwrites.
type part struct {
	start, end int64
	by         *ir.Instr
}

// overwritesRest notes the part that i overwrites, and reports whether no byte is left then.
func (s *search) overwritesRest(i *ir.Instr) bool {
	at, isSure := surelyWritten(i)
	if !isSure || at.Size <= 0 || s.write.at.Size <= 0 {
		return false
	}
	answer := s.alias.Alias(s.write.at, at)
	if answer.Kind != alias.Must && answer.Kind != alias.Partial {
		return false
	}
	s.overwritten = append(s.overwritten, part{start: answer.Offset, end: answer.Offset + at.Size, by: i})
	start, end := liveBytes(s.overwritten, s.write.at.Size)
	return start >= end
}

// liveBytes returns what is left of a write once the overwritten parts at its two ends are taken off.
func liveBytes(overwritten []part, size int64) (start, end int64) {
	parts := slices.Clone(overwritten)
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.start, b.start) })
	for _, p := range parts {
		if p.start <= start {
			start = max(start, p.end)
		}
	}
	end = size
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(b.end, a.end) })
	for _, p := range parts {
		if p.end >= end {
			end = min(end, p.start)
		}
	}
	return start, end
}

// shorten takes the overwritten ends off a memset or a memcpy, as far as that keeps it aligned.
func (e *elimination) shorten(w write, overwritten []part) bool {
	if len(overwritten) == 0 || !effect.IsIntrinsic(w.Instr, "memset", "memcpy") {
		return false
	}
	attr, _ := effect.ArgAttr(w.Instr, 0, ir.AttrAlign)
	align := int64(max(attr.Int, 1)) // An atomic one is aligned to its elements at least.
	start, end := liveBytes(overwritten, w.at.Size)
	start -= start % align
	end = min((end+align-1)/align*align, w.at.Size)
	if !effect.IsIntrinsic(w.Instr, "memset") {
		start = 0 // The source would have to move too, and may be less aligned.
	}
	if end-start == w.at.Size {
		return false
	}
	e.Remarkf(w.Range.Or(e.f.Range), "%s is shortened to bytes %d to %d: the rest is overwritten before it is read",
		blame.Name(e.Context, w.Instr), start, end-1)
	w.SetOperand(3, ir.Int(w.Arg(2).Type(), end-start))
	if start > 0 {
		w.SetOperand(1, reshape.NewBuilder(ir.Before(w.Instr), w.Instr).Offset(w.Arg(0), start))
		attrs := ir.AttrList{Fn: w.Call.Attrs.Fn}
		attrs.SetParam(0, ir.AttrSet{{Kind: ir.AttrAlign, Int: uint64(align)}})
		w.Call.Attrs = attrs
	}
	w.Metadata.Set("tbaa.struct", nil)
	e.changed = true
	return true
}

// absorb puts into a store of a constant the narrower constants that are stored over it, and removes their stores.
func (e *elimination) absorb(w write, overwritten []part) (changed bool) {
	for _, p := range overwritten {
		whole, isWholeConstant := storedBytes(w.Instr)
		piece, isPieceConstant := storedBytes(p.by)
		if !isWholeConstant || !isPieceConstant || p.start < 0 || p.end > w.at.Size {
			break
		}
		isInTheWay := func(i *ir.Instr) bool { return !effect.GoesOn(i) || e.alias.Disturbs(i, p.by) }
		if !memdep.NoneBetween(w.Instr, p.by, isInTheWay) {
			break
		}
		shift := uint(8 * p.start)
		if e.Module.Layout().BigEndian {
			shift = uint(8 * (w.at.Size - p.end))
		}
		mask := ir.Int(piece.Type(), -1).Unsigned()
		merged := new(big.Int).AndNot(whole.Unsigned(), new(big.Int).Lsh(mask, shift))
		merged.Or(merged, new(big.Int).Lsh(piece.Unsigned(), shift))
		w.SetOperand(0, ir.BigInt(whole.Type(), merged))
		for _, promise := range []string{"tbaa", "alias.scope", "noalias"} {
			w.Metadata.Set(promise, nil) // It now writes for both.
		}
		e.remove(p.by, "%s now stores its bytes too", blame.Name(e.Context, w.Instr))
		changed = true
	}
	return changed
}

// storedBytes returns the integer of whole bytes that a plain store stores, if that is a constant.
func storedBytes(i *ir.Instr) (ir.ConstInt, bool) {
	c, isConstant := i.Operand(0).(ir.ConstInt)
	return c, isConstant && i.Op == ir.OpStore && effect.IsPlain(i) && c.Type().Bits()%8 == 0
}
