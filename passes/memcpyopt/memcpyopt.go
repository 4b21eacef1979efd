// Package memcpyopt reads bytes from where they came from, and not from a local copy of them:
//
//	memcpy(t, a, n); memcpy(b, t, n);   becomes   memcpy(t, a, n); memcpy(b, a, n);
//
// The copy is then often dead, for dse to remove. Structs that are passed, returned and assigned by value leave many.
package memcpyopt

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/reshape"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is memcpyopt.
var Pass = pass.Pass{
	Name:        "memcpyopt",
	Description: "copy bytes from their origin, and not from a local copy of them",
	Preserves:   analysis.ControlFlow,
	OnFunction:  run,
}

// maxScan is how far back in its block a copy looks for the one that it continues.
const maxScan = 64

// A forwarder is the pass at work on one function.
type forwarder struct {
	*pass.Context
	alias alias.Analysis
}

func run(c *pass.Context, f *ir.Function) (changed bool) {
	var copies []*ir.Instr
	for i := range f.Instrs() {
		if isPlainCopy(i) && ir.MadeBy(pointer.Base(i.Arg(1)), ir.OpAlloca) != nil {
			copies = append(copies, i)
		}
	}
	if len(copies) == 0 {
		return false
	}
	fo := forwarder{Context: c, alias: alias.New(f)}
	for _, later := range copies {
		if fo.forward(later) {
			changed = true
		}
	}
	return changed
}

// isPlainCopy reports whether i is a memcpy of a constant length that is not volatile.
func isPlainCopy(i *ir.Instr) bool {
	return i.Op == ir.OpCall && effect.IsBlockAccess(i) && effect.IsIntrinsic(i, "memcpy") &&
		!effect.IsVolatile(i) && alias.OfArg(i, 0).Size > 0
}

// forward makes a copy read from the source of the copy that has filled its own, if it can.
func (fo forwarder) forward(later *ir.Instr) bool {
	read := alias.OfArg(later, 1)
	earlier, writers := fo.lastWriter(later, read)
	if earlier == nil || !isPlainCopy(earlier) || earlier.Arg(1).Type() != read.Pointer.Type() {
		return false
	}
	// The part of the earlier copy's bytes that the later reads starts at an offset into each of them.
	filled := alias.OfArg(earlier, 0)
	overlap := fo.alias.Alias(filled, read)
	intoEarlier, intoLater := max(overlap.Offset, 0), max(-overlap.Offset, 0)
	size := min(filled.Size-intoEarlier, read.Size-intoLater)
	// A copy is cut in two only for most of its bytes, and never in three.
	isAtAnEnd := intoLater == 0 || intoLater+size == read.Size
	if overlap.Kind == alias.May || 2*size <= read.Size || !isAtAnEnd {
		return false
	}
	// The later copy is among the writers, since a memcpy must not overlap. A store of any type may replace the origin.
	origin := alias.OfArg(earlier, 1).Untyped()
	at := later.Range.Or(later.Func().Range)
	changes := func(i *ir.Instr) bool { return fo.alias.Effect(i, origin)&ir.WriteAccess != 0 }
	if n := slices.IndexFunc(writers, changes); n >= 0 {
		fo.Missedf(at, writers[n], "the memcpy goes on reading the copy %s: %s", blame.Memory(fo.Context, read.Pointer),
			blame.Conflict(fo.Context, fo.alias, writers[n], ir.WriteAccess, origin))
		return false
	}
	fo.Remarkf(at, "the memcpy reads %s in place of %s, which is a copy of that",
		blame.Memory(fo.Context, origin.Pointer), blame.Memory(fo.Context, read.Pointer))
	if size < read.Size {
		restAt := size
		if intoLater > 0 {
			restAt = 0
		}
		rest := later.Clone()
		later.Block().Insert(rest, later)
		narrow(rest, restAt, read.Size-size)
		narrow(later, intoLater, size)
	}
	setAddress(later, 1, earlier, intoEarlier)
	// What these promised was about the old source.
	for _, kind := range []string{"tbaa", "tbaa.struct", "alias.scope", "noalias"} {
		later.Metadata.Set(kind, nil)
	}
	return true
}

// narrow makes a memcpy copy only some of its bytes.
func narrow(memcpy *ir.Instr, offset, size int64) {
	setAddress(memcpy, 0, memcpy, offset)
	setAddress(memcpy, 1, memcpy, offset)
	memcpy.SetOperand(3, ir.Int(memcpy.Arg(2).Type(), size))
	memcpy.Metadata.Set("tbaa.struct", nil)
}

// setAddress puts an argument of a memcpy some bytes past the same argument of a model.
func setAddress(memcpy *ir.Instr, arg int, model *ir.Instr, offset int64) {
	align, _ := effect.ArgAttr(model, arg, ir.AttrAlign)
	memcpy.SetOperand(arg+1, reshape.NewBuilder(ir.Before(memcpy), memcpy).Offset(model.Arg(arg), offset))
	memcpy.Call.Attrs.SetParam(arg, ir.AttrSet{{Kind: ir.AttrAlign, Int: reshape.AlignAt(align.Int, offset)}})
}

// lastWriter returns the last instruction before a copy that may write a location, or nil if none is near. It also
// returns all that write after that one, up to and with the copy.
func (fo forwarder) lastWriter(later *ir.Instr, at alias.Location) (last *ir.Instr, writers []*ir.Instr) {
	writers = append(writers, later)
	i := later.Prev()
	for n := 0; n < maxScan && i != nil; n++ {
		if effect.Access(i)&ir.WriteAccess != 0 {
			if fo.alias.Effect(i, at)&ir.WriteAccess != 0 {
				return i, writers
			}
			writers = append(writers, i)
		}
		i = i.Prev()
	}
	return nil, nil
}
