package inline

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// suffix ends the names of what has been inlined.
const suffix = ".i"

// copyBefore copies what is left of the callee to just before a block of the caller, and returns the new blocks.
// The first is the entry. copies has the value of each parameter.
func (p *preview) copyBefore(next *ir.Block, copies cfgedit.Copies) (made []*ir.Block) {
	for value, c := range p.constants {
		copies[value] = c
	}
	caller := next.Func()
	at := slices.Index(caller.Blocks, next)
	var originals []*ir.Block
	for _, b := range p.callee.Blocks {
		if _, isKept := p.kept[b]; !isKept {
			continue
		}
		block := ir.NewBlock(cfgedit.Suffixed(b.Name(), suffix))
		block.Range = b.Range
		caller.InsertBlock(at+len(made), block)
		copies[b] = block
		originals = append(originals, b)
		made = append(made, block)
	}
	for n, b := range originals {
		p.copyBlock(b, made[n], copies)
	}
	places := newRelocator(p.call)
	for _, b := range made {
		for i := range b.Instrs() {
			copies.Apply(i)
			places.move(i)
			p.adapt(i)
		}
	}
	return made
}

// copyBlock fills a block with copies that still use the callee's own values.
func (p *preview) copyBlock(from, to *ir.Block, copies cfgedit.Copies) {
	// The debug records before an instruction that folds wait for the next one.
	var records []*ir.DebugRecord
	for i := range from.Instrs() {
		records = append(records, i.Records...)
		if p.constants[i] != nil || effect.IsIntrinsic(i, "experimental.noalias") {
			continue
		}
		copied := p.copyOf(i).Named(cfgedit.Suffixed(i.Name(), suffix))
		to.Append(copied)
		copies[i] = copied
		if i.Op != ir.OpPhi {
			copied.Records = records
			records = nil
		}
	}
}

// copyOf returns a copy of an instruction, without the edges that are not left.
func (p *preview) copyOf(i *ir.Instr) *ir.Instr {
	if way := p.foldedTarget(i); way != nil {
		jump := ir.NewInstr(ir.OpBr, ir.Void, way)
		jump.Range = i.Range
		cfgedit.Inherit(jump, i, "dbg")
		return jump
	}
	copied := i.Clone()
	if i.Op != ir.OpPhi {
		return copied
	}
	copied.RemoveOperands(0, copied.NumOperands())
	for value, from := range i.Incoming() {
		isRepeat := p.kept[from] != nil && copied.IncomingFrom(from) != nil // Of a switch's edges, one is left.
		if p.keepsEdge(from, i.Block()) && !isRepeat {
			copied.AddOperands(value, from)
		}
	}
	return copied
}

// adapt takes from a copy what held only within one call of the callee.
func (p *preview) adapt(i *ir.Instr) {
	// A scope says that accesses are apart while the callee runs, and two inlined calls would share it.
	i.Metadata.Set("alias.scope", nil)
	i.Metadata.Set("noalias", nil)
	// A tail call promises to touch no local of its function. The caller's are now among those.
	isByValue := func(attrs ir.AttrSet) bool { return attrs.Has(ir.AttrByVal) }
	mayTouchLocals := p.call.Call.Tail != ir.Tail || slices.ContainsFunc(p.callee.Attrs.Params, isByValue)
	if i.Call != nil && i.Call.Tail == ir.Tail && mayTouchLocals {
		i.Call.Tail = ir.UnmarkedTail
	}
}
